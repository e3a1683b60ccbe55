import pytest
from django.core.exceptions import ValidationError
from django.http import Http404

from armies import writes as army_edits
from armies.models import Army
from campaigns import permissions
from campaigns.forces.rosters import Roster
from campaigns.models import Die, Force, Member
from campaigns.writes import campaigns, forces, formations
from rules.drafts.publishing import publish
from tests import support
from tests.campaigns.season import Season, did

pytestmark = pytest.mark.both_databases


def change_unit(army, key, **fields):
    write = army_edits.WriteRequest(army.owner, army.pk)
    army_edits.change_unit(write, army.units.get(key=key).pk, fields)


def test_each_unit_is_a_formation_and_the_leader_goes_with_its_parent(season, ours):
    assert list(ours) == ["Alpha", "Bravo", "Militia", "Pickets", "Mortar", "Hammer"]
    alpha = season.standing(ours["Alpha"])
    assert (alpha.points, alpha.members, alpha.has_commander) == (99, "led by Captain", False)


def test_walls_are_no_formations(owner, rulesets):
    units = [{"id": "w", "type": "wall"}, {"id": "s", "type": "siege", "name": "Guns"}]
    army = support.create_army(
        owner, {"ruleset": "castles", "format": "open", "cap": 9, "units": units}
    )
    season = Season(owner, rulesets["castles"])
    assert [(name, season.standing(f).kind_key) for name, f in season.army(army).items()] == [
        ("Guns", "war-engine")
    ]


def test_switch_makes_the_leader_supreme_commander(owner, squads, company):
    squads.switches.filter(key="leader-is-supreme-commander").update(on=True)
    publish(actor=None, ruleset=squads)
    season = Season(owner, squads)
    assert [season.xp(formation) for formation in season.army(company).values()][:2] == [7, 2]


def test_enlisting_holds_the_army_and_elsewhere_copies_it(
    season, ours, foe, company, owner, squads
):
    season.fight(did(ours["Alpha"], "objective"), foe)
    with pytest.raises(ValidationError, match="the campaign “Winter”"):
        army_edits.delete_army(army_edits.WriteRequest(owner, company.pk))
    with pytest.raises(ValidationError, match="already in this campaign"):
        season.army(company)
    other = Season(owner, squads, cap=1500)
    fresh = other.army(company)["Alpha"]
    assert (other.xp(fresh), fresh.force.army.cap, Army.objects.get(pk=company.pk).cap) == (
        2,
        1500,
        1000,
    )


def test_identity_survives_renaming_and_sitting_out(season, ours, foe, company, owner):
    alpha = ours["Alpha"]
    season.fight(did(alpha, "objective"), foe)
    change_unit(company, "alpha", name="Aces")
    season.fight(ours["Bravo"], foe)
    assert (season.standing(alpha).name, season.xp(alpha), season.standing(alpha).stakes) == (
        "Aces",
        4,
        "",
    )
    formations.rename(season.write(owner), alpha.pk, "First Platoon", ["Ash Ford"])
    change_unit(company, "alpha", name="Again")
    season.fight(alpha, foe)
    assert (season.standing(alpha).name, season.xp(alpha)) == ("First Platoon", 5)


def test_moving_a_unit_is_a_change_to_both(season, ours, foe, owner):
    alpha, bravo, force_id = ours["Alpha"], ours["Bravo"], ours["Alpha"].force_id
    forces.regroup(season.write(owner), force_id, {"pickets": alpha.pk})
    season.fight(alpha, bravo, foe)
    forces.regroup(season.write(owner), force_id, {"pickets": bravo.pk})
    assert season.standing(alpha).stakes == "34% changed: costs 50% of its experience"
    assert season.standing(bravo).stakes == "43% changed: costs 50% of its experience"
    with pytest.raises(ValidationError):
        forces.regroup(season.write(owner), force_id, {"pickets": foe.pk})


def test_a_disbanded_formation_keeps_its_history(season, ours, foe, owner):
    alpha = ours["Alpha"]
    season.fight(did(alpha, "assault"), foe)
    army_edits.remove_unit(army_edits.WriteRequest(owner, alpha.force.army_id), "alpha")
    formations.disband(season.write(owner), alpha.pk)
    roster = Roster.of(*permissions.load_force(owner, alpha.force_id))
    assert [(s.name, s.career.xp) for s in roster.former] == [("Alpha", 4)]
    assert "Alpha" not in [s.name for s in roster.active]


def test_the_commander_moves_and_adds_nothing_until_a_reroll(season, ours, foe, owner):
    alpha = ours["Alpha"]
    forces.move_commander(season.write(owner), alpha.force_id, alpha.pk)
    assert season.xp(alpha) == 2
    season.fight(did(alpha, wiped_out=True, roll=3), foe)
    forces.move_commander(season.write(owner), alpha.force_id, ours["Bravo"].pk)
    assert season.xp(alpha) == 7


