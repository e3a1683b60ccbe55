"""What a price list from a file would add and change, and doing so, all or nothing."""

import copy
import hashlib
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError

from config.accounts.models import User
from rules import uploads
from rules.choices import Choices
from rules.engine.compiler.sizes import MAX_IN_ONE_LIST
from rules.engine.exact import Exact, show
from rules.formula_checks import check_price_formula
from rules.history import recording
from rules.keys import key_from, unused_key
from rules.models import Option, Row, Table, UnitType
from rules.publishing import check_organizer
from rules.spreadsheets import names
from rules.spreadsheets.layout import DESCRIPTION, KEY, NAME, PER_FIGURE, Column, PriceList
from rules.spreadsheets.reading import Chosen, Line, read_lines

_EACH = re.compile(r"(?i)(?:/ ?(?:per )?|per )(?:figures?|figs?\.?|models?)$")
_POINTS = re.compile(r"(?i) ?(?:points?|pts?\.?)$")
_NO_PRICE = {"", "-", "–", "—", "n/a", "na"}


@dataclass
class Outcome:
    """What happens to one row."""

    number: int
    row: Row
    is_new: bool
    read_from: str = ""
    """The file's name for it, if matching it was a guess."""
    cells: list[tuple[str, str, str]] = field(default_factory=list)
    """Each a column, its value before and its value after."""


