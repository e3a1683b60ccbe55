"""No request within the limits takes over 3 s of CPU or 200 MB."""

import gc
import json
import time
import tracemalloc
from dataclasses import replace
from functools import partial

import pytest
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile

from armies import writes
from armies.models import Army
from rules.engine.units import quoting
from tests import largest, support
from tests.benchmarks.scale import copies_of
from tests.campaigns.season import Season
from tests.html_forms import pressing

SECONDS = 3
MEGABYTES = 200
BODY_BYTES = 2**20
ARMIES = [largest.walls, largest.vehicles, largest.formations, largest.misfits]
QUESTIONS = largest.hard_questions()
PAGES = [
    *("", "view/", "advice/?page=3", "export/", "print/", "table/", "history/", "compare/?from=1"),
    *(f"export.{extension}" for extension in ("txt", "md", "csv", "xlsx", "json", "html")),
]


def compact(document):
    return json.dumps(document, separators=(",", ":"))


def forget():
    cache.clear()
    quoting._remembered.clear()
    gc.collect()


def cpu_seconds(request):
    forget()
    start = time.process_time()
    assert request().status_code in (200, 302)
    return time.process_time() - start


def peak_megabytes(request):
    forget()
    tracemalloc.start()
    try:
        request()
        return tracemalloc.get_traced_memory()[1] / 10**6
    finally:
        tracemalloc.stop()


def is_within_bounds(name, request):
    """A shared machine's pace changes, so a slow request gets two more turns."""
    seconds = cpu_seconds(request)
    for _ in range(2):
        if seconds > SECONDS:
            seconds = min(seconds, cpu_seconds(request))
    print(f"\n{name:<44}{seconds:4.2f} s of CPU (target {SECONDS})", end=" ")
    return seconds <= SECONDS


def as_much_as_a_body_holds(document):
    size = len(compact(document)) + 1000
    return document | {"units": document["units"][: len(document["units"]) * BODY_BYTES // size]}


def calling(client, route, ruleset, body):
    return partial(
        client.post, f"/api/v1/rulesets/{ruleset}/{route}/", compact(body), "application/json"
    )


@pytest.mark.parametrize("name", QUESTIONS)
def test_advice(client, rulesets, name):
    document, goal = QUESTIONS[name]
    body = {"army": as_much_as_a_body_holds(document), "goal": goal, "page": 3}
    assert is_within_bounds(name, calling(client, "advise", document["ruleset"], body))


def change_every_unit(army):
    design = support.sheet_of(army).design
    units = [replace(unit, picks=unit.picks[:0:-1]) for unit in design.units]
    writes.take_advice(
        writes.WriteRequest(army.owner, army.pk), replace(design, units=tuple(units))
    )


def requests_for(make, owner, browser):
    document = make()
    ruleset, content = document["ruleset"], compact(document).encode()

    def preview():
        return browser.post("/armies/import/", {"file": SimpleUploadedFile("a.json", content)})

    if make is not largest.misfits:  # which the API refuses
        body = {"unit": document["units"][0], "faction": document.get("faction", "")}
        yield "quote", calling(browser, "quote", ruleset, body)
        yield "check", calling(browser, "check", ruleset, as_much_as_a_body_holds(document))
    yield "import preview", preview
    shown = preview().context
    fields = {"carried": shown["carried"], "edition": shown["found"].edition.pk}
    yield "import", partial(browser.post, "/armies/import/", fields)
    army = owner.armies.first() or support.create_army(owner, document)
    change_every_unit(army)
    url = army.get_absolute_url()
    for page in PAGES:
        yield page or "workspace", partial(browser.get, url + page)
    yield "a unit", partial(browser.get, army.units.first().get_absolute_url())
    for action in ("copy/", "fork/"):
        yield action, partial(browser.post, url + action)
    copies_of(army, 20)
    Army.objects.update(is_public=True)
    yield "a gallery of such", partial(browser.get, "/gallery/")


@pytest.mark.parametrize("make", ARMIES)
def test_time(make, owner, as_owner):
    requests = requests_for(make, owner, as_owner)
    slow = [name for name, ask in requests if not is_within_bounds(f"{make.__name__}: {name}", ask)]
    assert slow == []


def test_memory(owner, as_owner):
    """Tracing is slow, so this takes the largest army through the routes that hold the most."""
    for name, request in requests_for(largest.walls, owner, as_owner):
        if name in ("import", "workspace", "print/", "compare/?from=1", "fork/"):
            megabytes = peak_megabytes(request)
            print(f"\n{f'walls: {name}':<44}{megabytes:4.0f} MB (target {MEGABYTES})", end=" ")
            assert megabytes <= MEGABYTES


@pytest.mark.parametrize(
    "piece", ["Unità {} 5\n- Part 1\n" + "Note\n" * 16, "2x À{} 311.25 + 47.5\n"]
)
def test_updating_the_largest_list(piece, owner, as_owner, squads):
    season = Season(owner, squads)
    formations = season.outsiders(*[100] * 250, player=owner, name="N" * 70)
    season.fight(*formations)
    url = f"{formations[0].force.get_absolute_url()}list/"
    content = "".join(piece.format(f"{number}th") for number in range(250)) + "Total 7"

    def preview():
        return as_owner.post(url, {"file": SimpleUploadedFile("list", content.encode("cp1252"))})

    assert is_within_bounds("update a list: preview", preview)
    page = preview()
    for button in ("Read again", "See what changes"):
        request = partial(as_owner.post, *pressing(page, button))
        assert is_within_bounds(f"update a list: {button}", request)
