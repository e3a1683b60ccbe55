"""The site's own pairing of the next round.

It is worked out before the write that stores it: 200 forces take seconds, and nobody should wait
for the campaign's lock meanwhile.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace

from campaigns.experience.summary import summary_of
from campaigns.models import Campaign, Event, Pairing, Round, Side
from campaigns.models.campaigns import Scoring
from campaigns.overview import public_standings
from campaigns.seasons import pairing
from campaigns.seasons.league import Results
from campaigns.seasons.pairing import Contender, Draw, Pair

WITHOUT_SCORING = Scoring(win=2, draw=1, loss=0)


@dataclass(frozen=True, slots=True)
class Proposal:
    number: int
    method: str
    draw: Draw


def next_number(campaign: Campaign) -> int:
    return campaign.rounds.exclude(published_at=None).count() + 1


def meetings(campaign: Campaign, before: int) -> Counter[Pair]:
    """Count how often two forces were paired before that round, or fought outside the rounds."""
    paired = Pairing.objects.published(campaign).filter(round__number__lt=before)
    pairs = paired.exclude(second=None).values_list("first", "second")
    met: Counter[Pair] = Counter(map(frozenset, pairs))
    battles = campaign.events.filter(status=Event.Status.LOGGED, pairing=None)
    sides = defaultdict(set)
    for battle, force in Side.objects.filter(battle__in=battles).values_list("battle", "force"):
        sides[battle].add(force)
    met.update(frozenset(forces) for forces in sides.values() if len(forces) == 2)
    return met


def propose(campaign: Campaign, method: str, sitting_out: Collection[int] = ()) -> Proposal:
    number = next_number(campaign)
    results = summary_of(campaign).results
    scoring = campaign.scoring or WITHOUT_SCORING
    contenders = []
    for force in (league_row.force for league_row in public_standings(campaign)):
        if not force.left_at and force.pk not in sitting_out:
            own = results.get(force.pk) or Results()
            contenders.append(Contender(force.pk, own.points(scoring), own.byes, force.player_id))
    if method == Round.Method.BY_HAND or len(contenders) < 2:
        return Proposal(number, method, Draw())

    # Seeded, so that discarding a draft does not buy another draw.
    lot = random.Random(f"{campaign.pk}:{number}")  # noqa: S311
    if number == 1:
        contenders = [replace(each, points=0) for each in contenders]
        if not results:  # nobody is placed lowest yet, so the bye goes by lot
            lot.shuffle(contenders)
    pair = pairing.swiss if method == Round.Method.SWISS else pairing.round_robin
    return Proposal(number, method, pair(contenders, meetings(campaign, number), lot))
