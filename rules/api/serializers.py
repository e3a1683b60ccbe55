"""The shapes of units and armies, in and out. Meaning is checked by the engine."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import fields
from fractions import Fraction
from typing import Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import empty
from rest_framework.request import Request

from config.accounts.models import User
from rules.access import editions_open_to
from rules.engine import (
    MAX_CARDS,
    MAX_FORCES,
    MAX_PICKS,
    MAX_UNITS,
    NOTES_LENGTH,
    OPTION_LENGTH,
    Army,
    Edition,
    Exact,
    Origin,
    Quote,
    Report,
    Usage,
    pack,
    parse_number,
    show,
)
from rules.games import game_of
from rules.models import Edition as EditionRow
from rules.refusals import refuse

ARMY_FORMAT_VERSION = 1
ID_LENGTH = 64
LISTED_LIMITS = (Origin.RULE, Origin.LIMIT)
"""The cap and the quotas have fields of their own."""
SETTINGS_HELP = "Options, as table.row, of the tables whose `scope` is `army`."


@extend_schema_field({"type": "string", "pattern": r"^-?\d+(\.\d+)?$", "example": "25.6"})
class PointsField(serializers.Field[Exact, Any, str, Any]):
    def to_representation(self, value: Exact) -> str:
        return show(value)


@extend_schema_field({"oneOf": [{"type": "number"}, {"type": "string"}]})
class NumberField(serializers.Field[Any, Any, str, Any]):
    def to_internal_value(self, data: Any) -> Exact:
        try:
            return parse_number(data)
        except ValueError as error:
            raise serializers.ValidationError(str(error)) from None

    def to_representation(self, value: Any) -> str:
        return show(value) if isinstance(value, Fraction) else str(value)


class ParametersField(serializers.DictField):
    def run_child_validation(self, data: Any) -> Any:
        """Read the numbers directly, which is three times as quick, unless one is wrong."""
        try:
            return {key: parse_number(value) for key, value in data.items()}
        except ValueError:
            return super().run_child_validation(data)


def key_field(**kwargs: Any) -> serializers.CharField:
    return serializers.CharField(max_length=2 * pack.KEY_LENGTH + 1, **kwargs)


def keys_field(max_length: int, **kwargs: Any) -> serializers.ListField:
    return serializers.ListField(child=key_field(), max_length=max_length, required=False, **kwargs)


def text_field(max_length: int, **kwargs: Any) -> serializers.CharField:
    return serializers.CharField(max_length=max_length, required=False, allow_blank=True, **kwargs)


class StrictSerializer(serializers.Serializer[Any]):
    """A misspelled field would otherwise be left out of the price without a word."""

    ignored: frozenset[str] = frozenset()
    """The read-only fields of an answer, which may be posted back."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, Mapping):
            unknown = data.keys() - self.fields.keys() - self.ignored
            if unknown:
                raise serializers.ValidationError({min(unknown)[:80]: ["There is no such field."]})
        return super().to_internal_value(data)


class PickSerializer(StrictSerializer):
    option = serializers.CharField(
        max_length=OPTION_LENGTH, help_text="table.row, or in a published game the data's ids."
    )
    quantity = serializers.IntegerField(required=False, help_text="1 if left out.")
    params = ParametersField(
        child=NumberField(), required=False, help_text="By the keys of the option's `parameters`."
    )
    label = text_field(pack.NAME_LENGTH, help_text="Your name for it.")  # type: ignore[assignment]
    id = serializers.RegexField(
        pack.PICK_ID_PATTERN, required=False, allow_blank=True, help_text="Of a repeatable pick."
    )
    parent: Any = text_field(32, help_text="In a published game: the id of the pick that holds it.")

    def run_validation(self, data: Any = empty) -> Any:
        """Visit only the fields that are given, because an army can have 37,500 picks."""
        if isinstance(data, dict) and "option" in data:
            with suppress(KeyError, serializers.ValidationError):
                known = self.fields.fields
                return {name: known[name].run_validation(value) for name, value in data.items()}
        return super().run_validation(data)  # which words what is wrong


class PicksSerializer(serializers.ListSerializer[Any]):
    """Names a unit's first bad pick. Wording every one of a whole army's would take seconds."""

    def to_internal_value(self, data: Any) -> Any:
        self._has_failed = False
        return super().to_internal_value(data)

    def run_child_validation(self, data: Any) -> Any:
        if self._has_failed:
            return {}
        try:
            return super().run_child_validation(data)
        except serializers.ValidationError:
            self._has_failed = True
            raise


