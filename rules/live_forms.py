"""Forms that save as they are filled in. static/live.js is the other half.

With JavaScript, each change is posted alone, as ``field`` and ``value``. Without,
the whole form is posted, and only what differs from ``rendered`` is applied. Either
way a view gets edits that say "set this to that", so two people's edits merge.
"""

import json
import re
import uuid
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse

from rules.engine.exact import Exact, parse_number, show
from rules.engine.pack import NAME_LENGTH

WRITE_ID_LENGTH = 80
MAX_SEARCH_WORDS = 8
_IN_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*")
DESIGN_FIELDS = ("table:", "option:", "pick:")


def new_write_id() -> str:
    return uuid.uuid4().hex


def write_id_of(request: HttpRequest) -> str:
    write_id = request.POST.get("write_id") or new_write_id()
    if len(write_id) > WRITE_ID_LENGTH or not write_id.isprintable():
        raise BadRequest("That is not the id of a write.")
    return write_id


def posted_edits(request: HttpRequest) -> dict[str, str]:
    data = request.POST
    if "field" in data:
        return {data.get("field", ""): data.get("value", "")}
    try:
        rendered = dict(json.loads(data.get("rendered", "{}")))
    except (ValueError, TypeError, RecursionError):
        raise BadRequest("The form's own record of its values is damaged.") from None
    typed = {
        name: data.get(name, "").replace("\r\n", "\n") for name in rendered if isinstance(name, str)
    }
    edits = {name: value for name, value in typed.items() if value != rendered[name]}
    # A long table's fields can be set whether or not the page drew them.
    undrawn = (name for name in data if name.startswith(DESIGN_FIELDS) and name not in rendered)
    edits |= {name: data.get(name, "") for name in undrawn}
    if "do" in data:
        name, _, value = data.get("do", "").partition("=")
        edits[name] = value
    return edits


@contextmanager
def at_field(name: str) -> Iterator[None]:
    """Pin a refusal to the field that caused it."""
    try:
        yield
    except ValidationError as error:
        raise ValidationError({name: error.messages}) from None


def refusal(error: ValidationError, status: int = 422) -> HttpResponse:
    return JsonResponse({"message": " ".join(error.messages)}, status=status)


def read_text(raw: str, max_length: int, *, required: bool = False) -> str:
    text: str = forms.CharField(max_length=max_length, required=required).clean(raw)
    return text.replace("\r\n", "\n")


def read_number(raw: str) -> Exact:
    if not raw.strip():
        raise ValidationError("Enter a number.")
    try:
        return parse_number(raw)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def ungrouped(raw: str) -> str:
    """Where only a whole number will do, 1,000 and 1.000 can both mean only a thousand."""
    return re.sub(r"[^\d+-]", "", raw) if _IN_THOUSANDS.fullmatch(raw.strip()) else raw


class WholeNumberField(forms.IntegerField):
    """Django's own reads 1.000 as 1."""

    def to_python(self, value: object) -> int | None:
        return super().to_python(ungrouped(value) if isinstance(value, str) else value)


def read_whole(raw: str, low: int, high: int) -> int:
    number = read_number(ungrouped(raw))
    if not isinstance(number, int) or not low <= number <= high:
        raise ValidationError(f"Enter a whole number from {low:,} to {high:,}.")
    return number


def read_choice(raw: str, allowed: Container[str]) -> str:
    if raw not in allowed:
        raise ValidationError("That is not one of the choices. Reload the page to see them.")
    return raw


@dataclass(frozen=True, slots=True)
class Input:
    """What templates/live/ needs to draw one field."""

    name: str
    label: str
    kind: str
    value: str
    error: str = ""
    help: str = ""
    choices: Sequence[tuple[str, str]] = ()
    low: str = ""
    high: str = ""
    step: str = ""
    id: str = ""


@dataclass(slots=True)
class LiveForm:
    """A page's stored values, overlaid with what was typed in a plain POST that was refused."""

    values: Mapping[str, str]
    typed: Mapping[str, str] = field(default_factory=dict)
    refused: ValidationError | None = None
    drawn: dict[str, str] = field(default_factory=dict)
    id_prefix: str = field(default="f", kw_only=True)

    def input(self, name: str, label: str, kind: str, **details: Any) -> Input:
        self.drawn[name] = stored = self.values.get(name, "")
        errors = getattr(self.refused, "error_dict", {}).get(name, ())
        error = " ".join(message for each in errors for message in each.messages)
        value = self.typed.get(name, stored)
        return Input(name, label, kind, value, error, id=f"{self.id_prefix}-{name}", **details)

    def number(self, name: str, label: str, low: Exact, high: Exact, step: Exact = 1) -> Input:
        return self.input(name, label, "number", low=show(low), high=show(high), step=show(step))

    @property
    def rendered(self) -> str:
        return json.dumps(self.drawn)


def search_words(request: HttpRequest) -> list[str]:
    return request.GET.get("q", "")[:NAME_LENGTH].split()[:MAX_SEARCH_WORDS]


def known(request: HttpRequest, name: str) -> str:
    """What the page says that it shows: the values of its ``data-known`` elements of that name."""
    return request.headers.get(f"X-Known-{name}", "")


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
