"""Two organizers on one page: each save changes only the fields that its author changed.

The page carries a digest of every value that it showed. A field that comes back as it
was shown takes whatever is stored now. One that both people changed is an error, once.
"""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

Shown = dict[str, dict[str, str]]
"""By row, then by field."""


class MergeableData(QueryDict):
    @cached_property
    def shown(self) -> Shown:
        try:
            return {row: dict(cells) for row, cells in json.loads(self.get("_shown", "")).items()}
        except (ValueError, TypeError, AttributeError, RecursionError):
            return {}


def prepare_for_merging(request: HttpRequest) -> None:
    data = MergeableData(mutable=True)
    data.update(request.POST)
    request.POST = data  # type: ignore[assignment]


def record_of(page_forms: Iterable[Any]) -> str:
    merging = (form for form in page_forms if isinstance(form, MergingForm) and form.stored)
    return json.dumps({form.row_id: form.stored for form in merging}, separators=(",", ":"))


def _texts(value: object) -> list[str]:
    """A value as a browser would send it."""
    if isinstance(value, bool):
        return ["on"] if value else []
    if isinstance(value, list):
        return sorted(value)
    return [str("" if value is None else value).replace("\r\n", "\n").strip()]


def _digest(value: object) -> str:
    return hashlib.blake2s(repr(_texts(value)).encode(), digest_size=5).hexdigest()


class MergingForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_up_fields()
        self.row_id = f"{self.instance._meta.model_name}:{self.instance.pk}"
        self.stored: dict[str, str] = {}
        self.conflicts: dict[str, str] = {}
        for name, field in self.fields.items() if self.instance.pk else ():
            value = field.prepare_value(self.get_initial_for_field(field, name))
            self.stored[name] = _digest(value)
            if isinstance(self.data, MergeableData) and self.row_id in self.data.shown:
                self._merge(self.data, name, value)

    def set_up_fields(self) -> None:
        """The place to change fields and their initial values, before they are compared."""

    def typed_over(self, row_id: str, names: Iterable[str]) -> str:
        """In words, what was posted for these fields and is not what the page showed."""
        shown = self.data.shown if isinstance(self.data, MergeableData) else {}
        is_new = row_id.endswith(":None")
        posted = {name: self.data.get(self.add_prefix(name), False) for name in names}
        return ", ".join(
            f"{name} {value or 'cleared'}"
            for name, value in posted.items()
            if (is_new and value) or shown.get(row_id, {}).get(name) not in (None, _digest(value))
        )

    def _merge(self, data: MergeableData, name: str, stored: object) -> None:
        html_name, shown = self.add_prefix(name), data.shown[self.row_id].get(name)
        posted = _digest(self.fields[name].widget.value_from_datadict(data, self.files, html_name))
        if shown is None or posted == shown:
            data.setlist(html_name, _texts(stored))
            if not _texts(stored):
                del data[html_name]
        elif self.stored[name] not in (shown, posted):
            labels = dict(getattr(self.fields[name], "choices", ()))
            self.conflicts[name] = ", ".join(labels.get(text, text) for text in _texts(stored))

    def clean(self) -> dict[str, Any] | None:
        for name, theirs in self.conflicts.items():
            what = f"changed this to “{theirs[:200]}”" if theirs else "cleared this"
            self.add_error(
                name, f"Someone {what} while you had the page open. Save again to overrule them."
            )
        return super().clean()
