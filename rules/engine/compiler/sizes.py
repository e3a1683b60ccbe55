"""How large a ruleset may be."""

from collections.abc import Iterator

from rules.engine.compiler.references import DraftError, live
from rules.engine.schema.pack import Pack, Spec, Value

MAX_ROWS = 15_000
MAX_IN_ONE_LIST = 300
LONGER_LISTS = {"tables": 2000, "counting_rules": 3000, "datasheets": 5000}
MAX_COLUMNS = 20


def _lists(spec: Spec) -> Iterator[tuple[str, int]]:
    for name, rows in vars(spec).items():
        if (
            isinstance(rows, tuple)
            and rows
            and isinstance(rows[0], Spec)
            and not isinstance(rows[0], Value)
        ):
            yield name, len(rows)
            for row in rows:
                yield from _lists(row)


def size_errors(source: Pack) -> Iterator[DraftError]:
    lists = list(_lists(source))
    if sum(size for _, size in lists) > MAX_ROWS:
        yield DraftError(f"A ruleset can have at most {MAX_ROWS:,} rows.")
    longest = {name: LONGER_LISTS.get(name, MAX_IN_ONE_LIST) for name, _ in lists}
    for name in sorted({name for name, size in lists if size > longest[name]}):
        yield DraftError(
            f"A list of {name.replace('_', ' ')} can have at most {longest[name]:,} rows."
        )
    heights = {table.key: len(live(table.options)) for table in source.tables}
    for table in live(source.tables):
        if heights.get(table.column_table, 0) > MAX_COLUMNS:
            yield DraftError.at(
                "tables", [table], f"A grid can have at most {MAX_COLUMNS} columns."
            )
