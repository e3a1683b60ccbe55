"""The header's lists, and what the home page says is waiting."""

import re

import pytest

from armies.matches import moves
from armies.models import Membership, Role
from tests.campaigns.season import Season
from tests.open_page import OpenPage
from tests.support import create_army, edit, unit_url

pytestmark = pytest.mark.both_databases


def waiting(client):
    section = client.get("/").text.partition('class="rows tasks"')[2].partition("</ul>")[0]
    return [" ".join(text.split()) for text in re.findall(r"(?s)<a [^>]*>(.*?)</a>", section)]


@pytest.fixture
def new_match(owner, squads):
    def new(name):
        terms = {"edition": squads.live, "format": "standard", "cap": 1000}
        return moves.create_match(actor=owner, name=name, **terms)

    return new


def test_every_match_is_listed_and_can_be_found(as_owner, new_match, browser_of, rival):
    made = [new_match(f"Player {number}x") for number in range(35)]

    def listed(client=as_owner, **query):
        return [table.match for table in client.get("/matches/", query).context["matches"]]

    assert listed() + listed(page=2) == made[::-1]
    assert listed(q="squads 34X") == [made[34]]
    assert listed(browser_of(rival)) == listed(browser_of(None)) == []


def test_armies_campaigns_and_games_are_searched(as_owner, owner, company, squads):
    keep = create_army(owner, {"ruleset": "castles", "format": "open", "cap": 9, "name": "Keep"})
    season = Season(owner, squads)

    def found(url, words):
        return list(as_owner.get(url, {"q": words}).context["page"])

    assert found("/armies/", "mortar") == found("/armies/", "third SQUADS") == [company]
    assert (found("/armies/", "castles"), found("/armies/", "%")) == ([keep], [])
    assert [member.campaign for member in found("/campaigns/", "wint")] == [season.row]
    assert found("/campaigns/", "summer") == []
    assert found("/rules/", "squa") == [squads]
    assert "Nothing matches “&lt;b&gt;”" in as_owner.get("/rules/", {"q": "<b>"}).text


def test_a_list_to_seal_and_a_new_comment_wait(
    as_owner, owner, rival, company, new_match, browser_of
):
    assert waiting(as_owner) == []
    match = new_match("North")
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    edit(browser_of(rival), company.get_absolute_url() + "comments/", "text", "More guns")
    assert waiting(as_owner) == ["Seal a list", "Read 1 new comment"]
    moves.seal(
        actor=owner, match_id=match.pk, number=1, army_id=company.pk, revision=1, warned=True
    )
    OpenPage(as_owner, company.get_absolute_url())
    assert waiting(as_owner) == []


def test_a_report_a_die_and_a_reorganization_wait(
    as_owner, owner, rival, company, squads, browser_of
):
    season = Season(rival, squads, format="standard", cap=1000)
    season.admit(owner)
    alpha = season.army(company)["Alpha"]
    season.fight(alpha)
    assert waiting(as_owner) == waiting(browser_of(rival)) == []
    season.fight(alpha, actor=owner)
    edit(as_owner, unit_url(company, "alpha"), "table:armor", "armor.heavy")
    edit(as_owner, company.get_absolute_url(), "unit:recruit", "line")
    assert waiting(as_owner) == ["Throw the starting die of 1 formation", "Reorganize Alpha"]
    assert waiting(browser_of(rival)) == ["Confirm the report by owner"]
