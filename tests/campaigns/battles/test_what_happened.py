"""A campaign is what happened, and not what was typed first."""

from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from armies.matches import moves
from armies.models import Army, Role
from armies.writes import sharing
from campaigns.models import Event, Member
from campaigns.writes import battles, campaigns, forces, formations, rounds, voiding
from rules.drafts.publishing import publish
from rules.models import Level
from tests import support
from tests.campaigns.season import account, did
from tests.campaigns.test_forces import change_unit
from tests.html_forms import fields_of, pressing

ALL_OUT = "objective", "assault", "wiped-formation"  # with the 1 for fighting, 4
THE_29TH = datetime(2026, 3, 29, 12, tzinfo=UTC)


def press(client, page, label, **changes):
    url, fields = pressing(page, label)
    return client.post(url, fields | changes)


@pytest.fixture
def host(season, browser_of):
    return browser_of(season.host)


@pytest.fixture
def rangers(season, owner):
    return season.outsiders(200, player=owner, name="Rangers", roll=3)[0]


@pytest.fixture
def table(season, rangers, foe, time_machine):
    """The two pasted forces, paired in a round of the 27th. It is now the 29th."""
    time_machine.move_to(THE_29TH - timedelta(days=9))
    pairing = season.start_round(date=date(2026, 3, 27)).pairings.get()
    time_machine.move_to(THE_29TH)
    return pairing


def scores(*pairs):
    return {formation.force_id: score for formation, score in pairs}


def result_form(season, client):
    (game,) = client.get(season.url).context["games"]
    return client.get(game.report_url)


@pytest.mark.parametrize("way", ["its link", "the plain form", "the API"])
def test_a_rounds_game_is_played_by_its_day(way, season, table, rangers, foe, host):
    formations.reorganize(season.write(), rangers.pk, change=(120, 0))
    if way == "the API":
        results = [{"formation": rangers.pk, "events": ALL_OUT}, {"formation": foe.pk}]
        support.api_as(season.host).post(f"/api/v1{season.url}battles/", {"results": results})
    else:
        plain = season.url + "battles/new/"
        form = result_form(season, host) if way == "its link" else host.get(plain)
        preview = press(host, form, "Log the battle", **{f"awards-{rangers.pk}": ALL_OUT})
        ((die, _),) = preview.context["dice"]
        press(host, preview, "Confirm", **{die.name: "2"})
        assert season.xp(rangers) == 2
    assert Event.objects.get(pairing=table).at.date() == date(2026, 3, 27)
    start, battle, reroll = season.standing(rangers).career.ledger
    assert (start.xp, battle.xp, reroll.assessment.percent) == (3, 7, "60%")


def test_a_typed_time_goes_before_the_rounds_day(season, table, host):
    form = press(host, result_form(season, host), "Show", date="2026-03-28", time="19:30")
    press(host, form, "Log the battle")
    assert f"{Event.objects.get().at:%d %H:%M}" == "28 19:30"


def test_a_game_reported_before_its_rounds_day_keeps_that_time(
    season, rangers, foe, owner, time_machine
):
    time_machine.move_to(THE_29TH, tick=False)
    season.start_round(date=date(2026, 4, 30))
    report = season.fight(rangers, actor=owner, scores=scores((rangers, 5), (foe, 1)))
    time_machine.shift(timedelta(days=60))
    assert battles.edit_battle(season.write(), report.pk, account(rangers)).event.at == THE_29TH


@pytest.mark.parametrize("reporter", ["owner", "rival"])
def test_a_change_counts_the_report_that_waits(reporter, season, rangers, foe, as_owner, request):
    """When the rival reports, nothing is told yet of the Rangers."""
    own = did(rangers, *ALL_OUT) if reporter == "owner" else foe
    actor = request.getfixturevalue(reporter)
    report = season.fight(own, actor=actor, scores=scores((rangers, 5), (foe, 1)))
    page = as_owner.get(f"{rangers.get_absolute_url()}reorganization/")
    assert "It last fought with 200" in page.text
    preview = press(as_owner, page, "See the effect", added="120")
    assert "rerolls its experience" in preview.text
    ((die, _),) = preview.context["dice"]
    press(as_owner, preview, "Confirm", **{die.name: "1"})
    assert season.xp(rangers) == 3  # the cost waits with the report
    battles.edit_battle(season.write(), report.pk, account(did(rangers, *ALL_OUT), foe))
    assert [entry.xp for entry in season.standing(rangers).career.ledger] == [3, 7, 1]


