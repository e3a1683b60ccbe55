"""Units as a list shows them."""

from collections.abc import Iterator

from rules import engine
from rules.engine import (
    Item,
    Option,
    Profile,
    changes_in_words,
    describe,
    entry_of,
    in_words,
    without_repeats,
)
from rules.games.shown import UnitCard, flags


def remarks_on(option: Option) -> list[str]:
    return [*option.badges, "agreed price"] if option.row.agreed else list(option.badges)


def kit_label(rules: engine.Edition, unit: engine.Unit, item: Item) -> str:
    """Name a piece of kit. A quantity that is paid for by the figure is what each one has."""
    unit_type = rules.unit_types.get(unit.type)
    by_figure = item.option.row.per_figure or (unit_type and unit_type.row.priced_per_figure)
    is_each = by_figure and unit.figures > 1 and item.option.counted
    return f"{item.label} each" if is_each and item.option.min_quantity > 0 else item.label


def pick_label(option: Option, pick: engine.Pick, quote: engine.Quote) -> str:
    """Describe a pick. Only the quote knows how many there are of "just enough"."""
    if option.row.just_enough:
        for line in quote.lines:
            if line.option == option.key:
                return line.label
    return describe(option, pick)


def _kit(
    rules: engine.Edition, unit: engine.Unit, profile: Profile, quote: engine.Quote
) -> Iterator[str]:
    for _, items in profile.groups:
        for item in items:
            label = kit_label(rules, unit, item)
            remarks = remarks_on(item.option)
            yield f"{label} ({', '.join(remarks)})" if remarks else label
    if unit.type in rules.entries:
        # An upgrade that is in no profile, and adds nothing to the contents, would show nowhere.
        for pick in unit.picks:
            option = rules.options.get(pick.option)
            if option and not (option.row.contains or rules.tables[option.table].row.in_profile):
                yield pick_label(option, pick, quote)


def kind_of(
    rules: engine.Edition, army: engine.Army, unit: engine.Unit, quote: engine.Quote
) -> list[str]:
    """Say what a unit is, how large, and whom it is with, so far as its name does not say."""
    entry = entry_of(rules.faction_in_force(army.format, army.faction), unit)
    what = entry.row.name if entry else rules.unit_name(engine.Unit(unit.type))
    kind = [] if what == rules.unit_name(unit) else [what]
    if unit.figures > 1:
        kind.append(f"{unit.figures} figures")
    elif quote.models > 1:
        kind.append(f"{quote.models} models")
    parent = army.unit(unit.attached_to) if unit.attached_to else None
    if parent:
        kind.append(f"with {rules.unit_name(parent)}")
    return kind


def unit_card(
    rules: engine.Edition,
    army: engine.Army,
    report: engine.Report,
    unit: engine.Unit,
    profile: Profile,
) -> UnitCard:
    errors, warnings = flags(report.problems_of(unit.id))
    quote = report.quotes[unit.id]
    return UnitCard(
        id=unit.id,
        name=rules.unit_name(unit),
        kind=" · ".join(kind_of(rules, army, unit, quote)),
        total=quote.total,
        stats=profile.stats,
        kit=" · ".join(_kit(rules, unit, profile, quote)),
        contents=in_words(rules, quote.contents),
        changes=changes_in_words(rules, profile.changes),
        notes=unit.notes,
        errors=errors,
        warnings=warnings,
    )


def about(rules: engine.Edition, army: engine.Army, unit: engine.Unit, quote: engine.Quote) -> str:
    lines = [line for line in quote.lines if line.option in rules.options]
    picked = [(line.label, rules.options[line.option]) for line in lines]
    extras = [label for label, option in picked if not rules.tables[option.table].required]
    if quote.contents:
        # What an option adds is in the contents already.
        adding = {label for label, option in picked if option.row.contains}
        extras = [in_words(rules, quote.contents), *(each for each in extras if each not in adding)]
    return " · ".join([*kind_of(rules, army, unit, quote), *without_repeats(extras)])