class UnitSerializer(StrictSerializer):
    ignored = frozenset({"total", "lines", "legal", "problems", "revision", "notices"})

    id = text_field(ID_LENGTH, allow_null=True, help_text="Unique in its army; made if left out.")
    name = text_field(pack.NAME_LENGTH)
    notes = text_field(NOTES_LENGTH)
    entry = text_field(OPTION_LENGTH, allow_null=True, help_text="One of its faction's `entries`.")
    force = text_field(32, help_text="In a published game: its force's id. The first if left out.")
    type = key_field(
        required=False, help_text="One of the edition's `unit_types`. Its entry's if left out."
    )
    figures = serializers.IntegerField(required=False, help_text="Its entry's, or 1, if left out.")
    picks = PicksSerializer(child=PickSerializer(), max_length=MAX_PICKS, required=False)
    attached_to = text_field(ID_LENGTH, allow_null=True, help_text="The id of a leader's parent.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs.get("type") or attrs.get("entry")):
            raise serializers.ValidationError({"type": "This field is required."}, "required")
        return attrs


class ArmyForceSerializer(StrictSerializer):
    id = serializers.RegexField(r"^[A-Za-z0-9_]{1,32}$")
    entry = serializers.CharField(
        max_length=OPTION_LENGTH, help_text="Its kind, in the data's ids."
    )
    faction = serializers.CharField(max_length=pack.KEY_LENGTH)
    parent: Any = text_field(32, help_text="The id of the force that holds it.")
    name = text_field(pack.NAME_LENGTH)


class InEditionSerializer(StrictSerializer):
    format_version = serializers.IntegerField(required=False, min_value=1)
    edition = serializers.IntegerField(
        required=False, min_value=1, max_value=2**31 - 1, help_text="The latest if left out."
    )
    edition_hash = text_field(64, help_text="The hash of the edition's content.")

    def validate_format_version(self, version: int) -> int:
        if version > ARMY_FORMAT_VERSION:
            raise serializers.ValidationError("This comes from a newer version of Musterbook.")
        return version


class QuoteRequestSerializer(InEditionSerializer):
    ignored = frozenset({"ruleset"})

    settings = keys_field(MAX_PICKS, help_text=SETTINGS_HELP)
    faction = text_field(pack.KEY_LENGTH, allow_null=True, help_text="Whose `entry` the unit is.")
    unit = UnitSerializer()


class ArmySerializer(InEditionSerializer):
    ignored = frozenset(
        {
            "id",
            "revision",
            "total",
            "bid",
            "legal",
            "ready",
            "problems",
            "quotas",
            "contents",
            "limits",
            "costs",
            "notices",
            "owner",
            "picture",
            "updated_at",
        }
    )

    ruleset = key_field(required=False)
    name = text_field(pack.NAME_LENGTH)
    notes = text_field(NOTES_LENGTH)
    format = key_field(required=False, help_text="The ruleset's first if left out.")
    cap = serializers.IntegerField(
        required=False, min_value=1, max_value=pack.MAX_CAP, help_text="The format's if left out."
    )
    faction = text_field(pack.KEY_LENGTH, allow_null=True, help_text="If its format has them.")
    settings = keys_field(MAX_PICKS, help_text=SETTINGS_HELP)
    units = serializers.ListSerializer[Any](
        child=UnitSerializer(), max_length=MAX_UNITS, required=False
    )
    forces = serializers.ListSerializer[Any](
        child=ArmyForceSerializer(),
        max_length=MAX_FORCES,
        required=False,
        help_text="Only in a published game. Left out, the army gets its faction's first.",
    )
    support = keys_field(MAX_CARDS, help_text="Keys of `support_cards`, once for each copy.")
    missions = keys_field(MAX_CARDS, help_text="Keys of missions. Shown only to editors.")


class LineSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    points = PointsField()
    option = serializers.CharField(allow_blank=True)
    agreed = serializers.BooleanField(help_text="The players set this price themselves.")


class FixSerializer(serializers.Serializer[Any]):
    label = serializers.CharField()  # type: ignore[assignment]
    action = serializers.CharField()
    value = serializers.CharField()


class ProblemSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    severity = serializers.ChoiceField([severity.value for severity in pack.Severity])
    message = serializers.CharField()
    unit = serializers.CharField(allow_blank=True, help_text="Empty if it is about the army.")
    fixes = FixSerializer(many=True)


class AnswerSerializer(serializers.Serializer[Any]):
    format_version = serializers.IntegerField()
    edition = serializers.IntegerField()
    edition_hash = serializers.CharField()
    total = PointsField()
    legal = serializers.BooleanField()
    problems = ProblemSerializer(many=True)


class QuoteSerializer(AnswerSerializer):
    lines = LineSerializer(many=True)
    contents = serializers.DictField(
        child=serializers.IntegerField(), help_text="Its datasheets' keys and counts."
    )


class QuotaSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(allow_blank=True, help_text="Empty for the support cards.")
    name = serializers.CharField()
    spent = PointsField()
    minimum = PointsField()
    maximum = PointsField()
    met = serializers.BooleanField()

    def to_representation(self, instance: Usage) -> dict[str, Any]:
        quota = {
            "key": instance.limit if instance.constraint.origin is Origin.QUOTA else "",
            "name": instance.constraint.name,
            "spent": instance.used,
            "minimum": instance.minimum or 0,
            "maximum": instance.allowed or 0,
            "met": instance.met,
        }
        return super().to_representation(quota)


class LimitSerializer(serializers.Serializer[Any]):
    key = serializers.CharField(source="limit")
    name = serializers.CharField(source="constraint.name")
    unit = serializers.CharField(allow_blank=True, help_text="Empty if it counts in the army.")
    units = serializers.ListField(child=serializers.CharField(), help_text="Those that count.")
    used = PointsField()
    minimum = PointsField(allow_null=True)
    allowed = PointsField(allow_null=True)
    met = serializers.BooleanField()


class CheckSerializer(AnswerSerializer):
    bid = PointsField(help_text="The cap less the total.")
    ready = serializers.BooleanField(help_text="Legal, and has its mission cards.")
    quotas = QuotaSerializer(many=True)
    contents = serializers.DictField(
        child=serializers.DictField(child=serializers.IntegerField()),
        help_text="For each unit's id, its datasheets' keys and counts.",
    )
    costs = serializers.DictField(
        child=PointsField(), required=False, help_text="In a published game: each cost by name."
    )
    limits = LimitSerializer(many=True, help_text="What each counting rule uses and allows.")


def validated(shape: type[serializers.Serializer[Any]], request: Request) -> dict[str, Any]:
    serializer = shape(data=request.data)
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)


