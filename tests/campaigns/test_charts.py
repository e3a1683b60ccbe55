"""Places by round, who has beaten whom, and counters over time."""

import pytest
from django.utils import timezone

from campaigns.models.campaigns import Scoring
from campaigns.writes import formations, rounds, voiding
from tests import support
from tests.campaigns.between.crews import League
from tests.campaigns.night import client_of, words_of
from tests.campaigns.season import Season, did


def chart_on(season, section, reader=None):
    return client_of(reader or season.host).get(season.url + section).context["chart"]


def numbers(chart):
    return {series.name: list(series.values) for series in chart.listed}


def enlist(season, names):
    return [season.outsiders(100, name=name)[0].force for name in names]


def pair(season, *tables):
    round = season.start_round("by-hand", publish_now=False, despite_missing=True)
    for first, second in tables:
        rounds.add_table(season.write(), round.number, first.pk, second and second.pk)
    rounds.publish_round(season.write(), round.number)


@pytest.fixture
def scored(organizer, squads):
    return Season(organizer, squads, scoring=Scoring(3, 1, 0))


def test_places_follow_the_rounds_and_end_as_the_table(scored):
    ash, birch, cedar = enlist(scored, ["Ash", "Birch", "Cedar"])
    pair(scored, (ash, birch), (cedar, None))
    scored.score({ash: 5, birch: 0})
    (elm,) = enlist(scored, ["Elm"])
    elm.enlisted_at = timezone.now().replace(year=2999)
    elm.save()
    pair(scored, (ash, cedar), (birch, elm))
    scored.score({ash: 0, cedar: 1})
    scored.score({birch: 9, elm: 0})
    # Ash's 5:0 beats Cedar's bye. Then Cedar has 6 points, and Birch and Ash 3, with +4 each and
    # scores of 9 and 5.
    chart = chart_on(scored, "rounds/")
    assert numbers(chart) == {"Cedar": [2, 1], "Birch": [3, 2], "Ash": [1, 3], "Elm": [None, 4]}
    table = client_of(scored.host).get(scored.url + "forces/").context["placings"]
    assert [series.values[-1] for series in chart.listed] == [row.place for row in table]


def test_a_late_result_counts_in_its_own_round_and_a_void_one_in_none(scored):
    ash, birch, cedar, elm = enlist(scored, ["Ash", "Birch", "Cedar", "Elm"])
    pair(scored, (ash, birch), (cedar, elm))
    voided = scored.score({cedar: 9, elm: 0})
    voiding.void(scored.write(), voided.pk)
    pair(scored, (ash, cedar), (birch, elm))
    scored.score({ash: 0, birch: 2}, pairing_id=scored.row.rounds.first().pairings.first().pk)
    assert numbers(chart_on(scored, "rounds/")) == {
        "Birch": [1, 1],
        "Cedar": [2, 2],
        "Elm": [2, 2],
        "Ash": [4, 4],
    }


def test_without_league_points_a_tie_is_broken_by_the_experience_of_that_round(season):
    ash, birch = (season.outsiders(100, name=name)[0] for name in ("Ash", "Birch"))
    drawn = {ash.force_id: "drew", birch.force_id: "drew"}
    season.start_round()
    season.fight(did(ash, "objective"), birch, outcomes=drawn)
    season.start_round()
    season.fight(ash, did(birch, "objective", "assault"), outcomes=drawn)
    assert numbers(chart_on(season, "rounds/")) == {"Birch": [2, 1], "Ash": [1, 2]}
    # Each starts with 2, and gets 1 for a battle and 1 for each award.
    chart = chart_on(season, "forces/")
    assert (chart.columns, numbers(chart)) == (["1", "2"], {"Birch": [3, 6], "Ash": [4, 5]})


def test_experience_leaves_out_what_rivals_cannot_see_yet(season, foe, owner):
    (other,) = season.outsiders(100, name="Other")
    season.fight(did(foe, "objective"), other)
    formations.reorganize(season.write(), foe.pk, change=(100, 0), fingerprint="")
    assert season.xp(foe) < 4
    assert numbers(chart_on(season, "forces/", owner)) == {"Outsiders": [4], "Other": [3]}


def test_a_large_campaign_draws_the_leaders_and_my_own_and_lists_all(season, rival):
    others = enlist(season, [f"Force {n}" for n in range(20)])
    own = season.outsiders(100, name="Mine", player=rival)[0].force
    pair(season, others[:2])
    for winner in others:
        season.score({winner: 1, own: 0})
    client = client_of(rival)
    chart = chart_on(season, "rounds/", rival)
    assert [series.name for series in chart.drawn] == [*(f"Force {n}" for n in range(6)), "Mine"]
    assert [series.name for series in chart.drawn if series.is_bold] == ["Mine"]
    assert len(chart.listed) == 21
    page = client.get(season.url + "battles/")
    assert [force for force, _ in page.context["grid"]] == [*others[:9], own]
    assert "Force 19 Mine" in words_of(page)


def test_who_has_beaten_whom(season):
    ash, birch, cedar = enlist(season, ["Ash", "Birch", "Cedar"])
    for scores in ((2, 0), (3, 0), (0, 1), (4, 4)):
        season.score(dict(zip((ash, birch), scores, strict=True)))
    # Of three sides, the two losers have not beaten each other.
    season.fight(outcomes={ash.pk: "won", birch.pk: "lost", cedar.pk: "lost"})
    grid = client_of(season.host).get(season.url + "battles/").context["grid"]
    assert grid == [
        (ash, [None, (3, 1, 1), (1, 0, 0)]),
        (birch, [(1, 1, 3), None, None]),
        (cedar, [(0, 0, 1), None, None]),
    ]


def two_battles(league):
    """North wins and then loses. Each throws 2 for income, which brings 10, and 20 for a win."""
    north = league.crew("north")
    south = league.crew("south")
    for winner, awards in ((north, ["takedown"]), (south, [])):
        league.fight({north: {"hand": awards}, south: {"hand": []}}, winner)
        for crew in (north, south):
            crew.answer("income", dice=[1, 1])
    return north, south


def test_any_counter_is_charted_and_ends_as_its_force_stands(owner):
    league = League(owner)
    north, south = two_battles(league)

    def charted(key):
        return numbers(chart_on(league.season, f"forces/?counter={key}", south.user))

    assert charted("scrip") == {"north": [155, 165], "south": [135, 165]}
    assert charted("kills") == {"north": [1, 1], "south": [0, 0]}
    for key in ("renown", "rating"):
        assert charted(key)["north"][-1] == north.counter(key)
    assert charted("unheard-of") == charted("xp")


def test_a_secret_counter_is_charted_only_for_those_who_run_the_force(owner, rulesets, rival):
    rulesets["salvagers"].counters.filter(key="scrip").update(is_secret=True)
    support.publish(actor=None, ruleset=rulesets["salvagers"])
    league = League(owner)
    _, south = two_battles(league)
    league.season.admit(rival)
    section = "forces/?counter=scrip"
    assert numbers(chart_on(league.season, section, south.user)) == {"south": [135, 165]}
    assert set(numbers(chart_on(league.season, section))) == {"north", "south"}
    assert "Scrip" not in client_of(rival).get(league.season.url + section).text


def test_a_career_is_drawn_against_its_levels(season, foe):
    season.fight(did(foe, "objective"))
    chart = client_of(season.host).get(foe.get_absolute_url()).context["chart"]
    assert chart.drawn[0].values == [2, 4]
    assert "Experienced" in [rule.name for rule in chart.grid]
