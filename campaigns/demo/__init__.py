"""A sample club, played out from club.yaml through the same writes as anyone's."""

from dataclasses import replace
from io import StringIO
from pathlib import Path
from typing import Any

import yaml
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import transaction
from django.utils.crypto import salted_hmac

from armies import writes
from armies.access.army_view import load_army
from armies.matches import moves
from armies.models import Army, Role
from armies.writes import sharing
from campaigns.battles.report import BattleReport, FormationResult
from campaigns.demo.warbands import play_season
from campaigns.models import Campaign, Formation, Round
from campaigns.models.campaigns import Scoring
from campaigns.seasons.pairing import Draw
from campaigns.seasons.proposals import Proposal, next_number, propose
from campaigns.writes import battles, campaigns, forces, formations, rounds
from campaigns.writes.path import WriteRequest, die_name
from config.accounts.models import User
from config.web.live_forms import new_write_id
from rules import engine
from rules.drafts.creating import copy_ruleset, may_create
from rules.drafts.publishing import publish
from rules.engine import DieKey, Purpose, completed_army
from rules.games import game_of
from rules.models import Edition, Option, Ruleset, Visibility

SAMPLE_ADDRESS = "sample@example.invalid"
HERE = Path(__file__).parent


@transaction.atomic
def install() -> tuple[list[str], str]:
    """Add the club unless it is there. Return its user names, and their password on this site."""
    script = yaml.safe_load((HERE / "club.yaml").read_text(encoding="utf-8"))
    password = salted_hmac("demo", "password", algorithm="sha256").hexdigest()[:10]
    present = User.objects.filter(username__in=script["people"])
    real = present.exclude(email=SAMPLE_ADDRESS).first()
    if real:
        raise ValidationError(f"There is no room for the sample club: {real} is someone's account.")
    sample = present.first()
    if sample is None:
        _Club(script, make_password(password)).play()
    elif not sample.check_password(password):
        present.update(password=make_password(password))
    return script["people"], password


def accounts_left() -> list[str]:
    samples = User.objects.members().filter(email=SAMPLE_ADDRESS).order_by("pk")
    return list(samples.values_list("username", flat=True))


def _shipped_edition(key: str) -> Edition:
    """Find the latest edition that no organizer made, since the samples are written for it."""
    return Edition.objects.filter(ruleset__key=key, published_by=None).latest("number")


