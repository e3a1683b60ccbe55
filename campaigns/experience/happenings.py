"""The stored events of what happens between games, as the engine's replay wants them."""

from collections.abc import Callable, Mapping
from typing import Any

from campaigns.models import Event, Force
from rules import engine
from rules.engine import facts, pack, parse_number

StoredRoster = Mapping[str, str | None]
"""Each formation's id, with the hash of its units. One without units has None."""


def happening_of(
    event: Event,
    rules: engine.Edition,
    forces: Mapping[int, Force],
    roster_of: Callable[[StoredRoster], facts.Roster],
) -> facts.OfForce:
    details: dict[str, Any] = event.details
    about = event.token, rules, event.force_id or 0
    match event.type:
        case Event.Type.BY_HAND:
            outcome = pack.Outcome(**details["outcome"])
            return facts.ByHand(*about, event.formation_id, outcome, event.notes)
        case Event.Type.STEP:
            return facts.StepTaken(*about, event.formation_id, details["step"])
        case Event.Type.PURCHASE:
            roster = roster_of(details["roster"])
            return facts.Purchase(*about, roster, parse_number(details["paid"]))
        case Event.Type.SALE:
            paid = parse_number(details["paid"])
            return facts.Sale(*about, details["option"], details["name"], paid)
    giver = forces[event.force_id or 0]
    receiver = forces[details["receiver"]]
    outcome = pack.Outcome(**details["outcome"])
    return facts.Gift(*about, receiver.pk, outcome, details["name"], giver.name, receiver.name)
