"""The rows of a game whose units come from BattleScribe-format data."""

from enum import StrEnum

from rules.engine.schema.pack.fields import Number, Row, Sentence, Word


class FileRole(StrEnum):
    SYSTEM = "system"
    FACTION = "faction"
    LIBRARY = "library"


class HouseChange(StrEnum):
    PRICE = "price"
    SURCHARGE = "surcharge"
    BAN = "ban"
    LIMIT = "limit"


class DataFile(Row):
    """A file of a published game. Its content is stored apart, under its hash."""

    role: FileRole
    data_id: Sentence
    content_hash: Word
    points: Sentence = ""
    """The id of the cost type that counts toward the cap. Only the system has one."""


class HouseRule(Row):
    file: Word
    entry: Sentence
    """The id of an entry, a group or a link in that file."""
    change: HouseChange
    amount: Number | None = None
    limit: Sentence = ""
    """The id of the limit that takes the amount."""
