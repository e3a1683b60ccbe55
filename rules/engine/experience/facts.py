"""What can happen in a campaign, as the replay is told it. A ``ref`` names the stored event."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rules.engine.experience import careers
from rules.engine.experience.formations import Version
from rules.engine.schema import pack
from rules.engine.schema.exact import Exact
from rules.engine.types.edition import Edition

WON = "won"
LOST = "lost"

Roster: TypeAlias = Mapping[int, Version]
"""All of a force's formations at one moment, by their ids."""


class Answer(NamedTuple):
    """What was thrown or chosen."""

    faces: Sequence[int] = ()
    choice: str = ""


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    start: careers.Start
    dice: Mapping[careers.DieKey, int]


@dataclass(frozen=True, slots=True)
class Enlistment:
    """A force, with every formation that it has ever had."""

    edition: Edition
    members: Mapping[int, Member]
    answers: Mapping[str, Answer] = field(default_factory=dict)


class OfFormation(NamedTuple):
    """A fact that concerns one formation's experience alone."""

    force: int
    formation: int
    fact: careers.Fact


@dataclass(frozen=True, slots=True)
class Side:
    outcome: str
    fought: Mapping[int, careers.Battle]
    roster: Roster = field(default_factory=dict)
    cap: int = 0
    is_told: bool = True
    """If not, all that could fight are taken to have done so."""


@dataclass(frozen=True, slots=True)
class Fight:
    ref: str
    edition: Edition
    sides: Mapping[int, Side]
    name: str = "a battle"
    stake: str = ""
    dice_ref: str = ""
    """The earlier report of the same game whose dice it keeps, if any."""


@dataclass(frozen=True, slots=True)
class OfForce:
    ref: str
    edition: Edition
    force: int


@dataclass(frozen=True, slots=True)
class NewEdition(OfForce):
    pass


@dataclass(frozen=True, slots=True)
class NewRound(OfForce):
    pass


@dataclass(frozen=True, slots=True)
class Leaving(OfForce):
    pass


@dataclass(frozen=True, slots=True)
class ByHand(OfForce):
    formation: int | None
    outcome: pack.Outcome
    reason: str


@dataclass(frozen=True, slots=True)
class StepTaken(OfForce):
    formation: int | None
    step: str


@dataclass(frozen=True, slots=True)
class Purchase(OfForce):
    roster: Roster
    paid: Exact | None = None
    """What it cost when it was confirmed."""


@dataclass(frozen=True, slots=True)
class Sale(OfForce):
    option: str
    name: str
    paid: Exact


@dataclass(frozen=True, slots=True)
class Gift(OfForce):
    """Its outcome is what the receiver gets. For gear, its amount is the price."""

    receiver: int
    outcome: pack.Outcome
    name: str
    giver_name: str
    receiver_name: str


Happening: TypeAlias = OfFormation | Fight | OfForce
