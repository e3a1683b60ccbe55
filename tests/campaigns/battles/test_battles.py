from datetime import timedelta
from functools import partial

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from armies.matches import moves
from campaigns.models import Die, Event, Member
from campaigns.writes import battles, campaigns, formations, voiding
from campaigns.writes.path import StalePreview
from config.accounts.models import User
from rules.drafts.publishing import publish
from tests import support
from tests.campaigns.season import account, did
from tests.campaigns.test_forces import change_unit
from tests.html_forms import submit

SWAP = {"option:support.rpg": "0", "option:support.hmg": "1"}  # 15 of Bravo's 117


def test_a_changed_formation_cannot_fight_unassessed(season, ours, foe, company, owner):
    bravo = ours["Bravo"]
    season.fight(did(bravo, "objective", "assault"), foe)
    change_unit(company, "bravo", **SWAP)
    assert season.standing(bravo).stakes == "13% changed: costs D3 experience"
    with pytest.raises(ValidationError, match="Bravo has changed"):
        season.fight(bravo, foe)
    for roll in (3, 1):
        formations.reorganize(season.write(owner), bravo.pk, roll=roll)
    season.fight(bravo, foe)
    assert season.xp(bravo) == 5 - 3 + 1
    assert Event.objects.get(type="reorganization").assessment == {
        "added": "15",
        "removed": "15",
        "fielded": "117",
    }


def test_a_battle_logged_late_keeps_what_was_fielded(season, ours, foe, company, owner):
    bravo = ours["Bravo"]
    season.fight(bravo, foe)
    played = timezone.now()
    change_unit(company, "bravo", **SWAP)
    formations.reorganize(season.write(owner), bravo.pk, roll=3)
    assert season.xp(bravo) == 0
    late = season.fight(did(bravo, "objective"), foe, played_at=played)
    assert late.results.get(formation=bravo).lineup.version().units[0].pick("support.rpg")
    assert [entry.xp for entry in season.standing(bravo).career.ledger] == [2, 3, 5, 2]
    battles.edit_battle(season.write(), late.pk, account(bravo, foe))
    assert (season.xp(bravo), Die.objects.filter(purpose="reorganization").count()) == (1, 1)


def test_a_match_supplies_its_sealed_lists(season, ours, company, owner, rival, squads, browser_of):
    theirs = support.create_army(rival, support.company())
    other = season.army(theirs)["Alpha"]
    match = moves.create_match(actor=owner, edition=squads.live, format="standard", cap=1000)
    moves.join(actor=rival, match_id=match.pk)
    for number, army in enumerate((company, theirs), 1):
        turn = {"actor": army.owner, "match_id": match.pk, "number": number}
        with pytest.raises(ValidationError, match="If your opponent hosts it"):
            moves.seal(**turn, army_id=army.pk, revision=1)
        moves.seal(**turn, army_id=army.pk, revision=1, warned=True)
    change_unit(company, "bravo", **SWAP)
    assert "Use its sealed lists" in browser_of(season.host).get(season.url + "battles/new/").text
    season.fight(ours["Bravo"], other, match_id=match.pk)
    assert season.standing(ours["Bravo"]).stakes.startswith("13% changed")
    with pytest.raises(ValidationError, match="already logged"):
        season.fight(ours["Alpha"], other, match_id=match.pk)


@pytest.mark.both_databases
def test_a_report_counts_once_a_host_confirms_it(season, ours, foe, owner):
    alpha, sides = ours["Alpha"], {ours["Alpha"].force_id: "won", foe.force_id: "lost"}
    with pytest.raises(ValidationError, match="not yours to report"):
        season.fight(alpha, foe, actor=owner)
    report = season.fight(did(alpha, wiped_out=True), actor=owner, outcomes=sides)
    assert (season.xp(alpha), Die.objects.filter(purpose="wipe-out").count()) == (2, 0)
    battles.edit_battle(season.write(), report.pk, account(did(alpha, "assault"), foe))
    assert (season.xp(alpha), season.xp(foe), report.sides.first().outcome) == (4, 3, "won")
    with pytest.raises(PermissionDenied):
        battles.edit_battle(season.write(owner), report.pk, account(alpha))


def test_a_rolled_die_survives_correcting_and_voiding(season, foe):
    battle = season.fight(did(foe, wiped_out=True))
    die = Die.objects.get(purpose="wipe-out")
    battles.edit_battle(season.write(), battle.pk, account(foe))
    voiding.void(season.write(), battle.pk)
    assert season.xp(foe) == 2
    battles.edit_battle(season.write(), battle.pk, account(did(foe, wiped_out=True)))
    assert (season.xp(foe), Die.objects.get(purpose="wipe-out"), die.at_the_table) == (
        die.value - 1,
        die,
        False,
    )


