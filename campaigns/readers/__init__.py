"""Formations out of other tools' lists. The content decides the format, never the file's name."""

import re

from django.core.exceptions import ValidationError

from campaigns.readers.listing import MAX_FORMATIONS, Listing, Row
from campaigns.readers.rosters import read_roster
from campaigns.readers.tables import read_table
from campaigns.readers.texts import read_bracketed
from rules import uploads

__all__ = ["MAX_FORMATIONS", "Listing", "Row", "read_list"]


def read_list(data: bytes) -> Listing:
    listing = _read_archive(data) if uploads.is_archive(data) else _read_text(data)
    if not listing.rows:
        raise ValidationError(
            "No formations were found. Give an Armyforge or BattleScribe list, a roster file, "
            "or a table with a name and points on each row."
        )
    if len(listing.rows) > MAX_FORMATIONS:
        raise ValidationError(f"The list has more than {MAX_FORMATIONS} formations.")
    return listing


def _read_archive(data: bytes) -> Listing:
    members = uploads.unzip(data)
    if "xl/workbook.xml" in members:
        listings = map(read_table, uploads.workbook_sheets(data))
        return next((listing for listing in listings if listing.rows), Listing())
    for content in members.values():
        if b"<roster" in content[:2000]:
            return read_roster(uploads.decode(content))
    raise ValidationError("The archive holds neither a roster nor an .xlsx workbook.")


def _read_text(data: bytes) -> Listing:
    text = uploads.decode(data)
    if text.lstrip().startswith(("<?xml", "<roster", "<!DOCTYPE", "<!doctype")):
        return read_roster(text)
    text = re.sub(r"(?m)^```\w*", "", text)  # as a chat wraps what is pasted into it
    listing = read_bracketed(text)
    return listing if listing.rows else read_table(uploads.delimited_readings(text)[0])
