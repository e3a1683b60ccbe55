from functools import partial

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from armies import writes
from armies.matches import moves
from armies.models import Army, Match, Membership, Role
from tests import support
from tests.html_forms import submit
from tests.support import at_once, create_army

pytestmark = pytest.mark.both_databases

LEAN = support.company(
    name="Lean Company", support=[], missions=["decapitate", "evacuate", "reconnoiter"]
)


@pytest.fixture
def new_match(owner, squads):
    terms = {"edition": squads.live, "format": "standard", "cap": 1000}
    return partial(moves.create_match, actor=owner, **terms)


@pytest.fixture
def match(new_match, rival):
    match = new_match()
    moves.join(actor=rival, match_id=match.pk)
    return match


@pytest.fixture
def lean(rival):
    return create_army(rival, LEAN)


@pytest.fixture
def first(match, owner):
    return {"actor": owner, "match_id": match.pk, "number": 1}


@pytest.fixture
def second(match, rival):
    return {"actor": rival, "match_id": match.pk, "number": 2}


def seal(turn, army, **extra):
    moves.seal(**turn, army_id=army.pk, revision=Army.objects.get(pk=army.pk).revision, **extra)


@pytest.fixture
def revealed(match, first, second, company, lean):
    seal(first, company)
    seal(second, lean)
    return match


def seen_by(client, match):
    """All that the pages and the poll will tell this client."""
    urls = ["/", match.get_absolute_url(), f"/matches/{match.pk}/poll/"]
    return support.without_random_ids(" ".join(client.get(url).text for url in urls)).lower()


def test_secrets_come_out_each_at_its_time(browser_of, match, first, second, company, lean, rival):
    client = browser_of(rival)
    points, missions = (
        ["952", "third company", "captain", ">118<", "artillery"],
        ["raid", "last stand", "last-stand"],
    )
    seal(first, company)
    assert not any(secret in seen_by(client, match) for secret in points + missions)
    assert support.api_as(rival).get(f"/api/v1/armies/{company.pk}/").status_code == 404
    seal(second, lean)
    assert all(secret in seen_by(client, match) for secret in points)
    assert not any(secret in seen_by(client, match) for secret in missions)
    moves.choose_color(**second, color="red")
    assert "last stand" in seen_by(client, match)


def test_both_players_get_the_same_sheet(browser_of, revealed, second, owner, rival):
    moves.choose_color(**second, color="red")
    moves.pick_objective(**second, mission="outflank")
    pages = [browser_of(user).get(revealed.get_absolute_url()) for user in (owner, rival)]
    sheets = {support.without_random_ids(page.text).partition('id="match"')[2] for page in pages}
    assert len(sheets) == 1
    assert [
        (
            s.list.total,
            s.list.bid,
            s.color,
            s.list.faction.command_value,
            s.list.faction.tactical_points,
        )
        for s in pages[0].context["view"].sides
    ] == [(952, 48, "blue", 3, 6), (807, 193, "red", 3, 6)]
    assert "Objective: Outflank" in pages[0].text
    assert "order of placing terrain" in pages[0].text


def test_sealing_freezes_the_list(as_owner, match, first, second, company, lean, owner, squads):
    seal(first, company)
    writes.remove_unit(writes.WriteRequest(owner, company.pk), "hammer")
    writes.delete_army(writes.WriteRequest(owner, company.pk))
    support.publish_change(squads, "special.medic", price=60)
    seal(second, lean)
    assert as_owner.get(match.get_absolute_url()).context["view"].sides[0].list.total == 952


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"missions": []}, "not ready"),
        ({"settings": []}, "not ready"),
        ({"cap": 990}, "Its cap is 990"),
        ({"format": "open"}, "not in the Standard format"),
        ({"ruleset": "castles", "units": []}, "another game"),
    ],
)
def test_only_a_ready_list_on_the_agreed_terms_is_sealed(first, owner, match, changes, cause):
    with pytest.raises(ValidationError, match=cause):
        seal(first, create_army(owner, support.company(**changes)))
    assert not match.seats.first().sealed


