"""Tournament night, and its worst moments. docs/performance.md gives the method."""

import os
import re
import statistics
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from config.hosting.open_files import allow_open_files
from tests import postgres
from tests.benchmarks import tables
from tests.benchmarks.crowd import Editor, HastyEditor, LinkWatchers, Rewriter, Watcher, audit, seed
from tests.sites import Site, free_port

SECONDS = int(os.environ.get("LOAD_SECONDS", "120"))
WATCHING_THE_EVENT = 2000


@pytest.fixture
def cluster():
    with postgres.cluster(durable=True) as running:
        yield running


@pytest.fixture(params=["postgresql", "sqlite"])
def site(request, tmp_path):
    """PostgreSQL behind gunicorn, as in the container, or SQLite behind `serve`."""
    if request.param == "sqlite":
        site = Site(tmp_path)
        site.cluster, site.server = None, site.serve
    else:
        cluster = request.getfixturevalue("cluster")
        site = Site(tmp_path, DATABASE_URL=cluster.new_database())
        site.cluster, site.server = cluster, site.gunicorn
    site.name = request.param
    site.run("prepare")
    return site


@contextmanager
def running(port, kinds):
    stop = threading.Event()
    browsers = [kind(port, plan, number, stop) for number, (kind, plan) in enumerate(kinds)]
    for browser in browsers:
        browser.start()
    try:
        yield browsers
    finally:
        died = [browser for browser in browsers if not (browser.is_alive() or stop.is_set())]
        stop.set()
        for browser in browsers:
            browser.join()
    assert not died


def check_nothing_is_lost(site, browsers):
    acknowledged = [write for browser in browsers for write in browser.acknowledged]
    stored = site.call(audit, acknowledged)
    assert (stored["lost"], stored["at_odds_with_history"]) == ([], [])
    assert all(len(notes) == 1 for notes in stored["notes"])
    for editor in (browser for browser in browsers if isinstance(browser, Editor)):
        assert stored["names"][str(editor.plan["unit"])] == editor.last_name
    return len(acknowledged)


def test_tournament_night(site):
    editors, watchers, members = (20, 2000, 100) if site.cluster else (5, 25, 25)
    crowd = site.call(seed, editors, watchers, members)
    allow_open_files(watchers + 1000)
    kinds = [(Editor, plan) for plan in crowd["editors"]]
    kinds += [(Watcher, plan) for plan in crowd["watchers"][watchers:]]
    kinds.append((LinkWatchers, crowd["watchers"][:watchers]))
    with site.server() as server:
        with running(server.port, kinds) as browsers:
            time.sleep(SECONDS)
        status = Path(f"/proc/{server.pid}/status").read_text()
    times = [spent for browser in browsers for spent in browser.times]
    errors = [error for browser in browsers for error in browser.errors]
    percentiles = statistics.quantiles(times, n=100)
    megabytes = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 / 1e6
    title = f"{watchers + members} watchers, {editors} editors, {site.name}"
    print(
        f"\n{title:<44}p99 {percentiles[98] * 1e3:.0f} ms "
        f"(target 250), median {percentiles[49] * 1e3:.0f} ms, {len(times)} requests, "
        f"{len(errors)} errors, {check_nothing_is_lost(site, browsers)} edits, none lost"
        + ("" if site.cluster else f", {megabytes:.0f} MB (target 200)"),
        end=" ",
    )
    assert errors == []
    assert percentiles[98] < 0.25
    assert megabytes <= 200


@pytest.mark.parametrize("site", ["postgresql"], indirect=True)
def test_fifty_tables_track_while_the_crowd_watches(site):
    night = site.call(tables.seed, 50)
    watchers = [{"url": night["screen"], "query": ""}] * WATCHING_THE_EVENT
    allow_open_files(len(watchers) + 1000)
    kinds = [(tables.Phone, plan) for plan in night["phones"]]
    with site.server() as server, running(server.port, [*kinds, (LinkWatchers, watchers)]) as crowd:
        time.sleep(SECONDS)
    times = [spent for browser in crowd for spent in browser.times]
    errors = [error for browser in crowd for error in browser.errors]
    taps = [write for browser in crowd for write in browser.acknowledged]
    percentiles = statistics.quantiles(times, n=100)
    delays = tables.delays_between(crowd[:-1])
    print(
        f"\n{f'50 tables, {len(watchers)} watchers':<44}p99 {percentiles[98] * 1e3:.0f} ms "
        f"(target 250), median {percentiles[49] * 1e3:.0f} ms, {len(times)} requests, "
        f"{len(errors)} errors, {len(taps)} taps; on the other phone after "
        f"{statistics.median(delays):.2f} s, at most {max(delays):.2f} s (target 2)",
        end=" ",
    )
    assert errors == []
    assert site.call(tables.audit, taps)["lost"] == []
    assert percentiles[98] < 0.25
    assert max(delays) <= 2


def test_crashes_lose_nothing_and_leave_nothing_half_done(site):
    site.environment["MUSTERBOOK_RATE_LIMITS"] = "off"
    plans, port = site.call(seed, 8, 0)["editors"], free_port()
    kinds = [(HastyEditor, plan) for plan in plans[:4]] + [(Rewriter, plan) for plan in plans[4:]]

    def write_a_while(browsers):
        goal, deadline = sum(len(b.acknowledged) for b in browsers) + 40, time.monotonic() + 60
        while sum(len(b.acknowledged) for b in browsers) < goal:
            assert time.monotonic() < deadline, "The site did not recover."
            time.sleep(0.05)

    with running(port, kinds) as browsers:
        for _ in range(3):
            with site.server(port=port):
                write_a_while(browsers)
                if site.cluster:
                    site.cluster.crash()
                    site.cluster.start()
                    write_a_while(browsers)
        # Before any retry can mend it.
        stored = site.call(audit, [write for b in browsers for write in b.acknowledged])
        assert (stored["lost"], stored["at_odds_with_history"]) == ([], [])
        assert all(len(notes) == 1 for notes in stored["notes"])
        with site.server(port=port):
            write_a_while(browsers)
            browsers[0].stop.set()
            for browser in browsers:
                browser.join()
    edits = check_nothing_is_lost(site, browsers)
    what = "3 kills and 3 database crashes" if site.cluster else "3 kills"
    print(f"\n{f'{what}, {site.name}':<44}{edits} edits, none lost or half applied", end=" ")
