"""`importgame`, and all that an archive can have wrong with it."""

import io
import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from django.core.management import CommandError, call_command

from rules.catalogues import elements
from rules.datafiles import sources
from rules.drafts.draft import Draft
from rules.games import game_of
from rules.models import DataContent, Ruleset, Visibility
from tests import fenland, support
from tests.fenland import files, import_archive, zip_of

pytestmark = pytest.mark.usefixtures("rulesets")
SYSTEM = "fenland-raiders.gst"


def imported():
    return Ruleset.objects.get(key="fenland")


def as_json(data):
    kind, root = elements.read(data)
    return json.dumps({kind: root}).encode()


def test_a_game_starts_as_a_private_draft():
    said = import_archive(zip_of(files()))
    assert (imported().visibility, imported().live) == (Visibility.PRIVATE, None)
    assert "The points are the cost “pts”." in said


@pytest.mark.parametrize(
    "members",
    [
        {f"fenland-main/{name}": data for name, data in files().items()},
        {name.upper(): data for name, data in files().items()},
        {f"{name}z": zip_of({name: data}) for name, data in files().items()},
        {f"{name}.json": as_json(data) for name, data in files().items()},
        files() | {"index.xml": b"<x/>", "package.json": b"{}", "__MACOSX/._a.cat": b"\0"},
    ],
    ids=["in a folder", "capitals", "each zipped", "json", "with other files"],
)
def test_every_packing_gives_the_same_game(members, owner):
    import_archive(zip_of(members), "--publish", "--public")
    assert list(imported().live.rules.factions) == ["bog-host", "reed-wardens"]
    army = fenland.army_of(owner, "reeve", "wardens")
    assert support.sheet_of(army).report.total == 40 + 5 * 8


def test_a_folder_is_imported():
    call_command("importgame", fenland.FOLDER, key="fenland", publish=True, stdout=io.StringIO())
    assert imported().live.rules.formats["standard"].default_cap == 300


def test_the_points_can_be_another_cost(owner):
    import_archive(zip_of(files()), "--publish", "--public", "--points", "favor")
    assert support.sheet_of(fenland.army_of(owner, "reeve")).report.total == 0


def test_one_of_several_systems_must_be_named():
    second = files(('"fenland"', '"moor"'), ("Fenland", "Moor"), ('id="reed"', 'id="heath"'))
    archive = zip_of(
        files() | {f"2/{name}": data for name, data in second.items() if "bog" not in name}
    )
    with pytest.raises(CommandError, match=r"Say which system is meant: .*Moor Raiders"):
        import_archive(archive)
    import_archive(archive, "--system", "moor", "--publish")
    assert imported().name == "Moor Raiders (sample)"
    assert list(imported().live.rules.factions) == ["reed-wardens"]


