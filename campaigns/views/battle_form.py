"""The page for logging, reporting, confirming and correcting a battle."""

from datetime import datetime
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone

from armies.models import Match
from campaigns import permissions
from campaigns.battles import repeats
from campaigns.battles.context import loggable_matches
from campaigns.battles.forms import BattleForm
from campaigns.battles.grid import load_grid
from campaigns.battles.when import WhenChoices, WhenForm
from campaigns.models import Event, Pairing
from campaigns.permissions import CampaignAccess
from campaigns.views.previews import previewed
from campaigns.writes import battles as edits
from campaigns.writes.path import CampaignWrite
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals
from rules.engine import Purpose

MATCHES_OFFERED = 10
FORMATIONS_CHANGED = (
    "Not saved yet. This is not what you were shown, because the date or the "
    "sides changed, or someone added to the report. Your other ticks are kept. Check them."
)


class Opening(NamedTuple):
    """What the page carries along from one drawing to the next."""

    at: datetime
    """When it was first drawn. Its lists hold, even if one has been edited since."""
    pairing_id: int | None
    match_id: UUID | None


class OpeningForm(forms.Form):
    opened_at = forms.DateTimeField(required=False)
    pairing = forms.IntegerField(required=False, min_value=0, max_value=10**9)
    match = forms.UUIDField(required=False)

    def opening(self) -> Opening:
        """Read what can be read. The rest counts as not given."""
        self.is_valid()
        data = self.cleaned_data
        now = timezone.now()
        at = min(data.get("opened_at") or now, now)
        return Opening(at, data.get("pairing"), data.get("match"))


@with_user
def battle_form(
    request: HttpRequest, user: User, campaign_id: UUID, battle_id: int | None = None
) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    battle = _battle_to_change(access, battle_id)
    pairing = request.POST.get("pairing") or request.GET.get("pairing")
    opening = OpeningForm({**request.POST.dict(), "pairing": pairing}).opening()
    asked = request.POST if "date" in request.POST else request.GET
    joined = None if battle else _report_meanwhile(access, opening)
    if joined:
        messages.info(request, f"{joined.actor} has reported this game. You are adding to that.")
        battle = joined
        asked = QueryDict()
    choices = WhenChoices.load(access, battle)

    def form_for(when: WhenForm) -> BattleForm | None:
        if when.is_valid():
            with telling_refusals(request, when):
                grid = load_grid(access, battle, when, opening.at, opening.pairing_id)
                return BattleForm(grid, request.POST or None)
        return None

    when = drawn_for = WhenForm(choices, asked)
    form = form_for(when)
    if form is None and "drawn_for" in request.POST:
        # A mistake in the date must not cost what was ticked.
        drawn_for = WhenForm(choices, QueryDict(request.POST.get("drawn_for", "")))
        form = form_for(drawn_for)
    elif form is None and not asked:
        when.errors.clear()  # nothing has been asked yet
    elif form and form.is_valid() and "show" not in request.POST:
        if form.has_news or joined:
            messages.warning(request, FORMATIONS_CHANGED)
        else:
            with telling_refusals(request):
                return _save(request, form, when.cleaned_data.get("before"), opening.at)
    is_settled = battle or (form and form.grid.context.match)
    context = {
        "access": access,
        "battle": battle,
        "when": when,
        "form": form,
        "drawn_for": drawn_for.as_query(),
        "opened_at": opening.at.isoformat(),
        "matches": [] if is_settled else _matches_to_offer(access),
    }
    return render(request, "campaigns/battle_form.html", context)


def _battle_to_change(access: CampaignAccess, battle_id: int | None) -> Event | None:
    battle = access.battle(battle_id) if battle_id else None
    if battle and not access.is_host and battle.status != Event.Status.REPORTED:
        raise PermissionDenied("Only a host can correct a battle that is logged.")
    if not access.is_open:
        raise PermissionDenied("This campaign is closed.")
    return battle


def _report_meanwhile(access: CampaignAccess, opening: Opening) -> Event | None:
    """Find a report of the same game, from the other side of the table."""
    pairing = Pairing.objects.published(access.campaign).filter(pk=opening.pairing_id or 0).first()
    return repeats.waiting_report(access, pairing, opening.match_id)


def _matches_to_offer(access: CampaignAccess) -> list[tuple[Match, list[int]]]:
    """List the matches that could be logged, each with the ids of its forces."""
    force_of_army = {force.army_id: force.pk for force in access.campaign.forces.all()}
    matches = loggable_matches(access).prefetch_related("seats")[:MATCHES_OFFERED]
    return [
        (match, [force_of_army[seat.army_id] for seat in match.seats.all()]) for match in matches
    ]


def _save(
    request: HttpRequest, form: BattleForm, before_id: int | None, opened_at: datetime
) -> HttpResponse:
    access = form.grid.context.access
    report = form.battle_report(before_id, opened_at)
    battle = form.grid.context.battle
    if battle:
        change = partial(edits.edit_battle, battle_id=battle.pk, battle_report=report)
    else:
        change = partial(edits.log_battle, battle_report=report, assess_now=True)

    def done(write: CampaignWrite) -> HttpResponse:
        # An event's host goes on to the next table.
        if access.campaign.is_event and access.is_host and not battle:
            messages.success(request, "The result counts.")
            return redirect(access.campaign)
        return redirect(write.event or access.campaign)

    title = "Before you save this battle"
    return previewed(request, access, title, change, done, skip_if=_is_plain)


def _is_plain(write: CampaignWrite) -> bool:
    """Tell whether there is nothing to decide. The grid has asked for its wipe-outs' dice."""
    if write.notices:
        return False
    if write.event and write.event.status == Event.Status.REPORTED:
        return True  # it has no effect until a host confirms it
    surprises = any(entry.assessment for each in write.consequences for entry in each.entries)
    return not (write.corrections or surprises) and all(
        die.die_key.purpose is Purpose.WIPE_OUT for die in write.needed
    )
