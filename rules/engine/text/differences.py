"""How two versions of a ruleset differ, cell by cell."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import cache
from itertools import zip_longest

from rules.engine.schema.exact import show, show_share
from rules.engine.schema.pack import (
    Amount,
    Content,
    Design,
    DesignPick,
    Effect,
    Listed,
    Offered,
    Outcome,
    Pack,
    Parameter,
    Row,
    Spec,
    Table,
    TableRow,
    TraitEffect,
)
from rules.engine.text.outcomes import (
    OutcomeNames,
    effects_in_words,
    outcomes_in_words,
    rows_in_words,
)
from rules.engine.text.sentences import effect_in_words, listed, names_in
from rules.engine.text.wording import span

_PREFIXES = {
    "categories": "category",
    "leaves": "category",
    "datasheets": "datasheet",
    "per_model_of": "datasheet",
    "carries": "datasheet",
}
_KEYS_AS_NAMES = OutcomeNames.of({}, {}, {}, (), {})


@dataclass(frozen=True, slots=True)
class Difference:
    row: str
    what: str
    before: str = ""
    after: str = ""


def differences(old: Pack, new: Pack) -> list[Difference]:
    names: dict[str, str] = {}
    for source in (old, new):
        names |= names_in(source)
        names |= {f"tag:{tag.key}": f"any {tag.name}" for tag in source.tags}
        names |= {f"table:{table.key}": f"any of {table.name}" for table in source.tables}
    return list(_compare((), old, new, names))


def _compare(
    path: tuple[str, ...], old: Spec, new: Spec, names: Mapping[str, str]
) -> Iterator[Difference]:
    where = " › ".join(path) or "The game"
    for field, after in new:
        before = getattr(old, field)
        if before == after or field in ("key", "format_version", "data_files"):
            continue
        what = field.replace("_", " ")
        if isinstance(after, tuple) and isinstance((before or after)[0], Row):
            yield from _compare_rows(path, what, before, after, _with_columns(new, names))
        elif field == "retired":
            yield Difference(where, "retired" if after else "brought back")
        elif field == "lines":
            yield from _compare_lines(where, before, after)
        elif isinstance(after, dict):
            for key in before | after:
                if before.get(key) != after.get(key):
                    old_price = _text(before.get(key), field, names)
                    new_price = _text(after.get(key), field, names)
                    what = f"price for {_column(key, names)}"
                    yield Difference(where, what, old_price, new_price)
        else:
            yield Difference(where, what, _text(before, field, names), _text(after, field, names))


def _compare_lines(
    where: str, old: Sequence[Mapping[str, str]], new: Sequence[Mapping[str, str]]
) -> Iterator[Difference]:
    """Find the cells of a datasheet that have changed."""
    has_several = max(len(old), len(new)) > 1
    no_line: Mapping[str, str] = {}
    for number, (before, after) in enumerate(zip_longest(old, new, fillvalue=no_line), 1):
        for column in {**before, **after}:
            was = before.get(column, "")
            now = after.get(column, "")
            if was != now:
                what = f"{column}, line {number}" if has_several else column
                yield Difference(where, what, was or "none", now or "none")


def _compare_rows(
    path: tuple[str, ...],
    section: str,
    old: Sequence[Row],
    new: Sequence[Row],
    names: Mapping[str, str],
) -> Iterator[Difference]:
    before = {row.key: row for row in old}
    after = {row.key: row for row in new}
    for key, row in (before | after).items():
        if key in before and key in after:
            yield from _compare((*path, row.name), before[key], row, names)
        elif key in after:
            yield from _added(path, row, names)
        else:
            yield Difference(" › ".join((*path, row.name)), "removed", _gist(row, names))
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield Difference(" › ".join(path) or section.capitalize(), "put in a new order")


def _added(path: tuple[str, ...], row: Row, names: Mapping[str, str]) -> Iterator[Difference]:
    """Give a new row a line, and each row within it a line of its own."""
    lists = {
        field: rows
        for field, rows in vars(row).items()
        if isinstance(rows, tuple) and rows and isinstance(rows[0], Row)
    }
    gist = _gist(row, names, but_for=lists)
    yield Difference(" › ".join((*path, row.name)), "added", "", gist)
    names = _with_columns(row, names)
    for rows in lists.values():
        for each in rows:
            yield from _added((*path, row.name), each, names)


def _with_columns(row: Spec, names: Mapping[str, str]) -> Mapping[str, str]:
    """Add the names of a grid's columns."""
    if not isinstance(row, Table) or not row.column_table:
        return names
    prefix = f"{row.column_table}."
    columns = {
        key.replace(prefix, "column:"): names[key] for key in names if key.startswith(prefix)
    }
    return {**names, **columns}


