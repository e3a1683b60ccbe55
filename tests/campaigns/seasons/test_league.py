"""Scores, league points and tiebreaks."""

import pytest
from django.core.exceptions import ValidationError

from campaigns.models import Event, Side
from campaigns.models.campaigns import Scoring
from campaigns.writes import battles, campaigns
from tests import support
from tests.campaigns.season import Season, account, did
from tests.html_forms import pressing, submit

pytestmark = pytest.mark.both_databases


@pytest.fixture
def four(season):
    campaigns.set_scoring(season.write(), Scoring(3, 1, 0), ["score-difference", "score-for"])
    return [season.outsiders(100, name=name)[0].force for name in "ABCD"]


@pytest.fixture
def host(season, browser_of):
    return browser_of(season.host)


def save_scoring(host, season, changes):
    url, fields = pressing(host.get(season.url + "manage/"), "Save the scoring")
    return host.post(url, fields | changes)


def table(host, season):
    placings = host.get(season.url).context["placings"]
    return [(p.place, p.force.name, p.league_points, p.ahead_on) for p in placings]


def test_league_points_come_first_and_then_the_tiebreaks_in_the_hosts_order(host, season, four):
    a, b, c, d = four
    season.score({a: 20, b: 18})
    season.score({c: 9, d: 0})
    assert table(host, season) == [
        (1, "C", 3, "score difference"),
        (2, "A", 3, ""),
        (3, "B", 0, "score difference"),
        (4, "D", 0, ""),
    ]
    order = {"tiebreak_1": "score-for", "tiebreak_2": ""}
    save_scoring(host, season, order)
    assert table(host, season)[:2] == [(1, "A", 3, "score for"), (2, "C", 3, "")]

    season.score({d: 5, b: 5})
    season.score({d: 1, b: 0})
    save_scoring(host, season, order | {"tiebreak_1": "opponents"})
    # C beat D, who has 4 points, and A beat B, who has 1.
    assert table(host, season) == [
        (1, "D", 4, ""),
        (2, "C", 3, "opponents' league points"),
        (3, "A", 3, ""),
        (4, "B", 1, ""),
    ]


def test_forces_that_nothing_parts_share_a_place(host, season, four):
    a, b, c, d = four
    season.score({a: 2, b: 1})
    season.score({c: 2, d: 1})
    assert [place for place, *_ in table(host, season)] == [1, 1, 3, 3]


def test_without_scoring_it_ranks_by_wins_whatever_the_scores(host, season, four):
    a, b, c, d = four
    campaigns.set_scoring(season.write(), None, [])
    season.score({c: 1, d: 0})
    season.score({b: 50, a: 50})
    assert [(name, points) for _, name, points, _ in table(host, season)] == [
        (name, None) for name in "CABD"
    ]


def test_allies_are_not_each_others_opponents(host, season, four):
    a, b, c, _ = four
    season.score({a: 9, b: 7, c: 4}, outcomes={a.pk: "won", b.pk: "won", c.pk: "lost"})
    placings = host.get(season.url).context["placings"]
    assert {p.force.name: p.score_against for p in placings} == {"A": 4, "B": 4, "C": 9, "D": 0}


def test_the_api_is_exact_and_a_correction_keeps_scores_that_it_leaves_out(organizer, squads):
    api = support.api_as(organizer)
    scoring = {"win": 1, "draw": "0.5", "loss": 0}
    made = api.post("/api/v1/campaigns/", {"name": "A", "ruleset": "squads", "scoring": scoring})
    assert made.json()["scoring"] == {"win": "1", "draw": "0.5", "loss": "0"}
    url = f"/api/v1/campaigns/{made.json()['id']}/"
    enlist = {"formations": [{"name": "F", "points": 1}]}
    one, other = (api.post(url + "forces/", enlist).json() for _ in range(2))
    results = [{"formation": one["formations"][0]["id"]}]
    sides = [
        {"force": one["id"], "outcome": "drew", "score": "0.1"},
        {"force": other["id"], "outcome": "drew", "score": 0.2},
    ]
    for _ in range(3):
        battle = api.post(url + "battles/", {"results": results, "sides": sides}).json()
    without_scores = [{"force": side["force"], "outcome": "drew"} for side in sides]
    api.put(f"{url}battles/{battle['id']}/", {"results": results, "sides": without_scores})

    first = api.get(url).json()["standings"][0]
    assert (first["force"], first["league_points"]) == (other["id"], "1.5")
    assert (first["score_for"], first["score_against"]) == ("0.6", "0.3")
    sides[0]["score"] = "twelve"
    refusal = api.post(url + "battles/", {"results": results, "sides": sides})
    assert (refusal.status_code, refusal.json()["errors"][0]["field"]) == (400, "sides.0.score")


