"""Move an army to a newer edition or to a copy of its ruleset, and show organizers the effect."""

from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from armies import writes
from armies.access.army_view import ArmyView, load_army
from armies.editions.impact import Impact
from armies.editions.updates import Update
from armies.models import Army, Role
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import IdField, cleaned, telling_refusals
from config.web.types import HtmxRequest
from rules.access import edition_asked_for
from rules.datafiles.review import all_differences, missing_files
from rules.drafts.draft import Draft
from rules.models import Ruleset

COPIES_OFFERED = 30
STALE_PREVIEW = "The army has changed since you looked, so it was not moved. Check it again."


class MoveForm(forms.Form):
    edition = IdField()
    base = IdField()
    """The army's revision when the preview was drawn."""


@with_user
def update_army(request: HtmxRequest, user: User, army_id: UUID) -> HttpResponse:
    """Move an army to a newer edition. With ``?to=``, a copy's key, it changes ruleset too."""
    view = load_army(user, army_id, Role.EDITOR)
    to = request.GET.get("to", "")
    if request.method == "POST":
        return _accept(request, user, view, to)
    if to:
        copies = Ruleset.objects.open_to(user).related_to(view.army.edition.ruleset)
        update: Update | None = Update(view, get_object_or_404(copies, key=to).editions.all()[0])
    else:
        update = Update.on_offer(view)
    if update is None:
        return redirect(view.army)
    changes = all_differences(view.rules.pack, update.edition.rules.pack)
    context = {"view": view, "update": update, "changes": changes, "to": to}
    return render(request, "armies/update.html", context)


def _accept(request: HtmxRequest, user: User, view: ArmyView, to: str) -> HttpResponse:
    """Move to the edition that was shown, if the army is still as it was shown."""
    with telling_refusals(request):
        shown = cleaned(MoveForm(request.POST))
        write_request = writes.WriteRequest(user, view.army.pk, revision=shown["base"])
        try:
            moved = writes.move_to_edition(write_request, shown["edition"], to)
        except writes.Outdated:
            messages.error(request, STALE_PREVIEW)
            return redirect(request.get_full_path())
        messages.success(request, f"The army now uses {moved.edition}.")
    return redirect(view.army)


@require_safe
@with_user
def other_rules(request: HtmxRequest, user: User, army_id: UUID) -> HttpResponse:
    view = load_army(user, army_id, Role.EDITOR)
    ruleset = view.army.edition.ruleset
    copies = Ruleset.objects.listed_for(user).related_to(ruleset).exclude(pk=ruleset.pk)
    # Those that were shared with this player sort before the public ones.
    offered = copies.order_by("visibility", "id")[:COPIES_OFFERED]
    updates = [Update(view, copy.live) for copy in offered if copy.live]
    return render(request, "armies/other_rules.html", {"view": view, "updates": updates})


@require_safe
@with_user
def impact(request: HtmxRequest, user: User, ruleset_id: int) -> HttpResponse:
    """Draw the publish page's panel. With ``?edition=``, it is about reverting to that one."""
    ruleset = get_object_or_404(Ruleset.objects.organized_by(user), pk=ruleset_id)
    older = edition_asked_for(request, ruleset)
    rules = older.rules if older else Draft.of(ruleset).rules
    if rules is None or (not older and missing_files(rules.pack)):
        return redirect("admin:publish", ruleset.pk)
    armies = Army.objects.kept()
    context = {
        "ruleset": ruleset,
        "impact": Impact.on(armies.filter(edition__ruleset=ruleset), rules, user),
    }
    if ruleset.original:
        movers = armies.open_to(user).filter(edition__ruleset=ruleset.original)
        context["if_moved"] = Impact.on(movers, rules, user)
    template = "armies/impact.html" if request.htmx else "armies/impact_page.html"
    return render(request, template, context)
