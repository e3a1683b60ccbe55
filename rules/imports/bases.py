"""What a downloaded file held. It is the base of that file's upload."""

import json
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Q

from config.accounts import rate_limits
from config.accounts.models import User
from config.lib.downloads import version_of
from config.lib.tables import Grid, tidy
from rules.drafts.documents import Document
from rules.imports.cells.columns import Column
from rules.imports.faction_draft import FactionDraft
from rules.imports.sheets import FURTHER_LINE, NAME, Sheet
from rules.models import Download, DraftChange, Ruleset

DOWNLOADS_KEPT = 200
_TOKEN = re.compile(r"d[0-9a-f]{16}")
_ROW_DIGEST = re.compile(r"v[0-9a-f]{10}")
"""Files of earlier releases have one of these in each row, in place of a token."""
_NAMED_IN_CELLS = ("categories", "numbers", "tags", "factions", "tables", "datasheet_kinds")


class HeldCell(NamedTuple):
    text: str
    """The cell as the file has it."""
    value: str
    """The cell with keys for names, so that it is the same after a rename."""


EMPTY = HeldCell("", "")
UNKNOWN = "\N{REPLACEMENT CHARACTER}"
"""The value of a cell that was never compared with the draft. It equals no other."""
Cells = dict[str, HeldCell]
"""A row's cells, by the id of the column."""


def held_cell(draft: FactionDraft, column: Column, row: Document) -> HeldCell:
    written = column.write(draft, row)
    if not written:
        return EMPTY
    text = FURTHER_LINE.join(map(tidy, written.split(FURTHER_LINE)))
    return HeldCell(text, column.write(draft.by_keys(), row))


def held_cells(draft: FactionDraft, sheet: Sheet, row: Document) -> Cells:
    return {column.id: held_cell(draft, column, row) for column in (NAME, *sheet.columns)}


@dataclass
class FileBase:
    rows: dict[str, dict[str, Cells]] = field(default_factory=dict)
    """The rows' cells, by section and then by key."""
    names: list[tuple[str, str, str]] = field(default_factory=list)
    """Each a section, a key, and a name by which the file's cells may know that row."""
    keys: dict[str, str] = field(default_factory=dict)
    """The row that each line has become, if it was typed in and imported."""
    token: str = ""
    is_foreign: bool = False
    """The file's Versions say nothing about this draft."""

    @classmethod
    def of(cls, draft: FactionDraft, sheets: Iterable[Sheet]) -> "FileBase":
        base = cls()
        for section in _NAMED_IN_CELLS:
            rows = filter(draft.is_open, draft.rows(section))
            base.names += [(section, row["key"], row["name"]) for row in rows]
        for sheet in sheets:
            for row in sheet.rows():
                key = draft.key_of(sheet.section, row)
                base.hold(sheet.section, key, held_cells(draft, sheet, row))
        return base

    @classmethod
    def from_json(cls, held: Document) -> "FileBase":
        for rows in held["rows"].values():
            for key, cells in rows.items():
                rows[key] = {column: HeldCell(*cell) for column, cell in cells.items()}
        return cls(**held | {"names": [tuple(each) for each in held["names"]]})

    def hold(self, section: str, key: str, cells: Cells) -> None:
        self.rows.setdefault(section, {})[key] = cells
        self.names.append((section, key, cells[NAME.id].text))

    def cells_of(self, section: str, key: str) -> Cells | None:
        return self.rows.get(section, {}).get(key)


def keep_download(user: User, ruleset: Ruleset, scope: str, base: FileBase) -> str:
    """Keep what a file holds, and return the token for its Version column."""
    base.token = f"d{secrets.token_hex(8)}"
    _keep(user, ruleset, base, token=base.token, scope=scope)
    return base.token


def keep_import(
    ruleset: Ruleset, scope: str, base: FileBase, token: str, user: User, change: DraftChange | None
) -> None:
    """Keep a file as it was imported, which is the base of that person's next upload of it."""
    _keep(user, ruleset, base, token=token, scope=scope, imported_by=user, change=change)


def _keep(user: User, ruleset: Ruleset, base: FileBase, **fields: object) -> None:
    base.names = list(dict.fromkeys(base.names))
    held = vars(base)
    rate_limits.spend_bytes(user, len(json.dumps(held)))
    ruleset.downloads.create(held=held, **fields)
    oldest = ruleset.downloads.values_list("pk", flat=True)[DOWNLOADS_KEPT:]
    ruleset.downloads.filter(pk__in=list(oldest)).delete()


def token_in(grids: Sequence[Grid]) -> str:
    """Find which download a file comes from. It is empty for a file that people typed."""
    cells = [cell for grid in grids for row in grid.rows for cell in row.cells if len(cell) < 20]
    tokens = Counter(filter(_TOKEN.fullmatch, cells))
    if tokens:
        return tokens.most_common(1)[0][0]
    digests = sorted(set(filter(_ROW_DIGEST.fullmatch, cells)))
    return version_of(digests) if digests else ""


def base_for(ruleset: Ruleset, scope: str, token: str, user: User) -> FileBase | None:
    mine = Q(imported_by=None) | Q(imported_by=user)
    download = ruleset.downloads.filter(mine, token=token, scope=scope).first()
    return FileBase.from_json(download.held) if download else None


def is_of_another(ruleset: Ruleset, scope: str, token: str) -> bool:
    """Say whether the file was downloaded from another faction, table or game."""
    downloads = Download.objects.filter(token=token, imported_by=None)
    return downloads.exclude(ruleset=ruleset, scope=scope).exists()
