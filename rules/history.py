"""A draft's history: what each save changed, and taking one back while the later ones stand."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404

from config.accounts.models import User
from rules import drafts
from rules.drafts import Document
from rules.engine import CompileError, Pack
from rules.engine.differences import Difference, differences
from rules.engine.pack import Spec
from rules.models import Ruleset

CHANGES_KEPT = 200
DIFFERENCES_KEPT = 30
ORDER = "order of "

Path = tuple[str, ...]
"""Lists and keys in turn: ``("tables", "armor", "options", "light")``."""


class Step(NamedTuple):
    """Of a changed row, only the fields that changed. None: there was, or is, no such row."""

    path: Path
    before: Document | None
    after: Document | None


def _row_lists(spec: type[Spec]) -> dict[str, type[Spec]]:
    """An option's parameters and effects count as its fields."""
    return {n: item for n, item in drafts.lists_in(spec).items() if "retired" in item.model_fields}


def _flat(document: Document, spec: type[Spec] = Pack, path: Path = ()) -> dict[Path, Document]:
    """Each row under its path, with the order of its lists in place of the lists."""
    lists = _row_lists(spec)
    rows = {path: {name: value for name, value in document.items() if name not in lists}}
    for name, item in lists.items():
        rows[path][ORDER + name] = [row["key"] for row in document.get(name, [])]
        for row in document.get(name, []):
            rows |= _flat(row, item, (*path, name, row["key"]))
    return rows


def _nested(rows: dict[Path, Document], path: Path = ()) -> Document:
    document = {}
    for name, value in rows[path].items():
        if name.startswith(ORDER):
            name = name.removeprefix(ORDER)
            paths = ((*path, name, key) for key in value)
            value = [_nested(rows, each) for each in paths if each in rows]
        if value is not None:
            document[name] = value
    return document


def _steps(old: Document, new: Document) -> Iterator[Step]:
    before, after = _flat(old), _flat(new)
    for path in before | after:
        one, other = before.get(path), after.get(path)
        if one is None or other is None:
            yield Step(path, one, other)
        elif one != other:
            names = [name for name in one | other if one.get(name) != other.get(name)]
            yield Step(path, {n: one.get(n) for n in names}, {n: other.get(n) for n in names})


def _differences(old: Document, new: Document) -> list[Difference]:
    try:
        return differences(drafts.as_pack(old), drafts.as_pack(new))
    except CompileError:
        return [Difference("The game", "changed, with a value that does not fit")]


@contextmanager
def recording(actor: User | None, ruleset: Ruleset, title: str) -> Iterator[Document]:
    """Lock the draft, and keep whatever is then done to it. Gives the draft as it was."""
    with transaction.atomic():
        ruleset.lock_draft()
        before = drafts.document_of(ruleset)
        yield before
        after = drafts.document_of(ruleset)
        if steps := list(_steps(before, after)):
            found, changes = _differences(before, after), ruleset.draft_changes
            summary = [astuple(each) for each in found[:DIFFERENCES_KEPT]]
            changes.create(
                actor=actor, title=title[:200], summary=summary, size=len(found), steps=steps
            )
            changes.filter(
                pk__in=list(changes.values_list("pk", flat=True)[CHANGES_KEPT:])
            ).delete()


def undo(*, actor: User, ruleset: Ruleset, change_id: int) -> None:
    """For one of its organizers. Refused if any of the same fields has been changed since."""
    change = get_object_or_404(ruleset.draft_changes, pk=change_id)
    with recording(actor, ruleset, f"Undid: {change}") as document:
        if not ruleset.draft_changes.filter(pk=change_id, is_undone=False).update(is_undone=True):
            raise ValidationError("That change has already been undone.")
        rows = _flat(document)
        steps = [Step(tuple(path), before, after) for path, before, after in change.steps]
        for step in steps:
            _check(step, rows)
        for step in steps:
            _take_back(step, rows)
        drafts.load_document(ruleset, _nested(rows))


def _check(step: Step, rows: dict[Path, Document]) -> None:
    now = rows.get(step.path)
    if step.after is None or now is None:
        is_as_left = step.after is None and now is None
    else:
        names = step.after if step.before is not None else step.after | now
        is_as_left = all(
            now.get(name) == step.after.get(name)
            for name in names
            if step.before is None or not name.startswith(ORDER)
        )
    if not is_as_left:
        name = (now or step.before or step.after or {}).get("name", "A row")
        raise ValidationError(f"{name} has been changed since. Undo that first, or edit it.")


def _take_back(step: Step, rows: dict[Path, Document]) -> None:
    if step.before is None:
        del rows[step.path]
        return
    row = rows.setdefault(step.path, {})
    for name, value in step.before.items():
        if name.startswith(ORDER):  # rows that were added since stay, at the end
            value = list(dict.fromkeys([*value, *row.get(name, [])]))
        row[name] = value
