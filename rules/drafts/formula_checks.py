"""Check a draft's formula as it is saved, against the names that it may use."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError

from rules.engine import PRICE_NAMES, FormulaError, formula_names, parse_formula
from rules.models import Option, Switch, Table


def names_at_hand(table: Table, built_in: Iterable[str], parameters: Iterable[str]) -> list[str]:
    switches = Switch.objects.filter(ruleset=table.ruleset_id).values_list("key", flat=True)
    usable = [name for name in built_in if name != "column_price" or table.column_table]
    return formula_names(usable, [*parameters, *switches])


def check_formula(text: str, names: list[str]) -> frozenset[str]:
    """Return the names that it uses."""
    try:
        formula = parse_formula(text, names)
        if not formula.names:
            formula.evaluate({})
    except FormulaError as error:
        raise ValidationError(f"This formula {error}.") from None
    return formula.names


def check_price_formula(option: Option, parameters: Iterable[str]) -> None:
    if option.formula:
        used = check_formula(option.formula, names_at_hand(option.table, PRICE_NAMES, parameters))
        if "price" in used and option.price is None and not option.prices:
            raise ValidationError("This formula uses “price”, but the option has none.")
