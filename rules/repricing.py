"""Change many prices of a draft by one rule."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache

from django.core.exceptions import ValidationError

from rules.engine.exact import MAX_DECIMAL_PLACES, Exact, parse_number, show
from rules.models import Option, SupportCard, Table

Priced = Option | SupportCard


@dataclass(frozen=True)
class Repricing:
    how: str
    """``add``, ``percent`` or ``set``."""
    amount: Exact
    nearest: Exact | None = None

    def of(self, price: Exact) -> Exact:
        new = self.amount
        if self.how == "add":
            new = price + self.amount
        elif self.how == "percent":
            new = price * Fraction(100 + self.amount, 100)
        if not self.nearest:
            return new
        steps = math.floor(abs(Fraction(new)) / self.nearest + Fraction(1, 2))
        return steps * self.nearest * (-1 if new < 0 else 1)


@dataclass(frozen=True)
class NewPrices:
    row: Priced
    before: str
    after: str


def _prices(row: Priced, columns: Sequence[Option]) -> str:
    flat = [] if row.price is None else [show(parse_number(row.price))]
    prices = getattr(row, "prices", {})
    return ", ".join(
        [*flat, *(f"{c.name}:\xa0{prices[c.key]}" for c in columns if c.key in prices)]
    )


def _repriced(row: Priced, price: str | Decimal, rule: Repricing) -> str:
    new = rule.of(parse_number(price))
    if (new * 10**MAX_DECIMAL_PLACES) % 1:
        raise ValidationError(
            f"{row} would have more than {MAX_DECIMAL_PLACES} decimals. Round it."
        )
    try:
        return show(parse_number(show(new)))
    except ValueError as error:
        raise ValidationError(f"{row}: {error}") from None


def reprice(rows: Sequence[Priced], rule: Repricing) -> list[NewPrices]:
    """Change the rows in memory, and return those that changed. Formulas stay as they are."""
    changed, columns_of = [], cache(Table.column_rows)
    for row in rows:
        columns = columns_of(row.table) if isinstance(row, Option) else []
        before = _prices(row, columns)
        if row.price is not None:
            row.price = Decimal(_repriced(row, row.price, rule))
        if isinstance(row, Option):
            row.prices = {key: _repriced(row, price, rule) for key, price in row.prices.items()}
        if (after := _prices(row, columns)) != before:
            changed.append(NewPrices(row, before, after))
    return changed


def digest(changes: Sequence[NewPrices]) -> str:
    effect = [(change.row.pk, change.before, change.after) for change in changes]
    return hashlib.sha256(repr(effect).encode()).hexdigest()
