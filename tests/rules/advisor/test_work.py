"""The advisor counts what things cost. tests/benchmarks/bench_bounds.py has the times."""

from dataclasses import replace

import pytest

from rules import engine
from rules.advisor import Goal, Wishes, advice, advise, obstacles
from rules.advisor.work import work_of_pricing
from rules.engine.units import editing, pricing
from tests import largest
from tests.support import RULES

CASTLES = RULES["castles"]


def design_of(document):
    army = engine.Army.from_document(document)
    return replace(army, units=tuple(editing.tidy(CASTLES, unit) for unit in army.units))


def counting(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *args: calls.append(1) or original(*args))
    return calls


def test_a_pick_with_parameters_and_a_formula_counts_for_more():
    """A section is a pick, three parameters at 2, and a formula at 5 plus 3 for its length."""
    (wall,) = design_of(largest.walls(1)).units
    assert work_of_pricing(CASTLES, wall) == 10 + 150 * (1 + 6 + 8)


@pytest.mark.parametrize(("count", "sections"), [(1, 150), (12, 3), (3, 20)])
def test_nothing_is_made_or_priced_without_being_counted(monkeypatch, count, sections):
    monkeypatch.setitem(advice.WORK, Goal.LEGAL, 20_000)
    priced = counting(monkeypatch, pricing.ActiveOptions, "line")
    made = counting(monkeypatch, editing, "put")
    advise(CASTLES, design_of(largest.walls(count, sections)), Wishes(Goal.LEGAL))
    # A section counts 15. The first check and the last suggestion come on top.
    assert 0 < len(priced) <= 20_000 / 15 + 4 * count * sections
    assert len(made) * sections <= 20_000 / 15


def test_a_long_wall_just_over_the_cap_loses_one_section():
    army = design_of(largest.walls(1))
    army = replace(army, cap=int(engine.check(CASTLES, army).total) - 1)
    best = advise(CASTLES, army, Wishes(Goal.LEGAL)).suggestions[0]
    assert len(best.army.units[0].picks) == 149


def test_an_army_too_large_to_search_is_turned_away_unpriced(monkeypatch):
    priced = counting(monkeypatch, pricing.ActiveOptions, "line")
    found = advise(CASTLES, design_of(largest.walls(40)), Wishes(Goal.LEGAL))
    assert (found.obstacles, priced) == ((obstacles.TOO_LARGE,), [])
