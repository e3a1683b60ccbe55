"""A ruleset's rows to a pack, and a pack to rows.

Both walk the pack's schema: a field that is a list of rows there is a reverse
foreign key of the same name here.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, get_args

import pydantic
from django.db import models, transaction

from rules.engine import CompileError, Flaw, Pack
from rules.engine.pack import FORMAT_VERSION, Spec
from rules.models import Part, Row, Ruleset


@cache
def _lists(spec: type[Spec]) -> dict[str, type[Spec]]:
    """The fields of a spec that hold rows, with the rows' own spec."""
    return {
        name: item
        for name, field in spec.model_fields.items()
        if Ellipsis in (args := get_args(field.annotation))
        and isinstance(item := args[0], type)
        and issubclass(item, Spec)
    }


def _paths(spec: type[Spec], prefix: str = "") -> Iterator[str]:
    for name, item in _lists(spec).items():
        yield prefix + name
        yield from _paths(item, f"{prefix}{name}__")


def with_rows(rulesets: models.QuerySet[Ruleset]) -> models.QuerySet[Ruleset]:
    return rulesets.prefetch_related(*_paths(Pack))


def read_draft(ruleset: Ruleset) -> Pack:
    return pack_of(with_rows(Ruleset.objects.filter(pk=ruleset.pk)).get())


def pack_of(ruleset: Ruleset) -> Pack:
    """For a ruleset loaded ``with_rows``. Raises CompileError if a value does not fit."""
    document = _document(ruleset, Pack) | {"format_version": FORMAT_VERSION}
    try:
        return Pack.model_validate(document)
    except pydantic.ValidationError as error:
        raise CompileError(_flaw(document, e["loc"], e["msg"]) for e in error.errors()) from None


def _document(row: models.Model, spec: type[Spec]) -> dict[str, Any]:
    document: dict[str, Any] = {}
    lists = _lists(spec)
    for name in spec.model_fields.keys() - {"format_version"}:
        value = getattr(row, name)
        if name in lists:
            value = [_document(child, lists[name]) for child in value.all()]
        elif isinstance(value, str):
            value = value.replace("\r\n", "\n")  # as browsers send a text area back
        document[name] = value
    return document


def _flaw(document: Any, location: Sequence[int | str], message: str) -> Flaw:
    rows = []
    for section, index in zip(location[::2], location[1::2], strict=False):
        child = document[section][index] if isinstance(index, int) else None
        if not isinstance(child, dict) or "retired" not in child:
            break
        rows.append(document := child)
    return Flaw(
        f"{location[-1]}: {message.removeprefix('Value error, ')}",
        str(location[0]) if rows else "",
        tuple(row["key"] for row in rows),
        " › ".join(row["name"] for row in rows),
    )


@transaction.atomic
def load_pack(ruleset: Ruleset, source: Pack) -> None:
    """Make the draft read as the pack. A published row that the pack lacks is retired."""
    ruleset.lock_draft()
    document = source.model_dump(mode="json")
    own_text = {name: document[name] for name in ("name", "description", "credits")}
    Ruleset.objects.filter(pk=ruleset.pk).update(**own_text)
    _load_lists(ruleset, Pack, document, is_new=False)
    ruleset.refresh_from_db()


def _load_lists(
    parent: models.Model, spec: type[Spec], document: dict[str, Any], *, is_new: bool
) -> None:
    for name, item in _lists(spec).items():
        manager = getattr(parent, name)
        stored: list[Part] = [] if is_new else list(manager.all())
        by_key = {row.key: row for row in stored if isinstance(row, Row)}
        for part in stored:
            if not isinstance(part, Row):
                part.delete()
        rows = []
        for index, values in enumerate(document[name], 1):
            row = by_key.pop(values.get("key"), None) or manager.model(
                **{manager.field.name: parent}
            )
            cells = {
                field: values[field] for field in item.model_fields.keys() - _lists(item).keys()
            }
            for field, value in (cells | {"position": index * 10}).items():
                setattr(row, field, value)
            rows.append((row, row._state.adding, values))
            if not row._state.adding:
                row.save()
        manager.bulk_create([row for row, adding, _ in rows if adding])
        for row, adding, values in rows:
            _load_lists(row, item, values, is_new=adding)
        for index, row in enumerate(by_key.values(), len(document[name]) + 1):
            if row.published:
                row.retired, row.position = True, index * 10
                row.save()
            else:
                row.delete()