class Import:
    def __init__(
        self,
        price_list: PriceList,
        rows: Sequence[uploads.Row],
        as_new: Collection[int] = (),
        columns: Chosen | None = None,
    ) -> None:
        """``as_new`` holds the numbers of the rows that must not be matched by a guess."""
        self.price_list = price_list
        self.stored: list[Row] = list(price_list.rows.all())
        self.outcomes: list[Outcome] = []
        reading = read_lines(rows, price_list, columns)
        self.refusals, self.skipped = reading.refusals, reading.skipped
        self.headings = reading.headings
        self.namesakes: list[str] = []
        lines = reading.lines
        self._marks_each = any(_EACH.search(text) for line in lines for text in _prices(line))
        self._taken: dict[object, int] = {}
        claimed = {row.pk for line in lines for row in self._certain(line)}
        self._unclaimed = [row for row in self.stored if row.pk not in claimed]
        self._waiting: list[tuple[Outcome, dict[Column, str], str, str]] = []
        self._keys = {row.key for row in self.stored}
        self._keys |= {line.cells.get(KEY, "").casefold() for line in lines}
        for line in lines:
            self._take(line, may_guess=KEY not in line.cells and line.number not in as_new)
        # Every row has its key before any cell is read, so that each can name the others.
        for each in self._waiting:
            self._fill(*each)
        self.refusals.sort(key=_row_number)
        if len(self.stored) + len(self.added) > MAX_IN_ONE_LIST:
            self.refusals.append(f"A table can have at most {MAX_IN_ONE_LIST} rows.")
        if not (self.outcomes or self.refusals or any(line.version for line in lines)):
            self.refusals.append("There are no rows under the header.")

    @property
    def added(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.is_new]

    @property
    def changed(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.cells and not outcome.is_new]

    @property
    def unchanged(self) -> int:
        return len(self.outcomes) - len(self.added) - len(self.changed)

    @property
    def guesses(self) -> dict[tuple[int, str], list[str]]:
        """The rows taken to be meant, by the number and name of the file's row."""
        found: dict[tuple[int, str], list[str]] = {}
        for outcome in self.outcomes:
            if outcome.read_from:
                found.setdefault((outcome.number, outcome.read_from), []).append(outcome.row.name)
        return found

    @property
    def digest(self) -> str:
        effect = [(o.row.pk, o.row.name, o.cells) for o in self.outcomes]
        return hashlib.sha256(repr(effect).encode()).hexdigest()

    def _certain(self, line: Line) -> list[Row]:
        if key := line.cells.get(KEY):
            return [row for row in self.stored if row.key == key.casefold()]
        name = line.cells.get(NAME, "")
        return names.named(name, self.stored) if name else []

    def _take(self, line: Line, *, may_guess: bool) -> None:
        typed = line.cells.get(NAME, "").replace("\n", " ")
        name, remark = (typed, "") if KEY in line.cells else names.name_and_remark(typed)
        where = f"Row {line.number}" + (f" ({typed[:40]})" if typed else "")
        matches = self._certain(line)
        if line.fault:
            self.refusals.append(f"{where}: {line.fault}")
        elif len(matches) > 1:
            self.refusals.append(f"{where}, Name: several rows have this name. Add a Key column.")
        elif not matches and (
            not any(text for column, text in line.cells.items() if column != NAME)
            or (not name and not re.search(r"\d", "".join(line.cells.values())))
            or names.squeezed(name) in ("total", "totals", "sum", "grandtotal")
        ):
            text = next(filter(None, line.cells.values()), "")
            self.skipped.append(f"Row {line.number}: “{text[:60]}”, a title or a total")
        elif not name and not line.cells.get(KEY):
            self.refusals.append(f"{where}, Name: it is empty.")
        else:
            guesses = (
                names.guessed(name, self._unclaimed, self.price_list.noun)
                if may_guess and name and not matches
                else []
            )
            targets: Sequence[Row | None] = matches or guesses
            for stored in targets or [None]:
                outcome = Outcome(
                    line.number, self._copy(stored), stored is None, typed if guesses else ""
                )
                values = dict(line.cells)
                if stored is None:
                    values[NAME] = name
                    if remark and not values.get(DESCRIPTION):
                        values[DESCRIPTION] = remark
                elif not values.pop(KEY, ""):
                    del values[NAME]  # only a key can say that a row is renamed
                identity = stored.pk if stored else values.get(KEY) or names.words(name)
                if (first := self._taken.setdefault(identity, line.number)) != line.number:
                    self.refusals.append(f"{where}, {_clash(line, first)}")
                    continue
                if stored is None:
                    self._name_new_row(outcome.row, values, where)
                self._waiting.append((outcome, values, where, line.version))

    def _name_new_row(self, row: Row, values: dict[Column, str], where: str) -> None:
        name = values[NAME]
        if name and (same := names.named(name, self.stored)):
            self.namesakes.append(
                f"{where} adds a second {same[0].name}, because its Key is not {same[0].key}."
            )
        if not values.get(KEY):
            values[KEY] = unused_key(key_from(name) or "row", self._keys)
            self._keys.add(values[KEY])
        row.name, row.key = name, values[KEY].casefold()

    def _new_choices(self, kind: str) -> Choices:
        table = self.price_list.parent
        rows = [outcome.row for outcome, *_ in self._waiting if outcome.is_new]
        if kind != "options" or not isinstance(table, Table):
            return []
        return [(f"{table.key}.{row.key}", f"{table.name} › {row.name}") for row in rows]

    def _copy(self, stored: Row | None) -> Row:
        if stored:
            return copy.copy(stored)
        model = self.price_list.rows.model
        row: Row = model(**{model.parent_field(): self.price_list.parent})
        row.standing = self.price_list.ruleset.standing_of_new_rows
        return row

    def _fill(self, outcome: Outcome, texts: dict[Column, str], where: str, version: str) -> None:
        row, before, refused = outcome.row, copy.copy(outcome.row), len(self.refusals)
        for column, text in texts.items():
            try:
                _put(row, column, self._read(row, column, text))
            except ValueError as error:
                self.refusals.append(f"{where}, {column.title}: {error}")
            except ValidationError as error:
                self.refusals.append(f"{where}, {column.title}: {error.messages[0]}")
        if len(self.refusals) > refused:
            return
        if fault := self._settle(row, Line(outcome.number, texts)) or self._overruled(row, before):
            self.refusals.append(f"{where}, {fault}")
            return
        stored, typed = map(self.price_list.version_of, (before, row))
        if version and not outcome.is_new and stored not in (version, typed):
            if typed == version:  # only the draft's has changed, and that stands
                self.skipped.append(f"{where}, which is newer here")
            else:
                self.refusals.append(
                    f"{where}, Version: someone has changed it since you downloaded it. "
                    "Download it again, or clear this cell to overrule them."
                )
            return
        for column in self.price_list.columns:
            old, new = (_shown(column.written(each)) for each in (before, row))
            if old != new and not (outcome.is_new and column in (NAME, KEY)):
                outcome.cells.append((column.title, "" if outcome.is_new else old, new))
        self.outcomes.append(outcome)

    def _read(self, row: Row, column: Column, text: str) -> Any:
        model_field: Any = row._meta.get_field(column.field)
        match column.kind:
            case "tick":
                return uploads.read_yes_or_no(text.removesuffix(".0000"))
            case "keys":
                return self._references(model_field.to, text, column.of(row))
            case "price" | "cell" | "whole":
                number = _number(text)
                if number is None and not (model_field.null or column.cell):
                    if row._state.adding and column.kind == "whole":
                        return column.of(row)
                    raise ValueError("It is empty. Enter a number.")
                if column.kind == "whole" and number is not None:
                    if not isinstance(number, int):
                        raise ValueError("Enter a whole number.")
                    model_field.run_validators(number)
                return number
        if text == uploads.tidy(column.of(row)) and not row._state.adding:
            return column.of(row)
        return model_field.clean(text.casefold() if column == KEY else text, row)

    def _references(self, kind: str, text: str, stored: list[str]) -> list[str]:
        """Keys, as we write them, or names."""
        choices, keys = [*self.price_list.choices(kind), *self._new_choices(kind)], set()
        for part in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
            wanted = names.squeezed(part)
            found = [key for key in {*dict(choices), *stored} if key == part.casefold()] or [
                key
                for key, label in choices
                if wanted in map(names.squeezed, (label, label.rpartition(" › ")[2]))
            ]
            if len(found) != 1:
                hint = f"Write one of: {', '.join(found)}." if found else "Check its spelling."
                raise ValueError(
                    f"“{part[:60]}” names {'several rows' if found else 'no row'}. {hint}"
                )
            keys.update(found)
        return sorted(keys)

    def _overruled(self, row: Row, before: Row) -> str:
        """A new flat price changes nothing where every column has a price of its own."""
        columns = self.price_list.column_rows
        if not (columns and isinstance(row, Option) and isinstance(before, Option)):
            return ""
        is_new_price = row.price not in (None, before.price) and row.prices == before.prices
        if is_new_price and all(column.key in row.prices for column in columns):
            return (
                f"Price: this row has a price for each column. Name one, such as {columns[0].name}."
            )
        return ""

    def _settle(self, row: Row, line: Line) -> str:
        """Apply what follows from the cells together, and return what is wrong with them."""
        each = {bool(_EACH.search(text)) for text in _prices(line) if _number(text) is not None}
        if len(each) > 1:
            return "Price: some of its prices are per figure and some are not."
        if not row.name:
            return "Name: there is no row with this key, so a name is needed."
        if not isinstance(row, Option):
            if True in each:
                return "Price: only an option can be priced per figure."
            if isinstance(row, UnitType) and row.min_figures > row.max_figures:
                return "Fewest figures: it is above the most figures."
            return "Price: a new row needs one." if not each and row._state.adding else ""
        # A book that never writes "/figure" in a table may still mean it, so that stays as it is.
        if True in each or (each and self._marks_each and PER_FIGURE not in line.cells):
            row.per_figure = True in each
        if row.price is None and not row.prices and not row.formula:
            return "Price: it has none. Enter 0 if it is free."
        try:
            check_price_formula(
                row,
                []
                if row._state.adding or not row.formula
                else row.parameters.values_list("key", flat=True),
            )
        except ValidationError as error:
            return f"Formula: {error.messages[0]}"
        return ""


