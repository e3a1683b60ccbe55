"""Read the games on offer and their editions."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from config.api.views import ListView, operation
from rules.access import editions_open_to
from rules.models import Ruleset, Visibility


class FactionSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField(source="row.name")


class RulesetSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField(source="live.rules.pack.name")
    description = serializers.CharField(source="live.rules.pack.description", allow_blank=True)
    visibility = serializers.ChoiceField(Visibility.values)
    edition = serializers.IntegerField(source="live.number", help_text="The latest.")
    edition_hash = serializers.CharField(source="live.snapshot_id")
    factions = serializers.SerializerMethodField()

    @extend_schema_field(FactionSerializer(many=True))
    def get_factions(self, ruleset: Any) -> Any:
        return FactionSerializer(ruleset.live.rules.factions.values(), many=True).data


class EditionSerializer(serializers.Serializer[Any]):
    edition = serializers.IntegerField(source="number")
    edition_hash = serializers.CharField(source="snapshot_id")
    note = serializers.CharField(allow_blank=True)
    published_at = serializers.DateTimeField()


class WholeEditionSerializer(EditionSerializer):
    rules = serializers.DictField(
        source="snapshot.document",
        help_text="The pack: `unit_types`, `tables` with their `options`, `formats` and "
        "so on. Each row has a `key`, a `name` and a `description`; fields at their default are "
        "left out. A pick names an option as `TABLE.OPTION`.",
    )


class RulesetList(ListView):
    """List the public games, and with a token also your own and those shared with you."""

    operation_id = "list_rulesets"
    permission_classes = [AllowAny]
    serializer_class = RulesetSerializer

    def get_queryset(self) -> Any:
        return Ruleset.objects.listed_for(self.request.user)


@operation("read_ruleset", RulesetSerializer)
@api_view(["GET"])
@permission_classes([AllowAny])
def ruleset(request: Request, key: str) -> Response:
    """Read one game, with the number of its latest edition."""
    found = get_object_or_404(Ruleset.objects.open_to(request.user), key=key)
    return Response(RulesetSerializer(found).data)


class EditionList(ListView):
    """List a game's editions, latest first."""

    operation_id = "list_editions"
    permission_classes = [AllowAny]
    serializer_class = EditionSerializer

    def get_queryset(self) -> Any:
        games = Ruleset.objects.open_to(self.request.user)
        return get_object_or_404(games, key=self.kwargs["key"]).editions.all()


HASH = OpenApiParameter(
    "hash", description="An army's `edition_hash` opens its edition of a private game."
)


@operation("read_edition", WholeEditionSerializer, parameters=[HASH])
@api_view(["GET"])
@permission_classes([AllowAny])
def edition(request: Request, key: str, number: int) -> Response:
    """Read all the rules of one edition, with their keys, prices and texts. It never changes."""
    open_editions = editions_open_to(request.user, key, request.query_params.get("hash", ""))
    return Response(WholeEditionSerializer(get_object_or_404(open_editions, number=number)).data)
