"""The columns of a price list, as we write them and as people spell them."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Literal

from django.db.models import Manager

from config.lib import downloads
from config.lib.downloads import Cell
from rules.choices import Choices, choices_for
from rules.engine.exact import parse_number
from rules.models import Option, Row, Ruleset, Table, ruleset_of


@dataclass(frozen=True)
class Column:
    title: str
    field: str
    kind: Literal["text", "price", "cell", "tick", "whole", "keys", "version"] = "text"
    spellings: tuple[str, ...] = ()
    cell: str = ""
    """In a grid, the key of the row that heads this column."""

    def of(self, row: Row) -> Any:
        """The row's value, with numbers exact."""
        value = getattr(row, self.field)
        if self.kind == "cell":
            value = value.get(self.cell)
        is_price = self.kind in ("price", "cell") and value is not None
        return parse_number(value) if is_price or isinstance(value, Decimal) else value

    def written(self, row: Row) -> Cell:
        value = self.of(row)
        if self.kind == "tick":
            return "yes" if value else "no"
        return ", ".join(sorted(value)) if self.kind == "keys" else value


_PRICE = (
    "price",
    "cost",
    "costs",
    "points",
    "point",
    "pts",
    "points cost",
    "point cost",
    "base cost",
)
NAME = Column(
    "Name", "name", spellings=("option", "option name", "item", "item name", "row", "title")
)
KEY = Column("Key", "key", spellings=("id", "slug"))
DESCRIPTION = Column(
    "Description", "description", spellings=("notes", "note", "effect", "effects", "text", "desc")
)
PER_FIGURE = Column("Per figure", "per_figure", "tick", ("per model", "per fig"))
VERSION = Column("Version", "version", "version")
RETIRED = Column("Retired", "retired", "tick")
_LISTS = {
    "options": [
        Column("Price", "price", "price", _PRICE),
        PER_FIGURE,
        Column("Banned", "banned", "tick", ("ban",)),
        Column("Tags", "tags", "keys", ("tag",)),
        Column("Needs", "needs", "keys", ("needs one of", "requires", "requirements")),
        Column("Excludes", "excludes", "keys", ("cannot go with", "exclusions")),
        Column("Formula", "formula"),
    ],
    "unit_types": [
        Column("Price", "base_cost", "price", _PRICE),
        Column("Fewest figures", "min_figures", "whole", ("min figures", "min")),
        Column("Most figures", "max_figures", "whole", ("max figures", "max")),
    ],
    "support_cards": [
        Column("Price", "price", "price", _PRICE),
        Column("Most copies", "max_copies", "whole", ("max copies", "max")),
        Column("Factions", "factions", "keys", ("faction",)),
    ],
}
RULESET_LISTS = ("unit_types", "support_cards")


@dataclass
class PriceList:
    """A table's options, or a ruleset's unit types or support cards."""

    parent: Table | Ruleset
    section: str = "options"

    def __str__(self) -> str:
        is_table = isinstance(self.parent, Table)
        return self.parent.name if is_table else self.section.replace("_", " ").capitalize()

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_of(self.parent)

    @property
    def rows(self) -> Manager[Any]:
        rows: Manager[Any] = getattr(self.parent, self.section)
        return rows

    @property
    def noun(self) -> str:
        """A word that may follow a row's name, as in "Light armor"."""
        return (
            self.parent.row_suffix if isinstance(self.parent, Table) else self.section.split("_")[0]
        )

    @cached_property
    def choices(self) -> Callable[[str], Choices]:
        return choices_for(self.parent)

    @cached_property
    def column_rows(self) -> list[Option]:
        return self.parent.column_rows() if isinstance(self.parent, Table) else []

    @cached_property
    def columns(self) -> list[Column]:
        fixed = [*_LISTS[self.section], RETIRED, DESCRIPTION, KEY]
        titles = [word for c in (NAME, *fixed) for word in (c.title.casefold(), *c.spellings)]
        titles += [row.name.casefold() for row in self.column_rows]
        cells = [
            Column(
                row.name if titles.count(row.name.casefold()) == 1 else f"Price for {row.key}",
                "prices",
                "cell",
                cell=row.key,
            )
            for row in self.column_rows
        ]
        return [NAME, *cells, *fixed]

    def table(self) -> list[list[Cell]]:
        rows = list(self.rows.all())
        columns = [
            column
            for column in self.columns
            # Beside a grid, an empty column for a flat price would only confuse.
            if not (self.column_rows and column.kind == "price")
            or any(r.price is not None for r in rows)
        ]
        header: list[Cell] = [column.title for column in columns]
        lines = ([*(each.written(row) for each in columns), self.version_of(row)] for row in rows)
        return [[*header, VERSION.title], *lines]

    def version_of(self, row: Row) -> str:
        """Tells, when a sheet comes back, who has changed a row since it went out."""
        return downloads.version_of([column.written(row) for column in self.columns])
