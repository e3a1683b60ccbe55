"""Making a game, who may play it, and what publishing tells its organizer."""

import re

import pytest
from django.urls import reverse

from armies.models import Membership, Role
from rules import engine
from rules.admin.scope import change_url
from rules.drafts.creating import copy_ruleset
from rules.drafts.draft import Draft
from rules.engine.review.warnings import warnings
from rules.models import Option, Ruleset
from tests import support
from tests.html_forms import submit
from tests.support import edit, option_row, publish_change, sheet_of

pytestmark = [pytest.mark.slow, pytest.mark.both_databases]  # each test makes a game

HTMX = {"HX-Request": "true"}


@pytest.fixture
def client(browser_of, organizer):
    return browser_of(organizer)


def house_rules(organizer, squads, visibility):
    return copy_ruleset(actor=organizer, edition=squads.live, name="House", visibility=visibility)


def change_draft(ruleset, key, **values):
    Option.objects.filter(pk=option_row(ruleset, key).pk).update(**values)


def test_anyone_can_copy_a_game_once_under_a_name(as_owner, owner, squads):
    address, fields = reverse("admin:new-game", args=["copy"]), {"name": "Hüttenregeln"}
    assert submit(as_owner, address, fields | {"original": squads.pk}).status_code == 302
    assert "already have a game" in submit(as_owner, address, fields | {"original": squads.pk}).text
    copy = Ruleset.objects.get(organizers=owner)
    assert (copy.key, copy.live.number) == ("huttenregeln", 1)
    assert copy.live.rules.pack.tables == squads.live.rules.pack.tables


@pytest.mark.parametrize(
    ("setting", "answers"),
    [("members", [200, 200, 200]), ("organizers", [302, 200, 200]), ("owners", [302, 403, 200])],
)
def test_a_setting_says_who_may_make_games(
    settings, browser_of, owner, organizer, site_owner, setting, answers
):
    settings.RULESET_CREATORS = setting
    address = reverse("admin:new-game", args=["blank"])
    assert [
        browser_of(u).get(address).status_code for u in (owner, organizer, site_owner)
    ] == answers


@pytest.mark.parametrize(
    ("visibility", "before_link", "after_link"),
    [("private", False, False), ("link", False, True), ("public", True, True)],
)
def test_who_can_reach_a_game(
    as_owner, owner, organizer, squads, visibility, before_link, after_link
):
    game = house_rules(organizer, squads, visibility)

    def doors():
        api, copying = support.api_as(owner), reverse("admin:new-game", args=["copy"])
        pages = (
            "/rules/house/",
            "/armies/new/house/",
            "/matches/new/house/1/",
            "/campaigns/new/house/",
        )
        return {
            *(as_owner.get(page).status_code == 200 for page in pages),
            *(
                bool(re.search("> ?House", as_owner.get(page).text))
                for page in ("/", "/rules/", copying)
            ),
            api.post("/api/v1/rulesets/house/check/", {}).status_code == 200,
            api.post("/api/v1/armies/", {"ruleset": "house"}).status_code == 201,
            api.post("/api/v1/campaigns/", {"name": "A", "ruleset": "house"}).status_code == 201,
        }

    assert doors() == {before_link}
    as_owner.post(game.invitation_url())
    assert doors() == {after_link}


def test_going_private_ends_the_link_but_takes_no_army_its_rules(
    client, as_owner, owner, organizer, squads
):
    game = house_rules(organizer, squads, "link")
    as_owner.post(game.invitation_url())
    army = support.create_army(owner, support.company(ruleset="house"))
    submit(client, change_url(game), {"visibility": "private"})
    publish_change(game, "weapon.rifle", price=11)
    assert as_owner.get(army.edition.get_absolute_url()).status_code == 200
    assert as_owner.get("/rules/house/editions/2/").status_code == 404
    assert as_owner.get(reverse("army-update", args=[army.pk])).status_code == 302
    submit(client, change_url(game), {"visibility": "link"})
    assert as_owner.get(game.invitation_url()).status_code == 404


