"""The stored facts of some forces, as the engine's replay wants them."""

from collections import defaultdict
from collections.abc import Collection
from functools import cached_property
from itertools import takewhile
from typing import Any

from campaigns.models import Campaign, Die, Event, Formation, Lineup, Result
from rules import engine
from rules.engine import careers
from rules.engine.careers import Career, Fact, Purpose, Throw
from rules.engine.exact import parse_number
from rules.engine.formations import Tally, Version
from rules.models import Edition


class Chronicle:
    """Reads everything in a fixed number of queries, at once, so that later writes do not show."""

    def __init__(self, campaign: Campaign, force_ids: Collection[int] | None = None) -> None:
        formations = Formation.objects.filter(force__campaign=campaign)
        if force_ids is not None:
            formations = formations.filter(force__in=force_ids)
        self.formations = {formation.pk: formation for formation in formations}
        self.by_force: dict[int | None, list[Formation]] = defaultdict(list)
        for formation in self.formations.values():
            self.by_force[formation.force_id].append(formation)
        self.events = list(campaign.events.exclude(status__in=Event.UNCONFIRMED))
        editions = Edition.objects.filter(ruleset=campaign.edition.ruleset_id)
        self._editions = {edition.pk: edition for edition in editions}

        self._results: dict[int, list[Any]] = defaultdict(list)
        results = Result.objects.filter(formation__in=formations).order_by()
        columns = "battle_id", "formation_id", "name", "kind", "lineup_id", "awards", "wiped_out"
        for result in results.values_list(*columns, named=True):
            self._results[result.battle_id].append(result)
        confirmed = Event.objects.filter(formation__in=formations)
        lineups = Lineup.objects.filter(pk__in=results.values("lineup")) | Lineup.objects.filter(
            pk__in=confirmed.values("lineup")
        )
        self._lineups = {lineup.pk: lineup.version() for lineup in lineups}

        self.dice: dict[int, dict[Throw, int]] = defaultdict(dict)
        self._paid_at: dict[str, set[int]] = defaultdict(set)
        dice = Die.objects.filter(formation__in=formations)
        for formation_id, purpose, token, value in dice.values_list(
            "formation", "purpose", "event_token", "value"
        ):
            self.dice[formation_id][Throw(Purpose(purpose), token)] = value
            if purpose == Purpose.REORGANIZATION:
                self._paid_at[token].add(formation_id)

        self.facts: dict[int, list[Fact]] = {pk: [] for pk in self.formations}
        self.tallies = {
            pk: Tally(parse_number(formation.first_points))
            for pk, formation in self.formations.items()
            if formation.first_points is not None
        }
        """Each formation without units, as it stands now."""
        self.kinds = {pk: self.formations[pk].first_kind for pk in self.tallies}
        """The kinds that are set, and not proposed from units."""
        self.last_result: dict[int, Any] = {}
        self.fielded_reorganization: dict[int, int | None] = {}
        """By formation, the event behind the version that it last fielded."""
        self._latest_reorganization: dict[int, int] = {}
        self._tally_after: dict[int | None, Tally] = {}
        for event in self.events:
            self._read(event)

    def _read(self, event: Event) -> None:
        is_void, rules = event.status == Event.Status.VOID, self._editions[event.edition_id].rules
        if event.type == Event.Type.BATTLE:
            for result in self._results[event.pk]:
                self.facts[result.formation_id].append(
                    careers.Voided(event.token)
                    if is_void
                    else self._battle(event.token, rules, result)
                )
            # One that a correction took out of the battle keeps the die that it paid there.
            for pk in self._paid_at[event.token] - {
                r.formation_id for r in self._results[event.pk]
            }:
                self.facts[pk].append(careers.Voided(event.token))
        elif event.type == Event.Type.EDITION:
            for facts in self.facts.values():
                facts.append(careers.FromNowOn(edition=rules))
        elif event.type == Event.Type.COMMANDER:
            for pk in (formation.pk for formation in self.by_force[event.force_id]):
                self.facts[pk].append(careers.FromNowOn(has_commander=pk == event.formation_id))
        elif event.type == Event.Type.DISBANDING:
            return  # it is only for the timeline
        elif event.formation_id is not None and event.formation_id in self.facts:
            pk = event.formation_id
            self.facts[pk].append(
                careers.Voided(event.token) if is_void else self._own_fact(pk, event, rules)
            )

            if event.type == Event.Type.REORGANIZATION and pk in self.tallies:
                self._latest_reorganization[pk], self._tally_after[event.pk] = (
                    event.pk,
                    self.tallies[pk],
                )

    def _version(self, formation_id: int, lineup_id: str | None) -> Version:
        return self._lineups[lineup_id] if lineup_id else self.tallies[formation_id]

    def _battle(self, token: str, rules: engine.Edition, result: Any) -> Fact:
        self.last_result[result.formation_id] = result
        self.fielded_reorganization[result.formation_id] = self._latest_reorganization.get(
            result.formation_id
        )
        version = self._version(result.formation_id, result.lineup_id)
        return careers.Battle(
            token, rules, result.kind, version, tuple(result.awards), result.wiped_out
        )

    def _own_fact(self, pk: int, event: Event, rules: engine.Edition) -> Fact:
        if event.type == Event.Type.ADJUSTMENT:
            return careers.Adjustment(event.token, event.xp, event.notes)
        if event.type == Event.Type.KIND:
            self.kinds[pk] = event.kind
            return careers.FromNowOn(kind=event.kind)
        if pk in self.tallies:
            base = self._tally_after.get(event.base_id) or Tally(self.tallies[pk].first_points)
            self.tallies[pk] = base.plus(parse_number(event.added), parse_number(event.removed))
        return careers.Reorganization(event.token, rules, self._version(pk, event.lineup_id))

    def has_unfielded_change(self, formation_id: int) -> bool:
        latest_first = reversed(self.facts[formation_id])
        since = takewhile(lambda fact: not isinstance(fact, careers.Battle), latest_first)
        return any(isinstance(fact, careers.Reorganization) for fact in since)

    def career(
        self,
        formation_id: int,
        *,
        public: bool = False,
        lucky: bool = False,
        then: Fact | None = None,
    ) -> Career:
        """``public`` leaves out a reorganization that has not been fielded yet."""
        formation, facts = self.formations[formation_id], self.facts[formation_id]
        if public:
            fought = max(
                (n for n, fact in enumerate(facts) if isinstance(fact, careers.Battle)), default=0
            )
            facts = facts[:fought] + [
                f for f in facts[fought:] if not isinstance(f, careers.Reorganization)
            ]
        rules = self._editions[formation.first_edition_id].rules
        start = careers.Start(rules, formation.first_kind, formation.starts_with_commander)
        return engine.replay(
            start, [*facts, then] if then else facts, self.dice[formation_id], lucky=lucky
        )

    @cached_property
    def by_token(self) -> dict[str, Event]:
        return {event.token: event for event in self.events}

    @cached_property
    def battle_numbers(self) -> dict[str, int]:
        battles = [
            e for e in self.events if (e.type, e.status) == (Event.Type.BATTLE, Event.Status.LOGGED)
        ]
        return {battle.token: number for number, battle in enumerate(battles, 1)}
