"""The sample club's published game, and changes to it as its volunteers might make them.

Reed Wardens: Reeve 40 (axe 5, bow 4, charm 10 and 1 Favor); Wardens, 5 to 10 at 8 (bow 2, net 3;
banner 5, or 10 from 8 Wardens); Heron Rider 55, but not in Frost.
Bog Host: Bog Hag 60 with a net of 3; Lurkers 45, or 85 from 7; one Great Pike at 37.5.
A Raiding Party has one leader, some troops and a Season. Its Scouting Wing costs 10.
"""

import io
import tempfile
import zipfile
from pathlib import Path

from django.core.management import call_command

from armies import writes
from rules import engine
from rules.catalogues.designs import digest
from rules.games import game_of
from rules.models import Ruleset
from tests.support import ROOT

FOLDER = ROOT / "campaigns/demo/fenland"
DEARER_WARDENS = ('typeId="pts" value="8"', 'typeId="pts" value="9"')
NO_HERON = ('id="heron"', 'id="egret"')


def files(*changes):
    texts = {path.name: path.read_text() for path in sorted(FOLDER.iterdir())}
    for old, new in changes:
        assert any(old in text for text in texts.values()), old
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    return {name: text.encode() for name, text in texts.items()}


def zip_of(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def import_archive(data, *arguments, key="fenland"):
    """Run `importgame`, and return what it says."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.zip")
        path.write_bytes(data)
        call_command("importgame", path, "--key", key, *arguments, stdout=(said := io.StringIO()))
    return said.getvalue()


def install(*changes):
    import_archive(zip_of(files(*changes)), "--publish", "--public")
    return Ruleset.objects.get(key="fenland")


def army_of(user, *entries, faction="reed-wardens", cap=300, name="Watch"):
    """Make an army whose units have their defaults. A unit's id is its entry's, and then 2, 3…"""
    edition = Ruleset.objects.get(key="fenland").live
    units = []
    for place, entry in enumerate(entries):
        number = entries[:place].count(entry) + 1
        units.append({"id": entry if number == 1 else f"{entry}{number}", "entry": entry})
    document = {"format": "standard", "cap": cap, "faction": faction, "name": name, "units": units}
    design = game_of(edition.rules).completed(engine.Army.from_document(document))
    return writes.create_army(actor=user, edition=edition, design=design).army


def node(*options):
    """Return the id of the pick at the end of a path from a unit's root."""
    found = ""
    for option in options:
        found = digest(found, option)
    return found


def count(*options):
    return f"count.{node(*options[:-1])}.{node(*options)}"


def choice(*options):
    """Name the field of a group, which is the last of the options."""
    parent = node(*options[:-1])
    return f"choice.{parent}.m{digest(parent, options[-1])}"
