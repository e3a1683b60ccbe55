"""A tracker's fields. Each holds a whole number, and stands at its start until it is tapped."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.core.exceptions import ValidationError

from campaigns.models import Tracker, TrackerSide
from campaigns.tracker.sheets import SheetGroup, SheetUnit, SideSheet
from config.web.field_edits import Wording
from rules.numbers import read_whole
from rules.tracking import MOST

MOST_TURNS = 50
BY_THE_SCORE = 0
DRAW = 3
"""Values of the field ``winner``, beside each side's number."""
GONE = "The tracker no longer has that, because a list or the parts of the score have changed."
_SCORE = re.compile(r"score:([12]):([1-9][0-9]?):(.+)")
_TICK = ("not ticked", "ticked")

Values = Mapping[str, int]


class Field(NamedTuple):
    name: str
    label: str
    start: int = 0
    low: int = 0
    high: int = MOST
    title: str = ""
    """Its label, where its side and unit are plain to see."""
    choices: Sequence[str] = ()
    """Words for each value from the lowest. A field without any is a count."""
    follows: str = ""
    """The field whose value it starts at."""
    under: int | None = None
    units: Sequence["StrengthFields"] = ()
    """It starts at 1 once these are ``under`` that percentage of their strength, or all gone."""

    @property
    def choices_as_json(self) -> str:
        return json.dumps(self.choices)

    @property
    def units_as_json(self) -> str:
        return json.dumps([[unit.left.name, unit.full.name] for unit in self.units])

    def in_words(self, value: int) -> str:
        return self.choices[value - self.low] if self.choices else str(value)


class StrengthFields(NamedTuple):
    unit: SheetUnit
    left: Field
    full: Field


class GroupFields(NamedTuple):
    group: SheetGroup
    units: Sequence[StrengthFields]
    awards: Mapping[str, Field]
    wiped_out: Field | None

    @property
    def ticks(self) -> list[Field]:
        return [*self.awards.values(), *filter(None, [self.wiped_out])]


@dataclass
class Board:
    tracker: Tracker
    sides: Sequence[TrackerSide]

    @classmethod
    def of(cls, tracker: Tracker) -> "Board":
        return cls(tracker, list(tracker.sides.defer("design")))

    @cached_property
    def common(self) -> dict[str, Field]:
        names = [side.name for side in self.sides]
        winners = ["by the score", *names, "a draw"]
        return {
            "turn": Field("turn", "Turn", start=1, low=1, high=MOST_TURNS),
            "active": Field("active", "Whose turn", start=1, low=1, high=2, choices=names),
            "winner": Field("winner", "Winner", high=DRAW, choices=winners),
        }

    def score(self, side: TrackerSide, turn: int | str, part: str) -> Field:
        name = f"score:{side.number}:{turn}:{part}"
        return Field(name, f"{side}: {part} in turn {turn}", low=-MOST, title=part)

    def counters(self, side: TrackerSide) -> list[Field]:
        starts = dict([*self.tracker.counters, *(side.sheet["counters"] if side.sheet else ())])
        return [
            Field(f"counter:{side.number}:{name}", f"{side}: {name}", start, -MOST, title=name)
            for name, start in starts.items()
        ]

    @cached_property
    def groups(self) -> dict[int, list[GroupFields]]:
        """List each side's groups, by its number."""
        return {side.number: list(_groups_of(side, side.sheet)) for side in self.sides}

    @cached_property
    def _of_sides(self) -> dict[str, Field]:
        fields = []
        for side in self.sides:
            fields += self.counters(side)
            for group in self.groups[side.number]:
                fields += group.ticks
                fields += [field for unit in group.units for field in (unit.left, unit.full)]
        return {field.name: field for field in fields}

    def field(self, name: str) -> Field | None:
        score = _SCORE.fullmatch(name)
        if score and int(score[2]) <= MOST_TURNS and score[3] in self.tracker.parts:
            return self.score(self.sides[int(score[1]) - 1], score[2], score[3])
        return self.common.get(name) or self._of_sides.get(name)

    def existing_field(self, name: str) -> Field:
        field = self.field(name)
        if field is None:
            raise ValidationError(GONE)
        return field

    def in_other_turns(self, field: Field) -> list[str]:
        """Name the fields of the same side and part of the score. Only a score has any."""
        score = _SCORE.fullmatch(field.name)
        if score is None:
            return []
        turns = (turn for turn in range(1, MOST_TURNS + 1) if turn != int(score[2]))
        return [f"score:{score[1]}:{turn}:{score[3]}" for turn in turns]

    def value(self, field: Field) -> int:
        return _value(self.tracker.values, field)

    # These three let config.web.field_edits merge a tap.

    def read(self, state: Values, name: str) -> str | None:
        field = self.field(name)
        return str(_value(state, field)) if field else None

    def write(self, state: Values, name: str, raw: str) -> Values:
        field = self.existing_field(name)
        value = read_whole(raw, field.low, field.high)
        others = {each: held for each, held in state.items() if each != name}
        # One that is back at its start follows again what it followed.
        return others if value == _value(others, field) else others | {name: value}

    def describe(self, state: Values, name: str) -> Wording:
        field = self.existing_field(name)
        return Wording(field.label, field.in_words(_value(state, field)))


def _value(values: Values, field: Field) -> int:
    """Work out a field's value. static/tracker-fields.js does the same, for waiting taps."""
    if field.name in values:
        return min(values[field.name], field.high)
    if field.under is None:
        return values.get(field.follows, field.start)
    left = sum(_value(values, unit.left) for unit in field.units)
    full = sum(_value(values, unit.full) for unit in field.units)
    return int(left == 0 or 100 * left < field.under * full)


def _groups_of(side: TrackerSide, sheet: SideSheet | None) -> Iterator[GroupFields]:
    if sheet is None:
        return
    for group in sheet["groups"]:
        units = [_strength_fields(side, unit) for unit in group["units"]]
        place = f"{side.number}:{group['key']}"
        whose = f"{side}: {group['name']}"
        awards = {
            award["key"]: Field(
                f"award:{place}:{award['key']}",
                f"{whose}, {award['name']}",
                high=award["most"],
                title=award["name"],
                choices=_TICK if award["most"] == 1 else (),
                under=award["under"],
                units=units,
            )
            for award in sheet["awards"].get(group["kind"], ())
        }
        wiped_out = None
        if group["kind"] and sheet["has_wipe_outs"]:
            wiped_out = Field(
                f"wiped:{place}",
                f"{whose}, Wiped out",
                high=1,
                title="Wiped out",
                choices=_TICK,
                under=0,
                units=units,
            )
        yield GroupFields(group, units, awards, wiped_out)


def _strength_fields(side: TrackerSide, unit: SheetUnit) -> StrengthFields:
    place = f"{side.number}:{unit['key']}"
    whose = f"{side}: {unit['name']}"
    full = Field(f"full:{place}", f"{whose} at full strength", unit["full"], low=1)
    left = Field(f"left:{place}", f"{whose} left", unit["full"], follows=full.name)
    return StrengthFields(unit, left, full)


def scores_by_part(values: Values) -> dict[int, dict[str, int]]:
    """Sum each side's score over the turns."""
    scores: dict[int, dict[str, int]] = {1: {}, 2: {}}
    for name, points in values.items():
        score = _SCORE.fullmatch(name)
        if score:
            parts = scores[int(score[1])]
            parts[score[3]] = parts.get(score[3], 0) + points
    return scores


def total_scores(values: Values) -> list[int]:
    return [sum(parts.values()) for parts in scores_by_part(values).values()]
