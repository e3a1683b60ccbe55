"""Rounds, their matches, and the public page."""

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from armies import writes as army_edits
from armies.matches import moves
from armies.models import Army, Match
from campaigns.models import Campaign, Event, Pairing, Round
from campaigns.models.campaigns import Scoring
from campaigns.writes import battles, campaigns, forces, formations, rounds, voiding
from config.accounts.models import User
from config.accounts.personal.deletion import delete_account
from tests import support
from tests.campaigns.season import Season, account, did
from tests.html_forms import fields_of, submit

pytestmark = pytest.mark.both_databases


def enlist(season, names):
    return [season.outsiders(100, name=name)[0].force for name in names]


def tables(round):
    return ["".join(force.name for force in pairing.forces) for pairing in round.pairings.all()]


def by_hand(season, *pairs):
    round = season.start_round("by-hand", publish_now=False, despite_missing=True)
    for first, second in pairs:
        rounds.add_table(season.write(), round.number, first.pk, second and second.pk)
    rounds.publish_round(season.write(), round.number)
    return round


@pytest.fixture
def host(season, browser_of):
    return browser_of(season.host)


@pytest.fixture
def five(season):
    campaigns.set_scoring(season.write(), Scoring(3, 1, 0), ["score-difference"])
    return enlist(season, "ABCDE")


def test_a_bye_is_a_win_without_score_or_experience_and_goes_to_the_lowest(host, season, five):
    a, b, c, d, e = five
    by_hand(season, (a, b), (c, d), (e, None))
    season.score({a: 10, b: 0})
    season.score({c: 6, d: 4})
    placing = host.get(season.url).context["placings"][2]
    assert (placing.force, placing.league_points, placing.won, placing.battles) == (e, 3, 1, 0)
    assert (placing.score_for, season.xp(e.formations.get())) == (0, 2)

    # B is last. C and D have met, so D plays A or E.
    assert tables(season.start_round()) in (["AD", "CE", "B"], ["AC", "ED", "B"])


def test_round_one_is_drawn_once(season, five):
    first = tables(season.start_round(publish_now=False))
    rounds.discard_round(season.write(), 1)
    assert tables(season.start_round()) == first


def test_a_published_round_stands_when_an_earlier_result_is_corrected(season, five):
    a, b, c, d, _ = five
    by_hand(season, (a, b), (c, d))
    battle = season.score({a: 1, b: 0})
    season.score({c: 1, d: 0})
    before = tables(second := season.start_round())
    battles.edit_battle(season.write(), battle.pk, account(scores={a.pk: 0, b.pk: 9}))
    assert tables(second) == before
    assert Event.objects.get(pk=battle.pk).pairing.round.number == 1


def test_only_the_first_battle_since_the_pairing_is_its_result(season, five):
    a, b, *_ = five
    friendly = season.score({a: 1, b: 0})
    pairing = by_hand(season, (a, b)).pairings.get()
    battles.edit_battle(season.write(), friendly.pk, account(scores={a.pk: 2, b.pk: 0}))
    result, extra = season.score({a: 3, b: 0}), season.score({a: 4, b: 0})
    assert (list(pairing.battles.all()), extra.pairing) == ([result], None)

    voiding.void(season.write(), result.pk)
    assert rounds.missing_results(season.row) == [pairing]
    replayed = season.score({a: 0, b: 1})
    with pytest.raises(ValidationError, match="would count twice"):
        battles.edit_battle(season.write(), result.pk, account(scores={a.pk: 3, b.pk: 0}))
    battles.edit_battle(season.write(), result.pk, account(scores={a.pk: 3, b.pk: 0}, pairing_id=0))
    assert list(pairing.battles.all()) == [replayed]