def test_the_apis_totals_are_since_the_report(season, rangers, foe, owner):
    url = f"/api/v1{rangers.get_absolute_url()}reorganization/"
    api = support.api_as(owner)
    season.fight(rangers)
    api.put(url, {"added": 20})
    report = season.fight(rangers, actor=owner, scores=scores((rangers, 5), (foe, 1)))
    assert api.put(url, {"added": 30, "roll": 3}).json()["points"] == "250"
    battles.edit_battle(season.write(), report.pk, account(rangers))
    assert (season.standing(rangers).points, season.xp(rangers)) == (250, 3 + 1 + 1 - 3)


def test_a_change_is_measured_from_the_battle_before_a_report_that_is_turned_down(
    season, rangers, foe, owner
):
    season.fight(did(rangers, *ALL_OUT))
    formations.reorganize(season.write(), rangers.pk, change=(20, 0))
    report = season.fight(rangers, actor=owner, scores=scores((rangers, 5), (foe, 1)))
    formations.reorganize(season.write(), rangers.pk, change=(22, 0))  # 10% of 220
    assert season.xp(rangers) == 7
    (die,) = voiding.void(season.write(preview=True), report.pk).needed
    voiding.void(season.write(dice={die.name: 2}), report.pk)  # 42 of 200
    assert season.xp(rangers) == 5


def test_an_army_is_told_its_stakes_from_a_report(season, ours, foe, company, owner, as_owner):
    alpha = ours["Alpha"]
    season.fight(did(alpha, *ALL_OUT), actor=owner, scores=scores((alpha, 5), (foe, 1)))
    change_unit(company, "alpha", **{"table:armor": "armor.medium"})  # 34 added to 99
    assert "34% changed" in as_owner.get(f"{company.get_absolute_url()}stakes/").text
    assert "goes from 6 to 3" in as_owner.get(f"{alpha.get_absolute_url()}reorganization/").text


def test_regrouping_does_not_reach_back_into_a_rivals_report(season, ours, foe, owner, rival):
    alpha = ours["Alpha"]
    season.fight(foe, actor=rival, scores=scores((alpha, 5), (foe, 1)))
    forces.regroup(season.write(owner), alpha.force_id, {"pickets": alpha.pk})
    assert season.standing(alpha).change.fielded == 99


def test_a_formation_fights_only_while_it_is_in_its_force(season, rangers, foe, host, time_machine):
    def add(name, points):
        outsider = forces.ImportedFormation(name, "ground", points)
        forces.enlist_imported(season.write(), [outsider], force_id=rangers.force_id)

    def fielded(day):
        query = {"forces": [rangers.force_id, foe.force_id], "date": f"2026-03-{day:02}"}
        form = host.get(season.url + "battles/new/", query).context["form"]
        return [each.name for each in form.grid.sides[0].formations]

    time_machine.move_to(datetime(2026, 3, 10, 12, tzinfo=UTC))
    formations.disband(season.write(), rangers.pk)
    time_machine.move_to(datetime(2026, 3, 15, 12, tzinfo=UTC))
    add("Latecomers", 100)
    time_machine.move_to(datetime(2026, 3, 20, 12, tzinfo=UTC))
    add(rangers.name, 200)
    assert [fielded(day) for day in (1, 12, 16, 20)] == [
        ["Rangers 1"],
        [],
        ["Latecomers"],
        ["Rangers 1", "Latecomers"],
    ]


def test_a_new_edition_leaves_a_free_change_free(season, ours, foe, company, squads):
    bravo = ours["Bravo"]
    season.fight(bravo, foe)
    change_unit(company, "bravo", **{"option:special.medic": "1"})  # 5 added to 117
    support.publish_change(squads, "special.medic", price=60)
    campaigns.move_to_edition(season.write(), 2)
    change_unit(company, "bravo", name="Bears")
    assert season.standing(bravo).stakes == "4% changed: free"
    season.fight(bravo, foe)
    assert season.xp(bravo) == 2 + 1 + 1


