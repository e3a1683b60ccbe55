"""Set a live form's fields, without replacing a value that the author has not seen."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Generic, NamedTuple, Protocol, TypeVar

from django.core.exceptions import ValidationError

from config.lib.merge import merge

State = TypeVar("State")
CONFLICTS_ATTRIBUTED = 10
"""The most in one form, since finding who set a field takes a search of history."""


@dataclass(frozen=True, slots=True)
class Base:
    """What the author of an edit was looking at."""

    values: Sequence[str] = ()
    """What its field showed. Several if her page cannot tell which was saved; none if unknown."""
    linked: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The bases of the fields that may go with it, as a pick's numbers go with its tick."""
    is_relative: bool = False
    """The edit moves a number by as much as it differs from its base, as + and − do."""


class Wording(NamedTuple):
    label: str
    value: str


class Fields(Protocol[State]):
    """The fields of one page, over an immutable state such as a unit."""

    def read(self, state: State, name: str) -> str | None:
        """Return the field's value, or None for a button or an unknown name."""

    def write(self, state: State, name: str, raw: str) -> State:
        """Return the state with the field set, or raise ValidationError."""

    def describe(self, state: State, name: str) -> Wording:
        """Put the field and its value in a reader's words."""


@dataclass(frozen=True, slots=True)
class FieldConflict:
    label: str
    mine: str
    theirs: str
    who: str
    base: Base
    """The base with which the same edit replaces theirs."""

    @property
    def message(self) -> str:
        return f"{self.who} changed this to “{self.theirs}”. Yours is “{self.mine}”."


class EditConflict(ValidationError):
    """Fields have been changed since the author of an edit last saw them."""

    def __init__(self, conflicts: Mapping[str, FieldConflict]) -> None:
        super().__init__({name: conflict.message for name, conflict in conflicts.items()})
        self.conflicts = conflicts


def set_fields(
    fields: Fields[State],
    state: State,
    edits: Mapping[str, str],
    bases: Mapping[str, Base],
    who_set: Callable[[str], str],
) -> State:
    """Apply the edits in turn. Only code that has no reader, and so no base, leaves one out."""
    merger = _Merger(fields, state, who_set)
    for name, raw in edits.items():
        with at_field(name):
            value = merger.value_to_write(state, name, raw, bases[name]) if name in bases else raw
            if value is not None:
                state = fields.write(state, name, value)
    if merger.conflicts:
        raise EditConflict(merger.conflicts)
    return state


@contextmanager
def at_field(name: str) -> Iterator[None]:
    """Pin a refusal to the field that caused it."""
    try:
        yield
    except ValidationError as error:
        raise ValidationError({name: error.messages}) from None


@dataclass
class _Merger(Generic[State]):
    fields: Fields[State]
    stored: State
    """The state before any of the edits, which is what their bases speak of."""
    who_set: Callable[[str], str]
    conflicts: dict[str, FieldConflict] = field(default_factory=dict)

    def value_to_write(self, state: State, name: str, raw: str, base: Base) -> str | None:
        """Return None to leave the field as it is. A conflict is also noted."""
        present = self.fields.read(self.stored, name)
        if present is None or (present in base.values and not base.linked):
            return raw
        edited = self.fields.write(state, name, raw)
        moved = self._moved(name, raw, base, present) if base.is_relative else None
        if moved:
            return moved

        bases, mine, theirs = self._documents(edited, name, base)
        merged = merge(bases, mine, theirs)
        if merged.conflicts:
            self.conflicts[name] = self._conflict(edited, name, list(merged.conflicts), theirs)
            return None
        return raw if merged.document[name] == mine[name] else None

    def _documents(
        self, edited: State, name: str, base: Base
    ) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
        """Return the base, mine and theirs, for the field and those that go with it."""
        bases = {}
        mine = {}
        theirs = {}
        for each, values in {**base.linked, name: base.values}.items():
            present = self.fields.read(self.stored, each)
            if present is None:
                continue
            theirs[each] = self._as_stored(each, present)
            value = self.fields.read(edited, each) or ""
            # A linked field that the edit alters is removed, whatever it goes back to.
            if each == name or value == theirs[each]:
                mine[each] = value
            seen = [self._as_stored(each, value) for value in values]
            if seen:
                bases[each] = theirs[each] if theirs[each] in seen else seen[0]
        return bases, mine, theirs

    def _as_stored(self, name: str, raw: str) -> str:
        """Trim text and spell numbers as saving does, so that 1,000 is the same as 1000."""
        try:
            return self.fields.read(self.fields.write(self.stored, name, raw), name) or ""
        except ValidationError:
            return raw

    def _moved(self, name: str, raw: str, base: Base, present: str) -> str | None:
        """Move the present number as the author moved hers. Return None if it cannot go there."""
        try:
            start = Decimal(self._as_stored(name, base.values[0]))
            moved = str(Decimal(present) + Decimal(self._as_stored(name, raw)) - start)
            self.fields.write(self.stored, name, moved)
        except (ArithmeticError, IndexError, ValidationError):
            return None
        return moved

    def _conflict(
        self, edited: State, name: str, contested: Sequence[str], theirs: Mapping[str, str]
    ) -> FieldConflict:
        label, their_words = self.fields.describe(self.stored, name)
        for other in contested:
            if other != name:
                wording = self.fields.describe(self.stored, other)
                their_words += f", with {wording.label} {wording.value}"
        linked = {other: [value] for other, value in theirs.items() if other != name}
        is_attributed = len(self.conflicts) < CONFLICTS_ATTRIBUTED
        return FieldConflict(
            label=label,
            mine=self.fields.describe(edited, name).value,
            theirs=their_words,
            who=self.who_set(contested[0]) if is_attributed else "Someone",
            base=Base([theirs[name]], linked),
        )
