"""Which row of the draft each typed line is about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from rules.drafts.documents import Document
from rules.engine import NAME_LENGTH
from rules.imports.bases import EMPTY, UNKNOWN, Cells, FileBase, HeldCell
from rules.imports.cells.columns import Column, checked_length
from rules.imports.faction_draft import FactionDraft
from rules.imports.names import CloseNames, folded
from rules.imports.pages import Answers, SheetPage, field_name
from rules.imports.sheets import KEY, NAME, ColumnError, TypedLine

MINE = "mine"
THEIRS = "theirs"


@dataclass
class CellConflict:
    """A cell that the file and someone else have both changed."""

    page: str
    number: int
    row: str
    column: str
    mine: str
    theirs: str
    choice: str = ""

    @property
    def name(self) -> str:
        return field_name("conflict", self.page, self.row, self.column, self.mine, self.theirs)

    def answered(self, answers: Answers) -> "CellConflict":
        choice = answers.get("all_conflicts") or answers.get(self.name)
        return replace(self, choice=choice if choice in (MINE, THEIRS) else "")


@dataclass
class NameSuggestion:
    """A new name that is close to that of a row."""

    name: str
    number: int
    typed: str
    rows: list[str]
    is_taken: bool


@dataclass(eq=False)
class Target:
    page: SheetPage
    line: TypedLine
    row: Document = field(default_factory=dict)
    key: str = ""
    is_new: bool = False
    may_rename: bool = False
    base: Cells | None = None
    """What its author was looking at. None means the draft as it stands."""
    is_base_known: bool = True
    """If not, the cells of ``base`` are absent, and any difference is a conflict."""

    @property
    def typed(self) -> dict[Column, str]:
        """Return the line's cells, in the order in which they are read."""
        cells = self.line.cells
        named = {NAME: self.line.name} if self.may_rename and self.line.name else {}
        return named | {each: cells[each] for each in self.page.sheet.columns if each in cells}

    @property
    def is_untouched(self) -> bool:
        base = self.base or {}
        cells = self.typed.items()
        return all(text == base.get(each.id, EMPTY).text for each, text in cells)


