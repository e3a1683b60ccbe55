"""Take one change of a draft back, while the later ones stand."""

from collections import defaultdict
from typing import Any

from django.core.exceptions import ValidationError
from django.shortcuts import get_object_or_404

from config.accounts.models import User
from config.lib.merge import merge
from rules.drafts import documents
from rules.drafts.documents import Document
from rules.drafts.history import ORDER, Path, RowChange, flat, recording
from rules.engine import CompileError, DraftError, compile_pack
from rules.models import Ruleset

Rows = dict[Path, Document]
Cells = dict[tuple[Any, ...], Any]
"""A row's values, by field. A grid's price also has its column, and a datasheet's its line too."""


def undo(*, actor: User, ruleset: Ruleset, change_id: int) -> None:
    """Undo it, unless one of its cells has changed since, or a later row needs what it added."""
    change = get_object_or_404(ruleset.draft_changes, pk=change_id)
    with recording(actor, ruleset, f"Undid: {change}") as draft:
        document = draft.document
        if not ruleset.draft_changes.filter(pk=change_id, is_undone=False).update(is_undone=True):
            raise ValidationError("That change has already been undone.")
        now = flat(document)
        steps = [RowChange(tuple(path), before, after) for path, before, after in change.steps]
        rows = now | {step.path: _taken_back(step, now.get(step.path)) for step in steps}
        undone = {path: row for path, row in rows.items() if row}
        _check_nothing_needs(now, undone)
        documents.load_document(ruleset, _nested(undone), document)
        # Its author's file can then be imported once more.
        for imported in change.downloads.filter(imported_by=actor):
            later = ruleset.downloads.filter(token=imported.token, pk__gte=imported.pk)
            later.filter(imported_by=actor).delete()


def _taken_back(step: RowChange, now: Document | None) -> Document:
    """Return the row without the change. It is empty if the change added it."""
    name = (now or step.before or step.after or {}).get("name", "A row")
    refusal = ValidationError(f"{name} has been changed since. Undo that first, or edit it.")
    if step.before is None:
        if now is not None and _cells(now) != _cells(step.after or {}):
            raise refusal
        return {}
    if (now is None) != (step.after is None):
        raise refusal
    if now is None or step.after is None:
        return step.before
    fields = [name for name in step.before if not name.startswith(ORDER)]
    before = {name: step.before[name] for name in fields}
    after = {name: step.after[name] for name in fields}
    merged = merge(_cells(after), _cells(before), _cells(now))
    if merged.conflicts:
        raise refusal
    row = _row(merged.document)
    for name in step.before.keys() - fields:
        row[name] = _order(step.before[name], step.after[name], now[name])
    return row


def _order(before: list[str], after: list[str], now: list[str]) -> list[str]:
    """Restore an order of keys, unless someone has made another. Later rows stay at the end."""
    is_as_left = [key for key in now if key in after] == [key for key in after if key in now]
    return list(dict.fromkeys([*before, *now] if is_as_left else [*now, *before]))


def _cells(row: Document) -> Cells:
    cells: Cells = {}
    for name, value in row.items():
        if name == "prices":
            cells |= {(name, column): price for column, price in (value or {}).items()}
        elif name == "lines":
            for number, line in enumerate(value or ()):
                cells |= {(name, number, heading): text for heading, text in line.items()}
        elif value is not None:
            cells[name,] = value
    return cells


def _row(cells: Cells) -> Document:
    row: Document = {}
    lines: dict[int, Document] = defaultdict(dict)
    for (name, *within), value in cells.items():
        if name == "prices":
            row.setdefault(name, {})[within[0]] = value
        elif name == "lines":
            lines[within[0]][within[1]] = value
        else:
            row[name] = value
    if lines:
        row["lines"] = [lines[number] for number in range(max(lines) + 1)]
    return row


def _nested(rows: Rows, path: Path = ()) -> Document:
    document = {}
    for name, value in rows[path].items():
        if name.startswith(ORDER):
            name = name.removeprefix(ORDER)
            paths = ((*path, name, key) for key in value)
            value = [_nested(rows, each) for each in paths if each in rows]
        document[name] = value
    return document


def _check_nothing_needs(now: Rows, undone: Rows) -> None:
    """Refuse if a row would have an error for want of a row or a column that is removed."""
    with_all = now | undone
    for path, row in undone.items():
        columns = now.get(path, {}).get("columns")
        if columns:
            of_both = dict.fromkeys([*row.get("columns", ()), *columns])
            with_all[path] = row | {"columns": list(of_both)}
    if with_all == undone:
        return
    errors = [error for error in _draft_errors(undone) if error.row]
    anyway = {*_draft_errors(with_all), *_draft_errors(now)} if errors else set()
    for error in errors:
        if error not in anyway:
            raise ValidationError(
                f"{error.row} needs something that this would remove. Change that row first."
            )


def _draft_errors(rows: Rows) -> tuple[DraftError, ...]:
    try:
        compile_pack(documents.as_pack(_nested(rows)))
    except CompileError as error:
        return error.draft_errors
    return ()
