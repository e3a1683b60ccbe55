"""A compiled ruleset: references resolved, formulas parsed, rules indexed by option."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.engine.schema import pack
from rules.engine.schema.exact import Exact
from rules.engine.schema.formulas import Formula, variable
from rules.engine.schema.pack import Category, DatasheetKind
from rules.engine.text.named_rules import Definitions
from rules.engine.types.campaigns import CampaignRules
from rules.engine.types.constraints import Constraints
from rules.engine.types.designs import Pick, Unit

ALWAYS = ""
"""The subject of a requirement that holds whatever a unit has picked."""


@dataclass(frozen=True, slots=True, eq=False)
class Effect:
    stat: str
    mode: pack.EffectMode
    text: str
    formula: Formula | None
    column: str = ""
    """Also set for a stat that has no base of its own and is named like a column."""
    datasheet: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    key: str
    title: str
    """A name that stands alone, such as "High morale" for the row "High"."""
    table: str
    column_table: str
    rank: int
    row: pack.Option
    min_quantity: int
    max_quantity: int
    parameters: Mapping[str, pack.Parameter]
    formula: Formula | None
    effects: tuple[Effect, ...]
    badges: tuple[str, ...]

    @property
    def counted(self) -> bool:
        return (self.min_quantity, self.max_quantity) != (1, 1)

    @property
    def can_be_picked(self) -> bool:
        return not (self.row.automatic or self.row.banned)

    def values(self, pick: Pick) -> dict[str, Exact]:
        """Return the pick's parameters as formulas know them."""
        return {
            variable(key): pick.params.get(key, parameter.default)
            for key, parameter in self.parameters.items()
        }

    def starting_pick(self, pick_id: str = "") -> Pick:
        params = {key: parameter.default for key, parameter in self.parameters.items()}
        quantity = min(max(1, self.min_quantity), self.max_quantity) or -1
        return Pick(self.key, quantity, params, id=pick_id)


Held = tuple[Option, Pick]


@dataclass(frozen=True, slots=True, eq=False)
class Table:
    key: str
    row: pack.Table
    options: tuple[Option, ...]
    keys: frozenset[str]
    single: bool
    required: bool
    for_army: bool
    default: Option | None


@dataclass(frozen=True, slots=True, eq=False)
class UnitType:
    key: str
    row: pack.UnitType
    tables: Mapping[str, Table]
    stats: tuple[pack.Stat, ...]
    charged_settings: frozenset[str]
    """Army tables that put a line on each unit of this type."""
    base_tables: frozenset[str]
    """Tables whose prices include the base cost."""
    options: Mapping[str, Option] = field(default_factory=dict)
    """All in its tables, at its own prices and ranges."""
    faction: str = ""
    """Set if it is the type of an entry that stands alone. Its key is then ``faction.entry``."""

    @property
    def leads(self) -> bool:
        return self.row.role is pack.Role.LEADER


@dataclass(frozen=True, slots=True, eq=False)
class OptionSet:
    """A resolved selector."""

    keys: frozenset[str]
    options: tuple[Option, ...]
    text: str


@dataclass(frozen=True, slots=True, eq=False)
class UnitFilter:
    """Which units a rule is about."""

    unit_types: frozenset[str] = frozenset()
    min_figures: int = 1
    max_figures: int = pack.MAX_FIGURES

    def admits(self, unit: Unit) -> bool:
        has_the_type = not self.unit_types or unit.type in self.unit_types
        return has_the_type and self.min_figures <= unit.figures <= self.max_figures


@dataclass(frozen=True, slots=True, eq=False)
class Requirement:
    """What holding ``subject`` asks of a unit. With no needs or excludes, it is forbidden."""

    subject: str
    unit_filter: UnitFilter = UnitFilter()
    needs: OptionSet | None = None
    excludes: OptionSet | None = None
    severity: pack.Severity = pack.Severity.ERROR
    message: str = ""

    @property
    def is_ban(self) -> bool:
        return not (self.needs or self.excludes)


@dataclass(frozen=True, slots=True, eq=False)
class Grant:
    unit_filter: UnitFilter
    when: OptionSet | None
    options: tuple[Option, ...]


@dataclass(frozen=True, slots=True, eq=False)
class ArmyRule:
    row: pack.ArmyRule
    unit_filter: UnitFilter
    option_set: OptionSet


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    key: str
    row: pack.Entry
    design: Unit
    min_figures: int
    max_figures: int
    forbidden: frozenset[str]
    locked_tables: tuple[Table, ...]
    id: str = ""
    """``faction.entry``, with the faction that it was typed under."""

    @property
    def type(self) -> str:
        return self.design.type


def nearest_size(figures: int, sizes: Entry | UnitFilter | pack.UnitType) -> int:
    return min(max(figures, sizes.min_figures), sizes.max_figures)


