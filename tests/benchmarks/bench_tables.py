"""Importing: one row into a very large game, and the largest tables that the limits allow."""

import itertools
import statistics
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules.drafts.creating import create_ruleset
from rules.models import Visibility
from tests.benchmarks.bench_books import large_game, report
from tests.benchmarks.bench_builder import _as_in_production  # noqa: F401
from tests.benchmarks.scale import timed
from tests.html_forms import pressing
from tests.rules.workbench import Workbench

pytestmark = pytest.mark.django_db(transaction=True)


def test_one_row_into_a_game_of_11_000(owner, as_owner):
    source = large_game(factions=150)
    game = create_ruleset(actor=owner, source=source, visibility=Visibility.PRIVATE)
    faction = game.factions.get(key="faction-7")
    url = reverse("admin:faction-import", args=[game.pk, faction.key]) + "?sheet=entries"
    previews, imports = [], []
    for price in range(201, 206):
        pages, fields = [], {"text": f"Name,Cost\nEntry 1,{price}"}
        previews.append(timed(lambda: pages.append(as_owner.post(url, fields))))  # noqa: B023
        pressed = pressing(pages[0], "Import into the draft")
        imports.append(timed(lambda: as_owner.post(*pressed)))  # noqa: B023
        assert faction.entries.get(key="entry-1").price == price
    assert all(
        [
            report("Preview one row, in a game of 11,000", statistics.median(previews), 1),
            report("Import it", statistics.median(imports), 1),
        ]
    )


def words(count):
    return [
        "".join(letters)
        for letters in itertools.islice(itertools.product("bcdfghk", repeat=8), count)
    ]


NAMES = words(1499)


def listed(number, count):
    return ", ".join(NAMES[(number * count + step) % len(NAMES)] for step in range(count))


TABLES = {
    "1,499 entries": ("entries", "Name;Cost", [f"{name};5" for name in NAMES]),
    "300 full entries": (
        "entries",
        "Name;Cost;Contains;Options",
        [f"{name};5;{listed(n, 15)};{listed(n % 19, 15)}" for n, name in enumerate(NAMES[:300])],
    ),
    "300 choices": (
        "entries",
        "Name;Cost;Contains",
        [f"{name};5;any 4 of {listed(n, 15)}" for n, name in enumerate(NAMES[:300])],
    ),
    "300 entries with upgrades": (
        "entries",
        "Name;Cost;Upgrades",
        [
            f"{name};5;Add any number of the following for +5 points each: {listed(n, 15)}"
            for n, name in enumerate(NAMES[:300])
        ],
    ),
    "13,500 sentences": (
        "entries",
        "Name;Cost;Upgrades",
        [
            f"{name};5;" + " ".join(f"Add one {each} for 5 pts." for each in NAMES[:45])
            for name in NAMES[:300]
        ],
    ),
    "1,499 choices": (
        "options",
        "Name;Cost;Adds",
        [f"{name};5;Add up to two {listed(n, 22)} or more{name}" for n, name in enumerate(NAMES)],
    ),
    "1,499 groups": (
        "options",
        "Name;Group;Cost;Adds",
        [f"{name};{name};5;{listed(n, 15)}" for n, name in enumerate(NAMES)],
    ),
    "1,499 datasheets": (
        "datasheets",
        ";".join(["Name", *NAMES[:12]]),
        [name + ";12" * 12 for name in NAMES],
    ),
    "700 headers": ("options", "Name;Cost", [f"Name;Cost;{n}\n{n};5;x" for n in NAMES[:700]]),
}


def cpu(work):
    start = time.process_time()
    return work(), time.process_time() - start


@pytest.mark.parametrize("name", TABLES)
def test_the_largest_pastes(owner, as_owner, name):
    bench, (sheet, header, rows) = Workbench.of_a_new_game(as_owner, "Large"), TABLES[name]
    faction, text = bench.add_faction("League"), "\n".join([header, *rows])
    url = reverse("admin:faction-import", args=[bench.ruleset.pk, faction.key]) + f"?sheet={sheet}"
    page, seconds = cpu(lambda: as_owner.post(url, {"text": text, "kind": "Unit"}))
    met = [report(f"Preview {name}", seconds, 3)]
    if "Import into the draft" in page.text:
        pressed = pressing(page, "Import into the draft")
        met.append(report("Import them", cpu(lambda: as_owner.post(*pressed))[1], 3))
        url = reverse("admin:faction-download", args=[bench.ruleset.pk, faction.key])
        book, seconds = cpu(lambda: as_owner.get(url))
        met.append(report("Download them", seconds, 3))
        file = SimpleUploadedFile("book.xlsx", book.content)
        url = reverse("admin:faction-import", args=[bench.ruleset.pk, faction.key])
        met.append(report("Bring that back", cpu(lambda: as_owner.post(url, {"file": file}))[1], 3))
    assert all(met)
