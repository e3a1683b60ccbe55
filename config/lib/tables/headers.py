"""Which row of a grid is its header, and which of a caller's columns each heading stands for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass, field

from config.lib.tables.grids import GridRow
from config.lib.tables.words import is_amount, plain, words

ROWS_BEFORE_HEADER = 50
ROWS_SAMPLED = 30
_NUMBERS_ROWS = re.compile(r"#|no|nr|number|row|id|")
_SORTS_ROWS = re.compile(r"category|class|code|faction|group|id|kind|ref|role|section|slot|type")


@dataclass(frozen=True, eq=False)
class TableColumn:
    title: str
    _: KW_ONLY
    spellings: tuple[str, ...] = ()
    pattern: str = ""
    """Matches further headings, once they are plain."""
    is_number: bool = False
    """If so, a workbook's cell is read as the number that it holds, however it is shown."""

    def is_headed(self, heading: str) -> bool:
        is_spelled = plain(heading) in map(plain, (self.title, *self.spellings))
        return is_spelled or bool(self.pattern and re.fullmatch(self.pattern, plain(heading)))


@dataclass
class Header:
    number: int
    cells: list[str]
    columns: dict[int, TableColumn] = field(default_factory=dict)
    """The column that each place stands for."""

    def place_of(self, column: TableColumn | None) -> int | None:
        return next((place for place, each in self.columns.items() if each is column), None)

    def heading_of(self, column: TableColumn) -> str:
        place = self.place_of(column)
        return "" if place is None else self.cells[place]


class Layout:
    """What a caller expects of a table."""

    title: str
    """What the table is about."""
    name_column: TableColumn
    key_column: TableColumn | None = None
    """A table that has this column needs no names."""
    takes_any_heading = False

    @property
    def table_columns(self) -> Sequence[TableColumn]:
        raise NotImplementedError

    def column_for(self, heading: str) -> TableColumn | None:
        """Find the column with this heading, which may have a remark or a rate after it."""
        heading = heading[:100]
        bare = re.sub(r"(?i)(?<=.)(?:[(\[/].*| each$| per \w+$)", "", heading, flags=re.DOTALL)
        columns = self.table_columns
        titled = (each for each in columns if plain(each.title) == plain(heading))
        spelled = (each for text in (heading, bare) for each in columns if each.is_headed(text))
        return next(titled, None) or next(spelled, None)

    def add_column(self, heading: str) -> TableColumn:
        """Make a column of an unknown heading, if any is taken. Raise a ValueError to refuse."""
        raise NotImplementedError

    def is_header(self, columns: Collection[TableColumn]) -> bool:
        """Say whether a row with these known headings can be the header."""
        return bool(columns)

    def adjust(self, header: Header, below: Sequence[GridRow]) -> None:
        """Correct the header's columns by the values under them."""


def known_columns(cells: Sequence[str], layout: Layout) -> dict[int, TableColumn]:
    found = {place: layout.column_for(cell) for place, cell in enumerate(cells) if cell}
    return {place: column for place, column in found.items() if column}


def _holds_a_number(cells: Sequence[str], layout: Layout) -> bool:
    """Look for a number that is no heading. A grid of prices may have numbers for headings."""
    return any(is_amount(cell) and not layout.column_for(cell) for cell in cells)


def find_header(rows: Sequence[GridRow], layout: Layout) -> tuple[int, int] | None:
    """Return the place of the row with the most known headings, and how many it has."""
    best = None
    for place, row in enumerate(rows[:ROWS_BEFORE_HEADER]):
        if len(row.filled) < 2:
            continue
        known = known_columns(row.cells, layout)
        # People keep a figure, such as the army's limit, beside a header.
        is_plain = layout.name_column in known.values() and any(c.is_number for c in known.values())
        if _holds_a_number(row.cells, layout):
            if best:
                break
            if not is_plain:
                continue
        if layout.is_header(known.values()) and (best is None or len(known) > best[1]):
            best = place, len(known)
    return best


