"""Builders and readers that tests share."""

import copy
import io
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier
from urllib.parse import urlencode

import openpyxl
from django.db import connection
from rest_framework.test import APIClient

from armies import writes
from armies.access.army_view import load_army
from config.accounts.tokens import issue_token
from config.web.live_forms import new_write_id
from rules import engine
from rules.drafts.publishing import publish
from rules.engine.legality.rosters import completed_army
from rules.models import Option, Ruleset
from rules.packs import read_pack, shipped_editions

HERE = Path(__file__).parent
ROOT = HERE.parent
PASSWORD = "brass-lantern-7"

PACKS = {
    pack.key: pack
    for pack in [
        *(editions[-1] for editions in shipped_editions()),
        *(read_pack(path.read_bytes()) for path in sorted(HERE.glob("packs/*.yaml"))),
    ]
}
RULES = {key: engine.compile_pack(pack) for key, pack in PACKS.items()}
UNIT_EXAMPLES = json.loads((HERE / "examples/units.json").read_text())
ARMY_EXAMPLES = json.loads((HERE / "examples/armies.json").read_text())
BOOK_EXAMPLES = json.loads((HERE / "examples/battlegroups.json").read_text())
CAREER_EXAMPLES = json.loads((HERE / "examples/careers.json").read_text())


def case_name(example):
    return example["case"]


def company(**changes):
    return copy.deepcopy(ARMY_EXAMPLES[0]["army"]) | changes


def large_company(size):
    """The company, with as many more rifle squads as make up the size."""
    army = company(cap=140 * size)
    squad = army["units"][1]
    extra = range(size - len(army["units"]))
    army["units"] += [squad | {"id": f"extra-{n}", "name": f"Extra {n}"} for n in extra]
    return army


def unit(type, figures, *picks, **fields):
    """A pick is an option's key, a (key, quantity) pair, or a ``Pick``."""
    picks = [(pick,) if isinstance(pick, str) else pick for pick in picks]
    picks = [engine.Pick(*pick) if isinstance(pick, tuple) else pick for pick in picks]
    return engine.Unit(type, figures, tuple(picks), **fields)


def squad(figures=3, *picks, quality="normal", morale="normal", weapon="rifle", **fields):
    basics = f"quality.{quality}", f"morale.{morale}", f"weapon.{weapon}"
    return unit("leader" if figures == 1 else "infantry", figures, *basics, *picks, **fields)


def formation(entry, *picks, id=""):
    """A unit of an army book, as the API takes it."""
    picks = [(pick, 1) if isinstance(pick, str) else pick for pick in picks]
    picks = [{"option": option, "quantity": quantity} for option, quantity in picks]
    return {"id": id, "entry": entry, "picks": picks}


def battlegroup(faction, *units, cap=3000):
    units = [formation(unit) if isinstance(unit, str) else unit for unit in units]
    units = [unit | {"id": unit["id"] or f"u{number}"} for number, unit in enumerate(units)]
    terms = {"ruleset": "battlegroups", "format": "tournament", "name": "Battlegroup"}
    return terms | {"faction": faction, "cap": cap, "units": units}


def altered(key, **changes):
    """A pack with rows changed: ``altered("squads", tables__special__options__medic__price=6)``."""
    document = PACKS[key].document()
    for path, value in changes.items():
        *steps, field = path.split("__")
        node = document
        for step in steps:
            if isinstance(node, list):
                node = next(row for row in node if row["key"] == step.replace("_", "-"))
            else:
                node = node[step]
        node[field] = value
    return engine.Pack.model_validate(document)


def altered_rules(key, **changes):
    return engine.compile_pack(altered(key, **changes))


def errors(result):
    return sorted(problem.code for problem in result.problems if problem.is_error)


def messages(result):
    return [problem.message for problem in result.problems]


def create_army(user, document):
    edition = Ruleset.objects.get(key=document["ruleset"]).live
    design = completed_army(edition.rules, engine.Army.from_document(document))
    return writes.create_army(actor=user, edition=edition, design=design).army


def sheet_of(army):
    return load_army(army.owner, army.pk)


def unit_url(army, key):
    return army.units.get(key=key).get_absolute_url()


def option_row(ruleset, key):
    table, row = key.split(".")
    return Option.objects.get(table__ruleset=ruleset, table__key=table, key=row)


def publish_change(ruleset, key, **values):
    Option.objects.filter(pk=option_row(ruleset, key).pk).update(**values)
    return publish(actor=None, ruleset=ruleset)


def api_as(user):
    client = APIClient()
    client.default_format = "json"
    if user:
        client.credentials(HTTP_AUTHORIZATION=f"Bearer {issue_token(user)}")
    return client


def edit(client, url, field, value, write_id=None, base=None, more=None, **headers):
    """Send one change as edit-queue.js does. Given no base, choose "Use mine" when asked."""
    data = {"field": field, "value": value, "write_id": write_id or new_write_id(), **(more or {})}

    def post(base):
        body = urlencode(data | {"base": base}, doseq=True)
        form = "application/x-www-form-urlencoded"
        return client.post(url, body, form, headers={"HX-Request": "true", **headers})

    if base is not None:
        return post(base)
    answer = post([])
    if answer.status_code == 409 and "conflict" in answer.json():
        return post(answer.json()["conflict"]["base"]["values"])
    return answer


def at_once(*jobs):
    """Run the jobs in threads that start together. Return each one's result or exception."""
    start = Barrier(len(jobs))

    def run(job):
        start.wait()
        try:
            return job()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"It did not happen within {seconds} seconds."
        time.sleep(0.01)


def without_random_ids(text):
    """Tokens and ids are random, and could hold a number that a test is looking for."""
    return re.sub(r"[\w-]{32,}|data:image[^\"]+|127\.0\.0\.1:\d+|localhost:\d+", "", text)


def workbook_of(*rows, merged=()):
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    for cells in merged:
        workbook.active.merge_cells(cells)
    workbook.save(buffer)
    return buffer.getvalue()
