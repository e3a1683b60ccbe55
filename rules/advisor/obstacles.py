"""What stands in the way, when the advisor has nothing to suggest."""

from collections.abc import Iterator

from rules.advisor.names import distinct_names
from rules.advisor.wishes import Goal, Wishes
from rules.engine import Army, Edition, Report, either, show

PROBLEMS_NAMED = 3
TOO_LARGE = "This army has too many picks for the advisor to search. Ask about a part of it."
PINS_KEEP_PRICES = "It left the army's settings alone where they would reprice a pinned unit."
_BEYOND_REACH = {"faction", "format"}


def before_searching(edition: Edition, army: Army, report: Report, wishes: Wishes) -> list[str]:
    """Name what no search could get around."""
    errors = [problem for problem in report.problems if problem.is_error]
    terms = [p.message for p in errors if p.place in _BEYOND_REACH and not p.unit]
    if terms:
        return terms
    spare = report.bid - wishes.reserve
    if wishes.goal is Goal.LEGAL and report.legal and spare >= 0:
        return ["The army is already legal."]
    is_full = wishes.goal is Goal.BUILD and report.ready and spare == 0
    if is_full or (wishes.goal is Goal.SPEND and spare <= 0):
        return [f"There are no points to spend: the army costs {show(report.total)}."]
    return []


def after_searching(
    edition: Edition, army: Army, report: Report, wishes: Wishes, closest: Report
) -> list[str]:
    """Say why nothing was found. ``closest`` is about the most nearly legal army."""
    if wishes.goal is Goal.SPEND and not report.legal:
        return ["Spending only adds, so make the army legal first."]
    found = list(_of_pins(edition, army, report, wishes))
    if found:
        return found
    if report.legal and report.bid >= wishes.reserve:
        spare = show(report.bid - wishes.reserve)
        return [f"It found nothing that the rules allow for the spare {spare}."]
    found = [f"It found no legal army of up to {show(army.cap - wishes.reserve)} points."]
    left = {problem.identity for problem in closest.problems}
    names = distinct_names(edition, army)
    stubborn = [each for each in report.problems if each.is_error and each.identity in left]
    for problem in stubborn[:PROBLEMS_NAMED]:
        found.append(
            f"{names[problem.unit]}: {problem.message}" if problem.unit else problem.message
        )
    return found


def _of_pins(edition: Edition, army: Army, report: Report, wishes: Wishes) -> Iterator[str]:
    pinned = [unit for unit in army.units if unit.id in wishes.keep]
    cost = sum(report.quotes[unit.id].total for unit in pinned)
    budget = army.cap - wishes.reserve
    if cost > budget:
        names = [edition.unit_name(unit) for unit in pinned]
        who = either(names, "and") if len(names) <= 5 else f"{len(names)} of them"
        limit = f"{show(budget)} left after the reserve" if wishes.reserve else f"cap of {army.cap}"
        yield f"The pinned units ({who}) alone cost {show(cost)}, more than the {limit}."
    faulty = ((unit, p) for unit in pinned for p in report.problems_of(unit.id) if p.is_error)
    for unit, problem in list(faulty)[:PROBLEMS_NAMED]:
        yield f"{edition.unit_name(unit)} is pinned, and has a problem. {problem.message}"
