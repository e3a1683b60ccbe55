"""What a game's tracker counts at the table.

It prices and checks nothing, so it is in no edition, and holds for every edition at once.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from django import forms
from django.core.exceptions import ValidationError

from rules.models import Ruleset

MAX_NAMES = 8
"""The most parts of a score, and the most counters of a side."""
NAME_LENGTH = 40
MOST = 9999
"""The largest number that a tracker counts to."""


@dataclass(frozen=True)
class Tracking:
    parts: Sequence[str] = ()
    """The names of the parts of a score."""
    counters: Mapping[str, int] = field(default_factory=dict)
    """What each of a side's counters starts at, by its name."""
    wounds_column: str = ""
    """A lone model counts this stat, or this column of its datasheet, in place of figures."""
    casualties: Mapping[str, int] = field(default_factory=dict)
    """Maps an award to the percentage below which it is ticked. 0 ticks it when none is left."""

    @classmethod
    def of(cls, ruleset: Ruleset) -> "Tracking":
        """Read a game's settings. A copy follows its original until it has its own."""
        stored = ruleset.tracking
        if stored is None and ruleset.original:
            stored = ruleset.original.tracking
        return cls(**stored or {})


def check_names(names: Sequence[str]) -> None:
    if len(names) > MAX_NAMES:
        raise ValidationError(f"Give at most {MAX_NAMES} names.")
    seen = set()
    for name in names:
        if len(name) > NAME_LENGTH:
            raise ValidationError(f"“{name[:20]}…” has more than {NAME_LENGTH} characters.")
        if name.casefold() in seen:
            raise ValidationError(f"“{name}” is there twice.")
        seen.add(name.casefold())


class NamesField(forms.CharField):
    """A few names, with commas or semicolons between them."""

    def clean(self, value: str | None) -> list[str]:
        pieces = super().clean(value).replace(";", ",").split(",")
        names = [" ".join(piece.split()) for piece in pieces if piece.strip()]
        check_names(names)
        return names
