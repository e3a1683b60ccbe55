"""A draft's history: what each save changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from typing import NamedTuple

from django.db import transaction

from config.accounts.models import User
from rules.drafts import documents
from rules.drafts.documents import Document
from rules.engine import CompileError, Difference, Pack, Spec, differences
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
    """Return a spec's lists of rows. An option's parameters and effects count as its fields."""
    return {
        n: item for n, item in documents.lists_in(spec).items() if "retired" in item.model_fields
    }


def flat(document: Document, spec: type[Spec] = Pack, path: Path = ()) -> dict[Path, Document]:
    """Put each row under its path, with the order of its lists in place of the lists."""
    lists = _row_lists(spec)
    rows = {path: {name: value for name, value in document.items() if name not in lists}}
    for name, item in lists.items():
        rows[path][ORDER + name] = [row["key"] for row in document.get(name, [])]
        for row in document.get(name, []):
            rows |= flat(row, item, (*path, name, row["key"]))
    return rows


def _steps(old: Document, new: Document) -> Iterator[Step]:
    before, after = flat(old), flat(new)
    for path in before | after:
        one, other = before.get(path), after.get(path)
        if one is None or other is None:
            yield Step(path, one, other)
        elif one != other:
            names = [name for name in one | other if one.get(name) != other.get(name)]
            yield Step(path, {n: one.get(n) for n in names}, {n: other.get(n) for n in names})


def _differences(old: Document, new: Document) -> list[Difference]:
    try:
        return differences(*documents.as_packs(old, new))
    except CompileError:
        return [Difference("The game", "changed, with a value that does not fit")]


@contextmanager
def recording(actor: User | None, ruleset: Ruleset, title: str) -> Iterator[Document]:
    """Lock the draft, and keep whatever is then done to it. Gives the draft as it was."""
    with transaction.atomic():
        ruleset.lock_draft()
        before = documents.document_of(ruleset)
        yield before
        after = documents.document_of(ruleset)
        if steps := list(_steps(before, after)):
            found = _differences(before, after)
            changes = ruleset.draft_changes
            summary = [astuple(each) for each in found[:DIFFERENCES_KEPT]]
            changes.create(
                actor=actor, title=title[:200], summary=summary, size=len(found), steps=steps
            )
            changes.filter(
                pk__in=list(changes.values_list("pk", flat=True)[CHANGES_KEPT:])
            ).delete()
