import gzip
import json
import threading

import pytest

from tests.benchmarks import crowd
from tests.config.hosting import club
from tests.support import HERE, wait_until

CLUB = HERE / "formats/1/sample-club.backup.gz"


def test_a_season_on_sqlite_moves_to_a_running_postgresql_and_back(new_site, prepared_site):
    laptop = prepared_site("sqlite")
    server = prepared_site("postgresql")
    again = new_site("sqlite")
    laptop.run("prepare", "--demo")
    guest = laptop.call(club.start_as_a_guest)
    laptop.run("backup", file := laptop.folder / "club.gz")
    assert file.stat().st_mode & 0o077 == 0
    with server.gunicorn():
        server.run("restore", "-", input=file.read_bytes())
    again.run("restore", "-", input=server.run("backup", "-"))
    original = laptop.call(club.fingerprints)
    for site in (server, again):
        assert site.call(club.fingerprints) == original
        assert site.call(club.carry_on, *guest) == [200, 302]


@pytest.mark.both_databases
def test_a_backup_made_during_writes_is_of_one_moment(new_site, prepared_site):
    site, copy, stop = prepared_site(), new_site(), threading.Event()
    plans = site.call(crowd.seed, 2, 0)["editors"]
    with site.serve() as server:
        editors = [crowd.HastyEditor(server.port, plan, 0, stop) for plan in plans]
        for editor in editors:
            editor.start()
        wait_until(lambda: any(editor.acknowledged for editor in editors))
        before = [write for editor in editors for write in editor.acknowledged]
        backup = site.run("backup", "-")
        stop.set()
        for editor in editors:
            editor.join()
    assert [editor.errors for editor in editors] == [[], []]
    assert sum(len(editor.acknowledged) for editor in editors) > len(before)
    copy.run("restore", "-", input=backup)
    stored = copy.call(crowd.audit, before)
    assert (stored["lost"], stored["at_odds_with_history"]) == ([], [])
    assert copy.call(club.revisions_match_history)


@pytest.mark.both_databases
def test_a_backup_of_an_older_schema_is_migrated(new_site, prepared_site):
    old, new = new_site(), prepared_site()
    old.run("restore", CLUB)
    old.run("migrate", "axes", "0005")
    new.run("restore", "-", input=old.run("backup", "-"))
    new.run("migrate", "--check")
    club.check_is_the_sample_club(new.call(club.survey), with_books=False, with_later=False)


def edited(change):
    lines = [json.loads(line) for line in gzip.decompress(CLUB.read_bytes()).splitlines()]
    change(lines)
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())


def without_a_user(lines):
    start = lines.index(
        next(
            line
            for line in lines
            if isinstance(line, dict) and line.get("table") == "accounts.user"
        )
    )
    del lines[start + 1]
    lines[-1]["rows"] -= 1


@pytest.mark.both_databases
def test_restore_refuses_a_damaged_file_and_changes_nothing(prepared_site):
    whole, site = CLUB.read_bytes(), prepared_site()
    damaged = [
        (whole[: len(whole) // 2], "cut short"),
        (whole[:-6] + b"\0\0" + whole[-4:], "altered"),
        (b"name,points\n", "not a Musterbook backup"),
        (edited(lambda lines: lines.pop()), "cut short"),
        (edited(without_a_user), "damaged"),
        (edited(lambda lines: lines[0].update(format_version=99)), "newer version"),
        (
            edited(lambda lines: lines[0]["migrations"].append(["armies", "9999_x"])),
            "newer version",
        ),
    ]
    before = site.call(club.fingerprints)
    for content, cause in damaged:
        (file := site.folder / "damaged").write_bytes(content)
        assert cause in site.refusal("restore", file)
    assert site.call(club.fingerprints) == before


@pytest.mark.both_databases
def test_restore_refuses_a_database_that_holds_data(prepared_site):
    site = prepared_site()
    site.call(club.start_as_a_guest)
    before = site.call(club.fingerprints)
    assert "already holds data" in site.refusal("restore", CLUB)
    assert site.call(club.fingerprints) == before


def test_backup_overwrites_nothing_but_a_backup(new_site):
    site = new_site("sqlite")
    assert "no site here yet" in site.refusal("backup", "club.gz")
    assert "is no backup" in site.refusal("backup", "data/secret-key")
    assert [path.name for path in site.folder.iterdir()] == ["data"]
    (site.folder / "photos.gz").write_bytes(gzip.compress(b"photos"))
    assert "is no backup" in site.refusal("backup", "photos.gz")


def test_backup_overwrites_an_earlier_backup(prepared_site):
    site = prepared_site("sqlite")
    for _ in range(2):
        site.run("backup", "club.gz")


@pytest.mark.parametrize(
    ("what", "cause"),
    [
        ("names", "(“åsa”): another user's name differs only"),
        ("position", "(“Medic”): integer out of"),
    ],
)
def test_a_row_that_postgresql_cannot_hold_is_named(new_site, prepared_site, what, cause):
    laptop, server = prepared_site("sqlite"), new_site("postgresql")
    laptop.call(club.add_what_only_sqlite_keeps, what)
    laptop.run("backup", file := laptop.folder / "club.gz")
    assert cause in server.refusal("restore", file)
