"""The datasheets of the unit that is open."""

from functools import lru_cache

from django.template.loader import render_to_string

from rules.engine import CellChange, Edition, sheet_tables


@lru_cache(maxsize=256)
def drawn_datasheets(
    edition: Edition, keys: frozenset[str], changes: tuple[CellChange, ...]
) -> str:
    """Draw a unit's datasheets, and remember them: few edits change what it is made of."""
    tables = sheet_tables(edition, keys, changes)
    return render_to_string("rules/datasheets.html", {"tables": tables})
