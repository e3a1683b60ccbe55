"""Changes to a design. Each says what should be so, and is therefore safe to repeat."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.engine.types.designs import Pick, Unit
from rules.engine.types.edition import Edition, Faction, Option, UnitType


def starting_unit(unit_type: UnitType, avoiding: Collection[str] = ()) -> Unit:
    picks = []
    for table in unit_type.tables.values():
        allowed = [o for o in table.options if o.key not in avoiding and o.can_be_picked]
        chosen = [option for option in allowed if option.row.preselected]
        if table.single:
            chosen = (chosen or (allowed if table.required else []))[:1]
        picks += [option.starting_pick() for option in chosen]
    figures = unit_type.row.starting_figures or unit_type.row.min_figures
    return Unit(unit_type.key, figures, tuple(picks))


def tidy(edition: Edition, unit: Unit) -> Unit:
    """Give each repeatable pick an id of its own, and leave out picks of nothing."""
    claimed = {pick.id for pick in unit.picks}
    free = (f"p{n}" for n in itertools.count(1) if f"p{n}" not in claimed)
    picks = []
    used = set()
    for pick in unit.picks:
        option = edition.options.get(pick.option)
        if option and not option.row.repeatable:
            pick = _with_id(pick, "")
        elif option and (not pick.id or pick.id in used):
            pick = _with_id(pick, next(free))
        used.add(pick.id)
        if pick.quantity:
            picks.append(pick)
    return replace(unit, picks=tuple(picks))


def _with_id(pick: Pick, pick_id: str) -> Pick:
    if pick.id == pick_id:
        return pick
    return Pick(pick.option, pick.quantity, pick.params, pick.label, pick_id)


def starting_settings(edition: Edition, faction: Faction | None) -> tuple[str, ...]:
    """Choose only what must differ from the defaults, for the rules and faction to allow it."""
    banned = {o.key for table in edition.army_tables for o in table.options if o.row.banned}
    forbidden = banned.union(faction.forbidden if faction else ())
    settings = []
    for table in edition.army_tables:
        if table.default and table.default.key in forbidden:
            settings += [o.key for o in table.options if o.key not in forbidden][:1]
    return tuple(settings)


def table_of(option_key: str) -> str:
    return option_key.partition(".")[0]


def take(edition: Edition, unit: Unit, option: Option) -> Unit:
    """Pick an option. In a pick-one table it replaces the others, and keeps their quantity."""
    pick = next((p for p in unit.picks if p.option == option.key), None)
    if not edition.tables[option.table].single:
        return unit if pick else put(unit, option.starting_pick())
    rivals = [p for p in unit.picks if table_of(p.option) == option.table]
    if pick and len(rivals) == 1:
        return unit
    if pick is None:
        pick = option.starting_pick()
        if rivals and option.min_quantity <= rivals[0].quantity <= option.max_quantity:
            pick = replace(pick, quantity=rivals[0].quantity)
    return put(clear(unit, option.table), pick)


def put(unit: Unit, pick: Pick) -> Unit:
    """Add the pick, or replace the one with its handle."""
    if unit.pick(pick.handle) is None:
        return replace(unit, picks=(*unit.picks, pick))
    return replace(unit, picks=tuple(pick if p.handle == pick.handle else p for p in unit.picks))


def drop(unit: Unit, handle: str) -> Unit:
    """Remove one pick by its id, or every pick of an option by the option's key."""
    return replace(unit, picks=tuple(p for p in unit.picks if handle not in (p.id, p.option)))


def clear(unit: Unit, table_key: str) -> Unit:
    return replace(unit, picks=tuple(p for p in unit.picks if table_of(p.option) != table_key))


def take_setting(edition: Edition, settings: Sequence[str], option: Option) -> tuple[str, ...]:
    if edition.tables[option.table].single:
        settings = [key for key in settings if table_of(key) != option.table]
    elif option.key in settings:
        return tuple(settings)
    return tuple(sorted([*settings, option.key]))
