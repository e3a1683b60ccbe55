"""A ruleset's rows to a document, and a document to rows.

A document is a pack as plain data, which need not be valid. Both ways walk the pack's schema: a
field that is a list of rows there is a reverse foreign key of the same name here.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypeAlias, get_args

import pydantic
from django.db import models, transaction
from django.db.models.functions import Cast

from rules.engine import CompileError, DraftError, Pack, Spec, Value, parse_number, show
from rules.models import Ruleset

Document: TypeAlias = dict[str, Any]
"""Of a ruleset or a row, without the fields that are at their defaults."""


@cache
def lists_in(spec: type[Spec]) -> dict[str, type[Spec]]:
    """Return the fields of a spec that hold rows, with the rows' own spec."""
    return {
        name: item
        for name, field in spec.model_fields.items()
        if Ellipsis in (args := get_args(field.annotation))
        and isinstance(item := args[0], type)
        and issubclass(item, Spec)
        and not issubclass(item, Value)
    }


@cache
def _cells_in(spec: type[Spec]) -> dict[str, Any]:
    """Return a spec's other fields, each with its default as a document would have it."""
    defaults = spec.model_construct().model_dump(mode="json", warnings=False)
    names = (name for name in spec.model_fields if name not in {*lists_in(spec), "format_version"})
    return {name: defaults.get(name) for name in names}


def _document(values: Mapping[str, Any], spec: type[Spec]) -> Document:
    return _document_of_cells([values[name] for name in _cells_in(spec)], spec)


@lru_cache(maxsize=1024)
def _number_text(number: Decimal) -> str:
    return show(parse_number(number))


def _document_of_cells(values: Sequence[Any], spec: type[Spec]) -> Document:
    """Make a row's document from its values, which are in the order of the spec's cells."""
    document = {}
    for (name, default), value in zip(_cells_in(spec).items(), values, strict=True):
        if value is None or value == default:
            continue
        if isinstance(value, Decimal):
            value = _number_text(value)
        elif isinstance(value, str):
            value = value.replace("\r\n", "\n")  # as browsers send a text area back
        if value != default:
            document[name] = value
    return document


def _children(model: Any, name: str) -> tuple[Any, str]:
    """Return the model of a list's rows, and their column that points at the parent."""
    relation = model._meta.get_field(name)
    return relation.related_model, relation.field.attname


def _values(rows: models.QuerySet[Any], names: Sequence[str]) -> Iterator[tuple[Any, ...]]:
    """Do as ``values_list`` does, but decode JSON a column at once, which is much quicker."""
    in_json = {
        field.name for field in rows.model._meta.fields if isinstance(field, models.JSONField)
    }
    selected = [Cast(name, models.TextField()) if name in in_json else name for name in names]
    columns = []
    for name, column in zip(names, zip(*rows.values_list(*selected), strict=True), strict=False):
        if name in in_json:
            column = json.loads(f"[{','.join(text or 'null' for text in column)}]")
        columns.append(column)
    return zip(*columns, strict=True)


def documents_of(rulesets: Sequence[Ruleset]) -> list[Document]:
    """Read drafts with one query for each kind of row, and no models, which are slow to make."""
    documents = {ruleset.pk: _document(vars(ruleset), Pack) for ruleset in rulesets}
    _read_lists(Ruleset, lists_in(Pack), documents, list(documents))
    return list(documents.values())


def _read_lists(
    model: Any,
    lists: Mapping[str, type[Spec]],
    parents: Mapping[int, Document],
    ruleset_ids: list[int],
) -> None:
    for name, item in lists.items():
        child, link = _children(model, name)
        documents = {}
        rows = child.objects.filter(**{f"{child.ruleset_path}__in": ruleset_ids})
        for pk, parent_pk, *values in _values(rows, ["pk", link, *_cells_in(item)]):
            if (parent := parents.get(parent_pk)) is not None:  # or it was added this moment
                documents[pk] = document = _document_of_cells(values, item)
                parent.setdefault(name, []).append(document)
        _read_lists(child, lists_in(item), documents, ruleset_ids)


def document_of(ruleset: Ruleset, known: Document | None = None) -> Document:
    """Read a draft, apart from the sections that are ``known`` not to have changed."""
    known = known or {}
    document = _document(vars(Ruleset.objects.get(pk=ruleset.pk)), Pack) | known
    unknown = {name: item for name, item in lists_in(Pack).items() if name not in known}
    _read_lists(Ruleset, unknown, {ruleset.pk: document}, [ruleset.pk])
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
    """Copy it, several times faster than ``deepcopy`` does."""
    copied: Document = json.loads(json.dumps(document))
    return copied


def _draft_error(document: Any, location: Sequence[int | str], message: str) -> DraftError:
    rows = []
    for section, index in zip(location[::2], location[1::2], strict=False):
        child = document[section][index] if isinstance(index, int) else None
        if not isinstance(child, dict) or section == "parameters" or "name" not in child:
            break
        rows.append(document := child)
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
            row.retired, row.position = True, None  # it goes last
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
    for name, item in lists_in(spec).items():
        if "retired" in item.model_fields:
            earlier = {row["key"]: row for row in over.get(name, [])}
            rows = [
                as_loaded(row, earlier.pop(row["key"], {}), item) for row in document.get(name, [])
            ]
            result[name] = rows + [row | {"retired": True} for row in earlier.values()]
    return result
