"""Experience is the same in whatever order hosts and players do things."""

import csv
from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.utils import timezone

from armies import writes as army_edits
from armies.matches import moves
from campaigns import overview, permissions
from campaigns.forces import fielding
from campaigns.forces.rosters import Roster
from campaigns.models import Die, Event, Formation
from campaigns.writes import battles, campaigns, forces, formations, voiding
from rules.drafts.publishing import publish
from rules.models import Level
from tests import support
from tests.campaigns.season import account, did
from tests.support import create_army, unit_url

pytestmark = pytest.mark.both_databases

# With the 1 for fighting, 4.
ALL_OUT = "objective", "assault", "wiped-formation"


def change(army, key, fields):
    write = army_edits.WriteRequest(army.owner, army.pk)
    army_edits.change_unit(write, army.units.get(key=key).pk, fields)


def roster_of(season, formation):
    roster = Roster.of(*permissions.load_force(season.host, formation.force_id))
    return {standing.name: standing.career.xp for standing in roster.active}


def ledger_of(client, season):
    return list(csv.reader(client.get(season.url + "ledger.csv").getvalue().decode().splitlines()))


@pytest.mark.parametrize("ending", ["close", "leave"])
def test_ending_changes_no_total_name_or_row(season, ours, foe, company, owner, browser_of, ending):
    alpha, pickets, host = ours["Alpha"], ours["Pickets"], browser_of(season.host)
    season.fight(did(alpha, *ALL_OUT), pickets, foe)
    formations.adjust(season.write(), alpha.pk, 6, "Held the bridge")
    change(company, "alpha", {"table:armor": "armor.medium"})  # 34 added to 99
    formations.reorganize(season.write(owner), alpha.pk)
    formations.rename(season.write(owner), alpha.pk, "Aces", [])
    army_edits.remove_unit(army_edits.WriteRequest(owner, company.pk), "pickets")
    formations.disband(season.write(owner), pickets.pk)
    roster, ledger = roster_of(season, alpha), ledger_of(host, season)
    assert roster["Aces"] == 12 - 6
    assert "Pickets" not in roster

    campaigns.close(season.write()) if ending == "close" else campaigns.leave(season.write(owner))
    change(company, "alpha", {"name": "Private again"})
    assert (roster_of(season, alpha), ledger_of(host, season)) == (roster, ledger)
    page = host.get(alpha.force.get_absolute_url()).text
    assert "Private again" not in page
    assert "Review and confirm" not in page


def test_grouping_before_the_first_battle_holds_at_any_date(season, owner, foe):
    squads = [unit for unit in support.company()["units"] if unit["id"] in ("alpha", "bravo")]
    force = forces.enlist_army(
        season.write(owner), create_army(owner, support.company(units=squads)).pk
    ).force
    alpha = force.formations.get(name="Alpha")
    forces.regroup(season.write(owner), force.pk, {"bravo": alpha.pk})
    dice = {f"die:{alpha.pk}:start:": 3}
    forces.throw_starting_dice(season.write(owner, dice=dice), force.pk, [alpha.pk], None)
    season.fight(did(alpha, *ALL_OUT), foe)
    season.fight(alpha, foe, played_at=timezone.now() - timedelta(days=7))
    assert roster_of(season, alpha) == {"Alpha": 8}
    assert [len(r.lineup.version().units) for r in alpha.results.all()] == [2, 2]


def test_regrouping_after_a_battle_does_not_reach_back(season, ours, foe, owner):
    alpha, bravo = ours["Alpha"], ours["Bravo"]
    season.fight(alpha, bravo, foe)
    forces.regroup(season.write(owner), alpha.force_id, {"bravo": alpha.pk})
    season.fight(alpha, bravo, foe, played_at=timezone.now() - timedelta(days=7))
    assert (season.xp(alpha), season.xp(bravo)) == (4, 4)


