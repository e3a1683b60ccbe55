"""The rules engine: frozen dataclasses in, frozen dataclasses out, and no Django.

This is its front. Code outside the engine imports only from here.
"""

from rules.engine.armies.checking import check, check_quoted
from rules.engine.armies.formats import card_allowance
from rules.engine.armies.headings import (
    Heading,
    grouped,
    heading_of,
    is_broken_under,
    point_limits_under,
    room_under,
)
from rules.engine.compiler import CompileError, DraftError, compile_pack
from rules.engine.compiler.counting import COUNTABLE
from rules.engine.compiler.references import Resolver, live, repeated_keys
from rules.engine.compiler.sizes import LONGER_LISTS, MAX_COLUMNS, MAX_IN_ONE_LIST, size_errors
from rules.engine.compiler.tables import (
    DEFAULT_MAX_QUANTITY,
    EFFECT_NAMES,
    PRICE_NAMES,
    TEXT_MODES,
    formula_names,
)
from rules.engine.experience import careers, facts, formations
from rules.engine.experience.careers import (
    Career,
    DieKey,
    Fact,
    LedgerRow,
    Purpose,
    Reorganization,
    award_in_words,
)
from rules.engine.experience.formations import (
    Lineup,
    Rank,
    Tally,
    Version,
    holds_commander,
    rank,
)
from rules.engine.experience.purchases import Bill, Gear
from rules.engine.experience.reorganization import Assessment, cost_of
from rules.engine.experience.replaying import Replay, replay
from rules.engine.experience.states import ForceState, FormationState, LedgerEntry, Question
from rules.engine.experience.trying import try_outcomes
from rules.engine.legality import rosters
from rules.engine.legality.army_rules import can_be_joined
from rules.engine.legality.counting import amount_in, holds, is_about
from rules.engine.legality.limits import progress
from rules.engine.legality.rosters import completed, completed_army, entry_of, possible_parents
from rules.engine.legality.shape import (
    RETIRED,
    InputError,
    army_errors,
    id_errors,
    list_errors,
    membership_errors,
    parameter_error,
    setting_errors,
    unit_error_problems,
    unit_errors,
)
from rules.engine.review.playable import playability_errors
from rules.engine.review.warnings import warnings
from rules.engine.schema import exact, pack
from rules.engine.schema.dice import Dice, parse_dice
from rules.engine.schema.exact import (
    MAX_DECIMAL_PLACES,
    MAX_WHOLE_DIGITS,
    Exact,
    parse_number,
    parse_share,
    show,
    show_share,
    show_signed,
)
from rules.engine.schema.formulas import FormulaError, parse_formula, variable
from rules.engine.schema.pack import (
    FORMAT_VERSION,
    KEY_LENGTH,
    MAX_CAP,
    MAX_DATASHEET_COLUMNS,
    MAX_IN_ONE_FIELD,
    MAX_LINES,
    MAX_QUANTITY,
    NAME_LENGTH,
    SENTENCE_LENGTH,
    TEXT_LENGTH,
    Award,
    Basis,
    Bound,
    Counted,
    EffectMode,
    Pack,
    Picking,
    Role,
    Scope,
    Severity,
    Spec,
    lists_in,
)
from rules.engine.text.differences import Difference, differences
from rules.engine.text.formula_words import formula_in_words
from rules.engine.text.outcomes import (
    OutcomeNames,
    effects_in_words,
    outcomes_in_words,
    range_in_words,
    read_effects,
    read_outcomes,
    read_rows,
    rows_in_words,
)
from rules.engine.text.sentences import (
    FOR_EACH,
    command_of,
    effect_in_words,
    listed,
    names_in,
    sentence,
)
from rules.engine.text.wording import counted, either, span, times, with_count, without_repeats
from rules.engine.types.campaigns import XP, CampaignRules
from rules.engine.types.constraints import BuiltIn, Constraint, Count, Origin, Threshold
from rules.engine.types.designs import (
    MAX_CARDS,
    MAX_FORCES,
    MAX_PICKS,
    MAX_UNITS,
    NOTES_LENGTH,
    OPTION_LENGTH,
    Army,
    Force,
    Pick,
    Unit,
)
from rules.engine.types.edition import (
    Edition,
    Entry,
    Experience,
    Faction,
    Kind,
    Option,
    Table,
    UnitType,
)
from rules.engine.types.results import (
    ChecklistItem,
    Fix,
    Line,
    Problem,
    Quote,
    Report,
    Usage,
    is_legal,
)
from rules.engine.units import editing
from rules.engine.units.datasheets import (
    CellChange,
    SheetRow,
    SheetTable,
    SheetUse,
    changes_in_words,
    in_words,
    keys_of_unit,
    shared_tables,
    sheet_tables,
)
from rules.engine.units.editing import table_of
from rules.engine.units.effects import with_trait_effects
from rules.engine.units.offers import Offer, has_choices, never_open, offers
from rules.engine.units.pricing import describe, settings_in_force
from rules.engine.units.profiles import Item, Profile, profile
from rules.engine.units.quoting import quote, quote_under
