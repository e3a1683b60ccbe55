"""Published games. SAMPLES names a folder with real ones; without it, one is generated."""

import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import time
import zipfile
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import pytest
from django.conf import settings
from django.test import Client

from armies import writes
from armies.exports import rosters
from config.accounts.models import User
from rules.advisor import Goal, Wishes
from rules.catalogues import menus
from rules.engine import Army
from rules.games import game_of
from rules.games.published.reports import count_field
from rules.models import Ruleset
from tests import fenland, sites
from tests.benchmarks import large_data
from tests.benchmarks.bench_books import report
from tests.benchmarks.bench_builder import _as_in_production, against_floor  # noqa: F401
from tests.benchmarks.scale import timed
from tests.open_page import OpenPage

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.urls("tests.benchmarks.urls")]
SAMPLES = os.environ.get("SAMPLES")
# Each game with five of its factions. The first is its largest.
REAL = {
    "wh40k-10e": [
        "imperium-adeptus-astartes-space-marines",
        "chaos-chaos-space-marines",
        "xenos-aeldari",
        "xenos-necrons",
        "xenos-orks",
    ],
    "age-of-sigmar-4th": ["stormcast-eternals"],
}
GAMES = REAL if SAMPLES else {"generated": [f"faction-{n}" for n in range(5)]}


@cache
def archive_of(game):
    if SAMPLES:
        return Path(SAMPLES, "games", f"{game}.zip").read_bytes()
    return fenland.zip_of(large_data.files())


def empty_army(game, faction):
    return game.completed(Army("standard", 2000, faction=faction))


def full_army(user, faction):
    edition = Ruleset.objects.get(key="large").live
    game = game_of(edition.rules)
    design = game.advise(empty_army(game, faction), Wishes(Goal.BUILD), 1).suggestions[0].army
    assert game.check(design).legal
    assert game.check(design).total >= 1900
    return writes.create_army(actor=user, edition=edition, design=design)


def a_selection_to_change(view):
    """Find the first count that has room to grow, and return its unit, menu, field and values."""
    for key, root in view.report.built.units.items():
        for menu in menus.menus_of(root) if root.entry.type != "upgrade" else ():
            for row in () if menu.is_pick_one else menu.rows():
                if row.count < row.most:
                    values = [str(row.count + 1), str(row.count)]
                    return key, menu.id, count_field(menu.owner, row.id), values
    raise AssertionError("Nothing in this army can be changed.")


@pytest.mark.parametrize("name", GAMES)
def test_an_army_of_2000_points(name, owner, as_owner):
    fenland.import_archive(archive_of(name), "--publish", "--public", key="large")
    view = full_army(owner, GAMES[name][0])
    print(
        f"\n{name}: {len(view.design.units)} units, {view.report.built.roster.size} nodes", end=""
    )
    key, menu, field, values = a_selection_to_change(view)
    editor = OpenPage(as_owner, view.rows[key].get_absolute_url(), [f"options-{menu}"])
    values = itertools.cycle(values)
    change, _, size = against_floor(
        "Change a selection", as_owner, lambda: editor.send(field, next(values)), 12, editor.take_in
    )
    workspace = OpenPage(as_owner, view.url, ["editor"])
    urls = itertools.cycle([row.get_absolute_url() for row in view.rows.values()])
    opening, _, _ = against_floor(
        "Open a unit", as_owner, lambda: workspace.ask(next(urls), heartbeat=1), 20
    )
    adding = OpenPage(as_owner, view.url)
    adding.known["open"] = f"addable-in-{view.design.forces[0].id}"
    assert "unit:recruit" in adding.ask(heartbeat=1).text
    listing = statistics.median(timed(lambda: adding.ask(heartbeat=1)) for _ in range(9))

    def advice(goal, cap):
        army = replace(view.design, cap=cap)
        assert view.game.advise(army, Wishes(goal), 1).suggestions
        return timed(lambda: view.game.advise(army, Wishes(goal), 1))

    met = {
        "list": report("The list of what can be added", listing, 0.2),
        "legal": report("Advice: 500 over the cap", advice(Goal.LEGAL, 1500), 3),
        "spend": report("Advice: 500 to spend", advice(Goal.SPEND, 2500), 3),
    }
    assert met == dict.fromkeys(met, True)
    assert change <= 12
    assert size <= 30_000
    assert opening <= 20