def answer(edition: EditionRow, result: Quote | Report) -> dict[str, Any]:
    """Return a quote or a report as a mapping, stamped with the edition that gave it."""
    stamp = {
        "format_version": ARMY_FORMAT_VERSION,
        "edition": edition.number,
        "edition_hash": edition.snapshot_id,
    }
    names = {"legal", "contents", *(field.name for field in fields(result))}
    values = {name: getattr(result, name) for name in names}
    if isinstance(result, Report):
        values["quotas"] = result.quotas
        values["limits"] = [use for use in result.limits if use.constraint.origin in LISTED_LIMITS]
    return stamp | values


class UnknownRuleset(serializers.ValidationError):
    pass


def edition_named(user: User | AnonymousUser, key: str, data: Mapping[str, Any]) -> EditionRow:
    editions = editions_open_to(user, key, data.get("edition_hash", ""))
    latest = editions.first()
    if latest is None:
        raise UnknownRuleset({"ruleset": f"This site has no ruleset “{key}”."})
    if data.get("edition_hash"):
        editions = editions.filter(snapshot=data["edition_hash"])
        # The same rules may have another number on the site that wrote the document.
        found = editions.filter(number=data.get("edition", 0)).first() or editions.first()
    else:
        found = editions.filter(number=data["edition"]).first() if data.get("edition") else latest
    if found is None:
        field = "edition_hash" if data.get("edition_hash") else "edition"
        raise serializers.ValidationError({field: "This site has no such edition of the ruleset."})
    return found


def design_of(rules: Edition, data: Mapping[str, Any]) -> Army:
    format_key = data.get("format") or next(iter(rules.formats))
    army_format = rules.formats.get(format_key) or next(iter(rules.formats.values()))
    units = data.get("units", [])
    claimed = {unit.get("id") for unit in units}
    free = (f"u{n}" for n in range(1, 2 * MAX_UNITS + 1) if f"u{n}" not in claimed)
    with_ids = [unit | {"id": unit.get("id") or next(free)} for unit in units]
    document = {"cap": army_format.default_cap, **data, "format": format_key, "units": with_ids}
    army = Army.from_document(document)
    return game_of(rules).completed(army)


def read_army(rules: Edition, data: Mapping[str, Any]) -> Army:
    army = design_of(rules, data)
    refuse(game_of(rules).army_errors(army))
    return army
