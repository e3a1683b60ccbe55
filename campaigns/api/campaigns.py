"""Campaigns, with their standings."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE, write_id_of
from campaigns import permissions
from campaigns.api import serializers as answers
from campaigns.api.serializers import CampaignSerializer, campaign_answer
from campaigns.models.campaigns import USUAL_SCORING, Scoring
from campaigns.overview import standings
from campaigns.writes import campaigns
from config.api.views import ListView, operation
from rules.admin.scope import actor_of
from rules.api.serializers import edition_named, validated
from rules.engine import show
from rules.models import Edition


class CampaignList(ListView):
    """The campaigns that you are in, the newest first."""

    operation_id = "list_campaigns"
    serializer_class = CampaignSerializer
    query = answers.CampaignQuery
    lookups = {"ruleset": "campaign__edition__ruleset__key"}

    def get_queryset(self) -> Any:
        seats = actor_of(self.request).campaign_seats.select_related("campaign__edition")
        if "closed" in self.wanted:
            seats = seats.filter(campaign__closed_at__isnull=not self.wanted["closed"])
        return seats.order_by("-campaign__created_at")

    def answers(self, page: Any) -> Any:
        return [campaign_answer(s.campaign, self.request, is_host=s.is_host) for s in page]

    @operation("create_campaign", CampaignSerializer, 201, parameters=[ONCE])
    def post(self, request: Request) -> Response:
        """Start a campaign or an event, on the latest edition, with yourself as its host."""
        data = validated(CampaignSerializer, request)
        key = data.pop("ruleset", None)
        edition = edition_named(request.user, key, {}) if key else Edition.of_no_game()
        data["is_event"] = data.pop("event", False) or not key
        data["bye_score"] = Decimal(show(data.get("bye_score", 0)))
        if data.get("scoring"):
            data["scoring"] = Scoring(**data["scoring"])
        elif data["is_event"] and "tiebreaks" in data and "scoring" not in data:
            data["scoring"] = USUAL_SCORING  # without which they would break no tie
        campaign = campaigns.create_campaign(
            actor=actor_of(request), edition=edition, write_id=write_id_of(request), **data
        )
        answer = campaign_answer(campaign, request, is_host=True)
        return Response(CampaignSerializer(answer).data, 201)


@operation("read_campaign", answers.StandingsSerializer)
@api_view(["GET"])
def campaign(request: Request, campaign_id: UUID) -> Response:
    """Read a campaign that you are in, with its standings."""
    access = permissions.load_campaign(actor_of(request), campaign_id)
    answer = campaign_answer(access.campaign, request, is_host=access.is_host)
    answer["standings"] = standings(access)
    return Response(answers.StandingsSerializer(answer).data)
