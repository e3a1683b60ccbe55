"""The stored facts of some forces, as the engine's replay wants them."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from copy import copy, deepcopy
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from campaigns.experience.happenings import StoredRoster, happening_of
from campaigns.experience.stored_facts import Fought, StoredFacts
from campaigns.forces.fielding import fielding
from campaigns.models import Campaign, Event, Formation, Side
from rules import engine
from rules.engine import (
    Career,
    Exact,
    Fact,
    ForceState,
    Tally,
    Version,
    careers,
    facts,
    parse_number,
)


class EventLog(StoredFacts):
    """Turns the stored rows into facts, in their order, and replays them."""

    def __init__(self, campaign: Campaign, force_ids: Collection[int] | None = None) -> None:
        super().__init__(campaign, force_ids)
        self._untold: set[tuple[int, int]] = set()
        self._read_events(leaving_out=self.reports)

    def with_added(self, event: Event | None) -> "EventLog":
        """Copy it, with the answers as they now are, and with a last event between games.

        This spares loading every battle again, after a write that has changed nothing else.
        The two share each formation's facts, so the event must be one of ``Event.BETWEEN_GAMES``.
        With an event, any ``ForceState`` that was read from this log moves on too.
        """
        other = copy(self)
        vars(other).pop("with_reports", None)  # it was cached without what is new
        other.dice = deepcopy(self.dice)
        other._replays = {}
        other._load_answers()
        if event:
            other._all_events = [*self._all_events, event]
            other.by_token = {**self.by_token, event.token: event}
            other._happenings = list(self._happenings)
            other._load_lineups()
            other._read(event, event.edition.rules)
            other._go_on_from(self)
        return other

    def _go_on_from(self, earlier: "EventLog") -> None:
        """Take over a replay that lacks only the last happening. Its log can make another."""
        run = earlier._replays.pop((False, False), None)
        if run:
            run.play(self._happenings[-1])
            self._replays[False, False] = run

    @cached_property
    def with_reports(self) -> "EventLog":
        """Read the same facts as if every waiting report were confirmed."""
        if not self.reports:
            return self
        sides = Side.objects.filter(battle__in=list(self.reports), force__in=self.force_ids)
        reported = list(sides.select_related("force__army"))
        if not reported:
            return self
        other = copy(self)  # they share their dice
        other._results = copy(self._results)
        other._untold = set()
        for side in reported:
            told = other._results[side.battle_id]
            if all(self._force_of[each.formation_id] != side.force_id for each in told):
                other._results[side.battle_id] = [*told, *self._untold_results(side)]
                other._untold.add((side.battle_id, side.force_id))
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
            if each.formation.pk in self.formations and not each.formation.sits_out:
                lineup_id = each.lineup.pk if each.lineup else None
                yield Fought(report.pk, each.formation.pk, each.name, each.kind, lineup_id)

    def _read_events(self, *, leaving_out: Collection[int]) -> None:
        self._left_out = leaving_out
        events = [event for event in self._all_events if event.pk not in leaving_out]
        self.by_token = {event.token: event for event in events}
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
        self._happenings: list[facts.Happening] = []
        self._replays: dict[tuple[bool, bool], engine.Replay] = {}
        moments = deque(self._moments)
        rules = (self.campaign.first_edition if moments else self.campaign.edition).rules
        for event in events:
            while moments and moments[0][0] < event.at:
                self._happenings.append(moments.popleft()[1](rules))
            rules = self._editions[event.edition_id].rules
            self._read(event, rules)
        self._happenings += [make(rules) for _, make in moments]

    def _add(self, formation_id: int, fact: Fact) -> None:
        self.facts[formation_id].append(fact)
        self._happenings.append(facts.OfFormation(self._force_of[formation_id], formation_id, fact))

    def _read(self, event: Event, rules: engine.Edition) -> None:
        if event.type == Event.Type.BATTLE:
            self._read_battle(event, rules)
        elif event.type == Event.Type.EDITION:
            self._read_edition(event, rules)
        elif event.type == Event.Type.COMMANDER:
            for formation in self.by_force[event.force_id]:
                has_commander = formation.pk == event.formation_id
                self._add(formation.pk, careers.FromNowOn(has_commander=has_commander))
        elif event.type == Event.Type.DISBANDING:
            return  # it is only for the timeline
        elif event.type in Event.BETWEEN_GAMES:
            if event.status == Event.Status.LOGGED:
                self._happenings.append(happening_of(event, rules, self._forces, self._roster))
        elif event.formation_id is not None and event.formation_id in self.facts:
            self._add(event.formation_id, self._own_fact(event.formation_id, event, rules))

    def _read_battle(self, battle: Event, rules: engine.Edition) -> None:
        results = self._results[battle.pk]
        if battle.status == Event.Status.VOID:
            for result in results:
                self._add(result.formation_id, careers.Voided(battle.token))
        else:
            self._read_results(battle, rules, results)
        # One that a correction took out of the battle keeps the die that it paid there.
        for pk in self._paid_at[battle.token] - {result.formation_id for result in results}:
            self._add(pk, careers.Voided(battle.token))

    def _read_results(self, battle: Event, rules: engine.Edition, results: list[Fought]) -> None:
        fought: dict[int, dict[int, careers.Battle]] = defaultdict(dict)
        for result in results:
            pk = result.formation_id
            self.last_result[pk] = result
            self._net_changes.pop(pk, None)
            version = self._version(pk, result.lineup_id)
            awards = tuple(result.awards)
            own = careers.Battle(
                battle.token, rules, result.kind, version, awards, result.wiped_out
            )
            self.facts[pk].append(own)
            fought[self._force_of[pk]][pk] = own
        if fought or self._sides[battle.pk]:
            self._happenings.append(self._fight(battle, rules, fought))

    def _fight(
        self, battle: Event, rules: engine.Edition, fought: dict[int, dict[int, careers.Battle]]
    ) -> facts.Fight:
        sides = {pk: facts.Side("", battles) for pk, battles in fought.items()}
        for side in self._sides[battle.pk]:
            pk = side.force_id
            is_told = (battle.pk, pk) not in self._untold
            roster = self._roster(side.roster)
            sides[pk] = facts.Side(side.outcome, fought[pk], roster, side.cap, is_told)
        name = self.name_of(battle)
        dice_ref = battle.details.get("dice_of", "")
        return facts.Fight(
            battle.token, rules, dict(sorted(sides.items())), name, battle.stake, dice_ref
        )

    def name_of(self, battle: Event) -> str:
        number = self.battle_numbers.get(battle.token)
        return f"battle {number}" if number else "the reported battle"

    def _roster(self, stored: StoredRoster) -> facts.Roster:
        own = {int(pk): each for pk, each in stored.items() if int(pk) in self.formations}
        return {pk: self._version(pk, lineup_id) for pk, lineup_id in own.items()}

    def _read_edition(self, move: Event, rules: engine.Edition) -> None:
        for force in self._serving_at(move.at):
            self._happenings.append(facts.NewEdition(move.token, rules, force.pk))
        for pk, formation in self.formations.items():
            if formation.force.left_at and formation.force.left_at < move.at:
                continue
            lineup_id = self._carried.get((move.pk, pk))
            version = self._lineups[lineup_id] if lineup_id else self.tallies.get(pk)
            self._add(pk, careers.FromNowOn(edition=rules, version=version))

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
        own = self.with_reports.facts[formation_id]
        battles = {fact.ref for fact in own if isinstance(fact, careers.Battle)}
        return [report for report in self.reports.values() if report.token in battles]

    def last_report(self, formation_id: int) -> Event | None:
        """Return the formation's last battle, if that is a report which still waits."""
        result = self.with_reports.last_result.get(formation_id)
        return self.reports.get(result.battle_id) if result else None

    def has_unfielded_change(self, formation_id: int) -> bool:
        since = _since_last_battle(self.facts[formation_id])
        return any(isinstance(fact, careers.Reorganization) for fact in since)

    def forget_replays(self) -> None:
        """Call after adding to ``dice``."""
        self._replays.clear()
        self.with_reports._replays.clear()

    def state(self, force_id: int, *, public: bool = False, lucky: bool = False) -> ForceState:
        """Replay the forces, or with ``public`` only what their rivals may know."""
        if (public, lucky) not in self._replays:
            happenings = list(self._known_to_rivals()) if public else self._happenings
            self._replays[public, lucky] = engine.replay(
                self._enlistments(), happenings, lucky=lucky
            )
        return self._replays[public, lucky].forces[force_id]

    def career(
        self,
        formation_id: int,
        *,
        public: bool = False,
        lucky: bool = False,
        then: Fact | None = None,
    ) -> Career:
        """Replay a formation's experience, and ``then`` one more fact that is not stored."""
        force_id = self._force_of[formation_id]
        event_log = self
        if then:
            event_log = copy(self)
            event_log._replays = {}
            added = facts.OfFormation(force_id, formation_id, then)
            event_log._happenings = [*self._happenings, added]
        state = event_log.state(force_id, public=public, lucky=lucky)
        return state.formations[formation_id].career.result

    def _enlistments(self) -> dict[int, facts.Enlistment]:
        return {pk: self._enlistment(pk) for pk in sorted(self.force_ids)}

    def _enlistment(self, force_id: int) -> facts.Enlistment:
        members = {each.pk: self._member(each) for each in self.by_force[force_id]}
        editions = (member.start.edition for member in members.values())
        edition = next(editions, self.campaign.edition.rules)
        return facts.Enlistment(edition, members, self._answers[force_id])

    def _member(self, formation: Formation) -> facts.Member:
        rules = self._editions[formation.first_edition_id].rules
        start = careers.Start(rules, formation.first_kind, formation.starts_with_commander)
        entry = rules.entries.get(formation.first_entry)
        if entry:
            counters = {each.key: each.amount for each in entry.row.starts}
            start = replace(start, xp=entry.row.starting_xp, counters=counters)
        return facts.Member(formation.name, start, self.dice[formation.pk])

    def _known_to_rivals(self) -> Iterator[facts.Happening]:
        """Leave out a reorganization that has not been fielded yet, and every reason given."""
        unfielded = {
            (pk, fact.ref)
            for pk, own in self.facts.items()
            for fact in _since_last_battle(own)
            if isinstance(fact, careers.Reorganization)
        }
        for each in self._happenings:
            match each:
                case facts.ByHand():
                    yield replace(each, reason="")
                case facts.OfFormation(fact=careers.Adjustment() as adjustment):
                    yield each._replace(fact=replace(adjustment, reason=""))
                case facts.OfFormation(_, pk, careers.Reorganization(ref)):
                    if (pk, ref) not in unfielded:
                        yield each
                case _:
                    yield each


def _since_last_battle(own: Sequence[Fact]) -> Iterator[Fact]:
    return takewhile(lambda fact: not isinstance(fact, careers.Battle), reversed(own))
