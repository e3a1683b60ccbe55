"""Fields that are typed in words and stored as data: outcomes, a table's rows, and effects."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from rules import engine
from rules.admin.rows.forms import PartForm
from rules.engine import OutcomeNames, pack, parse_number, show
from rules.models import Option, Ruleset, ruleset_of

MOST_CHARACTERS = 60_000
OUTCOMES_HELP = (
    "With ; between them: gain Dead; lose Limp; roll on Injuries; choose from Skills; "
    "stash Rifle; lose a figure; XP + 1; Gold + 2D6 × 5 + 20 × won"
)


def names_in(ruleset: Ruleset) -> OutcomeNames:
    options = Option.objects.filter(table__ruleset=ruleset).values_list("table__key", "key", "name")
    return OutcomeNames.of(
        dict(ruleset.counters.values_list("key", "name")),
        dict(ruleset.traits.values_list("key", "name")),
        dict(ruleset.roll_tables.values_list("key", "name")),
        ruleset.traits.values_list("group", flat=True),
        {f"{table}.{key}": name for table, key, name in options},
    )


def _read_rows(text: str, form: "TypedForm") -> Sequence[pack.TableRow]:
    has_ranges = bool(form.cleaned_data.get("dice") or form.cleaned_data.get("by_counter"))
    return engine.read_rows(text, form.names, has_ranges=has_ranges)


def _read_starts(text: str, form: "TypedForm") -> Sequence[pack.Amount]:
    starts = []
    for phrase in filter(str.strip, re.split(r"[;\n]", text)):
        name, _, number = phrase.strip().rpartition(" ")
        key = form.names.key(pack.Does.CHANGE, name or number)
        starts.append(pack.Amount(key=key, amount=parse_number(number)))
    return starts


def _starts_in_words(starts: Sequence[pack.Amount], names: OutcomeNames) -> str:
    counters = names.by_kind["counter"]
    return "; ".join(f"{counters.get(each.key, each.key)} {show(each.amount)}" for each in starts)


class Notation(NamedTuple):
    spec: type[pack.Value]
    read: Callable[[str, "TypedForm"], Sequence[pack.Value]]
    write: Callable[[Any, OutcomeNames], str]
    help: str
    most: int = pack.MAX_OUTCOMES
    lines: int = 2


NOTATIONS = {
    "outcomes": Notation(
        pack.Outcome,
        lambda text, form: engine.read_outcomes(text, form.names),
        engine.outcomes_in_words,
        OUTCOMES_HELP,
    ),
    "rows": Notation(
        pack.TableRow,
        _read_rows,
        engine.rows_in_words,
        "A line to each, typed or pasted from a spreadsheet, as in: 2–3 | Dead | gain Dead. "
        f"A choice has no ranges. Outcomes go last. {OUTCOMES_HELP}",
        most=pack.MAX_IN_ONE_FIELD,
        lines=12,
    ),
    "effects": Notation(
        pack.TraitEffect,
        lambda text, form: engine.read_effects(text),
        lambda effects, names: engine.effects_in_words(effects),
        "On a stat or a column, by its name: Move -1; Save = 3+; Rules adds Stubborn",
    ),
    "starts": Notation(
        pack.Amount, _read_starts, _starts_in_words, "Its formation's counters, as in: Wounds 3"
    ),
}


class TypedForm(PartForm):
    @cached_property
    def names(self) -> OutcomeNames:
        return names_in(ruleset_of(self.instance))

    def set_up_fields(self) -> None:
        super().set_up_fields()
        for name in NOTATIONS.keys() & self.fields.keys():
            notation = NOTATIONS[name]
            self.fields[name] = forms.CharField(
                label=self.fields[name].label,
                help_text=notation.help,
                required=False,
                max_length=MOST_CHARACTERS,
                widget=forms.Textarea(attrs={"rows": notation.lines, "class": "cell-text"}),
            )
            values = [notation.spec.model_validate(each) for each in getattr(self.instance, name)]
            self.initial[name] = notation.write(values, self.names) if values else ""

    def clean(self) -> dict[str, Any]:
        for name in NOTATIONS.keys() & self.cleaned_data.keys():
            try:
                self.cleaned_data[name] = self._read(name)
            except ValueError as error:
                self.add_error(name, str(error))
        return super().clean()

    def _read(self, name: str) -> list[dict[str, Any]]:
        is_untouched = name not in self.changed_data and "dice" not in self.changed_data
        if is_untouched:  # so that a reference whose row is gone is kept, and reported
            return list(getattr(self.instance, name))
        notation = NOTATIONS[name]
        values = notation.read(self.cleaned_data[name], self)
        if len(values) > notation.most:
            raise ValueError(f"There can be at most {notation.most}.")
        return [each.model_dump(mode="json", exclude_defaults=True) for each in values]
