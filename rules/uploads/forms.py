"""The form that takes a file or a paste, and what a preview carries to the next request."""

import base64
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError

from rules.uploads.files import read_upload
from rules.uploads.text import CODE_PAGES, code_page_of

MAX_CARRIED = 900_000
SALT = "file-to-read-again"
_UNUSUAL_WORD = re.compile(r"[A-Za-z]{0,12}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f]){0,12}")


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


@dataclass
class EncodingChoice:
    """For a preview, which names the code page and offers the others."""

    file: bytes
    chosen: str

    @cached_property
    def carried(self) -> str:
        """Empty if the file is too large to be sent back."""
        try:
            return carry(base64.b64encode(self.file).decode(), SALT)
        except ValidationError:
            return ""

    @property
    def others(self) -> Iterator[tuple[str, str, str]]:
        """Each that reads the file differently: its key, its name, and a word that shows it."""
        now = set(_UNUSUAL_WORD.findall(self.file.decode(self.chosen, errors="replace")))
        for key, name in CODE_PAGES.items():
            with suppress(UnicodeDecodeError):
                words = (word[0] for word in _UNUSUAL_WORD.finditer(self.file.decode(key)))
                if word := next((word for word in words if word not in now), ""):
                    yield key, name, word

    @property
    def name(self) -> str:
        return CODE_PAGES[self.chosen]


class FileOrTextForm(forms.Form):
    """It also takes ``again`` and ``encoding``, which templates/encoding.html sends."""

    may_be_empty = False
    file = forms.FileField(label="Choose a file", required=False)
    text = forms.CharField(
        label="Or paste it",
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 8, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if not (self.is_given or self.may_be_empty or self.errors):
            raise ValidationError("Choose a file, or paste into the box.")

    @property
    def is_given(self) -> bool:
        return self._has_file or bool(self.cleaned_data.get("text", "").strip())

    @property
    def _has_file(self) -> bool:
        return bool(self.files.get("file") or self.data.get("again"))

    @cached_property
    def _file(self) -> bytes:
        if file := self.cleaned_data["file"]:
            return read_upload(file)
        return base64.b64decode(take_back(self.data["again"], SALT))

    def content(self) -> bytes:
        """A file that was just chosen goes before text that is left from an earlier try."""
        return self._file if self._has_file else self.cleaned_data["text"].encode()

    @property
    def encoding(self) -> str:
        """Of the content. Empty if it has to be guessed."""
        if not self._has_file:
            return "utf-8"
        chosen = self.data.get("encoding", "")
        return chosen if chosen in CODE_PAGES else ""

    @cached_property
    def encoding_choice(self) -> EncodingChoice | None:
        """None until a file has been read, and if that was Unicode."""
        if "_file" not in vars(self):
            return None
        try:
            code_page = self.encoding or code_page_of(self._file)
        except ValidationError:  # it is not text
            return None
        return EncodingChoice(self._file, code_page) if code_page else None
