"""A draft's history: what each save changed."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import astuple
from typing import NamedTuple

from django.db import transaction

from config.accounts.models import User
from rules.datafiles.review import all_differences
from rules.drafts import documents
from rules.drafts.documents import Document, row_lists, unchanged_rows
from rules.drafts.draft import Draft
from rules.engine import CompileError, Difference, Pack, Spec
from rules.models import DraftChange, Ruleset

CHANGES_KEPT = 200
DIFFERENCES_KEPT = 30
ORDER = "order of "

Path = tuple[str, ...]
"""Lists and keys in turn: ``("tables", "armor", "options", "light")``."""


class RowChange(NamedTuple):
    """Holds only the fields of a row that changed. None: there was, or is, no such row."""

    path: Path
    before: Document | None
    after: Document | None


def flat(
    document: Document, spec: type[Spec] = Pack, path: Path = (), but_for: Container[Path] = ()
) -> dict[Path, Document]:
    """Put each row under its path, with the order of its lists in place of the lists."""
    lists = row_lists(spec)
    rows = {path: {name: value for name, value in document.items() if name not in lists}}
    for name, item in lists.items():
        rows[path][ORDER + name] = [row["key"] for row in document.get(name, [])]
        for row in document.get(name, []):
            own_path = (*path, name, row["key"])
            if own_path not in but_for:
                rows |= flat(row, item, own_path)
    return rows


def _steps(old: Document, new: Document) -> Iterator[RowChange]:
    unchanged = {(name, key) for name in row_lists(Pack) for key in unchanged_rows(old, new, name)}
    before = flat(old, but_for=unchanged)
    after = flat(new, but_for=unchanged)
    for path in before | after:
        one = before.get(path)
        other = after.get(path)
        if one is None or other is None:
            yield RowChange(path, one, other)
        elif one != other:
            names = [name for name in one | other if one.get(name) != other.get(name)]
            yield RowChange(path, {n: one.get(n) for n in names}, {n: other.get(n) for n in names})


def _differences(old: Draft, new: Document) -> list[Difference]:
    try:
        return all_differences(*old.packs_for(new))
    except CompileError:
        return [Difference("The game", "changed, with a value that does not fit")]


@contextmanager
def recording(actor: User | None, ruleset: Ruleset, title: str) -> Iterator[Draft]:
    """Lock the draft, and keep whatever is then done to it. Gives the draft as it was."""
    with transaction.atomic():
        ruleset.lock_draft()
        before = Draft.of(ruleset)
        yield before
        _record(actor, before, documents.document_of(ruleset), title)


def save_document(
    actor: User | None, draft: Draft, document: Document, title: str
) -> DraftChange | None:
    """Make a draft that was read under its lock read as the document, and keep the change."""
    documents.load_document(draft.ruleset, document, draft.document)
    stored = documents.read_again(draft.ruleset, draft.document, document)
    return _record(actor, draft, stored, title)


def _record(actor: User | None, before: Draft, after: Document, title: str) -> DraftChange | None:
    steps = list(_steps(before.document, after))
    if not steps:
        return None
    found = _differences(before, after)
    summary = [astuple(each) for each in found[:DIFFERENCES_KEPT]]
    changes = before.ruleset.draft_changes
    change = changes.create(
        actor=actor, title=title[:200], summary=summary, size=len(found), steps=steps
    )
    changes.filter(pk__in=list(changes.values_list("pk", flat=True)[CHANGES_KEPT:])).delete()
    return change
