"""The whole pack, its hash, and the oldest format that can hold it."""

import hashlib
import json
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from rules.engine.schema.pack.armies import (
    ArmyRule,
    Condition,
    CountingRule,
    Entry,
    Faction,
    Format,
    Limit,
    MissionCategory,
    Offered,
    SupportCard,
)
from rules.engine.schema.pack.campaigns import (
    Award,
    Counter,
    Experience,
    FormationKind,
    RollTable,
    Step,
    Tier,
    Trait,
)
from rules.engine.schema.pack.fields import Key, Name, Row, Spec, Text
from rules.engine.schema.pack.published import DataFile, HouseRule
from rules.engine.schema.pack.units import (
    Category,
    Datasheet,
    DatasheetKind,
    Effect,
    Option,
    OtherNumber,
    Purchase,
    Stat,
    Switch,
    Table,
    Tag,
    UnitType,
)

FORMAT_VERSION = 4


class Pack(Spec):
    format_version: Annotated[
        Literal[1, 2, 3, 4], BeforeValidator(lambda v: _VERSIONS.get(str(v), v))
    ]
    """The oldest that can hold it, so that a game which uses nothing newer keeps its hash."""
    key: Key
    name: Name
    description: Text = ""
    credits: Text = ""
    switches: tuple[Switch, ...] = ()
    unit_types: tuple[UnitType, ...] = ()
    stats: tuple[Stat, ...] = ()
    tags: tuple[Tag, ...] = ()
    tables: tuple[Table, ...] = ()
    conditions: tuple[Condition, ...] = ()
    limits: tuple[Limit, ...] = ()
    army_rules: tuple[ArmyRule, ...] = ()
    formats: tuple[Format, ...] = ()
    factions: tuple[Faction, ...] = ()
    support_cards: tuple[SupportCard, ...] = ()
    mission_categories: tuple[MissionCategory, ...] = ()
    experience: tuple[Experience, ...] = ()
    formation_kinds: tuple[FormationKind, ...] = ()
    awards: tuple[Award, ...] = ()
    tiers: tuple[Tier, ...] = ()
    categories: tuple[Category, ...] = ()
    numbers: tuple[OtherNumber, ...] = ()
    counting_rules: tuple[CountingRule, ...] = ()
    datasheet_kinds: tuple[DatasheetKind, ...] = ()
    datasheets: tuple[Datasheet, ...] = ()
    counters: tuple[Counter, ...] = ()
    traits: tuple[Trait, ...] = ()
    roll_tables: tuple[RollTable, ...] = ()
    steps: tuple[Step, ...] = ()
    data_files: tuple[DataFile, ...] = ()
    house_rules: tuple[HouseRule, ...] = ()

    @model_validator(mode="after")
    def _settle_version(self) -> Self:
        self.__dict__["format_version"] = _oldest_version(self)
        return self

    def document(self) -> dict[str, Any]:
        # Without defaults, a field added by a later release leaves old hashes as they were.
        return self.model_dump(mode="json", exclude_defaults=True)

    def content_hash(self) -> str:
        text = json.dumps(self.document(), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(text.encode()).hexdigest()


_VERSIONS = {"1": 1, "2": 2, "3": 3, "4": 4}
_OF_PURCHASE = Purchase.model_fields.keys() - Row.model_fields.keys()
_ADDED_IN: dict[int, dict[type[Spec], set[str]]] = {
    4: {
        Pack: {"counters", "traits", "roll_tables", "steps", "data_files", "house_rules"},
        Entry: {"starting_xp", "starts"},
        Experience: {"no_wipe_outs"},
        FormationKind: {"headings"},
        Award: {"most_for_a_side", "outcomes"},
    },
    3: {
        Option: {
            "per_model",
            "per_model_of",
            "free_quantity",
            "leaves",
            "capacity",
            "carries",
            "just_enough",
        },
        Effect: {"column", "datasheet"},
        Offered: {"grows_with_size", "one_for_each", "free_quantity"},
    },
    2: {
        Pack: {"categories", "numbers", "counting_rules", "datasheet_kinds", "datasheets"},
        Table: {"faction", "for_one_entry"},
        Option: {*_OF_PURCHASE, "bundle_size", "bundle_price", "replaces", "size"},
        Faction: {"datasheets"},
        Entry: {*_OF_PURCHASE, "price", "options", "max_copies", "shared_with"},
        Format: {"skips_bid"},
        Award: {"max_count"},
    },
}
"""The fields that each version added, newest first."""


def _oldest_version(source: Pack) -> int:
    """Find the oldest format that has every field which the pack uses."""
    if any(row.die_sides is None for row in source.experience):
        return 4
    options = [option for table in source.tables for option in table.options]
    entries = [entry for faction in source.factions for entry in faction.entries]
    specs: list[Spec] = [source, *source.tables, *options, *source.factions, *entries]
    specs += [*source.formats, *source.awards, *source.experience, *source.formation_kinds]
    specs += [effect for option in options for effect in option.effects]
    specs += [offered for entry in entries for offered in entry.options]
    for version, added in _ADDED_IN.items():
        for spec in specs:
            for name in spec.model_fields_set.intersection(added.get(type(spec), ())):
                if getattr(spec, name) != type(spec).model_fields[name].default:
                    return version
    return 1
