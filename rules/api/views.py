from collections.abc import Mapping
from typing import Any

from django.http import Http404
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from config.api.views import operation
from rules import engine
from rules.api import serializers as shapes
from rules.games import game_of
from rules.models import Edition


def edition_asked_for(request: Request, key: str, data: Mapping[str, Any]) -> Edition:
    try:
        return shapes.edition_named(request.user, key, data)
    except shapes.UnknownRuleset:
        raise Http404 from None


@operation("quote", shapes.QuoteSerializer, request=shapes.QuoteRequestSerializer)
@api_view(["POST"])
@permission_classes([AllowAny])
def quote(request: Request, key: str) -> Response:
    """Price one unit. A design that breaks a rule is priced too, with its problems."""
    data = shapes.validated(shapes.QuoteRequestSerializer, request)
    edition = edition_asked_for(request, key, data)
    settings = data.get("settings", [])
    faction = edition.rules.factions.get(data.get("faction", ""))
    if data.get("faction") and faction is None:
        raise ValidationError({"faction": f"This edition has no faction “{data['faction']}”."})
    unit = engine.Unit.from_document(data["unit"])
    result = game_of(edition.rules).quote_alone(settings, faction, unit)
    return Response(shapes.QuoteSerializer(shapes.answer(edition, result)).data)


@operation("check", shapes.CheckSerializer, request=shapes.ArmySerializer)
@api_view(["POST"])
@permission_classes([AllowAny])
def check(request: Request, key: str) -> Response:
    """Total an army and list its problems, without saving it."""
    data = shapes.validated(shapes.ArmySerializer, request)
    if data.get("ruleset", key) != key:
        raise ValidationError({"ruleset": f"This army is not for “{key}”."})
    edition = edition_asked_for(request, key, data)
    report = game_of(edition.rules).check(shapes.read_army(edition.rules, data))
    return Response(shapes.CheckSerializer(shapes.answer(edition, report)).data)
