"""What an entry or an option brings to its unit, in sentences."""

from collections.abc import Iterator, Mapping, Sequence

from rules.engine import pack
from rules.engine.edition import Option, UnitType
from rules.engine.exact import show
from rules.engine.sentences import listed
from rules.engine.wording import either

Names = Mapping[str, str]


def _contents(contents: Sequence[pack.Content], names: Names) -> str:
    return either([f"{c.count}× {listed([f'datasheet:{c.key}'], names)}" for c in contents], "and")


def purchase_facts(row: pack.Entry | pack.Option, names: Names) -> Iterator[str]:
    is_entry = isinstance(row, pack.Entry)
    if isinstance(row, pack.Option) and row.replaces:
        instead = f" with {_contents(row.contains, names)}" if row.contains else ""
        yield f"{'Replaces' if instead else 'Removes'} {_contents(row.replaces, names)}{instead}."
    elif row.contains:
        yield f"{'Contains' if is_entry else 'Adds'} {_contents(row.contains, names)}."
    if isinstance(row, pack.Option) and row.size:
        yield f"Makes the size {row.size}."
    if isinstance(row, pack.Option) and row.bundle_size and row.bundle_price is not None:
        yield f"{row.bundle_size} cost {show(row.bundle_price)}."
    for verb, amounts in (("Gives", row.gives), ("Takes", row.takes)):
        for each in amounts:
            yield f"{verb} {show(each.amount)} {listed([f'number:{each.key}'], names)}."
    if row.categories and not is_entry:
        categories = listed([f"category:{key}" for key in row.categories], names, "and")
        yield f"Makes its unit {categories} as well."
    if row.commander:
        yield "Holds the Supreme Commander."


def offered_facts(unit_type: UnitType) -> Iterator[str]:
    for table in unit_type.tables.values():
        yield f"{table.row.name}: {', '.join(map(_offer, table.options))}."


def _offer(option: Option) -> str:
    row = option.row
    terms = [f"up to {option.max_quantity}"] if option.max_quantity > 1 else []
    if row.price is not None and not (row.formula or row.prices):
        terms.append(show(row.price) + " each" * bool(terms) if row.price else "free")
    return f"{row.name} ({', '.join(terms)})" if terms else row.name
