"""The rows that make and price a unit: its type, its options and its datasheets."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field, StringConstraints

from rules.engine.schema.pack.fields import (
    MAX_DATASHEET_COLUMNS,
    MAX_IN_ONE_FIELD,
    MAX_LINES,
    SENTENCE_LENGTH,
    Count,
    Figures,
    Key,
    Keys,
    Name,
    Number,
    Quantity,
    Row,
    Sentence,
    Spec,
    Value,
    Word,
)


class Role(StrEnum):
    TROOPS = "troops"
    LEADER = "leader"
    STRUCTURE = "structure"


class Floor(StrEnum):
    BASE_COST = "base-cost"
    FIXED = "fixed"


class Scope(StrEnum):
    UNIT = "unit"
    ARMY = "army"


class Picking(StrEnum):
    ONE = "one"
    AT_MOST_ONE = "at-most-one"
    EACH_ONCE = "each-once"
    QUANTITIES = "quantities"


class EffectMode(StrEnum):
    SET = "set"
    ADD = "add"
    BONUS = "bonus"
    TEXT = "text"
    APPEND = "append"


class Content(Value):
    key: Key
    """A datasheet's."""
    count: Figures = 1


class Amount(Value):
    key: Key
    """Another number's, or a counter's."""
    amount: Number


class Listed(Value):
    key: Key
    """A datasheet's."""
    count: Word = ""
    """Text, since books write 2, 0–1 and D3."""


Contents = Annotated[tuple[Content, ...], Field(max_length=MAX_IN_ONE_FIELD)]
Amounts = Annotated[tuple[Amount, ...], Field(max_length=MAX_IN_ONE_FIELD)]


class Switch(Row):
    on: bool = False


class Tag(Row):
    exclusive: bool = False
    shown: bool = False


class Stat(Row):
    unit_types: Keys = ()
    base: Number | None = None
    prefix: Word = ""
    suffix: Word = ""
    signed: bool = False
    joins_previous: bool = False


class UnitType(Row):
    role: Role = Role.TROOPS
    base_cost: Number = 0
    min_figures: Figures = 1
    max_figures: Figures = 1
    starting_figures: Figures | None = None
    priced_per_figure: bool = False
    floor: Floor = Floor.BASE_COST
    floor_points: Number = 0


class Parameter(Spec):
    key: Key
    name: Name
    unit: Word = ""
    minimum: Number = 0
    maximum: Number
    step: Number | None = None
    default: Number = 0
    required: bool = False

    @property
    def label(self) -> str:
        return f"{self.name} in {self.unit}" if self.unit else self.name

    @property
    def yes_or_no(self) -> bool:
        return (self.minimum, self.maximum, self.step) == (0, 1, 1)


class Effect(Spec):
    """Changes either a stat or a column of the unit's datasheets."""

    stat: Word = ""
    column: Word = ""
    datasheet: Word = ""
    """The only one whose column it changes."""
    mode: EffectMode = EffectMode.SET
    value: Annotated[str, StringConstraints(min_length=1, max_length=SENTENCE_LENGTH)]


class Purchase(Row):
    """What an entry or an option brings to its unit."""

    categories: Keys = ()
    contains: Contents = ()
    gives: Amounts = ()
    takes: Amounts = ()
    datasheets: Keys = ()
    """Shown with the unit, without being counted."""
    commander: bool = False


class Option(Purchase):
    price: Number | None = None
    prices: dict[Key, Number] = {}
    per_figure: bool = False
    formula: Sentence = ""
    agreed: bool = False
    min_quantity: Quantity | None = None
    max_quantity: Quantity | None = None
    repeatable: bool = False
    preselected: bool = False
    automatic: bool = False
    banned: bool = False
    tags: Keys = ()
    needs: Keys = ()
    excludes: Keys = ()
    parameters: tuple[Parameter, ...] = ()
    effects: tuple[Effect, ...] = ()
    bundle_size: Figures | None = None
    bundle_price: Number | None = None
    replaces: Contents = ()
    size: Figures | None = None
    per_model: bool = False
    per_model_of: Keys = ()
    """The datasheets whose models pay. Without any, all do."""
    free_quantity: Count = 0
    leaves: Keys = ()
    """The categories that it takes its unit out of."""
    capacity: Figures | None = None
    """How many models each one carries."""
    carries: Keys = ()
    """The datasheets that it can carry. Without any, all but transports."""
    just_enough: bool = False
    """Players tick it, and its quantity follows what is left to carry."""


class Table(Row):
    scope: Scope = Scope.UNIT
    unit_types: Keys = ()
    picking: Picking = Picking.EACH_ONCE
    column_table: Word = ""
    row_suffix: Word = ""
    quantity_name: Word = ""
    includes_base_cost: bool = False
    in_profile: bool = False
    faction: Word = ""
    for_one_entry: bool = False
    options: tuple[Option, ...] = ()


class Category(Row):
    formation_kind: Word = ""


class OtherNumber(Row):
    pass


class DatasheetKind(Row):
    columns: Annotated[tuple[Name, ...], Field(max_length=MAX_DATASHEET_COLUMNS)] = ()
    """A kind without any holds named rules, whose text is their description."""
    rules_column: Word = ""
    """The one whose cells name such rules, with commas between."""


class Datasheet(Row):
    kind: Word = ""
    faction: Word = ""
    lines: Annotated[tuple[dict[Name, Sentence], ...], Field(max_length=MAX_LINES)] = ()
    lists: Annotated[tuple[Listed, ...], Field(max_length=MAX_IN_ONE_FIELD)] = ()
