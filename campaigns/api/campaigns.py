"""Campaigns, with their standings."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from django.urls import reverse
from rest_framework import serializers
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from armies.api.requests import ONCE, write_id_of
from campaigns import permissions
from campaigns.models import Campaign
from campaigns.models.campaigns import USUAL_SCORING, Scoring, Tiebreak
from campaigns.overview import standings
from campaigns.writes import campaigns
from config.api.views import ListQuery, ListView, actor_of, operation
from rules.api import serializers as shapes
from rules.engine import pack, parse_number, show
from rules.models import Edition
from rules.tracking import check_names


class ScoringSerializer(shapes.StrictSerializer):
    win = shapes.NumberField()
    draw = shapes.NumberField()
    loss = shapes.NumberField()


class CampaignSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    name = serializers.CharField(max_length=pack.NAME_LENGTH)
    ruleset = shapes.key_field(
        required=False, allow_null=True, help_text="Left out, it is an event without a game."
    )
    event = serializers.BooleanField(
        required=False, help_text="Its lists are optional, and hidden until they are published."
    )
    format = shapes.key_field(required=False)
    cap = serializers.IntegerField(required=False, min_value=1, max_value=pack.MAX_CAP)
    scoring = ScoringSerializer(required=False, allow_null=True, help_text="League points.")
    tiebreaks = serializers.ListField(
        child=serializers.ChoiceField(Tiebreak.values),
        required=False,
        max_length=len(Tiebreak),
        help_text="With scoring, in order.",
    )
    bye_score = shapes.NumberField(required=False, help_text="A bye adds it to `score_for`.")
    score_parts = serializers.ListField(
        child=serializers.CharField(), required=False, validators=[check_names]
    )
    players_confirm = serializers.BooleanField(
        required=False, help_text="A result that both players agree counts without a host."
    )
    edition = serializers.IntegerField(read_only=True, allow_null=True)
    invitation = serializers.CharField(
        read_only=True, allow_null=True, help_text="For hosts: a page that lets a player join."
    )
    closed = serializers.BooleanField(read_only=True)


class CampaignQuery(ListQuery):
    ruleset = shapes.key_field(required=False)
    closed = serializers.BooleanField(required=False)


class PlacingSerializer(serializers.Serializer[Any]):
    force = serializers.IntegerField(source="force.pk")
    name = serializers.CharField(source="force.name")
    player = serializers.CharField(source="force.player", allow_null=True)
    battles = serializers.IntegerField()
    won = serializers.IntegerField(help_text="With its byes.")
    drew = serializers.IntegerField()
    lost = serializers.IntegerField()
    xp = serializers.IntegerField(help_text="Of the formations that have fought, as they last did.")
    xp_now = serializers.IntegerField(
        allow_null=True, help_text="With what rivals may not see yet; null for a rival."
    )
    counters = serializers.DictField(
        child=shapes.PointsField(allow_null=True), help_text="Those that are in the standings."
    )
    place = serializers.IntegerField(help_text="Forces that nothing parts share one.")
    byes = serializers.IntegerField()
    league_points = shapes.PointsField(allow_null=True, help_text="Null without scoring.")
    score_for = shapes.PointsField()
    score_against = shapes.PointsField()


class StandingsSerializer(CampaignSerializer):
    standings = PlacingSerializer(many=True)


def _campaign_answer(campaign: Campaign, request: Request, *, is_host: bool) -> dict[str, Any]:
    invitation = request.build_absolute_uri(reverse("campaign-join", args=[campaign.invitation]))
    return {
        "id": campaign.pk,
        "name": campaign.name,
        "format": campaign.format,
        "cap": campaign.cap,
        "scoring": campaign.scoring,
        "tiebreaks": campaign.tiebreaks,
        "bye_score": parse_number(campaign.bye_score),
        "score_parts": campaign.score_parts,
        "players_confirm": campaign.players_confirm,
        "event": campaign.is_event,
        "ruleset": campaign.edition.rules.pack.key if campaign.has_game else None,
        "edition": campaign.edition.number if campaign.has_game else None,
        "invitation": invitation if is_host else None,
        "closed": campaign.closed_at is not None,
    }


class CampaignList(ListView):
    """The campaigns that you are in, the newest first."""

    operation_id = "list_campaigns"
    serializer_class = CampaignSerializer
    query = CampaignQuery
    lookups = {"ruleset": "campaign__edition__ruleset__key"}

    def get_queryset(self) -> Any:
        seats = actor_of(self.request).campaign_seats.select_related("campaign__edition")
        if "closed" in self.wanted:
            seats = seats.filter(campaign__closed_at__isnull=not self.wanted["closed"])
        return seats.order_by("-campaign__created_at")

    def answers(self, page: Any) -> Any:
        return [_campaign_answer(s.campaign, self.request, is_host=s.is_host) for s in page]

    @operation("create_campaign", CampaignSerializer, 201, parameters=[ONCE])
    def post(self, request: Request) -> Response:
        """Start a campaign or an event, on the latest edition, with yourself as its host."""
        data = shapes.validated(CampaignSerializer, request)
        key = data.pop("ruleset", None)
        edition = shapes.edition_named(request.user, key, {}) if key else Edition.of_no_game()
        data["is_event"] = data.pop("event", False) or not key
        data["bye_score"] = Decimal(show(data.get("bye_score", 0)))
        if data.get("scoring"):
            data["scoring"] = Scoring(**data["scoring"])
        elif data["is_event"] and "tiebreaks" in data and "scoring" not in data:
            data["scoring"] = USUAL_SCORING  # without which they would break no tie
        campaign = campaigns.create_campaign(
            actor=actor_of(request), edition=edition, write_id=write_id_of(request), **data
        )
        answer = _campaign_answer(campaign, request, is_host=True)
        return Response(CampaignSerializer(answer).data, 201)


@operation("read_campaign", StandingsSerializer)
@api_view(["GET"])
def campaign(request: Request, campaign_id: UUID) -> Response:
    """Read a campaign that you are in, with its standings."""
    access = permissions.load_campaign(actor_of(request), campaign_id)
    answer = _campaign_answer(access.campaign, request, is_host=access.is_host)
    answer["standings"] = standings(access)
    return Response(StandingsSerializer(answer).data)
