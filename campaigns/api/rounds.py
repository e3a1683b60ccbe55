from typing import Any
from uuid import UUID

from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE
from campaigns import permissions
from campaigns.api.requests import write_of
from campaigns.api.serializers import NewRoundSerializer, RoundSerializer, round_answer
from campaigns.models import Campaign
from campaigns.seasons.proposals import propose
from campaigns.writes.rounds import start_round
from config.api.views import ListView, operation
from rules.admin.scope import actor_of
from rules.api.serializers import validated


def _published(campaign: Campaign) -> Any:
    return campaign.rounds.exclude(published_at=None).prefetch_related("pairings__battles")


class RoundList(ListView):
    """A campaign's published rounds, from the first."""

    operation_id = "list_rounds"
    serializer_class = RoundSerializer

    def get_queryset(self) -> Any:
        access = permissions.load_campaign(actor_of(self.request), self.kwargs["campaign_id"])
        return _published(access.campaign)

    def answers(self, page: Any) -> Any:
        return [round_answer(each) for each in page]

    @operation("start_round", RoundSerializer, 201, request=NewRoundSerializer, parameters=[ONCE])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """As a host, pair the next round and publish it."""
        campaign = permissions.load_campaign(actor_of(request), campaign_id, as_host=True).campaign
        data = validated(NewRoundSerializer, request)
        proposal = propose(campaign, data.pop("pairing"))
        write = start_round(write_of(request, campaign_id), proposal, publish_now=True, **data)
        started = _published(campaign).get(pk=write.round.pk if write.round else 0)
        return Response(RoundSerializer(round_answer(started)).data, 201)
