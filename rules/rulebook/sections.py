"""What a rulebook is made of, and searching it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine import SheetRow, SheetTable, pack


@dataclass(frozen=True, slots=True)
class Item:
    row: pack.Row
    cells: Sequence[str] = ()
    facts: Sequence[str] = ()
    badges: Sequence[str] = ()

    @property
    def text(self) -> str:
        row = self.row
        return " ".join([row.name, row.description, row.note, *self.facts, *self.badges])


@dataclass(frozen=True, slots=True)
class Section:
    anchor: str
    title: str
    items: Sequence[Item]
    columns: Sequence[str] = ()
    intro: Item | None = None
    datasheets: SheetTable | None = None

    @property
    def is_empty(self) -> bool:
        return not (self.items or (self.datasheets and self.datasheets.rows))

    def matching(self, words: Sequence[str]) -> "Section":
        """Keep the rows that have each word, themselves or in the section's title."""

        def has_all(text: str) -> bool:
            text = f"{self.title} {text}".casefold()
            return all(word.casefold() in text for word in words)

        table = self.datasheets
        if table:
            table = table._replace(rows=[row for row in table.rows if has_all(_text_of(row))])
        return replace(self, items=[i for i in self.items if has_all(i.text)], datasheets=table)


def _text_of(sheet: SheetRow) -> str:
    cells = (cell for line in sheet.lines for _, cell in line)
    return " ".join([sheet.row.name, sheet.row.description, *cells])
