"""A ruleset's rows to a document, and a document to rows.

A document is a pack as plain data, which need not be valid. Both ways walk the pack's schema: a
field that is a list of rows there is a reverse foreign key of the same name here.
"""

import json
import marshal
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypeAlias

import pydantic
from django.db import models, transaction
from django.db.models.functions import Cast

from rules.engine import CompileError, DraftError, Pack, Spec, lists_in
from rules.models import Ruleset
from rules.models.fields import number_text

Document: TypeAlias = dict[str, Any]
"""A ruleset or a row as plain data, without the fields that are at their defaults."""


@cache
def _cells_in(spec: type[Spec]) -> dict[str, Any]:
    """Return a spec's other fields, each with its default as a document would have it."""
    defaults = spec.model_construct().model_dump(mode="json", warnings=False)
    names = (name for name in spec.model_fields if name not in {*lists_in(spec), "format_version"})
    return {name: defaults.get(name) for name in names}


@cache
def row_lists(spec: type[Spec]) -> dict[str, type[Spec]]:
    """Return a spec's lists of rows. An option's parameters and effects count as its fields."""
    return {n: item for n, item in lists_in(spec).items() if "retired" in item.model_fields}


_number_text = lru_cache(maxsize=1024)(number_text)


def _document(values: Mapping[str, Any], spec: type[Spec]) -> Document:
    return _documents(1, [[values[name]] for name in _cells_in(spec)], spec)[0]


def _documents(count: int, columns: Sequence[Sequence[Any]], spec: type[Spec]) -> list[Document]:
    """Make rows' documents a column at a time, since most columns hold only their default."""
    documents: list[Document] = [{} for _ in range(count)]
    for (name, default), column in zip(_cells_in(spec).items(), columns, strict=True):
        if column.count(default) == count:
            continue
        for document, value in zip(documents, column, strict=True):
            if isinstance(value, str):
                value = value.replace("\r\n", "\n")  # as browsers send a text area back
            elif isinstance(value, Decimal):
                value = _number_text(value)
            if value is not None and value != default:
                document[name] = value
    return documents


def _children(model: Any, name: str) -> tuple[Any, str]:
    """Return the model of a list's rows, and their column that points at the parent."""
    relation = model._meta.get_field(name)
    return relation.related_model, relation.field.attname


def _columns(rows: models.QuerySet[Any], names: Sequence[str]) -> list[Sequence[Any]]:
    """Read rows as columns. JSON is decoded a column at once, which is much quicker."""
    fields = rows.model._meta.fields
    in_json = {field.name for field in fields if isinstance(field, models.JSONField)}
    selected = [Cast(name, models.TextField()) if name in in_json else name for name in names]
    columns = list(zip(*rows.values_list(*selected), strict=True)) or [()] * len(names)
    for place, name in enumerate(names):
        if name in in_json:
            columns[place] = json.loads(f"[{','.join(text or 'null' for text in columns[place])}]")
    return list(columns)


def documents_of(rulesets: Sequence[Ruleset]) -> list[Document]:
    """Read drafts with one query for each kind of row, and no models, which are slow to make."""
    documents = {ruleset.pk: _document(vars(ruleset), Pack) for ruleset in rulesets}
    for name, item in lists_in(Pack).items():
        model, _ = _children(Ruleset, name)
        _read_list(model.objects.filter(ruleset__in=list(documents)), name, item, documents)
    return list(documents.values())


def _read_list(
    rows: models.QuerySet[Any], name: str, spec: type[Spec], parents: Mapping[int, Document]
) -> None:
    """Add rows, with all that they hold, to their parents' lists of that name."""
    link = rows.model.parent_field()
    pks, parent_pks, *columns = _columns(rows, ["pk", link, *_cells_in(spec)])
    documents = dict(zip(pks, _documents(len(pks), columns, spec), strict=True))
    for parent_pk, document in zip(parent_pks, documents.values(), strict=True):
        if parent_pk in parents:  # or its parent was added this moment
            parents[parent_pk].setdefault(name, []).append(document)
    for inner, item in lists_in(spec).items():
        child, link = _children(rows.model, inner)
        _read_list(child.objects.filter(**{f"{link}__in": rows}), inner, item, documents)


def document_of(ruleset: Ruleset) -> Document:
    return documents_of([Ruleset.objects.get(pk=ruleset.pk)])[0]


def unchanged_rows(old: Document, new: Document, name: str) -> dict[str, Document]:
    """Return the rows of one list in which nothing has changed, as in most of a large game."""
    earlier = {row["key"]: row for row in old.get(name, [])}
    return {row["key"]: row for row in new.get(name, []) if row == earlier.get(row["key"])}


