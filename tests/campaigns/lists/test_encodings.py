"""Bytes to text: the guess, and the select that changes it."""

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from armies.exports.files import ArmyFile
from campaigns.models import Force
from config.lib.text import decode, decode_unicode, guess_encoding, languages_of
from tests.html_forms import fields_of, pressing
from tests.support import HERE, api_as

BALTIC = "Name;Points\nŠaulių būrys;120\nRaitelių būrys;90\n".encode("cp1257")


@pytest.fixture
def enlist(season, as_owner):
    def enlist(data, language="en-GB,en;q=0.9"):
        fields = {"file": SimpleUploadedFile("list", data)}
        return as_owner.post(season.url + "enlist/", fields, headers={"Accept-Language": language})

    return enlist


@pytest.mark.parametrize(
    ("header", "name", "encoding"),
    [
        ("it-IT,it;q=0.9,en;q=0.8", "Unità", "cp1252"),
        ("en-US,en;q=0.5", "Nazgûl", "cp1252"),
        ("fr,ru;q=0", "Pièce", "cp1252"),
        ("cs,en;q=0.8", "Pičce", "cp1250"),
        ("en-US,pl;q=0.8", "Łucznicy", "cp1250"),
        ("lt", "Šaulių būrys", "cp1257"),
        ("ru,de", "Лучники", "cp1251"),
        ("ru,de", "Große Jäger", "cp1252"),
        ("zh-TW", "弓箭手與騎兵", "cp950"),
        ("th", "พลธนู", "cp874"),
        ("ru", "Nazgûl", "utf-8"),
        ("ja", "Nazgûl", "utf-16"),
        ("*", "Лучники", "cp1251"),
        ("", "Лучники", "cp1251"),
        (";;nonsense", "Лучники", "cp1251"),
    ],
)
def test_the_readers_languages_decide_the_code_page(rf, header, name, encoding):
    text = f"Name;Points\r\n{name};120\r\n"
    data = text.encode(encoding)
    languages = languages_of(rf.get("/", headers={"Accept-Language": header}))
    assert decode(data, guess_encoding(data, languages)) == text


def test_the_api_guesses_by_language_and_takes_an_encoding(season, owner):
    def first_name(language, **fields):
        body = {"file": SimpleUploadedFile("list", BALTIC), **fields}
        url, headers = f"/api/v1{season.url}forces/", {"Accept-Language": language}
        answer = api_as(owner).post(url, body, format="multipart", headers=headers)
        return answer.json()["formations"][0]["name"]

    assert first_name("lt") == "Šaulių būrys"
    assert first_name("en", encoding="cp1257") == "Šaulių būrys"


def test_the_page_names_the_code_page_of_the_readers_language(enlist):
    fields = fields_of(enlist(BALTIC, "lt"))
    assert (fields["encoding"], fields["form-0-name"]) == (["cp1257"], ["Šaulių būrys"])


def test_choosing_an_encoding_keeps_what_was_typed(as_owner, enlist):
    url, fields = pressing(enlist(BALTIC), "Read again")
    typed = {"name": "Ours", "form-0-points": "125", "form-1-name": "Riders"}
    added = {"form-2-included": "on", "form-2-name": "Scouts", "form-2-points": "40"}
    page = as_owner.post(url, fields | typed | added | {"encoding": "cp1257"})
    assert not Force.objects.exists()

    as_owner.post(*pressing(page, "Enlist these"))
    formations = Force.objects.get(name="Ours").formations.order_by("pk")
    assert [(each.name, each.first_points) for each in formations] == [
        ("Šaulių būrys", 125),
        ("Riders", 90),
        ("Scouts", 40),
    ]


def test_a_file_that_could_not_be_decoded_can_be_read_again(as_owner, enlist):
    refused = enlist("Name;Points\nŤažká jazda;120\n".encode("cp1250"))
    assert "Line 2 cannot be read as Western European" in refused.text
    url, fields = pressing(refused, "Read again")
    page = as_owner.post(url, fields | {"encoding": "cp1250"})
    assert fields_of(page)["form-0-name"] == ["Ťažká jazda"]


def test_a_new_file_or_a_paste_goes_before_the_file_that_was_refused(as_owner, enlist):
    url, fields = pressing(enlist("Ťažká jazda 120".encode("cp1250")), "Preview the")
    page = as_owner.post(url, fields | {"file": SimpleUploadedFile("list", "Épée 5".encode())})
    assert fields_of(page)["form-0-name"] == ["Épée"]
    page = as_owner.post(url, fields | {"text": "Jäger 5"})
    assert fields_of(page)["form-0-name"] == ["Jäger"]


def test_xml_is_read_as_it_declares_in_any_language(enlist):
    fields = fields_of(enlist((HERE / "examples/pasted/declared-encoding.ros").read_bytes()))
    assert fields["form-0-name"] == ["Střelci"]
    assert "encoding" not in fields


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_our_own_formats_are_read_in_any_unicode(encoding):
    text = '{"name": "Jäger\u200b"}'
    assert decode_unicode(text.encode(encoding)) == text


def test_an_army_file_in_a_code_page_is_refused(owner):
    with pytest.raises(ValidationError, match=r"Line 2 cannot be read as Unicode.*as UTF-8"):
        ArmyFile.read('{\n"name": "Jäger"}'.encode("cp1252"), owner)


def test_choosing_another_column_keeps_what_was_typed(season, as_owner):
    text = "Name,Points,With upgrades\nRifles,100,130\nGuns,200,240"
    page = as_owner.post(season.url + "enlist/", {"text": text})
    page = as_owner.post(*pressing(page, "More rows"))
    url, fields = pressing(page, "Read with these columns")
    chosen = {page.context["page"].source.columns[2]["name"]: "Points"}
    page = as_owner.post(url, fields | chosen | {"form-1-name": "Big guns"})
    rows = [(row["name"].value(), row["points"].value()) for row in page.context["page"].rows]
    assert rows[:2] == [("Rifles", "130"), ("Big guns", "240")]
    twice = {each["name"]: "Points" for each in page.context["page"].source.columns[1:]}
    url, fields = pressing(page, "Read with these columns")
    refused = as_owner.post(url, fields | twice)
    assert "Both read as Points" in refused.text
    assert fields_of(refused)["form-1-name"] == ["Big guns"]
