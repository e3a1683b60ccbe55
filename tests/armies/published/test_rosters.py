"""An army of a published game through the API, and as other programs' rosters."""

import io
import json
import zipfile
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armies.models import Army
from rules.catalogues import elements
from tests import fenland
from tests.fenland import army_of, count, zip_of
from tests.html_forms import pressing
from tests.support import api_as, edit, sheet_of, unit_url

# Six Wardens, two with bows, and a Great Pike with the scouts. It has the Reeve's old price.
ROSTER = b"""<?xml version="1.0" encoding="UTF-8"?>
<roster name="From afar" gameSystemId="fenland" gameSystemName="Fenland Raiders">
  <costs><cost typeId="pts" value="134.5"/></costs>
  <costLimits><costLimit typeId="pts" value="250.0"/></costLimits>
  <forces><force entryId="party" catalogueId="reed">
    <selections>
      <selection entryId="season" number="1"><selections>
        <selection entryId="mist" entryGroupId="seasons" number="1"/>
      </selections></selection>
      <selection entryId="reeve" name="Reeve" customName="Old Tam" number="1">
        <costs><cost typeId="pts" value="35"/></costs>
        <selections><selection entryId="reeve-spear::spear" number="1"/></selections>
      </selection>
      <selection entryId="wardens" number="1"><selections>
        <selection entryId="warden" number="4">
          <costs><cost typeId="pts" value="32"/></costs>
          <selections><selection entryId="warden-spear::spear" number="4"/></selections>
        </selection>
        <selection entryId="warden" number="2">
          <costs><cost typeId="pts" value="16"/></costs>
          <selections><selection entryId="warden-bow::bow" name="Bow" number="2">
            <costs><cost typeId="pts" value="4"/></costs>
          </selection></selections>
        </selection>
      </selections></selection>
    </selections>
    <forces><force entryId="scouts" catalogueId="bog"><selections>
      <selection entryId="pike" number="1">
        <costs><cost typeId="pts" value="37.5"/></costs></selection>
    </selections></force></forces>
  </force></forces>
</roster>"""
TOTAL = "139.5"  # 40 + 6 × 8 + 2 × 2 + 10 + 37.5
FORMS = {
    "ros": ROSTER,
    "utf-16": ROSTER.decode().replace("UTF-8", "UTF-16").encode("utf-16"),
    "rosz": zip_of({"From afar.ros": ROSTER}),
    "json": json.dumps({"roster": elements.read(ROSTER)[1]}).encode(),
}


@pytest.fixture
def api(published, owner):
    return api_as(owner)


def send(api, data, ruleset="fenland"):
    body = {"file": SimpleUploadedFile("roster", data), "ruleset": ruleset}
    return api.post("/api/v1/armies/import/", body, format="multipart")


def test_an_army_is_built_from_its_list_of_what_can_be_added(api):
    factions = api.get("/api/v1/rulesets/fenland/").json()["factions"]
    assert factions[0] == {"key": "bog-host", "name": "Bog Host"}
    body = {"ruleset": "fenland", "faction": "bog-host", "cap": 200}
    url = f"/api/v1/armies/{api.post('/api/v1/armies/', body).json()['id']}/"
    addable = api.get(url + "addable/").json()
    assert [(each["name"], each["category"], each["price"]) for each in addable] == [
        ("Bog Hag", "Leaders", "63"),
        ("Lurkers", "Troops", "45"),
        ("Great Pike", "Beasts", "37.5"),
    ]
    for each in addable:
        assert api.post(url + "units/", {"entry": each["entry"]}).status_code == 201
    army = api.get(url).json()
    assert (army["total"], army["legal"]) == ("145.5", True)
    assert army["costs"] == {"pts": "145.5", "Favor": "0"}