def read_again(ruleset: Ruleset, before: Document, loaded: Document) -> Document:
    """Read a draft that a document was loaded over. Only the rows that differed are read."""
    document = _document(vars(ruleset), Pack)
    for name, item in lists_in(Pack).items():
        rows = getattr(ruleset, name).all()
        same = unchanged_rows(before, loaded, name)
        keys = list(rows.values_list("key", flat=True))
        read: Document = {}
        changed = [key for key in keys if key not in same]
        if changed:
            _read_list(rows.filter(key__in=changed), name, item, {ruleset.pk: read})
        by_key = same | {row["key"]: row for row in read.get(name, [])}
        if keys:
            document[name] = [by_key[key] for key in keys]
    return document


def read_draft(ruleset: Ruleset) -> Pack:
    return as_pack(document_of(ruleset))


def as_pack(document: Document) -> Pack:
    """Validate a document. Raise CompileError if a value does not fit."""
    try:
        return Pack.model_validate(document | {"format_version": 1})
    except pydantic.ValidationError as error:
        raise CompileError(
            _draft_error(document, e["loc"], e["msg"]) for e in error.errors()
        ) from None


def copy_of(document: Document) -> Document:
    """Copy it, many times faster than ``deepcopy`` does. In version 2, no two lists stay one."""
    copied: Document = marshal.loads(marshal.dumps(document, 2))  # noqa: S302
    return copied


def _draft_error(document: Any, location: Sequence[int | str], message: str) -> DraftError:
    rows = []
    for section, index in zip(location[::2], location[1::2], strict=False):
        child = document[section][index] if isinstance(index, int) else None
        if not isinstance(child, dict) or section == "parameters" or "name" not in child:
            break
        rows.append(child)
        document = child
    return DraftError(
        f"{location[-1]}: {message.removeprefix('Value error, ')}",
        str(location[0]) if rows else "",
        tuple(row.get("key", "") for row in rows),
        " › ".join(row["name"] for row in rows),
    )


def load_pack(ruleset: Ruleset, source: Pack) -> None:
    """Make the draft read as the pack. A published row that the pack lacks is retired."""
    load_document(ruleset, source.document())


@transaction.atomic
def load_document(ruleset: Ruleset, document: Document, over: Document | None = None) -> None:
    """Make the draft read as the document. Only the rows that differ are written.

    ``over`` is the draft as it was read under its lock. Lists that equal its own are not even read.
    """
    ruleset.lock_draft()
    own_text = {name: document.get(name, "") for name in ("name", "description", "credits")}
    Ruleset.objects.filter(pk=ruleset.pk).update(**own_text)
    _load_lists(Ruleset, Pack, {ruleset.pk: (document, over)})
    ruleset.refresh_from_db()


def _load_lists(
    model: Any, spec: type[Spec], parents: Mapping[int, tuple[Document, Document | None]]
) -> None:
    for name, item in lists_in(spec).items():
        changed = {
            pk: (parent.get(name, []), over and over.get(name))
            for pk, (parent, over) in parents.items()
            if over is None or parent.get(name, []) != over.get(name, [])
        }
        child, link = _children(model, name)
        stored = defaultdict(list)
        for row in child.objects.filter(**{f"{link}__in": list(changed)}):
            stored[getattr(row, link)].append(row)
        triples = []
        left_over: list[Any] = []
        for pk, (documents, earlier) in changed.items():
            by_key = {getattr(row, "key", index): row for index, row in enumerate(stored[pk])}
            earlier_by_key = {each["key"]: each for each in earlier or () if "key" in each}
            for index, document in enumerate(documents):
                key = document.get("key", index)
                row = by_key.pop(key, None) or child(**{link: pk})
                triples.append((row, document, earlier_by_key.get(key)))
            left_over += by_key.values()
        _write(child, link, item, [(row, document) for row, document, _ in triples])
        _put_away(left_over)
        _load_lists(child, item, {row.pk: (document, over) for row, document, over in triples})


def _put_away(rows: list[Any]) -> None:
    for row in rows:
        if getattr(row, "published", False):
            row.retired = True
            row.position = None  # it goes last
            row.save()
        else:
            row.delete()


def _write(model: type[models.Model], link: str, spec: type[Spec], pairs: list[Any]) -> None:
    last: dict[int, int] = defaultdict(lambda: -1)
    for row, document in pairs:
        parent = getattr(row, link)
        is_in_place = row.position is not None and last[parent] < row.position < 2**30
        if not is_in_place:
            row.position = max(last[parent], 0) + 10
        last[parent] = row.position
        cells = {name: document.get(name, default) for name, default in _cells_in(spec).items()}
        if not (is_in_place and _document(vars(row), spec) == _document(cells, spec)):
            vars(row).update(cells)
            if row.pk:
                row.save()
    model._default_manager.bulk_create([row for row, _ in pairs if row.pk is None])


def as_loaded(document: Document, over: Document, spec: type[Spec] = Pack) -> Document:
    """Predict a draft whose rows are all published, once the document is loaded over it."""
    result = dict(document)
    for name, item in row_lists(spec).items():
        earlier = {row["key"]: row for row in over.get(name, [])}
        rows = [as_loaded(row, earlier.pop(row["key"], {}), item) for row in document.get(name, [])]
        result[name] = rows + [row | {"retired": True} for row in earlier.values()]
    return result