def _column(key: str, names: Mapping[str, str]) -> str:
    return names.get(f"column:{key}", key)


@cache
def _own_defaults(spec: type[Row]) -> dict[str, object]:
    """Return the default of each field that not all rows have."""
    fields = spec.model_fields
    return {name: fields[name].default for name in fields if name not in Row.model_fields}


def _gist(row: Row, names: Mapping[str, str], but_for: Container[str] = ()) -> str:
    """Word the cells of a row that comes or goes."""
    cells = []
    for field, default in _own_defaults(type(row)).items():
        value = getattr(row, field)
        if value == default or field in but_for:
            continue
        if isinstance(value, dict):
            cells += [f"{_column(key, names)}: {show(price)}" for key, price in value.items()]
        else:
            cells.append(f"{field.replace('_', ' ')}: {_text(value, field, names)}")
    return "; ".join(cells)


def _offered(offered: Offered, names: Mapping[str, str]) -> str:
    words = [names.get(offered.option, offered.option)]
    if offered.price is not None:
        words.append(f"at {show(offered.price)}")
    if offered.min_quantity or offered.max_quantity:
        growing = " × size" if offered.grows_with_size else ""
        words.append(f"({span(offered.min_quantity or 0, offered.max_quantity or 'any')}{growing})")
    if offered.one_for_each:
        words.append(f"(one for each {listed(offered.one_for_each, names)})")
    if offered.free_quantity is not None:
        words.append(f"({offered.free_quantity} free)")
    return " ".join(words)


def _text(value: object, field: str, names: Mapping[str, str]) -> str:
    match value:
        case None | "" | ():
            return "none"
        case bool():
            return "yes" if value else "no"
        case Fraction() if "share" in field or field == "over":
            return show_share(value)
        case int() | Fraction():
            return show(value)
        case Enum():
            return str(value.value).replace("-", " ")
        case tuple():
            return ", ".join(_text(item, field, names) for item in value)
        case Row():
            gist = _gist(value, names)
            return f"{value.name} ({gist})" if gist else value.name
        case dict():
            return " ".join(f"{column} {cell}" for column, cell in value.items())
        case Content() | Listed():
            return f"{value.count} {names.get(f'datasheet:{value.key}', value.key)}".strip()
        case Amount():
            return f"{show(value.amount)} {names.get(f'number:{value.key}', value.key)}"
        case Outcome():
            return outcomes_in_words([value], _KEYS_AS_NAMES)
        case TableRow():
            return rows_in_words([value], _KEYS_AS_NAMES)
        case TraitEffect():
            return effects_in_words([value])
        case Offered():
            return _offered(value, names)
        case str() if field in _PREFIXES:
            return names.get(f"{_PREFIXES[field]}:{value}", value)
        case Effect():
            if value.column:
                return effect_in_words(value, names)
            return f"{value.stat}: {value.mode} {value.value}"
        case Parameter():
            step = f" by {show(value.step)}" if value.step else ""
            default = f"{'starts at' if value.required else 'default'} {show(value.default)}"
            limits = f"{show(value.minimum)} to {show(value.maximum)}"
            return f"{value.label} ({limits}{step}, {default})"
        case Design():
            picks = [_pick_in_words(pick, names) for pick in value.picks]
            return ", ".join([f"{value.figures} figures", *picks])
    return names.get(str(value), str(value))


def _pick_in_words(pick: DesignPick, names: Mapping[str, str]) -> str:
    words = [names.get(pick.option, pick.option)]
    if pick.quantity != 1:
        words.insert(0, f"{pick.quantity}×")
    if pick.label:
        words.append(pick.label)
    words += [f"{key} {show(number)}" for key, number in pick.params.items()]
    return " ".join(words)