def test_a_list_on_other_terms_can_be_copied_to_fit(first, owner, squads):
    support.publish_change(squads, "special.medic", price=6)
    newer = create_army(owner, support.company(cap=2000))
    with pytest.raises(ValidationError, match="edition 2"):
        seal(first, newer)
    copy = moves.prepare_list(**first, army_id=newer.pk)
    assert (copy.report.total, copy.design.cap) == (952, 1000)
    seal(first, copy.army)


def test_a_list_that_changed_unseen_is_not_sealed(first, company):
    with pytest.raises(ValidationError, match="changed since you looked"):
        moves.seal(**first, army_id=company.pk, revision=0)


def test_sealing_warns_if_the_opponent_can_read_the_army(as_owner, match, first, company, rival):
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    assert "rival can already read this army" in as_owner.get(match.get_absolute_url()).text
    with pytest.raises(ValidationError, match="rival can already read"):
        seal(first, company)
    seal(first, company, warned=True)
    assert match.seats.first().sealed


def test_sealing_warns_of_a_public_army(first, company):
    Army.objects.update(is_public=True)
    with pytest.raises(ValidationError, match="public or shared by link"):
        seal(first, company)


def test_moves_out_of_turn_change_nothing(match, first, second, company, lean):
    def refused(cause, move, **arguments):
        before = list(Match.objects.values()), list(match.seats.values())
        with pytest.raises((ValidationError, PermissionDenied), match=cause):
            move(**arguments)
        assert (list(Match.objects.values()), list(match.seats.values())) == before

    refused("sealed first", moves.choose_color, **first, color="red")
    refused("no sealed list", moves.unseal, **first)
    refused("opponent's move", moves.withdraw, **first | {"number": 2})
    seal(first, company)
    refused("already sealed", seal, turn=first, army=company)
    seal(second, lean)
    refused("revealed", moves.withdraw, **first)
    refused("revealed", moves.unseal, **first)
    refused("rival won the bid", moves.choose_color, **first, color="red")
    refused("Red or Blue", moves.choose_color, **second, color="green")
    moves.choose_color(**second, color="blue")
    refused("colors are final", moves.choose_color, **second, color="red")
    refused("owner is Red", moves.pick_objective, **second, mission="raid")
    refused("Blue's mission cards", moves.pick_objective, **first, mission="raid")
    moves.pick_objective(**first, mission="evacuate")
    refused("is set", moves.pick_objective, **first, mission="decapitate")


def test_withdrawing_reveals_nothing(browser_of, match, first, second, company, lean, rival):
    seal(first, company)
    moves.withdraw(**second)
    seen = seen_by(browser_of(rival), match)
    assert "rival withdrew" in seen
    assert "952" not in seen
    with pytest.raises(ValidationError, match="called off"):
        seal(second, lean)


def test_a_list_can_be_taken_back_before_the_reveal(match, first, second, company, lean):
    seal(first, company)
    moves.unseal(**first)
    seal(second, lean)
    assert Match.objects.get().stage == "sealing"


@pytest.mark.parametrize("drawn", [0, 1])
def test_a_tie_is_drawn_once(as_owner, match, first, second, company, rival, monkeypatch, drawn):
    draws = []
    monkeypatch.setattr("secrets.choice", lambda seats: draws.append(seats) or seats[drawn])
    seal(first, company)
    seal(second, create_army(rival, support.company()))
    monkeypatch.undo()
    ((*tied,),) = draws
    assert len(tied) == 2
    for _ in range(2):
        page = as_owner.get(match.get_absolute_url())
        assert f"{tied[drawn]} wins the bid" in page.text
        assert "settled at random" in page.text


def test_a_format_without_missions_is_set_with_the_colors(new_match, owner, rival):
    match = new_match(format="open", one_device=True)
    for number, figures in ((1, 1), (2, 2)):
        units = support.company()["units"][1 : 1 + figures]
        army = create_army(
            owner, {"ruleset": "squads", "format": "open", "cap": 1000, "units": units}
        )
        seal({"actor": owner, "match_id": match.pk, "number": number}, army)
    moves.choose_color(actor=owner, match_id=match.pk, number=1, color="red")
    assert Match.objects.get().stage == "set"


