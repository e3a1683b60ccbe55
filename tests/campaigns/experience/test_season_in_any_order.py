"""One generated season gives the same ledgers and table, however late its battles are entered."""

import random
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import partial
from types import SimpleNamespace

import pytest

from armies import writes as army_edits
from campaigns import overview, permissions
from campaigns.forces.rosters import Roster
from campaigns.lists.updating import UpdatedRow, update_list
from campaigns.models import Event, Force
from campaigns.models.campaigns import Scoring
from campaigns.seasons.pairing import Draw
from campaigns.seasons.proposals import Proposal
from campaigns.writes import battles, campaigns, forces, formations, path, rounds
from config.accounts.models import User
from tests import support
from tests.campaigns.season import Season, account, did

pytestmark = pytest.mark.slow

START = datetime(2026, 3, 1, tzinfo=UTC)
ROUND_DAYS = [7, 14, 14, 21, 28]  # two rounds share a day
LAST_DAY = 40
BUILT = ["North", "South"]
PASTED = ["East", "West"]
AWARDS = ["objective", "assault", "wiped-formation", "below-half"]
ARMORS = ["", "armor.light", "armor.medium", "armor.heavy"]
WAYS = ["live", "late", "typed", "reported", "both report"]


def moment(day, hour=12):
    return START + timedelta(days=day, hours=hour)


class Story:
    """What happened. Only a battle can be entered at another time than its own."""

    def __init__(self, seed):
        self.lot = lot = random.Random(seed)
        self.steps = []
        self.games = []
        self.lists = {name: {f"{name} 1": 200, f"{name} 2": 120} for name in PASTED}
        playing = [*BUILT, *PASTED]
        for number, day in enumerate(ROUND_DAYS, 1):
            is_first_that_day = ROUND_DAYS.index(day) == number - 1
            if is_first_that_day and number > 1:
                self.change_lists(playing, day)
            lot.shuffle(playing)
            tables = list(zip(playing[::2], playing[1::2], strict=False))
            self.add(moment(day, number), Club.publish, number, tables)
            self.games += [self.game(moment(day, 12 + number), table) for table in tables]
            if number == 4:
                self.add(moment(day + 1), Club.drop_out, playing.pop(lot.randrange(4)))
        self.add(moment(lot.choice([12, 19])), Club.move_to_edition)

    def add(self, at, method, *arguments):
        self.steps.append((at, lambda club: method(club, *arguments)))

    def change_lists(self, playing, day):
        lot = self.lot
        for name in playing:
            at = moment(day - lot.choice([1, 3, 4]))
            if name in BUILT:
                self.add(at, Club.rearm, name, lot.choice(["alpha", "bravo"]), lot.choice(ARMORS))
                continue
            points = self.lists[name]
            points[lot.choice(list(points))] += lot.choice([-15, 10, 30, 70, 130])
            if lot.random() < 0.4:
                points[f"{name} {len(points) + 1}"] = 100
            self.add(at, Club.update, name, dict(points))

    def game(self, at, names):
        """Decide what each side's first four formations do, however many it has by then."""
        lot = self.lot
        deeds = {
            name: [
                (lot.sample(AWARDS, lot.randrange(3)), lot.random() < 0.1, lot.randint(1, 3))
                for _ in range(4)
            ]
            for name in names
        }
        sizes = {name: len(self.lists.get(name, "ab")) for name in names}
        return SimpleNamespace(
            at=at,
            deeds={name: deeds[name][: sizes[name]] for name in names},
            scores={name: lot.randrange(20) for name in names},
        )

    def entered(self, way_of):
        """List every step and every entry of a battle, in the order in which they are typed."""
        steps = list(self.steps)
        for game in self.games:
            way, lot = way_of(), self.lot
            later = moment(lot.randint((game.at - START).days + 1, LAST_DAY), 20)
            first, second = game.deeds
            if way in ("reported", "both report"):
                steps.append((game.at, partial(Club.report, game=game, name=first)))
            if way == "both report":
                steps.append((game.at, partial(Club.report, game=game, name=second)))
            at = game.at if way == "live" else later
            steps.append((at, partial(Club.log, game=game, is_typed=way == "typed")))
        return sorted(steps, key=lambda step: step[0])