def test_a_change_after_a_new_edition_is_measured_in_it(season, ours, foe, company, squads):
    season.fight(ours["Bravo"], foe)
    support.publish_change(squads, "special.medic", price=60)
    campaigns.move_to_edition(season.write(), 2)
    change_unit(company, "bravo", **{"option:special.medic": "1"})  # 60 added to 117
    assert season.standing(ours["Bravo"]).stakes == "51% changed: rerolls its experience"


def test_a_change_stays_owed_when_a_new_edition_has_no_tiers(season, ours, foe, company, squads):
    support.publish_change(squads, "special.medic", price=60)
    campaigns.move_to_edition(season.write(), 2)
    season.fight(ours["Bravo"], foe)
    change_unit(company, "bravo", **{"option:special.medic": "1"})  # 60 added to 117
    squads.tiers.all().delete()
    campaigns.move_to_edition(season.write(), publish(actor=None, ruleset=squads).number)
    assert season.standing(ours["Bravo"]).owes


def test_harsher_tiers_leave_a_pasted_change_free(season, rangers, squads):
    season.fight(rangers)
    formations.reorganize(season.write(), rangers.pk, change=(16, 0))
    squads.tiers.filter(key="minor").update(over="1%")
    campaigns.move_to_edition(season.write(), publish(actor=None, ruleset=squads).number)
    season.fight(rangers)
    assert season.xp(rangers) == 3 + 1 + 1


def test_a_force_that_has_left_keeps_its_edition(season, ours, foe, squads, owner, client):
    alpha = ours["Alpha"]
    season.fight(did(alpha, "objective"), foe)
    forces.withdraw_force(season.write(owner), alpha.force_id)
    Level.objects.filter(kind__ruleset=squads, key="veteran").update(min_xp=4)
    support.publish_change(squads, "weapon.rifle", price=1)
    campaigns.move_to_edition(season.write(), 2)
    standing = season.standing(alpha)
    assert (standing.points, standing.rank.level.name) == (99, "Experienced")
    campaigns.set_public_link(season.write(), on=True)
    season.row.refresh_from_db()
    assert "Veteran" not in client.get(f"/campaigns/watch/{season.row.public_link}/").text


def test_an_edition_is_refused_if_its_preview_is_stale(season, foe, squads, host):
    support.publish_change(squads, "weapon.rifle", price=1)
    page = host.get(season.url + "editions/2/")
    season.fight(foe)
    assert "changed while you were looking" in press(host, page, "Move to").text
    assert not Event.objects.filter(type="edition").exists()


def test_closing_waits_for_the_reports(season, table, rangers, foe, owner, host):
    report = season.fight(rangers, actor=owner, scores=scores((rangers, 5), (foe, 1)))
    preview = press(host, host.get(season.url + "manage/"), "Close")
    assert report.get_absolute_url() in preview.text
    assert "This cannot be done yet" in preview.text
    assert ">Confirm<" not in preview.text
    with pytest.raises(ValidationError, match="would never count"):
        campaigns.close(season.write())

    voiding.void(season.write(), report.pk)
    preview = press(host, host.get(season.url + "manage/"), "Close")
    assert "stays without a result" in preview.text
    press(host, preview, "Confirm")
    season.row.refresh_from_db()
    assert season.row.closed_at


@pytest.mark.parametrize("button", ["Leave for good", "Withdraw for good"])
def test_leaving_first_shows_what_is_open(button, season, table, rangers, owner, browser_of):
    client = browser_of(owner)
    url = season.url if button.startswith("Leave") else rangers.force.get_absolute_url()
    preview = press(client, client.get(url), button)
    assert "is off" in preview.text
    assert season.row.forces.serving().count() == 2
    press(client, preview, "Confirm")
    assert season.row.forces.serving().count() == 1


def test_a_drop_outs_game_can_be_logged_for_its_table(season, rangers, foe, rival, host):
    pairing = season.start_round().pairings.get()
    campaigns.leave(season.write(rival))
    assert "Log the result, if it was played" in host.get(season.url).text
    press(host, result_form(season, host), "Log the battle", outcome=str(foe.force_id))
    assert (Event.objects.get().pairing, season.xp(foe)) == (pairing, 3)


