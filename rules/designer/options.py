"""The rows of one table in the unit editor: each option's control, price and numbers."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from rules.designer.fields import is_stepper
from rules.engine import Pick, Unit
from rules.engine.edition import Option, Table
from rules.engine.offers import Offer
from rules.live_forms import Input, LiveForm
from rules.parts import Part
from rules.templatetags.points import points


class Tick(NamedTuple):
    """A radio button or a tick box."""

    kind: str
    name: str
    value: str
    checked: bool


class PickLine(NamedTuple):
    """One pick of a repeatable option."""

    id: str
    price: str
    inputs: tuple[Input, ...]


@dataclass
class OptionRows:
    table: Table
    unit: Unit
    held: Set[str]
    offers: Mapping[str, Offer]
    form: LiveForm

    def parts(self, options: Sequence[Option]) -> list[Part]:
        rows = [self._row(option) for option in options]
        if self.table.single and not self.table.required:
            tick = self._radio("")
            none = Part(f"none-{self.table.key}", "designer/option.html", name="None", tick=tick)
            rows.insert(0, none)
        return rows

    def _row(self, option: Option) -> Part:
        field = f"option:{option.key}"
        tick, stepper = None, None
        numbers: tuple[Input, ...] = ()
        if not (option.row.automatic or option.row.repeatable):
            if is_stepper(self.table, option):
                lowest = min(option.min_quantity, 0)
                stepper = self.form.number(field, option.title, lowest, option.max_quantity)
            elif self.table.single:
                tick = self._radio(option.key)
            else:
                box = self.form.input(field, option.title, "checkbox")
                tick = Tick("checkbox", field, "1", bool(box.value))
            numbers = self._inputs(option, option.key, counted=option.counted and self.table.single)
        picks = [pick for pick in self.unit.picks if pick.id and pick.option == option.key]
        return Part(
            f"option-{option.key}",
            "designer/option.html",
            key=option.key,
            name=option.row.name,
            title=option.title,
            tags=(*option.badges, "automatic") if option.row.automatic else option.badges,
            description=option.row.description,
            price=self._price(option),
            objection=self.offers[option.key].objection,
            held=option.key in self.held,
            tick=tick,
            input=stepper,
            numbers=numbers,
            repeatable=option.row.repeatable,
            lines=tuple(self._line(option, pick) for pick in picks),
        )

    def _radio(self, value: str) -> Tick:
        group = self.form.input(f"table:{self.table.key}", self.table.row.name, "radio")
        return Tick("radio", group.name, value, group.value == value)

    def _price(self, option: Option) -> str:
        price = self.offers[option.key].price
        if option.row.agreed:
            return "agreed"
        if option.row.repeatable and any(each.required for each in option.row.parameters):
            return ""
        if price is None:
            return "–"
        return f"{points(price)} each" if option.counted else points(price)

    def _line(self, option: Option, pick: Pick) -> PickLine:
        label = self.form.input(f"pick:{pick.id}:label", "Name", "text")
        price = self.offers[pick.id].price
        return PickLine(
            pick.id,
            "–" if price is None else f"{points(price)} each",
            (label, *self._inputs(option, pick.id, counted=option.counted)),
        )

    def _inputs(self, option: Option, handle: str, *, counted: bool) -> tuple[Input, ...]:
        inputs = []
        if counted:
            label = self.table.row.quantity_name or "Quantity"
            low, high = option.min_quantity, option.max_quantity
            inputs.append(self.form.number(f"pick:{handle}:quantity", label, low, high))
        for key, parameter in option.parameters.items():
            name = f"pick:{handle}:{key}"
            if parameter.yes_or_no:
                inputs.append(self.form.input(name, parameter.name, "checkbox"))
            else:
                limits = parameter.minimum, parameter.maximum, parameter.step or 1
                inputs.append(self.form.number(name, parameter.label, *limits))
        return tuple(inputs)
