"""Drop-downs for choosing several of a long list."""

from itertools import groupby
from typing import Any

from django import forms
from django.utils.safestring import SafeString, mark_safe


class DropDowns(forms.SelectMultiple):
    """One for each choice made, and an empty one. static/admin.js adds another as it is filled."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label

    def _grouped(self) -> list[Any]:
        """Group the choices. A label such as "Category: Support" goes under its first part."""
        split = [(key, *str(label).partition(": ")) for key, label in self.choices]
        if not all(colon for _, _, colon, _ in split):
            return list(self.choices)
        groups = groupby(split, key=lambda each: each[1])
        return [(heading, [(key, name) for key, _, _, name in rows]) for heading, rows in groups]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        select = forms.Select({"aria-label": self.label}, [("", "—"), *self._grouped()])
        boxes = [
            select.render(name, chosen, {"id": attrs["id"]} if attrs and not number else {})
            for number, chosen in enumerate([*(value or ()), ""])
        ]
        return mark_safe(f'<div class="drop-downs">{"".join(boxes)}</div>')  # noqa: S308

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[str]:
        return sorted(set(super().value_from_datadict(data, files, name) or ()) - {""})
