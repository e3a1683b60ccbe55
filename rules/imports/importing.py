"""A faction's workbook, or one pasted sheet: what it would change, and doing so, all or nothing."""

import copy
import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.core.exceptions import ValidationError

from config.accounts.models import User
from config.lib.downloads import sheet_title
from config.lib.files import is_archive
from config.lib.text import decode, guess_encoding
from rules import drafts, uploads
from rules.drafts import Document
from rules.engine import CompileError
from rules.engine.compiler.sizes import size_flaws
from rules.engine.differences import Difference, differences
from rules.engine.pack import NAME_LENGTH
from rules.history import recording
from rules.imports.book import Book, named, singular
from rules.imports.cells import purchases
from rules.imports.cells.columns import Column, checked_length
from rules.imports.datasheets import Datasheets
from rules.imports.reading import Reading
from rules.imports.sheets import VERSION, Entries, FactionSheet, Line, Options, Rules, Sheet
from rules.models import Faction
from rules.publishing import check_organizer

MAX_ROWS = 1500
FIXED_SHEETS: list[type[Sheet]] = [Options, Entries, Rules, FactionSheet]
_FIXED = {singular(each.title): each for each in FIXED_SHEETS}
_FIXED |= {singular("Formations"): Entries, singular("Upgrades"): Options}
Pages = Mapping[str, Sequence[uploads.Row]]
"""Rows of text, by the title of their sheet."""


def book_of(faction: Faction, document: Document) -> Book:
    return Book(copy.deepcopy(document), faction.key, faction.ruleset.standing_of_new_rows)


def sheets_of(book: Book) -> list[Sheet]:
    """As the workbook has them."""
    kinds = [Datasheets(book, kind) for kind in book.rows("datasheet_kinds")]
    return [Entries(book), Options(book), *kinds, Rules(book), FactionSheet(book)]


@dataclass
class Target:
    reading: Reading
    line: Line
    row: Document
    is_new: bool

    def __post_init__(self) -> None:
        """As the row reads before the import renames anything that it mentions."""
        sheet = self.reading.sheet
        self.version = sheet.version_of(self.row)
        self.written = {
            column: uploads.tidy(column.write(sheet.book, self.row))
            for column in sheet.columns
            if column in self.line.cells
        }