def test_a_second_round_waits_for_results_unless_the_host_confirms(host, season, five):
    season.start_round()
    url, typed = season.url + "rounds/new/", {"cap": "1,250", "date": "2027-01-08"}
    page = submit(host, url, typed)
    assert "Round 1 still lacks 2 results" in page.text
    assert fields_of(page)["cap"] == ["1,250"]
    submit(host, url, {"despite_missing": "on"}, page=page)
    assert (Round.objects.last().cap, Campaign.objects.get().cap) == (1250, 1000)


def test_a_round_needs_two_forces(host, season):
    enlist(season, "A")
    for method in Round.Method.values:
        page = submit(host, season.url + "rounds/new/", {"method": method})
        assert "A round needs two forces or more." in page.text


def test_a_draft_is_for_the_hosts_alone(season, five, owner, as_owner, client):
    campaigns.set_public_link(season.write(), on=True)
    draft = season.start_round(publish_now=False)
    assert as_owner.get(draft.get_absolute_url()).status_code == 404
    assert "Round 1" not in as_owner.get(season.url).text + client.get(public_url()).text
    assert support.api_as(owner).get(f"/api/v1{season.url}rounds/").json()["count"] == 0
    assert [placing.byes for placing in as_owner.get(season.url).context["placings"]] == [0] * 5


def test_a_host_changes_the_tables_and_bad_ones_are_named(host, season, five):
    a, b, c, d, e = five
    round = by_hand(season, (a, b), (c, d))

    def send(action, **fields):
        return host.post(f"{round.get_absolute_url()}{action}/", fields)

    page = send("add", first=e.pk, second=a.pk)
    assert "A is already at table 1, and cannot be paired twice." in page.text
    assert (fields_of(page)["first"], fields_of(page)["second"]) == ([str(e.pk)], [str(a.pk)])
    assert "E cannot be paired with itself." in send("add", first=e.pk, second=e.pk).text
    assert "a table with a table" in send("swap", one="table:1", other=f"force:{c.pk}").text

    send("add", first=e.pk, second="bye")
    send("swap", one=f"force:{b.pk}", other=f"force:{e.pk}")
    send("swap", one="table:1", other="table:2")
    assert tables(round) == ["CD", "AE", "B"]
    season.score({c: 1, d: 0})
    refused = send("swap", one=f"force:{c.pk}", other=f"force:{a.pk}")
    assert "Table 1 has a result or a report" in refused.text


def test_drop_outs_and_late_joiners(season, five):
    a, b, c, d, e = five
    first = by_hand(season, (a, b), (c, d))
    season.score({c: 1, d: 0})
    forces.withdraw_force(season.write(), b.pk)
    assert rounds.missing_results(season.row) == []
    (late,) = enlist(season, "F")
    rounds.swap_forces(season.write(), 1, b.pk, late.pk)
    assert tables(first) == ["AF", "CD"]

    second = season.start_round(publish_now=False, despite_missing=True)
    assert sorted("".join(tables(second))) == list("ACDEF")
    forces.withdraw_force(season.write(), e.pk)
    with pytest.raises(ValidationError, match="E has left the campaign"):
        rounds.publish_round(season.write(), 2)


def test_the_api_publishes_a_round_once(season, five):
    api, url = support.api_as(season.host), f"/api/v1{season.url}rounds/"
    body, once = {"pairing": "round-robin", "cap": 1200}, {"Idempotency-Key": "one"}
    made, again = (api.post(url, body, headers=once).json() for _ in range(2))
    assert made == again == api.get(url).json()["results"][0]
    assert [pairing["table"] for pairing in made["pairings"]] == [1, 2]
    paired = [force for pairing in made["pairings"] for force in pairing["forces"]]
    assert sorted([*paired, made["bye"]]) == [force.pk for force in five]
    assert Campaign.objects.get().cap == 1200
    assert "still lacks 2 results" in api.post(url, body).json()["message"]

    sides = [{"force": force, "score": n} for n, force in enumerate(paired[:2])]
    battle = api.post(f"/api/v1{season.url}battles/", {"results": [], "sides": sides}).json()
    assert api.get(url).json()["results"][0]["pairings"][0]["battle"] == battle["id"]