class Matcher:
    def __init__(
        self, draft: FactionDraft, base: FileBase | None, answers: Answers, *, has_version: bool
    ) -> None:
        """Start matching. Without ``has_version``, the Version column means nothing."""
        self.draft = draft
        self.answers = answers
        self.base = base or FileBase()
        self.has_version = has_version
        self.conflicts: list[CellConflict] = []
        self.suggestions: list[NameSuggestion] = []
        self.gone: list[Target] = []
        self._claims: dict[object, TypedLine] = {}
        self._keys_by_name: dict[tuple[str, str], list[str]] = defaultdict(list)
        for section, rows in self.base.rows.items():
            for key, cells in rows.items():
                self._keys_by_name[section, folded(cells[NAME.id].text)].append(key)

    def match(self, pages: Sequence[SheetPage]) -> list[Target]:
        """Find or add the row of every line, so that each cell can then name any of them."""
        found = [self._by_key(page, line) for page in pages for line in page.lines]
        targets = [target for target in found if target]
        self._learn_names(targets)
        renamed = {id(target.row) for target in targets if _gives_up_its_name(target)}
        for target in targets:
            if not (target.row or target.line.key or target.is_new):
                self._by_name(target, renamed)
        return [each for page in pages for each in self._add_the_rest(page, targets)]

    @contextmanager
    def _refusing(self, target: Target) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            target.page.refuse(target.line, error)
            target.line.is_refused = True

    def _claim(self, target: Target, what: object) -> None:
        first = self._claims.setdefault(what, target.line)
        if first is target.line:
            return
        if target.line.key and target.line.key == first.key:
            message = f"Row {first.number} has this key too. Clear this cell to add a new row."
            raise ColumnError(KEY, message)
        raise ValueError(f"Row {first.number} is about the same row. Give one another name.")

    def _take(self, target: Target, row: Document) -> None:
        sheet = target.page.sheet
        self._claim(target, id(row))
        sheet.claimed.add(id(row))
        target.row = row
        target.key = self.draft.key_of(sheet.section, row)

    def _by_key(self, page: SheetPage, line: TypedLine) -> Target | None:
        """Follow the line's key, or the base's. A row that has gone since is not added again."""
        sheet = page.sheet
        target = Target(page, line, may_rename=True)
        with self._refusing(target):
            if line.error:
                raise line.error
            if not checked_length(line.name, NAME_LENGTH) and not line.key:
                raise ValueError("It is empty.")
            self._claim(target, sheet.identity(line))
            target.key = self._key_of(target)
            row = sheet.row_with(target.key) if target.key else None
            self._find_base(target, row)
            if row:
                self._take(target, row)
            elif target.base is not None and not self._is_added_again(target):
                self.gone.append(target)
                return None
            return target
        return None

    def _key_of(self, target: Target) -> str:
        sheet = target.page.sheet
        line = target.line
        key = self.base.keys.get(sheet.identity(line))
        if key:
            target.may_rename = bool(line.key)
            return key
        if line.key:
            return sheet.whole_key(line.key)
        # The Key column has been deleted, but the file still knows its rows by their old names.
        keys = self._keys_by_name[sheet.section, folded(line.name)]
        return keys[0] if line.version and KEY not in line.cells and len(keys) == 1 else ""

    def _find_base(self, target: Target, row: Document | None) -> None:
        sheet = target.page.sheet
        line = target.line
        was_imported = sheet.identity(line) in self.base.keys
        if was_imported or (line.version and self.has_version):
            target.base = self.base.cells_of(sheet.section, target.key)
        is_copy = line.version == self.base.token  # of another row, with a new key or none
        if target.base is None and target.key and line.version and self.has_version and not is_copy:
            self._find_base_by_digest(target, row)

    def _find_base_by_digest(self, target: Target, row: Document | None) -> None:
        """Use the Version of an earlier release's file, which tells which side is unchanged."""
        sheet = target.page.sheet
        line = target.line
        typed = target.typed
        if row:
            stored = {each: each.write(self.draft, row) for each in (NAME, *sheet.columns)}
            if sheet.has_digest(line, stored):
                return
        if sheet.has_digest(line, typed):
            target.base = {each.id: HeldCell(text, UNKNOWN) for each, text in typed.items()}
        else:
            target.base = {}
            target.is_base_known = False

    def _is_added_again(self, target: Target) -> bool:
        page = target.page
        line = target.line
        if not target.is_untouched:
            conflict = CellConflict(page.title, line.number, line.name, "", "changed", "removed")
            self.conflicts.append(conflict.answered(self.answers))
            if self.conflicts[-1].choice == MINE:
                target.base = None
                target.is_base_known = True
                target.is_new = True
                return True
        page.leave_out(line.number, f"“{line.name}”, which has been removed since")
        return False

    def _learn_names(self, targets: Sequence[Target]) -> None:
        """Let cells name rows as the file knows them. A name that a line bears is that line's."""
        found = [target for target in targets if target.row]
        current = [(each.page.sheet.section, each.key, each.row["name"]) for each in found]
        borne = {(each.page.sheet.section, folded(each.line.name)) for each in targets}
        for section, key, name in [*self.base.names, *current]:
            if (section, folded(name)) not in borne:
                self.draft.know_as(section, key, name)
        for target in [*found, *self.gone]:
            if target.line.name:
                self.draft.know_as(target.page.sheet.section, target.key, target.line.name)

    def _by_name(self, target: Target, renamed: set[int]) -> None:
        with self._refusing(target):
            row = target.page.sheet.find(target.line)
            if row and id(row) not in renamed:
                target.may_rename = False
                self._take(target, row)

    def _add_the_rest(self, page: SheetPage, targets: Sequence[Target]) -> Iterator[Target]:
        close_names = page.sheet.close_names()
        for target in targets:
            if target.page is not page or target.line.is_refused:
                continue
            if target.row:
                yield target
                continue
            with self._refusing(target):
                if not target.line.name:
                    raise ValueError("No row has this key, so a name is needed.")
                yield from self._as_suggested(target, close_names) or [self._added(target)]

    def _as_suggested(self, target: Target, close_names: CloseNames) -> list[Target]:
        """Return a target for each row that the organizer has said that a close name means."""
        sheet = target.page.sheet
        line = target.line
        rows = [row for row in close_names.of(line.name) if sheet.may_mean(line, row)]
        if not rows:
            return []
        name = field_name("same", sheet.identity(line), [row["key"] for row in rows])
        is_taken = name in self.answers or "all_same" in self.answers
        names = [row["name"] for row in rows]
        self.suggestions.append(NameSuggestion(name, line.number, line.name, names, is_taken))
        targets = []
        for row in rows if is_taken else ():
            targets.append(Target(target.page, line))
            self._take(targets[-1], row)
        return targets

    def _added(self, target: Target) -> Target:
        self._take(target, target.page.sheet.add(target.line))
        target.is_new = True
        target.may_rename = False
        return target


def _gives_up_its_name(target: Target) -> bool:
    name = target.line.name
    return bool(target.row and name) and folded(name) != folded(target.row["name"])
