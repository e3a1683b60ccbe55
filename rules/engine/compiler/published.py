"""Check the rows of a game whose units come from BattleScribe-format data."""

from rules.engine.compiler.references import Resolver, live
from rules.engine.schema.pack import FileRole, HouseChange


def check_published(resolver: Resolver) -> None:
    source = resolver.pack
    if sum(file.role is FileRole.SYSTEM for file in live(source.data_files)) != 1:
        resolver.report("Its data needs exactly one system file. Import the game again.")
    if not all(row.retired for row in (*source.unit_types, *source.factions)):
        resolver.report("A published game takes its units and factions from its data alone.")
    for army_format in live(source.formats):
        with resolver.at("formats", army_format):
            if not army_format.uses_factions:
                resolver.report("In a published game, tick “Uses factions”.")
            if army_format.min_leaders or army_format.leaders_must_join:
                resolver.report("In a published game, the data says what leaders an army needs.")
    seen = set()
    for rule in live(source.house_rules):
        with resolver.at("house_rules", rule):
            subject = (rule.file, rule.entry, rule.change, rule.limit)
            if subject in seen and rule.change in (HouseChange.PRICE, HouseChange.LIMIT):
                resolver.report("Another house rule sets this too. Retire one of them.")
            seen.add(subject)
            if rule.amount is None and rule.change is not HouseChange.BAN:
                resolver.report("Enter its number.")
            if rule.change is HouseChange.LIMIT and not rule.limit:
                resolver.report("Choose the limit that it changes.")