def test_the_commanders_starting_bonus_is_had_once(season, ours, owner):
    force = ours["Alpha"].force
    for _ in range(2):
        army_edits.recruit_unit(army_edits.WriteRequest(owner, force.army_id), "line")
        new = force.formations.last().pk
        forces.throw_starting_dice(
            season.write(owner, dice={f"die:{new}:start:": 1}), force.pk, [new], new
        )
    assert [season.xp(formation) for formation in force.formations.all()][-2:] == [6, 1]


def test_a_commander_added_later_has_the_bonus_on_a_reroll(season, foe):
    for holder in (foe.pk, None):
        forces.move_commander(season.write(), foe.force_id, holder)
    staff = forces.ImportedFormation("Staff", "ground", 50, has_commander=True, roll=1)
    added = forces.enlist_imported(
        season.write(), [staff], force_id=foe.force_id
    ).force.formations.last()
    season.fight(did(added, wiped_out=True, roll=2))
    assert [entry.xp for entry in season.standing(added).career.ledger] == [6, 6]


def test_a_starting_die_is_never_thrown_again(season, ours, owner):
    alpha = ours["Alpha"]
    again = season.write(owner, dice={f"die:{alpha.pk}:start:": 3})
    forces.throw_starting_dice(again, alpha.force_id, [alpha.pk], alpha.pk)
    assert (season.xp(alpha), str(Die.objects.get(formation=alpha))) == (
        2,
        "Thrown at the table, entered by owner",
    )


def test_rivals_see_a_force_only_as_last_fielded(
    season, ours, foe, company, owner, rival, browser_of
):
    alpha = ours["Alpha"]
    season.fight(did(alpha, "objective"), foe)
    change_unit(company, "alpha", **{"name": "Secret Aces", "table:armor": "armor.heavy"})
    forces.create_missing_formations(alpha.force)
    formations.reorganize(season.write(owner), alpha.pk, roll=1)
    seen = season.standing(alpha, rival)
    assert (seen.name, seen.points, seen.career.xp, season.xp(alpha)) == ("Alpha", 99, 4, 1)
    with pytest.raises(Http404):
        season.standing(ours["Hammer"], rival)
    formations.adjust(season.write(), alpha.pk, 1, "Best painted")
    urls = [
        season.url,
        alpha.get_absolute_url(),
        alpha.force.get_absolute_url(),
        season.url + "battles/new/",
    ]
    pages = " ".join(browser_of(rival).get(url).text for url in urls)
    assert not any(secret in pages for secret in ("Secret", "Heavy armor", "Hammer", "eorganized"))


def test_a_force_can_be_claimed_once_with_its_army(season, browser_of, organizer):
    army = support.create_army(organizer, support.company())
    force = forces.enlist_army(season.write(), army.pk, unclaimed=True).force
    visitor, link = browser_of(None), f"/campaigns/claim/{force.claim}/"
    assert visitor.post(link).url == force.get_absolute_url()
    assert visitor.get(army.get_absolute_url()).status_code == 200
    assert browser_of(None).post(link).status_code == 404


def test_leaving_and_closing_release_the_armies(season, ours, foe, company, owner):
    season.fight(ours["Alpha"], foe)
    with pytest.raises(ValidationError, match="needs a host"):
        campaigns.leave(season.write())
    campaigns.leave(season.write(owner))
    change_unit(company, "alpha", figures="10")
    assert (Army.objects.get().held_by, season.standing(ours["Alpha"]).points) == ("", 99)
    campaigns.close(season.write())
    with pytest.raises(ValidationError, match="closed"):
        season.fight(foe)


def test_a_guest_who_hosts_stays_a_host_on_signing_in(client, owner):
    url = client.post(
        "/campaigns/new/squads/", {"name": "Mine", "format": "open", "cap": "500"}
    ).url
    Member.objects.create(campaign=Member.objects.get().campaign, user=owner)
    client.post("/accounts/login/", {"username": "owner", "password": support.PASSWORD})
    assert client.get(url + "manage/").status_code == 200


def test_a_host_sees_the_effect_and_moves_everyone(season, ours, foe, squads, company, browser_of):
    season.fight(ours["Alpha"], foe)
    support.publish_change(squads, "special.medic", price=60)
    host, url = browser_of(season.host), season.url + "editions/2/"
    page = host.get(url).text
    assert "952 → 1007 points" in page
    assert "7 over its cap" in page
    host.post(url)
    assert (support.sheet_of(company).report.total, season.standing(ours["Alpha"]).stakes) == (
        1007,
        "",
    )
    assert "not legal" in host.get(Force.objects.first().get_absolute_url()).text


def test_a_forces_fault_names_its_unit(season, ours, company):
    change_unit(company, "alpha", figures="2")
    roster = Roster.of(*permissions.load_formation(season.host, ours["Alpha"].pk))
    assert roster.faults == ["Alpha: Support weapons: 2 used, 1 allowed."]
