"""Exact numbers in forms."""

from django.core.exceptions import ValidationError

from config.web.forms import ungrouped
from config.web.live_forms import Input, LiveForm
from rules.engine import Exact, parse_number, show


def read_number(raw: str) -> Exact:
    if not raw.strip():
        raise ValidationError("Enter a number.")
    try:
        return parse_number(raw)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def read_whole(raw: str, low: int, high: int) -> int:
    number = read_number(ungrouped(raw))
    if not isinstance(number, int) or not low <= number <= high:
        raise ValidationError(f"Enter a whole number from {low:,} to {high:,}.")
    return number


def number_input(
    form: LiveForm, name: str, label: str, low: Exact, high: Exact, step: Exact = 1
) -> Input:
    return form.input(name, label, "number", low=show(low), high=show(high), step=show(step))
