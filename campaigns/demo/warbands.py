"""The sample club's season of a game with a purse, injuries and territories."""

from collections.abc import Mapping
from typing import Any

from armies import writes
from armies.models import Army
from campaigns import permissions
from campaigns.battles.report import BattleReport, FormationResult
from campaigns.forces.rosters import Roster
from campaigns.models import Campaign, Force, Side
from campaigns.writes import battles, between_games, campaigns, forces
from campaigns.writes.between_games import Reply
from campaigns.writes.path import WriteRequest
from config.accounts.models import User


def play_season(plan: dict[str, Any], host: User, armies: Mapping[str, Army]) -> None:
    crews = [armies[name] for name in plan["forces"]]
    campaign = campaigns.create_campaign(actor=host, edition=crews[0].edition, name=plan["name"])
    for army in crews:
        campaigns.join(actor=army.owner, invitation=campaign.invitation)
        forces.enlist_army(WriteRequest(army.owner, campaign.pk), army.pk)
    for battle in plan["battles"]:
        battles.log_battle(WriteRequest(host, campaign.pk), _report(campaign, battle))
        for name, answers in battle.get("answers", {}).items():
            for answer in answers:
                _answer(host, campaign.forces.get(name=name), answer)
        for name, change in battle.get("purchases", {}).items():
            army = armies[name]
            unit = army.units.get(name=change["unit"])
            writes.change_unit(writes.WriteRequest(army.owner, army.pk), unit.pk, change["set"])
            force = campaign.forces.get(name=name)
            between_games.purchase(WriteRequest(army.owner, campaign.pk), force.pk)


def _report(campaign: Campaign, battle: dict[str, Any]) -> BattleReport:
    results = []
    outcomes = {}
    for force in campaign.forces.all():
        outcomes[force.pk] = (
            Side.Outcome.WON if force.name == battle["winner"] else Side.Outcome.LOST
        )
        for formation in force.formations.filter(name__in=battle["fought"]):
            results.append(FormationResult(formation.pk, battle["fought"][formation.name]))
    return BattleReport(results, outcomes, scenario=battle["scenario"], stake=battle["stake"])


def _answer(host: User, force: Force, answer: list[int] | str) -> None:
    """Answer the first thing that a force has left to do, with dice or a choice."""
    question = Roster.of(*permissions.load_force(host, force.pk)).between_games.pending[0]
    write_request = WriteRequest(force.player or host, force.campaign_id)
    if isinstance(answer, str):
        between_games.answer(write_request, force.pk, Reply(question.id, choice=answer))
    else:
        between_games.answer(write_request, force.pk, Reply(question.id, answer))
