"""Model fields for exact numbers, and for the keys by which rows refer to each other."""

from decimal import Decimal
from enum import StrEnum
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from rules.engine import KEY_LENGTH, FormulaError, exact, parse_formula


def number_text(number: object) -> str:
    """Write a stored number without the zeros that end it. None is written as nothing."""
    return "" if number is None else exact.show(exact.parse_number(number))


class PointsFormField(forms.Field):
    """Takes 4,5 as well as 4.5, and shows 5 and not 5.0000."""

    widget = forms.TextInput(attrs={"size": 6, "autocomplete": "off"})

    def to_python(self, value: object) -> Decimal | None:
        if value is None or not str(value).strip():
            return None
        try:
            return Decimal(number_text(value))
        except ValueError as error:
            raise ValidationError(str(error)) from None

    def prepare_value(self, value: object) -> object:
        return number_text(value) if isinstance(value, Decimal) else value

    def has_changed(self, initial: object, data: object) -> bool:
        try:
            return self.to_python(initial) != self.to_python(data)
        except ValidationError:
            return True


class PointsField(models.DecimalField[Any, Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs["max_digits"] = exact.MAX_WHOLE_DIGITS + exact.MAX_DECIMAL_PLACES
        kwargs["decimal_places"] = exact.MAX_DECIMAL_PLACES
        super().__init__(*args, **kwargs)

    def formfield(self, *args: Any, **kwargs: Any) -> forms.Field | None:
        return models.Field.formfield(self, **kwargs | {"form_class": PointsFormField})


class Referring:
    """``to`` names the kind of row that the admin offers for this field."""

    def __init__(self, *args: Any, to: str = "", **kwargs: Any) -> None:
        self.to = to
        super().__init__(*args, **kwargs)


class Reference(Referring, models.CharField[str, str]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"max_length": KEY_LENGTH})


class References(Referring, models.JSONField[list[str], list[str]]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("default", list)
        kwargs.setdefault("blank", True)
        super().__init__(*args, **kwargs)


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


def choices_of(enum: type[StrEnum], *labels: str) -> list[tuple[str, str]]:
    return [(member.value, label) for member, label in zip(enum, labels, strict=True)]


def validate_share(text: str) -> None:
    try:
        exact.parse_share(text)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def share_field(label: str | None = None, **options: Any) -> models.CharField[str, str]:
    """Make a field for a share, such as 25% or 1/3."""
    return models.CharField(label, max_length=24, validators=[validate_share], **options)


def validate_formula(text: str) -> None:
    """Check a formula's form. ``rules.drafts.formula_checks`` checks its names."""
    try:
        parse_formula(text, names=None)
    except FormulaError as error:
        raise ValidationError(f"This formula {error}.") from None
