"""The last checks before publishing: rosters that compile, but that nobody could field."""

from collections.abc import Iterator
from fractions import Fraction

from rules.engine.compiler import DraftError
from rules.engine.legality.army_rules import can_be_joined
from rules.engine.legality.shape import unit_errors
from rules.engine.review.unmeetable import unmeetable_rules
from rules.engine.schema.exact import show_share
from rules.engine.types.edition import Edition, Entry, Faction
from rules.engine.units.editing import starting_settings
from rules.engine.units.quoting import quote


def playability_errors(edition: Edition) -> list[DraftError]:
    return [*_of_formats(edition), *_of_rosters(edition), *unmeetable_rules(edition)]


def _of_formats(edition: Edition) -> Iterator[DraftError]:
    for row in edition.formats.values():
        if row.uses_factions and not edition.factions:
            yield DraftError.at("formats", [row], "It uses factions, but there are none.")
        if not row.uses_factions and not edition.shared_types:
            message = "Its armies could add no unit. Tick “Uses factions”, or add a unit type."
            yield DraftError.at("formats", [row], message)
        if row.missions_per_category and not edition.mission_categories:
            yield DraftError.at("formats", [row], "It uses missions, but there are none.")
        for category in edition.mission_categories.values():
            if len(category.missions) < row.missions_per_category:
                message = f"It has too few missions for the format {row.name}."
                yield DraftError.at("mission_categories", [category], message)


def _of_rosters(edition: Edition) -> Iterator[DraftError]:
    for faction in () if edition.pack.data_files else edition.factions.values():
        for message in _faction_errors(edition, faction):
            yield DraftError.at("factions", [faction.row], message)
        for entry in faction.entries.values():
            for message in _entry_errors(edition, faction, entry):
                yield DraftError.at("factions", [faction.row, entry.row], message)


def _faction_errors(edition: Edition, faction: Faction) -> Iterator[str]:
    entries = faction.entries.values()
    if not entries:
        yield "Its roster is empty."
        return
    minimums = sum((entry.row.min_share for entry in entries), start=Fraction(0))
    if minimums > 1:
        yield f"Its minimum quotas add up to {show_share(minimums)}, which is over 100%."
    needs_leader = any(row.uses_factions and row.min_leaders for row in edition.formats.values())
    if needs_leader and not any(edition.leads(entry.design) for entry in entries):
        yield "Its roster has no leader."
    for table in edition.army_tables:
        if table.required and table.keys <= faction.forbidden:
            yield f"It forbids every row of {table.row.name}."


def _entry_errors(edition: Edition, faction: Faction, entry: Entry) -> Iterator[str]:
    for error in unit_errors(edition, entry.design):
        yield f"In its starting design: {error.message}"
    for problem in quote(edition, starting_settings(edition, faction), entry.design).problems:
        if problem.code in ("missing-pick", "no-price"):
            yield f"In its starting design: {problem.message}"
    if edition.leads(entry.design) and not any(
        other.key in entry.row.joins
        and other.row.max_share
        and can_be_joined(edition, other.design)
        for other in faction.entries.values()
    ):
        yield "This leader can join nothing: choose an entry of troops for it to join."