def guess_header(rows: Sequence[GridRow], layout: Layout) -> int | None:
    """Return the place of the widest row of words, for a table whose headings are all unknown."""
    widths = {}
    for place, row in enumerate(rows[:-1][:ROWS_BEFORE_HEADER]):
        if len(row.filled) < 2:
            continue
        if not any(map(is_amount, row.cells)):
            widths[place] = len(row.filled), not re.search(r"\d", "".join(row.cells))
        elif widths:
            break
    # Where the rows hold numbers, the words end at the header. Elsewhere they start there.
    places = list(widths) if layout.takes_any_heading else list(reversed(widths))
    return max(places, key=widths.__getitem__, default=None)


def is_further_header(row: GridRow, header: Header, layout: Layout) -> bool:
    """Tell the header of the next table from a row that happens to have such words in it."""
    if len(row.filled) < 2 or _holds_a_number(row.cells, layout):
        return False
    if layout.takes_any_heading:
        place = header.place_of(layout.name_column) or 0
        return bool(row.text_at(place)) and plain(row.cells[place]) == plain(header.cells[place])
    known = known_columns(row.cells, layout)
    had_numbers = any(column.is_number for column in header.columns.values())
    if had_numbers and not any(column.is_number for column in known.values()):
        return False
    return 2 * len(known) >= len(row.filled) and layout.is_header(known.values())


def values_at(place: int, rows: Sequence[GridRow]) -> list[str]:
    return [row.cells[place] for row in rows if row.text_at(place)]


def read_header(number: int, cells: list[str], below: Sequence[GridRow], layout: Layout) -> Header:
    header = Header(number, cells, known_columns(cells, layout))
    sample = [row for row in below[:ROWS_SAMPLED] if len(row.filled) > 1]
    for place in list(header.columns):
        if numbers_the_rows(cells[place], values_at(place, sample)):
            del header.columns[place]
    _drop_second_best(header, layout)
    layout.adjust(header, below)
    if header.place_of(layout.name_column) is None:
        _guess_name(header, sample, layout)
    return header


def numbers_the_rows(heading: str, values: Sequence[str]) -> bool:
    counted = [value.rstrip(".") for value in values]
    counts_up = counted == [str(number) for number in range(1, len(values) + 1)]
    return bool(values) and counts_up and bool(_NUMBERS_ROWS.fullmatch(plain(heading)))


def _drop_second_best(header: Header, layout: Layout) -> None:
    """Leave Notes unread beside Description. Between two columns of numbers, only people know."""
    for column in set(header.columns.values()):
        places = [place for place, each in header.columns.items() if each is column]
        titled = [place for place in places if plain(header.cells[place]) == plain(column.title)]
        kept = titled or (places[:1] if column is layout.name_column else places)
        if not column.is_number:
            for place in set(places) - set(kept):
                del header.columns[place]


def _guess_name(header: Header, sample: Sequence[GridRow], layout: Layout) -> None:
    """Choose the names' column. A book heads it with its subject, and a grid with nothing."""
    numbers = [place for place, column in header.columns.items() if column.is_number]
    first_number = min(numbers, default=len(header.cells))
    has_key = header.place_of(layout.key_column) is not None

    def is_possible(place: int) -> bool:
        column = header.columns.get(place)
        if column:
            is_titled = plain(header.cells[place]) == plain(column.title)
            return place == 0 and not (is_titled or column.is_number or has_key)
        is_used = header.cells[place] or values_at(place, sample)
        return bool(is_used) and (not has_key or (bool(numbers) and place < first_number))

    def likeness(place: int) -> tuple[float, ...]:
        values = values_at(place, sample)
        heading = header.cells[place]
        return (
            not values or not all(map(is_amount, values)),
            layout.takes_any_heading and -place,
            place < first_number,
            place not in header.columns,
            bool(set(words(heading)) & set(words(layout.title))),
            min(len(set(values)) / max(len(sample), 1), 0.75),  # a few names may repeat
            not _SORTS_ROWS.fullmatch(plain(heading)),
        )

    places = list(filter(is_possible, range(len(header.cells))))
    if places:
        header.columns[max(places, key=likeness)] = layout.name_column
