"""Choices that no form would send: unknown keys, numbers out of range, doubled picks.

New input with such an error is refused. A stored design can still come to have one,
when its army moves to another edition; the error is then reported as a problem.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules.engine.legality.requirements import resizing
from rules.engine.schema import pack
from rules.engine.schema.exact import Exact, show
from rules.engine.text.wording import span
from rules.engine.types.designs import Army, Pick, Unit
from rules.engine.types.edition import Edition, Option, nearest_size
from rules.engine.types.results import Fix, Problem


@dataclass(frozen=True, slots=True)
class InputError:
    field: str
    """The path to the value in the unit's or army's document: ``picks.2.quantity``."""
    code: str
    message: str
    place: str = ""
    fix: Fix | None = None

    def within(self, path: str) -> "InputError":
        return replace(self, field=f"{path}.{self.field}")

    def problem(self, unit_id: str = "") -> Problem:
        fixes = (self.fix,) if self.fix else ()
        return Problem(
            self.code,
            self.message,
            unit=unit_id,
            place=self.place,
            fixes=fixes,
            army_field="missions" if self.field.startswith("missions.") else "",
        )


MAX_ERRORS_TOLD = 20
"""The most errors that one unit is told of."""
RETIRED = "retired"
"""The one error that input may have: a row that the edition still names."""


def _gone(field: str, name: str | None, key: str, place: str, fix: Fix | None = None) -> InputError:
    if name is None:
        return InputError(field, "unknown", f"“{key}” is not in these rules.", place, fix)
    return InputError(field, RETIRED, f"{name} is no longer in these rules.", place, fix)


def _name_of(rows: Sequence[pack.Row], key: str) -> str | None:
    return next((row.name for row in rows if row.key == key), None)


def _removal(edition: Edition, option_key: str) -> Fix:
    return Fix(f"Remove {edition.title(option_key)}", "drop", option_key)


def parameter_error(parameter: pack.Parameter, value: Exact) -> str:
    if not parameter.minimum <= value <= parameter.maximum:
        return f"Enter a number from {show(parameter.minimum)} to {show(parameter.maximum)}."
    if parameter.step and value % parameter.step:
        if parameter.step == 1:
            return "Enter a whole number."
        return f"Enter a multiple of {show(parameter.step)}."
    return ""


def _figures_error(row: pack.UnitType, figures: int) -> InputError:
    allowed = f"{span(row.min_figures, row.max_figures)} figures"
    message = f"{row.name} has {allowed if row.max_figures > 1 else '1 figure'}."
    fix = resizing(nearest_size(figures, row))
    return InputError("figures", "out-of-range", message, "figures", fix)


def _type_name(source: pack.Pack, key: str) -> str | None:
    faction_key, _, entry_key = key.partition(".")
    entries = [entry for row in source.factions if row.key == faction_key for entry in row.entries]
    return _name_of(entries, entry_key) or _name_of(source.unit_types, key)


def _without_type(edition: Edition, unit: Unit) -> InputError:
    if not unit.entry:
        return InputError("type", "required", "Give the unit's type, or its entry.")
    if any(entry.key == unit.entry for entry in edition.entries.values()):
        message = f"Several factions have an entry “{unit.entry}”. Name one that does."
        return InputError("entry", "unknown", message)
    return InputError("entry", "unknown", f"No faction has the entry “{unit.entry}”.")


def unit_errors(edition: Edition, unit: Unit) -> Iterator[InputError]:
    unit_type = edition.unit_types.get(unit.type)
    if not unit.type:
        yield _without_type(edition, unit)
        return
    if unit_type is None:
        yield _gone("type", _type_name(edition.pack, unit.type), unit.type, "")
        return
    if not unit_type.row.min_figures <= unit.figures <= unit_type.row.max_figures:
        yield _figures_error(unit_type.row, unit.figures)

    taken: set[str] = set()
    for index, pick in enumerate(unit.picks):
        option = unit_type.options.get(pick.option) or edition.options.get(pick.option)
        if option is None:
            name = edition.titles.get(pick.option)
            fix = _removal(edition, pick.option)
            yield _gone(f"picks.{index}.option", name, pick.option, "", fix)
            continue
        if unit_type.faction and not pick.quantity:
            continue  # an army book's ranges start at 0
        table = unit_type.tables[option.table] if option.key in unit_type.options else None
        code = message = ""
        if table is None:
            code = "wrong-table"
            message = f"{unit_type.row.name} cannot pick {option.title}."
        elif option.row.automatic:
            code = "automatic"
            message = f"{option.title} comes by itself and cannot be picked."
        elif table.single and table.key in taken:
            code = "second-pick"
            message = f"Pick only one from {table.row.name}."
        elif option.key in taken and not option.row.repeatable:
            code = "second-pick"
            message = f"{option.title} is picked twice."
        if code:
            fix = _removal(edition, option.key)
            yield InputError(f"picks.{index}.option", code, message, option.table, fix)
        taken.add(option.table)
        taken.add(option.key)
        fits = option.min_quantity <= pick.quantity <= option.max_quantity
        if pick.params or option.parameters or not fits:
            for error in _number_errors(option, pick):
                yield error.within(f"picks.{index}")


def unit_error_problems(edition: Edition, unit: Unit) -> list[Problem]:
    """Word a stored unit's first errors as problems, and say if there are more."""
    errors = list(itertools.islice(unit_errors(edition, unit), MAX_ERRORS_TOLD + 1))
    if len(errors) > MAX_ERRORS_TOLD:
        message = "More of its picks do not fit these rules. Mend these to see the rest."
        errors[-1] = InputError("picks", "more-faults", message)
    return [error.problem(unit.id) for error in errors]


