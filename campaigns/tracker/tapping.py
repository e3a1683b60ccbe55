"""Take a tap. It sets a field to a value, so what both players record is recorded once."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet

from campaigns.models import Tap, Tracker
from campaigns.tracker.access import load_tracker
from campaigns.tracker.board import Board, Field, Values
from config.accounts.models import User
from config.web.field_edits import Base, EditConflict, FieldConflict, set_fields
from rules.numbers import read_whole
from rules.tracking import check_names

MAX_TAPS = 3000
ASKED = "asked"
"""Marks the base of a tap that its author has confirmed."""


class TapRequest(NamedTuple):
    actor: User
    id: str
    field: str
    value: str
    base: Base
    seen: int | None = None
    """The revision that its author's page showed."""
    undoes: str = ""
    """The id of an earlier tap, which may have been waiting itself."""


@transaction.atomic
def tap(tracker_id: UUID, request: TapRequest) -> Board:
    tracker = load_tracker(request.actor, tracker_id, lock=True)
    board = Board.of(tracker)
    if tracker.taps.filter(write_id=request.id).exists():
        return board
    field = board.existing_field(request.field)
    if tracker.revision >= MAX_TAPS:
        raise ValidationError(f"A tracker takes at most {MAX_TAPS:,} taps.")
    row = _apply(board, field, request)
    tracker.revision += 1
    tracker.save(update_fields=["values", "revision"])
    # One that changes nothing is stored too, or sending it again might.
    row.number = tracker.revision
    row.save()
    return board


def _apply(board: Board, field: Field, request: TapRequest) -> Tap:
    tracker = board.tracker
    seen = tracker.revision if request.seen is None else request.seen
    of_field = tracker.taps.filter(field=field.name)
    undone = of_field.filter(write_id=request.undoes).first() if request.undoes else None
    row = Tap(
        tracker=tracker,
        actor=request.actor,
        write_id=request.id,
        field=field.name,
        before=board.value(field),
        after=read_whole(request.value, field.low, field.high),
    )
    if undone and not undone.counts and undone.number > seen:
        # She takes back her own tap, and does not know of the other's, which stands.
        row.undoes = undone.number
    else:
        row.undoes = (undone.repeats or undone.number) if undone else None
        unseen = tracker.taps.filter(counts=True, number__gt=seen).exclude(actor=request.actor)
        values = _merged(board, field, request, unseen)
        if values != tracker.values:
            if seen < tracker.revision and ASKED not in request.base.linked:
                _ask_if_scored_in_another_turn(board, field, row, unseen)
            tracker.values = values
            return row
        same_steps = of_field.filter(counts=True, after=row.after)
        row.repeats = same_steps.values_list("number", flat=True).last()
    row.counts = False
    with suppress(IndexError, ValidationError):
        row.before = read_whole(request.base.values[0], field.low, field.high)
    return row


def _merged(board: Board, field: Field, request: TapRequest, unseen: QuerySet[Tap]) -> Values:
    def who_set(name: str) -> str:
        latest = board.tracker.taps.filter(field=name, counts=True).last()
        return str(latest.actor) if latest else "Someone"

    values: Values = board.tracker.values
    edits = {field.name: request.value}
    try:
        merged = set_fields(board, values, edits, {field.name: request.base}, who_set)
    except EditConflict:
        # A phone without a signal records steps that the other has since gone past.
        steps = unseen.filter(field=field.name).values_list("before", "after")
        own_steps = [(base, request.value) for base in request.base.values]
        if any((str(before), str(after)) in own_steps for before, after in steps):
            return values
        raise
    is_same = board.read(merged, field.name) == board.read(values, field.name)
    return values if is_same else merged


def _ask_if_scored_in_another_turn(
    board: Board, field: Field, row: Tap, unseen: QuerySet[Tap]
) -> None:
    """Ask about points that the other phone may have too, because one had tapped the turn on."""
    other_turns = [name for name in board.in_other_turns(field) if name in board.tracker.values]
    theirs = unseen.filter(field__in=other_turns).last() if other_turns else None
    if theirs is None or row.undoes:
        return
    label, value = board.describe(board.tracker.values, theirs.field)
    conflict = FieldConflict(
        label=field.label,
        mine=f"{field.label} is {row.after} as well",
        theirs=f"{label} is {value}",
        who=str(theirs.actor),
        base=Base([str(row.before)], {ASKED: ["yes"]}),
    )
    raise EditConflict({field.name: conflict})


@contextmanager
def changing(tracker_id: UUID) -> Iterator[Tracker]:
    """Lock a tracker for a change that is no tap, and then have its open pages look again."""
    with transaction.atomic():
        tracker = Tracker.objects.select_for_update().get(pk=tracker_id)
        yield tracker
        tracker.revision += 1
        tracker.save()


def add_part(tracker_id: UUID, name: str) -> None:
    with changing(tracker_id) as tracker:
        tracker.parts.append(name)
        check_names(tracker.parts)


def add_counter(tracker_id: UUID, name: str, start: int) -> None:
    with changing(tracker_id) as tracker:
        tracker.counters.append([name, start])
        check_names([name for name, _ in tracker.counters])
