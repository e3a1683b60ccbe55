"""Lists as hosts are handed them, on the page and through the API."""

import json
import random
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.lists.readers import read_list
from campaigns.models import Force
from rules.engine.schema.exact import show
from tests.html_forms import fields_of, pressing
from tests.support import HERE, api_as

PASTED = HERE / "examples/pasted"
EXPECTED = json.loads((PASTED / "expected.json").read_text())
LISTS = [name for name, case in EXPECTED.items() if "formations" in case]
NOTICES = {
    "api-hides-mismatch.ros": "The list says 480 points, but its formations add up to 95.",
    "code-page.csv": "The file is read as Central European.",
    "own-text-export.txt": "belong to no formation, and are left out: “Support cards",
    "sheet-hidden-first.xlsx": "Only the sheet “My army” is read, and not “Prices”.",
    "sheet-unknown-kind.csv": "“Aircraft”: no such kind here, so it is taken as Ground.",
}


@pytest.fixture
def enlist(season, as_owner):
    return lambda **data: as_owner.post(season.url + "enlist/", data)


def upload(data):
    return SimpleUploadedFile("list", data)


def confirmed(client, preview, **changes):
    url, fields = pressing(preview, "Enlist these")
    fields = fields | {"name": "Ours"} | changes
    assert client.post(url, {k: v for k, v in fields.items() if v is not None}).status_code == 302
    formations = Force.objects.get(name="Ours").formations.order_by("pk")
    return [[each.name, str(int(each.first_points))] for each in formations]


def without_counts(formations):
    return [[name.removeprefix("5x ").removeprefix("6x "), points] for name, points in formations]


@pytest.mark.parametrize("name", LISTS)
def test_each_sample_on_the_page_and_through_the_api(name, season, owner, as_owner, enlist):
    case, data = EXPECTED[name], (PASTED / name).read_bytes()
    is_pasted = case["give_to"].endswith("pasted")
    preview = enlist(text=data.decode()) if is_pasted else enlist(file=upload(data))
    assert without_counts(confirmed(as_owner, preview)) == case["formations"]

    url = f"/api/v1{season.url}forces/"
    force = api_as(owner).post(url, {"file": upload(data)}, format="multipart").json()
    formations = [[each["name"], each["points"]] for each in force["formations"]]
    assert without_counts(formations) == case["formations"]
    assert force["name"] == case.get("force", force["name"])
    assert force["notices"] == preview.context["page"].source.notices
    assert [NOTICES[name] in each for each in force["notices"]] == [True] * (name in NOTICES)


def test_a_remark_names_the_supreme_commander():
    rows = read_list((PASTED / "epic-annotated.txt").read_bytes()).rows
    assert [row.name for row in rows if row.has_commander] == ["RIFLE COMPANY"]


def test_a_tick_changes_how_a_line_is_taken(as_owner, enlist):
    preview = enlist(text="Fen Warden 95\n  Eel Cart 60\nPunt Gunners 120")
    assert "Part of the formation above" in preview.text
    changes = {"form-1-included": None, "form-2-included": "on"}
    assert confirmed(as_owner, preview, **changes) == [["Fen Warden", "95"], ["Eel Cart", "60"]]


def test_every_guess_at_an_encoding_is_a_notice():
    data = "Name;Points\nJäger;120\n".encode("cp1252")
    assert read_list(data).notices == ["The file is read as Western European. Check its names."]
    assert read_list(data, "cp1252").notices == []
    roster = '{"forces": [{"selections": [{"name": "Jäger"}]}]}'.encode("cp1252")
    assert "The file is read as" in " ".join(read_list(roster).notices)


def test_xml_may_declare_an_east_asian_encoding():
    text = (PASTED / "declared-encoding.ros").read_bytes().decode("cp1250")
    text = re.sub(r"(?i)windows-1250", "Shift_JIS", text).replace("Střelci", "足軽")
    assert read_list(text.encode("shift_jis", errors="replace")).rows[0].name == "足軽"


def test_a_large_file_that_is_no_list_is_refused(enlist):
    page = enlist(file=upload(b"%PDF-1.4\n" + random.Random(1).randbytes(900_000)))
    assert "The file is not text" in page.text


def test_unicode_is_offered_no_other_encoding(enlist):
    for text in ("Épée, 5", "2x Tank - 150 each"):
        assert "encoding" not in fields_of(enlist(file=upload(text.encode())))


def test_pasted_xml_is_text_whatever_it_declares(as_owner, enlist):
    text = (PASTED / "declared-encoding.ros").read_bytes().decode("cp1250")
    assert confirmed(as_owner, enlist(text=text)) == [["Střelci", "120"]]


def test_a_line_stays_text(enlist):
    assert "<img src=x" not in enlist(text="<img src=x> 95\n<img src=x>").text


@pytest.mark.parametrize("extension", ["txt", "md", "csv", "json", "html"])
def test_our_own_exports(as_owner, company, extension):
    answer = as_owner.get(f"{company.get_absolute_url()}export.{extension}")
    listing = read_list(answer.content)
    priced = [
        unit["total"]
        for unit in json.loads(as_owner.get(f"{company.get_absolute_url()}export.json").content)[
            "units"
        ]
    ]
    assert sorted(show(row.points) for row in listing.formations) == sorted(priced)
    (notice,) = listing.notices
    assert notice.startswith("These points belong to no formation")
    assert listing.name == ("" if extension == "csv" else company.name)