@pytest.mark.parametrize(
    ("archive", "cause"),
    [
        (b"Not a zip", "not a zip"),
        (zip_of(files())[:-30], "cut short"),
        (zip_of({"a.txt": b""}), "no game system"),
        (zip_of({SYSTEM: files()[SYSTEM]}), "no faction's catalogue"),
        (zip_of(files(('"2.03"', '"1.15"'))), "old 1.15 format"),
        (zip_of(files() | {"x.cat": b"<catalogue>"}), "x.cat: It is damaged"),
        (zip_of(files() | {"x.catz": b"PK"}), "x.catz is a damaged"),
        (zip_of(files() | {"x.cat": b"<!DOCTYPE a []><a/>"}), "x.cat: It declares"),
        (zip_of({f"{n}.cat": b"" for n in range(1001)}), "more than 1,000 files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_archive_is_refused_and_leaves_nothing(archive, cause):
    with pytest.raises(CommandError, match=cause):
        import_archive(archive)
    assert not Ruleset.objects.filter(key="fenland").exists()
    assert not DataContent.objects.exists()


@pytest.mark.parametrize("limit", ["MAX_ZIPPED_BYTES", "MAX_UNZIPPED_BYTES", "MAX_ONE_FILE_BYTES"])
def test_an_archive_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(sources, limit, 2000)
    with pytest.raises(CommandError, match="larger than"):
        import_archive(zip_of(files()))


def test_a_dangling_link_and_a_missing_file_are_reported_and_skipped(owner):
    missing = '<catalogueLinks><catalogueLink targetId="x" name="Allies"/></catalogueLinks>'
    changes = ('targetId="axe"', 'targetId="club"'), ("</catalogue>", f"{missing}</catalogue>")
    said = import_archive(zip_of(files(*changes)), "--publish", "--public")
    assert "Reed Wardens skips 1 link to what the files do not have: Axe." in said
    assert "Bog Host links to a file that is missing, and skips it: Allies." in said
    assert support.sheet_of(fenland.army_of(owner, "reeve", "wardens")).report.legal


def test_an_unknown_modifier_is_listed_and_its_units_say_so(owner):
    change = ('type="set" field="pts"', 'type="square" field="pts"')
    said = import_archive(zip_of(files(change)), "--publish", "--public")
    assert "It uses the modifier “square” 1 time" in said
    army = fenland.army_of(owner, "hag", "lurkers", faction="bog-host")
    (problem,) = support.sheet_of(army).report.problems
    assert (problem.unit, problem.is_error) == ("lurkers", False)
    assert problem.message.startswith("Not fully checked: Lurkers uses the modifier “square”")


def test_an_update_stores_only_what_changed_and_old_armies_keep_their_prices(owner):
    fenland.install()
    before = fenland.army_of(owner, "wardens")
    fenland.install(fenland.DEARER_WARDENS)
    after = fenland.army_of(owner, "wardens")
    assert DataContent.objects.count() == 3 + 1
    assert [support.sheet_of(army).report.total for army in (before, after)] == [5 * 8, 5 * 9]


def test_the_same_files_again_change_nothing():
    fenland.install()
    assert "nothing to publish" in import_archive(zip_of(files()), "--publish")
    assert not Draft.of(imported()).has_changes


def test_an_update_must_be_of_the_same_game():
    fenland.install()
    with pytest.raises(CommandError, match="of another game"):
        import_archive(zip_of(files(('"fenland"', '"moor"'))))
    with pytest.raises(CommandError, match="Squads is not a published game"):
        import_archive(zip_of(files()), key="squads")


def test_a_game_without_costs_has_no_cap():
    costs = ("<costTypes>", "<unread>"), ("</costTypes>", "</unread>")
    assert "no cap" in import_archive(zip_of(files(*costs)), "--publish")
    assert not game_of(imported().live.rules).has_cap


class StandIn(BaseHTTPRequestHandler):
    """Answers as GitHub's archive host does, and as it might."""

    def do_GET(self):
        self.server.asked.append(self.path)
        name = self.path.split("/")[2]
        self.send_response({"missing": 404, "moved": 302, "busy": 429}.get(name, 200))
        self.send_header("Location", "/club/fenland/zip/HEAD")
        self.end_headers()
        if name == "silent":
            time.sleep(0.5)
        elif name == "fenland":
            self.wfile.write(zip_of(files()))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def github(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(sources, "ARCHIVE_HOST", f"http://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()


def fetch(repository):
    call_command("importgame", f"github:{repository}", key="fenland", stdout=io.StringIO())


def test_a_repository_is_downloaded_and_remembered(github):
    fetch("club/fenland")
    assert github.asked == ["/club/fenland/zip/HEAD"]
    assert imported().repository == "club/fenland"


@pytest.mark.parametrize(
    ("name", "limits", "cause"),
    [
        ("missing", {}, "no public repository club/missing"),
        ("moved", {}, "answered 302"),
        ("busy", {}, "answered 429"),
        ("silent", {"SILENT_SECONDS": 0.1}, "could not be reached"),
        ("fenland", {"DOWNLOAD_SECONDS": 0}, "took more than"),
        ("fenland", {"MAX_ZIPPED_BYTES": 100}, "larger than"),
    ],
)
def test_a_download_that_fails_says_why_and_goes_nowhere_else(
    github, monkeypatch, name, limits, cause
):
    for limit, value in limits.items():
        monkeypatch.setattr(sources, limit, value)
    with pytest.raises(CommandError, match=cause):
        fetch(f"club/{name}")
    assert len(github.asked) == 1


@pytest.mark.parametrize("name", ["https://example.invalid/a", "a/b/c", "a/..", "@a/b", "a/b?c"])
def test_an_address_is_not_a_repository(github, name):
    with pytest.raises(CommandError, match="as owner/name"):
        fetch(name)
    assert github.asked == []