class _Club:
    def __init__(self, script: dict[str, Any], hashed_password: str) -> None:
        self.script = script
        self.people = {
            name: User.objects.create(username=name, email=SAMPLE_ADDRESS, password=hashed_password)
            for name in script["people"]
        }
        self.armies: dict[str, Army] = {}

    def play(self) -> None:
        for plan in self.script["armies"]:
            self.build(plan)
        self.share(self.script["shared"])
        self.bid(self.script["match"])
        for plan in self.script["campaigns"]:
            self.fight(plan)
        season = self.script["warband_season"]
        play_season(season, self.people[season["host"]], self.armies)
        self.tinker(self.script["house_rules"])
        self.import_game(self.script["published_game"])

    def build(self, plan: dict[str, Any]) -> None:
        owner = self.people[plan["owner"]]
        edition = _shipped_edition(plan["ruleset"])
        design = completed_army(edition.rules, engine.Army.from_document(plan))
        view = writes.create_army(actor=owner, edition=edition, design=design)
        army = self.armies[plan["name"]] = view.army
        for entry, names in plan.get("recruits", {}).items():
            for name in names:
                added = writes.recruit_unit(writes.WriteRequest(owner, army.pk), entry)
                unit = added.view.rows[added.unit_key]
                writes.change_unit(writes.WriteRequest(owner, army.pk), unit.pk, {"name": name})
        if "recruits" in plan:
            leader, parent = army.units.all()[:2]
            writes.change_unit(
                writes.WriteRequest(owner, army.pk), leader.pk, {"attached_to": parent.key}
            )
        sharing.set_public(actor=owner, army_id=army.pk, on=True)

    def write(self, army: Army, step: dict[str, Any]) -> None:
        write_request = writes.WriteRequest(self.people[step["by"]], army.pk)
        writes.change_unit(write_request, army.units.get(name=step["unit"]).pk, step["set"])

    def share(self, plan: dict[str, Any]) -> None:
        army = self.armies[plan["army"]]
        for role, names in ((Role.EDITOR, plan["editors"]), (Role.VIEWER, plan["viewers"])):
            for name in names:
                sharing.set_member(actor=army.owner, army_id=army.pk, username=name, role=role)
        for step in plan["edits"]:
            self.write(army, step)
        for comment in plan["comments"]:
            sharing.comment(
                write_id=new_write_id(),
                actor=self.people[comment["by"]],
                army_id=army.pk,
                unit_pk=army.units.get(name=comment["unit"]).pk if "unit" in comment else None,
                text=comment["text"],
            )

    def bid(self, plan: dict[str, Any]) -> None:
        """Play a match's bid. The first army is the cheaper, and wins it."""
        first, second = (Army.objects.get(pk=self.armies[name].pk) for name in plan["armies"])
        match = moves.create_match(
            actor=first.owner, edition=first.edition, format=first.format, cap=first.cap
        )
        moves.join(actor=second.owner, match_id=match.pk)
        for number, army in enumerate((first, second), 1):
            moves.seal(
                actor=army.owner,
                match_id=match.pk,
                number=number,
                army_id=army.pk,
                revision=army.revision,
                warned=True,
            )
        moves.choose_color(actor=first.owner, match_id=match.pk, number=1, color=plan["color"])
        moves.pick_objective(
            actor=first.owner, match_id=match.pk, number=1, mission=plan["objective"]
        )

    def fight(self, plan: dict[str, Any]) -> None:
        host = self.people[plan["host"]]
        armies = [self.armies[name] for name in plan["forces"]]
        campaign = campaigns.create_campaign(
            actor=host,
            edition=armies[0].edition,
            name=plan["name"],
            format=armies[0].format,
            scoring=Scoring(**plan["scoring"]),
        )
        for army in armies:
            campaigns.join(actor=army.owner, invitation=campaign.invitation)
            forces.enlist_army(WriteRequest(army.owner, campaign.pk), army.pk)
            force = campaign.forces.get(army=army)
            rolls = {
                f.pk: plan["starting_rolls"].get(f.name, plan["other_starting_rolls"])
                for f in force.formations.all()
            }
            dice = {die_name(pk, DieKey(Purpose.START)): roll for pk, roll in rolls.items()}
            forces.throw_starting_dice(
                WriteRequest(army.owner, campaign.pk, dice=dice), force.pk, list(rolls), None
            )
        for step in plan["story"]:
            change = step.get("reorganize")
            if change:
                self.write(self.armies[change["army"]], change)
                changed = Formation.objects.get(force__campaign=campaign, name=change["unit"])
                formations.reorganize(
                    WriteRequest(self.people[change["by"]], campaign.pk), changed.pk
                )
            else:
                _play_round(host, campaign, step)
        campaign.refresh_from_db()
        next_round = propose(campaign, Round.Method.SWISS)
        rounds.start_round(WriteRequest(host, campaign.pk), next_round, publish_now=True)
        campaigns.set_public_link(WriteRequest(host, campaign.pk), on=True)

    def tinker(self, plan: dict[str, Any]) -> None:
        organizer = self.people[plan["organizer"]]
        if not may_create(organizer):
            return
        game = copy_ruleset(
            actor=organizer,
            edition=_shipped_edition(plan["copy_of"]),
            name=plan["name"],
            visibility=Visibility.LINK,
        )
        original = self.armies[plan["army"]["name"]]
        design = replace(load_army(original.owner, original.pk).design, name=plan["army"]["as"])
        view = writes.create_army(actor=organizer, edition=game.editions.get(), design=design)
        sharing.set_public(actor=organizer, army_id=view.army.pk, on=True)
        for option, price in plan["unpublished_prices"].items():
            table, _, key = option.partition(".")
            Option.objects.filter(table__ruleset=game, table__key=table, key=key).update(
                price=price
            )

    def import_game(self, plan: dict[str, Any]) -> None:
        folder = HERE / plan["folder"]
        key = plan["key"]
        call_command("importgame", folder, key=key, public=True, stdout=StringIO())
        Ruleset.objects.filter(key=key).update(
            description=plan["description"], tracking=plan["tracking"]
        )
        ruleset = Ruleset.objects.get(key=key)
        if ruleset.live is None:
            publish(actor=None, ruleset=ruleset)
        ruleset.organizers.add(self.people[plan["organizer"]])
        owner = self.people[plan["army"]["owner"]]
        edition = _shipped_edition(key)
        design = game_of(edition.rules).completed(engine.Army.from_document(plan["army"]))
        writes.create_army(actor=owner, edition=edition, design=design)


def _play_round(host: User, campaign: Campaign, step: dict[str, Any]) -> None:
    ids = dict(campaign.forces.values_list("name", "pk"))
    scores = {ids.pop(name): score for name, score in step["scores"].items()}
    first, second = scores
    bye = next(iter(ids.values()), None)
    proposal = Proposal(next_number(campaign), Round.Method.BY_HAND, Draw([(first, second)], bye))
    rounds.start_round(WriteRequest(host, campaign.pk), proposal, publish_now=True)
    awards = step["awards"]
    wiped_out = step.get("wiped_out", {})
    results = [
        FormationResult(f.pk, awards.get(f.name, ()), f.name in wiped_out, wiped_out.get(f.name))
        for f in Formation.objects.filter(force__in=scores)
    ]
    battle_report = BattleReport(results, scores=scores, scenario=step["scenario"])
    battles.log_battle(WriteRequest(host, campaign.pk), battle_report)
