"""How often a short sheet in a Windows code page is misread."""

import random
import re
from contextlib import suppress
from pathlib import Path

import django
from django.core.exceptions import ValidationError

from config.lib.text import decode, guess_encoding

SHEETS_EACH = 50
LOCALES = {
    "cp1252": "ca da de es fi fr is it nb nl pt sv",
    "cp1250": "cs hr hu pl ro sk sl sr_Latn",
    "cp1251": "bg ru sr uk",
    "cp1257": "et lt lv",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1255": "he",
    "cp1256": "ar",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh_Hans",
    "cp950": "zh_Hant",
}


def words_of(locale, encoding):
    """List the words beyond ASCII in Django's translation that the code page can hold."""
    path = Path(django.__file__).parent / f"conf/locale/{locale}/LC_MESSAGES/django.po"
    text = re.sub(r"(?m)^#.*", "", path.read_text(encoding="utf-8"))
    words = sorted(set(re.findall(r"[^\W\d_]{3,}", text)))
    held = [word for word in words if word.encode(encoding, "ignore").decode(encoding) == word]
    return [word for word in held if not word.isascii()]


def is_misread(text, encoding, languages):
    data = text.encode(encoding)
    with suppress(ValidationError):
        return decode(data, guess_encoding(data, languages)) != decode(data, encoding)
    return True


def test_the_readers_language_leaves_few_misread():
    rng = random.Random(1)
    sheets, with_language, without = 0, [], []
    for encoding, locales in LOCALES.items():
        for locale in locales.split():
            words = words_of(locale, encoding)
            for _ in range(SHEETS_EACH):
                names = rng.choices(words, k=rng.randint(1, 4))
                text = "Name;Points\r\n" + "".join(f"{name};120\r\n" for name in names)
                sheets += 1
                if is_misread(text, encoding, [locale[:2], "en"]):
                    with_language.append(locale)
                if is_misread(text, encoding, []):
                    without.append(locale)
    print(f"\nOf {sheets} sheets, misread: {with_language}; with no language, {len(without)}")
    assert len(with_language) <= sheets / 100
