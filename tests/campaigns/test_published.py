"""A published game's armies in a match and in a campaign. tests/fenland.py has the prices."""

import io
import zipfile

import pytest
from django.urls import reverse

from armies.matches import moves
from tests.campaigns.season import Season
from tests.fenland import army_of, count
from tests.html_forms import submit
from tests.rules.workbench import Workbench
from tests.support import api_as, edit, unit_url


@pytest.fixture
def season(published, squads, site_owner, browser_of):
    bench = Workbench(browser_of(site_owner), published)
    submit(
        bench.client, reverse("admin:campaign-rules", args=[published.pk]), {"original": squads.pk}
    )
    bench.publish()
    return Season(site_owner, published, cap=300)


def test_a_sealed_list_is_hidden_until_both_are_in(published, owner, rival, browser_of):
    armies = (
        army_of(owner, "reeve", "wardens"),
        army_of(rival, "hag", "lurkers", faction="bog-host"),
    )
    match = moves.create_match(actor=owner, edition=published.live, format="standard", cap=300)
    moves.join(actor=rival, match_id=match.pk)
    seen = []
    for number, army in enumerate(armies, 1):
        moves.seal(
            actor=army.owner,
            match_id=match.pk,
            number=number,
            army_id=army.pk,
            revision=1,
            warned=True,
        )
        seen.append("5× Warden" in browser_of(rival).get(match.get_absolute_url()).text)
    assert seen == [False, True]


def test_units_are_formations_and_settings_are_not(season, owner):
    season.admit(owner)
    formations = season.army(army_of(owner, "reeve", "wardens"))
    points = {name: season.standing(each).points for name, each in formations.items()}
    assert points == {"Reeve": 40, "Wardens": 40}


def test_a_formation_that_grows_after_a_battle_must_reorganize(season, owner, as_owner):
    season.admit(owner)
    army = army_of(owner, "reeve", "wardens")
    wardens = season.army(army)["Wardens"]
    (enemy,) = season.outsiders(100)
    battle = season.fight(wardens, enemy)
    edit(as_owner, unit_url(army, "wardens"), count("warden"), "8")
    standing = season.standing(wardens)
    assert standing.points == 8 * 8
    assert api_as(owner).get(f"/api/v1/formations/{wardens.pk}/").json()["must_reorganize"]
    pages = [
        season.url,
        f"{season.url}battles/{battle.pk}/",
        f"{season.url}ledger.csv",
        f"{wardens.force.get_absolute_url()}print/",
        wardens.get_absolute_url(),
        f"{wardens.get_absolute_url()}reorganization/",
        f"{army.get_absolute_url()}stakes/",
    ]
    assert [as_owner.get(page).status_code for page in pages] == [200] * len(pages)


def test_ones_data_holds_such_an_army(published, owner, as_owner):
    army_of(owner, "reeve")
    archive = zipfile.ZipFile(io.BytesIO(as_owner.get("/accounts/data.zip").getvalue()))
    (name,) = (name for name in archive.namelist() if name.startswith("armies/Watch"))
    assert b'"reeve-spear::spear"' in archive.read(name)
