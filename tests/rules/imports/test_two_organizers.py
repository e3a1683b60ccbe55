"""Two organizers edit by form, paste, old workbook and Undo, in any order.

Every typed value is unique. A plain table of cells says what the draft must then hold.
"""

import itertools
import random
from dataclasses import dataclass, field

import pytest
from django.urls import reverse

from rules.admin.scope import change_url
from rules.drafts import documents
from tests.html_forms import pressing, submit
from tests.rules.workbench import Workbench, download, upload

pytestmark = pytest.mark.slow

STEPS = 60
COLUMNS = {
    "Entries": ["Name", "Cost", "Description"],
    "Options": ["Name", "Cost"],
    "Unit": ["Name", "Move", "Armor"],
}
FIELDS = {"Name": "name", "Cost": "price", "Description": "description"}


@dataclass
class Organizer:
    bench: Workbench
    form: tuple | None = None
    """The row whose page is open, that page, and the cells as they were then."""
    workbook: object = None
    places: dict = field(default_factory=dict)
    """The number of each row in the workbook."""
    typed: dict = field(default_factory=dict)
    bases: list = field(default_factory=list)
    """The workbook's cells as downloaded and as imported, each with the id of its import."""


class Club:
    def __init__(self, benches, seed):
        self.random, self.numbers = random.Random(seed), itertools.count(1000)
        self.organizers = [Organizer(bench) for bench in benches]
        bench, self.ruleset = benches[0], benches[0].ruleset
        self.faction = bench.add_faction("League")
        entries = "Name;Cost;Contains;Options\nFoot;1;5 Pike;Drum\nHorse;2;Lancer, Pike;Flag"
        bench.paste(self.faction, "entries", entries)
        bench.paste(self.faction, "options", "Name;Cost\nDrum;3\nFlag;4")
        bench.paste(
            self.faction, "datasheets", "Name;Move;Armor\nPike;5;6\nLancer;7;8", kind="Unit"
        )
        self.cells, self.changes, self.conflicts = self.stored(), {}, 0

    def stored(self):
        document = documents.document_of(self.ruleset)
        [table], [faction] = document["tables"], document["factions"]
        sheets = {
            "Entries": faction["entries"],
            "Options": table["options"],
            "Unit": document["datasheets"],
        }
        return {
            (sheet, row["key"], column): (
                row.get(FIELDS[column], "") if column in FIELDS else row["lines"][0][column]
            )
            for sheet, rows in sheets.items()
            for row in rows
            for column in COLUMNS[sheet]
        }

    def new_value(self, column):
        return f"Row{next(self.numbers)}" if column == "Name" else str(next(self.numbers))

    def row(self, sheet, key):
        options, datasheets = self.ruleset.tables.get().options, self.ruleset.datasheets
        rows = {"Entries": self.faction.entries, "Options": options, "Unit": datasheets}
        return rows[sheet].get(key=key)

    def expect(self, values):
        """Note what the last step must have done. None removes a cell."""
        changed = {c: (self.cells.get(c), v) for c, v in values.items() if self.cells.get(c) != v}
        self.cells = {c: v for c, v in (self.cells | values).items() if v is not None}
        if changed:
            change = self.ruleset.draft_changes.first().pk
            self.changes[change] = changed
            return change
        return None

    def open_a_form(self, who):
        cell = self.random.choice(sorted(self.cells))
        url = change_url(self.row(*cell[:2]))
        who.form = cell, url, who.bench.client.get(url), self.cells[cell]

    def save_the_form(self, who):
        if not who.form:
            return
        (cell, url, page, seen), who.form = who.form, None
        if cell not in self.cells or change_url(self.row(*cell[:2])) != url:
            return
        labels = {each.label: each.name for each in page.context["adminform"].form}
        value = self.new_value(cell[2])
        response = submit(
            who.bench.client, url, {FIELDS.get(cell[2]) or labels[cell[2]]: value}, page
        )
        if self.cells[cell] == seen:
            self.expect({cell: value})
        else:
            assert "while you had the page open" in response.text
            self.conflicts += 1

    def paste(self, who):
        sheet, key, column = cell = self.random.choice([c for c in self.cells if c[2] != "Name"])
        value = self.new_value(column)
        text = f"Name,{column}\n{self.cells[sheet, key, 'Name']},{value}"
        if sheet == "Unit":
            who.bench.paste(self.faction, "datasheets", text, kind="Unit")
        else:
            who.bench.paste(self.faction, sheet.lower(), text)
        self.expect({cell: value})

    def delete_an_entry(self, who):
        keys = sorted({key for _, key, _ in self.cells if key.startswith("row")})
        for key in self.random.sample(keys, min(len(keys), 1)):
            url = reverse("admin:rules_entry_delete", args=[self.row("Entries", key).pk])
            who.bench.client.post(url, {"post": "yes"})
            self.expect({("Entries", key, column): None for column in COLUMNS["Entries"]})

    def download(self, who):
        who.workbook, who.typed = download(who.bench, self.faction), dict(self.cells)
        who.bases = [(None, dict(self.cells))]
        who.places = {
            (sheet, row[-2].rpartition(".")[2]): number
            for sheet in COLUMNS
            for number, row in enumerate(list(who.workbook[sheet].values)[1:], 2)
        }

    def _type(self, who, cell, value):
        sheet = who.workbook[cell[0]]
        column = [each.value for each in sheet[1]].index(cell[2]) + 1
        sheet.cell(who.places[cell[:2]], column, value)
        who.typed[cell] = value

    def edit_the_workbook(self, who):
        if not who.workbook:
            self.download(who)
        for cell in self.random.sample(sorted(who.typed), 3):
            # Without a key, another name is another row.
            if cell[2] != "Name" or cell in who.bases[0][1]:
                self._type(who, cell, self.new_value(cell[2]))

    def add_to_the_workbook(self, who):
        if not who.workbook:
            self.download(who)
        name = self.new_value("Name")
        who.places["Entries", name.lower()] = who.workbook["Entries"].max_row + 1
        for column, value in {"Name": name, "Cost": "9", "Description": ""}.items():
            self._type(who, ("Entries", name.lower(), column), value)

    def upload(self, who):
        if not who.workbook:
            return
        base = who.bases[-1][1]
        mine = {cell: value for cell, value in who.typed.items() if value != base.get(cell)}
        gone = {cell for cell in mine if cell in base and cell not in self.cells}
        both = {c for c in mine.keys() - gone if self.cells.get(c) not in (base.get(c), mine[c])}
        page = upload(who.bench, self.faction, who.workbook)
        conflicts = page.context["plan"].conflicts
        assert sorted((each.mine, each.theirs) for each in conflicts if each.column) == sorted(
            (mine[cell], self.cells[cell]) for cell in both
        )
        assert len(conflicts) == len(both) + len({cell[:2] for cell in gone})
        self.conflicts += len(conflicts)
        side = self.random.choice(["mine", "theirs"])
        url, fields = pressing(page, "Update the preview")
        answers = {each.name: side if each.column else "theirs" for each in conflicts}
        page = who.bench.client.post(url, fields | answers) if conflicts else page
        if "Import into the draft" in page.text:
            who.bench.apply(page)
            kept = gone | both if side == "theirs" else gone
            change = self.expect({c: value for c, value in mine.items() if c not in kept})
            who.bases.append((change, dict(who.typed)))
        else:
            assert all(self.cells.get(cell) == value for cell, value in mine.items())

    def undo(self, who):
        if not self.changes:
            return
        change = self.random.choice(sorted(self.changes)[-4:])
        cells = self.changes[change]
        url = reverse("admin:draft-history", args=[self.ruleset.pk])
        response = who.bench.client.post(url, {"undo": change}, follow=True)
        if any(self.cells.get(cell) != after for cell, (_, after) in cells.items()):
            assert "has been changed since" in response.text
            return
        del self.changes[change]
        self.expect({cell: before for cell, (before, _) in cells.items()})
        who.bases = list(itertools.takewhile(lambda each: each[0] != change, who.bases))


ACTIONS = {
    Club.open_a_form: 3,
    Club.save_the_form: 3,
    Club.paste: 2,
    Club.delete_an_entry: 1,
    Club.download: 0.3,
    Club.edit_the_workbook: 3,
    Club.add_to_the_workbook: 1,
    Club.upload: 4,
    Club.undo: 2,
}


@pytest.mark.parametrize("seed", range(3))
def test_each_cell_ends_as_its_last_author_meant(bench, browser_of, rival, seed):
    bench.ruleset.organizers.add(rival)
    club = Club([bench, Workbench(browser_of(rival), bench.ruleset)], seed)
    for action in club.random.choices(list(ACTIONS), list(ACTIONS.values()), k=STEPS):
        action(club, club.random.choice(club.organizers))
        assert club.stored() == club.cells, action
    assert club.conflicts
