"""The tag by which the workbench, which cannot import campaigns, shows factions' results."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django import template
from django.db.models import Exists, OuterRef, Q

from armies.usage.privacy import CountedArmy, armies_of
from armies.usage.results import Battle, FactionResults, results_by_faction
from campaigns.models import Event, Side
from config.accounts.models import User

MOST_BATTLES = 2000

register = template.Library()


@register.inclusion_tag("usage/results.html")
def faction_results(reader: User, ruleset_id: int, names: Mapping[str, str]) -> dict[str, Any]:
    """Draw the results of the factions whose names are given, by their keys."""
    results = results_by_faction(_latest_battles(reader, ruleset_id))
    rows = [_row(name, results[key]) for key, name in names.items() if key in results]
    return {"rows": rows, "limit": MOST_BATTLES}


def _latest_battles(reader: User, ruleset_id: int) -> list[Battle]:
    logged = Event.objects.filter(
        type=Event.Type.BATTLE, status=Event.Status.LOGGED, edition__ruleset=ruleset_id
    )
    sides = Side.objects.filter(battle__in=logged.order_by("-at")[:MOST_BATTLES]).exclude(
        outcome=""
    )
    sides = sides.annotate(is_own=Q(force__army__owner=reader))
    rows = sides.order_by().values_list(
        "battle",
        "outcome",
        "force",
        Exists(armies_of(ruleset_id).filter(pk=OuterRef("force__army"))),
        "force__army",
        "faction",
        "force__army__is_public",
        "is_own",
    )
    battles: dict[int, dict[CountedArmy, str]] = defaultdict(dict)
    for battle_id, outcome, force_id, is_counted, *army in rows:
        # A pasted list or a deleted army is in no faction's results, and is kept as private.
        side = CountedArmy(*army) if is_counted else CountedArmy(force_id, "", is_public=False)
        battles[battle_id][side] = outcome
    return list(battles.values())


def _row(name: str, results: FactionResults) -> dict[str, Any]:
    """Add where the wins and the draws end on a bar, in percent."""
    won = results.outcomes[Side.Outcome.WON]
    drew = results.outcomes[Side.Outcome.DREW]
    total = results.outcomes.total()
    return {
        "name": name,
        "results": results,
        "won_until": 100 * won // total,
        "drew_until": 100 * (won + drew) // total,
    }