def _number_errors(option: Option, pick: Pick) -> Iterator[InputError]:
    if not option.min_quantity <= pick.quantity <= option.max_quantity:
        allowed = span(option.min_quantity, option.max_quantity)
        message = f"The quantity of {option.title} must be {allowed}."
        yield InputError("quantity", "out-of-range", message, option.table)
    for key in sorted(pick.params.keys() - option.parameters.keys()):
        fix = Fix(f"Remove {option.title}", "drop", pick.handle)
        message = f"{option.title} has no parameter “{key}”."
        yield InputError(f"params.{key}", "unknown", message, option.table, fix)
    for key, parameter in option.parameters.items():
        if key in pick.params:
            code = "out-of-range"
            message = parameter_error(parameter, pick.params[key])
        else:
            code = "required"
            message = "Enter a number." if parameter.required else ""
        if message:
            message = f"{option.title}, {parameter.name}: {message}"
            yield InputError(f"params.{key}", code, message, option.table)


def setting_errors(edition: Edition, settings: Sequence[str]) -> Iterator[InputError]:
    taken: set[str] = set()
    for index, key in enumerate(settings):
        field = f"settings.{index}"
        fix = _removal(edition, key)
        option = edition.options.get(key)
        if option is None:
            yield _gone(field, edition.titles.get(key), key, "settings", fix)
            continue
        table = edition.tables[option.table]
        if not table.for_army:
            yield InputError(field, "wrong-table", f"{option.title} is no army setting.", "", fix)
        elif key in taken or (table.single and table.key in taken):
            message = f"Pick only one from {table.row.name}."
            yield InputError(field, "second-pick", message, table.key, fix)
        taken |= {key, table.key}


def list_errors(edition: Edition, army: Army) -> Iterator[InputError]:
    """Yield an army's input errors, apart from those of its units."""
    source = edition.pack
    yield from setting_errors(edition, army.settings)
    if army.format not in edition.formats:
        yield _gone("format", _name_of(source.formats, army.format), army.format, "format")
    if army.faction and army.faction not in edition.factions:
        yield _gone("faction", _name_of(source.factions, army.faction), army.faction, "faction")
    missions = [mission for group in source.mission_categories for mission in group.missions]
    for part, keys, in_force, rows in (
        ("support", army.support, edition.support_cards, source.support_cards),
        ("missions", army.missions, edition.missions, missions),
    ):
        for index, key in enumerate(keys):
            if key not in in_force:
                name = _name_of(rows, key)
                fix = Fix(f"Remove {name or key}", "drop_card", f"{part}:{key}")
                yield _gone(f"{part}.{index}", name, key, part, fix)


def army_errors(edition: Edition, army: Army) -> Iterator[InputError]:
    yield from list_errors(edition, army)
    for index, key in enumerate(army.missions):
        if key in army.missions[:index]:
            yield InputError(f"missions.{index}", "second-pick", f"“{key}” is listed twice.")
    for index, unit in enumerate(army.units):
        for error in itertools.chain(
            unit_errors(edition, unit), _entry_errors(edition, army, unit)
        ):
            yield error.within(f"units.{index}")
    yield from id_errors(army)


def id_errors(army: Army) -> Iterator[InputError]:
    """Find the ids that are doubled or lead nowhere, which no edition could accept."""
    seen: set[str] = set()
    for index, unit in enumerate(army.units):
        errors = list(_attachment_errors(army, unit))
        if unit.id in seen:
            errors.append(InputError("id", "second-pick", f"Another unit has the id “{unit.id}”."))
        seen.add(unit.id)
        yield from (error.within(f"units.{index}") for error in errors)


def _is_an_entry(edition: Edition, army: Army, key: str) -> bool:
    """Tell whether any faction has this entry, retired or not. The army's own is tried first."""
    faction = edition.factions.get(army.faction)
    if faction and key in faction.entries:
        return True
    return any(entry.key == key for row in edition.pack.factions for entry in row.entries)


def membership_errors(edition: Edition, army: Army, unit: Unit) -> Iterator[InputError]:
    yield from _attachment_errors(army, unit)
    yield from _entry_errors(edition, army, unit)


def _attachment_errors(army: Army, unit: Unit) -> Iterator[InputError]:
    if unit.attached_to and army.unit(unit.attached_to) is None:
        yield InputError("attached_to", "unknown", f"No unit has the id “{unit.attached_to}”.")
    if unit.attached_to and unit.attached_to == unit.id:
        yield InputError("attached_to", "unknown", "A unit cannot join itself.")


def _entry_errors(edition: Edition, army: Army, unit: Unit) -> Iterator[InputError]:
    if unit.type and unit.entry and not _is_an_entry(edition, army, unit.entry):
        yield InputError("entry", "unknown", f"No faction has the entry “{unit.entry}”.")
