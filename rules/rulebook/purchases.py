"""What an entry or an option brings to its unit, in sentences."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine import (
    DEFAULT_MAX_QUANTITY,
    Option,
    UnitType,
    effect_in_words,
    either,
    listed,
    pack,
    show,
)

Names = Mapping[str, str]


def _contents(contents: Sequence[pack.Content], names: Names) -> str:
    return either([f"{c.count}× {listed([f'datasheet:{c.key}'], names)}" for c in contents], "and")


def purchase_facts(row: pack.Entry | pack.Option, names: Names) -> Iterator[str]:
    if isinstance(row, pack.Option) and row.replaces:
        instead = f" with {_contents(row.contains, names)}" if row.contains else ""
        yield f"{'Replaces' if instead else 'Removes'} {_contents(row.replaces, names)}{instead}."
    elif row.contains:
        verb = "Contains" if isinstance(row, pack.Entry) else "Adds"
        yield f"{verb} {_contents(row.contains, names)}."
    if isinstance(row, pack.Option):
        yield from _option_facts(row, names)
    for verb, amounts in (("Gives", row.gives), ("Takes", row.takes)):
        for each in amounts:
            yield f"{verb} {show(each.amount)} {listed([f'number:{each.key}'], names)}."
    if row.commander:
        yield "Holds the Supreme Commander."


def _named(prefix: str, keys: Sequence[str], names: Names, word: str = "and") -> str:
    return listed([f"{prefix}:{key}" for key in keys], names, word)


def _option_facts(row: pack.Option, names: Names) -> Iterator[str]:
    if row.size:
        yield f"Makes the size {row.size}."
    if row.bundle_size and row.bundle_price is not None:
        yield f"{row.bundle_size} cost {show(row.bundle_price)}."
    if row.free_quantity:
        yield f"{_first_free(row).capitalize()}."
    if row.per_model_of:
        yield f"Paid only for {_named('datasheet', row.per_model_of, names)}."
    if row.capacity:
        passengers = _named("datasheet", row.carries, names, "or") or "of the unit's models"
        number = "just enough" if row.just_enough else "no more than it needs"
        yield f"Each carries {row.capacity} {passengers}, and a unit takes {number}."
    if row.leaves:
        left = f"Takes its unit out of {_named('category', row.leaves, names)}"
        joined = _named("category", row.categories, names)
        yield f"{left}, and into {joined}." if joined else f"{left}."
    elif row.categories:
        yield f"Makes its unit {_named('category', row.categories, names)} as well."
    for effect in row.effects:
        if effect.column:
            yield f"{effect_in_words(effect, names)}."


def _first_free(row: pack.Option) -> str:
    if row.free_quantity == 1:
        return "the first is free"
    return f"the first {row.free_quantity} are free"


def paid_by(row: pack.Option) -> str:
    """Word what a price is multiplied by, to follow it."""
    if row.per_model or row.per_model_of:
        return " a model"
    return " a figure" if row.per_figure else ""


def offered_facts(entry: pack.Entry, unit_type: UnitType, names: Names) -> Iterator[str]:
    terms = {offered.option: offered for offered in entry.options}
    for table in unit_type.tables.values():
        of_table = terms.get(f"table:{table.key}")
        offers = [_offer(each, terms.get(each.key, of_table), names) for each in table.options]
        yield f"{table.row.name}: {', '.join(offers)}."


def _offer(option: Option, offered: pack.Offered | None, names: Names) -> str:
    row = option.row
    terms = []
    if offered and offered.grows_with_size:
        terms.append(f"up to {offered.max_quantity}, multiplied by its size")
    elif option.max_quantity == DEFAULT_MAX_QUANTITY:
        terms.append("any number")
    elif option.max_quantity > 1:
        terms.append(f"up to {option.max_quantity}")
    elif row.just_enough:
        terms.append("just enough")
    each = paid_by(row) or (" each" if terms else "")
    if offered and offered.one_for_each:
        terms.append(f"no more than its {listed(offered.one_for_each, names)}")
    if row.price is not None and not (row.formula or row.prices):
        terms.append(show(row.price) + each if row.price else "free")
    if row.free_quantity:
        terms.append(_first_free(row))
    return f"{row.name} ({', '.join(terms)})" if terms else row.name
