from typing import Any

from rest_framework import serializers

from armies.sheets import Sheet
from rules import engine
from rules.api import serializers as shapes
from rules.engine.results import is_legal


class NewArmySerializer(shapes.ArmySerializer):
    ruleset = shapes.key_field()


class StoredUnitSerializer(shapes.UnitSerializer):
    id = serializers.CharField()
    total = shapes.PointsField()
    lines = shapes.LineSerializer(many=True)
    legal = serializers.BooleanField()
    problems = shapes.ProblemSerializer(many=True)


class UnitAnswerSerializer(StoredUnitSerializer):
    revision = serializers.IntegerField(help_text="The army's, after this write.")
    notices = serializers.ListField(child=serializers.CharField(), help_text="What else it did.")


class StoredArmySerializer(shapes.CheckSerializer, NewArmySerializer):
    id = serializers.UUIDField()
    revision = serializers.IntegerField()
    units = serializers.ListSerializer[Any](child=StoredUnitSerializer())


class MemberSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(read_only=True)
    role = serializers.ChoiceField(["editor", "viewer"])


def unit_answer(sheet: Sheet, unit: engine.Unit) -> dict[str, Any]:
    quote = sheet.report.quotes.get(unit.id) or engine.quote(
        sheet.rules, sheet.design.settings, unit
    )
    problems = sheet.report.problems_of(unit.id)
    return unit.document() | {
        "total": quote.total,
        "lines": quote.lines,
        "legal": is_legal(problems),
        "problems": problems,
    }


def army_answer(sheet: Sheet) -> Any:
    document = sheet.design.document() | shapes.answer(sheet.army.edition, sheet.report)
    document |= {
        "id": sheet.army.pk,
        "revision": sheet.army.revision,
        "ruleset": sheet.rules.pack.key,
        "units": [unit_answer(sheet, unit) for unit in sheet.design.units],
    }
    if not sheet.may_edit:
        del document["missions"]
    return StoredArmySerializer(document).data