@pytest.mark.parametrize(
    ("ours", "theirs", "message"),
    [
        ("twelve", "8", "“twelve” is not a number."),
        ("12", "", "Give every side&#x27;s score, or none."),
        ("", "", "The table needs the scores, or who won."),
    ],
)
def test_a_bad_score_is_named_and_the_rest_is_kept(host, season, four, ours, theirs, message):
    a, b, *_ = four
    url = f"{season.url}battles/new/?date=2026-01-01&forces={a.pk}&forces={b.pk}"
    awards = f"awards-{a.formations.get().pk}"
    page = submit(host, url, {f"score-{a.pk}": ours, f"score-{b.pk}": theirs, awards: "assault"})
    assert message in page.text
    assert page.context["form"][awards].value() == ["assault"]
    assert page.context["form"][f"score-{a.pk}"].value() == ours
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("logged", "corrected", "outcome"),
    [((12, 8), (8, 12), "lost"), ((10, 10), (14, 6), "won"), ((14, 6), (10, 10), "drew")],
)
def test_the_outcome_follows_corrected_scores(host, season, four, logged, corrected, outcome):
    a, b, *_ = four
    battle = season.fight(a.formations.get(), scores={a.pk: logged[0], b.pk: logged[1]})
    url = battle.get_absolute_url() + "edit/"
    typed = {f"score-{a.pk}": corrected[0], f"score-{b.pk}": corrected[1]}
    submit(host, url, page=submit(host, url, typed))
    assert Side.objects.get(force=a).outcome == outcome


def test_a_winner_with_the_lower_score_is_asked_about(host, season, four):
    a, b, *_ = four
    url = f"{season.url}battles/new/?date=2026-01-01&forces={a.pk}&forces={b.pk}"
    page = submit(host, url, {f"score-{a.pk}": 8, f"score-{b.pk}": 12, "outcome": a.pk})
    assert "The winner has the lower score" in page.text
    submit(host, url, {"despite_scores": "on"}, page=page)
    assert Side.objects.get(force=a).outcome == "won"


def test_an_opponent_can_add_a_missing_score_but_not_change_one(season, owner, rival, foe):
    (ours,) = season.outsiders(100, player=owner)
    outcomes = {ours.force_id: "won", foe.force_id: "lost"}
    report = season.fight(ours, outcomes=outcomes, actor=owner)

    def tell(*scores):
        told = account(foe, outcomes=outcomes, scores=dict(zip(outcomes, scores, strict=True)))
        battles.edit_battle(season.write(rival), report.pk, told)

    tell(12, 8)
    with pytest.raises(ValidationError, match="only your own"):
        tell(12, 11)
    assert sorted(report.sides.values_list("score", flat=True)) == [8, 12]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"win": "3", "draw": "", "loss": "0"}, "Fill in all three, or none."),
        ({"win": "0", "draw": "1", "loss": "3"}, "A win must be worth more than a loss"),
        ({"tiebreak_1": "score-for"}, "Choose each tiebreak at most once."),
    ],
)
def test_bad_scoring_is_refused(host, season, four, typed, message):
    assert message in save_scoring(host, season, typed).text
    season.row.refresh_from_db()
    assert season.row.scoring == (3, 1, 0)


def test_a_counted_award_counts_up_to_its_limit(airships, owner, as_owner):
    season = Season(owner, airships)
    ours, theirs = (season.outsiders(100, kind="squadron", roll=1)[0] for _ in range(2))
    start, sailed, prize = 1 + 1, 2, 3

    submit(as_owner, season.url + "battles/new/", {f"awards-{ours.pk}": "prize*2"})
    assert (season.xp(ours), season.xp(theirs)) == (start + sailed + 2 * prize, start + sailed)
    url = Event.objects.get().get_absolute_url()
    assert "Took a prize (×2) +6" in as_owner.get(url).text
    submit(as_owner, url + "edit/", page=submit(as_owner, url + "edit/", {"notes": "Fog"}))
    assert (Event.objects.get().notes, season.xp(ours)) == ("Fog", start + sailed + 2 * prize)
    with pytest.raises(ValidationError, match="counts at most 3 times"):
        season.fight(did(ours, *["prize"] * 4))


def test_any_other_award_counts_once(season, foe):
    season.fight(did(foe, "assault", "assault"))
    assert season.xp(foe) == 2 + 1 + 1
