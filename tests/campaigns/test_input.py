"""What hosts and players type is neither lost nor misleading."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.models import Die, Event, Force
from campaigns.writes import battles, campaigns, forces, formations, voiding
from tests import support
from tests.campaigns.season import account, did
from tests.html_forms import fields_of, submit

pytestmark = pytest.mark.both_databases


@pytest.fixture
def host(season, browser_of):
    return browser_of(season.host)


def awards_in(battle):
    return {result.name: result.awards for result in battle.results.all()}


def test_a_typed_date_counts_and_keeps_the_grid(season, ours, foe, host):
    url, last_week = season.url + "battles/new/", timezone.localdate() - timedelta(days=7)
    ticks = {f"awards-{ours['Alpha'].pk}": "objective", f"fought-{ours['Bravo'].pk}": None}
    mistyped = submit(host, url, ticks | {"date": "last week"})
    assert "Enter a valid date" in mistyped.text
    shown = submit(host, url, {"date": str(last_week), "show": ""}, mistyped)
    assert not Event.objects.exists()
    submit(host, url, page=shown)
    battle = Event.objects.get()
    assert (battle.at.date(), awards_in(battle)["Alpha"]) == (last_week, ["objective"])
    assert "Bravo" not in awards_in(battle)
    submit(host, url, {"date": str(last_week + timedelta(days=1))})
    assert Event.objects.last().at.date() == last_week + timedelta(days=1)


def test_a_side_that_is_added_is_shown_before_it_is_logged(season, ours, foe, host):
    url = season.url + "battles/new/"
    page, third = host.get(url), season.outsiders(50, name="Third")[0]
    sides = [ours["Alpha"].force_id, foe.force_id, third.force_id]
    page = submit(host, url, {"forces": sides, f"wiped-{foe.pk}": "on"}, page)
    assert "Not saved yet" in page.text
    assert not Event.objects.exists()
    submit(host, url, page=page)
    assert Event.objects.get().results.get(wiped_out=True).formation == foe
    assert "Third 1" in awards_in(Event.objects.get())


def test_correcting_does_not_tick_a_side_that_sat_out(season, ours, foe, host):
    battle = season.fight(ours["Alpha"], outcomes={foe.force_id: "lost"})
    assert f"fought-{foe.pk}" not in fields_of(host.get(battle.get_absolute_url() + "edit/"))


@pytest.fixture
def report(season, ours, foe, owner):
    deeds = did(ours["Alpha"], wiped_out=True, roll=1)
    return season.fight(deeds, actor=owner, outcomes={foe.force_id: "won"})


@pytest.mark.parametrize("who", ["reporter", "host"])
def test_a_form_that_was_open_first_erases_nobodys_results(
    season, foe, rival, report, as_owner, host, who
):
    client, url = as_owner if who == "reporter" else host, report.get_absolute_url() + "edit/"
    page = client.get(url)
    battles.edit_battle(season.write(rival), report.pk, account(did(foe, "objective")))
    answer = submit(client, url, {"scenario": "Bridge"}, page)
    while answer.status_code == 200:  # the news, and the preview
        answer = submit(client, url, page=answer)
    report.refresh_from_db()
    assert (report.scenario, awards_in(report)["Outsiders 1"]) == ("Bridge", ["objective"])


def test_a_hosts_open_form_keeps_details_that_came_in_meanwhile(season, ours, owner, report, host):
    url = report.get_absolute_url() + "edit/"
    page, hers = host.get(url), did(ours["Alpha"], wiped_out=True)
    sides = dict(report.sides.values_list("force", "outcome"))
    battles.edit_battle(season.write(owner), report.pk, account(hers, outcomes=sides, notes="Fog"))
    assert fields_of(submit(host, url, page=page))["notes"] == ["Fog"]


def test_a_die_that_is_hidden_is_no_error(season, ours, foe, host):
    assert submit(host, season.url + "battles/new/", {f"roll-{foe.pk}": "9"}).status_code == 302


def test_a_reporter_changes_neither_a_rivals_results_nor_her_die(
    season, ours, foe, owner, rival, report
):
    battles.edit_battle(season.write(rival), report.pk, account(did(foe, "objective")))
    hers = did(ours["Alpha"], wiped_out=True, roll=1)
    with pytest.raises(ValidationError, match="only your own formations"):
        battles.edit_battle(season.write(owner), report.pk, account(hers, foe))
    better = did(ours["Alpha"], wiped_out=True, roll=3)
    with pytest.raises(ValidationError, match="Only a host can replace"):
        battles.edit_battle(season.write(owner), report.pk, account(better))
    assert Die.objects.get(purpose="wipe-out").value == 1


def test_only_a_change_makes_a_battle_corrected(season, ours, foe, rival, report, host):
    told = did(ours["Alpha"], wiped_out=True), did(foe, "objective")
    battles.edit_battle(season.write(rival), report.pk, account(told[1]))
    battles.edit_battle(season.write(), report.pk, account(*told))
    assert ">corrected<" not in host.get(season.url).text
    battles.edit_battle(season.write(), report.pk, account(told[0], foe))
    assert ">corrected<" in host.get(season.url).text


def test_two_reports_of_a_game_mention_each_other(season, ours, foe, rival, report, host):
    assert "same game" not in host.get(report.get_absolute_url()).text
    other = season.fight(foe, actor=rival, outcomes={ours["Alpha"].force_id: "lost"})
    assert other.get_absolute_url() in host.get(report.get_absolute_url()).text
    assert host.get(season.url).text.count("may be the same game") == 2


def test_a_report_that_is_turned_down_says_so(season, report, as_owner):
    voiding.void(season.write(), report.pk)
    assert "A host turned down" in as_owner.get(season.url).text


def test_a_mistyped_starting_die_is_named_and_the_rest_is_kept(season, company, owner, as_owner):
    force = forces.enlist_army(season.write(owner), company.pk).force
    alpha, bravo = (force.formations.get(name=name).pk for name in ("Alpha", "Bravo"))
    url, dice = force.get_absolute_url(), {f"die:{alpha}:start:": "3", f"die:{bravo}:start:": "4"}
    page = submit(as_owner, url + "dice/", dice | {"commander": alpha}, as_owner.get(url))
    assert "Bravo</a>: A D3 shows 1 to 3" in page.text.partition("Roll starting")[0]
    submit(as_owner, url + "dice/", {f"die:{bravo}:start:": "1"}, page)
    assert [season.xp(force.formations.get(pk=pk)) for pk in (alpha, bravo)] == [3 + 5, 1]


def test_standings_say_what_is_held_back(season, ours, foe, owner, rival, host, browser_of):
    season.fight(foe, ours["Alpha"])
    formations.reorganize(season.write(rival), foe.pk, totals=(60, 0))

    def xp_seen_by(client):
        page = client.get(season.url)
        assert "is held back" in page.text
        return next((p.xp, p.xp_now) for p in page.context["placings"] if p.force == foe.force)

    assert xp_seen_by(host) == xp_seen_by(browser_of(rival)) == (3, season.xp(foe)) == (3, 2)
    assert xp_seen_by(browser_of(owner)) == (3, None)
    assert "held back" in browser_of(owner).get(foe.force.get_absolute_url()).text


def test_a_force_is_renamed_by_those_who_run_it(foe, rival, as_owner, browser_of):
    url, renaming = foe.force.get_absolute_url() + "rename/", {"name": "Reavers"}
    assert as_owner.post(url, renaming).status_code == 403
    browser_of(rival).post(url, renaming)
    assert Force.objects.get(pk=foe.force_id).name == "Reavers"


def test_units_are_regrouped_by_ticks(season, ours, as_owner):
    alpha, url = ours["Alpha"], ours["Alpha"].force.get_absolute_url()
    as_owner.post(url + "regroup/", {"unit": ["bravo", "pickets"], "to": alpha.pk})
    assert [unit.id for unit in season.standing(alpha).units] == ["alpha", "bravo", "pickets"]
    as_owner.post(url + "regroup/", {"unit": ["bravo"], "to": ""})
    assert [unit.id for unit in season.standing(ours["Bravo"]).units] == ["bravo"]


def test_build_one_starts_on_the_campaigns_terms(season, as_owner):
    campaigns.set_terms(season.write(), name="Winter", format="open", cap=750)
    assert "format=open&amp;cap=750" in as_owner.get(season.url + "enlist/").text
    fields = fields_of(as_owner.get("/armies/new/squads/?format=open&cap=750"))
    assert (fields["format"], fields["cap"]) == (["open"], ["750"])


def test_a_used_claim_link_leads_its_owner_to_the_force(season, browser_of):
    force, player = season.outsiders(100)[0].force, browser_of(None)
    link = f"/campaigns/claim/{force.claim}/"
    player.post(link)
    assert player.get(link).url == force.get_absolute_url()
    stranger = browser_of(None).get(link)
    assert stranger.status_code == 404
    assert "has been used" in stranger.text


def test_a_force_page_grows_no_faster_than_its_units(season, owner, as_owner):
    def size(units):
        army = support.create_army(owner, support.large_company(units))
        force = forces.enlist_army(season.write(owner), army.pk).force
        return len(as_owner.get(force.get_absolute_url()).content)

    assert size(100) < 10 * size(10)


def test_an_unchanged_campaign_is_not_replayed(season, ours, foe, host):
    season.fight(ours["Alpha"], foe)
    host.get(season.url)
    with CaptureQueriesContext(connection) as queries:
        host.get(season.url)
    assert not any("campaigns_die" in query["sql"] for query in queries)
    season.fight(ours["Alpha"], foe)
    assert {placing.battles for placing in host.get(season.url).context["placings"]} == {2}
