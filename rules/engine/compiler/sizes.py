"""How large a ruleset may be."""

from collections.abc import Iterator, Sequence

from rules.engine.compiler.references import DraftError, live
from rules.engine.schema.pack import Pack, Spec, lists_in

MAX_ROWS = 15_000
MAX_IN_ONE_LIST = 300
LONGER_LISTS = {"tables": 2000, "counting_rules": 3000, "datasheets": 5000, "data_files": 2000}
MAX_COLUMNS = 20


def _lists(rows: Sequence[Spec], spec: type[Spec]) -> Iterator[tuple[str, int]]:
    for name, item in lists_in(spec).items():
        lists = [getattr(row, name) for row in rows]
        yield from ((name, len(each)) for each in lists if each)
        yield from _lists([row for each in lists for row in each], item)


def size_errors(source: Pack) -> Iterator[DraftError]:
    lists = list(_lists([source], Pack))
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
