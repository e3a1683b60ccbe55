"""What a unit is made of: its entry's contents, as its options add, replace and multiply them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from rules.engine import pack
from rules.engine.demands import removal
from rules.engine.edition import Edition, Entry
from rules.engine.exact import Exact
from rules.engine.pricing import Held
from rules.engine.results import Problem


def make_up(
    edition: Edition, entry: Entry | None, held: Sequence[Held], unit_id: str
) -> tuple[dict[str, Any], list[Problem]]:
    """The fields of a quote that tell of it, and the replacements that find nothing to replace."""
    size = math.prod(option.row.size or 1 for option, _ in held)
    purchases: list[tuple[pack.Purchase, int]] = [(entry.row, size)] if entry else []
    purchases += [(option.row, pick.quantity) for option, pick in held]
    contents: Counter[str] = Counter()
    given: dict[str, Exact] = {}
    taken: dict[str, Exact] = {}
    for row, times in purchases:
        for content in row.contains:
            contents[content.key] += content.count * times
        for totals, amounts in ((given, row.gives), (taken, row.takes)):
            for each in amounts:
                totals[each.key] = totals.get(each.key, 0) + each.amount * times
    problems = list(_replace(edition, contents, held, unit_id))
    categories = {key for row, _ in purchases for key in row.categories}
    fields = {
        "categories": frozenset(categories & edition.categories.keys()),
        "size": size,
        "contents": {k: n for k, n in contents.items() if n > 0 and k in edition.datasheets},
        "given": given,
        "taken": taken,
    }
    return fields, problems


def _replace(
    edition: Edition, contents: Counter[str], held: Sequence[Held], unit_id: str
) -> Iterator[Problem]:
    """After every addition, so that the order of the picks cannot matter."""
    for option, pick in held:
        for content in option.row.replaces:
            wanted, left = content.count * pick.quantity, max(contents[content.key], 0)
            contents[content.key] -= wanted
            if wanted > left and (sheet := edition.datasheets.get(content.key)):
                message = (
                    f"{option.title} replaces {wanted} {sheet.row.name}, "
                    f"but {f'only {left}' if left else 'none'} can be replaced."
                )
                fixes = tuple(removal(edition, option))
                yield Problem(
                    "nothing-to-replace", message, unit=unit_id, place=option.table, fixes=fixes
                )