def test_on_one_device_the_screen_keeps_both_secrets(as_owner, owner, company):
    terms = {"name": "North", "other_name": "South", "one_device": "on"}
    url = submit(as_owner, "/matches/new/squads/1/", terms).url
    lean = create_army(owner, LEAN)

    def move(number, move, **data):
        page = as_owner.post(f"{url}seats/{number}/{move}/", data, follow=True)
        return support.without_random_ids(page.text)

    page = move(1, move="seal", army_id=company.pk, revision=1)
    assert "Pass the device to South" in page
    assert not any(secret in page for secret in ("952", "807", "Raid"))
    assert "952" not in support.without_random_ids(as_owner.get("/").text)
    assert (
        f'href="{url}">Back to the match'
        in as_owner.post(f"{url}seats/2/prepare/", follow=True).text
    )
    page = move(2, move="seal", army_id=lean.pk, revision=1)
    assert "South wins the bid" in page
    assert "Raid" not in page
    move(2, move="color", color="red")
    assert "Objective: Raid" in move(2, move="objective", mission="raid")


def test_a_visitor_joins_by_the_link_and_closes_it(browser_of, new_match):
    url = new_match().get_absolute_url()
    visitor, latecomer = browser_of(None), browser_of(None)
    assert "owner invites you" in visitor.get(url).text
    assert (
        "owner against &lt;b&gt;" in visitor.post(url + "join/", {"name": "<b>"}, follow=True).text
    )
    assert (latecomer.get(url).status_code, latecomer.post(url + "join/").status_code) == (404, 404)


@pytest.mark.parametrize("cap", ["0", "-1", "9999999", "many", ""])
def test_a_match_needs_a_sane_cap(as_owner, cap):
    assert "cap" in submit(as_owner, "/matches/new/squads/1/", {"cap": cap}).context["form"].errors
    assert not Match.objects.exists()


def test_an_unchanged_poll_is_empty_and_cheap(as_owner, match, django_assert_num_queries):
    with django_assert_num_queries(3):
        assert as_owner.get(f"/matches/{match.pk}/poll/?seen=1").status_code == 204
    assert as_owner.get(f"/matches/{match.pk}/poll/?seen=0").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_two_clicks_at_once_make_one_move(match, first, second, company, lean):
    def refusals(*jobs):
        return [type(result) for result in at_once(*jobs) if isinstance(result, Exception)]

    sealing = [partial(seal, first, company), partial(seal, second, lean)]
    assert refusals(*sealing, *sealing) == [ValidationError] * 2
    colors = [partial(moves.choose_color, **second, color=color) for color in ("red", "blue")]
    assert refusals(*colors) == [ValidationError]
    assert sorted(match.seats.values_list("color", flat=True)) == ["blue", "red"]


def test_sealing_warns_that_an_editor_sees_the_missions(first, company, rival):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    with pytest.raises(ValidationError, match=r"rival can edit this army.*sees its missions"):
        seal(first, company)


def test_on_one_device_the_original_of_a_sealed_copy_is_hidden_too(as_owner, new_match, owner):
    original = create_army(owner, support.company(cap=990))
    turn = {"actor": owner, "match_id": new_match(one_device=True).pk, "number": 1}
    seal(turn, moves.prepare_list(**turn, army_id=original.pk).army)
    for url in ("/", "/armies/"):
        assert "952" not in support.without_random_ids(as_owner.get(url).text)


def test_a_match_offers_every_army_with_the_fitting_ones_first(as_owner, match, owner, company):
    for number in range(35):
        create_army(owner, support.company(name=f"Spare {number}", cap=500, units=[]))

    def offered(**query):
        view = as_owner.get(match.get_absolute_url(), query).context["view"]
        return [candidate.army.name for candidate in view.candidates()]

    assert offered()[0] == "Third Company"
    assert len({*offered(), *offered(page=2)}) == 36
    assert offered(q="spare 0") == [f"Spare {number}" for number in (30, 20, 10, 0)]


def test_signing_in_from_a_waiting_match_comes_back_to_its_page(client, match):
    url = match.get_absolute_url()
    headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{url}"}
    assert (
        client.get(url + "poll/", headers=headers)["HX-Redirect"] == f"/accounts/login/?next={url}"
    )
