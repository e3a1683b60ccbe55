from typing import Any

from rest_framework import serializers
from rest_framework.decorators import api_view, permission_classes
from rest_framework.exceptions import ValidationError
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from config.api.views import operation
from rules import advising, advisor
from rules.api import serializers as shapes
from rules.api.views import edition_asked_for
from rules.engine import MAX_UNITS, show
from rules.games import game_of
from rules.refusals import refuse


class AdviceRequestSerializer(shapes.StrictSerializer):
    army = shapes.ArmySerializer()
    goal = serializers.ChoiceField(
        [goal.value for goal in advisor.Goal],
        help_text="`legal` mends it, `spend` only adds or upgrades, and `build` completes it.",
    )
    keep = shapes.keys_field(MAX_UNITS, help_text="The ids of units to leave alone.")
    reserve = shapes.NumberField(required=False, help_text="Points to leave unspent.")
    page = serializers.IntegerField(
        required=False, min_value=1, max_value=advisor.MAX_PAGES, help_text="For other ideas."
    )


class SuggestionSerializer(serializers.Serializer[Any]):
    steps = serializers.ListField(child=serializers.CharField())
    total = shapes.PointsField()
    army = shapes.ArmySerializer(help_text="Whole. Its units keep their ids.")


class AdviceSerializer(serializers.Serializer[Any]):
    suggestions = SuggestionSerializer(many=True, help_text="The best first.")
    obstacles = serializers.ListField(
        child=serializers.CharField(), help_text="If there are no suggestions, why."
    )
    cut_short = serializers.BooleanField(help_text="The search reached its bound on work.")
    notices = serializers.ListField(
        child=serializers.CharField(), help_text="Both of those, as sentences."
    )


@operation("advise", AdviceSerializer, request=AdviceRequestSerializer)
@api_view(["POST"])
@permission_classes([AllowAny])
def advise(request: Request, key: str) -> Response:
    """Suggest legal armies a few steps from this one, without saving anything."""
    data = shapes.validated(AdviceRequestSerializer, request)
    if data["army"].get("ruleset", key) != key:
        raise ValidationError({"army": {"ruleset": f"This army is not for “{key}”."}})
    edition = edition_asked_for(request, key, data["army"])
    army = shapes.design_of(edition.rules, data["army"])
    refuse(error.within("army") for error in game_of(edition.rules).army_errors(army))
    keep = data.get("keep", [])
    reserve = data.get("reserve", 0)
    advising.check_wishes(army, keep, reserve)
    wishes = advisor.Wishes(advisor.Goal(data["goal"]), frozenset(keep), reserve)
    advice = advising.ask(request, edition.rules, army, wishes, data.get("page", 1))
    stamp = {"ruleset": key, "edition": edition.number, "edition_hash": edition.snapshot_id}
    suggestions = [
        {
            "steps": [str(step) for step in each.steps],
            "total": show(each.total),
            "army": stamp | each.army.document(),
        }
        for each in advice.suggestions
    ]
    return Response(
        {
            "suggestions": suggestions,
            "obstacles": advice.obstacles,
            "cut_short": advice.cut_short,
            "notices": advice.notices,
        }
    )
