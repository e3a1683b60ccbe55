"""The rows of one table in the unit editor: each option's control, price and numbers."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from config.web.fragments import CommonFragment, Fragment
from config.web.live_forms import Input, LiveForm
from rules.engine import Offer, Option, Pick, Table, Unit
from rules.numbers import number_input
from rules.templatetags.points import points
from rules.unit_editor.fields import is_stepper, option_values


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


def none_row(table_key: str, field: str, chosen: str) -> Fragment:
    """Draw the radio button that picks nothing."""
    tick = Tick("radio", field, "", not chosen)
    return CommonFragment(f"none-{table_key}", "unit_editor/option.html", name="None", tick=tick)


def option_rows(
    table: Table,
    options: Sequence[Option],
    unit: Unit,
    held: Set[str],
    offers: Mapping[str, Offer],
    form: LiveForm,
) -> list[Fragment]:
    rows: list[Fragment] = []
    chosen = None
    if table.single:
        group = form.input(f"table:{table.key}", table.row.name, "radio")
        chosen = group.value
        if not table.required:
            rows.append(none_row(table.key, group.name, chosen))
    picks = defaultdict(list)
    for pick in unit.picks:
        picks[pick.option].append((pick, offers.get(pick.id)))
    for option in options:
        key = option.key
        row = OptionRow(
            table, option, offers[key], key in held, key == chosen, tuple(picks.get(key, ()))
        )
        if form.typed:
            rows.append(RowMaker(row, form).fragment())
        else:
            fragment, fields = _as_saved(row)
            form.drawn.update(fields)
            rows.append(fragment)
    return rows


class OptionRow(NamedTuple):
    """All that an option's row depends on."""

    table: Table
    option: Option
    offer: Offer
    held: bool
    chosen: bool
    picks: tuple[tuple[Pick, Offer | None], ...]


@lru_cache(maxsize=2048)
def _as_saved(row: OptionRow) -> tuple[Fragment, Mapping[str, str]]:
    """Draw an option's row with its fields, and remember it: an edit leaves most as they were."""
    picks = [pick for pick, _ in row.picks]
    form = LiveForm(option_values(row.table, row.option, picks))
    return RowMaker(row, form).fragment(), form.drawn


@dataclass
class RowMaker:
    row: OptionRow
    form: LiveForm

    def fragment(self) -> Fragment:
        table = self.row.table
        option = self.row.option
        field = f"option:{option.key}"
        tick = None
        stepper = None
        numbers: tuple[Input, ...] = ()
        if not (option.row.automatic or option.row.repeatable):
            if is_stepper(table, option):
                lowest = min(option.min_quantity, 0)
                stepper = number_input(self.form, field, option.title, lowest, option.max_quantity)
            elif table.single:
                tick = Tick("radio", f"table:{table.key}", option.key, self.row.chosen)
            else:
                box = self.form.input(field, option.title, "checkbox")
                tick = Tick("checkbox", field, "1", bool(box.value))
            numbers = self._inputs(option.key, counted=option.counted and table.single)
        return CommonFragment(
            f"option-{option.key}",
            "unit_editor/option.html",
            key=option.key,
            name=option.row.name,
            title=option.title,
            tags=self._tags(),
            description=option.row.description,
            price=self._price(),
            objection=self.row.offer.objection,
            held=self.row.held,
            tick=tick,
            input=stepper,
            numbers=numbers,
            repeatable=option.row.repeatable,
            lines=tuple(self._line(pick, offer) for pick, offer in self.row.picks if offer),
        )

    def _tags(self) -> tuple[str, ...]:
        option = self.row.option
        tags = list(option.badges)
        if option.row.automatic:
            tags.append("automatic")
        if option.row.just_enough:
            tags.append("just enough")
        if option.row.per_model or option.row.per_model_of:
            tags.append("priced per model")
        return tuple(tags)

    def _price(self) -> str:
        option = self.row.option
        price = self.row.offer.price
        if option.row.agreed:
            return "agreed"
        if option.row.repeatable and any(each.required for each in option.row.parameters):
            return ""
        if price is None:
            return "–"
        text = points(price)
        if option.counted or option.row.just_enough:
            text += " each"
        if option.row.free_quantity and price:
            text += f", {option.row.free_quantity} free"
        return text

    def _line(self, pick: Pick, offer: Offer) -> PickLine:
        label = self.form.input(f"pick:{pick.id}:label", "Name", "text")
        return PickLine(
            pick.id,
            "–" if offer.price is None else f"{points(offer.price)} each",
            (label, *self._inputs(pick.id, counted=self.row.option.counted)),
        )

    def _inputs(self, handle: str, *, counted: bool) -> tuple[Input, ...]:
        option = self.row.option
        inputs = []
        if counted:
            label = self.row.table.row.quantity_name or "Quantity"
            limits = option.min_quantity, option.max_quantity
            inputs.append(number_input(self.form, f"pick:{handle}:quantity", label, *limits))
        for key, parameter in option.parameters.items():
            name = f"pick:{handle}:{key}"
            if parameter.yes_or_no:
                inputs.append(self.form.input(name, parameter.name, "checkbox"))
            else:
                scale = parameter.minimum, parameter.maximum, parameter.step or 1
                inputs.append(number_input(self.form, name, parameter.label, *scale))
        return tuple(inputs)
