"""Ask the advisor for a visitor, without stalling the others."""

import threading

from django.core.exceptions import ValidationError
from django.http import HttpRequest

from config.accounts import rate_limits
from rules import advisor, engine
from rules.engine import Exact, show
from rules.games import game_of

SEARCHES_AT_ONCE = 2
"""The most in each process, which leaves threads for everyone else."""

_searches = threading.BoundedSemaphore(SEARCHES_AT_ONCE)


def check_wishes(army: engine.Army, keep: list[str], reserve: Exact) -> None:
    unknown = [unit_id for unit_id in keep if army.unit(unit_id) is None]
    if unknown:
        raise ValidationError({"keep": f"No unit has the id “{unknown[0]}”."})
    if not 0 <= reserve <= army.cap:
        raise ValidationError({"reserve": f"Enter a number from 0 to the cap of {show(army.cap)}."})


def ask(
    request: HttpRequest,
    rules: engine.Edition,
    army: engine.Army,
    wishes: advisor.Wishes,
    page: int = 1,
) -> advisor.Advice:
    rate_limits.spend(request, "searches")
    if not _searches.acquire(blocking=False):
        raise ValidationError("The advisor is busy. Try again in a few seconds.", "throttled")
    try:
        return game_of(rules).advise(army, wishes, page)
    finally:
        _searches.release()