@pytest.fixture
def game(season, company, ours, rival):
    """The owner's army against the rival's, which is 40 points cheaper."""
    cards = ["artillery-strike", "recon-drone", "smoke-screen"]
    cheaper = support.company(name="Theirs", support=cards)
    season.army(support.create_army(rival, cheaper))
    return by_hand(season, list(season.row.forces.all())).pairings.get()


def seal(game, number):
    seat = Pairing.objects.get(pk=game.pk).match.seats.get(number=number)
    army = seat.entered_army
    moves.seal(
        actor=army.owner,
        match_id=seat.match_id,
        number=number,
        army_id=army.pk,
        revision=army.revision,
    )


def test_a_pairing_opens_a_match_from_which_its_report_is_filled_in(host, season, game, as_owner):
    home = as_owner.get("/").text
    assert "Table 1, against Theirs" in home
    assert "Seal a list" in home
    seal(game, 1)
    assert "No list yet from Theirs." in host.get(season.url).text
    seal(game, 2)
    assert "No result yet." in host.get(season.url).text

    (told,) = as_owner.get(season.url).context["games"]
    scores = {f"score-{game.first_id}": 3, f"score-{game.second_id}": 5}
    submit(as_owner, told.report_url, scores)
    report = Event.objects.get()
    assert (report.match, report.pairing, report.status) == (game.match, game, "reported")
    url = report.get_absolute_url() + "edit/"
    submit(host, url, page=submit(host, url))
    assert host.get(season.url).context["placings"][0].force == game.second
    assert "Table 1" not in as_owner.get("/").text


def test_the_opponent_is_asked_for_her_formations(season, game, ours, owner, rival, browser_of):
    scores = {game.first_id: 1, game.second_id: 0}
    report = season.fight(ours["Alpha"], scores=scores, actor=owner)
    hers, task = browser_of(rival), "Add your formations to owner&#x27;s report"
    assert task in hers.get("/").text
    submit(hers, report.get_absolute_url() + "edit/")
    assert task not in hers.get("/").text


def test_only_the_enlisted_army_can_be_sealed_and_no_player_can_withdraw(game, owner):
    other, turn = support.create_army(owner, support.company()), {"actor": owner, "number": 1}
    with pytest.raises(ValidationError, match="not the army that was entered"):
        moves.seal(**turn, match_id=game.match_id, army_id=other.pk, revision=other.revision)
    with pytest.raises(ValidationError, match="only a host"):
        moves.withdraw(**turn, match_id=game.match_id)


def test_a_forces_own_cap_follows_the_rounds_and_decides_its_bid(season, game, company, as_owner):
    seal(game, 1)
    with pytest.raises(ValidationError, match="Give a reason"):
        forces.change_cap(season.write(), game.first_id, 45, "")
    forces.change_cap(season.write(), game.first_id, 45, "Lost three in a row")
    assert "The cap of Third Company is +45:" in as_owner.get(season.url + "battles/").text
    assert not game.match.seats.get(number=1).sealed

    season.start_round(cap=1010, despite_missing=True)
    assert sorted(Army.objects.values_list("cap", flat=True)) == [1010, 1055]
    seal(game, 1)
    seal(game, 2)
    # 1055 − 952 is more than 1010 − 912, though 912 is the lower total.
    assert game.match.seats.get(won_bid=True).number == 1


def test_a_match_is_off_once_it_is_not_needed_and_is_opened_again_if_it_is(season, game, rival):
    def stages():
        return list(Match.objects.order_by("created_at").values_list("stage", flat=True))

    battle = season.score({game.first: 1, game.second: 0})
    assert stages() == ["withdrawn"]
    voiding.void(season.write(), battle.pk)
    assert stages() == ["withdrawn", "sealing"]
    campaigns.leave(season.write(rival))
    assert stages() == ["withdrawn", "withdrawn"]


