"""The limits and the types of fields, and what every row has."""

from enum import StrEnum
from fractions import Fraction
from functools import cache
from typing import Annotated, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
)

from rules.engine.schema.exact import Exact, parse_number, parse_share, show, show_share

KEY_PATTERN = r"^[a-z0-9]+(-[a-z0-9]+)*$"
PICK_ID_PATTERN = r"^[A-Za-z0-9_-]{0,32}$"
KEY_LENGTH = 60
DOTTED_KEY_LENGTH = 2 * KEY_LENGTH + 1
NAME_LENGTH = 80
SENTENCE_LENGTH = 300
TEXT_LENGTH = 4000
MAX_FIGURES = 1000
MAX_QUANTITY = 1000
MAX_CAP = 1_000_000
MAX_AWARD_COUNT = 20
MAX_IN_ONE_FIELD = 300
MAX_LINES = 12
MAX_OUTCOMES = 20
MAX_DATASHEET_COLUMNS = 20

Key = Annotated[str, StringConstraints(pattern=KEY_PATTERN, max_length=KEY_LENGTH)]
Name = Annotated[str, StringConstraints(min_length=1, max_length=NAME_LENGTH)]
Word = Annotated[str, StringConstraints(max_length=NAME_LENGTH)]
Sentence = Annotated[str, StringConstraints(max_length=SENTENCE_LENGTH)]
Text = Annotated[str, StringConstraints(max_length=TEXT_LENGTH)]
Number = Annotated[Exact, PlainValidator(parse_number), PlainSerializer(show)]
Share = Annotated[Fraction, PlainValidator(parse_share), PlainSerializer(show_share)]
Figures = Annotated[int, Field(ge=1, le=MAX_FIGURES)]
Quantity = Annotated[int, Field(ge=-MAX_QUANTITY, le=MAX_QUANTITY)]
Count = Annotated[int, Field(ge=0, le=MAX_QUANTITY)]
Cap = Annotated[int, Field(ge=1, le=MAX_CAP)]
# Sorted, so that saving a form without a change never counts as one.
Keys = Annotated[
    tuple[Sentence, ...],
    BeforeValidator(lambda keys: sorted(set(map(str, keys))) if isinstance(keys, list) else keys),
]


class Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Value(Spec):
    """What one field of a row holds a list of. It is no row itself."""


class Provenance(StrEnum):
    AS_WRITTEN = "as-written"
    RULING = "ruling"
    EXAMPLE = "example"


class Row(Spec):
    key: Key
    name: Name
    description: Text = ""
    standing: Provenance = Provenance.AS_WRITTEN
    note: Text = ""
    retired: bool = False


@cache
def lists_in(spec: type[Spec]) -> dict[str, type[Spec]]:
    """Return the fields of a spec that hold rows, with the rows' own spec."""
    lists = {}
    for name, field in spec.model_fields.items():
        args = get_args(field.annotation)
        item = args[0] if Ellipsis in args else None
        if isinstance(item, type) and issubclass(item, Spec) and not issubclass(item, Value):
            lists[name] = item
    return lists
