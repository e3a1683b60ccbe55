"""What a member may read of campaigns."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import actor_of
from campaigns import permissions
from campaigns.api import serializers as answers
from campaigns.experience.event_log import EventLog
from campaigns.forces.rosters import Roster
from campaigns.models import Force
from campaigns.overview import standings
from campaigns.permissions import CampaignAccess
from config.api.errors import ERRORS
from config.api.pagination import ListQuery, paginated


def list_campaigns(request: Request) -> Response:
    wanted = answers.CampaignQuery.of(request)
    seats = (
        actor_of(request)
        .campaign_seats.select_related("campaign__edition")
        .order_by("-campaign__created_at")
    )
    if "ruleset" in wanted:
        seats = seats.filter(campaign__edition__ruleset__key=wanted["ruleset"])
    if "closed" in wanted:
        seats = seats.filter(campaign__closed_at__isnull=not wanted["closed"])
    return paginated(
        request,
        seats,
        answers.CampaignSerializer,
        lambda page: [
            answers.campaign_answer(s.campaign, request, is_host=s.is_host) for s in page
        ],
    )


@extend_schema(operation_id="read_campaign", responses={200: answers.StandingsSerializer, **ERRORS})
@api_view(["GET"])
def campaign(request: Request, campaign_id: UUID) -> Response:
    """Read a campaign that you are in, with its standings."""
    access = permissions.load_campaign(actor_of(request), campaign_id)
    answer = answers.campaign_answer(access.campaign, request, is_host=access.is_host)
    answer["standings"] = standings(access)
    return Response(answers.StandingsSerializer(answer).data)


def list_forces(request: Request, access: CampaignAccess) -> Response:
    def page_answers(forces: list[Force]) -> list[dict[str, Any]]:
        event_log = EventLog(access.campaign, [force.pk for force in forces])
        return [answers.force_answer(Roster(access, force, event_log)) for force in forces]

    ListQuery.of(request)
    forces = access.campaign.forces.select_related("army")
    return paginated(request, forces, answers.ForceSerializer, page_answers)


def list_battles(request: Request, access: CampaignAccess) -> Response:
    wanted = answers.BattleQuery.of(request)
    lookups = {"force": "sides__force", "status": "status"}
    battles = access.battles().filter(
        **{lookups[name]: wanted[name] for name in lookups.keys() & wanted}
    )
    return paginated(
        request,
        battles.order_by("-position").prefetch_related("results", "sides"),
        answers.BattleSerializer,
        lambda page: answers.battle_answers(access.campaign.pk, page),
    )
