"""What a file is imported into: a faction's workbook, one of its sheets, or a price list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.core.exceptions import ValidationError

from config.accounts.models import User
from config.lib.downloads import Cell, sheet_title
from config.lib.files import is_archive
from config.lib.tables import Grid, grids_in, read_workbook
from config.lib.tables.headers import ROWS_BEFORE_HEADER
from rules.drafts import documents
from rules.drafts.documents import Document
from rules.engine import NAME_LENGTH
from rules.imports.bases import FileBase, keep_download
from rules.imports.datasheets import Datasheets
from rules.imports.faction_draft import FactionDraft
from rules.imports.faction_sheets import Entries, FactionSheet, Options, Rules
from rules.imports.names import singular
from rules.imports.prices import RULESET_LISTS, TableOptions
from rules.imports.sheets import NAME, Sheet
from rules.models import Faction, Ruleset, Table, ruleset_of

_TITLES: dict[str, type[Sheet]] = {
    Entries.title: Entries,
    "Formations": Entries,
    Options.title: Options,
    "Upgrades": Options,
    Rules.title: Rules,
    FactionSheet.title: FactionSheet,
}
_FIXED = {singular(title): sheet for title, sheet in _TITLES.items()}
_UNNAMED = re.compile(r"(?i)(sheet|tabelle|feuil|hoja|foglio|blad|arkusz|list|лист) ?\d+")


class Upload(NamedTuple):
    data: bytes
    encoding: str = ""
    languages: Sequence[str] = ()


@dataclass
class Destination:
    place: Faction | Table | Ruleset
    title: str = ""
    """The title of the one sheet that it takes. Without a title it takes a whole workbook."""

    def __str__(self) -> str:
        return str(self.place) if isinstance(self.place, Faction) else self.title

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.place)

    @property
    def scope(self) -> str:
        """Name what a download is of. Its token means nothing to any other destination."""
        if isinstance(self.place, Ruleset):
            return self.title
        return f"{self.place._meta.model_name}:{self.place.key}"

    def draft(self, document: Document) -> FactionDraft:
        key = self.place.key if isinstance(self.place, Faction) else ""
        return FactionDraft(document, key, self.ruleset.standing_of_new_rows)

    def is_empty(self, draft: FactionDraft) -> bool:
        if isinstance(self.place, Faction):
            return not draft.entries
        return not self.sheet(draft, self.title).rows()

    def sheet(self, draft: FactionDraft, title: str) -> Sheet:
        """Return the sheet with this title. In a faction, any other is a kind of datasheet."""
        if isinstance(self.place, Table):
            return TableOptions(draft, self.place)
        if isinstance(self.place, Ruleset):
            return next(each for each in RULESET_LISTS.values() if each.title == title)(draft)
        fixed = _FIXED.get(singular(title))
        if fixed:
            return fixed(draft)
        try:
            kind = _kind_titled(draft, title) or draft.add("datasheet_kinds", title[:NAME_LENGTH])
        except ValueError as error:
            raise ValidationError(str(error)) from None
        return Datasheets(draft, kind)

    def grids(self, document: Document, upload: Upload) -> list[Grid]:
        data, encoding, languages = upload
        if is_archive(data) and not self.title:
            return read_workbook(data)
        # A new kind of datasheet must not get into the document.
        kinds = list(document.get("datasheet_kinds", ()))
        draft = self.draft(document | {"datasheet_kinds": kinds})
        return grids_in(data, self.sheet(draft, self.title or Entries.title), encoding, languages)

    def titles(self, draft: FactionDraft) -> list[str]:
        """List the sheets that it has."""
        if self.title:
            return [self.title]
        kinds = [title_of_kind(kind["name"]) for kind in draft.rows("datasheet_kinds")]
        return [Entries.title, Options.title, *kinds, Rules.title, FactionSheet.title]

    def titles_for(self, draft: FactionDraft, grids: Sequence[Grid]) -> list[str]:
        """Say as which sheet each grid is read. The title is empty for one that is left out."""
        shown = [grid for grid in grids if not grid.is_hidden]
        if not self.title:
            return [
                grid.title if grid in shown and _is_a_sheet(draft, grid) else "" for grid in grids
            ]
        same = [grid for grid in shown if singular(grid.title) == singular(self.title)]
        best = next(iter(same or shown), None)
        return [self.title if grid is best else "" for grid in grids]

    def download(self, user: User) -> list[tuple[str, list[list[Cell]]]]:
        """Write its sheets, and keep them as the base of their upload."""
        draft = self.draft(documents.document_of(self.ruleset))
        if self.title:
            sheets = {self.title: self.sheet(draft, self.title)}
        else:
            kinds = [Datasheets(draft, kind) for kind in draft.rows("datasheet_kinds")]
            every = [Entries(draft), Options(draft), *kinds, Rules(draft), FactionSheet(draft)]
            sheets = dict(zip(self.titles(draft), every, strict=True))
        token = keep_download(user, self.ruleset, self.scope, FileBase.of(draft, sheets.values()))
        return [(title, sheet.table(token)) for title, sheet in sheets.items()]


def title_of_kind(name: str) -> str:
    """Return the title of its sheet, which must not be that of a fixed one."""
    return sheet_title(f"{name} datasheets" if singular(name) in _FIXED else name)


def _kind_titled(draft: FactionDraft, title: str) -> Document | None:
    titled = [
        kind for kind in draft.rows("datasheet_kinds") if title_of_kind(kind["name"]) == title
    ]
    return next(iter(titled or draft.named("datasheet_kinds", title)), None)


def _is_a_sheet(draft: FactionDraft, grid: Grid) -> bool:
    """Tell a sheet of ours, or a new kind of datasheet, from a sheet of notes."""
    if singular(grid.title) in _FIXED or _kind_titled(draft, grid.title):
        return True
    if not grid.title or _UNNAMED.fullmatch(grid.title):
        return False
    return any(
        len(row.filled) > 1 and (NAME.is_headed(cell) or singular(cell) == singular(grid.title))
        for row in grid.rows[:ROWS_BEFORE_HEADER]
        for cell in row.filled
    )