class Club:
    def __init__(self, host, players, edition):
        self.season = Season(host, SimpleNamespace(live=edition), scoring=Scoring(3, 1, 0))
        self.season.admit(*players.values())
        self.players = players
        self.pairings = defaultdict(list)
        for name in BUILT:
            units = support.company()["units"][1:3]
            army = support.create_army(players[name], support.company(name=name, units=units))
            self.season.army(army)
        for name in PASTED:
            self.season.outsiders(200, 120, player=players[name], name=name)

    def force(self, name):
        return Force.objects.get(campaign=self.season.row, name=name)

    def roster(self, name):
        return Roster.of(*permissions.load_force(self.season.host, self.force(name).pk))

    def publish(self, number, tables):
        draw = Draw([tuple(self.force(name).pk for name in table) for table in tables])
        day = moment(ROUND_DAYS[number - 1]).date()
        options = {"date": day, "despite_missing": True, "publish_now": True}
        act = rounds.start_round(self.season.write(), Proposal(number, "by-hand", draw), **options)
        for table, pairing in zip(tables, act.round.pairings.all(), strict=True):
            self.pairings[table, moment(ROUND_DAYS[number - 1], 12 + number)] = pairing

    def rearm(self, name, key, armor):
        army = self.force(name).army
        write = army_edits.WriteRequest(army.owner, army.pk)
        army_edits.change_unit(write, army.units.get(key=key).pk, {"table:armor": armor})
        self.pay(name, key)

    def pay(self, name, key=None):
        """Confirm what the site asks for, from the battles that it knows of."""
        for standing in self.roster(name).active:
            if standing.owes and key in (None, standing.units[0].id):
                write = self.season.write(self.players[name])
                formations.reorganize(write, standing.formation.pk)

    def update(self, name, points):
        rows = [
            UpdatedRow(forces.ImportedFormation(formation, "ground", each, roll=1), None)
            for formation, each in points.items()
        ]
        update_list(self.season.write(self.players[name]), self.force(name).pk, rows)

    def drop_out(self, name):
        forces.withdraw_force(self.season.write(self.players[name]), self.force(name).pk)

    def move_to_edition(self):
        campaigns.move_to_edition(self.season.write(), 2)

    def tell(self, game, names, actor, **details):
        deeds = [
            did(formation, *awards, wiped_out=wiped_out, roll=roll)
            for name in names
            for formation, (awards, wiped_out, roll) in zip(
                self.force(name).formations.all(), game.deeds[name], strict=False
            )
        ]
        scores = {self.force(name).pk: score for name, score in game.scores.items()}
        pairing = self.pairings[tuple(game.deeds), game.at]
        told = account(*deeds, scores=scores, pairing_id=pairing.pk, **details)
        battles.log_battle(self.season.write(actor), told, assess_now=True)

    def report(self, game, name):
        self.tell(game, [name], self.players[name])

    def log(self, game, is_typed):
        self.tell(game, game.deeds, None, played_at=game.at if is_typed else None)

    def ledgers(self):
        """Leave out a built formation's free changes, which only some orders ask it to confirm."""
        return {
            (name, standing.name, standing.points): [
                (entry.reason, entry.xp, entry.level.name)
                for entry in standing.career.ledger
                if name in PASTED or not entry.reason.endswith(": free")
            ]
            for name in self.players
            for standing in self.roster(name).rows
        }

    def table(self):
        placings = overview.standings(
            permissions.load_campaign(self.season.host, self.season.row.pk)
        )
        return [(p.force.name, p.league_points, p.score_for, p.battles, p.xp) for p in placings]


@pytest.mark.parametrize("seed", [1, 2])
def test_a_season_in_any_order(seed, organizer, squads, time_machine, monkeypatch):
    monkeypatch.setattr(path.secrets, "randbelow", lambda sides: 1)  # every order throws alike
    players = {name: User.objects.create_user(name) for name in [*BUILT, *PASTED]}
    first_edition = squads.live
    squads.awards.filter(key="objective").update(xp=3)
    support.publish_change(squads, "weapon.rifle", price=1)
    story = Story(seed)

    def outcome(way_of):
        time_machine.move_to(START)
        club = Club(organizer, players, first_edition)
        for order, (at, step) in enumerate(story.entered(way_of)):
            time_machine.move_to(at + timedelta(seconds=10 * order))
            step(club)
        for name in BUILT:
            club.pay(name)
        assert Event.objects.filter(campaign=club.season.row, type="battle").count() == 9
        return club.ledgers(), club.table()

    live = outcome(lambda: "live")
    reasons = " ".join(reason for ledger in live[0].values() for reason, *_ in ledger)
    assert "costs" in reasons
    assert outcome(lambda: "late") == live
    assert outcome(lambda: "reported") == live
    assert outcome(lambda: story.lot.choice(WAYS)) == live
