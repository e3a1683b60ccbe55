"""Two organizers on one page: each save changes only the fields that its author changed.

The page carries a digest of every value that it showed, which is the base of the merge.
A conflict is an error once: the page that shows it is the base of the next save.
"""

import hashlib
import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, QueryDict

from config.lib.merge import merge

Shown = dict[str, dict[str, str]]
"""The digests of what a page showed, by row and then by field."""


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
    """Write a value as a browser would send it."""
    if isinstance(value, bool):
        return ["on"] if value else []
    if isinstance(value, list):
        return sorted(text for each in value for text in _texts(each))
    return [str("" if value is None else value).replace("\r\n", "\n").strip()]


def _digest(value: object) -> str:
    return hashlib.blake2s(repr(_texts(value)).encode(), digest_size=5).hexdigest()


class MergingForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.set_up_fields()
        self.row_id = f"{self.instance._meta.model_name}:{self.instance.pk}"
        self.shown: dict[str, str] = {}
        self.conflicts: dict[str, str] = {}
        values = {
            name: field.prepare_value(self.get_initial_for_field(field, name))
            for name, field in self.fields.items()
            if self.instance.pk
        }
        self.stored = {name: _digest(value) for name, value in values.items()}
        if isinstance(self.data, MergeableData) and self.row_id in self.data.shown:
            self.shown = self.data.shown[self.row_id]
            self._merge(self.data, values)

    def set_up_fields(self) -> None:
        """Change fields and their initial values here, before they are compared."""

    def _merge(self, data: MergeableData, values: dict[str, object]) -> None:
        """Post the stored value for each field that its author has not changed."""
        base = {name: digest for name, digest in self.shown.items() if name in values}
        mine = {name: _digest(self[name].data) for name in base}
        merged = merge(base, mine, self.stored)
        for name, value in values.items():
            if name in merged.conflicts:
                labels = dict(getattr(self.fields[name], "choices", ()))
                self.conflicts[name] = ", ".join(labels.get(text, text) for text in _texts(value))
            elif merged.document[name] == self.stored[name]:
                data.setlist(self.add_prefix(name), _texts(value))
                if not _texts(value):
                    del data[self.add_prefix(name)]

    def typed_over(self, row_id: str, names: Iterable[str]) -> str:
        """Put into words what was posted for these fields, and is not what the page showed."""
        if not isinstance(self.data, MergeableData):
            return ""
        shown = self.data.shown.get(row_id, {})
        typed = []
        for name in names:
            values = self.data.getlist(self.add_prefix(name))
            is_changed = name in shown and shown[name] != _digest(values)
            if is_changed or (row_id.endswith(":None") and any(values)):
                typed.append(f"{self.label_of_gone(name)} {', '.join(values) or 'cleared'}")
        return ", ".join(typed)

    def label_of_gone(self, name: str) -> str:
        return name

    def gone_fields(self) -> list[str]:
        """List the fields that the page showed, and that the row no longer has."""
        return [name for name in self.shown if name not in self.fields]

    def clean(self) -> dict[str, Any]:
        for name, theirs in self.conflicts.items():
            what = f"changed this to “{theirs[:200]}”" if theirs else "cleared this"
            self.add_error(
                name, f"Someone {what} while you had the page open. Save again to overrule them."
            )
        typed = self.typed_over(self.row_id, self.gone_fields())
        if typed:
            self.add_error(
                None,
                "Someone changed the columns while you had the page open. "
                f"Check them, and enter these again: {typed}.",
            )
        super().clean()
        return self.cleaned_data
