"""A host's and a player's actions in random order, and what must hold after each."""

import csv
import random
from collections import Counter
from contextlib import suppress
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from armies import edits as army_edits
from campaigns import access
from campaigns.edits import battles, campaigns, forces, formations
from campaigns.fielding import fielding
from campaigns.models import Event
from campaigns.rosters import Roster
from tests import support
from tests.campaigns.season import account, did

pytestmark = pytest.mark.slow  # each step replays the force

ARMORS = ["", "armor.light", "armor.medium", "armor.heavy"]


class Evening:
    def __init__(self, season, army, foe, seed):
        self.season, self.army, self.foe = season, army, foe
        self.force, self.random = army.forces.get(), random.Random(seed)

    @property
    def roster(self):
        return Roster.of(*access.visit_force(self.season.host, self.force.pk))

    def some_formation(self):
        return self.random.choice(self.roster.active).formation

    def some_unit(self):
        return self.random.choice([unit for each in self.roster.active for unit in each.units])

    def army_write(self):
        return army_edits.Write(self.army.owner, self.army.pk)

    def change_a_unit(self):
        pk = self.army.units.get(key=self.some_unit().id).pk
        army_edits.change_unit(self.army_write(), pk, {"table:armor": self.random.choice(ARMORS)})

    def add_a_unit(self):
        army_edits.recruit_unit(self.army_write(), "line")

    def reorganize(self):
        for standing in self.roster.active:
            formations.reorganize(self.season.write(), standing.formation.pk)

    def regroup(self):
        target = self.random.choice([None, self.some_formation().pk])
        forces.regroup(self.season.write(), self.force.pk, {self.some_unit().id: target})

    def disband(self):
        formations.disband(self.season.write(), self.some_formation().pk)

    def log_a_battle(self):
        at = timezone.now() - timedelta(days=self.random.choice([0, 0, 3, 9]))
        fielded = fielding(self.force, self.season.row.edition.rules, at).formations
        deeds = [did(each.formation, "objective") for each in fielded]
        told = account(*deeds, self.foe, played_at=at)
        battles.log_battle(self.season.write(), told, assess_now=True)

    def void_something(self):
        if events := list(Event.objects.filter(type__in=["battle", "reorganization"])):
            battles.void(self.season.write(), self.random.choice(events).pk)


@pytest.mark.parametrize("seed", range(4))
def test_totals_hold_still_and_agree_everywhere(season, ours, foe, company, browser_of, seed):
    evening, host = Evening(season, company, foe, seed), browser_of(season.host)

    def totals():
        return {s.formation.pk: s.career.xp for s in evening.roster.standings if s.has_started}

    def ledger():
        text = host.get(season.url + "ledger.csv").getvalue().decode("utf-8-sig")
        return [row for row in csv.DictReader(text.splitlines()) if row["Force"] != "Outsiders"]

    often = [evening.change_a_unit, evening.reorganize, evening.log_a_battle] * 2
    seldom = [evening.add_a_unit, evening.regroup, evening.disband, evening.void_something]
    for _ in range(16):
        with suppress(ValidationError):
            evening.random.choice(often + seldom)()
        for standing in evening.roster.standings:
            # One penalty to a gap: any further one takes the place of the first.
            penalties = Counter()
            for entry in standing.career.ledger:
                gap = penalties["battles"]
                penalties["battles"] += entry.cause in ("battle", "wipe-out")
                if entry.assessment and entry.change and "in place of" not in entry.reason:
                    penalties[gap] += 1
                    assert penalties[gap] == 1

    before, rows = totals(), ledger()
    host.get(evening.force.get_absolute_url())
    formations.rename(season.write(), evening.some_formation().pk, "Renamed", [])
    forces.rename_force(season.write(), evening.force.pk, "Another")
    named = ledger()
    assert [row["XP"] for row in named] == [row["XP"] for row in rows]
    ending = campaigns.close if seed % 2 else campaigns.leave
    ending(season.write(None if seed % 2 else company.owner))
    assert (totals(), ledger()) == (before, named)

    api = support.api_as(season.host)
    told = {pk: api.get(f"/api/v1/formations/{pk}/").json()["xp"] for pk in before}
    placing = next(p for p in host.get(season.url).context["placings"] if p.force == evening.force)
    assert told == before
    assert sum(int(row["Change"]) for row in rows) == sum(before.values()) == placing.xp_now
