"""A campaign's rounds: list them, and start the next."""

from typing import Any
from uuid import UUID

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE
from campaigns import permissions
from campaigns.api.requests import write_of
from campaigns.models import Campaign, Event, Pairing, Round
from campaigns.seasons.proposals import propose
from campaigns.writes.rounds import MAX_MINUTES, start_round
from config.api.views import ListView, actor_of, operation
from rules.api import serializers as shapes
from rules.engine import pack


class NewRoundSerializer(shapes.StrictSerializer):
    pairing = serializers.ChoiceField([Round.Method.SWISS.value, Round.Method.ROUND_ROBIN.value])
    cap = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=pack.MAX_CAP
    )
    date = serializers.DateField(required=False, allow_null=True)
    mission = shapes.text_field(pack.NAME_LENGTH)
    minutes = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=MAX_MINUTES
    )
    despite_missing = serializers.BooleanField(
        required=False, help_text="Go on though the last round lacks results."
    )


class PairingSerializer(serializers.Serializer[Any]):
    table = serializers.IntegerField()
    forces = serializers.ListField(child=serializers.IntegerField(), min_length=2, max_length=2)
    battle = serializers.IntegerField(allow_null=True, help_text="Its result, once it is logged.")


class RoundSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    pairing = serializers.CharField(help_text="swiss, round-robin or by-hand.")
    date = serializers.DateField(allow_null=True)
    cap = serializers.IntegerField(allow_null=True, help_text="If it set a new one.")
    mission = serializers.CharField()
    minutes = serializers.IntegerField(allow_null=True, help_text="What its clock starts at.")
    pairings = PairingSerializer(many=True)
    bye = serializers.IntegerField(allow_null=True)
    byes = serializers.ListField(
        child=serializers.IntegerField(), help_text="A host can give more than one."
    )


def _round_answer(round: Round) -> dict[str, Any]:
    pairings = round.pairings.all()
    byes = [pairing.first_id for pairing in pairings if pairing.second_id is None]
    return {
        **{name: getattr(round, name) for name in ("number", "date", "cap", "mission", "minutes")},
        "pairing": round.method,
        "pairings": [_pairing_answer(pairing) for pairing in pairings if pairing.second_id],
        "bye": byes[0] if byes else None,
        "byes": byes,
    }


def _pairing_answer(pairing: Pairing) -> dict[str, Any]:
    logged = (battle.pk for battle in pairing.battles.all() if battle.status == Event.Status.LOGGED)
    forces = [pairing.first_id, pairing.second_id]
    return {"table": pairing.table, "forces": forces, "battle": next(logged, None)}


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
        return [_round_answer(each) for each in page]

    @operation("start_round", RoundSerializer, 201, request=NewRoundSerializer, parameters=[ONCE])
    def post(self, request: Request, campaign_id: UUID) -> Response:
        """As a host, pair the next round and publish it."""
        campaign = permissions.load_campaign(actor_of(request), campaign_id, as_host=True).campaign
        data = shapes.validated(NewRoundSerializer, request)
        proposal = propose(campaign, data.pop("pairing"))
        write = start_round(write_of(request, campaign_id), proposal, publish_now=True, **data)
        started = _published(campaign).get(pk=write.round.pk if write.round else 0)
        return Response(RoundSerializer(_round_answer(started)).data, 201)