def run_measured(site, *arguments):
    """Run a command, and return its seconds and its peak in MB."""
    # A child starts with its parent's peak, so its parent must be a small process.
    launcher = (
        "import resource, subprocess, sys; subprocess.check_output(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", launcher, sites.BIN / "musterbook", *arguments]
    start = time.perf_counter()
    kilobytes = int(subprocess.check_output(command, env=site.environment))
    return time.perf_counter() - start, kilobytes / 1000


def with_three_files_changed(path):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    for name in sorted(members, key=lambda name: len(members[name]))[-3:]:
        members[name] = members[name].replace(b'value="90"', b'value="95"') + b"\n"
    return fenland.zip_of(members)


def make_armies(factions):
    """Run inside a site. Return a cookie, and each army's page and its list to add from."""
    user = User.objects.create_user("player")
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    views = [full_army(user, faction) for faction in factions]
    cookie = client.cookies[settings.SESSION_COOKIE_NAME]
    pages = [[view.url, f"{view.url}?open=addable-in-{view.design.forces[0].id}"] for view in views]
    return f"{cookie.key}={cookie.value}", pages


def test_importing_and_serving(prepared_site):
    name, factions = next(iter(GAMES.items()))
    site = prepared_site()
    path = site.folder / "game.zip"
    path.write_bytes(archive_of(name))
    command = "importgame", path, "--key", "large", "--publish", "--public"
    first, peak = run_measured(site, *command)
    path.write_bytes(with_three_files_changed(path))
    update, _ = run_measured(site, *command)
    cookie, pages = site.call(make_armies, factions)
    with site.serve() as server:

        def get(url):
            assert sites.request(server.port, "GET", url, headers={"Cookie": cookie}).status == 200

        first_view = timed(lambda: get(pages[0][0]))
        for url in itertools.chain(*pages):
            get(url)
        status = Path(f"/proc/{server.pid}/status").read_text()
    serving = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1000
    met = {
        "import": report(f"Import {name}", first, 30),
        "update": report("An update of three files", update, 10),
        "view": report("An army's first view in a new process", first_view, 1),
    }
    print(f"\nPeak MB: import {peak:.0f} (target 300), five factions {serving:.0f} (250)", end=" ")
    assert met == dict.fromkeys(met, True)
    assert peak <= 300
    assert serving <= 250


def sample_rosters():
    """Yield each sample's game and army, with what its file states."""
    folder = Path(SAMPLES, "rosters")
    for sample in json.loads((folder / "expected.json").read_text()):
        key = sample["data"].removesuffix(".zip")
        if not Ruleset.objects.filter(key=key).exists():
            fenland.import_archive((folder / sample["data"]).read_bytes(), "--publish", key=key)
        game = game_of(Ruleset.objects.get(key=key).live.rules)
        document = rosters.read_document((folder / sample["roster"]).read_bytes())
        yield game, game.read_roster(document).army, sample


def generated_rosters(user):
    fenland.import_archive(archive_of("generated"), "--publish", "--public", key="large")
    for faction in GAMES["generated"]:
        view = full_army(user, faction)
        yield view.game, view.design, {"costs": {}, "legal": True}


def test_checking_rosters(owner, as_owner):
    ratios = []
    agreed = 0
    for game, army, sample in sample_rosters() if SAMPLES else generated_rosters(owner):
        found = game.check(army)
        stated = {name.strip(): value for name, value in sample["costs"].items()}
        assert {name: found.costs[name] for name in stated} == stated
        agreed += found.legal == sample["legal"]
        floor = partial(as_owner.get, "/floor/")
        turns = [(timed(floor), timed(partial(game.check, army))) for _ in range(15)]
        floors, checks = map(statistics.median, zip(*turns, strict=True))
        ratios.append(checks / floors)
    print(
        f"\n{len(ratios)} rosters: median {statistics.median(ratios):.1f} × floor (target 2), "
        f"largest {max(ratios):.1f} × (8); {agreed} verdicts agree",
        end=" ",
    )
    assert statistics.median(ratios) <= 2
    assert max(ratios) <= 8
