"""Reading what people type, and telling them of a refusal."""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import Any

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
    """Drop thousands marks. Where only a whole number will do, 1,000 and 1.000 mean the same."""
    return re.sub(r"[^\d+-]", "", raw) if _IN_THOUSANDS.fullmatch(raw.strip()) else raw


class WholeNumberField(forms.IntegerField):
    """Django's own reads 1.000 as 1."""

    def to_python(self, value: object) -> int | None:
        return super().to_python(ungrouped(value) if isinstance(value, str) else value)


class IdField(forms.IntegerField):
    """Carry a row's id, or the number of a revision or an edition, unseen."""

    def __init__(self) -> None:
        super().__init__(min_value=1, max_value=2**31 - 1, widget=forms.HiddenInput)


class SwitchForm(forms.Form):
    """Its button sends ``on`` as true or false."""

    on = forms.BooleanField(required=False)


def read_choice(raw: str, allowed: Container[str]) -> str:
    if raw not in allowed:
        raise ValidationError("That is not one of the choices. Reload the page to see them.")
    return raw


def search_words(request: HttpRequest) -> list[str]:
    return request.GET.get("q", "")[:MAX_SEARCH_LENGTH].split()[:MAX_SEARCH_WORDS]


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Return the answers of a form that has only buttons and hidden fields, or refuse them."""
    if not form.is_valid():
        raise ValidationError([error for errors in form.errors.values() for error in errors])
    return form.cleaned_data


@contextmanager
def telling_refusals(
    request: HttpRequest, form: forms.BaseForm | None = None, *, lead: str = ""
) -> Iterator[None]:
    """Tell of a refusal on the form, if there is one, or else atop the next page.

    The view then goes on, and draws its page again with what was typed. After a ``lead`` comes
    only the first reason, for a page that lists them all itself.
    """
    try:
        yield
    except ValidationError as error:
        if form is None:
            messages.error(request, " ".join([lead, error.messages[0]] if lead else error.messages))
            return
        for name, errors in error.update_error_dict({}).items():
            form.add_error(name if name in form.fields else None, errors)