def test_an_army_moves_to_a_copy_after_seeing_the_difference(as_owner, company, organizer, squads):
    game = house_rules(organizer, squads, "link")
    publish_change(game, "special.medic", price=8)
    address = reverse("army-update", args=[company.pk]) + "?to=house"
    assert as_owner.get(address).status_code == 404
    as_owner.post(game.invitation_url())
    assert address in as_owner.get(reverse("army-other-rules", args=[company.pk])).text
    assert "Special rules › Medic" in as_owner.get(address).text
    submit(as_owner, address, {"edition": "2"})
    medics = sum(bool(unit.pick("special.medic")) for unit in sheet_of(company).design.units)
    assert medics
    assert sheet_of(company).army.edition.ruleset == game
    assert sheet_of(company).report.total == 952 + 3 * medics


def test_the_impact_names_only_armies_that_the_organizer_may_see(client, organizer, owner, squads):
    shared, _ = (
        support.create_army(owner, support.company(name=name)) for name in ("Seen", "Secret")
    )
    support.create_army(owner, {"ruleset": "squads", "name": "Empty", "format": "open", "cap": 9})
    Membership.objects.create(army=shared, user=organizer, role=Role.VIEWER)
    change_draft(squads, "special.medic", price=6, banned=True)
    panel = client.get(reverse("impact", args=[squads.pk]), headers=HTMX).text
    assert "2 armies change price, 2 become illegal</strong>, of 3 checked" in panel
    assert "Seen" in panel
    assert "Secret" not in panel
    assert "Empty" not in panel
    assert "Medic 5 → 6" in panel
    assert "1 more affected army is counted but not named" in panel


def test_the_impact_takes_the_same_queries_for_more_armies(
    client, owner, squads, django_assert_max_num_queries
):
    for _ in range(20):
        support.create_army(owner, support.company())
    change_draft(squads, "special.medic", price=6)
    with django_assert_max_num_queries(41):
        panel = client.get(reverse("impact", args=[squads.pk]), headers=HTMX)
    assert "20 armies change price" in panel.text


def test_discard_refuses_a_draft_that_changed_meanwhile(client, squads):
    page, discard = (reverse(f"admin:{name}", args=[squads.pk]) for name in ("publish", "discard"))
    change_draft(squads, "special.medic", price=6)
    stale = client.get(page)
    squads.tables.get(key="special").options.create(name="Piper", price=1)
    submit(client, discard, page=stale)
    assert len(Draft.of(squads).changes) == 2
    submit(client, discard, page=client.get(page))
    assert not Draft.of(squads).has_changes


def test_reverting_is_a_new_edition_that_retires_what_was_added(client, squads):
    squads.tables.get(key="special").options.create(name="Piper", price=1)
    publish_change(squads, "special.medic", price=6)
    submit(client, reverse("admin:publish", args=[squads.pk]) + "?edition=1")
    squads.refresh_from_db()
    options = squads.live.rules.options
    assert (squads.live.number, options["special.medic"].row.price) == (3, 5)
    assert "special.piper" not in options
    rulebook = client.get("/rules/squads/").text
    assert "Back to the rules of edition 1." in rulebook
    assert "Special rules › Piper" in rulebook


def test_a_unit_is_tried_against_the_draft_beside_the_live_price(client, squads):
    change_draft(squads, "special.medic", price=9)
    address = reverse("admin:try", args=[squads.pk, "leader"])
    before = client.get(address).context["unit_editor"].quote.total
    answer = edit(client, address, "option:special.medic", "1").text
    assert f'"unit-total">{before + 9}<' in answer
    assert f'"live-total">{before + 5}<' in answer
    submit(client, address, {"setting:supply": "supply.abundant"})
    assert client.get(address).context["unit_editor"].quote.total == before + 9 + 10
    assert edit(client, address, "figures", "2").status_code == 422


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"killer_instinct__banned": True}, "Quality › Elite: It can never be taken: it needs"),
        (
            {"medic__needs": ["special.fly"], "medic__excludes": ["special.fly"]},
            "Special rules › Medic: It can never be taken: it needs Fly, which it also rules out",
        ),
        (
            {"medic__excludes": ["table:morale"]},
            "Medic: It can never be taken: it rules out every row",
        ),
    ],
)
def test_an_option_that_can_never_be_taken_is_a_warning(changes, warning):
    changes = {f"tables__special__options__{path}": value for path, value in changes.items()}
    assert any(
        warning in str(flaw) for flaw in warnings(support.altered_rules("squads", **changes))
    )


@pytest.mark.parametrize("key", ["squads", "castles"])
def test_the_shipped_games_raise_no_warning(key):
    assert warnings(engine.compile_pack(support.PACKS[key])) == []
