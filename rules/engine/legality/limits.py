"""What a constraint's numbers say to a player."""

import math
from collections.abc import Iterable
from fractions import Fraction

from rules.engine.schema.exact import Exact, settle, show
from rules.engine.schema.pack import Bound
from rules.engine.text.sentences import so_many
from rules.engine.text.wording import counted, span
from rules.engine.types.constraints import Origin, Selection
from rules.engine.types.edition import Option
from rules.engine.types.results import Problem, Usage


def _gap(points: Exact) -> str:
    """Word a shortfall or excess. An endless decimal goes up, so that it never reads as 0."""
    return show(points if settle(points) == points else Fraction(math.ceil(points * 100), 100))


def _within_reach(use: Usage) -> tuple[str, str]:
    """Word the bounds, each rounded inward if it is endless, so that meeting them is enough."""
    low = use.minimum or 0
    high = use.allowed or 0
    if settle(high) != high:
        high = math.floor(high)
    if settle(low) != low:
        low = math.ceil(low)
    return show(low), show(high)


def progress(use: Usage) -> str:
    """Word a usage, as "3 of 4"."""
    used = show(use.used)
    low, high = _within_reach(use)
    if use.allowed is None:
        return f"{used}, at least {low}"
    if use.is_exact:
        return f"{used} of exactly {high}"
    return f"{used} of {low}–{high}" if use.minimum else f"{used} of {high}"


def leaders_wanted(use: Usage) -> str:
    low = use.minimum or 0
    wanted = f"at least {low}" if use.allowed is None else span(low, use.allowed)
    last_number = low if use.allowed is None else use.allowed
    return f"{wanted} leader" if last_number == 1 else f"{wanted} leaders"


def problem(use: Usage, picked: Iterable[Option] = ()) -> Problem:
    """Make the problem of a usage that is not met. It points at a pick that counts, if one does."""
    rule = use.constraint
    code, message, usual_place = _words(use)
    tables = (option.table for option in picked if _adds_to(rule.count.of, option))
    place = next(tables, usual_place)
    return Problem(code, message, rule.severity, use.unit, place, rule=f"{rule.origin}:{rule.key}")


def _adds_to(selection: Selection | None, option: Option) -> bool:
    return selection is not None and (
        option.key in selection.options
        or any(model.key in selection.datasheets for model in option.row.contains)
        or any(amount.key in selection.numbers for amount in option.row.takes)
    )


def _at_this_size(use: Usage) -> str:
    if use.minimum == use.allowed:
        bound = Bound.EXACTLY
    else:
        bound = Bound.AT_LEAST if use.is_short else Bound.AT_MOST
    amount = use.minimum if use.is_short else use.allowed
    verb = "may" if bound is Bound.AT_MOST else "must"
    limit = so_many(bound, amount or 0, use.constraint.things)
    return f"At this size it {verb} have {limit}. It has {show(use.used)}."


def _words(use: Usage) -> tuple[str, str, str]:
    """Return a broken limit's code, message and place."""
    rule = use.constraint
    used = show(use.used)
    allowed = use.allowed or 0
    excess = use.used - allowed
    gap = _gap((use.minimum or 0) - use.used if use.is_short else excess)
    match rule.origin:
        case Origin.CAP:
            return "over-cap", f"The army is {show(excess)} over its cap of {allowed}.", "cap"
        case Origin.QUOTA if use.is_short:
            return "quota-under", f"{rule.name} needs {gap} more.", "roster"
        case Origin.QUOTA:
            return "quota-over", f"{rule.name} is {gap} over its quota.", "units"
        case Origin.LEADERS:
            has = use.used or "none"
            return "leader-count", f"The army needs {leaders_wanted(use)}, and has {has}.", "units"
        case Origin.CARD_POINTS:
            message = f"Support cards are {gap} over their {rule.text} of the cap."
            return "support-points", message, "support"
        case Origin.CARDS:
            cards = counted(int(allowed), "support card")
            return "support-count", f"This cap allows {cards}, not {used}.", "support"
        case Origin.LIMIT:
            counts = f"{rule.name}: {used} used, {show(allowed)} allowed."
            return "limit", f"{counts} {rule.text}".strip(), rule.place
    if rule.things:
        return "limit", _at_this_size(use), rule.place
    if rule.count.is_points:
        state = f"That is {gap} {'short' if use.is_short else 'over'}, at {used}."
    else:
        low, high = _within_reach(use)
        wanted = f"needs {low}" if use.is_short else f"may have {high}"
        state = f"{'It' if use.unit else 'The army'} has {used}, and {wanted}."
    return "limit", f"{rule.text} {state}", rule.place