def test_closing_first_shows_a_drop_outs_table(season, table, rival, host):
    campaigns.leave(season.write(rival))
    preview = press(host, host.get(season.url + "manage/"), "Close")
    assert f"table 1 ({table}) stays without a result" in preview.text


@pytest.mark.django_db(transaction=True)
def test_two_reports_at_once_become_one(season, rangers, foe, owner, rival):
    season.start_round()
    told = scores((rangers, 5), (foe, 1))
    support.at_once(
        partial(season.fight, did(rangers, "objective"), actor=owner, scores=told),
        partial(season.fight, did(foe, "assault"), actor=rival, scores=told),
    )
    assert [result.awards for result in Event.objects.get().results.all()] == [
        ["objective"],
        ["assault"],
    ]


def test_a_second_telling_replaces_nothing(season, table, rangers, foe, owner, rival):
    season.fight(rangers, actor=owner, scores=scores((rangers, 5), (foe, 1)))
    for actor in (rival, season.host):
        with pytest.raises(ValidationError, match="tells it differently"):
            season.fight(foe, actor=actor, scores=scores((rangers, 1), (foe, 5)))
    sides = [{"force": rangers.force_id, "score": 1}, {"force": foe.force_id, "score": 5}]
    body = {"results": [], "sides": sides, "outside_rounds": True}
    assert support.api_as(rival).post(f"/api/v1{season.url}battles/", body).status_code == 201
    assert list(Event.objects.values_list("pairing", flat=True)) == [table.pk, None]


@pytest.mark.both_databases
def test_a_table_with_two_stored_reports_counts_one(season, table, rangers, foe, owner, rival):
    told = scores((rangers, 5), (foe, 1))
    first = season.fight(rangers, actor=owner, scores=told)
    second = season.fight(foe, actor=rival, scores=told, pairing_id=0)
    Event.objects.update(pairing=table)  # as an older release could leave them
    api = support.api_as(season.host)
    body = {"results": [{"formation": rangers.pk}]}
    answers = [api.put(f"/api/v1{each.get_absolute_url()}", body) for each in (first, second)]
    assert ([each.status_code for each in answers], season.xp(rangers)) == ([200, 400], 4)


@pytest.mark.parametrize("form_is_reloaded", [True, False])
def test_logging_a_battle_again_asks_first(form_is_reloaded, season, rangers, foe, host):
    url = season.url + "battles/new/"
    form = host.get(url)
    press(host, form, "Log the battle", outcome=str(foe.force_id))
    if form_is_reloaded:
        again = press(host, host.get(url), "Log the battle", outcome=str(foe.force_id))
    else:
        again = press(host, form, "Log the battle", outcome="draw")
    assert "has already logged" in again.text
    assert Event.objects.count() == 1
    press(host, again, "Confirm")
    assert Event.objects.count() == 2


def test_of_two_sides_only_one_can_win(season, table, rangers, foe, host):
    both = [str(rangers.force_id), str(foe.force_id)]
    assert (
        "only one can win" in press(host, result_form(season, host), "Log the", outcome=both).text
    )
    with pytest.raises(ValidationError, match="only one can win"):
        season.fight(rangers, outcomes=dict.fromkeys(map(int, both), "won"))


def test_a_draw_against_the_scores_is_pointed_out(season, table, rangers, foe, host):
    typed = {"outcome": "draw", f"score-{rangers.force_id}": 5, f"score-{foe.force_id}": 1}
    page = press(host, result_form(season, host), "Log the battle", **typed)
    assert "A draw has equal scores" in page.text
    press(host, page, "Log the battle", despite_scores="on")
    assert set(Event.objects.get().sides.values_list("outcome", flat=True)) == {"drew"}


@pytest.fixture
def revealed(season, ours, company, rival):
    """A round's one table, whose lists are revealed."""
    theirs = support.create_army(rival, support.company(name="Theirs"))
    season.army(theirs)
    match = season.start_round().pairings.get().match
    for seat in match.seats.all():
        army = Army.objects.get(pk=seat.entered_army_id)
        turn = {"actor": army.owner, "match_id": match.pk, "number": seat.number}
        moves.seal(**turn, army_id=army.pk, revision=army.revision, warned=True)
    match.refresh_from_db()
    return match


