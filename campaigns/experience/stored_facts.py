"""Load the rows that a replay of some forces reads."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import chain
from typing import NamedTuple

from django.db.models import Q, QuerySet

from campaigns.models import (
    Answer,
    Campaign,
    CarriedLineup,
    Die,
    Event,
    Force,
    Formation,
    Lineup,
    Result,
    Side,
)
from rules import engine
from rules.engine import DieKey, Purpose, facts, pack
from rules.models import Edition


class Fought(NamedTuple):
    """The columns of a ``Result`` that a replay reads."""

    battle_id: int
    formation_id: int
    name: str
    kind: str
    lineup_id: str | None
    awards: Sequence[str] = ()
    wiped_out: bool = False


def _concerning(force_ids: Collection[int]) -> Q:
    """Select some forces' own events, and those that can take something from any force."""
    fought = Side.objects.filter(force__in=force_ids).values("battle")
    # A die outlives the correction that takes its whole force out of a battle.
    paid_at = Die.objects.filter(formation__force__in=force_ids).values("event_token")
    for_all = Q(type__in=[Event.Type.EDITION, Event.Type.GIFT, Event.Type.BY_HAND]) | ~Q(stake="")
    return Q(force__in=force_ids) | Q(pk__in=fought) | Q(token__in=paid_at) | for_all


class StoredFacts:
    """Reads everything in a fixed number of queries, at once, so that later writes do not show."""

    def __init__(self, campaign: Campaign, force_ids: Collection[int] | None = None) -> None:
        self.campaign = campaign
        self._editions = Edition.objects.filter(ruleset=campaign.edition.ruleset_id).in_bulk()
        events = campaign.events.exclude(status=Event.Status.DECLINED)
        every_event = list(events.values_list("token", "edition", "type", "status"))
        in_use = {campaign.edition_id, *(edition for _, edition, _, _ in every_event)}
        self._rules = [self._editions[pk].rules.campaign for pk in in_use]
        self.has_campaign_rules = any(rules.is_used for rules in self._rules)

        formations = Formation.objects.filter(force__campaign=campaign)
        if any(rules.links_forces for rules in self._rules):
            force_ids = None
        if force_ids is not None:
            formations = formations.filter(force__in=force_ids)
            events = events.filter(_concerning(force_ids))
        self._all_events = list(events)
        self.formations = {each.pk: each for each in formations.select_related("force")}
        self._force_of = {pk: each.force_id for pk, each in self.formations.items()}
        self.by_force: dict[int | None, list[Formation]] = defaultdict(list)
        for formation in self.formations.values():
            self.by_force[formation.force_id].append(formation)
        needs_forces = self.has_campaign_rules or force_ids is None
        self._forces = campaign.forces.in_bulk() if needs_forces else {}
        with_formations = self._force_of.values()
        self.force_ids = {*(self._forces if force_ids is None else force_ids), *with_formations}

        logged = (Event.Type.BATTLE, Event.Status.LOGGED)
        battles = (token for token, _, kind, status in every_event if (kind, status) == logged)
        self.battle_numbers = {token: number for number, token in enumerate(battles, 1)}
        self.reports = {e.pk: e for e in self._all_events if e.status == Event.Status.REPORTED}
        """Those that wait for a host."""

        self._load_results(formations)
        self._load_dice(formations)

        self._sides: dict[int, list[Side]] = defaultdict(list)
        self._answers: dict[int, dict[str, facts.Answer]] = defaultdict(dict)
        self._moments: list[tuple[datetime, Callable[[engine.Edition], facts.OfForce]]] = []
        """What happens at a time, and has no event: rounds, and forces leaving."""
        if self.has_campaign_rules:
            self._load_what_is_between_games()

        self._lineups: dict[str, engine.Lineup] = {}
        self._load_lineups()

    def _load_lineups(self) -> None:
        lacking = set(filter(None, self._lineup_ids())) - self._lineups.keys()
        for pk, lineup in Lineup.objects.in_bulk(lacking).items():
            self._lineups[pk] = lineup.version()

    def _lineup_ids(self) -> Iterator[str | None]:
        """Name each version of the formations' units that the loaded rows point to."""
        yield from self._carried.values()
        for result in chain.from_iterable(self._results.values()):
            yield result.lineup_id
        for side in chain.from_iterable(self._sides.values()):
            if side.force_id in self.force_ids:
                yield from side.roster.values()
        for event in self._all_events:
            if event.formation_id in self.formations:
                yield event.lineup_id
            if event.force_id in self.force_ids:
                yield from event.details.get("roster", {}).values()

    def _load_results(self, formations: QuerySet[Formation]) -> None:
        """Load what the formations did in battle, and which units they took to a new edition."""
        self._results: dict[int, list[Fought]] = defaultdict(list)
        results = Result.objects.filter(formation__in=formations).order_by()
        for result in map(Fought._make, results.values_list(*Fought._fields)):
            self._results[result.battle_id].append(result)

        self._carried: dict[tuple[int, int], str] = {}
        if any(event.type == Event.Type.EDITION for event in self._all_events):
            carried = CarriedLineup.objects.filter(formation__in=formations)
            for move_id, pk, lineup_id in carried.values_list("move", "formation", "lineup"):
                self._carried[move_id, pk] = lineup_id

    def _load_dice(self, formations: QuerySet[Formation]) -> None:
        self.dice: dict[int, dict[DieKey, int]] = defaultdict(dict)
        self._paid_at: dict[str, set[int]] = defaultdict(set)
        dice = Die.objects.filter(formation__in=formations)
        rows = dice.values_list("formation", "purpose", "event_token", "value")
        for formation_id, purpose, token, value in rows:
            self.dice[formation_id][DieKey(Purpose(purpose), token)] = value
            if purpose == Purpose.REORGANIZATION:
                self._paid_at[token].add(formation_id)

    def _load_what_is_between_games(self) -> None:
        # Who holds a stake follows from every force's battles for it.
        is_needed = Q(force__in=self.force_ids) | ~Q(battle__stake="")
        for side in Side.objects.filter(is_needed, battle__campaign=self.campaign):
            self._sides[side.battle_id].append(side)

        self._load_answers()
        for force in self._forces.values():
            if force.left_at:
                self._moments.append((force.left_at, partial(facts.Leaving, "", force=force.pk)))
        if any(rules.steps_on(pack.When.ROUND) for rules in self._rules):
            self._load_rounds()
        self._moments.sort(key=lambda moment: moment[0])

    def _load_answers(self) -> None:
        self._answers = defaultdict(dict)
        answers = Answer.objects.filter(force__in=self.force_ids)
        rows = answers.values_list("force", "question", "faces", "choice")
        for force_id, question, faces, choice in rows:
            self._answers[force_id][question] = facts.Answer(tuple(faces), choice)

    def _load_rounds(self) -> None:
        for number, at in self.campaign.rounds.values_list("number", "published_at"):
            if at is None:
                continue
            for force in self._serving_at(at):
                if force.enlisted_at <= at:
                    new_round = partial(facts.NewRound, f"round-{number}", force=force.pk)
                    self._moments.append((at, new_round))

    def _serving_at(self, at: datetime) -> Iterator[Force]:
        own = (force for pk, force in self._forces.items() if pk in self.force_ids)
        return (force for force in own if not (force.left_at and force.left_at < at))
