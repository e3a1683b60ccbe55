"""What a file would change in a draft, and doing so, all or nothing."""

import hashlib
from functools import cached_property, partial

from django.core.exceptions import ValidationError
from django.db import transaction

from config.accounts.models import User
from config.lib.merge import merge
from rules.drafts.draft import Draft
from rules.drafts.history import save_document
from rules.drafts.publishing import check_organizer
from rules.engine import CompileError, Difference, differences, size_errors
from rules.imports import bases
from rules.imports.bases import EMPTY, Cells, FileBase, HeldCell
from rules.imports.destinations import Destination, Upload
from rules.imports.filling import Filling, Place
from rules.imports.matching import MINE, CellConflict, NameSuggestion, Target
from rules.imports.pages import Answers
from rules.imports.sheets import NAME


class Import:
    """Reads the file once to learn what it says, and again if some of that must give way."""

    def __init__(
        self,
        user: User,
        destination: Destination,
        draft: Draft,
        upload: Upload,
        answers: Answers,
    ) -> None:
        document = draft.document
        grids = destination.grids(document, upload)
        self.destination = destination
        self.draft = draft
        self.answers = answers
        self.token = bases.token_in(grids)
        self.base, self.has_version = self._find_base(user)
        fill = partial(Filling, destination, document, grids, answers, self.base, self.has_version)
        self.filling = self._as_typed = fill()
        self.conflicts = list(self.filling.matcher.conflicts)
        kept = set() if self._errors else self._merge()
        if kept:
            self.filling = fill(kept)
        self.changes: list[Difference] = []
        self.refusals = self._errors or self._compare()

    def _find_base(self, user: User) -> tuple[FileBase | None, bool]:
        """Return the base, if one is kept, and whether the Version column means anything here."""
        ruleset = self.destination.ruleset
        scope = self.destination.scope
        if not self.token or "as_it_stands" in self.answers:
            return None, False
        base = bases.base_for(ruleset, scope, self.token, user)
        if base:
            return base, not base.is_foreign
        is_empty = self.destination.is_empty(self.destination.draft(self.draft.document))
        return None, not (is_empty or bases.is_of_another(ruleset, scope, self.token))

    def _merge(self) -> set[Place]:
        """Note the conflicts, and return the places that stay as the draft has them."""
        filling = self._as_typed
        mine = {place: cell.value for place, cell in filling.mine.items()}
        theirs = {place: cell.value for place, cell in filling.theirs.items()}
        merged = merge(filling.base, mine, theirs)
        kept = {place for place in mine if merged.document[place] != mine[place]}
        for place in merged.conflicts:
            target, column = filling.columns[place]
            conflict = CellConflict(
                target.page.title,
                target.line.number,
                target.line.name or target.row["name"],
                column.title,
                filling.mine[place].text,
                filling.theirs[place].text,
            ).answered(self.answers)
            self.conflicts.append(conflict)
            if conflict.choice == MINE:
                kept.remove(place)
        return kept

    @property
    def _errors(self) -> list[str]:
        pages = self.filling.pages
        errors = [str(error) for page in pages for error in sorted(page.table.errors)]
        if not pages:
            return ["No sheet of the file is read. Say below what each one is."]
        if not errors and not any(page.lines for page in pages):
            return ["There are no rows under the header."]
        return errors

    def _compare(self) -> list[str]:
        try:
            before, after = self.draft.packs_for(self.filling.draft.document)
        except CompileError as error:
            return list(map(str, error.draft_errors))
        self.changes = differences(before, after)
        return list(map(str, size_errors(after)))

    @property
    def suggestions(self) -> list[NameSuggestion]:
        return self.filling.matcher.suggestions

    @property
    def is_based(self) -> bool:
        has_versions = any(line.version for page in self.filling.pages for line in page.lines)
        return self.base is not None or (self.has_version and has_versions)

    @property
    def has_unread_columns(self) -> bool:
        return any(page.table.unread for page in self.filling.pages)

    @property
    def has_open_conflicts(self) -> bool:
        return any(not conflict.choice for conflict in self.conflicts)

    @property
    def added(self) -> list[Target]:
        return [target for target in self.filling.targets if target.is_new]

    @cached_property
    def changed(self) -> list[Target]:
        filling = self.filling
        places = [p for p, cell in filling.mine.items() if cell.value != filling.theirs[p].value]
        targets = dict.fromkeys(filling.columns[place][0] for place in places)
        return [target for target in targets if not target.is_new]

    @property
    def unchanged(self) -> int:
        return len(self.filling.targets) - len(self.added) - len(self.changed)

    @property
    def left_out(self) -> list[str]:
        found = []
        for choice in self.filling.sheet_choices:
            grid = choice.grid
            if not choice.title:
                found.append(f"The {'hidden ' if grid.is_hidden else ''}sheet “{grid.title}”")
        return found + [each for page in self.filling.pages for each in page.left_out]

    @property
    def bare(self) -> list[str]:
        """List the datasheets and options that it mentions, and that are only a name so far."""
        return [
            row["name"]
            for row in self.filling.draft.bare
            if {"kind", "max_quantity"} & row.keys() and not {"lines", "price"} & row.keys()
        ]

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self.changes).encode()).hexdigest()

    def as_imported(self) -> FileBase:
        """Return the base of this file's next upload: its cells as they are now."""
        base = self.base or FileBase(token=self.token, is_foreign=not self.has_version)
        for target in self.filling.targets:
            sheet = target.page.sheet
            line = target.line
            key = self.filling.draft.key_of(sheet.section, target.row)
            base.hold(sheet.section, key, self._cells_as_imported(target))
            if not (line.version and self.has_version and sheet.whole_key(line.key) == key):
                base.keys[sheet.identity(line)] = key
        for target in self.filling.matcher.gone:
            cells = {NAME.id: EMPTY} | (target.base or {})
            for column, text in target.typed.items():
                if text != cells.get(column.id, EMPTY).text:
                    cells[column.id] = HeldCell(text, bases.UNKNOWN)
            base.hold(target.page.sheet.section, target.key, cells)
        return base

    def _cells_as_imported(self, target: Target) -> Cells:
        """Pair each cell's text with what its author meant, even if that has given way."""
        cells = dict(target.base or {})
        typed = target.typed
        if target.is_new or not target.is_base_known:
            cells = bases.held_cells(self.filling.draft, target.page.sheet, target.row)
        for column in (NAME, *target.page.sheet.columns):
            old = cells.get(column.id, EMPTY)
            meant = self._as_typed.mine.get(self.filling.place_of(target, column), old)
            cells[column.id] = HeldCell(typed.get(column, old.text), meant.value)
        return cells


def apply_import(actor: User, destination: Destination, upload: Upload, answers: Answers) -> Import:
    """Import the file, if that does what its preview showed, whose digest is among the answers."""
    ruleset = destination.ruleset
    check_organizer(actor, ruleset)
    with transaction.atomic():
        ruleset.lock_draft()
        draft = Draft.of(ruleset)
        planned = Import(actor, destination, draft, upload, answers)
        if planned.refusals:
            raise ValidationError(planned.refusals)
        if planned.has_open_conflicts or planned.digest != answers.get("previewed"):
            raise ValidationError("This is not what was previewed. Check the changes again.")
        title = f"Imported into {destination}"
        change = save_document(actor, draft, planned.filling.draft.document, title)
        if planned.token:
            base = planned.as_imported()
            bases.keep_import(ruleset, destination.scope, base, planned.token, actor, change)
    return planned