def test_our_own_games_have_that_list_too(api, company):
    addable = api.get(f"/api/v1/armies/{company.pk}/addable/").json()
    answer = api.post(f"/api/v1/armies/{company.pk}/units/", {"entry": addable[0]["entry"]})
    assert answer.status_code == 201
    assert sheet_of(company).report.total == 952 + int(addable[0]["price"])


@pytest.mark.parametrize(
    ("unit", "field"),
    [
        ({"entry": "hag"}, "entry"),
        ({"entry": "reeve", "force": "elsewhere"}, "force"),
        ({"entry": "reeve", "picks": [{"option": "banner"}]}, "picks.0.option"),
    ],
)
def test_a_unit_that_the_data_lacks_is_refused(api, owner, unit, field):
    answer = api.post(f"/api/v1/armies/{army_of(owner).pk}/units/", unit)
    assert (answer.status_code, answer.json()["errors"][0]["field"]) == (400, field)


@pytest.mark.parametrize("data", FORMS.values(), ids=FORMS)
def test_a_roster_is_repriced_and_each_difference_is_named(api, data):
    army = send(api, data).json()
    assert (army["name"], army["total"], army["cap"], army["legal"]) == (
        "From afar",
        TOTAL,
        250,
        True,
    )
    assert army["notices"] == [
        "Old Tam costs 40 here, and 35 in the file.",
        "The army costs 139.5 here, and 134.5 in the file.",
    ]


def test_without_a_limit_the_cap_holds_the_total(api):
    assert send(api, ROSTER.replace(b'"250.0"', b'"-1"')).json()["cap"] == 140


def test_what_the_data_lacks_is_kept_and_named(api):
    army = send(api, ROSTER.replace(b"warden-bow::bow", b"sling")).json()
    assert "Wardens: Bow is not in these rules." in army["notices"]
    assert not army["legal"]


@pytest.mark.parametrize(
    ("data", "ruleset", "cause"),
    [
        (ROSTER[:-9], "fenland", "cut short"),
        (ROSTER.replace(b'"fenland"', b'"moor"'), "fenland", "This roster is for"),
        (ROSTER.replace(b'"bog"', b'"marsh"'), "fenland", "no faction"),
        (fenland.files()["bog-host.cat"], "fenland", "not a roster"),
        (ROSTER, "squads", "does not take rosters"),
    ],
    ids=["short", "other game", "other faction", "catalogue", "own game"],
)
def test_a_roster_that_cannot_be_used_says_why(api, data, ruleset, cause):
    answer = send(api, data, ruleset)
    assert answer.status_code == 400
    assert cause in answer.text
    assert not Army.objects.exists()


def test_the_import_page_finds_the_game_and_the_army_can_be_edited(as_owner, published):
    preview = as_owner.post(
        "/armies/import/", {"file": SimpleUploadedFile("a.rosz", FORMS["rosz"])}
    )
    assert "134.5" in preview.text
    as_owner.post(*pressing(preview, "Import the army"))
    army = Army.objects.get()
    edit(as_owner, army.units.get(entry="wardens").get_absolute_url(), count("banner"), "1")
    assert sheet_of(army).report.total == 139.5 + 5


def test_an_exported_roster_has_whole_counts_and_comes_back_the_same(api, as_owner):
    url = f"/armies/{send(api, ROSTER).json()['id']}/"
    archive = zipfile.ZipFile(io.BytesIO(as_owner.get(url + "export.rosz").getvalue()))
    data = archive.read("From afar.ros")
    assert data == api.get(f"/api/v1{url}roster/").getvalue()
    root = ElementTree.fromstring(data)
    assert root.tag == "{http://www.battlescribe.net/schema/rosterSchema}roster"
    bows = root.find(".//{*}selection[@entryId='warden-bow::bow']")
    assert (bows.get("number"), bows.find("{*}costs/{*}cost").get("value")) == ("2", "4")
    again = send(api, data).json()
    assert (again["total"], again["legal"], again["notices"]) == (TOTAL, True, [])