def test_voiding_a_battle_reassesses_the_gaps_and_shows_the_new_die_first(season, foe, rival):
    season.fight(foe)
    formations.reorganize(season.write(rival), foe.pk, totals=(16, 0))
    middle = season.fight(foe)
    formations.reorganize(season.write(rival), foe.pk, totals=(16, 0))
    season.fight(did(foe, "objective"))

    preview = voiding.void(season.write(preview=True), middle.pk)
    ((die,), (effect,)) = preview.needed, preview.consequences
    assert (effect.before, effect.after, season.xp(foe)) == (
        "6 (Veteran)",
        "2 to 4 (Experienced)",
        6,
    )
    confirmed = partial(season.write, dice={die.name: 1}, previewed_at=preview.campaign.revision)
    voiding.void(confirmed(), middle.pk)
    assert (season.xp(foe), season.standing(foe).points) == (4, 232)
    with pytest.raises(StalePreview):
        voiding.void(confirmed(), middle.pk)


def test_what_was_corrected_stays_visible(season, foe, rival, browser_of):
    battle = season.fight(did(foe, "objective"), scenario="<b>Ford</b>")
    battles.edit_battle(season.write(), battle.pk, account(did(foe, "assault", "below-half")))
    page = browser_of(rival).get(battle.get_absolute_url()).text
    assert "Outsiders 1: Claimed an objective → In an assault, Fell below half strength" in page
    assert "4 (Experienced) → 2 (Experienced)" in page
    assert "<b>Ford" not in page


def test_a_kind_acts_forward_only(season, foe):
    first = season.fight(did(foe, "objective"))
    formations.set_kind(season.write(), foe.pk, "flyer")
    season.fight(did(foe, "wiped-flyer"))
    battles.edit_battle(season.write(), first.pk, account(did(foe, "objective", "assault")))
    assert (season.xp(foe), season.standing(foe).kind) == (7, "Flyer")


def test_an_adjustment_needs_a_reason_and_can_be_voided(season, foe):
    with pytest.raises(ValidationError, match="reason"):
        formations.adjust(season.write(), foe.pk, 4, "")
    event = formations.adjust(season.write(), foe.pk, 4, "Best painted").event
    assert season.xp(foe) == 6
    voiding.void(season.write(), event.pk)
    assert season.xp(foe) == 2


def test_a_new_date_gives_a_battle_its_place_and_lists(season, ours, foe, company, owner):
    bravo, yesterday = ours["Bravo"], timezone.now() - timedelta(days=1)
    season.fight(bravo, foe)
    change_unit(company, "bravo", **SWAP)
    formations.reorganize(season.write(owner), bravo.pk, roll=1)
    misdated = season.fight(did(bravo, "objective"), foe)
    battles.edit_battle(
        season.write(), misdated.pk, account(did(bravo, "objective"), foe, played_at=yesterday)
    )
    assert [entry.xp for entry in season.standing(bravo).career.ledger] == [2, 4, 5, 4]


def test_a_formation_taken_out_of_a_battle_keeps_the_die_that_it_paid_there(
    season, ours, foe, company
):
    bravo = ours["Bravo"]
    season.fight(did(bravo, "objective", "assault"), foe)
    change_unit(company, "bravo", **SWAP)
    second = battles.log_battle(season.write(), account(bravo, foe), assess_now=True).event
    season.fight(bravo, foe)
    battles.edit_battle(season.write(), second.pk, account(foe))
    assert season.xp(bravo) == 5 - Die.objects.get(purpose="reorganization").value + 1


def test_voiding_a_reorganization_takes_its_points_out_of_later_ones(season, foe):
    season.fight(foe)
    first = formations.reorganize(season.write(), foe.pk, totals=(40, 0), roll=1).event
    season.fight(foe)
    formations.reorganize(season.write(), foe.pk, totals=(20, 0))
    voiding.void(season.write(), first.pk)
    assert (season.standing(foe).points, season.xp(foe)) == (220, 4)


def test_an_opponent_adds_only_their_own_side_to_a_report(
    season, ours, foe, owner, rival, browser_of
):
    alpha, sides = ours["Alpha"], {ours["Alpha"].force_id: "won", foe.force_id: "lost"}
    report = season.fight(did(alpha, "objective"), actor=owner, outcomes=sides)
    for rewritten in (
        account(alpha, foe),
        account(did(alpha, "objective"), foe, outcomes=dict.fromkeys(sides, "drew")),
    ):
        with pytest.raises(ValidationError, match="only your own formations"):
            battles.edit_battle(season.write(rival), report.pk, rewritten)
    url = report.get_absolute_url()
    client = browser_of(rival)
    submit(
        client, url + "edit/", None, submit(client, url + "edit/", {f"awards-{foe.pk}": "assault"})
    )
    assert "Outsiders 1: not in it → In an assault" in browser_of(season.host).get(url).text

    onlooker = User.objects.create_user("onlooker")
    season.admit(onlooker)
    voiding.void(season.write(), report.pk)
    assert browser_of(onlooker).get(url).status_code == 404


