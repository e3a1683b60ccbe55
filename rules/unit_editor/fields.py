"""The editor's fields: what each shows, and what setting it does to a design.

``figures``               the number of figures
``table:KEY``             the one pick of a table, or nothing
``option:KEY``            a tick, or a quantity where 0 means none
``pick:HANDLE:PART``      a pick's ``quantity``, ``label`` or a parameter
``add``, ``take``, ``drop``   buttons, whose value is an option's key or a pick's handle
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.core.exceptions import ValidationError

from config.web.field_edits import Wording
from config.web.forms import read_choice, read_text, ungrouped
from rules.engine import (
    MAX_PICKS,
    NAME_LENGTH,
    Edition,
    Option,
    Pick,
    Table,
    Unit,
    UnitType,
    editing,
    parameter_error,
    show,
)
from rules.numbers import read_number, read_whole


@dataclass(frozen=True, slots=True)
class DesignFields:
    edition: Edition
    write_id: str

    def read(self, unit: Unit, name: str) -> str | None:
        """Look only at the option concerned, since a game may have thousands."""
        option = self._option_of(unit, name)
        if option is None:
            return design_values(self.edition, unit, with_options=False).get(name)
        picks = [pick for pick in unit.picks if pick.option == option.key]
        return option_values(self.edition.tables[option.table], option, picks).get(name)

    def write(self, unit: Unit, name: str, raw: str) -> Unit:
        return edit_design(self.edition, unit, name, raw, self.write_id)

    def describe(self, unit: Unit, name: str) -> Wording:
        value = self.read(unit, name) or ""
        option = self._option_of(unit, name)
        match name.split(":"):
            case ["table", key]:
                title = self.edition.title(value) if value else "None"
                return Wording(self.edition.tables[key].row.name, title)
            case ["option", _] if option:
                is_number = is_stepper(self.edition.tables[option.table], option)
                return Wording(option.title, value if is_number else tick_in_words(value))
            case ["pick", _, part] if option and part in option.parameters:
                parameter = option.parameters[part]
                words = tick_in_words(value) if parameter.yes_or_no else value
                return Wording(f"{option.title}: {parameter.name}", words)
            case ["pick", _, part] if option:
                return Wording(f"{option.title}: {'name' if part == 'label' else part}", value)
        return Wording("Figures", value)

    def _option_of(self, unit: Unit, name: str) -> Option | None:
        match name.split(":"):
            case ["option", handle] | ["pick", handle, _]:
                pick = unit.pick(handle)
                return self.edition.options.get(pick.option if pick else handle)
        return None


def tick_in_words(value: str) -> str:
    return "Ticked" if value else "Not ticked"


def is_stepper(table: Table, option: Option) -> bool:
    return option.counted and not table.single and not option.row.repeatable


def design_values(edition: Edition, unit: Unit, *, with_options: bool = True) -> dict[str, str]:
    values = {"figures": str(unit.figures)}
    unit_type = edition.unit_types.get(unit.type)
    picks = defaultdict(list)
    for pick in unit.picks:
        picks[pick.option].append(pick)
    for table in unit_type.tables.values() if unit_type else ():
        if table.single:
            values[f"table:{table.key}"] = next((key for key in picks if key in table.keys), "")
        for option in table.options if with_options else ():
            values |= option_values(table, option, picks.get(option.key, ()))
    return values


def option_values(table: Table, option: Option, picks: Sequence[Pick]) -> dict[str, str]:
    """Return the fields of one option, given the unit's picks of it."""
    values: dict[str, str] = {}
    for pick in picks:
        if pick.id:
            values.update(_pick_values(option, pick))
    if option.row.repeatable or option.row.automatic:
        return values
    own = picks[-1] if picks else None
    if is_stepper(table, option):
        values[f"option:{option.key}"] = str(own.quantity) if own else "0"
    elif not table.single:
        values[f"option:{option.key}"] = "1" if own else ""
    if option.parameters or (option.counted and table.single):
        values.update(_pick_values(option, own or option.starting_pick()))
    return values


