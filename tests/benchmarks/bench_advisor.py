"""The advisor's speed, how often it succeeds, and how far it is from the best answer."""

import itertools
import random
import statistics
from dataclasses import replace

import pytest

from rules import engine
from rules.advisor import Goal, Wishes, advise
from tests import support
from tests.benchmarks.scale import timed
from tests.rules.advisor.armies import broken_army, empty_army, is_full, legal_army, one_edit_mends
from tests.support import RULES

TWELVE = support.large_company(12)
QUESTIONS = {
    "Mend 12 units, a tenth over": ("squads", TWELVE | {"cap": 1300}, "legal", 1),
    "Mend 12 units, a third over": ("squads", TWELVE | {"cap": 1080}, "legal", 1),
    "Spend on 12 units": ("squads", TWELVE | {"cap": 1600}, "spend", 1),
    "Build Squads": ("squads", support.company(units=[], support=[]), "build", 3),
    "Build Battlegroups": ("battlegroups", support.battlegroup("directorate"), "build", 3),
    "Mend 250 units": ("squads", support.large_company(250) | {"cap": 20_000}, "legal", 3),
    "Build at a cap of a million": ("squads", support.company(units=[], cap=10**6), "build", 3),
}


@pytest.mark.parametrize("name", QUESTIONS)
def test_speed(name):
    key, document, goal, target = QUESTIONS[name]
    question = RULES[key], engine.Army.from_document(document), Wishes(Goal(goal))
    seconds = statistics.median(timed(lambda: advise(*question)) for _ in range(3))
    print(f"\n{name:<44}{seconds:4.2f} s (target {target})", end=" ")
    assert seconds <= target


@pytest.mark.parametrize("key", RULES)
def test_success(key):
    rules, mended, full = RULES[key], 0, 0
    for seed in range(100):
        army = broken_army(rules, random.Random(seed))
        found = advise(rules, army, Wishes(Goal.LEGAL)).suggestions
        if found and len({step.unit for step in found[0].steps} - {""}) <= 3:
            mended += 1
        assert any(len(each.steps) == 1 for each in found) or not one_edit_mends(rules, army)
    for seed, (make, goal) in itertools.product(
        range(15), [(legal_army, Goal.SPEND), (empty_army, Goal.BUILD)]
    ):
        army = make(rules, random.Random(seed))
        totals = [each.total for each in advise(rules, army, Wishes(goal)).suggestions]
        full += is_full(rules, army.cap, max(totals, default=engine.check(rules, army).total))
    print(f"\n{key:<14}{mended} of 100 mended, {full} of 30 full", end=" ")
    assert mended >= 99
    assert full == 30


def small_game(rng):
    """Five entries, of which an army can have three each, and Support only beside Line."""
    entries = [
        {
            "key": f"e{n}",
            "name": f"Entry {'ABCDE'[n]}",
            "price": rng.randint(40, 260),
            "max_copies": 3,
        }
        | {"categories": ["line" if n < 2 else "support"]}
        for n in range(5)
    ]
    rule = {"key": "support", "name": "Support", "of": ["category:support"], "amount": 2}
    pack = {
        "format_version": 2,
        "key": "small",
        "name": "Small",
        "categories": [{"key": key, "name": key} for key in ("line", "support")],
        "formats": [{"key": "f", "name": "F", "default_cap": 700, "uses_factions": True}],
        "factions": [{"key": "a", "name": "A", "entries": entries}],
        "counting_rules": [rule | {"basis": "per-count", "per_of": ["category:line"]}],
    }
    return engine.compile_pack(engine.Pack.model_validate(pack))


def army_of(rules, counts):
    entries = zip(rules.factions["a"].entries.values(), counts, strict=True)
    units = [replace(e.design, id=f"{e.key}-{n}") for e, count in entries for n in range(count)]
    return engine.Army("f", 700, units=tuple(units), faction="a")


def test_against_every_possible_army():
    gaps, extra_steps = [], []
    for seed in range(40):
        rules = small_game(rng := random.Random(seed))
        reports = {
            c: engine.check(rules, army_of(rules, c)) for c in itertools.product(range(4), repeat=5)
        }
        legal = [counts for counts, report in reports.items() if report.legal]
        built = advise(rules, army_of(rules, [0] * 5), Wishes(Goal.BUILD)).suggestions
        gaps.append((max(reports[c].total for c in legal) - max(s.total for s in built)) / 7)
        broken = rng.choice([c for c, r in reports.items() if not r.legal and r.total < 1200])
        fewest = min(sum(abs(a - b) for a, b in zip(broken, c, strict=True)) for c in legal)
        found = advise(rules, army_of(rules, broken), Wishes(Goal.LEGAL)).suggestions
        extra_steps.append(min(len(each.steps) for each in found) - fewest)
    print(f"\nBuilt lists are {statistics.mean(gaps):.2f}% of the cap below the best,", end=" ")
    print(
        f"at worst {max(gaps):.2f}%; {extra_steps.count(0)} of 40 mends have the fewest steps",
        end=" ",
    )
    assert max(gaps) <= 2
    assert max(extra_steps) <= 1
