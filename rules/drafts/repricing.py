"""Change many prices of a draft by one rule."""

import hashlib
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cache

from django.core.exceptions import ValidationError

from rules.engine import MAX_DECIMAL_PLACES, Exact, parse_number, show
from rules.models import Entry, Option, SupportCard, Table
from rules.models.fields import number_text

Priced = Entry | Option | SupportCard


@dataclass(frozen=True)
class PriceRule:
    how: str
    """``add``, ``percent`` or ``set``."""
    amount: Exact
    nearest: Exact | None = None

    def of(self, price: Exact, count: int = 1) -> Exact:
        """Change the price of so many together."""
        new = self.amount * count
        if self.how == "add":
            new += price
        elif self.how == "percent":
            new = price * Fraction(100 + self.amount, 100)
        if not self.nearest:
            return new
        steps = math.floor(abs(Fraction(new)) / self.nearest + Fraction(1, 2))
        return steps * self.nearest * (-1 if new < 0 else 1)


@dataclass(frozen=True)
class NewPrices:
    row: Priced
    name: str
    before: str
    after: str


@dataclass
class Repriced:
    changes: list[NewPrices] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)
    """A sentence for each price that concerns the rows, and stays as it is."""

    @property
    def rows(self) -> list[Priced]:
        return list(dict.fromkeys(change.row for change in self.changes))

    def digest(self) -> str:
        effect = [(each.row.pk, each.name, each.before, each.after) for each in self.changes]
        return hashlib.sha256(repr(effect).encode()).hexdigest()


def _prices(row: Priced, columns: Sequence[Option]) -> str:
    prices = [] if row.price is None else [number_text(row.price)]
    if isinstance(row, Option):
        prices += [f"{c.name}:\xa0{row.prices[c.key]}" for c in columns if c.key in row.prices]
        if row.bundle_price is not None:
            prices.append(f"or {number_text(row.bundle_price)} for {row.bundle_size}")
    return ", ".join(prices)


def _repriced(row: Priced, price: str | Decimal, rule: PriceRule, count: int = 1) -> str:
    new = rule.of(parse_number(price), count)
    if (new * 10**MAX_DECIMAL_PLACES) % 1:
        raise ValidationError(
            f"{row} would have more than {MAX_DECIMAL_PLACES} decimals. Round it."
        )
    try:
        return show(parse_number(show(new)))
    except ValueError as error:
        raise ValidationError(f"{row}: {error}") from None


def reprice(rows: Sequence[Priced], rule: PriceRule) -> Repriced:
    """Change the rows in memory, with the prices that entries have of their own for them."""
    result = Repriced()
    columns_of = cache(Table.column_rows)
    for row in rows:
        columns = columns_of(row.table) if isinstance(row, Option) else []
        before = _prices(row, columns)
        if row.price is not None:
            row.price = Decimal(_repriced(row, row.price, rule))
        if isinstance(row, Option):
            _reprice_option(row, rule)
            if row.formula:
                result.left_alone.append(f"The formula of {row} stays, but for the price in it.")
        after = _prices(row, columns)
        if after != before:
            result.changes.append(NewPrices(row, str(row), before, after))

    options = [row for row in rows if isinstance(row, Option)]
    for ruleset_id in sorted({option.table.ruleset_id for option in options}):
        _reprice_in_entries(ruleset_id, {option.pk for option in options}, rule, result)
    entries = [row for row in rows if isinstance(row, Entry)]
    unpriced = ", ".join(str(entry) for entry in entries if entry.price is None)
    if unpriced:
        result.left_alone.append(f"These stay, since their unit types price them: {unpriced}.")
    if any(entry.options for entry in entries):
        result.left_alone.append("The entries' options stay, sizes too. Reprice those as options.")
    return result


def _reprice_option(option: Option, rule: PriceRule) -> None:
    option.prices = {key: _repriced(option, price, rule) for key, price in option.prices.items()}
    if option.bundle_price is not None:
        price = _repriced(option, option.bundle_price, rule, option.bundle_size or 1)
        option.bundle_price = Decimal(price)


def _reprice_in_entries(
    ruleset_id: int, chosen: set[int], rule: PriceRule, result: Repriced
) -> None:
    """Change an entry's own price for an option, or for a group all of which is repriced."""
    members: dict[str, set[int]] = defaultdict(set)
    names: dict[str, str] = {}
    for option in Option.objects.filter(table__ruleset=ruleset_id).select_related("table"):
        references = {f"{option.table.key}.{option.key}": option.name}
        if not option.retired:
            references[f"table:{option.table.key}"] = f"any of {option.table.name}"
            references |= {f"tag:{tag}": f"any tagged {tag}" for tag in option.tags}
        names |= references
        for reference in references:
            members[reference].add(option.pk)

    for entry in Entry.objects.filter(faction__ruleset=ruleset_id):
        for offered in entry.options:
            covered = members[offered["option"]]
            if "price" not in offered or covered.isdisjoint(chosen):
                continue
            name = f"{entry} › {names[offered['option']]}"
            before = offered["price"]
            if covered <= chosen:
                offered["price"] = _repriced(entry, before, rule)
            else:
                result.left_alone.append(f"{name} stays at {before}: only some are selected.")
            if offered["price"] != before:
                result.changes.append(NewPrices(entry, name, before, offered["price"]))
