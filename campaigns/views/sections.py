"""The sections of a campaign's page, each under a tab of its own."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaigns import charts, overview, permissions
from campaigns.battles import repeats
from campaigns.experience.summary import summary_of
from campaigns.models import Event
from campaigns.permissions import CampaignAccess
from campaigns.seasons.head_to_head import HeadToHead
from campaigns.seasons.pairing import rematch_warning
from campaigns.seasons.statuses import games_by_round, games_in
from campaigns.tasks import tasks_of_force
from config.accounts.decorators import with_user
from config.accounts.models import User

TOLD_OF_REFUSAL = timedelta(days=14)
PLACES_ON_OVERVIEW = 10
ROUNDS_PER_PAGE = 3
FORCES_IN_GRID = 9


@require_safe
@with_user
def front(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    campaign = access.campaign
    placings = overview.standings(access)
    serving = [row.force for row in placings if not row.force.left_at]
    own_forces = [force for force in serving if force.player_id == user.pk and access.is_open]
    rounds = list(access.rounds())
    latest = next((round for round in reversed(rounds) if round.published_at), None)
    games = games_in(latest, access.runs)
    link = campaign.public_link
    context = {
        "access": access,
        "campaign": campaign,
        "placings": placings,
        "leaders": overview.leading(placings, PLACES_ON_OVERVIEW, user),
        "has_force": bool(own_forces),
        "without_a_list": [f for f in own_forces if campaign.is_event and not f.has_list],
        "tasks": [task for force in own_forces for task in tasks_of_force(access, force)],
        "rematch_warning": rematch_warning(len(serving), campaign.rounds_planned),
        "rounds": rounds,
        "round": latest,
        "draft": next((round for round in rounds if not round.published_at), None),
        "games": sorted(games, key=lambda game: user.pk not in game.players),
        "timeline": overview.latest_battles(campaign),
        "public_link": link and request.build_absolute_uri(reverse("campaign-public", args=[link])),
        "invitation": request.build_absolute_uri(
            reverse("campaign-join", args=[campaign.invitation])
        ),
    }
    return render(request, "campaigns/campaign.html", context | _reports(access))


def _reports(access: CampaignAccess) -> dict[str, Any]:
    """Find the reports that wait, and the reader's own that were lately turned down."""
    own = access.battles().select_related("actor")
    reports = own.filter(status=Event.Status.REPORTED).prefetch_related("sides")
    turned_down = own.filter(
        status=Event.Status.DECLINED,
        sides__force__player=access.user,
        records__at__gt=timezone.now() - TOLD_OF_REFUSAL,
    )
    return {
        "reports": [(report, repeats.other_tellings(access, report)) for report in reports],
        "turned_down": turned_down.distinct(),
    }


@require_safe
@with_user
def rounds(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    every_round = list(access.rounds())
    page = Paginator(every_round[::-1], ROUNDS_PER_PAGE).get_page(request.GET.get("page"))
    placings = overview.standings(access)
    context = {
        "access": access,
        "campaign": access.campaign,
        "placings": placings,
        "rounds": every_round,
        "draft": next((round for round in every_round if not round.published_at), None),
        "page": page,
        "games_by_round": games_by_round(list(page), access.runs),
        "chart": charts.places_by_round(access, placings),
    }
    return render(request, "campaigns/rounds.html", context)


@require_safe
@with_user
def forces(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    placings = overview.standings(access)
    every_force = [row.force for row in placings]
    has_battles = any(row.battles for row in placings)
    counters = charts.counters_to_chart(access, every_force) if has_battles else []
    chosen = [each for each in counters if each.key == request.GET.get("counter")]
    counter = next(iter(chosen or counters), None)
    context = {
        "access": access,
        "campaign": access.campaign,
        "placings": placings,
        "decorated": overview.most_decorated(access.campaign),
        "counters": counters,
        "counter": counter,
        "chart": counter and charts.counter_over_time(access, every_force, counter),
    }
    return render(request, "campaigns/forces.html", context)


@require_safe
@with_user
def battles(request: HttpRequest, user: User, campaign_id: UUID) -> HttpResponse:
    access = permissions.load_campaign(user, campaign_id)
    placings = overview.standings(access)
    forces_run = [row.force.pk for row in placings if access.runs(row.force)]
    page, timeline = overview.timeline_page(access.campaign, forces_run, request.GET.get("page"))
    head_to_head = HeadToHead(summary_of(access.campaign).results)
    fought = [row for row in placings if row.battles]
    in_grid = overview.leading(fought, FORCES_IN_GRID, user)
    context = {
        "access": access,
        "campaign": access.campaign,
        "placings": placings,
        "grid": head_to_head.grid(in_grid),
        "beaten": head_to_head.beaten(fought) if len(in_grid) < len(fought) else [],
        "may_report": any(access.runs(row.force) and not row.force.left_at for row in placings),
        "page": page,
        "timeline": timeline,
    }
    return render(request, "campaigns/battles.html", context)
