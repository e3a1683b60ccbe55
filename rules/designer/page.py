"""What the editor's templates draw, and what changes on the page after an edit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rules import engine
from rules.designer.fields import is_stepper
from rules.engine import Edition, Pick, Quote, Unit
from rules.engine.edition import Faction, Option, Table
from rules.engine.exact import show
from rules.engine.profiles import Profile
from rules.live_forms import Input, LiveForm
from rules.templatetags.points import points

SEARCH_FROM = 15
"""A table with this many rows gets a search box and a summary of what is chosen."""


@dataclass(frozen=True, slots=True)
class PickLine:
    pick: Pick
    option: Option
    price: str
    inputs: Sequence[Input]


@dataclass(frozen=True, slots=True)
class OptionRow:
    option: Option
    price: str
    objection: str
    held: bool
    input: Input | None
    details: Sequence[Input]
    lines: Sequence[PickLine]


@dataclass(frozen=True, slots=True)
class Step:
    table: Table
    usage: str
    input: Input | None
    rows: Sequence[OptionRow]
    chosen: Sequence[str] | None


@dataclass
class Designer:
    edition: Edition
    settings: Sequence[str]
    unit: Unit
    quote: Quote
    form: LiveForm
    faction: Faction | None = None
    known_picks: Collection[str] = ()
    """The repeatable picks that the page already has inputs for."""

    @cached_property
    def profile(self) -> Profile:
        return engine.profile(self.edition, self.settings, self.unit)

    @cached_property
    def tables(self) -> list[Table]:
        unit_type = self.edition.unit_types.get(self.unit.type)
        tables = unit_type.tables.values() if unit_type else ()
        return [t for t in tables if not all(option.row.automatic for option in t.options)]

    @cached_property
    def labels(self) -> Mapping[str, tuple[str, str]]:
        """Each option's price for this unit, and what speaks against it."""
        offers = engine.offers(self.edition, self.settings, self.unit, self.faction)
        labels = {}
        for key, (price, objection) in offers.items():
            option = self.edition.options.get(key)
            if option and option.row.agreed:
                text = "agreed"
            elif (
                option and option.row.repeatable and any(p.required for p in option.row.parameters)
            ):
                text = ""
            elif price is None:
                text = "–"
            else:
                text = (
                    f"{points(price)} each" if option is None or option.counted else points(price)
                )
            labels[key] = (text, objection)
        return labels

    @cached_property
    def usage(self) -> dict[str, str]:
        """By table, for the limits that count within a single one."""
        limits = {limit.row.key: limit for limit in self.edition.unit_limits}
        usage = {}
        for use in self.quote.usage:
            limit = limits[use.limit]
            for table in self.tables:
                if limit.counts.keys <= table.keys:
                    name = "" if limit.row.name == table.row.name else f"{limit.row.name}: "
                    usage[table.key] = f"{name}{show(use.used)} of {show(use.allowed)}"
        return usage

    @cached_property
    def chosen(self) -> dict[str, list[str]]:
        return {
            table.key: [line.label for line in self.quote.lines if line.option in table.keys]
            for table in self.tables
            if len(table.options) >= SEARCH_FROM
        }

    def state(self) -> dict[str, Any]:
        """What live.js patches into the page, leaving every input in place."""
        texts = {f"usage:{table.key}": self.usage.get(table.key, "") for table in self.tables}
        for key, labels in self.chosen.items():
            texts[f"chosen:{key}"] = ", ".join(labels) or "nothing yet"
        return {
            "values": self.form.values,
            "choices": self.form.choices,
            "texts": texts,
            "offers": self.labels,
            "held": sorted(self.quote.held),
            "picks": [pick.id for pick in self.unit.picks if pick.id],
        }

    def new_lines(self) -> list[PickLine]:
        return [
            self._line(pick)
            for pick in self.unit.picks
            if pick.id in self.labels and pick.id not in self.known_picks
        ]

    @cached_property
    def figures(self) -> Input | None:
        unit_type = self.edition.unit_types.get(self.unit.type)
        if unit_type is None or unit_type.row.max_figures == 1:
            return None
        return self.form.number(
            "figures", "Figures", unit_type.row.min_figures, unit_type.row.max_figures
        )

    def steps(self) -> list[Step]:
        return [
            Step(
                table,
                self.usage.get(table.key, ""),
                self.form.input(f"table:{table.key}", table.row.name, "radio")
                if table.single
                else None,
                [self._row(table, option) for option in table.options],
                self.chosen.get(table.key),
            )
            for table in self.tables
        ]

    def _row(self, table: Table, option: Option) -> OptionRow:
        name, main, details = f"option:{option.key}", None, []
        if not (option.row.automatic or option.row.repeatable):
            if is_stepper(table, option):
                main = self.form.number(
                    name, option.title, min(option.min_quantity, 0), option.max_quantity
                )
            elif not table.single:
                main = self.form.input(name, option.title, "checkbox")
            details = self._inputs(option, option.key, counted=option.counted and table.single)
        lines = [self._line(p) for p in self.unit.picks if p.id and p.option == option.key]
        price, objection = self.labels[option.key]
        return OptionRow(
            option, price, objection, option.key in self.quote.held, main, details, lines
        )

    def _line(self, pick: Pick) -> PickLine:
        option = self.edition.options[pick.option]
        label = self.form.input(f"pick:{pick.id}:label", "Name", "text")
        inputs = [label, *self._inputs(option, pick.id, counted=option.counted)]
        return PickLine(pick, option, self.labels[pick.id][0], inputs)

    def _inputs(self, option: Option, handle: str, *, counted: bool) -> list[Input]:
        inputs = []
        if counted:
            label = self.edition.tables[option.table].row.quantity_name or "Quantity"
            inputs.append(
                self.form.number(
                    f"pick:{handle}:quantity", label, option.min_quantity, option.max_quantity
                )
            )
        for key, parameter in option.parameters.items():
            name = f"pick:{handle}:{key}"
            if parameter.yes_or_no:
                inputs.append(self.form.input(name, parameter.name, "checkbox"))
            else:
                inputs.append(
                    self.form.number(
                        name,
                        parameter.label,
                        parameter.minimum,
                        parameter.maximum,
                        parameter.step or 1,
                    )
                )
        return inputs