@dataclass(frozen=True, slots=True, eq=False)
class Datasheet:
    key: str
    row: pack.Datasheet
    rank: int
    rule_keys: tuple[str, ...]
    """The keys of the datasheets that define the rules which it names."""


@dataclass(frozen=True, slots=True, eq=False)
class Faction:
    key: str
    row: pack.Faction
    entries: Mapping[str, Entry]
    forbidden: frozenset[str]
    support_cards: Mapping[str, pack.SupportCard]


@dataclass(frozen=True, slots=True, eq=False)
class Kind:
    key: str
    row: pack.FormationKind
    options: frozenset[str]
    levels: tuple[pack.Level, ...]
    """Sorted from the lowest up."""
    awards: Mapping[str, pack.Award]


@dataclass(frozen=True, slots=True, eq=False)
class Experience:
    row: pack.Experience
    kinds: Mapping[str, Kind]
    default_kind: Kind
    tiers: tuple[pack.Tier, ...]
    """Sorted from the mildest up."""
    switches_on: frozenset[str]
    is_used: bool = True
    """If not, it is a stand-in with one kind and one level, and pages show no experience."""

    @property
    def has_commander(self) -> bool:
        return bool(self.row.die_sides or self.row.commander_bonus)

    @property
    def has_wipe_outs(self) -> bool:
        return self.is_used and not self.row.no_wipe_outs

    def kind(self, key: str) -> Kind:
        """Find a kind. One that a later edition has retired counts as the default."""
        return self.kinds.get(key, self.default_kind)

    @property
    def die(self) -> str:
        return f"D{self.row.die_sides}"


@dataclass(frozen=True, slots=True, eq=False, weakref_slot=True)
class Edition:
    """Holds only what is in force; ``titles`` also names the retired options."""

    switches: Mapping[str, int]
    unit_types: Mapping[str, UnitType]
    tables: Mapping[str, Table]
    army_tables: tuple[Table, ...]
    options: Mapping[str, Option]
    titles: Mapping[str, str]
    requirements: Mapping[str, tuple[Requirement, ...]]
    """What is asked of units, by subject."""
    excluded_by: Mapping[str, tuple[Requirement, ...]]
    setting_requirements: tuple[Requirement, ...]
    grants: tuple[Grant, ...]
    army_rules: tuple[ArmyRule, ...]
    formats: Mapping[str, pack.Format]
    factions: Mapping[str, Faction]
    support_cards: Mapping[str, pack.SupportCard]
    mission_categories: Mapping[str, pack.MissionCategory]
    missions: Mapping[str, pack.Mission]
    experience: Experience
    campaign: CampaignRules
    pack: pack.Pack
    constraints: Mapping[str, Constraints]
    """Each faction's constraints, and under "" for an army without one."""
    entries: Mapping[str, Entry]
    """Every faction's entries, by id."""
    categories: Mapping[str, Category]
    datasheet_kinds: Mapping[str, DatasheetKind]
    datasheets: Mapping[str, Datasheet]
    named_rules: Definitions
    names_commander: bool
    """Whether entries and options say where the Supreme Commander is."""

    @property
    def shared_types(self) -> dict[str, UnitType]:
        """Return the unit types that are rows of their own, and not an entry's."""
        rows = self.pack.unit_types
        return {row.key: self.unit_types[row.key] for row in rows if row.key in self.unit_types}

    def title(self, option_key: str) -> str:
        return self.titles.get(option_key, f"“{option_key}”")

    def is_setting(self, option_key: str) -> bool:
        option = self.options.get(option_key)
        return option is not None and self.tables[option.table].for_army

    def unit_name(self, unit: Unit) -> str:
        unit_type = self.unit_types.get(unit.type)
        return unit.name or (unit_type.row.name if unit_type else unit.type or unit.entry)

    def leads(self, unit: Unit) -> bool:
        return unit.type in self.unit_types and self.unit_types[unit.type].leads

    def picked_by(self, unit: Unit) -> list[Option]:
        return [self.options[pick.option] for pick in unit.picks if pick.option in self.options]

    def entry_for(self, unit: Unit, faction: Faction | None = None) -> Entry | None:
        """Find the unit's entry. Without a faction, the first that fits is taken."""
        if unit.type in self.entries:
            return self.entries[unit.type]
        if not unit.entry:
            return None
        entries = faction.entries if faction else self.entries
        wanted = unit.entry, unit.type
        return next((each for each in entries.values() if (each.key, each.type) == wanted), None)

    def faction_in_force(self, format_key: str, faction_key: str) -> Faction | None:
        army_format = self.formats.get(format_key)
        return self.factions.get(faction_key) if army_format and army_format.uses_factions else None
