"""The unit editor."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from armies import company, edits
from armies.fields import unit_values
from armies.models import Role
from armies.sheets import Sheet, load_sheet
from config.accounts.decorators import is_htmx, with_user
from config.accounts.models import User
from rules import engine, live_forms
from rules.designer.page import Designer
from rules.engine.army_rules import can_be_joined
from rules.engine.rosters import possible_parents
from rules.live_forms import Input, LiveForm


@with_user
def unit(request: HttpRequest, user: User, army_id: UUID, unit_pk: int) -> HttpResponse:
    if unchanged := company.unchanged_poll(request, user, army_id):
        return unchanged
    typed, refused = {}, None
    if request.method == "POST":
        typed = live_forms.posted_edits(request)
        try:
            write = edits.Write(user, army_id, live_forms.write_id_of(request))
            sheet = edits.change_unit(write, unit_pk, typed).sheet
        except ValidationError as error:
            if is_htmx(request):
                return live_forms.refusal(
                    error, 409 if isinstance(error, edits.UnitRemoved) else 422
                )
            sheet, refused = load_sheet(user, army_id, Role.EDITOR), error
        else:
            if not is_htmx(request):
                return redirect(request.path)
    else:
        sheet = load_sheet(user, army_id, Role.EDITOR)

    key = next((row.key for row in sheet.rows.values() if row.pk == unit_pk), None)
    if key is None:
        removed = get_object_or_404(sheet.army.units, pk=unit_pk)
        if is_htmx(request):
            return live_forms.refusal(edits.UnitRemoved.of(removed), 409)
        messages.info(request, f"{removed} has been removed. You can restore it below the units.")
        return redirect(sheet.army)

    design, report = sheet.unit(key), sheet.report
    form = LiveForm(
        unit_values(sheet.rules, sheet.design, design), typed if refused else {}, refused
    )
    designer = Designer(
        sheet.rules,
        sheet.design.settings,
        design,
        report.quotes[key],
        form,
        sheet.faction,
        live_forms.known(request, "picks").split(),
    )
    context = {
        "sheet": sheet,
        "report": report,
        "designer": designer,
        "form": form,
        "problems": report.problems_of(key),
        "quota": next((q for q in report.quotas if q.key and q.key == design.entry), None),
    }
    context |= {"unit_pk": unit_pk, "memberships": _memberships(sheet, design, form)}
    if is_htmx(request):
        context |= company.news(request, user, sheet, sheet.rows[key])
        return render(request, "armies/unit_update.html", context)
    context |= {
        "title": sheet.rules.unit_name(design),
        "name": form.input("name", "Unit name", "text"),
        "notes": form.input("notes", "Notes", "textarea"),
        "unit_type": sheet.rules.unit_types.get(design.type),
    }
    return render(request, "armies/unit.html", context, status=422 if refused else 200)


def _memberships(sheet: Sheet, design: engine.Unit, form: LiveForm) -> list[Input]:
    rules, inputs = sheet.rules, []
    if faction := sheet.faction:
        entries = [
            (e.key, e.row.name) for e in faction.entries.values() if e.row.unit_type == design.type
        ]
        inputs.append(
            form.input("entry", "Roster entry", "select", choices=[("", "None"), *entries])
        )
    unit_type = rules.unit_types.get(design.type)
    if design.attached_to or (unit_type and unit_type.leads):
        allowed = possible_parents(rules, faction, sheet.design, design)
        parents = [
            (other.id, rules.unit_name(other) + ("" if other in allowed else " – not allowed"))
            for other in sheet.design.units
            if other.id == design.attached_to
            or (other.id != design.id and can_be_joined(rules, other))
        ]
        inputs.append(
            form.input("attached_to", "Attached to", "select", choices=[("", "No unit"), *parents])
        )
    return inputs