def test_an_army_file_keeps_forces_and_picks(api, as_owner):
    first = Army.objects.get(pk=send(api, ROSTER).json()["id"])
    file = SimpleUploadedFile("a.json", as_owner.get(f"/armies/{first.pk}/export.json").getvalue())
    as_owner.post(*pressing(as_owner.post("/armies/import/", {"file": file}), "Import the army"))
    assert sheet_of(Army.objects.exclude(pk=first.pk).get()).design == sheet_of(first).design


def test_a_unit_is_copied_to_another_army(as_owner, published, owner):
    first = army_of(owner, "wardens")
    second = army_of(owner, "reeve", name="Second")
    as_owner.post(*pressing(as_owner.get(unit_url(first, "wardens") + "copy/"), "Copy to"))
    assert (sheet_of(second).report.total, sheet_of(second).report.legal) == (80, True)


def roster_of(selections):
    force = (
        f'<force entryId="party" catalogueId="reed"><selections>{selections}</selections></force>'
    )
    return f'<roster gameSystemId="fenland"><forces>{force}</forces></roster>'.encode()


def selection(entry, number, *inside):
    held = f"<selections>{''.join(inside)}</selections>"
    return f'<selection entryId="{entry}" name="It" number="{number}">{held}</selection>'


def test_what_does_not_go_evenly_among_models_is_dealt_out(api):
    arms = selection("warden-spear::spear", 9), selection("warden-net::net", 1)
    wardens = selection("wardens", 2, selection("warden", 10, *arms), selection("banner", 0))
    army = send(api, roster_of(wardens)).json()
    assert [unit["total"] for unit in army["units"]] == [str(5 * 8), str(5 * 8 + 3)]
    assert [problem for problem in army["problems"] if problem["unit"]] == []
    assert "It is left out, since its number is 0." in army["notices"]


@pytest.mark.parametrize(("children", "cause"), [(999, "at most 150 picks"), (140, "too many")])
def test_a_roster_that_would_take_long_to_deal_out_is_refused(api, children, cause):
    inside = (selection("warden", number + 1) for number in range(children))
    assert cause in send(api, roster_of(selection("wardens", 1000, *inside))).text


def test_an_export_keeps_what_is_flagged_and_stays_well_formed(api, as_owner, owner):
    army = army_of(owner, "reeve")
    edit(as_owner, unit_url(army, "reeve"), count("charm"), "1")
    edit(as_owner, army.get_absolute_url(), "notes", "From\x0bWord")
    edit(as_owner, army.get_absolute_url(), "faction", "bog-host")
    root = ElementTree.fromstring(api.get(f"/api/v1/armies/{army.pk}/roster/").getvalue())
    assert root.find("{*}customNotes").text == "From Word"
    reeve = root.find(".//{*}selection[@entryId='reeve']")
    assert [each.get("name") for each in reeve.iterfind(".//{*}selection")] == [
        "Spear",
        "Eel-skin charm",
    ]


def test_the_import_page_asks_which_of_two_copies_prices_a_roster(as_owner, published):
    dearer = zip_of(fenland.files(fenland.DEARER_WARDENS))
    fenland.import_archive(dearer, "--publish", "--public", key="dearer")

    def preview(**fields):
        return as_owner.post("/armies/import/", {"file": SimpleUploadedFile("a", ROSTER), **fields})

    assert "more than once" in preview().text
    assert preview(game="dearer").context["found"].report.total == 139.5 + 6


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ([{"id": a, "entry": "reeve", "attached_to": b} for a, b in ("ab", "ba")], "cannot join"),
        ([{"entry": "reeve", "picks": [{"option": "charm"}] * 150}] * 21, "at most 3,000 picks"),
    ],
    ids=["attached to each other", "too large"],
)
def test_an_army_that_no_page_could_make_is_refused(api, units, cause):
    body = {"ruleset": "fenland", "faction": "reed-wardens", "units": units}
    answer = api.post("/api/v1/armies/", body)
    assert answer.status_code == 400
    assert cause in answer.text