def _clash(line: Line, first: int) -> str:
    if key := line.cells.get(KEY):
        return f"Key: row {first} has the key “{key[:60]}” too. Clear this cell to add a new row."
    return f"Name: row {first} is about the same row."


def _row_number(refusal: str) -> int:
    match = re.match(r"Row (\d+)", refusal)
    return int(match[1]) if match else 0


def _prices(line: Line) -> list[str]:
    return [text for column, text in line.cells.items() if column.kind in ("price", "cell")]


def _number(text: str) -> Exact | None:
    if text.casefold() in _NO_PRICE:
        return None
    bare = _POINTS.sub("", _EACH.sub("", text[:100]).strip()).lstrip("'")
    bare = re.sub(r"^([\d.,]+)-$", r"-\1", unicodedata.normalize("NFKC", bare))
    if bare.startswith("(") and bare.endswith(")"):
        bare = f"-{bare[1:-1]}"  # as accountants write a negative number
    return 0 if bare.casefold() == "free" else uploads.read_amount(bare)


def _put(row: Any, column: Column, value: Any) -> None:
    if column.kind == "cell":
        cells = {key: price for key, price in row.prices.items() if key != column.cell}
        value = cells if value is None else {**row.prices, column.cell: show(value)}
    elif column.kind == "price" and value is not None:
        value = Decimal(show(value))
    setattr(row, column.field, value)


def _shown(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else show(value)


def import_rows(
    *,
    actor: User,
    price_list: PriceList,
    rows: Sequence[uploads.Row],
    as_new: Collection[int],
    previewed: str,
    columns: Chosen | None = None,
) -> Import:
    """``previewed`` is the digest of the import that the actor was shown."""
    check_organizer(actor, price_list.ruleset)
    with recording(actor, price_list.ruleset, f"Imported into {price_list}"):
        planned = Import(price_list, rows, as_new, columns)
        if planned.refusals:
            raise ValidationError(planned.refusals)
        if planned.digest != previewed:
            raise ValidationError("This is not what was previewed. Check the changes again.")
        _save(planned)
    return planned


def _save(planned: Import) -> None:
    last = max((row.position for row in planned.stored), default=0)
    for place, outcome in enumerate(planned.added, 1):
        outcome.row.position = min(last + 10 * place, 2**31 - 1)
    for outcome in [*planned.changed, *planned.added]:
        outcome.row.save()
