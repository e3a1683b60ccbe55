"""Which steps and awards fall on whom, and in what order. ``outcomes`` applies them.

A ``base`` is the target that names the force and the event. Each step makes its own from it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.engine.experience.careers import Battle, earned_in
from rules.engine.experience.facts import LOST, WON
from rules.engine.experience.outcomes import Target
from rules.engine.experience.states import FormationState, HolderState, Values
from rules.engine.schema import pack
from rules.engine.schema.pack import Does, Holder, When


def after_battle(base: Target, cause: str, outcome: str, fought: Mapping[int, Battle]) -> None:
    """Apply the awards of those who fought, and then take the steps that follow a battle."""
    force = base.force
    formations = [each for pk, each in force.formations.items() if pk in fought]
    earned = {each.id: earned_in(fought[each.id]) for each in formations}
    for formation in formations:
        for award, count in earned[formation.id].awards:
            for number in range(count if award.outcomes else 0):
                _named(base, formation, award, f"{cause}.{number}").apply(award.outcomes)
    ends = {WON: When.WIN, LOST: When.LOSS}.get(outcome, When.BATTLE)
    for step in force.rules.steps_on(When.BATTLE, ends, When.AWARD, When.LEVEL):
        if step.when is When.LEVEL:
            _take_levels(base, step)
        elif step.when is When.AWARD:
            for formation in formations:
                for number in range(earned[formation.id].counts.get(step.award, 0)):
                    _take(base, formation, step, f"{cause}.{number}")
        else:
            _take_for_holders(base, formations, step, cause)


def take_for_all(base: Target, when: When, formations: Sequence[FormationState]) -> None:
    for step in base.force.rules.steps_on(when):
        _take_for_holders(base, formations, step, base.ref)
    promote(base)


def take_on_demand(target: Target, step: pack.Step) -> None:
    for text in _objections_to(target, step):
        target.object(f"{step.name}: {text}")
    if step.cost:
        purse = target.force.rules.purse
        target.pay(step.paid_in or (purse.key if purse else ""), step.cost)
    _take(target, target.formation, step, target.ref)
    promote(target)


def promote(base: Target) -> None:
    """Catch up on levels, until their own outcomes bring no more."""
    steps = base.force.rules.steps_on(When.LEVEL)
    while True:
        taken = [_take_levels(base, step) for step in steps]
        if not any(taken):
            break
    for formation in base.force.formations.values():
        formation.career.has_new_level = False


def _take_for_holders(
    base: Target, formations: Sequence[FormationState], step: pack.Step, cause: str
) -> None:
    for formation in formations if step.holder is Holder.FORMATION else [None]:
        _take(base, formation, step, cause)


def _take_levels(base: Target, step: pack.Step) -> bool:
    """Take a step for each level that is newly reached, and tell whether there was any."""
    found = False
    for formation in base.force.formations.values():
        for level in _new_levels(formation, step) if formation.career.has_new_level else ():
            found = True
            formation.levels_reached.add(f"{step.key}:{level.key}")
            if step.level in ("", level.key):
                _take(base, formation, step, level.key)
    return found


def _named(base: Target, formation: FormationState | None, row: pack.Row, cause: str) -> Target:
    kind = "step" if isinstance(row, pack.Step) else "award"
    key = f"{base.force.id}:{formation.id if formation else ''}:{kind}:{row.key}:{cause}"
    follows_award = not isinstance(row, pack.Step) or row.when is When.AWARD
    return replace(
        base,
        formation=formation,
        reason=row.name,
        step=row.key,
        key=key,
        lookups=[],
        follows_award=follows_award,
    )


def _new_levels(formation: FormationState, step: pack.Step) -> list[pack.Level]:
    """List the levels that it has reached since it started, and not yet taken a step for."""
    known = formation.levels_reached
    levels = formation.career.levels_reached
    return [each for each in levels if known.isdisjoint([each.key, f"{step.key}:{each.key}"])]


def _is_for(formation: FormationState | None, step: pack.Step) -> bool:
    if formation is None:
        return True
    return not formation.is_gone and (not step.kinds or formation.career.kind_key in step.kinds)


def _is_used_up(holder: HolderState, step: pack.Step) -> bool:
    return step.most_times is not None and holder.steps_taken[step.key] >= step.most_times


def _take(base: Target, formation: FormationState | None, step: pack.Step, cause: str) -> None:
    force = base.force
    holder = formation or force
    if _is_used_up(holder, step) or not _is_for(formation, step):
        return
    holder.steps_taken[step.key] += 1
    if not (step.for_each_figure and formation):
        _named(base, formation, step, cause).apply(step.outcomes)
        return
    for number in range(1, int(Values(force, formation, force.roster)["models"] or 1) + 1):
        target = _named(base, formation, step, f"{cause}#{number}")
        replace(target, reason=f"{step.name}, figure {number}").apply(step.outcomes)


def _objections_to(target: Target, step: pack.Step) -> Iterator[str]:
    """Say why a step on demand cannot be taken, apart from its cost."""
    formation = target.formation
    who = formation.name if formation else "The force"
    if not _is_for(formation, step):
        yield f"{who} cannot take it."
    elif _is_used_up(formation or target.force, step):
        yield f"{who} has taken it as often as it may."
    for outcome in step.outcomes:
        trait = target.force.rules.traits.get(outcome.target)
        owner = target.holder_of(trait) if trait else None
        if trait and owner and outcome.does is Does.LOSE and not owner.copies(trait.key):
            yield f"{who} has no {trait.name}."
        elif trait and owner and outcome.does is Does.GAIN and not owner.has_room_for(trait):
            yield f"{who} has {trait.name} already."
