"""Forms that save as they are filled in. static/live.js is the other half.

With JavaScript, each change is posted alone, as ``field``, ``value`` and ``base``. Without,
the whole form is posted: its bases are in ``rendered``, and what differs from them is an edit.
Either way a view gets edits with their bases, for ``config.web.field_edits`` to merge.
"""

import json
import uuid
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict

from config.web.field_edits import Base, EditConflict, FieldConflict

WRITE_ID_LENGTH = 80
MAX_BASES = 100
MAX_FIELDS = 10_000


def new_write_id() -> str:
    return uuid.uuid4().hex


def write_id_of(request: HttpRequest) -> str:
    write_id = request.POST.get("write_id") or new_write_id()
    if len(write_id) > WRITE_ID_LENGTH or not write_id.isprintable():
        raise BadRequest("That is not the id of a write.")
    return write_id


@dataclass(frozen=True, slots=True)
class Posted:
    edits: Mapping[str, str] = field(default_factory=dict)
    bases: Mapping[str, Base] = field(default_factory=dict)


def posted_edits(request: HttpRequest, *, is_applied_once: bool) -> Posted:
    """Read an edit, or a whole form. Only a write that is applied once can be relative."""
    if "field" in request.POST:
        return _one_edit(request.POST, is_applied_once)
    return _whole_form(request.POST)


def _one_edit(data: QueryDict, is_applied_once: bool) -> Posted:
    name = data.get("field", "")
    edits = {name: data.get("value", "")}
    values = data.getlist("base")
    linked = {
        key.removeprefix("base:"): seen for key, seen in data.lists() if key.startswith("base:")
    }
    if len(values) + sum(map(len, linked.values())) > MAX_BASES:
        return Posted(edits, {name: Base()})  # as if unknown, so that the author is asked
    return Posted(edits, {name: Base(values, linked, "relative" in data and is_applied_once)})


def _whole_form(data: QueryDict) -> Posted:
    rendered = _rendered(data)
    typed = {name: _posted_text(data, name) for name in rendered}
    numbers = _numbers_by_option(rendered)
    edits = {}
    bases = {}
    for name, value in typed.items():
        choice = _posted_text(data, f"conflict:{name}")
        if value == rendered[name] or choice == "keep" or _is_of_unchosen_option(name, typed):
            continue
        seen = choice.removeprefix("replace:") if choice else rendered[name]
        edits[name] = value
        bases[name] = Base([seen], numbers.get(_chosen_option(name, rendered), {}))
    if "do" in data:
        name, _, value = data.get("do", "").partition("=")
        edits[name] = value
        bases[name] = Base(data.getlist(f"base:{name}")[:1])
    return Posted(edits, bases)


def _rendered(data: QueryDict) -> dict[str, str]:
    damaged = BadRequest("The form's own record of its values is damaged.")
    try:
        rendered = json.loads(data.get("rendered", "{}"))
    except (ValueError, RecursionError):
        raise damaged from None
    if not isinstance(rendered, dict) or len(rendered) > MAX_FIELDS:
        raise damaged
    if not all(isinstance(value, str) for value in rendered.values()):
        raise damaged
    return rendered


def _posted_text(data: QueryDict, name: str) -> str:
    return data.get(name, "").replace("\r\n", "\n")


def _is_of_unchosen_option(name: str, typed: Mapping[str, str]) -> bool:
    """Tell whether the field is a number of an option that the same form leaves out."""
    match name.split(":"):
        case ["pick", option, _] if "." in option:
            is_unticked = typed.get(f"option:{option}") in ("", "0")
            table = option.partition(".")[0]
            return is_unticked or typed.get(f"table:{table}", option) != option
    return False


def _numbers_by_option(rendered: Mapping[str, str]) -> dict[str, dict[str, list[str]]]:
    """Group the fields that are lost when an option is given up, each with its base."""
    numbers: dict[str, dict[str, list[str]]] = {}
    for name, value in rendered.items():
        match name.split(":"):
            case ["pick", option, _] if option:
                numbers.setdefault(option, {})[name] = [value]
    return numbers


def _chosen_option(name: str, rendered: Mapping[str, str]) -> str:
    """Return the option that a tick box or a radio group stood for, and "" for other fields."""
    match name.split(":"):
        case ["option", key]:
            return key
        case ["table", _]:
            return rendered[name]
    return ""


def refusal(error: ValidationError, status: int = 422) -> HttpResponse:
    body: dict[str, Any] = {"message": " ".join(error.messages)}
    if isinstance(error, EditConflict):
        status = 409
        body["conflict"] = asdict(next(iter(error.conflicts.values())))
    return JsonResponse(body, status=status)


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
    posted: Posted = field(default_factory=Posted)
    refused: ValidationError | None = None
    drawn: dict[str, str] = field(default_factory=dict)
    id_prefix: str = field(default="f", kw_only=True)

    def input(self, name: str, label: str, kind: str, **details: Any) -> Input:
        stored = self.values.get(name, "")
        # What was typed keeps its base, since the stored value is not shown beneath it.
        base = self.posted.bases.get(name)
        self.drawn[name] = base.values[0] if base and base.values else stored
        errors = getattr(self.refused, "error_dict", {}).get(name, ())
        error = " ".join(message for each in errors for message in each.messages)
        value = self.typed.get(name, stored)
        return Input(name, label, kind, value, error, id=f"{self.id_prefix}-{name}", **details)

    @property
    def typed(self) -> Mapping[str, str]:
        return self.posted.edits

    @property
    def conflicts(self) -> Mapping[str, FieldConflict]:
        """Return the conflicts that can be settled in this form's own fields."""
        if not isinstance(self.refused, EditConflict):
            return {}
        return {name: each for name, each in self.refused.conflicts.items() if name in self.typed}

    @property
    def rendered(self) -> str:
        return json.dumps(self.drawn)


def known(request: HttpRequest, name: str) -> str:
    """Read what the page says that it shows: its ``data-known`` elements of that name."""
    return request.headers.get(f"X-Known-{name}", "")
