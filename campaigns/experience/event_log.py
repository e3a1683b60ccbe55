"""The stored facts of some forces, as the engine's replay wants them."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Q

from campaigns.forces.fielding import fielding
from campaigns.models import Campaign, CarriedLineup, Die, Event, Formation, Lineup, Result, Side
from rules import engine
from rules.engine import Career, DieKey, Exact, Fact, Purpose, Tally, Version, careers, parse_number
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


class EventLog:
    """Reads everything in a fixed number of queries, at once, so that later writes do not show."""

    def __init__(self, campaign: Campaign, force_ids: Collection[int] | None = None) -> None:
        formations = Formation.objects.filter(force__campaign=campaign)
        if force_ids is not None:
            formations = formations.filter(force__in=force_ids)
        self.formations = {each.pk: each for each in formations.select_related("force")}
        self.by_force: dict[int | None, list[Formation]] = defaultdict(list)
        for formation in self.formations.values():
            self.by_force[formation.force_id].append(formation)
        self._editions = Edition.objects.filter(ruleset=campaign.edition.ruleset_id).in_bulk()

        self._all_events = list(campaign.events.exclude(status=Event.Status.DECLINED))
        self.reports = {e.pk: e for e in self._all_events if e.status == Event.Status.REPORTED}
        """Those that wait for a host."""

        self._results: dict[int, list[Fought]] = defaultdict(list)
        results = Result.objects.filter(formation__in=formations).order_by()
        for result in map(Fought._make, results.values_list(*Fought._fields)):
            self._results[result.battle_id].append(result)

        self._carried: dict[tuple[int, int], str] = {}
        carried = CarriedLineup.objects.filter(formation__in=formations)
        if any(event.type == Event.Type.EDITION for event in self._all_events):
            for move_id, pk, lineup_id in carried.values_list("move", "formation", "lineup"):
                self._carried[move_id, pk] = lineup_id

        confirmed = Event.objects.filter(formation__in=formations)
        lineups = Lineup.objects.filter(
            Q(pk__in=results.values("lineup"))
            | Q(pk__in=confirmed.values("lineup"))
            | Q(pk__in=carried.values("lineup"))
        )
        self._lineups = {lineup.pk: lineup.version() for lineup in lineups}

        self.dice: dict[int, dict[DieKey, int]] = defaultdict(dict)
        self._paid_at: dict[str, set[int]] = defaultdict(set)
        dice = Die.objects.filter(formation__in=formations)
        for formation_id, purpose, token, value in dice.values_list(
            "formation", "purpose", "event_token", "value"
        ):
            self.dice[formation_id][DieKey(Purpose(purpose), token)] = value
            if purpose == Purpose.REORGANIZATION:
                self._paid_at[token].add(formation_id)

        self._read_events(leaving_out=self.reports)

    @cached_property
    def with_reports(self) -> "EventLog":
        """Read the same facts as if every waiting report were confirmed."""
        forces = {formation.force_id for formation in self.formations.values()}
        sides = Side.objects.filter(battle__in=list(self.reports), force__in=forces)
        reported = list(sides.select_related("force__army"))
        if not reported:
            return self
        other = copy(self)  # they share their dice
        other._results = copy(self._results)
        for side in reported:
            told = other._results[side.battle_id]
            if all(self.formations[each.formation_id].force_id != side.force_id for each in told):
                other._results[side.battle_id] = [*told, *self._untold_results(side)]
        other._read_events(leaving_out=())
        other.with_reports = other
        return other

    def _untold_results(self, side: Side) -> Iterator[Fought]:
        """Take all of a side to have fought, as the form that confirms its report will."""
        report = self.reports[side.battle_id]
        rules = self._editions[report.edition_id].rules
        for each in fielding(side.force, rules, report.at, side.army_revision).formations:
            if each.lineup:
                self._lineups.setdefault(each.lineup.pk, each.lineup.version())
            if each.formation.pk in self.formations:
                lineup_id = each.lineup.pk if each.lineup else None
                yield Fought(report.pk, each.formation.pk, each.name, each.kind, lineup_id)

    def _read_events(self, *, leaving_out: Collection[int]) -> None:
        self._left_out = leaving_out
        self.events = [event for event in self._all_events if event.pk not in leaving_out]
        self.by_token = {event.token: event for event in self.events}
        logged = [
            event
            for event in self.events
            if event.type == Event.Type.BATTLE and event.status == Event.Status.LOGGED
        ]
        self.battle_numbers = {battle.token: number for number, battle in enumerate(logged, 1)}
        self.facts: dict[int, list[Fact]] = {pk: [] for pk in self.formations}
        self.tallies = {
            pk: Tally(parse_number(formation.first_points))
            for pk, formation in self.formations.items()
            if formation.first_points is not None
        }
        """Each formation without units, as it stands now."""
        self._net_changes: dict[int, Exact] = {}
        """The sum of each one's net changes since it last fought."""
        self.kinds = {pk: self.formations[pk].first_kind for pk in self.tallies}
        """The kinds that are set, and not proposed from units."""
        self.last_result: dict[int, Fought] = {}
        for event in self.events:
            self._read(event)

    def _read(self, event: Event) -> None:
        rules = self._editions[event.edition_id].rules
        if event.type == Event.Type.BATTLE:
            self._read_battle(event, rules)
        elif event.type == Event.Type.EDITION:
            self._read_edition(event, rules)
        elif event.type == Event.Type.COMMANDER:
            for formation in self.by_force[event.force_id]:
                has_commander = formation.pk == event.formation_id
                self.facts[formation.pk].append(careers.FromNowOn(has_commander=has_commander))
        elif event.type == Event.Type.DISBANDING:
            return  # it is only for the timeline
        elif event.formation_id is not None and event.formation_id in self.facts:
            fact = self._own_fact(event.formation_id, event, rules)
            self.facts[event.formation_id].append(fact)

    def _read_battle(self, battle: Event, rules: engine.Edition) -> None:
        results = self._results[battle.pk]
        for result in results:
            pk = result.formation_id
            if battle.status == Event.Status.VOID:
                self.facts[pk].append(careers.Voided(battle.token))
                continue
            self.last_result[pk] = result
            self._net_changes.pop(pk, None)
            version = self._version(pk, result.lineup_id)
            awards = tuple(result.awards)
            self.facts[pk].append(
                careers.Battle(battle.token, rules, result.kind, version, awards, result.wiped_out)
            )
        # One that a correction took out of the battle keeps the die that it paid there.
        for pk in self._paid_at[battle.token] - {result.formation_id for result in results}:
            self.facts[pk].append(careers.Voided(battle.token))

    def _read_edition(self, move: Event, rules: engine.Edition) -> None:
        for pk, formation in self.formations.items():
            if formation.force.left_at and formation.force.left_at < move.at:
                continue
            lineup_id = self._carried.get((move.pk, pk))
            version = self._lineups[lineup_id] if lineup_id else self.tallies.get(pk)
            self.facts[pk].append(careers.FromNowOn(edition=rules, version=version))

    def _version(self, formation_id: int, lineup_id: str | None) -> Version:
        return self._lineups[lineup_id] if lineup_id else self.tallies[formation_id]

    def _own_fact(self, pk: int, event: Event, rules: engine.Edition) -> Fact:
        if event.status == Event.Status.VOID:
            return careers.Voided(event.token)
        if event.type == Event.Type.ADJUSTMENT:
            return careers.Adjustment(event.token, event.xp, event.notes)
        if event.type == Event.Type.KIND:
            self.kinds[pk] = event.kind
            return careers.FromNowOn(kind=event.kind)
        if pk in self.tallies:
            self._change_tally(pk, event)
        if event.after_report_id in self._left_out:
            return careers.Voided(event.token)  # its cost waits for that report
        return careers.Reorganization(event.token, rules, self._version(pk, event.lineup_id))

    def _change_tally(self, pk: int, change: Event) -> None:
        added = parse_number(change.added)
        removed = parse_number(change.removed)
        if change.is_net:
            self.tallies[pk] = self.after_net_change(pk, added - removed)
            self._net_changes[pk] = self._net_changes.get(pk, 0) + added - removed
        else:
            self.tallies[pk] = self.tallies[pk].plus(added, removed)

    def after_net_change(self, formation_id: int, points: Exact) -> Tally:
        """Return a tally in which the net changes since the last battle count as their sum."""
        before = self._net_changes.get(formation_id, 0)
        after = before + points
        added = max(after, 0) - max(before, 0)
        removed = max(-after, 0) - max(-before, 0)
        return self.tallies[formation_id].plus(added, removed)

    def reports_of(self, formation_id: int) -> list[Event]:
        facts = self.with_reports.facts[formation_id]
        battles = {fact.ref for fact in facts if isinstance(fact, careers.Battle)}
        return [report for report in self.reports.values() if report.token in battles]

    def last_report(self, formation_id: int) -> Event | None:
        """Return the formation's last battle, if that is a report which still waits."""
        result = self.with_reports.last_result.get(formation_id)
        return self.reports.get(result.battle_id) if result else None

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
        """Replay a formation's facts, or with ``public`` only what its rivals may know."""
        formation = self.formations[formation_id]
        facts = self.facts[formation_id]
        if public:
            facts = _known_to_rivals(facts)
        rules = self._editions[formation.first_edition_id].rules
        start = careers.Start(rules, formation.first_kind, formation.starts_with_commander)
        return engine.replay(
            start, [*facts, then] if then else facts, self.dice[formation_id], lucky=lucky
        )


def _known_to_rivals(facts: Sequence[Fact]) -> list[Fact]:
    """Leave out a reorganization that has not been fielded yet, and every adjustment's reason."""
    battles = [index for index, fact in enumerate(facts) if isinstance(fact, careers.Battle)]
    last_battle = max(battles, default=0)
    known: list[Fact] = []
    for index, fact in enumerate(facts):
        if isinstance(fact, careers.Adjustment):
            known.append(replace(fact, reason=""))
        elif index < last_battle or not isinstance(fact, careers.Reorganization):
            known.append(fact)
    return known
