"""A pack as YAML. Only text, lists and mappings are ever built from a file."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

import pydantic
import yaml
from django.core.exceptions import ValidationError

from config.lib.files import check_size, is_archive
from config.lib.text import decode_unicode, without_fences
from rules.engine import (
    FORMAT_VERSION,
    CompileError,
    Pack,
    compile_pack,
    repeated_keys,
    size_errors,
)

MAX_DEPTH = 12
MAX_VALUES = 200_000
ERRORS_SHOWN = 20

_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PLAIN = {
    "bool_parsing": "It must be true or false.",
    "extra_forbidden": "There is no such field.",
    "int_parsing": "It must be a whole number.",
    "missing": "It is missing.",
    "model_type": "It must be a row with fields, such as key and name.",
    "string_type": "It must be text. If it has a colon or brackets, put it in quotes.",
    "tuple_type": "It must be a list.",
}
Place = tuple[str | int, ...]


def write_pack(source: Pack) -> bytes:
    text = yaml.safe_dump(source.document(), sort_keys=False, allow_unicode=True, width=100)
    return text.encode()


def read_pack(data: bytes, *, as_draft: bool = False) -> Pack:
    """Read a pack that compiles, or raise a ValidationError that names each line at fault.

    A draft may have the faults that the workbench shows, so long as its rows can be stored.
    """
    check_size(len(data))
    if is_archive(data):
        raise ValidationError("This is a workbook or a zip file. A pack is a .yaml file.")
    return parse_pack(without_fences(decode_unicode(data)), as_draft=as_draft)


def parse_pack(text: str, *, as_draft: bool = False) -> Pack:
    reader = _PackReader(text)
    document = reader.document()
    if not isinstance(document, dict) or "format_version" not in document:
        raise ValidationError("This is not a Musterbook pack: it has no format_version.")
    version = str(document["format_version"])[:9]
    if version.isdecimal() and int(version) > FORMAT_VERSION:
        raise ValidationError(
            f"This pack is from a newer version of Musterbook: its format is {version}, "
            f"and this site reads up to {FORMAT_VERSION}."
        )
    try:
        source = Pack.model_validate(document)
        if as_draft:
            draft_errors = [*size_errors(source), *repeated_keys(source)]
            if draft_errors:
                raise CompileError(draft_errors)
        else:
            compile_pack(source)
    except pydantic.ValidationError as error:
        shown = error.errors()[:ERRORS_SHOWN]
        raise ValidationError([reader.describe(e["loc"], _in_words(e)) for e in shown]) from None
    except CompileError as error:
        raise ValidationError([str(each) for each in error.draft_errors[:ERRORS_SHOWN]]) from None
    return source


def _in_words(error: Any) -> str:
    if error["type"] == "string_pattern_mismatch":
        return f"“{error['input'][:60]}” is no key. Use lower-case letters, digits and hyphens."
    return _PLAIN.get(error["type"]) or str(error["msg"]).removeprefix("Value error, ")


class _PackReader:
    """Builds from the parser's events, so that a limit stops it before the work is done."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.events: Iterator[Any] = yaml.parse(text, _Parser)
        self.marks: dict[Place, Any] = {}

    def document(self) -> object:
        try:
            starts = (e for e in self.events if isinstance(e, yaml.NodeEvent))
            documents = [self._value(first, ()) for first in itertools.islice(starts, 2)]
        except yaml.MarkedYAMLError as error:
            raise _at(error.problem_mark, self._why_not_yaml(error)) from None
        except yaml.YAMLError:
            raise ValidationError("The file holds characters that YAML does not allow.") from None
        if len(documents) > 1:
            raise ValidationError("The file holds more than one document. A pack is one.")
        return documents[0] if documents else None

    def _why_not_yaml(self, error: Any) -> str:
        line = "".join(self.text.splitlines()[error.problem_mark.line :][:1])
        if re.match(r"[ -]*\t", line):
            return "It is indented with a tab. Use spaces."
        if line.lstrip().startswith("```"):
            return "This is a chat's fence. Keep only what is between the ``` lines."
        if "mapping values are not allowed" in error.problem:
            return "Check this line's indentation, and put text that has a colon in quotes."
        return f"This is not YAML: {error.problem}."

    def describe(self, place: Place, message: str) -> ValidationError:
        known = next(place[:n] for n in range(len(place), -1, -1) if place[:n] in self.marks)
        field = next((part for part in reversed(place) if isinstance(part, str)), "pack")
        return _at(self.marks[known], f"{field[:80]}: {message}")

    def _value(self, event: Any, place: Place) -> object:
        mark = self.marks[place] = event.start_mark
        if isinstance(event, yaml.AliasEvent):
            raise _at(mark, "A pack cannot use aliases (*name). Write the value out.")
        if event.tag:
            raise _at(mark, "A pack cannot use tags (!name).")
        if len(place) > MAX_DEPTH:
            raise _at(mark, f"It is nested more than {MAX_DEPTH} deep.")
        if len(self.marks) > MAX_VALUES:
            raise _at(mark, f"A pack can hold at most {MAX_VALUES:,} values.")
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(item, (*place, n)) for n, item in enumerate(self._children())]
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(place)
        if "\0" in event.value:
            raise _at(mark, "Text cannot hold a null character.")
        return None if not event.style and event.value in ("", "~", "null") else event.value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def _mapping(self, place: Place) -> dict[str, object]:
        fields: dict[str, object] = {}
        for key in self._children():
            if not isinstance(key, yaml.ScalarEvent):
                raise _at(key.start_mark, "A field's name must be plain text.")
            if key.value in fields:
                raise _at(key.start_mark, f"“{key.value[:80]}” is given twice.")
            fields[key.value] = self._value(next(self.events), (*place, key.value))
        return {name: value for name, value in fields.items() if value is not None}


def _at(mark: Any, message: str) -> ValidationError:
    return ValidationError(f"Line {mark.line + 1}, column {mark.column + 1}: {message}")
