"""Log, read, correct and void battles."""

from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import Q
from django.forms import DateTimeField
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaigns import overview, permissions
from campaigns.battles import repeats, timing
from campaigns.battles.context import BattleContext, match_to_log
from campaigns.battles.forms import BattleContextForm, BattleForm
from campaigns.models import Event, Pairing
from campaigns.permissions import CampaignAccess
from campaigns.views.common import previewed
from campaigns.writes import battles as edits
from campaigns.writes import voiding
from campaigns.writes.path import CampaignWrite
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals
from rules.engine import Purpose

FORMATIONS_CHANGED = (
    "Not saved yet. This is not what you were shown, because the date or the "
    "sides changed, or someone added to the report. Your other ticks are kept. Check them."
)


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


def _opened_at(request: HttpRequest) -> datetime:
    """Return when the grid was first drawn. Its lists hold, even if one has been edited since."""
    with suppress(ValidationError):
        drawn: datetime = DateTimeField().clean(request.POST.get("opened_at"))
        return min(drawn, timezone.now())
    return timezone.now()


def _pairing_id(request: HttpRequest) -> int | None:
    """Return the pairing that was asked for, or 0 for a game outside the rounds."""
    wanted = request.POST.get("pairing") or request.GET.get("pairing", "")
    return int(wanted) if wanted.isdecimal() and len(wanted) < 10 else None


def _pairing(
    request: HttpRequest, access: CampaignAccess, when: BattleContextForm
) -> Pairing | None:
    """Return the pairing that was asked for, or else the likeliest between these forces."""
    answers = when.cleaned_data
    between = Pairing.objects.published(access.campaign).between(answers["forces"])
    wanted = _pairing_id(request)
    if wanted == 0:
        return None
    if wanted and (pairing := between.filter(pk=wanted).first()):
        return pairing
    if answers["match"]:
        return between.filter(match=answers["match"]).first()
    likely = between.without_result()
    if day := answers["date"]:  # a game from before its round is more likely a forgotten one
        was_out = Q(round__published_at__date__lte=day + timedelta(days=1))
        likely = likely.filter(was_out | Q(round__date__lte=day))
    return likely.order_by("-round__number").first()


def _report_meanwhile(request: HttpRequest, access: CampaignAccess) -> Event | None:
    """Find a report of the same game, from the other side of the table."""
    pairings = Pairing.objects.published(access.campaign)
    pairing = pairings.filter(pk=_pairing_id(request) or 0).first()
    match_id = None
    with suppress(ValueError):
        match_id = UUID(request.POST.get("match", ""))
    return repeats.waiting_report(access, pairing, match_id)


def _grid(
    request: HttpRequest, access: CampaignAccess, when: BattleContextForm, battle: Event | None
) -> BattleForm:
    answers = when.cleaned_data
    opened_at = _opened_at(request)
    forces = list(access.campaign.forces.filter(pk__in=answers["forces"]).select_related("army"))
    if battle:
        pairing = battle.pairing
        at = when.played_at(battle.at, forces)
        battle_context = BattleContext.of(
            access, battle, at if at == battle.at else min(at, opened_at)
        )
    else:
        pairing = _pairing(request, access, when)
        match = match_to_log(access, answers["match"], pairing)
        usual = timing.usual_time(pairing, match, opened_at)
        at = when.played_at(usual, forces)
        if at != usual:
            at = min(at, opened_at)
        battle_context = BattleContext.for_new(access, at, answers.get("before"), match, pairing)
    if battle_context.forces().filter(pk__in=answers["forces"]).count() != len(forces):
        raise ValidationError("One of those forces had left the campaign by then.")
    if not any(access.runs(force) for force in forces):
        raise ValidationError("You can report only a battle that your own force fought.")
    return BattleForm(battle_context, forces, request.POST or None, pairing)


def _grid_if_any(
    request: HttpRequest, access: CampaignAccess, when: BattleContextForm, battle: Event | None
) -> BattleForm | None:
    try:
        return _grid(request, access, when, battle) if when.is_valid() else None
    except ValidationError as error:
        when.add_error(None, error.messages)
        return None


