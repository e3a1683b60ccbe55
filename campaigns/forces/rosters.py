"""A force as one person may see it: as it is for those who run it, else as it last fought."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.http import Http404

from armies.models import Army
from campaigns.experience.event_log import EventLog
from campaigns.forces import fielding
from campaigns.forces.between_games import BetweenGames, Reading, ShownTrait
from campaigns.forces.trait_effects import card_with
from campaigns.models import Event, Force, Formation, Lineup
from campaigns.permissions import CampaignAccess
from config.accounts.models import User
from rules import engine
from rules.engine import (
    Assessment,
    Award,
    Career,
    Exact,
    LedgerRow,
    Rank,
    Tally,
    Version,
    cost_of,
    formations,
    pack,
    show,
)
from rules.games import game_of
from rules.games.shown import UnitCard, described


@dataclass
class RosterRow:
    """One formation on a roster."""

    roster: "Roster"
    formation: Formation
    name: str
    kind_key: str
    version: Version
    career: Career
    is_active: bool = True
    has_commander: bool = False
    leaders: Sequence[engine.Unit] = ()
    can_change: bool = False
    """Only while it serves, and only for those who see it as it is."""

    @property
    def event_log(self) -> EventLog:
        return self.roster.event_log

    @property
    def rules(self) -> engine.Edition:
        return self.roster.rules

    @cached_property
    def counters(self) -> list[Reading]:
        return self.roster.between_games.counters(self.formation.pk)

    @cached_property
    def traits(self) -> list[ShownTrait]:
        return self.roster.between_games.traits(self.formation.pk)

    @property
    def traits_to_come(self) -> list[ShownTrait]:
        return self.roster.between_games.traits_to_come(self.formation.pk)

    @property
    def is_gone(self) -> bool:
        return self.roster.between_games.state.formations[self.formation.pk].is_gone

    @property
    def kept_out_by(self) -> pack.Trait | None:
        return self.roster.between_games.expected.formations[self.formation.pk].kept_out_by

    @property
    def fights_next(self) -> bool:
        return not (self.formation.sits_out or self.kept_out_by)

    @property
    def kind(self) -> str:
        return self.rules.experience.kind(self.kind_key).row.name

    @property
    def units(self) -> Sequence[engine.Unit]:
        return () if isinstance(self.version, Tally) else self.version.units

    @property
    def members(self) -> str:
        """Name its units. A leader is named apart, because its points are not the formation's."""
        units = ", ".join(map(self.rules.unit_name, self.units))
        parts = [units] if units and units != self.name else []
        if self.leaders:
            parts.append("led by " + ", ".join(map(self.rules.unit_name, self.leaders)))
        return ", ".join(parts)

    def cards(self) -> list[UnitCard]:
        if isinstance(self.version, Tally):
            return []
        cards = game_of(self.rules).lineup_cards(self.version)
        return [card_with(card, self.effects) for card in cards]

    @property
    def effects(self) -> list[pack.TraitEffect]:
        return [e for each in self.traits for e in each.row.effects * each.copies]

    @property
    def fingerprint(self) -> str:
        return "" if isinstance(self.version, Tally) else Lineup.of(self.version).pk

    @cached_property
    def points(self) -> Exact:
        return formations.points_of(self.rules, self.version)

    @property
    def has_started(self) -> bool:
        return self.career.has_started

    def roll_of(self, entry: LedgerRow) -> int | None:
        return self.event_log.dice[self.formation.pk].get(entry.die_key) if entry.die_key else None

    @cached_property
    def rank(self) -> Rank:
        return formations.rank(self.rules, self.kind_key, self.career.xp)

    @property
    def awards(self) -> list[Award]:
        """List the awards that are ticked after a battle."""
        awards = self.rules.experience.kind(self.kind_key).awards
        return [award for award in awards.values() if not award.automatic]

    @property
    def honors(self) -> list[str]:
        names = self.formation.honors[: self.rank.honors]
        return [*names, *[""] * (self.rank.honors - len(names))]

    @property
    def waiting_report(self) -> Event | None:
        return self.event_log.last_report(self.formation.pk) if self.can_change else None

    @cached_property
    def expected(self) -> Career:
        """Replay its career as if its waiting reports were confirmed."""
        with_reports = self.event_log.with_reports
        if with_reports is self.event_log:
            return self.career
        return with_reports.career(self.formation.pk)

    @cached_property
    def change(self) -> Assessment | None:
        """Measure it against its last battle or report. Before the first, all change is free."""
        return self.expected.change_to(self.version, self.rules) if self.can_change else None

    @property
    def owes(self) -> bool:
        if not (self.rules.experience.tiers or self.expected.carried):
            return False  # no change can cost anything, so none need be priced
        return self.change is not None and self.expected.owes(self.change)

    @property
    def stakes(self) -> str:
        if self.change is None or not self.change.changed or not self.rules.experience.tiers:
            return ""
        cost = "already paid for" if self.change.tier else "free"
        if self.owes and self.change.tier:
            cost = cost_of(self.rules.experience, self.change.tier)
        return f"{self.change.percent} changed: {cost}"


