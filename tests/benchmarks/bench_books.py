"""A large army book: 40 factions, 1,000 entries and 1,200 datasheets."""

import itertools
import statistics

import pytest
from django.urls import reverse

from rules import engine
from rules.admin.scope import change_url
from rules.drafts.creating import create_ruleset
from rules.models import Entry, Visibility
from tests import support
from tests.benchmarks.bench_builder import (  # noqa: F401
    _as_in_production,
    against_floor,
    change_fields,
)
from tests.benchmarks.scale import timed
from tests.html_forms import submit
from tests.open_page import OpenPage

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls("tests.benchmarks.urls")]
UNITS, WEAPONS, ENTRIES, OPTIONS = 20, 10, 25, 15


def row(key, **fields):
    return {"key": key, "name": key.replace("-", " ").capitalize(), **fields}


def datasheets(faction):
    for n in range(WEAPONS):
        line = {"Range": f"{n + 1}5 cm", "Firepower": "5+"}
        yield row(f"{faction}-gun-{n}", kind="weapon", faction=faction, lines=[line])
    for n in range(UNITS):
        line = {"Type": "Infantry", "Speed": "15 cm", "Armor": "4+", "Rules": "Leader"}
        guns = [{"key": f"{faction}-gun-{(n + step) % WEAPONS}"} for step in range(2)]
        yield row(f"{faction}-unit-{n}", kind="unit", faction=faction, lines=[line], lists=guns)


def large_game(factions=40):
    book = support.PACKS["battlegroups"].document()
    kept = ("format_version", "formats", "datasheet_kinds")
    game = row("large") | {name: book[name] for name in kept}
    game |= {"categories": [row(key) for key in ("line", "support", "allies")]}
    game |= {"factions": [], "tables": [], "counting_rules": [], "datasheets": []}
    game["datasheets"].append(row("leader", kind="rule", description="It leads."))
    for faction in (f"faction-{n}" for n in range(factions)):
        units = ([{"key": f"{faction}-unit-{n % UNITS}", "count": 4}] for n in itertools.count())
        table, only = f"table:{faction}-upgrades", {"factions": [faction]}
        options = [
            row(f"upgrade-{n}", price=25, max_quantity=3, contains=next(units))
            for n in range(OPTIONS)
        ]
        entries = [
            row(f"entry-{n}", price=200, contains=next(units), options=[{"option": table}])
            | {"categories": [game["categories"][n % 3]["key"]]}
            for n in range(ENTRIES)
        ]
        game["factions"].append(row(faction, entries=entries))
        game["tables"].append(
            row(f"{faction}-upgrades", faction=faction, picking="quantities", options=options)
        )
        game["datasheets"] += datasheets(faction)
        game["counting_rules"] += [
            row(f"{faction}-support", of=["category:support"], amount=2, **only)
            | {"basis": "per-count", "per_of": ["category:line"]},
            row(f"{faction}-allies", of=["category:allies"], count="points", **only)
            | {"basis": "share-of-cap", "share": "1/3"},
            row(f"{faction}-upgrades", of=[table], count="different-picks", **only)
            | {"scope": "unit", "amount": 3},
        ]
    return engine.Pack.model_validate(game)


def report(name, seconds, target):
    print(f"\n{name:<44}{seconds:4.2f} s (target {target})", end=" ")
    return seconds <= target


def test_a_large_game(owner, as_owner):
    game = create_ruleset(actor=owner, source=large_game(), visibility=Visibility.PRIVATE)
    prices = itertools.count(201)
    entry = game.factions.get(key="faction-7").entries.first()
    page, form = reverse("admin:faction", args=[game.pk, "faction-7"]), change_url(entry)

    def after_a_change(work):
        """No cache of the draft is warm."""
        times = []
        for _ in range(5):
            Entry.objects.filter(pk=entry.pk).update(price=next(prices))
            times.append(timed(work))
        return statistics.median(times)

    met = [
        report("A faction's page, of 40", after_a_change(lambda: as_owner.get(page)), 0.5),
        report("An entry's form", after_a_change(lambda: as_owner.get(form)), 0.5),
    ]
    url = reverse("admin:publish", args=[game.pk])
    met.append(report("Review and publish it", after_a_change(lambda: submit(as_owner, url)), 5))
    assert game.editions.count() >= 5

    units = [support.formation(f"entry-{n}", "faction-7-upgrades.upgrade-1") for n in range(12)]
    army = support.create_army(
        owner, support.battlegroup("faction-7", *units) | {"ruleset": "large"}
    )
    editor = OpenPage(as_owner, support.unit_url(army, "u0"), ["options-faction-7-upgrades"])
    field = "option:faction-7-upgrades.upgrade-2"
    change_fields("Unit upgrade, 12 units of 40 factions", editor, field, ["1", "2"])
    workspace = OpenPage(as_owner, army.get_absolute_url(), ["editor"])
    urls = itertools.cycle([unit.get_absolute_url() for unit in army.units.all()])
    ratio, _, size = against_floor(
        "Open a unit, 12 units of 40 factions",
        as_owner,
        lambda: workspace.ask(next(urls), heartbeat=1),
        target=9,
    )
    assert met == [True] * 3
    assert ratio <= 9
    assert size <= 40_000
