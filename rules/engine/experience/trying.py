"""Play some outcomes on a formation that stands for any, so that an organizer can try them."""

import random
from collections.abc import Sequence

from rules.engine.experience import careers, facts
from rules.engine.experience.outcomes import Target
from rules.engine.experience.replaying import replay
from rules.engine.experience.states import Question
from rules.engine.schema import pack
from rules.engine.schema.exact import show_signed
from rules.engine.types.edition import Edition

MOST_THROWS = 50


def try_outcomes(
    edition: Edition, name: str, outcomes: Sequence[pack.Outcome], chance: random.Random
) -> list[str]:
    """Throw and choose at random, and say what happens to a new formation in a new force."""
    start = careers.Start(edition, edition.experience.default_kind.key)
    answers: dict[str, facts.Answer] = {}
    enlistment = facts.Enlistment(edition, {1: facts.Member("It", start, {})}, answers)
    for _ in range(MOST_THROWS):
        run = replay({1: enlistment}, [])
        force = run.forces[1]
        career = force.formations[1].career
        # What enlisting did is no part of the trial.
        del force.ledger[:], force.pending[:], career.ledger[1:]
        Target(force, force.formations[1], "", name, run.territories, key="trial").apply(outcomes)
        if not force.pending:
            break
        answers |= {question.id: _at_random(question, chance) for question in force.pending}
    lines = [entry.in_words if entry.subject else entry.reason for entry in force.ledger]
    lines += [f"XP {show_signed(row.change)}" for row in career.ledger[1:]]
    return [*lines, *(each.text for each in force.objections)] or ["Nothing happens."]


def _at_random(question: Question, chance: random.Random) -> facts.Answer:
    if question.dice:
        return facts.Answer(question.dice.thrown(chance))
    return facts.Answer(choice=chance.choice(list(question.choices)))
