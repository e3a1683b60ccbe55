"""Bytes to text."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache

import chardet
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation.trans_real import parse_accept_lang_header

CODE_PAGES = {
    "cp1252": "Western European",
    "cp1250": "Central European",
    "cp1254": "Turkish",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
    "mac-roman": "Western European, from an old Mac",
}
"""What spreadsheets write when they do not write Unicode."""

_WESTERN = "cp1252"
# The languages for which Windows uses each code page. For any other it uses the Western one.
_LANGUAGES = {
    "cp1250": {"bs", "cs", "hr", "hu", "pl", "ro", "sk", "sl", "sq", "sr", "tk"},
    "cp1254": {"az", "tr", "uz"},
    "cp1257": {"et", "lt", "lv"},
    "cp1251": {"be", "bg", "kk", "ky", "mk", "mn", "ru", "sr", "tg", "tt", "uk"},
    "cp1253": {"el"},
    "cp1255": {"he"},
    "cp1256": {"ar", "fa", "ur"},
    "cp874": {"th"},
    "cp1258": {"vi"},
    "cp932": {"ja"},
    "gb18030": {"zh"},
    "cp950": {"zh"},
    "cp949": {"ko"},
}
# With no language to go by, these would too often be guessed for a short Western file.
_RARE = {"cp1257", "cp1258", "cp874", "mac-roman"}
_UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u2060\x1a]")
_XML_IN_A_CODE_PAGE = re.compile(rb"""(?i)\s*<\?xml[^>]{0,99}encoding=["'](?!utf)""")


def languages_of(request: HttpRequest) -> list[str]:
    """List the languages that the reader accepts, without their regions."""
    accepted = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    return [tag.partition("-")[0] for tag, weight in accepted if weight and tag != "*"]


def _code_pages_for(languages: Sequence[str]) -> list[str]:
    if not languages:
        return [key for key in CODE_PAGES if key not in _RARE]
    # Browsers add English to any language, so it counts only when it is alone.
    telling = [language for language in languages if language != "en"] or ["en"]
    code_pages = []
    for language in telling:
        code_pages += [key for key, users in _LANGUAGES.items() if language in users] or [_WESTERN]
    return code_pages


def _detect(data: bytes, others: Sequence[str]) -> str:
    """Choose between Unicode and the others. If none fits, decoding by the first names the line."""
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValidationError("This is an old Excel file. Save it as .xlsx or .csv.")
    guess = chardet.detect(
        data.removesuffix(b"\x1a"),  # with which old programs end a file
        include_encodings=[*_UNICODE, *others],
        no_match_encoding=others[0],
        max_bytes=len(data) + 1,
        compat_names=False,
    )
    if guess["encoding"] is None:
        raise ValidationError("The file is not text. It may be a picture or a PDF, or damaged.")
    return guess["encoding"]


def guess_encoding(data: bytes, languages: Sequence[str]) -> str:
    """Choose between Unicode and the code pages that Windows uses for these languages."""
    return _detect(data, _code_pages_for(languages))


def declares_code_page(data: bytes) -> bool:
    """Say whether this is XML that names its own code page, which leaves nothing to guess."""
    return bool(_XML_IN_A_CODE_PAGE.match(data))


def name_of(encoding: str) -> str:
    return CODE_PAGES.get(encoding, "Unicode")


def _decode(data: bytes, encoding: str, remedy: str) -> str:
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise ValidationError(
            f"Line {line} cannot be read as {name_of(encoding)}. {remedy}"
        ) from None


@cache
def _pile_of_accents() -> re.Pattern[str]:
    """Match more accents on one letter than Unicode provides for. Sorting them takes very long."""
    letters = map(chr, range(0x300, 0x10000))
    accents = "".join(
        each for each in letters if unicodedata.combining(unicodedata.normalize("NFD", each)[0])
    )
    # Beyond these, whole ranges are far quicker to match. They leave out emoji and fancy letters.
    return re.compile(f"[{accents}\U00010000-\U0001d3ff\U0001e000-\U0001efff]{{31}}")


def normalized(text: str) -> str:
    """Write each accent in one way, and drop the characters that nobody can see."""
    if not text.isascii() and _pile_of_accents().search(text):
        raise ValidationError("The file is not text: it piles over 30 accents on one letter.")
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text))


def decode(data: bytes, encoding: str) -> str:
    """Read another program's file."""
    text = normalized(_decode(data, encoding, "The file has another encoding, or is cut short."))
    control = re.search(r"[\x00-\x08\x0e-\x1f]", text)
    if control:
        line = text.count("\n", 0, control.start()) + 1
        raise ValidationError(f"The file is not text: line {line} holds a control character.")
    return text


def decode_unicode(data: bytes) -> str:
    """Read a file in one of our own formats, which are Unicode, and change nothing in it."""
    remedy = "The file is cut short, or was saved in another encoding: save it as UTF-8."
    return _decode(data, _detect(data, ["utf-8"]), remedy)


def without_fences(text: str) -> str:
    """Remove the fence in which a chat wraps what is pasted. Lines keep their numbers."""
    return re.sub(r"\A(\s*)```(?:\w+(?=\s*\n))?|```(?=\s*\Z)", r"\1", text)