def test_confirming_an_older_report_shows_its_consequences(season, foe, rival, browser_of):
    (other,) = season.outsiders(100)
    season.fight(foe, other)
    details = {"played_at": timezone.now() - timedelta(days=1), "outcomes": {other.force_id: ""}}
    report = season.fight(did(foe, wiped_out=True, roll=1), actor=rival, **details)
    preview = submit(browser_of(season.host), report.get_absolute_url() + "edit/")
    assert "Wiped out, and raised again: 1 on the D3" in preview.text
    assert preview.text.count(">Outsiders</th>") == 2  # a heading for each force
    assert season.xp(foe) == 3


AWARDS = st.sets(st.sampled_from(["objective", "assault", "wiped-formation", "below-half"]))
FIGHTS = st.tuples(AWARDS, st.sampled_from([False, False, True]), st.integers(1, 3))
STORIES = st.lists(
    st.tuples(FIGHTS, st.sampled_from([0, 15, 30, 60]), st.integers(1, 3)), min_size=2, max_size=4
)
on_one_database = settings(max_examples=15, suppress_health_check=list(HealthCheck))


def deeds(formation, fight):
    return did(formation, *fight[0], wiped_out=fight[1], roll=fight[2])


def play(season, story):
    """Each step is a battle, and then a swap of some points with its die."""
    (formation,), logged = season.outsiders(100), []
    for fight, swapped, roll in story:
        logged.append(season.fight(deeds(formation, fight)))
        formations.reorganize(season.write(), formation.pk, totals=(swapped, swapped), roll=roll)
    return formation, logged


def totals(season, formation):
    return [entry.xp for entry in season.standing(formation).career.ledger]


@pytest.mark.slow
@on_one_database
@given(STORIES, FIGHTS, st.data())
def test_correcting_a_battle_is_the_same_as_logging_it_right(season, story, mistake, data):
    with transaction.atomic():
        index = data.draw(st.integers(0, len(story) - 1))
        right, _ = play(season, story)
        wrong, logged = play(
            season, [*story[:index], (mistake, *story[index][1:]), *story[index + 1 :]]
        )
        battles.edit_battle(
            season.write(), logged[index].pk, account(deeds(wrong, story[index][0]))
        )
        assert totals(season, wrong) == totals(season, right)

        forgotten, logged = play(season, story[1:])
        complete, _ = play(season, [(story[0][0], 0, 1), *story[1:]])
        season.fight(deeds(forgotten, story[0][0]), before_id=logged[0].pk)
        assert totals(season, forgotten)[-1] == totals(season, complete)[-1]
        transaction.set_rollback(True)


@pytest.fixture
def harsher_edition(squads, season):
    squads.awards.update(xp=7)
    squads.tiers.filter(key="minor").update(over="1%")
    squads.experience.update(wipe_out_modifier=-3, starting_bonus=4)
    publish(actor=None, ruleset=squads)


@on_one_database
@given(STORIES)
def test_a_new_edition_changes_no_past_entry(season, harsher_edition, story):
    with transaction.atomic():
        formation, logged = play(season, story)
        past = season.standing(formation).career.ledger
        campaigns.move_to_edition(season.write(), 2)
        battles.edit_battle(season.write(), logged[0].pk, account(deeds(formation, story[0][0])))
        season.fight(formation)
        *now, latest = season.standing(formation).career.ledger
        assert (tuple(now), latest.change) == (past, 7)
        earlier = season.fight(formation, played_at=timezone.now() - timedelta(days=1))
        assert earlier.edition.number == 1
        transaction.set_rollback(True)


@pytest.mark.django_db(transaction=True)
def test_two_hosts_at_once_lose_nothing_and_a_double_submit_logs_once(season, foe, owner):
    campaigns.set_host(season.write(), Member.objects.get(user=owner).pk, is_host=True)
    writes = [season.write(host) for host in (season.host, owner) for _ in range(3)]
    jobs = [partial(battles.log_battle, write, account(did(foe, "objective"))) for write in writes]
    assert not [result for result in support.at_once(*jobs, *jobs) if isinstance(result, Exception)]
    assert (season.xp(foe), [event.position for event in Event.objects.all()]) == (
        14,
        [1, 2, 3, 4, 5, 6],
    )
