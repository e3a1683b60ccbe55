"""What to count beside a price. The tags in ``armies.templatetags.usage`` do the counting."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import Any, NamedTuple

from rules.engine import pack
from rules.models import Entry, Option, SupportCard, UnitType


class Kind(StrEnum):
    ENTRY = auto()
    OPTION = auto()
    UNIT_TYPE = auto()
    SUPPORT_CARD = auto()
    DATA_ENTRY = auto()
    """An entry of a published game's data, or a link to one."""


class Subject(NamedTuple):
    ruleset_id: int
    kind: Kind
    key: str
    factions: tuple[str, ...] = ()
    """Whose armies are counted. With none, the whole game's are."""


def subject_of(row: object) -> Subject | None:
    """Say what to count for a row, if it is one that players choose and pay for."""
    match row:
        case Entry():
            factions = (row.faction.key, *row.shared_with)
            return Subject(row.faction.ruleset_id, Kind.ENTRY, row.key, factions)
        case Option(automatic=False):
            table = row.table
            factions = (table.faction,) if table.faction else ()
            return Subject(table.ruleset_id, Kind.OPTION, f"{table.key}.{row.key}", factions)
        case UnitType():
            return Subject(row.ruleset_id, Kind.UNIT_TYPE, row.key)
        case SupportCard():
            return Subject(row.ruleset_id, Kind.SUPPORT_CARD, row.key, tuple(row.factions))
    return None


def subject_in_data(
    ruleset_id: int, file: Any, data_id: str, entry: Mapping[str, Any]
) -> Subject | None:
    """Say what to count for an entry of a published game's file. A group is never taken itself."""
    if entry.get("is_group"):
        return None
    factions = (file.key,) if file.role == pack.FileRole.FACTION else ()
    return Subject(ruleset_id, Kind.DATA_ENTRY, data_id, factions)
