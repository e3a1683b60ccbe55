"""A campaign under test, driven through the real write functions."""

from campaigns import permissions
from campaigns.forces.rosters import Roster
from campaigns.seasons.proposals import propose
from campaigns.writes import battles, campaigns, forces, rounds
from campaigns.writes.path import WriteRequest


class Season:
    def __init__(self, host, ruleset, **terms):
        self.host = host
        self.row = campaigns.create_campaign(
            actor=host, edition=ruleset.live, name="Winter", **terms
        )
        self.url = self.row.get_absolute_url()

    def write(self, actor=None, **options):
        return WriteRequest(actor or self.host, self.row.pk, **options)

    def admit(self, *users):
        for user in users:
            campaigns.join(actor=user, invitation=self.row.invitation)

    def outsiders(self, *points, player=None, kind="ground", roll=2, name="Outsiders"):
        rows = [
            forces.ImportedFormation(f"{name} {n}", kind, p, roll=roll)
            for n, p in enumerate(points, 1)
        ]
        act = forces.enlist_imported(self.write(player), rows, name=name, unclaimed=player is None)
        return list(act.force.formations.all())

    def army(self, army):
        """Its formations by name, each starting with 2."""
        force = forces.enlist_army(self.write(army.owner), army.pk).force
        found = {formation.name: formation for formation in force.formations.all()}
        ids = [formation.pk for formation in found.values()]
        dice = {f"die:{pk}:start:": 2 for pk in ids}
        forces.throw_starting_dice(
            self.write(army.owner, dice=dice), force.pk, ids, force.commander_id
        )
        return found

    def fight(self, *deeds, actor=None, **details):
        return battles.log_battle(self.write(actor), account(*deeds, **details)).event

    def start_round(self, method="swiss", **options):
        self.row.refresh_from_db()
        options = {"publish_now": True} | options
        return rounds.start_round(self.write(), propose(self.row, method), **options).round

    def score(self, scores, actor=None, **details):
        """A battle told by its forces' scores alone."""
        return self.fight(
            scores={force.pk: n for force, n in scores.items()}, actor=actor, **details
        )

    def standing(self, formation, viewer=None):
        return Roster.of(*permissions.load_formation(viewer or self.host, formation.pk)).row_of(
            formation.pk
        )

    def xp(self, formation):
        return self.standing(formation).career.xp


def did(formation, *awards, wiped_out=False, roll=None):
    return battles.FormationResult(formation.pk, awards, wiped_out, roll)


def account(*deeds, **details):
    return battles.BattleReport(
        [d if isinstance(d, battles.FormationResult) else did(d) for d in deeds], **details
    )
