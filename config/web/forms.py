"""Reading what people type, and telling them of a refusal."""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest

MAX_SEARCH_LENGTH = 80
MAX_SEARCH_WORDS = 8
_IN_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*")


def read_text(raw: str, max_length: int, *, required: bool = False) -> str:
    text: str = forms.CharField(max_length=max_length, required=required).clean(raw)
    return text.replace("\r\n", "\n")


def ungrouped(raw: str) -> str:
    """Where only a whole number will do, 1,000 and 1.000 can both mean only a thousand."""
    return re.sub(r"[^\d+-]", "", raw) if _IN_THOUSANDS.fullmatch(raw.strip()) else raw


class WholeNumberField(forms.IntegerField):
    """Django's own reads 1.000 as 1."""

    def to_python(self, value: object) -> int | None:
        return super().to_python(ungrouped(value) if isinstance(value, str) else value)


def read_choice(raw: str, allowed: Container[str]) -> str:
    if raw not in allowed:
        raise ValidationError("That is not one of the choices. Reload the page to see them.")
    return raw


def search_words(request: HttpRequest) -> list[str]:
    return request.GET.get("q", "")[:MAX_SEARCH_LENGTH].split()[:MAX_SEARCH_WORDS]


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
