"""How many armies take each entry and option. Stored picks are counted, and nothing is priced."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.core.cache import cache
from django.db.models import Q

from armies.models import Army, Unit
from armies.usage.privacy import CountedArmy, armies_of, hidden_among
from config.accounts.models import User
from rules.admin.usage import Kind
from rules.catalogues.entries import SEPARATOR

MOST_ARMIES = 1000
"""Only so many of a game's are counted: those that were changed last."""

Taken = Mapping[Any, Mapping[Kind, set[str]]]
"""The keys of what each army has, by its id."""


@dataclass(frozen=True)
class FactionTally:
    """One faction's armies."""

    armies: int
    private: int
    taking: Mapping[Kind, Counter[str]]
    """How many armies have each thing. One that has it twice counts once."""


def tallies_of(reader: User, ruleset_id: int) -> dict[str, FactionTally]:
    """Count a game's armies by faction. Only the factions whose armies have changed are read."""
    factions = defaultdict(list)
    for army in _latest_armies(reader, ruleset_id):
        factions[army.faction].append(army)
    members = {_cache_key(armies): armies for armies in factions.values()}
    tallies = cache.get_many(members)
    missing = [key for key in members if key not in tallies]
    taken = _taken_by([army.id for key in missing for army in members[key]])
    for key in missing:
        tallies[key] = _tally(members[key], taken)
        cache.set(key, tallies[key], timeout=None)
    return {armies[0].faction: tallies[key] for key, armies in members.items()}


def _latest_armies(reader: User, ruleset_id: int) -> list[CountedArmy]:
    armies = armies_of(ruleset_id).annotate(is_own=Q(owner=reader))
    rows = armies.order_by("-updated_at").values_list(*CountedArmy._fields)
    # Hidden armies must not use up the limit, or the shortfall would tell how many they are.
    countable = _without_hidden([CountedArmy(*row) for row in rows[: 2 * MOST_ARMIES]])
    return _without_hidden(countable[:MOST_ARMIES])


def _without_hidden(armies: Sequence[CountedArmy]) -> list[CountedArmy]:
    hidden = hidden_among(armies)
    return [army for army in armies if army not in hidden]


def _cache_key(armies: Sequence[CountedArmy]) -> str:
    return "usage:" + hashlib.sha256(repr(armies).encode()).hexdigest()


def _taken_by(army_ids: Sequence[Any]) -> Taken:
    """Read what armies have. Missions are secret, and are never read."""
    taken: dict[Any, dict[Kind, set[str]]] = defaultdict(lambda: defaultdict(set))
    armies = Army.objects.filter(pk__in=army_ids).order_by()
    for army_id, settings, support in armies.values_list("pk", "settings", "support"):
        taken[army_id][Kind.OPTION].update(settings)
        taken[army_id][Kind.SUPPORT_CARD].update(support)
    units = Unit.objects.filter(army__in=army_ids, removed_at=None).order_by()
    rows = units.values_list("army", "type", "entry", "picks")
    for army_id, unit_type, entry, picks in rows.iterator():
        keys = taken[army_id]
        keys[Kind.UNIT_TYPE].add(unit_type)
        keys[Kind.ENTRY].add(entry)
        keys[Kind.OPTION].update(pick["option"] for pick in picks if pick.get("quantity", 1))
    for keys in taken.values():
        keys[Kind.DATA_ENTRY] = _data_ids(keys[Kind.ENTRY] | keys[Kind.OPTION])
    return taken


def _data_ids(keys: Iterable[str]) -> set[str]:
    """Split a published game's keys into their links and entries, since each can have a price."""
    return {data_id for key in keys for data_id in key.split(SEPARATOR)}


def _tally(armies: Sequence[CountedArmy], taken: Taken) -> FactionTally:
    taking = {
        kind: Counter(key for army in armies for key in taken[army.id][kind]) for kind in Kind
    }
    return FactionTally(len(armies), sum(not army.is_public for army in armies), taking)
