"""Bytes to text."""

import re
import unicodedata

import chardet
from django.core.exceptions import ValidationError

from rules.uploads.files import MAX_FILE_BYTES

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
    "mac-roman": "Western European, from an old Mac",
}
"""What spreadsheets write when they do not write Unicode."""

# These would too often be guessed for a short Western file.
_ONLY_IF_CHOSEN = {"cp1257", "mac-roman"}
_UNICODE = {"ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"}
_GUESSED = _UNICODE | CODE_PAGES.keys() - _ONLY_IF_CHOSEN
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\x1a"))


def _encoding_of(data: bytes) -> str:
    guess = chardet.detect(
        data.removesuffix(b"\x1a"),  # with which old programs end a file
        include_encodings=_GUESSED,
        max_bytes=MAX_FILE_BYTES,
        compat_names=False,
    )
    if guess["encoding"] is None:
        raise ValidationError("The file is not text. It may be a picture or a PDF, or damaged.")
    return guess["encoding"]


def code_page_of(data: bytes) -> str:
    """Empty for Unicode, which cannot be misread."""
    encoding = _encoding_of(data)
    return encoding if encoding in CODE_PAGES else ""


def encoding_notices(data: bytes) -> list[str]:
    """A code page is a guess, so it is never taken in silence."""
    if code_page := code_page_of(data):
        return [f"The file is read as {CODE_PAGES[code_page]}. Check its names."]
    return []


def decode_exactly(data: bytes, encoding: str = "") -> str:
    """With nothing tidied. Without an encoding, it is guessed."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValidationError("This is an old Excel file. Save it as .xlsx or .csv.")
    encoding = encoding or _encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValidationError(
            f"The file is not text, or is cut short: line {line} cannot be read as "
            f"{CODE_PAGES.get(encoding, 'Unicode')}."
        ) from None


def decode(data: bytes, encoding: str = "") -> str:
    text = unicodedata.normalize("NFC", decode_exactly(data, encoding)).translate(_INVISIBLE)
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise ValidationError(f"The file is not text: line {line} holds a control character.")
    return text


def without_fences(text: str) -> str:
    """As a chat wraps what is pasted into it. Lines keep their numbers."""
    return re.sub(r"\A(\s*)```(?:\w+(?=\s*\n))?|```(?=\s*\Z)", r"\1", text)
