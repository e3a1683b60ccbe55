from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request

from armies.access.army_view import ArmyView
from armies.access.secrecy import public_fields
from armies.models import Army
from config.api.views import ListQuery
from rules import engine
from rules.api import serializers as shapes
from rules.engine import MAX_UNITS, NAME_LENGTH, is_legal


class NewArmySerializer(shapes.ArmySerializer):
    ruleset = shapes.key_field()


class WholeArmySerializer(shapes.ArmySerializer):
    """Any other field that is left out takes its default, not its old value."""

    units = serializers.ListSerializer[Any](child=shapes.UnitSerializer(), max_length=MAX_UNITS)


class StoredUnitSerializer(shapes.UnitSerializer):
    id = serializers.CharField()
    total = shapes.PointsField()
    lines = shapes.LineSerializer(many=True)
    legal = serializers.BooleanField()
    problems = shapes.ProblemSerializer(many=True)


class UnitAnswerSerializer(StoredUnitSerializer):
    revision = serializers.IntegerField(help_text="The army's, after this write.")
    notices = serializers.ListField(child=serializers.CharField(), help_text="What else it did.")


class ArmyQuery(ListQuery):
    ruleset = shapes.key_field(required=False)
    name = serializers.CharField(required=False, max_length=NAME_LENGTH, help_text="A part of it.")
    role = serializers.ChoiceField(
        ["owner", "editor", "viewer"], required=False, help_text="Yours."
    )
    public = serializers.BooleanField(
        required=False, help_text="The gallery, in place of your own."
    )


class HistoryQuery(ListQuery):
    since = serializers.IntegerField(
        required=False,
        min_value=0,
        max_value=2**31 - 1,
        help_text="Only the revisions after this one.",
    )


class ArmySummarySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="army.pk")
    name = serializers.CharField(source="army.name")
    owner = serializers.CharField(source="army.owner")
    ruleset = serializers.CharField(source="rules.pack.key")
    edition = serializers.IntegerField(source="army.edition.number")
    revision = serializers.IntegerField(source="army.revision")
    cap = serializers.IntegerField(source="army.cap")
    total = shapes.PointsField(source="report.total")
    legal = serializers.BooleanField(source="report.legal")
    updated_at = serializers.DateTimeField(source="army.updated_at")


class ChangeSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField()
    at = serializers.DateTimeField()
    by = serializers.CharField()
    changes = serializers.ListField(child=serializers.CharField(), help_text="In words.")
    total = serializers.CharField(help_text="The army's points afterwards.")


class ListedMemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(help_text="A guest is named Guest and a number.")
    role = serializers.ChoiceField(["owner", "editor", "viewer"])


class StoredArmySerializer(shapes.CheckSerializer, NewArmySerializer):
    id = serializers.UUIDField()
    revision = serializers.IntegerField()
    owner = serializers.CharField()
    picture = serializers.URLField(
        read_only=True, allow_null=True, help_text="Its address, which takes the same token."
    )
    updated_at = serializers.DateTimeField()
    units = serializers.ListSerializer[Any](child=StoredUnitSerializer())


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(read_only=True)
    role = serializers.ChoiceField(["editor", "viewer"])


def unit_answer(view: ArmyView, unit: engine.Unit) -> dict[str, Any]:
    quote = view.report.quotes.get(unit.id) or view.game.quote(view.design, unit)
    problems = view.report.problems_of(unit.id)
    return unit.document() | {
        "total": quote.total,
        "lines": quote.lines,
        "legal": is_legal(problems),
        "problems": problems,
    }


def _picture_address(request: Request, army: Army) -> str | None:
    if army.picture_id is None:
        return None
    # The version makes a new picture a new address.
    query = {"version": army.picture_id.hex}
    if "link" in request.query_params:
        query["link"] = request.query_params["link"]
    return request.build_absolute_uri(reverse("api:picture", args=[army.pk], query=query))


def army_answer(request: Request, view: ArmyView) -> Any:
    document = view.design.document() | shapes.answer(view.army.edition, view.report)
    document |= {
        "id": view.army.pk,
        "revision": view.army.revision,
        "owner": view.army.owner,
        "picture": _picture_address(request, view.army),
        "updated_at": view.army.updated_at,
        "ruleset": view.rules.pack.key,
        "units": [unit_answer(view, unit) for unit in view.design.units],
    }
    return StoredArmySerializer(document if view.may_edit else public_fields(document)).data
