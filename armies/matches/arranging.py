"""Matches that a campaign arranges. It has checked access, and locked itself and the match."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db.models import F

from armies.models import Match, Seat
from rules.models import Edition


class Entrant(NamedTuple):
    """Named as the fields of the seat that it takes."""

    player_id: int
    name: str
    entered_army_id: UUID
    cap: int
    reads_both: bool


def arrange(
    match: Match | None, *, edition: Edition, format: str, cap: int, entrants: Sequence[Entrant]
) -> Match:
    """Open a match on these terms, or bring one that is being sealed up to date with them."""
    one_device = entrants[0].player_id == entrants[1].player_id
    terms = {"edition_id": edition.pk, "format": format, "cap": cap, "one_device": one_device}
    if match is None:
        match = Match.objects.create(id=uuid4(), is_arranged=True, **terms)
        Seat.objects.bulk_create(
            Seat(match=match, number=number, **entrant._asdict())
            for number, entrant in enumerate(entrants, 1)
        )
        return match

    seats = list(zip(match.seats.all(), entrants, strict=True))
    if _has(match, terms) and all(_has(seat, entrant._asdict()) for seat, entrant in seats):
        return match
    for seat, entrant in seats:
        if (match.edition_id, match.format, seat.cap) != (edition.pk, format, entrant.cap):
            seat.unseal()  # its player is asked again, for a list on the new terms
            seat.save()
        Seat.objects.filter(pk=seat.pk).update(**entrant._asdict())
    Match.objects.filter(pk=match.pk).update(revision=F("revision") + 1, **terms)
    return match


def _has(row: Match | Seat, values: Mapping[str, object]) -> bool:
    return all(getattr(row, name) == value for name, value in values.items())


def call_off(match_ids: Sequence[UUID]) -> None:
    matches = Match.objects.filter(pk__in=match_ids)
    matches.update(stage=Match.Stage.WITHDRAWN, revision=F("revision") + 1)
