from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE, actor_of, write_id_of
from campaigns import permissions
from campaigns.api.serializers import NewRoundSerializer, RoundSerializer, round_answer
from campaigns.seasons.proposals import propose
from campaigns.writes.path import WriteRequest
from campaigns.writes.rounds import start_round
from config.api.errors import ERRORS
from config.api.pagination import ListQuery, page_of, paginated
from rules.api.serializers import validated


@extend_schema(
    methods=["GET"],
    operation_id="list_rounds",
    description="A campaign's published rounds, from the first.",
    parameters=[ListQuery],
    responses={200: page_of(RoundSerializer), **ERRORS},
)
@extend_schema(
    methods=["POST"],
    operation_id="start_round",
    description="As a host, pair the next round and publish it.",
    parameters=[ONCE],
    request=NewRoundSerializer,
    responses={201: RoundSerializer, **ERRORS},
)
@api_view(["GET", "POST"])
def all_rounds(request: Request, campaign_id: UUID) -> Response:
    actor = actor_of(request)
    is_new = request.method == "POST"
    campaign = permissions.load_campaign(actor, campaign_id, as_host=is_new).campaign
    rounds = campaign.rounds.exclude(published_at=None).prefetch_related("pairings__battles")
    if not is_new:
        ListQuery.of(request)
        return paginated(request, rounds, RoundSerializer, lambda page: [*map(round_answer, page)])
    data = validated(NewRoundSerializer, request)
    proposal = propose(campaign, data.pop("pairing"))
    write_request = WriteRequest(actor, campaign_id, write_id_of(request))
    write = start_round(write_request, proposal, publish_now=True, **data)
    started = rounds.get(pk=write.round.pk if write.round else 0)
    return Response(RoundSerializer(round_answer(started)).data, 201)