def _save(request: HttpRequest, form: BattleForm, before_id: int | None) -> HttpResponse:
    access = form.battle_context.access
    battle = form.battle_context.battle
    battle_report = form.battle_report(before_id, _opened_at(request))
    if battle:
        change = partial(edits.edit_battle, battle_id=battle.pk, battle_report=battle_report)
    else:
        change = partial(edits.log_battle, battle_report=battle_report, assess_now=True)
    done = previewed(request, access, "Before you save this battle", change, _is_plain)
    return done if isinstance(done, HttpResponse) else redirect(done.event or access.campaign)


@with_user
def tell(
    request: HttpRequest, user: User, campaign_id: UUID, battle_id: int | None = None
) -> HttpResponse:
    """The form for a new battle, and for correcting or confirming one."""
    access = permissions.load_campaign(user, campaign_id)
    battle = access.battle(battle_id) if battle_id else None
    if battle and not access.is_host and battle.status != Event.Status.REPORTED:
        raise PermissionDenied("Only a host can correct a battle that is logged.")
    if not access.is_open:
        raise PermissionDenied("This campaign is closed.")
    asked: QueryDict = request.POST if "date" in request.POST else request.GET
    is_joined = False
    if battle is None and (battle := _report_meanwhile(request, access)):
        messages.info(request, f"{battle.actor} has reported this game. You are adding to that.")
        asked, is_joined = QueryDict(), True
    when = drawn_for = BattleContextForm(access, asked, battle)
    form = _grid_if_any(request, access, when, battle)
    if form is None and "drawn_for" in request.POST:
        # A mistake in the date must not cost what was ticked.
        drawn_for = BattleContextForm(access, QueryDict(request.POST.get("drawn_for", "")), battle)
        form = _grid_if_any(request, access, drawn_for, battle)
    elif form is None and not asked:
        when.errors.clear()  # nothing has been asked yet
    elif form and form.is_valid() and "show" not in request.POST:
        if form.has_news or is_joined:
            messages.warning(request, FORMATIONS_CHANGED)
        else:
            with telling_refusals(request):
                return _save(request, form, when.cleaned_data.get("before"))
    forces_by_army = {force.army_id: force.pk for force in access.campaign.forces.all()}
    context = {
        "access": access,
        "battle": battle,
        "when": when,
        "form": form,
        "drawn_for": drawn_for.as_query(),
        "opened_at": _opened_at(request).isoformat(),
        "matches": [
            (m, [forces_by_army[seat.army_id] for seat in m.seats.all()])
            for m in getattr(when, "matches", ())
            if not (form and form.battle_context.match)
        ],
    }
    return render(request, "campaigns/tell.html", context)


@require_safe
@with_user
def battle(request: HttpRequest, user: User, campaign_id: UUID, battle_id: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    found = access.battle(battle_id)
    logged = access.campaign.events.filter(type=Event.Type.BATTLE, status=Event.Status.LOGGED)
    context = {
        "access": access,
        "battle": found,
        "number": logged.filter(position__lte=found.position).count(),
        "other_tellings": repeats.other_tellings(access, found)
        if found.status == Event.Status.REPORTED
        else [],
        "sides": overview.battle_results(access, found),
        "records": [
            record for record in found.records.select_related("actor") if record.corrections
        ],
        "forces_run": {force.pk for force in access.campaign.forces.all() if access.runs(force)},
    }
    return render(request, "campaigns/battle.html", context)


@require_POST
@with_user
def void(request: HttpRequest, user: User, campaign_id: UUID, event_id: int) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id, as_host=True)
    event = get_object_or_404(access.campaign.events, pk=event_id)
    with telling_refusals(request):
        done = previewed(
            request, access, f"Void this {event.type}?", partial(voiding.void, event_id=event_id)
        )
        if isinstance(done, HttpResponse):
            return done
    return redirect(
        event.formation or (event if event.type == Event.Type.BATTLE else access.campaign)
    )
