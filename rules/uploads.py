"""The one reader of what people upload or paste: text, archives and spreadsheets."""

import codecs
import csv
import io
import itertools
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import charset_normalizer
import openpyxl
from django import forms
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile

from rules.engine.exact import Exact, parse_number

MAX_FILE_BYTES = 4 * 2**20
MAX_UNZIPPED_BYTES = 16 * 2**20
MAX_ARCHIVE_MEMBERS = 200
MAX_ROWS = 5000
MAX_COLUMNS = 50
MAX_CARRIED = 900_000

Row = tuple[int, list[str]]
"""A row's number as its author sees it, and its cells."""

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_YES = {"yes", "y", "true", "x", "1", "✓", "ja", "oui", "wahr", "vrai"}
_NO = {"", "no", "n", "false", "0", "-", "–", "n/a", "nein", "non", "falsch", "faux"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\x1a"))


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise ValidationError(f"The file is larger than {MAX_FILE_BYTES // 2**20} MiB.")


def read_upload(upload: "UploadedFile[bytes]") -> bytes:
    check_size(upload.size or 0)
    return bytes(upload.read())


class FileOrTextForm(forms.Form):
    file = forms.FileField(label="Choose a file", required=False)
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        given = [self.cleaned_data.get("file"), self.cleaned_data.get("text", "").strip()]
        if not any(given) and not self.errors:
            raise ValidationError("Choose a file, or paste into the box.")

    def content(self) -> bytes:
        """A file that was just chosen goes before text that is left from an earlier try."""
        file = self.cleaned_data["file"]
        return read_upload(file) if file else self.cleaned_data["text"].encode()


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def unzip(data: bytes) -> dict[str, bytes]:
    """Each member, read no further than the limit, whatever size it claims to be."""
    members, room = {}, MAX_UNZIPPED_BYTES
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if len(archive.infolist()) > MAX_ARCHIVE_MEMBERS:
                raise ValidationError(f"The archive holds more than {MAX_ARCHIVE_MEMBERS} files.")
            for info in archive.infolist():
                if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValidationError(
                        "The archive uses an unusual compression. Unzip it first."
                    )
                with archive.open(info) as member:
                    members[info.filename] = content = member.read(room + 1)
                room -= len(content)
                if room < 0:
                    raise ValidationError(
                        f"Unzipped, the file is larger than {MAX_UNZIPPED_BYTES // 2**20} MiB."
                    )
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise ValidationError("The file is a damaged or locked archive.") from None
    return members


def decode(data: bytes) -> str:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValidationError("This is an old Excel file. Save it as .xlsx or .csv.")
    encoding = next((name for bom, name in _BOMS.items() if data.startswith(bom)), "utf-8")
    if encoding == "utf-8" and data[:200].count(0) > len(data[:200]) // 3:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = _decode_legacy(data)
    text = unicodedata.normalize("NFC", text).translate(_INVISIBLE)
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise ValidationError(f"The file is not text: line {line} holds a control character.")
    return text


def decode_exactly(data: bytes) -> str:
    """For our own documents: UTF-8 comes back as it was written, with nothing tidied."""
    try:
        return decode(data) if b"\0" in data else data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return decode(data)


def _decode_legacy(data: bytes) -> str:
    # A few accents among plain letters are Western Windows; a detector guesses wildly at so little.
    western = data.decode("cp1252", errors="replace")
    if "\ufffd" not in western and not re.search(r"[^\x00-\x7f]{4}", western):
        return western
    return str(charset_normalizer.from_bytes(data).best() or western)


def tidy(cell: str) -> str:
    return "\n".join(" ".join(line.split()) for line in cell.strip().splitlines())


def _rows(cells: Iterable[Iterable[str]]) -> list[Row]:
    rows = [
        [tidy(cell) for cell in itertools.islice(row, MAX_COLUMNS)]
        for row in itertools.islice(cells, MAX_ROWS + 1)
    ]
    if len(rows) > MAX_ROWS and any(rows[-1]):
        raise ValidationError(f"The file has more than {MAX_ROWS:,} rows.")
    return [(number, row) for number, row in enumerate(rows, 1) if any(row)]


def delimited_readings(text: str) -> list[list[Row]]:
    """Split by tab, semicolon, bar and comma. Those that cut the most rows in two come first."""
    text = re.sub(r"(?m)^```\w*", "", text)  # as a chat wraps what is pasted into it
    readings, fault = [], None
    for delimiter in "\t;|,":
        try:
            lines = io.StringIO(text, newline="")
            if delimiter == "|" and re.search(r"(?m)^ *\|", text):
                readings.append(_rows(map(_markdown_cells, lines)))
            else:
                readings.append(
                    _rows(csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
                )
        except csv.Error as error:
            fault = error
    if fault and not any(len(cells) > 1 for rows in readings for _, cells in rows):
        raise ValidationError(f"The text cannot be read as a table: {fault}.")
    return sorted(readings, key=lambda rows: -sum(len(cells) > 1 for _, cells in rows))


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|"))
    return [re.sub(r"^\*\*(.*)\*\*$", r"\1", cell.strip()).replace("\\|", "|") for cell in cells]


def workbook_sheets(data: bytes) -> list[list[Row]]:
    return list(titled_sheets(data).values())


def titled_sheets(data: bytes) -> dict[str, list[Row]]:
    """For an archive that ``unzip`` has accepted."""
    try:
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return {
            sheet.title: _rows(
                map(_cell_text, row)
                for row in sheet.iter_rows(
                    max_row=MAX_ROWS + 1, max_col=MAX_COLUMNS, values_only=True
                )
            )
            for sheet in workbook.worksheets[:20]
        }
    except ValidationError:
        raise
    except Exception:  # openpyxl passes on whatever its parsers raise
        raise ValidationError("The workbook is damaged. Save it again as .xlsx or .csv.") from None


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        # Fifteen digits are what the spreadsheet shows. Four places mark it as no thousands.
        return f"{Decimal(f'{value:.15g}'):.4f}"
    return "" if value is None else str(value)


def read_amount(text: str) -> Exact:
    """A number, perhaps with thousands separators. One that reads two ways is a ValueError."""
    if signed := re.fullmatch(r"([-+−–])\s*([\d.,].*)", text.strip()):
        return read_amount(signed[2]) * (1 if signed[1] == "+" else -1)
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3}(?!\d))", "", text.strip())
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        digits = text[:-4] + text[-3:]
        raise ValueError(
            f"“{text}” is ambiguous: write {digits}, or give it other than three decimals."
        )
    if re.fullmatch(r"\d(?:[.,]\d+)?[eE][+-]?\d{1,2}", text):
        return parse_number(Decimal(text.replace(",", ".")))
    if grouped := re.fullmatch(r"\d{1,3}(?:([.,])\d{3})+(?:(?!\1)[.,]\d+)?", text):
        text = text if text.startswith("0") else text.replace(grouped[1], "")
    return parse_number(text)


def read_yes_or_no(text: str) -> bool:
    if text.casefold() not in _YES | _NO:
        raise ValueError(f"write yes or no, not “{text[:20]}”.")
    return text.casefold() in _YES


def carry(value: object, salt: str) -> str:
    """What was read from an upload, signed, for a preview's form to send back."""
    text = signing.dumps(value, salt=salt, compress=True)
    if len(text) > MAX_CARRIED:
        raise ValidationError("It holds too much text to be previewed. Import it in parts.")
    return text


def take_back(carried: str, salt: str) -> Any:
    try:
        return signing.loads(carried, salt=salt)
    except signing.BadSignature:
        raise ValidationError("The preview is damaged. Choose the file again.") from None