def test_the_api_logs_a_table_with_its_match(season, revealed, ours, company):
    change_unit(company, "alpha", figures="10")
    sides = [{"force": force.pk, "score": force.pk} for force in season.row.forces.all()]
    body = {"results": [{"formation": ours["Alpha"].pk}], "sides": sides}
    support.api_as(season.host).post(f"/api/v1{season.url}battles/", body)
    battle = Event.objects.get()
    assert (battle.match, battle.at) == (revealed, revealed.revealed_at)
    assert season.standing(ours["Alpha"]).change.fielded == 99


def test_a_swap_after_the_reveal_calls_the_match_off(season, revealed, ours, host):
    (late,) = season.outsiders(100)
    swap = {"one": f"force:{ours['Alpha'].force_id}", "other": f"force:{late.force_id}"}
    preview = press(host, host.get(season.url + "rounds/1/"), "Swap them", **swap)
    assert "has revealed its lists" in preview.text
    press(host, preview, "Confirm")
    revealed.refresh_from_db()
    assert revealed.stage == "withdrawn"
    assert "Use its sealed lists" not in host.get(season.url + "battles/new/").text


def test_times_are_in_the_readers_zone(season, rangers, foe, host, time_machine):
    time_machine.move_to(THE_29TH)
    host.cookies["time_zone"] = "America/Los_Angeles"
    query = {"forces": [rangers.force_id, foe.force_id], "date": "2026-03-27", "time": "20:00"}
    form = host.get(season.url + "battles/new/", query)
    assert "27 Mar 2026, 20:00 PDT" in form.text
    url = press(host, form, "Log the battle").url
    assert f"{Event.objects.get().at:%d %H:%M}" == "28 03:00"
    assert "27 March 2026" in host.get(url).text
    assert fields_of(host.get(url + "edit/"))["time"] == ["20:00"]
    host.cookies["time_zone"] = "../nowhere"
    assert "28 March 2026" in host.get(url).text


def test_a_rounds_day_ends_in_its_hosts_zone(season, rangers, foe, time_machine):
    time_machine.move_to(THE_29TH)
    season.start_round()
    with timezone.override("America/Los_Angeles"):
        rounds.set_round_details(season.write(), 1, date=date(2026, 3, 27))
    assert f"{season.fight(rangers, foe).at.astimezone(UTC):%d %H:%M}" == "28 06:59"


def test_an_adjustments_reason_is_for_its_player_and_the_hosts(
    season, rangers, foe, owner, rival, browser_of
):
    season.fight(rangers, foe)
    formations.adjust(season.write(), rangers.pk, -2, "Loaded dice")
    campaigns.set_public_link(season.write(), on=True)
    season.row.refresh_from_db()
    urls = [season.url + "battles/", season.url + "ledger.csv", rangers.get_absolute_url()]

    def places(user):
        texts = [browser_of(user).get(url).getvalue().decode() for url in urls]
        texts.append(support.api_as(user).get(f"/api/v1{rangers.get_absolute_url()}").text)
        return sum("Loaded dice" in text for text in texts)

    assert [places(user) for user in (owner, season.host, rival)] == [4, 4, 0]
    public = browser_of(None).get(f"/campaigns/watch/{season.row.public_link}/").text
    assert "was adjusted" in public
    assert "Loaded dice" not in public


def test_claiming_ends_the_access_of_a_host_who_has_left(season, owner, rival, organizer):
    army = support.create_army(organizer, support.company())
    sharing.set_link(actor=organizer, army_id=army.pk, role=Role.EDITOR, on=True)
    force = forces.enlist_army(season.write(), army.pk, unclaimed=True).force
    campaigns.set_host(season.write(), Member.objects.get(user=owner).pk, is_host=True)
    campaigns.leave(season.write())
    campaigns.claim_force(actor=rival, claim=force.claim)
    army.refresh_from_db()
    assert (army.owner, army.memberships.count(), army.edit_link) == (rival, 0, None)
