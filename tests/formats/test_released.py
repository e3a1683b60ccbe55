"""Files as each format version wrote them. Add a folder for a new version; never edit these."""

import gzip
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from armies.exports.files import ArmyFile
from config.hosting import backups
from rules import engine
from rules.api.serializers import ARMY_FORMAT_VERSION
from rules.engine.schema.exact import show
from rules.engine.schema.pack import FORMAT_VERSION
from rules.games import game_of
from rules.models import DataContent, Snapshot
from rules.packs import read_pack
from tests.config.hosting import club
from tests.support import BOOK_EXAMPLES, UNIT_EXAMPLES, formation

HERE = Path(__file__).parent
ARMIES_MIGRATIONS = {"1": 1, "2": 7}
# In the second club, with their points and experience. Both battles were won by the first two.
PASTED = {
    # It paid a D3 of 1 between its battles, and half for 70 added to the 220 that fought last.
    "Rangers": [290, (3 + 2 - 1 + 2) // 2],
    "Mule Train": [100, 2 + 1 + 1],  # its one change is void
    "Bikers": [150, 1 + 1 + 1],
}


def every(name):
    return pytest.mark.parametrize(
        "path", sorted(HERE.glob(f"*/{name}")), ids=lambda path: path.parent.name
    )


def check_prices(source):
    rules = engine.compile_pack(source)
    for example in (each for each in UNIT_EXAMPLES if each["ruleset"] == source.key):
        quote = engine.quote(
            rules, example.get("settings", []), engine.Unit.from_document(example["unit"])
        )
        assert show(quote.total) == example["total"], example["case"]


def check_club(site, path):
    found = site.call(club.survey)
    is_first = path.parent.name == "1"
    club.check_is_the_sample_club(found, with_books=not is_first, with_later=False)
    assert (found["pasted"], found["reports"]) == (({}, 0) if is_first else (PASTED, 1))


def test_each_current_version_has_its_file():
    names = {
        "sample-club.backup.gz": backups.FORMAT_VERSION,
        "army.json": ARMY_FORMAT_VERSION,
        "fenland.yaml": FORMAT_VERSION,
        "fenland-edition.json": FORMAT_VERSION,
    }
    assert all((HERE / str(version) / name).exists() for name, version in names.items())


@pytest.mark.both_databases
@pytest.mark.slow
@every("sample-club.backup.gz")
def test_a_backup_gives_the_same_totals_and_experience(new_site, path):
    site = new_site()
    site.run("restore", path)
    check_club(site, path)


@pytest.mark.slow
@every("sample-club.sqlite3.gz")
def test_a_database_is_upgraded_and_a_copy_is_kept(new_site, path):
    site = new_site("sqlite")
    (data := site.folder / "data").mkdir()
    (data / "musterbook.sqlite3").write_bytes(gzip.decompress(path.read_bytes()))
    said = site.run("prepare").decode()
    check_club(site, path)
    (copy,) = data.glob("*-before-*.sqlite3")
    with closing(sqlite3.connect(copy)) as old:
        applied = old.execute("SELECT name FROM django_migrations WHERE app = 'armies'").fetchall()
    assert len(applied) == ARMIES_MIGRATIONS[path.parent.name]
    assert copy.name in said
    assert b"before this upgrade" not in site.run("prepare")

    # Whoever goes back, works on and upgrades again gets a copy with that work in it.
    for file in data.glob("musterbook.sqlite3*"):
        file.unlink()
    with closing(sqlite3.connect(shutil.copy(copy, data / "musterbook.sqlite3"))) as old, old:
        old.execute("UPDATE armies_army SET name = 'Renamed'")
    said = site.run("prepare").decode()
    (second,) = set(data.glob("*-before-*.sqlite3")) - {copy}
    assert second.name in said


@every("squads.yaml")
def test_a_pack_prices_the_examples(path):
    check_prices(read_pack(path.read_bytes()))


@every("castles-edition.json")
def test_an_edition_keeps_its_hash_and_prices_the_examples(path):
    snapshot = Snapshot(**json.loads(path.read_text()))
    assert snapshot.pack().content_hash() == snapshot.content_hash
    check_prices(snapshot.pack())


@every("castles-edition.json")
def test_a_new_site_has_a_released_edition_that_was_corrected_since(rulesets, path):
    editions = rulesets["castles"].editions.order_by("number")
    released, corrected = editions.values_list("snapshot__content_hash", flat=True)
    assert released == json.loads(path.read_text())["content_hash"]
    assert corrected != released


def check_book(source):
    rules = engine.compile_pack(source)
    for example in BOOK_EXAMPLES:
        report = engine.check(rules, engine.Army.from_document(example["army"]))
        assert (show(report.total), report.legal) == (example["total"], example["legal"])


@every("battlegroups.yaml")
def test_an_army_book_prices_the_examples(path):
    check_book(read_pack(path.read_bytes()))


@every("battlegroups-edition.json")
def test_an_army_books_edition_keeps_its_hash_and_prices_the_examples(path):
    snapshot = Snapshot(**json.loads(path.read_text()))
    assert snapshot.pack().content_hash() == snapshot.content_hash
    check_book(snapshot.pack())


def check_convoys(source):
    rules = engine.compile_pack(source)
    picks = "size.double", "kit.shields", ("kit.knives", 3), "ride.trucks"
    quote = engine.quote(rules, (), engine.Unit.from_document(formation("guards", *picks)))
    # 18 of its 20 models take shields, the first knife is free, and 5 trucks carry 4 each.
    assert (quote.total, quote.models) == (50 + 40 + 18 + 2 * 2 + 5 * 15, 25)


@every("convoys.yaml")
def test_a_pack_with_transports_keeps_its_prices(path):
    check_convoys(read_pack(path.read_bytes()))


@every("convoys-edition.json")
def test_an_edition_with_transports_keeps_its_hash_and_prices(path):
    snapshot = Snapshot(**json.loads(path.read_text()))
    assert snapshot.pack().content_hash() == snapshot.content_hash
    check_convoys(snapshot.pack())


@every("fenland-edition.json")
def test_a_published_games_edition_keeps_its_hash_and_prices(db, path):
    contents = json.loads(path.with_name("fenland-contents.json").read_text())
    DataContent.objects.bulk_create(DataContent(**row) for row in contents)
    snapshot = Snapshot(**json.loads(path.read_text()))
    source = read_pack(path.with_name("fenland.yaml").read_bytes())
    assert snapshot.pack().content_hash() == snapshot.content_hash == source.content_hash()
    army = engine.Army.from_document(json.loads(path.with_name("fenland-army.json").read_text()))
    report = game_of(engine.compile_pack(source)).check(army)
    # By its house rules a Reeve costs 35, a Warden 1 more, and 12 Wardens are allowed.
    assert (report.total, report.legal) == (35 + 12 * (8 + 1 + 2), True)


@every("army.json")
def test_an_army_file_gives_the_same_total(owner, path):
    found = ArmyFile.read(path.read_bytes(), owner)
    assert (found.report.total, found.report.ready, found.mismatches) == (952, True, [])