def _pick_values(option: Option, pick: Pick) -> Iterator[tuple[str, str]]:
    prefix = f"pick:{pick.handle}:"
    yield prefix + "quantity", str(pick.quantity)
    if pick.id:
        yield prefix + "label", pick.label
    for key, parameter in option.parameters.items():
        value = pick.params.get(key, parameter.default)
        yield prefix + key, "" if parameter.yes_or_no and not value else show(value)


def edit_design(edition: Edition, unit: Unit, name: str, raw: str, write_id: str) -> Unit:
    if name == "drop":
        return editing.drop(unit, raw)
    unit_type = edition.unit_types.get(unit.type)
    if unit_type is None:
        raise ValidationError("This kind of unit is no longer in the rules.")
    match name.split(":"):
        case ["figures"]:
            row = unit_type.row
            return replace(unit, figures=read_whole(raw, row.min_figures, row.max_figures))
        case ["table", key] if key in unit_type.tables and unit_type.tables[key].single:
            if not raw:
                return editing.clear(unit, key)
            option = _option(edition, unit_type, read_choice(raw, unit_type.tables[key].keys))
            edited = editing.take(edition, unit, option)
        case ["option", key]:
            edited = _set_option(edition, unit_type, unit, key, raw)
        case ["pick", handle, part]:
            edited = _set_part(edition, unit_type, unit, handle, part, raw)
        case ["take"]:
            option = _option(edition, unit_type, raw)
            edited = editing.tidy(edition, editing.take(edition, unit, option))
        case ["add"] if _option(edition, unit_type, raw).row.repeatable:
            pick_id = hashlib.sha256(write_id.encode()).hexdigest()[:10]
            if unit.pick(pick_id):
                return unit
            edited = editing.put(unit, unit_type.options[raw].starting_pick(pick_id))
        case _:
            raise ValidationError("This unit has no such field. Reload the page.")
    if len(edited.picks) > max(MAX_PICKS, len(unit.picks)):
        raise ValidationError(f"A unit can have at most {MAX_PICKS} picks.")
    return edited


def _option(edition: Edition, unit_type: UnitType, key: str) -> Option:
    option = unit_type.options.get(key)
    if option is None or option.row.automatic:
        raise ValidationError(f"{unit_type.row.name} cannot pick {edition.title(key[:80])}.")
    return option


def _set_option(edition: Edition, unit_type: UnitType, unit: Unit, key: str, raw: str) -> Unit:
    option = _option(edition, unit_type, key)
    table = unit_type.tables[option.table]
    if table.single or option.row.repeatable:
        raise ValidationError(f"{option.title} is not picked that way. Reload the page.")
    if not raw.strip() or read_number(ungrouped(raw)) == 0:
        return editing.drop(unit, key)
    quantity = read_whole(raw, min(option.min_quantity, 0), max(option.max_quantity, 0))
    if not option.min_quantity <= quantity <= option.max_quantity:
        raise ValidationError(f"Enter 0, or {option.min_quantity} to {option.max_quantity}.")
    return editing.put(unit, replace(unit.pick(key) or option.starting_pick(), quantity=quantity))


def _set_part(
    edition: Edition, unit_type: UnitType, unit: Unit, handle: str, part: str, raw: str
) -> Unit:
    pick = unit.pick(handle)
    if pick is None and handle in edition.options:
        raise ValidationError(f"The unit no longer has {edition.title(handle)}.")
    if pick is None or pick.option not in edition.options:
        raise ValidationError("That line has been removed.")
    option = unit_type.options.get(pick.option) or edition.options[pick.option]
    if part == "quantity":
        pick = replace(pick, quantity=read_whole(raw, option.min_quantity, option.max_quantity))
    elif part == "label":
        pick = replace(pick, label=read_text(raw, NAME_LENGTH))
    else:
        parameter = option.parameters[read_choice(part, option.parameters)]
        value = read_number(raw or "0" if parameter.yes_or_no else raw)
        error = parameter_error(parameter, value)
        if error:
            raise ValidationError(error)
        pick = replace(pick, params={**pick.params, part: value})
    return editing.put(unit, pick)
