"""A published game's rulebook: its house rules, and one faction's units, profiles and rules."""

from functools import lru_cache

from rules.catalogues import editing, profiles
from rules.catalogues.entries import DataEntry, EntryKind, entries_under
from rules.catalogues.library import Catalogue
from rules.catalogues.nodes import Roster
from rules.datafiles import review
from rules.engine import Edition, live, pack, show, show_signed
from rules.games.published import printing, roots
from rules.rulebook import Item, Section
from rules.templatetags.points import points


def house_rules(rules: Edition) -> list[Section]:
    items = [Item(rule, facts=[_in_words(rule)]) for rule in live(rules.pack.house_rules)]
    return [Section("house-rules", "House rules", items)] if items else []


def _in_words(rule: pack.HouseRule) -> str:
    amount = rule.amount or 0
    return {
        pack.HouseChange.PRICE: f"Its price is {show(amount)}.",
        pack.HouseChange.SURCHARGE: f"Its price changes by {show_signed(amount)}.",
        pack.HouseChange.BAN: "It is banned.",
        pack.HouseChange.LIMIT: f"Its limit is {'lifted' if amount == -1 else show(amount)}.",
    }[rule.change]


@lru_cache(maxsize=2)
def index(rules: Edition) -> Section:
    """List every faction's units by name, so that a search finds them without loading any."""
    cost = review.points_of(rules.pack)
    items = []
    for file in live(rules.pack.data_files):
        for entry in review.entries_of(file.content_hash).values():
            if "within" not in entry and cost in entry.get("costs", ()):
                row = pack.Row.model_construct(key="entry", name=entry.get("name", ""))
                items.append(Item(row, [review.price_in_words(entry, cost)], [f"In {file.name}."]))
    return Section("index", "In the factions. Choose one to see its profiles", items, ["Points"])


@lru_cache(maxsize=2)
def data_sections(catalogue: Catalogue) -> list[Section]:
    """List the system's own rules, or a faction's entries with all that they can show."""
    roster = Roster(catalogue, {})
    kinds = roots.open_force_kinds(roster.top, catalogue)
    if not kinds:
        return []
    force = roster.attach(roster.top, kinds[0].slot)
    own = DataEntry(catalogue, EntryKind.INFO_GROUP, [catalogue.own.root])
    shared = own.children("rules", "sharedRules", "sharedProfiles")
    infos = [profiles.info_of(force, entry) for entry in shared]
    items = []
    slots = [] if catalogue.own is catalogue.system else list(entries_under(catalogue.roots))
    for slot in sorted(slots, key=lambda each: each.entry.name.casefold()):
        trial = force.trial(slot)
        price = roots.starting_price(trial)
        root = editing.add(force, slot)
        infos += profiles.infos_in(root)
        row = pack.Row.model_construct(key="entry", name=slot.entry.name)
        keywords = ", ".join(filter(None, map(catalogue.name_of, trial.categories)))
        facts = [f"{text}." for text in (", ".join(printing.loadout(root)), keywords) if text]
        items.append(Item(row, [points(price)], facts))
        editing.set_count(root, 0)
    sections = [Section("entries", "Entries", items, ["Points"])]
    for number, table in enumerate(printing.sheet_tables(infos)):
        sections.append(Section(f"datasheets-{number}", table.kind.name, (), datasheets=table))
    return [section for section in sections if not section.is_empty]
