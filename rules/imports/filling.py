"""Reading the cells that a file's author has changed into a copy of the draft."""

from collections.abc import Collection, Sequence

from config.lib.tables import Grid
from rules.drafts.documents import Document, copy_of
from rules.imports.bases import EMPTY, Cells, FileBase, HeldCell, held_cells
from rules.imports.cells import purchases
from rules.imports.cells.columns import Column
from rules.imports.datasheets import Datasheets
from rules.imports.destinations import Destination
from rules.imports.faction_sheets import Entries, FactionSheet, Options, Rules
from rules.imports.matching import Matcher, Target
from rules.imports.pages import Answers, SheetPage, sheet_choices
from rules.imports.sheets import NAME

_ORDER = (Datasheets, Options, Entries, Rules, FactionSheet)
"""Each names rows of those before it."""

Place = tuple[int, int, str, str]
"""A cell's page number, line number, row key and column id."""


class Filling:
    """One reading of a file. It gives the three sides of a merge, by place.

    The cells at the places in ``kept`` stay as the draft has them.
    """

    def __init__(
        self,
        destination: Destination,
        document: Document,
        grids: Sequence[Grid],
        answers: Answers,
        base: FileBase | None,
        has_version: bool,
        kept: Collection[Place] = (),
    ) -> None:
        self.before = destination.draft(document)
        self.draft = destination.draft(copy_of(document))
        self.file_base = base
        self.kept = kept
        self.base: dict[Place, str] = {}
        self.mine: dict[Place, HeldCell] = {}
        self.theirs: dict[Place, HeldCell] = {}
        self.columns: dict[Place, tuple[Target, Column]] = {}
        for section, key, name in base.names if base else ():
            if section == "datasheet_kinds":  # sheets are titled with these
                self.draft.know_as(section, key, name)
        self.sheet_choices = sheet_choices(destination, self.draft, grids, answers)
        self.pages = self._pages(destination, answers)
        self.matcher = Matcher(self.draft, base, answers, has_version=has_version)
        self.targets = self.matcher.match(self.pages)
        self._fill_all()

    def _pages(self, destination: Destination, answers: Answers) -> list[SheetPage]:
        chosen = [choice for choice in self.sheet_choices if choice.title]
        sheets = [destination.sheet(self.draft, choice.title) for choice in chosen]
        pages = [
            SheetPage.read(c.grid, sheet, answers) for c, sheet in zip(chosen, sheets, strict=True)
        ]
        if destination.title:
            return pages
        return sorted(pages, key=lambda page: _ORDER.index(type(page.sheet)))

    def _fill_all(self) -> None:
        theirs = {target: self._theirs(target) for target in self.targets}
        for target in self.targets:
            self._rename(target)
        for page in self.pages:
            for target in self.targets:
                if target.page is page:
                    self._fill(target, theirs[target])
            self.draft.forget_kinds_listed()
        for page in self.pages:
            try:
                page.left_out += page.sheet.close(has_base=self.file_base is not None)
            except ValueError as error:
                page.table.refuse(0, "", str(error))

    def place_of(self, target: Target, column: Column) -> Place:
        return self.pages.index(target.page), target.line.number, target.key, column.id

    def _theirs(self, target: Target) -> Cells:
        """Write the row as it stands, and settle which of its cells the file has changed."""
        sheet = target.page.sheet
        typed = target.typed
        if target.base is not None and target.is_base_known and target.is_untouched:
            target.line.changed = []
            return {}
        draft = self.draft if target.is_new else self.before
        row = target.row if target.is_new else draft.by_key(sheet.section, target.key) or {}
        theirs = held_cells(draft, sheet, row)
        if target.base is None:
            target.base = theirs | self._cells_of_the_group(target)
        seen = target.base if target.is_base_known else theirs
        target.line.changed = [
            column
            for column, text in typed.items()
            if text != seen.get(column.id, EMPTY).text and (text or not target.is_new)
        ]
        return theirs

    def _cells_of_the_group(self, target: Target) -> Cells:
        """Give a row that was copied in the file the base of its group's cells."""
        ids = [each.id for each in target.page.sheet.columns if each.is_of_the_group]
        if not (ids and target.is_new and self.file_base):
            return {}
        group = target.key.partition(".")[0]
        rows = self.file_base.rows.get(target.page.sheet.section, {})
        sibling = next((cells for key, cells in rows.items() if key.startswith(f"{group}.")), {})
        return {each: sibling[each] for each in ids if each in sibling}

    def _rename(self, target: Target) -> None:
        if NAME in target.line.changed and self.place_of(target, NAME) not in self.kept:
            self.draft.rename(target.page.sheet.section, target.row, target.line.name)

    def _fill(self, target: Target, theirs: Cells) -> None:
        page = target.page
        line = target.line
        row = target.row
        if not (line.changed or target.is_new):
            return
        columns = (NAME, *page.sheet.columns)
        errors = len(page.table.errors)
        keyed = self.draft.by_keys()
        earlier = {} if target.is_new else {each: each.write(keyed, row) for each in columns}
        kept = [each for each in columns if self.place_of(target, each) in self.kept]
        for column in purchases.in_reading_order(line.changed, is_new=target.is_new):
            if column not in kept:
                self._read(target, column, line.cells[column])
        try:
            if len(page.table.errors) == errors:
                page.sheet.finish(row, line)
        except ValueError as error:
            page.refuse(line, error)
        for column in columns:
            value = column.write(keyed, row)
            # One cell can change another, as "Replace…" under Adds does.
            if column not in line.changed and value == earlier.get(column, value):
                continue
            if column not in kept:
                self._note(target, column, value, theirs[column.id])
            elif value != theirs[column.id].value:
                self._read(target, column, theirs[column.id].value)

    def _read(self, target: Target, column: Column, text: str) -> None:
        try:
            column.read(self.draft, target.row, text)
        except ValueError as error:
            target.page.refuse(target.line, error, column.title)

    def _note(self, target: Target, column: Column, value: str, theirs: HeldCell) -> None:
        place = self.place_of(target, column)
        is_typed = column in target.line.changed
        text = target.line.cells[column] if is_typed else column.write(self.draft, target.row)
        self.mine[place] = HeldCell(text, value)
        self.theirs[place] = theirs
        self.columns[place] = target, column
        if target.is_base_known:
            self.base[place] = (target.base or {}).get(column.id, EMPTY).value