class Import:
    def __init__(self, faction: Faction, document: Document, pages: Pages) -> None:
        self.book, self.refusals = book_of(faction, document), list[str]()
        self.changes: list[Difference] = []
        if sum(map(len, pages.values())) > MAX_ROWS:
            raise ValidationError(f"At most {MAX_ROWS:,} rows can be imported at once.")
        readings = [Reading(sheet) for sheet in self._sheets(pages)]
        for reading, rows in zip(readings, pages.values(), strict=True):
            reading.read(rows)
        self._is_first = not self.book.entries
        order = [Datasheets, *FIXED_SHEETS]
        readings.sort(key=lambda reading: order.index(type(reading.sheet)))
        # Every row is there before any cell is read, so that each can name the others.
        targets = [target for reading in readings for target in self._targets(reading)]
        for target in targets:
            self._fill(target)
        for reading in readings:
            if isinstance(reading.sheet, Datasheets):
                reading.sheet.link_mentions()
        self.skipped = [line for reading in readings for line in reading.skipped]
        self.refusals += [line for reading in readings for line in reading.refusals]
        if not targets and not self.refusals:
            self.refusals.append("There are no rows under the header.")
        if not self.refusals:
            self._compare(document)

    def _sheets(self, pages: Pages) -> list[Sheet]:
        """Any sheet but the fixed ones is a kind of datasheet."""
        book, fixed = self.book, _FIXED
        kinds = book.rows("datasheet_kinds")
        for title in pages:
            if not _kinds_titled(title, kinds) and singular(title) not in fixed:
                book.add(kinds, title[:NAME_LENGTH])
        return [
            fixed[singular(title)](book)
            if singular(title) in fixed
            else Datasheets(book, _kinds_titled(title, kinds)[0])
            for title in pages
        ]

    def _targets(self, reading: Reading) -> list[Target]:
        targets: dict[int, Target] = {}
        for line in reading.lines:
            try:
                checked_length(line.name, NAME_LENGTH)
                row, is_new = reading.sheet.row_for(line)
            except ValueError as error:
                reading.refuse(line.number, f"Name: {error}")
                continue
            first = targets.setdefault(id(row), Target(reading, line, row, is_new))
            if first.line is not line:
                reading.refuse(
                    line.number,
                    f"Name: row {first.line.number} is about “{row['name']}” too. "
                    "Give one of them another name, or a Key of its own.",
                )
        return list(targets.values())

    def _fill(self, target: Target) -> None:
        reading, line, row = target.reading, target.line, target.row
        sheet, before = reading.sheet, copy.deepcopy(target.row)
        version, stored, written = line.cells.get(VERSION), target.version, target.written
        refusals = len(reading.refusals)
        row["name"] = line.name if line.key else row["name"]
        for column in sorted(written, key=_goes_last):
            if line.cells[column] != written[column] or (target.is_new and line.cells[column]):
                try:
                    column.read(self.book, row, line.cells[column])
                except ValueError as error:
                    reading.refuse(line.number, f"{column.title}: {error}")
        try:
            if len(reading.refusals) == refusals:
                sheet.finish(row, line)
        except ValueError as error:
            reading.refuse(line.number, str(error))
        if not version or self._is_first:  # an empty faction has nothing to lose
            return
        if target.is_new and line.key:
            reading.refuse(
                line.number,
                f"Version: “{line.name}” has been removed since you downloaded it, "
                "or is another faction's. Clear this cell to add it.",
            )
        if target.is_new or version == stored or row == before:
            return
        if sheet.version_of(row) == version:  # only the draft's has changed, and that stands
            row.clear()
            row.update(before)
            reading.skipped.append(f"{sheet.title}, row {line.number}: {row['name']} is newer here")
        else:
            reading.refuse(
                line.number,
                f"Version: someone has changed “{before['name']}” since you downloaded it. "
                "Download it again, or clear this cell to overrule them.",
            )

    def _compare(self, document: Document) -> None:
        try:
            after = drafts.as_pack(self.book.document)
            self.refusals += map(str, size_flaws(after))
            self.changes = differences(drafts.as_pack(document), after)
        except CompileError as error:
            self.refusals += map(str, error.flaws)

    @property
    def bare(self) -> list[str]:
        """The datasheets and options that it mentions, and that are only a name so far."""
        return [
            row["name"]
            for row in self.book.bare
            if {"kind", "max_quantity"} & row.keys() and not {"lines", "price"} & row.keys()
        ]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.changes).encode()).hexdigest()


def title_of_kind(name: str) -> str:
    """Its sheet's, which must not be that of a fixed one."""
    is_taken = singular(name) in _FIXED
    return sheet_title(f"{name} datasheets" if is_taken else name)


def _kinds_titled(title: str, kinds: list[Document]) -> list[Document]:
    return [kind for kind in kinds if title_of_kind(kind["name"]) == title] or named(title, kinds)


def _goes_last(column: Column) -> bool:
    """A choice in an entry's contents adds to its options."""
    return column is purchases.CONTAINS


def import_pages(*, actor: User, faction: Faction, pages: Pages, previewed: str) -> Import:
    """``previewed`` is the digest of the import that the actor was shown."""
    check_organizer(actor, faction.ruleset)
    with recording(actor, faction.ruleset, f"Imported into {faction}") as document:
        planned = Import(faction, document, pages)
        if planned.refusals:
            raise ValidationError(planned.refusals)
        if planned.digest != previewed:
            raise ValidationError("This is not what was previewed. Check the changes again.")
        drafts.load_document(faction.ruleset, planned.book.document)
    return planned


def pages_in(
    data: bytes, title: str, encoding: str = "", languages: Sequence[str] = ()
) -> dict[str, list[uploads.Row]]:
    """With a title, the file is that one sheet. Without, it is a workbook."""
    if is_archive(data):
        pages = uploads.titled_sheets(data)
        if not title:
            return pages
        same = [rows for name, rows in pages.items() if singular(name) == singular(title)]
        if not same and len(pages) != 1:
            raise ValidationError(f"The workbook has no sheet named {title}.")
        return {title: (same or [*pages.values()])[0]}
    if not title:
        raise ValidationError("This is no workbook. Say which sheet it is.")
    text = decode(data, encoding or guess_encoding(data, languages))
    readings = uploads.delimited_readings(text)
    return {title: max(readings, key=_evenness, default=[])}


def _evenness(rows: Sequence[uploads.Row]) -> int:
    """The right delimiter cuts the most rows into the same number of cells."""
    return max(Counter(len(cells) for _, cells in rows if len(cells) > 1).values(), default=0)
