"""How a force and its formations are answered, as one person may see them."""

from typing import Any

from rest_framework import serializers

from campaigns.forces.between_games import Reading, ShownTrait
from campaigns.forces.rosters import Roster, RosterRow
from rules.api import serializers as shapes
from rules.engine import LedgerRow, Question


class EntrySerializer(serializers.Serializer[Any]):
    cause = serializers.CharField()
    reason = serializers.CharField()
    change = serializers.IntegerField()
    xp = serializers.IntegerField()
    battle = serializers.IntegerField(allow_null=True)
    roll = serializers.IntegerField(allow_null=True)

    def to_representation(self, instance: Any) -> Any:
        """Pass on what is plain already, since a force can have thousands of these."""
        return instance


class FormationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    kind = serializers.CharField()
    points = shapes.PointsField()
    units = serializers.ListField(child=serializers.CharField(), help_text="Their ids in the army.")
    supreme_commander = serializers.BooleanField()
    xp = serializers.IntegerField(
        allow_null=True, help_text="Null until its starting die is thrown."
    )
    level = serializers.CharField(allow_null=True)
    honors = serializers.IntegerField()
    benefits = serializers.ListField(child=serializers.CharField())
    must_reorganize = serializers.BooleanField()
    ledger = EntrySerializer(many=True)
    counters = serializers.DictField(child=shapes.PointsField())
    traits = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    available = serializers.BooleanField(help_text="Whether it can fight the next battle.")


class PendingSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    step = serializers.CharField()
    name = serializers.CharField()
    formation = serializers.IntegerField(allow_null=True)
    dice = serializers.CharField(required=False, help_text="Such as 2D6. Else it has `choices`.")
    choices = serializers.ListField(child=serializers.CharField(), required=False)


class ForceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    army = serializers.UUIDField(
        allow_null=True, help_text="A copy, if yours serves elsewhere. Null to its rivals."
    )
    formations = FormationSerializer(many=True)
    counters = serializers.DictField(child=shapes.PointsField())
    traits = serializers.ListField(child=serializers.CharField(), help_text="A key for each copy.")
    stash = serializers.DictField(child=serializers.IntegerField(), help_text="Empty to a rival.")
    warnings = serializers.ListField(child=serializers.CharField())
    pending = PendingSerializer(many=True, help_text="In the order of the steps.")


def force_answer(roster: Roster) -> dict[str, Any]:
    between = roster.between_games
    return {
        "id": roster.force.pk,
        "name": roster.force.name,
        "army": roster.force.army_id if roster.is_mine_to_run else None,
        "formations": [formation_answer(each) for each in roster.active],
        **_counters_and_traits(between.own_counters, between.traits()),
        "stash": {each.option: each.copies for each in between.stash},
        "warnings": between.warnings,
        "pending": list(map(_pending_answer, between.pending)),
    }


def formation_answer(roster_row: RosterRow) -> dict[str, Any]:
    started = roster_row.has_started
    ledger = roster_row.career.ledger if started else ()
    return {
        "id": roster_row.formation.pk,
        "name": roster_row.name,
        "kind": roster_row.kind_key,
        "points": roster_row.points,
        "units": [unit.id for unit in roster_row.units],
        "supreme_commander": roster_row.has_commander,
        "xp": roster_row.career.xp if started else None,
        "level": roster_row.rank.level.key if started else None,
        "honors": roster_row.rank.honors if started else 0,
        "benefits": roster_row.rank.benefits if started else [],
        "must_reorganize": roster_row.owes,
        "ledger": [_entry_answer(roster_row, entry) for entry in ledger],
        **_counters_and_traits(roster_row.counters, roster_row.traits),
        "available": roster_row.kept_out_by is None,
    }


def _entry_answer(roster_row: RosterRow, entry: LedgerRow) -> dict[str, Any]:
    event_log = roster_row.event_log
    is_battle = entry.ref in event_log.battle_numbers
    return {
        "cause": entry.cause,
        "reason": entry.reason,
        "change": entry.change,
        "xp": entry.xp,
        "battle": event_log.by_token[entry.ref].pk if is_battle else None,
        "roll": roster_row.roll_of(entry),
    }


def _counters_and_traits(counters: list[Reading], traits: list[ShownTrait]) -> dict[str, Any]:
    return {
        "counters": {each.counter.key: each.value for each in counters},
        "traits": sorted(each.row.key for each in traits for _ in range(each.copies)),
    }


def _pending_answer(question: Question) -> dict[str, Any]:
    asked = {"dice": str(question.dice)} if question.dice else {"choices": list(question.choices)}
    about = {"step": question.step, "name": question.title, "formation": question.formation}
    return {"id": question.id, **about, **asked}
