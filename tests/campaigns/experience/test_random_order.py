"""A host's and a player's actions in random order, and what must hold after each.

Two campaigns get the same actions. One host logs each battle at once, and the other whenever.
"""

import csv
import os
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from hypothesis import Phase, settings, stateful
from hypothesis import strategies as st

from armies import writes as army_edits
from campaigns import permissions
from campaigns.forces.fielding import fielding
from campaigns.forces.rosters import Roster
from campaigns.writes import battles, campaigns, forces, formations, path, voiding
from tests import support
from tests.campaigns.season import Season, account, did

pytestmark = pytest.mark.slow  # each step replays two forces

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "8"))
ANY = st.integers(0, 50)
ARMORS = st.sampled_from(["", "armor.light", "armor.medium", "armor.heavy"])
AWARDS = st.sets(st.sampled_from(["objective", "assault", "below-half"]))


def pick(things, number):
    return things[number % len(things)]


class Club:
    """A campaign with a force of three squads. Things are picked by number, alike in both."""

    def __init__(self, host, player, ruleset, client):
        self.season, self.client = Season(host, ruleset, format="standard"), client
        self.season.admit(player)
        squads = support.company()["units"][1:4]
        self.army = support.create_army(player, support.company(units=squads))
        self.season.army(self.army)
        self.force, (self.foe,) = self.army.forces.get(), self.season.outsiders(200)
        self.battles = {}

    @property
    def roster(self):
        return Roster.of(*permissions.load_force(self.season.host, self.force.pk))

    def formation(self, number):
        return pick(self.roster.active, number).formation

    def unit(self, number):
        return pick(list(self.army.units.all()), number)

    def army_write(self):
        return army_edits.WriteRequest(self.army.owner, self.army.pk)

    def log(self, at, awards, wiped_out):
        fielded = fielding(self.force, self.season.row.edition.rules, at).formations
        deeds = [did(each.formation, *awards) for each in fielded]
        deeds[0] = did(fielded[0].formation, *awards, wiped_out=wiped_out)
        told = account(*deeds, self.foe, played_at=at)
        self.battles[at] = battles.log_battle(self.season.write(), told, assess_now=True).event

    def totals(self):
        return [each.career.xp for each in self.roster.rows if each.has_started]

    def ledger(self):
        text = self.client.get(self.season.url + "ledger.csv").getvalue().decode("utf-8-sig")
        return [row for row in csv.DictReader(text.splitlines()) if row["Force"] != "Outsiders"]

    def check_that_pages_csv_and_api_agree(self):
        api, totals = support.api_as(self.season.host), self.totals()
        started = [each.formation.pk for each in self.roster.rows if each.has_started]
        assert [api.get(f"/api/v1/formations/{pk}/").json()["xp"] for pk in started] == totals
        placings = self.client.get(self.season.url).context["placings"]
        on_the_page = next(each.xp_now for each in placings if each.force == self.force)
        assert sum(int(row["Change"]) for row in self.ledger()) == sum(totals) == on_the_page


class Evening(stateful.RuleBasedStateMachine):
    def __init__(self, *cast):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.timely, self.late = self.clubs = [Club(*cast), Club(*cast)]
        self.unlogged = []

    @stateful.rule(unit=ANY, armor=ARMORS, confirmed=st.booleans())
    def change_a_unit(self, unit, armor, confirmed):
        for club in self.clubs:
            army_edits.change_unit(club.army_write(), club.unit(unit).pk, {"table:armor": armor})
        if confirmed:
            self.reorganize()

    @stateful.rule()
    def add_a_unit(self):
        for club in self.clubs:
            army_edits.recruit_unit(club.army_write(), "line")

    @stateful.rule()
    def reorganize(self):
        """Whatever the late host's site asks to have confirmed, knowing fewer battles."""
        for pair in zip(self.timely.roster.active, self.late.roster.active, strict=True):
            if pair[1].owes:
                for club, standing in zip(self.clubs, pair, strict=True):
                    formations.reorganize(club.season.write(), standing.formation.pk)

    @stateful.rule(awards=AWARDS, wiped_out=st.booleans(), days_ago=st.sampled_from([0, 0, 0, 9]))
    def fight(self, awards, wiped_out, days_ago):
        battle = timezone.now() - timedelta(days=days_ago), awards, wiped_out
        self.timely.log(*battle)
        self.unlogged.append(battle)

    @stateful.precondition(lambda self: self.unlogged)
    @stateful.rule(battle=ANY)
    def log_late(self, battle):
        self.late.log(*self.unlogged.pop(battle % len(self.unlogged)))

    # Grouping that is done before a battle is entered holds for it, so there the order does count.
    @stateful.precondition(lambda self: not self.unlogged)
    @stateful.rule(unit=ANY, into=st.none() | ANY)
    def regroup(self, unit, into):
        for club in self.clubs:
            target = None if into is None else club.formation(into).pk
            forces.regroup(club.season.write(), club.force.pk, {club.unit(unit).key: target})

    @stateful.precondition(lambda self: not self.unlogged)
    @stateful.rule(formation=ANY)
    def disband(self, formation):
        for club in self.clubs:
            formations.disband(club.season.write(), club.formation(formation).pk)

    @stateful.precondition(lambda self: self.late.battles)
    @stateful.rule(battle=ANY)
    def void(self, battle):
        at = pick(sorted(self.late.battles), battle)
        for club in self.clubs:
            voiding.void(club.season.write(), club.battles[at].pk)

    @stateful.rule(formation=ANY)
    def look_and_rename(self, formation):
        club, before = self.late, self.late.totals()
        club.client.get(club.force.get_absolute_url())
        formations.rename(club.season.write(), club.formation(formation).pk, "Renamed", [])
        forces.rename_force(club.season.write(), club.force.pk, "Another")
        assert club.totals() == before
        club.check_that_pages_csv_and_api_agree()

    @stateful.invariant()
    def no_change_is_charged_twice(self):
        for standing in self.late.roster.rows:
            has_paid = False
            for entry in standing.career.ledger:
                if entry.assessment and entry.change:
                    assert not has_paid or "in place of" in entry.reason
                    has_paid = True
                has_paid &= entry.cause not in ("battle", "wipe-out")

    @stateful.invariant()
    def late_entry_equals_timely_entry(self):
        if not self.unlogged:
            assert self.late.totals() == self.timely.totals()

    def teardown(self):
        try:
            while self.unlogged:
                self.log_late(0)
            self.late_entry_equals_timely_entry()
            endings = (campaigns.close, None), (campaigns.leave, self.late.army.owner)
            for club, (end, actor) in zip(self.clubs, endings, strict=True):
                before = club.totals(), club.ledger()
                end(club.season.write(actor))
                assert (club.totals(), club.ledger()) == before
                club.check_that_pages_csv_and_api_agree()
        finally:
            transaction.savepoint_rollback(self.savepoint)


def test_totals_hold_still_and_agree_everywhere(organizer, owner, squads, browser_of, monkeypatch):
    monkeypatch.setattr(path.secrets, "randbelow", lambda sides: 1)  # both tables throw alike
    client = browser_of(organizer)
    stateful.run_state_machine_as_test(
        lambda: Evening(organizer, owner, squads, client),
        settings=settings(max_examples=EXAMPLES, stateful_step_count=16, phases=[Phase.generate]),
    )
