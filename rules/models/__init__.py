from rules.models.between_games import Counter, RollTable, Step, Trait
from rules.models.books import Category, CountingRule, Datasheet, DatasheetKind, OtherNumber
from rules.models.conditions import ArmyRule, Condition, Limit, Switch
from rules.models.experience import Award, Experience, FormationKind, Level, Tier
from rules.models.formats import Entry, Faction, Format, Mission, MissionCategory, SupportCard
from rules.models.history import Download, DraftChange
from rules.models.published import DataContent, DataFile, GameImport, HouseRule
from rules.models.rows import Part, Row, ruleset_of
from rules.models.rulesets import Edition, Ruleset, Snapshot, Visibility
from rules.models.units import Effect, Option, Parameter, Stat, Table, Tag, UnitType
