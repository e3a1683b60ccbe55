"""An organizer sets a roster entry's starting design in the unit editor."""

from dataclasses import replace

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web import fragments, live_forms, receipts
from config.web.field_edits import set_fields
from config.web.types import HtmxRequest
from rules import engine
from rules.drafts.documents import read_draft
from rules.drafts.history import recording
from rules.engine import CompileError, Edition, Faction, Unit, editing
from rules.models import Entry, Ruleset
from rules.unit_editor.answering import editor_page
from rules.unit_editor.fields import DesignFields, design_values
from rules.unit_editor.page import UnitEditor


def _load(actor: User, entry_id: int) -> Entry:
    rulesets = Ruleset.objects.organized_by(actor)
    entries = Entry.objects.filter(faction__ruleset__in=rulesets).select_related("faction__ruleset")
    return get_object_or_404(entries, pk=entry_id)


def _in_draft(entry: Entry) -> tuple[Edition, Faction, Unit]:
    try:
        edition = engine.compile_pack(read_draft(entry.faction.ruleset))
    except CompileError as error:
        raise ValidationError(f"The unit editor needs a draft without faults. {error}") from None
    faction = edition.factions.get(entry.faction.key)
    if faction is None or entry.key not in faction.entries:
        raise ValidationError(f"{entry} is retired. Bring it back to change its design.")
    return edition, faction, editing.tidy(edition, faction.entries[entry.key].design)


def change_design(*, actor: User, entry_id: int, posted: live_forms.Posted, write_id: str) -> None:
    entry = _load(actor, entry_id)
    with recording(actor, entry.faction.ruleset, f"Changed the starting design of {entry}"):
        edition, _, before = _in_draft(entry)
        fields = DesignFields(edition, write_id)
        unit = set_fields(fields, before, posted.edits, posted.bases, lambda name: "An organizer")
        if unit != before:
            picks = [pick.document() for pick in unit.picks]
            entry.design = {"figures": unit.figures, "picks": picks}
            entry.save(update_fields=["design"])


@receipts.takes_edits
@with_user
def entry_design(request: HtmxRequest, user: User, entry_id: int) -> HttpResponse:
    entry = _load(user, entry_id)
    posted = live_forms.Posted()
    refused = None
    try:
        if request.method == "POST":
            posted = live_forms.posted_edits(request, is_applied_once=False)
            write_id = live_forms.write_id_of(request)
            change_design(actor=user, entry_id=entry_id, posted=posted, write_id=write_id)
            if not request.htmx:
                return redirect(request.get_full_path())
    except ValidationError as error:
        if request.htmx:
            return receipts.refused(request, error)
        refused = error
    try:
        edition, faction, unit = _in_draft(entry)
    except ValidationError as error:
        if request.htmx:
            return receipts.refused(request, error)
        messages.error(request, error.message)
        return redirect("admin:rules_entry_change", entry.pk)

    settings = editing.starting_settings(edition, faction)
    quote = engine.quote(edition, settings, unit, faction)
    unit_editor = UnitEditor(
        edition,
        settings,
        # Without its entry, so that the entry's own locks do not object to every change.
        replace(unit, entry=""),
        quote,
        live_forms.LiveForm(design_values(edition, unit), posted, refused),
        faction,
        fragments.in_view(request),
        request.GET.getlist("open"),
    )
    problems = []
    for problem in quote.problems:
        fixes = tuple(fix for fix in problem.fixes if not edition.is_setting(fix.value))
        problems.append(replace(problem, fixes=fixes))
    totals = fragments.Fragment(
        "totals", "unit_editor/totals.html", caption="Starting price", total=quote.total
    )
    context = {"entry": entry, "subject": str(entry)}
    return editor_page(request, "rules/entry.html", context, unit_editor, problems, totals=totals)
