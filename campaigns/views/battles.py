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

from campaigns import access, overview
from campaigns.access import Visit
from campaigns.battles import repeats, timing
from campaigns.battles.context import Occasion, match_to_log
from campaigns.battles.forms import BattleForm, OccasionForm
from campaigns.models import Event, Pairing
from campaigns.views.common import previewed
from campaigns.writes import battles as edits
from campaigns.writes import voiding
from campaigns.writes.path import Act
from config.accounts.decorators import with_user
from config.accounts.models import User
from config.web.forms import telling_refusals
from rules.engine import Purpose

FORMATIONS_CHANGED = (
    "Not saved yet. This is not what you were shown, because the date or the "
    "sides changed, or someone added to the report. Your other ticks are kept. Check them."
)


def _is_plain(act: Act) -> bool:
    """Tell whether there is nothing to decide. The grid has asked for its wipe-outs' dice."""
    if act.notices:
        return False
    if act.event and act.event.status == Event.Status.REPORTED:
        return True  # it has no effect until a host confirms it
    surprises = any(entry.assessment for each in act.consequences for entry in each.entries)
    return not (act.corrections or surprises) and all(
        die.throw.purpose is Purpose.WIPE_OUT for die in act.needed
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


def _pairing(request: HttpRequest, visit: Visit, when: OccasionForm) -> Pairing | None:
    """Return the pairing that was asked for, or else the likeliest between these forces."""
    answers = when.cleaned_data
    between = Pairing.objects.published(visit.campaign).between(answers["forces"])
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


def _report_meanwhile(request: HttpRequest, visit: Visit) -> Event | None:
    """Find a report of the same game, from the other side of the table."""
    pairings = Pairing.objects.published(visit.campaign)
    pairing = pairings.filter(pk=_pairing_id(request) or 0).first()
    match_id = None
    with suppress(ValueError):
        match_id = UUID(request.POST.get("match", ""))
    return repeats.waiting_report(visit, pairing, match_id)


def _grid(
    request: HttpRequest, visit: Visit, when: OccasionForm, battle: Event | None
) -> BattleForm:
    answers = when.cleaned_data
    opened_at = _opened_at(request)
    forces = list(visit.campaign.forces.filter(pk__in=answers["forces"]).select_related("army"))
    if battle:
        pairing = battle.pairing
        at = when.played_at(battle.at, forces)
        occasion = Occasion.of(visit, battle, at if at == battle.at else min(at, opened_at))
    else:
        pairing = _pairing(request, visit, when)
        match = match_to_log(visit, answers["match"], pairing)
        usual = timing.usual_time(pairing, match, opened_at)
        at = when.played_at(usual, forces)
        if at != usual:
            at = min(at, opened_at)
        occasion = Occasion.for_new(visit, at, answers.get("before"), match, pairing)
    if occasion.forces().filter(pk__in=answers["forces"]).count() != len(forces):
        raise ValidationError("One of those forces had left the campaign by then.")
    if not any(visit.runs(force) for force in forces):
        raise ValidationError("You can report only a battle that your own force fought.")
    return BattleForm(occasion, forces, request.POST or None, pairing)


def _grid_if_any(
    request: HttpRequest, visit: Visit, when: OccasionForm, battle: Event | None
) -> BattleForm | None:
    try:
        return _grid(request, visit, when, battle) if when.is_valid() else None
    except ValidationError as error:
        when.add_error(None, error.messages)
        return None


def _save(request: HttpRequest, form: BattleForm, before_id: int | None) -> HttpResponse:
    visit = form.occasion.visit
    battle = form.occasion.battle
    account = form.account(before_id, _opened_at(request))
    if battle:
        change = partial(edits.edit_battle, battle_id=battle.pk, account=account)
    else:
        change = partial(edits.log_battle, account=account, assess_now=True)
    done = previewed(request, visit, "Before you save this battle", change, _is_plain)
    return done if isinstance(done, HttpResponse) else redirect(done.event or visit.campaign)


@with_user
def tell(
    request: HttpRequest, user: User, campaign_id: UUID, battle_id: int | None = None
) -> HttpResponse:
    """The form for a new battle, and for correcting or confirming one."""
    visit = access.visit(user, campaign_id)
    battle = visit.battle(battle_id) if battle_id else None
    if battle and not visit.is_host and battle.status != Event.Status.REPORTED:
        raise PermissionDenied("Only a host can correct a battle that is logged.")
    if not visit.is_open:
        raise PermissionDenied("This campaign is closed.")
    asked: QueryDict = request.POST if "date" in request.POST else request.GET
    is_joined = False
    if battle is None and (battle := _report_meanwhile(request, visit)):
        messages.info(request, f"{battle.actor} has reported this game. You are adding to that.")
        asked, is_joined = QueryDict(), True
    when = drawn_for = OccasionForm(visit, asked, battle)
    form = _grid_if_any(request, visit, when, battle)
    if form is None and "drawn_for" in request.POST:
        # A mistake in the date must not cost what was ticked.
        drawn_for = OccasionForm(visit, QueryDict(request.POST.get("drawn_for", "")), battle)
        form = _grid_if_any(request, visit, drawn_for, battle)
    elif form is None and not asked:
        when.errors.clear()  # nothing has been asked yet
    elif form and form.is_valid() and "show" not in request.POST:
        if form.has_news or is_joined:
            messages.warning(request, FORMATIONS_CHANGED)
        else:
            with telling_refusals(request):
                return _save(request, form, when.cleaned_data.get("before"))
    forces_by_army = {force.army_id: force.pk for force in visit.campaign.forces.all()}
    context = {
        "visit": visit,
        "battle": battle,
        "when": when,
        "form": form,
        "drawn_for": drawn_for.as_query(),
        "opened_at": _opened_at(request).isoformat(),
        "matches": [
            (m, [forces_by_army[seat.army_id] for seat in m.seats.all()])
            for m in getattr(when, "matches", ())
            if not (form and form.occasion.match)
        ],
    }
    return render(request, "campaigns/tell.html", context)


@require_safe
@with_user
def battle(request: HttpRequest, user: User, campaign_id: UUID, battle_id: int) -> HttpResponse:
    visit = access.visit(user, campaign_id)
    found = visit.battle(battle_id)
    logged = visit.campaign.events.filter(type=Event.Type.BATTLE, status=Event.Status.LOGGED)
    context = {
        "visit": visit,
        "battle": found,
        "number": logged.filter(position__lte=found.position).count(),
        "other_tellings": repeats.other_tellings(visit, found)
        if found.status == Event.Status.REPORTED
        else [],
        "sides": overview.battle_results(visit, found),
        "records": [
            record for record in found.records.select_related("actor") if record.corrections
        ],
        "forces_run": {force.pk for force in visit.campaign.forces.all() if visit.runs(force)},
    }
    return render(request, "campaigns/battle.html", context)


@require_POST
@with_user
def void(request: HttpRequest, user: User, campaign_id: UUID, event_id: int) -> HttpResponse:
    visit = access.visit(user, campaign_id, as_host=True)
    event = get_object_or_404(visit.campaign.events, pk=event_id)
    with telling_refusals(request):
        done = previewed(
            request, visit, f"Void this {event.type}?", partial(voiding.void, event_id=event_id)
        )
        if isinstance(done, HttpResponse):
            return done
    return redirect(
        event.formation or (event if event.type == Event.Type.BATTLE else visit.campaign)
    )
