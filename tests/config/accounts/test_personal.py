import csv
import io
import json
import zipfile

import pytest
from django.apps import apps
from django.core import serializers
from django.http import Http404

from armies import writes
from armies.access.army_view import load_army
from armies.exports.files import ArmyFile
from armies.matches import moves
from armies.models import Army, Match, Role
from armies.writes import sharing
from campaigns.models import Campaign
from campaigns.writes.campaigns import claim_force
from config.accounts.personal.deletion import delete_account
from tests import support
from tests.campaigns.season import Season, did
from tests.support import PASSWORD, create_army

pytestmark = pytest.mark.both_databases


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_ledger_shows_a_rival_only_what_has_fought(browser_of, owner, rival, company, squads):
    season = Season(owner, squads, format="standard", cap=1000)
    season.admit(rival)
    alpha = season.army(company)["Alpha"]
    season.fight(
        did(alpha, wiped_out=True, roll=3), *season.outsiders(100, player=rival, name="=1+1")
    )
    mine, theirs = (
        rows_of(browser_of(u).get(f"{season.url}ledger.csv").getvalue()) for u in (owner, rival)
    )
    assert {row["Formation"] for row in theirs} == {"Alpha", "'=1+1 1"}
    assert "Bravo" in {row["Formation"] for row in mine}
    career = [row for row in mine if row["Formation"] == "Alpha"]
    assert (career[-1]["Cause"], career[-1]["Die"], career[-1]["Battle"]) == ("wipe-out", "3", "1")
    assert sum(int(row["Change"]) for row in career) == int(career[-1]["XP"]) == season.xp(alpha)


def test_the_archive_holds_all_that_is_ones_own_and_no_one_elses(
    as_owner, owner, rival, company, squads
):
    create_army(owner, support.company(name="../../Ñandú"))
    create_army(rival, support.company(name="Not mine"))
    squads.organizers.add(owner)
    Season(owner, squads)
    sharing.comment(actor=owner, army_id=company.pk, unit_pk=None, text="Hello", write_id="c")
    archive = zipfile.ZipFile(io.BytesIO(as_owner.get("/accounts/data.zip").content))
    folders = sorted(name.split("/")[0] for name in archive.namelist())
    assert folders == [
        "account.json",
        "armies",
        "armies",
        "campaigns",
        "games",
        "history",
        "history",
    ]
    assert all(name.count("/") <= 1 for name in archive.namelist())
    for name in archive.namelist():
        if name.startswith("armies/"):
            assert ArmyFile.read(archive.read(name), owner).report.total == 952
    account = json.loads(archive.read("account.json"))
    assert (account["email"], account["comments"][0]["text"]) == ("owner@example.com", "Hello")


def test_deleting_needs_the_password(as_owner, owner, company):
    assert "not your password" in as_owner.post("/accounts/delete/", {"password": "no"}).text
    assert as_owner.post("/accounts/delete/", {"password": PASSWORD}).url == "/"
    assert not Army.objects.exists()
    assert as_owner.get("/accounts/").status_code == 302


def test_deleting_breaks_nothing_of_anyone_elses(
    browser_of, owner, rival, organizer, company, squads
):
    owner.username = "ottoline"
    owner.save()
    shared, private, sealed = (create_army(owner, support.company(name=n)) for n in "ABC")
    for name, role in (("organizer", Role.VIEWER), ("rival", Role.EDITOR)):
        sharing.set_member(actor=owner, army_id=shared.pk, username=name, role=role)
    fork = writes.fork_army(actor=rival, army_id=shared.pk, link="").army
    season, alone = Season(owner, squads, format="standard", cap=1000), Season(owner, squads)
    alone.fight(*alone.army(private).values(), *alone.outsiders(10))
    season.admit(rival)
    alpha, (theirs,) = season.army(company)["Alpha"], season.outsiders(100, player=rival)
    season.fight(alpha, theirs)
    before = season.xp(alpha), season.xp(theirs)
    terms = {"actor": owner, "edition": squads.live, "format": "standard", "cap": 1000}
    played, waiting, _ = (moves.create_match(**terms) for key in "abc")
    for match in (played, waiting):
        moves.join(actor=rival, match_id=match.pk)
    for number, (player, army) in enumerate([(owner, sealed), (rival, fork)], 1):
        army_id = create_army(player, support.company()).pk if player == rival else army.pk
        moves.seal(actor=player, match_id=played.pk, number=number, army_id=army_id, revision=1)

    delete_account(owner)

    client, season.host = browser_of(rival), rival
    assert {Army.objects.get(pk=army.pk).owner for army in (shared, company)} == {rival}
    assert not Army.objects.filter(pk=private.pk).exists()
    assert Army.objects.get(pk=fork.pk).credit == "A by Former player"
    assert list(Campaign.objects.all()) == [season.row]
    assert (season.xp(alpha), season.xp(theirs)) == before
    season.fight(alpha, theirs)
    assert Match.objects.get(pk=waiting.pk).stage == "withdrawn"
    assert Match.objects.count() == 2
    pages = ["/", season.url, f"{season.url}manage/", f"{shared.get_absolute_url()}history/"]
    for page in [*pages, played.get_absolute_url(), alpha.force.get_absolute_url()]:
        assert client.get(page).status_code == 200
    everything = (row for model in apps.get_models() for row in model._default_manager.all())
    assert "ottoline" not in serializers.serialize("json", everything)


def test_the_only_site_owner_cannot_leave(site_owner):
    with pytest.raises(Exception, match="only owner"):
        delete_account(site_owner)


def test_a_leavers_force_can_be_claimed_only_anew_and_its_heir_keeps_editing(
    owner, rival, organizer, company, squads
):
    season = Season(organizer, squads, format="standard", cap=1000)
    season.admit(owner)
    force = season.army(company)["Alpha"].force
    used_link = force.claim
    sharing.set_member(actor=owner, army_id=company.pk, username="rival", role=Role.EDITOR)
    delete_account(owner)
    with pytest.raises(Http404):
        claim_force(actor=organizer, claim=used_link)
    force.refresh_from_db()
    claim_force(actor=organizer, claim=force.claim)
    assert load_army(rival, company.pk).role is Role.EDITOR


def test_a_match_that_waits_for_the_leaver_is_called_off(browser_of, owner, rival, company, squads):
    match = moves.create_match(actor=owner, edition=squads.live, format="standard", cap=1000)
    moves.join(actor=rival, match_id=match.pk)
    for number, army in enumerate([company, create_army(rival, support.company())], 1):
        moves.seal(actor=army.owner, match_id=match.pk, number=number, army_id=army.pk, revision=1)
    delete_account(owner)
    assert "Former player withdrew" in browser_of(rival).get(match.get_absolute_url()).text
