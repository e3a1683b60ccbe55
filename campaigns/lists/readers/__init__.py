"""Formations out of other tools' lists. The content decides the format, never the file's name."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError

from campaigns.lists.readers import columns, limits, markup, tables
from campaigns.lists.readers.parsed import MAX_FORMATIONS, ListRow, ParsedList
from campaigns.lists.readers.rosters import read_json, read_roster
from campaigns.lists.readers.texts import read_text
from config.lib.files import is_archive, unzip
from config.lib.tables import MAX_COLUMNS, Chosen, Grid, read_workbook, split_text
from config.lib.text import CODE_PAGES, declares_code_page, decode, guess_encoding, without_fences
from rules.engine import either


def read_list(
    data: bytes, encoding: str = "", languages: Sequence[str] = (), chosen: Chosen | None = None
) -> ParsedList:
    """Read a list. Without an encoding, one is guessed from the reader's languages."""
    chosen = chosen or {}
    if is_archive(data):
        parsed_list = _read_archive(data, chosen)
    elif encoding:
        parsed_list = _read_file(decode(data, encoding), chosen)
    elif declares_code_page(data) and b"<html" not in data[:500].lower():
        parsed_list = read_roster(data)
    else:
        guess = guess_encoding(data, languages)
        parsed_list = _read_file(decode(data, guess), chosen)
        if guess in CODE_PAGES:
            parsed_list.reading_notices.append(
                f"The file is read as {CODE_PAGES[guess]}. Check its names."
            )
    if not parsed_list.rows:
        raise ValidationError(
            "No formations were found. Give a roster file, a table, or text with a name and "
            "points on each line, such as “Rifle Company 450”."
        )
    if len(parsed_list.rows) > MAX_FORMATIONS:
        raise ValidationError(limits.TOO_MANY)
    return parsed_list


def _read_archive(data: bytes, chosen: Chosen) -> ParsedList:
    members = unzip(data)
    if "xl/workbook.xml" in members:
        return _read_workbook(read_workbook(data), chosen)
    rosters = [content for content in members.values() if b"<roster" in content[:2000]]
    if len(rosters) > 1:
        raise ValidationError("The archive holds several rosters. Give one at a time.")
    if not rosters:
        raise ValidationError("The archive holds neither a roster nor an .xlsx workbook.")
    return read_roster(rosters[0])


def _read_workbook(sheets: list[Grid], chosen: Chosen) -> ParsedList:
    """Read the first sheet in view that holds a table, or else the first with formations."""
    shown = [sheet for sheet in sheets if not sheet.is_hidden]
    limits.check_sheets(shown)
    for sheet in sorted(shown, key=lambda sheet: not _holds_a_table(sheet)):
        if sheet.fault:
            raise ValidationError(sheet.fault)
        parsed_list = tables.read_table(sheet, chosen)
        if not parsed_list.rows:  # a list pasted into one column
            text = "\n".join(" ".join(row.cells).replace("\n", " ") for row in sheet.rows)
            parsed_list = read_text(text)
        if parsed_list.rows:
            others = [f"“{each.title}”" for each in sheets if each is not sheet]
            if others:
                parsed_list.reading_notices.append(
                    f"Only the sheet “{sheet.title}” is read, and not {either(others, 'or')}."
                )
            if sheet.has_hidden_rows:
                parsed_list.reading_notices.append(
                    "The sheet has hidden rows, and they are read too."
                )
            return parsed_list
    return ParsedList()


def _holds_a_table(sheet: Grid) -> bool:
    return tables.has_header(sheet) or (len(sheet.rows) > 1 and columns.is_table(sheet.rows))


def _read_file(text: str, chosen: Chosen) -> ParsedList:
    text = without_fences(text)
    if re.match(r"(?i)\s*<(\?xml|roster|!doctype)", text) and "<html" not in text[:500].lower():
        return read_roster(text)
    if re.match(r"\s*\{\s*\"", text):
        return read_json(text)
    limits.check_page(text)
    return _read_text(markup.text_of(text) if markup.is_html(text) else text, chosen)


def _read_text(text: str, chosen: Chosen) -> ParsedList:
    limits.check_text(text)
    # An inch mark in a list is no unclosed quote, so quotes count only once it is a table.
    if _is_a_table(text.replace('"', "")):
        parsed_list = tables.read_table(split_text(text, columns.LAYOUT), chosen)
        if parsed_list.lines and all(
            re.search(r" \d+,\d+\s*$", row) for row in text.strip().splitlines()
        ):
            parsed_list.reading_notices.append(
                "Each comma is taken to end a name, and not as part of a number."
            )
        return parsed_list
    return read_text(text)


def _is_a_table(text: str) -> bool:
    is_one_long_line = "\n" not in text.strip() and text.count(", ") >= MAX_COLUMNS
    if is_one_long_line or markup.is_a_chat(text):
        return False
    grid = split_text(text, columns.LAYOUT)
    has_outline = re.search(r"(?m)^(?:  +\S|[-*•#+\[])", text)
    return tables.has_header(grid) or (columns.is_table(grid.rows) and not has_outline)
