"""A battle's details in words, and how two tellings of them differ."""

from datetime import UTC
from hashlib import sha256
from typing import NamedTuple

from django.utils import timezone

from campaigns.models import Correction, Event
from rules.engine import parse_number, show, without_repeats

NO_SCORE = "no score"
NO_OUTCOME = "no outcome"
NO_TEXT = "none"
NOT_IN_IT = "not in it"
FOUGHT = "fought"
UNTOLD = (NO_SCORE, NO_OUTCOME, NO_TEXT)

Details = dict[tuple[str, object], str]
"""Each detail under its label and its subject: a force, a formation's id, or None."""


class ChangedDetail(NamedTuple):
    label: str
    subject: object
    was: str
    becomes: str

    @property
    def is_new(self) -> bool:
        return self.was in (NOT_IN_IT, *UNTOLD)

    def as_correction(self) -> Correction:
        kind = Correction.Kind.ADDED if self.is_new else Correction.Kind.CHANGED
        return Correction(kind, self.label, self.was, self.becomes)


def in_words(battle: Event) -> Details:
    names = {award.key: award.name for award in battle.edition.rules.pack.awards}
    words: Details = {
        ("Status", None): str(battle.status),
        ("Played", None): f"{timezone.localtime(battle.at):%Y-%m-%d %H:%M %Z}",
        ("Scenario", None): battle.scenario or NO_TEXT,
        ("At stake", None): battle.stake_name or NO_TEXT,
        ("Notes", None): battle.notes or NO_TEXT,
        ("Round", None): str(battle.pairing.round.number) if battle.pairing else NO_TEXT,
    }
    for side in battle.sides.select_related("force"):
        words[side.force.name, side.force] = side.outcome or NO_OUTCOME
        score = NO_SCORE if side.score is None else show(parse_number(side.score))
        words[f"{side.force.name}'s score", side.force] = score
        for name, points in side.parts:
            words[f"{side.force.name}'s {name}", side.force] = points
    for result in battle.results.all():
        told = without_repeats([names[key] for key in result.awards])
        if result.wiped_out:
            told.append("wiped out")
        words[result.name, result.formation_id] = ", ".join(told) or FOUGHT
    return words


def digest_of(battle: Event) -> str:
    """Hash what a report says, alike in every reader's time zone."""
    with timezone.override(UTC):
        words = sorted((label, text) for (label, _), text in in_words(battle).items())
    return sha256(repr((battle.pk, words)).encode()).hexdigest()[:16]


def differences(before: Details, after: Details) -> list[ChangedDetail]:
    return [
        ChangedDetail(*detail, before.get(detail, NOT_IN_IT), after.get(detail, NOT_IN_IT))
        for detail in before | after
        if before.get(detail) != after.get(detail)
    ]