def test_whoever_claims_a_force_takes_its_seat(season, game, rival):
    delete_account(rival)
    heir = User.objects.create_user("heir")
    campaigns.claim_force(actor=heir, claim=season.row.forces.get(player=None).claim)
    seal(game, 2)
    assert Pairing.objects.get().match.seats.get(number=2).player == heir


def test_a_format_can_do_without_the_bid(airships, owner, rival, as_owner):
    season = Season(owner, airships, format="skirmish")
    season.admit(rival)
    glider = {"id": "a", "type": "gliders", "figures": 3, "picks": [{"option": "nerve.steady"}]}
    army = {"ruleset": "airships", "format": "skirmish", "cap": 200, "units": [glider]}
    for player in (owner, rival):
        season.army(support.create_army(player, army))
    match = season.start_round().pairings.get().match
    for seat in match.seats.all():
        sealed = {"army_id": seat.entered_army_id, "revision": seat.entered_army.revision}
        moves.seal(actor=seat.player, match_id=match.pk, number=seat.number, warned=True, **sealed)
    page = as_owner.get(match.get_absolute_url()).text
    assert "The match is set" in page
    assert "Bid" not in page


def public_url():
    return f"/campaigns/watch/{Campaign.objects.get().public_link}/"


def test_the_public_page_shows_what_rivals_see_until_it_is_revoked(
    client, season, game, ours, company, owner
):
    campaigns.set_public_link(season.write(), on=True)
    url, bravo = public_url(), ours["Bravo"]
    season.fight(did(bravo, "objective", "assault"), scores={game.first_id: 17, game.second_id: 3})
    armor = {"table:armor": "armor.heavy"}
    army_edits.change_unit(
        army_edits.WriteRequest(owner, company.pk), company.units.get(key="bravo").pk, armor
    )
    formations.reorganize(season.write(), bravo.pk)
    formations.rename(season.write(), bravo.pk, "Secret name", [])
    report = season.fight(ours["Alpha"], scenario="Unconfirmed", actor=owner)

    page = client.get(url)
    (best,) = page.context["decorated"]
    assert (best.name, best.xp, season.xp(bravo)) == ("Bravo", 2 + 3, 3)
    for secret in ("Secret name", "reorganized", "Unconfirmed", "Alpha", str(season.row.pk)):
        assert secret not in page.text

    seen, htmx = {"seen": Campaign.objects.get().revision}, {"HX-Request": "true"}
    assert client.get(url, seen, headers=htmx).status_code == 204
    voiding.void(season.write(), report.pk)
    campaigns.close(season.write())
    assert "closed" in client.get(url, seen, headers=htmx).text
    campaigns.set_public_link(season.write(), on=False)
    assert client.get(url).status_code == 404
    assert client.get(url, headers=htmx)["HX-Refresh"] == "true"


def test_the_pages_of_a_round_cost_the_same_for_many_tables(host, season):
    campaigns.set_public_link(season.write(), on=True)
    counts = []
    for names in ("AB", "CDEFGHIJ"):
        enlist(season, names)
        round = season.start_round(despite_missing=True)
        for pairing in round.pairings.all():
            season.score({pairing.first: 1, pairing.second: 0})
        urls = [season.url, round.get_absolute_url(), public_url(), "/"]
        with CaptureQueriesContext(connection) as queries:
            assert [host.get(url).status_code for url in urls] == [200] * 4
        counts.append(len(queries))
    assert counts[0] == counts[1]


def report_url(client, round):
    return client.get(round.get_absolute_url()).context["games"][0].report_url


def scores(first, second):
    return {f"score-{first.pk}": 14, f"score-{second.pk}": 6}


def test_two_hosts_cannot_log_one_table_twice(host, season, five):
    a, b, *_ = five
    url = report_url(host, by_hand(season, (a, b)))
    hers, his = host.get(url), host.get(url)
    submit(host, url, scores(a, b), page=hers)
    refused = submit(host, url, scores(a, b), page=his)
    assert "would count twice" in refused.text
    assert Event.objects.count() == 1
    question = submit(host, url, {"pairing": 0}, page=refused)
    submit(host, url, page=question)
    assert [battle.pairing_id is None for battle in Event.objects.all()] == [False, True]


