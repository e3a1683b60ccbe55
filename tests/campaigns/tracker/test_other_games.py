"""Trackers outside a round, and what organizers say about them."""

import re

import pytest
from django.urls import reverse

from armies.matches import moves
from armies.models import Membership, Role
from campaigns.models import Tracker, TrackerSide
from config.accounts.personal.deletion import delete_account
from rules.drafts.creating import copy_ruleset
from rules.packs.shipped import install_shipped
from rules.tracking import Tracking
from tests import fenland, support
from tests.campaigns.night import Phone, client_of
from tests.campaigns.season import Season
from tests.html_forms import fields_of, submit


def alone(user, army):
    client = client_of(user)
    page = client.post(f"{army.get_absolute_url()}track/", follow=True)
    return Phone(client, page.wsgi_request.path)


def sealed_match(squads, *armies):
    first, second = (army.owner for army in armies)
    match = moves.create_match(actor=first, edition=squads.live, format="standard", cap=1000)
    moves.join(actor=second, match_id=match.pk)
    for number, army in enumerate(armies, 1):
        army.refresh_from_db()
        seat = {"actor": army.owner, "match_id": match.pk, "number": number}
        if number == 2:
            refused = client_of(first).post(f"{match.get_absolute_url()}track/", follow=True)
            assert "Both lists must be sealed first" in refused.text
        moves.seal(**seat, army_id=army.pk, revision=army.revision, warned=True)
    return match


def phone_at(match, user):
    client = client_of(user)
    page = client.post(f"{match.get_absolute_url()}track/", follow=True)
    return Phone(client, page.wsgi_request.path)


@pytest.fixture
def other_army(rival):
    army = support.company(notes="Secret plan")
    army["units"][1] |= {"name": "Nightjars", "notes": "Secret plan"}
    return support.create_army(rival, army)


def test_one_army_is_tracked_alone_with_its_rules(owner, company):
    phone = alone(owner, company)
    assert (
        support.RULES["squads"].options["special.medic"].row.description[:20] in phone.page().text
    )
    phone.tap("left:1:alpha", 6, 2)
    assert "Fell below half strength" in phone.page().text.partition('id="report"')[2]
    assert alone(owner, company).values() == {}
    assert Tracker.objects.count() == 1


def test_an_armys_tracker_goes_with_the_access_to_it(company, rival):
    membership = Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    phone = alone(rival, company)
    assert phone.url in phone.client.get("/offline/").text
    membership.delete()
    assert phone.page().status_code == 404
    assert phone.url not in phone.client.get("/offline/").text


def test_a_match_is_tracked_with_the_lists_that_were_sealed(squads, company, other_army):
    match = sealed_match(squads, company, other_army)
    client = client_of(other_army.owner)
    support.edit(client, support.unit_url(other_army, "alpha"), "name", "Changed since")
    ours, theirs = phone_at(match, company.owner), phone_at(match, other_army.owner)
    theirs.tap("left:2:alpha", 6, 5)
    assert ours.log() == ["rival: Nightjars left, 6\xa0→\xa05"]
    assert not re.search("Secret plan|Changed since|Raid", ours.page().text)


def test_a_tracked_match_fills_in_its_campaigns_battle(organizer, squads, company, other_army):
    season = Season(organizer, squads, format="standard")
    season.admit(company.owner, other_army.owner)
    alpha = season.army(company)["Alpha"]
    season.army(other_army)
    phone = phone_at(sealed_match(squads, company, other_army), company.owner)
    phone.tap("left:1:alpha", 6, 1)
    phone.tap("score:1:1:Points", 0, 4)
    ((_, address),) = phone.page().context["ways_to_log"]
    form = fields_of(phone.client.get(address))
    assert (form[f"awards-{alpha.pk}"], form[f"score-{alpha.force_id}"]) == (["below-half"], ["4"])


def test_a_deleted_account_leaves_no_name_and_no_game_of_its_own(squads, company, other_army):
    match = sealed_match(squads, company, other_army)
    rival = other_army.owner
    phone_at(match, rival).tap("turn", 1, 2)
    alone(rival, other_army)
    ours = phone_at(match, company.owner)
    delete_account(rival)
    assert Tracker.objects.count() == 1
    assert "rival" not in ours.page().text


def test_organizers_say_what_a_published_games_tracker_counts(published, site_owner):
    page = reverse("admin:tracking", args=[published.pk])
    typed = {"parts": "Held, Slain", "counters": "Command points: 3, D6", "wounds_column": "wounds"}
    submit(client_of(site_owner), page, typed)
    phone = alone(site_owner, fenland.army_of(site_owner, "reeve", "wardens"))
    assert phone.tracker.parts == ["Held", "Slain"]
    assert phone.tracker.counters == [["Command points", 3], ["D6", 0]]
    groups = TrackerSide.objects.get(number=1).sheet["groups"]
    units = [(unit["full"], unit["counts"]) for group in groups for unit in group["units"]]
    assert units == [(3, "wounds"), (5, "figures")]


@pytest.mark.parametrize(
    ("counters", "cause"), [("Luck 3, luck 4", "is there twice"), ("Luck: 99999", "no more than")]
)
def test_counters_that_cannot_be_are_refused(squads, organizer, counters, cause):
    page = reverse("admin:tracking", args=[squads.pk])
    assert cause in submit(client_of(organizer), page, {"counters": counters}).text


def test_two_organizers_lose_nothing_on_the_trackers_page(squads, organizer):
    client, address = client_of(organizer), reverse("admin:tracking", args=[squads.pk])
    hers, his = client.get(address), client.get(address)
    submit(client, address, {"parts": "Held", "award-below-half": "25"}, hers)
    again = submit(client, address, {"parts": "Slain", "counters": "Luck 2"}, his)
    assert "Someone changed this to “Held”" in again.text
    submit(client, address, page=again)
    install_shipped()
    squads.refresh_from_db()
    assert Tracking.of(squads) == Tracking(["Slain"], {"Luck": 2}, "", {"below-half": 25})


def test_a_copy_of_a_game_follows_its_original(squads, owner):
    copy = copy_ruleset(actor=owner, edition=squads.live, name="Ours", visibility="private")
    assert Tracking.of(copy).casualties == {"below-half": 50}