@pytest.fixture
def match(season, ours, company, owner, rival, squads):
    theirs = create_army(rival, support.company(name="Theirs"))
    enemy = season.army(theirs)["Alpha"]
    season.fight(did(ours["Alpha"], *ALL_OUT), enemy)
    formations.adjust(season.write(), ours["Alpha"].pk, 4, "To make it 10")
    terms = {"edition": squads.live, "format": "standard", "cap": 1000}
    match = moves.create_match(actor=owner, **terms)
    moves.join(actor=rival, match_id=match.pk)
    for number, army in enumerate((company, theirs), 1):
        army.refresh_from_db()
        turn = {"actor": army.owner, "match_id": match.pk, "number": number}
        moves.seal(**turn, army_id=army.pk, revision=army.revision, warned=True)
    match.enemy = enemy
    return match


@pytest.mark.parametrize("is_dated", [True, False])
def test_a_match_comes_before_a_later_reorganization(season, ours, company, owner, match, is_dated):
    if not is_dated:  # as an older release left it
        type(match).objects.update(revealed_at=None)
    alpha = ours["Alpha"]
    change(company, "alpha", {"table:armor": "armor.early-power"})  # 45 added to 99
    formations.reorganize(season.write(owner), alpha.pk)
    assert season.xp(alpha) == 5
    season.fight(did(alpha, "objective"), match.enemy, match_id=match.pk)
    assert (season.xp(alpha), season.standing(alpha).owes) == ((10 + 2) // 2, False)


def test_a_change_waits_while_an_earlier_list_is_sealed(season, ours, company, owner, match):
    type(match).objects.update(stage="sealing")
    change(company, "alpha", {"table:armor": "armor.medium"})
    with pytest.raises(ValidationError, match="sealed in a match"):
        formations.reorganize(season.write(owner), ours["Alpha"].pk)


def test_several_units_end_up_together_whichever_formation_they_keep(season, ours, company, owner):
    key = army_edits.recruit_unit(army_edits.WriteRequest(owner, company.pk), "line").unit_key
    fresh = Formation.objects.get(assignments__unit_key=key)
    forces.regroup(season.write(owner), fresh.force_id, dict.fromkeys(["alpha", "bravo"], fresh.pk))
    assert [unit.id for unit in season.standing(ours["Alpha"]).units] == ["alpha", "bravo", key]


def test_a_match_counts_once(season, ours, match):
    told = account(ours["Alpha"], match.enemy, match_id=match.pk)
    first = battles.log_battle(season.write(), told).event
    voiding.void(season.write(), first.pk)
    battles.log_battle(season.write(), told)
    with pytest.raises(ValidationError, match="logged again"):
        battles.edit_battle(season.write(), first.pk, told)
    assert season.xp(ours["Alpha"]) == 11


def test_a_finished_match_leads_to_its_battle(season, ours, match, as_owner):
    type(match).objects.update(stage="set")
    ((_, url),) = as_owner.get(match.get_absolute_url()).context["ways"]
    assert as_owner.get(url).context["form"].grid.context.match == match
    season.fight(ours["Alpha"], match.enemy, match_id=match.pk)
    assert "Enter the battle" not in as_owner.get(match.get_absolute_url()).text


def disband(season, company, alpha):
    formations.disband(season.write(company.owner), alpha.pk)


def remove_disband_and_restore(season, company, alpha):
    army_edits.remove_unit(army_edits.WriteRequest(company.owner, company.pk), "alpha")
    disband(season, company, alpha)
    army_edits.restore_unit(army_edits.WriteRequest(company.owner, company.pk), "alpha")


def form_anew(season, company, alpha):
    forces.regroup(season.write(company.owner), alpha.force_id, {"alpha": None})


def join_a_newcomer_and_dismiss_it(season, company, alpha):
    key = army_edits.recruit_unit(
        army_edits.WriteRequest(company.owner, company.pk), "line"
    ).unit_key
    fresh = Formation.objects.get(assignments__unit_key=key)
    forces.regroup(season.write(company.owner), alpha.force_id, {"alpha": fresh.pk})
    army_edits.remove_unit(army_edits.WriteRequest(company.owner, company.pk), key)


@pytest.mark.parametrize(
    "trick", [disband, remove_disband_and_restore, form_anew, join_a_newcomer_and_dismiss_it]
)
def test_a_new_die_is_not_for_sale(season, ours, company, trick):
    trick(season, company, ours["Alpha"])
    roster = Roster.of(*permissions.load_force(season.host, ours["Alpha"].force_id))
    assert (roster.unstarted, Die.objects.count()) == ([], 6)
    assert [unit.id for unit in season.standing(ours["Alpha"]).units] == ["alpha"]


def test_disbanding_is_on_the_timeline(season, ours, company, browser_of):
    disband(season, company, ours["Alpha"])
    assert "was disbanded." in browser_of(season.host).get(season.url + "battles/").text


def test_a_gain_is_never_a_demotion(season, ours, foe, squads, organizer):
    alpha = ours["Alpha"]
    season.fight(did(alpha, *ALL_OUT), foe)  # 6, a Veteran
    Level.objects.filter(kind__ruleset=squads, key="veteran").update(min_xp=4)
    campaigns.move_to_edition(season.write(), publish(actor=organizer, ruleset=squads).number)
    season.fight(alpha, foe)
    roster = Roster.of(*permissions.load_force(season.host, alpha.force_id))
    rows = overview.ledger(roster.event_log, season.standing(alpha).career, [])
    assert [row.moved for row in rows] == ["", "Promoted", ""]


def test_a_new_unit_has_its_formation_at_once_and_no_page_writes(season, ours, company, as_owner):
    url = company.get_absolute_url()
    support.edit(as_owner, url, "unit:recruit", "veterans")
    assert "Veterans" in as_owner.get(url + "stakes/").text
    support.edit(as_owner, unit_url(company, "bravo"), "name", "Bears")
    assert Formation.objects.get(pk=ours["Bravo"].pk).name == "Bears"

    Formation.objects.filter(name="Veterans").delete()  # as an older release left it
    for page in (ours["Alpha"].force.get_absolute_url(), season.url + "battles/new/"):
        as_owner.get(page)
    assert not Formation.objects.filter(name="Veterans").exists()
    call_command("prepare")
    assert (Formation.objects.filter(name="Veterans").count(), Event.objects.count()) == (1, 0)


def start(season, formation, roll):
    dice = {f"die:{formation.pk}:start:": roll}
    forces.throw_starting_dice(season.write(dice=dice), formation.force_id, [formation.pk], None)


def home_of(force, key):
    return force.formations.get(pk=fielding.assignments(force)[key])


def test_splitting_a_group_and_joining_the_luckier_half_buys_no_die(season, company):
    force = forces.enlist_army(season.write(company.owner), company.pk).force
    group = home_of(force, "bravo")
    forces.regroup(season.write(), force.pk, {"pickets": group.pk})
    start(season, group, 1)
    forces.regroup(season.write(), force.pk, {"pickets": None})
    start(season, home_of(force, "pickets"), 3)
    forces.regroup(season.write(), force.pk, {"bravo": home_of(force, "pickets").pk})
    assert [season.xp(home_of(force, key)) for key in ("bravo", "pickets")] == [1, 1]


def test_leaving_a_bad_die_to_a_recruit_buys_no_die(season, company):
    force = forces.enlist_army(season.write(company.owner), company.pk).force
    start(season, unlucky := home_of(force, "bravo"), 1)
    forces.regroup(season.write(), force.pk, {"pickets": unlucky.pk})
    forces.regroup(season.write(), force.pk, {"bravo": None})
    assert home_of(force, "bravo") == unlucky != home_of(force, "pickets")


def test_a_formation_without_units_that_is_added_again_has_its_old_die(season):
    (scouts,) = season.outsiders(150, roll=1)
    formations.disband(season.write(), scouts.pk)

    def add_again(points):
        again = forces.ImportedFormation(scouts.name.upper(), "ground", points, roll=3)
        forces.enlist_imported(season.write(), [again], force_id=scouts.force_id)

    with pytest.raises(ValidationError, match="was disbanded at 150 points"):
        add_again(160)
    add_again(150)
    assert (scouts.force.formations.get().disbanded_at, season.xp(scouts)) == (None, 1)
