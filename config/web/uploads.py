"""The form that takes a file or a paste, and what a preview carries to the next request."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django import forms
from django.core import signing
from django.core.exceptions import ValidationError

from config.lib import text
from config.lib.files import is_archive, read_upload, without_pictures

MAX_SIGNED = 900_000
SALT = "file-to-read-again"


def sign(value: object, salt: str) -> str:
    """Sign what was read from an upload, for a preview's form to send back."""
    signed = signing.dumps(value, salt=salt, compress=True)
    if len(signed) > MAX_SIGNED:
        raise ValidationError("It holds too much text to be previewed. Import it in parts.")
    return signed


def unsign(signed: str, salt: str) -> Any:
    try:
        return signing.loads(signed, salt=salt)
    except signing.BadSignature:
        raise ValidationError("The preview is damaged. Choose the file again.") from None


def _sign_file(data: bytes) -> str:
    return sign(base64.b64encode(data).decode(), SALT)


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


@dataclass
class EncodingChoice:
    """What templates/encoding.html shows of a file that is not Unicode."""

    file: bytes
    chosen: str

    @cached_property
    def carried(self) -> str:
        """Sign the file, to be sent back. The result is empty if the file is too large for that."""
        try:
            return _sign_file(self.file)
        except ValidationError:
            return ""

    @property
    def options(self) -> list[tuple[str, str]]:
        """List the code pages in which the file can be read, and the chosen one in any case."""
        keys = [key for key in text.CODE_PAGES if _decodes(self.file, key)]
        if self.chosen not in keys:
            keys.insert(0, self.chosen)
        return [(key, text.name_of(key)) for key in keys]

    @property
    def name(self) -> str:
        return text.name_of(self.chosen)


class FileOrTextForm(forms.Form):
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
        return self.has_file or self._has_text

    @property
    def _has_text(self) -> bool:
        return bool(self.cleaned_data.get("text", "").strip())

    @property
    def has_file(self) -> bool:
        return bool(self.files.get("file"))

    def _read_file(self) -> bytes:
        return read_upload(self.cleaned_data["file"])

    @cached_property
    def content(self) -> bytes:
        """Read the file, which goes before any text that is left from an earlier try."""
        return self._read_file() if self.has_file else self.cleaned_data["text"].encode()


class ForeignFileForm(FileOrTextForm):
    """Another program's file or text, in any encoding.

    It also takes what templates/encoding.html sends: the file ``again``, the ``encoding`` that is
    chosen, and the button ``read_again``.
    """

    def __init__(self, *args: Any, languages: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.languages = languages

    @property
    def _is_sent_again(self) -> bool:
        if self.files.get("file") or not self.data.get("again"):
            return False
        return "read_again" in self.data or not self._has_text

    @property
    def has_file(self) -> bool:
        return super().has_file or self._is_sent_again

    def _read_file(self) -> bytes:
        if self._is_sent_again:
            return base64.b64decode(unsign(self.data["again"], SALT))
        return super()._read_file()

    def signed_content(self) -> str:
        """Sign what was read, for a preview to send ``again``."""
        data = self.content
        is_new_workbook = is_archive(data) and not self._is_sent_again
        return _sign_file(without_pictures(data) if is_new_workbook else data)

    @property
    def encoding(self) -> str:
        """Name the content's encoding, or nothing if it has to be guessed."""
        if not self.has_file:
            return "utf-8"
        chosen = self.data.get("encoding", "")
        return chosen if self._is_sent_again and chosen in text.CODE_PAGES else ""

    @cached_property
    def encoding_choice(self) -> EncodingChoice | None:
        """Offer the choice once a file has been read, unless its encoding is certain."""
        if "content" not in vars(self):
            return None
        data = self.content
        if is_archive(data) or text.declares_code_page(data):
            return None
        try:
            encoding = self.encoding or text.guess_encoding(data, self.languages)
        except ValidationError:  # it is not text
            return None
        if encoding not in text.CODE_PAGES and _decodes(data, encoding):
            return None
        return EncodingChoice(data, encoding)