@dataclass
class Roster:
    access: CampaignAccess
    force: Force
    event_log: EventLog

    @classmethod
    def of(cls, access: CampaignAccess, force: Force) -> "Roster":
        return cls(access, force, EventLog(access.campaign, [force.pk]))

    @classmethod
    def of_army(cls, army: Army) -> "Roster | None":
        """Load the roster for a member of the army, who sees it whole, in the campaign or not."""
        forces = Force.objects.serving().filter(army=army)
        force = forces.select_related("campaign__edition", "army").first()
        return cls.whole(force) if force else None

    @classmethod
    def whole(cls, force: Force) -> "Roster":
        """Load a force as a host sees it. The caller answers for who is shown what."""
        return cls.of(CampaignAccess(force.campaign, User(), is_host=True), force)

    @cached_property
    def between_games(self) -> BetweenGames:
        return BetweenGames(self)

    @cached_property
    def rules(self) -> engine.Edition:
        return self.access.campaign.edition_of(self.force).rules

    @property
    def is_serving(self) -> bool:
        return self.access.is_open and self.force.left_at is None

    @property
    def is_seen_whole(self) -> bool:
        """Tell whether the reader also sees what it has done since it last fought."""
        return self.access.runs(self.force)

    @property
    def is_mine_to_run(self) -> bool:
        return self.is_serving and self.is_seen_whole

    @cached_property
    def design(self) -> engine.Army | None:
        """Return its army's design. One that no longer serves stays as it ended."""
        army = self.force.army
        ended = self.force.left_at or self.access.campaign.closed_at
        if army is None or not self.is_seen_whole:
            return None
        if ended:
            return fielding.design_at(self.force, army, ended)
        return fielding.current_design(army)

    @cached_property
    def rows(self) -> list[RosterRow]:
        own = self.event_log.by_force[self.force.pk]
        if not self.access.sees_formations(self.force):
            return []
        if not self.is_seen_whole:
            return [self._last_fielded(f) for f in own if f.pk in self.event_log.last_result]
        lineups = fielding.lineups(self.force, self.rules, self.design) if self.design else {}
        return [self._current(formation, lineups.get(formation.pk)) for formation in own]

    @property
    def active(self) -> list[RosterRow]:
        return [roster_row for roster_row in self.rows if roster_row.is_active]

    @property
    def former(self) -> list[RosterRow]:
        return [row for row in self.rows if not row.is_active and row.has_started]

    @property
    def unstarted(self) -> list[RosterRow]:
        return [row for row in self.active if self.is_mine_to_run and not row.has_started]

    def row_of(self, formation_id: int) -> RosterRow:
        for roster_row in self.rows:
            if roster_row.formation.pk == formation_id:
                return roster_row
        raise Http404

    def name_of(self, formation_id: int | None) -> str:
        """Name a formation. The force as a whole has no name in its own ledger."""
        return "" if formation_id is None else self.row_of(formation_id).name

    def _last_fielded(self, formation: Formation) -> RosterRow:
        result = self.event_log.last_result[formation.pk]
        career = self.event_log.career(formation.pk, public=True)
        version = career.last_fielded or formations.Lineup(())
        is_active = formation.disbanded_at is None
        return RosterRow(self, formation, result.name, result.kind, version, career, is_active)

    def _current(self, formation: Formation, lineup: formations.Lineup | None) -> RosterRow:
        career = self.event_log.career(formation.pk)
        # A change is measured as if the waiting reports were confirmed.
        version = self.event_log.with_reports.tallies.get(formation.pk) or lineup
        kind = self.event_log.kinds.get(formation.pk)
        if lineup and not kind:
            kind = formations.proposed_kind(self.rules, lineup).key
        keys = {unit.id for unit in lineup.units} if lineup else set()
        army_units = self.design.units if self.design else ()
        is_active = version is not None and formation.disbanded_at is None
        return RosterRow(
            self,
            formation,
            formation.name,
            kind or formation.first_kind,
            version or formations.Lineup(()),
            career,
            is_active=is_active,
            has_commander=self.force.commander_id == formation.pk,
            leaders=[unit for unit in army_units if unit.attached_to in keys],
            can_change=is_active and self.is_serving,
        )

    @cached_property
    def _report(self) -> engine.Report | None:
        return game_of(self.rules).check(self.design) if self.design else None

    @property
    def cap(self) -> int:
        return self.access.campaign.cap_of(self.force)

    @property
    def total(self) -> Exact:
        if self._report:
            return self._report.total
        return sum(roster_row.points for roster_row in self.active)

    @property
    def faults(self) -> list[str]:
        """Say why the force is not legal."""
        if self.design and self._report:
            return errors_in_words(self.rules, self.design, self._report)
        excess = self.total - self.between_games.army_cap
        return [f"It is {show(excess)} over the cap."] if excess > 0 and self.is_mine_to_run else []


def errors_in_words(rules: engine.Edition, design: engine.Army, report: engine.Report) -> list[str]:
    errors = (problem for problem in report.problems if problem.is_error)
    return list(dict.fromkeys(described(rules, design, errors)))