@pytest.mark.parametrize("opened", ["before sealing", "after sealing"])
def test_the_second_of_two_reports_joins_the_first(game, as_owner, rival, browser_of, opened):
    hers, url = browser_of(rival), report_url(as_owner, game.round)
    early = as_owner.get(url), hers.get(url)
    seal(game, 1)
    seal(game, 2)
    his_page, her_page = early if opened == "before sealing" else (as_owner.get(url), hers.get(url))
    submit(as_owner, url, scores(game.first, game.second), page=his_page)
    alpha = game.second.formations.get(name="Alpha")
    typed = scores(game.first, game.second) | {f"awards-{alpha.pk}": "assault", "notes": "Close"}
    page = submit(hers, url, typed, page=her_page)
    assert "owner has reported this game" in page.text

    report = Event.objects.get()
    submit(hers, report.get_absolute_url() + "edit/", page=page)
    assert report.results.get(formation=alpha).awards == ["assault"]
    assert (report.match, Event.objects.get().notes) == (game.match, "Close")


def test_a_result_goes_to_the_round_that_it_was_logged_from(host, season, five):
    a, b, *_ = five
    first, _ = by_hand(season, (a, b)), by_hand(season, (a, b))
    submit(host, report_url(host, first), scores(a, b))
    assert Event.objects.get().pairing.round == first


def test_a_forgotten_game_is_outside_the_rounds_until_a_host_says_otherwise(host, season, five):
    a, b, *_ = five
    pairing = by_hand(season, (a, b)).pairings.get()
    url = f"{season.url}battles/new/?date=2026-01-01&forces={a.pk}&forces={b.pk}"
    submit(host, url, scores(a, b))
    assert Event.objects.get().pairing is None
    url = Event.objects.get().get_absolute_url() + "edit/"
    submit(host, url, page=submit(host, url, {"pairing": pairing.pk}))
    assert Event.objects.get().pairing == pairing


def test_a_game_counts_though_its_loser_leaves_before_it_is_logged(host, season, game, rival):
    seal(game, 1)
    seal(game, 2)
    campaigns.leave(season.write(rival))
    submit(host, report_url(host, game.round), scores(game.first, game.second))
    assert (Event.objects.get().pairing, Event.objects.get().match) == (game, game.match)


def test_a_deleted_account_leaves_the_public_page_and_its_table_keeps_a_match(
    client, season, game, rival
):
    campaigns.set_public_link(season.write(), on=True)
    assert '<span class="about">rival</span>' in client.get(public_url()).text
    delete_account(rival)
    assert '<span class="about">rival</span>' not in client.get(public_url()).text
    assert Pairing.objects.get().match.stage == "sealing"


def test_a_stale_page_does_nothing_that_its_host_did_not_see(host, season, five):
    starting = host.get(season.url + "rounds/new/")
    url = season.start_round(publish_now=False).get_absolute_url()
    publish = {"seen": fields_of(host.get(url))["seen"][0]}
    rounds.discard_round(season.write(), 1)
    assert "has been discarded" in host.post(url + "publish/", publish, follow=True).text
    season.start_round(publish_now=False, cap=500)
    assert "has changed since you looked" in host.post(url + "publish/", publish).text

    rounds.publish_round(season.write(), 1)
    page = submit(host, season.url + "rounds/new/", {"despite_missing": "on"}, page=starting)
    assert "Round 1 has been started meanwhile." in page.text


def test_a_new_cap_cannot_leave_a_force_with_none(season, five):
    forces.change_cap(season.write(), five[0].pk, -600, "Champion")
    with pytest.raises(ValidationError, match="makes the cap of A -100"):
        season.start_round(cap=500)
