"""Seeded random armies, and every single edit of one. Nothing here uses the advisor."""

from dataclasses import replace

from rules import engine
from rules.engine.units import editing


def designs(rules, faction):
    if faction:
        return [entry.design for entry in faction.entries.values()]
    return [editing.starting_unit(each) for each in rules.shared_types.values()]


def unit_edits(rules, unit, drawbacks=False):
    unit_type = rules.unit_types[unit.type]
    for figures in range(unit_type.row.min_figures, min(unit_type.row.max_figures, 16) + 1):
        yield replace(unit, figures=figures)
    for pick in unit.picks:
        yield editing.drop(unit, pick.handle)
    for option in unit_type.options.values():
        prices = [option.row.price or 0, *option.row.prices.values()]
        if option.row.agreed or option.row.automatic or (min(prices) < 0 and not drawbacks):
            continue
        taken = editing.tidy(rules, editing.take(rules, unit, option))
        yield taken
        pick = next(pick for pick in taken.picks if pick.option == option.key)
        is_rival = unit_type.tables[option.table].single and not unit.pick(option.key)
        for quantity in range(max(option.min_quantity, 1), min(option.max_quantity, 4) + 1):
            if not is_rival:
                yield editing.put(taken, replace(pick, quantity=quantity))


def edits(rules, army, drawbacks=False):
    """By kind, each army that is one edit away."""
    faction = rules.faction_in_force(army.format, army.faction)
    new_id = f"n{sum(len(unit.id) for unit in army.units)}"

    def without(gone):
        units = (unit for unit in army.units if unit is not gone)
        units = (replace(u, attached_to="") if u.attached_to == gone.id else u for u in units)
        return replace(army, units=tuple(units))

    settings = (option for table in rules.army_tables for option in table.options)
    settings = [o for o in settings if drawbacks or min([0, *o.row.prices.values()]) >= 0]
    leaders = [unit for unit in army.units if rules.unit_types[unit.type].leads]
    return {
        "unit": (
            army.with_unit(each)
            for unit in army.units
            for each in unit_edits(rules, unit, drawbacks)
        ),
        "remove": map(without, army.units),
        "add": (
            replace(army, units=(*army.units, replace(unit, id=new_id)))
            for unit in designs(rules, faction)
        ),
        "attach": (
            army.with_unit(replace(leader, attached_to=parent))
            for leader in leaders
            for parent in ["", *(unit.id for unit in army.units if unit is not leader)]
        ),
        "setting": (
            replace(army, settings=editing.take_setting(rules, army.settings, o)) for o in settings
        ),
        "card": (replace(army, support=(*army.support, key)) for key in rules.support_cards),
        "no card": (
            replace(army, support=army.support[:n] + army.support[n + 1 :])
            for n in range(len(army.support))
        ),
    }


def edited(rules, army, rng):
    kinds = edits(rules, army, drawbacks=True)
    kind = rng.choice([*kinds, "unit", "unit", "unit", "unit"])
    if kind == "unit" and army.units:
        return army.with_unit(rng.choice(list(unit_edits(rules, rng.choice(army.units), True))))
    return rng.choice(list(kinds[kind]) or [army])


def empty_army(rules, rng):
    army_format = rng.choice(list(rules.formats.values()))
    faction = rng.choice(list(rules.factions.values())) if army_format.uses_factions else None
    cap = army_format.default_cap * rng.choice([3, 4, 4, 6]) // 4
    settings = editing.starting_settings(rules, faction)
    return engine.Army(army_format.key, cap, settings, faction=faction.key if faction else "")


def legal_army(rules, rng):
    while True:
        army = empty_army(rules, rng)
        choices = designs(rules, rules.faction_in_force(army.format, army.faction))
        for _ in range(60):
            units = [replace(rng.choice(choices), id=f"u{n}") for n in range(rng.randint(3, 12))]
            units = [
                replace(unit, attached_to=rng.choice(units).id)
                if rules.unit_types[unit.type].leads
                else unit
                for unit in units
            ]
            if engine.check(rules, army := replace(army, units=tuple(units)), remember=True).legal:
                for _ in range(25):
                    other = edited(rules, army, rng)
                    ids = [unit.id for unit in other.units]
                    if (
                        2 < len(ids) == len(set(ids))
                        and engine.check(rules, other, remember=True).legal
                    ):
                        army = other
                return army


def broken_army(rules, rng):
    """It breaks one rule, perhaps in several units."""
    while True:
        army = legal_army(rules, rng)
        for _ in range(10):
            other = edited(rules, army, rng)
            if rng.random() < 0.1:
                other = replace(
                    army, cap=int(engine.check(rules, army).total * rng.uniform(0.8, 1))
                )
            if len({unit.id for unit in other.units}) == len(other.units):
                errors = [p for p in engine.check(rules, other).problems if p.is_error]
                if len({(problem.code, problem.rule) for problem in errors}) == 1:
                    return other


def one_edit_mends(rules, army):
    others = (other for kind in edits(rules, army).values() for other in kind)
    return any(
        engine.check(rules, other, remember=True).legal
        for other in others
        if len({unit.id for unit in other.units}) == len(other.units)
    )


def is_full(rules, cap, total):
    """Nothing in Salvagers costs under 10, which is over 2% of a small cap."""
    left = cap - total
    return 50 * left <= cap or (rules.pack.key == "salvagers" and left < 10)
