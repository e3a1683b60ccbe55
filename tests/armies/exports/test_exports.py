import csv
import io
import json
import re
from decimal import Decimal
from urllib.parse import unquote

import openpyxl
import pytest
import segno
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape
from hypothesis import HealthCheck, given, settings

from armies import writes
from armies.exports.files import ArmyFile, write_army
from armies.models import Army, Membership, Role
from campaigns.lists.readers import read_list
from rules.models import Ruleset
from tests import support
from tests.campaigns.season import Season, did
from tests.html_forms import submit
from tests.strategies import armies
from tests.support import create_army, large_company, sheet_of, without_random_ids

IMPORT = "/armies/import/"
FORMATS = ["txt", "md", "csv", "json", "html"]
FOREIGN = "Ñandú 第三 Рота 🐉"


def fetch(client, army, what, **query):
    return client.get(f"{army.get_absolute_url()}{what}", query)


def named(owner, *names, **changes):
    document = support.company(**changes)
    for unit, name in zip(document["units"], names, strict=False):
        unit["name"] = name
    return create_army(owner, document)


def preview(client, content):
    content = json.dumps(content).encode() if isinstance(content, dict) else content
    return client.post(IMPORT, {"file": SimpleUploadedFile("army.json", content)})


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(armies())
def test_export_then_import_gives_the_same_army_and_total(owner, every_game, drawn):
    key, design = drawn
    edition = Ruleset.objects.get(key=key).live
    first = writes.create_army(actor=owner, edition=edition, design=design)
    found = ArmyFile.read(write_army(sheet_of(first.army)), owner)
    copy = writes.create_army(actor=owner, edition=found.edition, design=found.design)
    second = sheet_of(copy.army)
    assert (second.design, second.army.edition) == (first.design, edition)
    assert second.report.total == first.report.total == found.recorded_total
    assert found.mismatches == []


def test_a_guest_imports_after_a_preview_and_only_once(client, as_owner, company):
    page = preview(client, fetch(as_owner, company, "export.json").content)
    assert "the very rules" in page.text
    assert Army.objects.count() == 1
    first, second = (submit(client, IMPORT, page=page) for _ in range(2))
    assert first.url == second.url
    assert sheet_of(Army.objects.get(owner__is_guest=True)).report.total == 952


def test_the_army_file_is_what_the_api_takes(as_owner, owner, company):
    document = fetch(as_owner, company, "export.json").json()
    assert support.api_as(owner).post("/api/v1/armies/", document).json()["total"] == "952"


def test_a_file_from_other_rules_shows_what_does_not_match_and_keeps_it(as_owner, company, squads):
    document = fetch(as_owner, company, "export.json").json() | {
        "edition_hash": "f" * 64,
        "edition": 9,
    }
    document["units"][1]["picks"].append({"option": "special.jet-pack"})
    document |= {"format": "siege", "settings": ["tech.tl2", "weather.rain"]}
    support.publish_change(squads, "special.medic", price=6)
    page = preview(as_owner, document)
    assert "does not have the edition" in page.text
    assert "Alpha: “special.jet-pack” is not in these rules." in page.text
    assert ("Alpha", 99, 100) in page.context["found"].units
    address = submit(as_owner, IMPORT, page=page).url
    for shown in ("", "print/", "table/", "export/", "export.csv", "history/"):
        assert as_owner.get(address + shown).status_code == 200
    assert "special.jet-pack" in as_owner.get(f"{address}export.json").text


def unit_with(**fields):
    return {"ruleset": "squads", "units": [{"type": "leader"} | fields]}


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"format_version": 2, "ruleset": "squads", "new": 1}, "from a newer version"),
        ({"ruleset": "chess"}, "the ruleset “chess”, which this site does not have"),
        ({"army": {}}, "names no ruleset"),
        (b"Name,Points", "not a Musterbook army file"),
        (b'{"ruleset": "squads" "cap": 1}', "damaged at line 1, column 22"),
        (b'{"cap": 1, "cap": 2}', "given twice"),
        (b'{"units": ' + b"[" * 100_000, "nested too deeply"),
        (unit_with(figures=-1), "units.0.figures"),
        (unit_with(figures=10**30), "units.0.figures"),
        (unit_with(type="x" * 90), "at most"),
        (unit_with(attached_to="nobody"), "No unit has the id"),
        (unit_with(picks=[{"option": "a.b", "quantity": 10**30}]), "A quantity can be at most"),
        (unit_with(picks=[{"option": "a.b", "params": {"\0": 1}}]), "is not a key"),
        (unit_with(colour="red"), "units.0.colour: There is no such field"),
    ],
    ids=range(14),
)
def test_a_bad_file_says_why_and_creates_nothing(client, rulesets, content, cause):
    page = preview(client, content)
    assert cause in " ".join(page.context["refusals"])
    assert not Army.objects.exists()


def test_a_file_cut_anywhere_says_that_it_is_cut_short(owner):
    whole = write_army(sheet_of(named(owner, FOREIGN, "\x01", name=FOREIGN))).strip()
    for length in range(1, len(whole)):
        with pytest.raises(Exception, match="cut short"):
            ArmyFile.read(whole[:length], owner)


@pytest.mark.parametrize("extension", FORMATS)
def test_other_scripts_survive_every_export_and_its_name(as_owner, owner, extension):
    army = named(owner, FOREIGN, name=f'{FOREIGN}/"a"\r\nb')
    response = fetch(as_owner, army, f"export.{extension}")
    assert FOREIGN in response.content.decode("utf-8-sig")
    assert (
        unquote(response["Content-Disposition"])
        == f"attachment; filename*=utf-8''{FOREIGN} a b.{extension}"
    )


def test_a_text_export_fences_names_and_reads_back_without_the_fences(as_owner, owner):
    army = named(owner, "Captain\u202e", "זאבים", name="Wolves\u202e")
    for extension in ("txt", "md"):
        response = fetch(as_owner, army, f"export.{extension}")
        assert "\u202e" not in response.text
        assert "\u200eזאבים\u200e" in response.text
        assert f'"Wolves.{extension}"' in response["Content-Disposition"]
        assert "\u200e" not in "".join(row.name for row in read_list(response.content).rows)


def test_names_stay_text(as_owner, owner):
    army = named(owner, "=1+1", "@everyone", "<script>alert(1)</script>", "**[a](http://b)** <@1>")
    rows = list(
        csv.reader(io.StringIO(fetch(as_owner, army, "export.csv").content.decode("utf-8-sig")))
    )
    assert [row[0] for row in rows[1:3]] == ["'=1+1", "'@everyone"]
    assert sum(Decimal(row[3]) for row in rows[1:]) == 952
    chat = fetch(as_owner, army, "export.md").text
    assert not re.search(r"@\w", chat)
    assert r"\*\*\[a\](http\://b)\*\*" in chat
    for page in ("export.html", "print/", "table/", "export/"):
        assert "<script>alert" not in fetch(as_owner, army, page).text


@pytest.mark.parametrize(
    ("size", "remark"), [(7, ""), (25, "Picks are left out"), (250, "more units")]
)
def test_the_chat_message_fits_and_says_what_it_left_out(as_owner, owner, size, remark):
    chat = fetch(as_owner, create_army(owner, large_company(size)), "export.md").text
    assert len(chat.encode("utf-16-le")) <= 4000
    assert remark in chat
    assert ("fit one message" in chat) == bool(remark)


def test_the_reference_has_only_the_rules_in_use(as_owner, company):
    rules = support.RULES["squads"]
    page = fetch(as_owner, company, "print/", part="reference").text
    assert rules.options["special.medic"].row.description in page
    assert "Infiltration" not in page
    assert "Alpha" not in page


@pytest.mark.parametrize("what", ["print/", "table/", "export.html", "export.txt", "export.md"])
def test_points_and_missions_can_be_left_off(as_owner, company, what):
    shown = fetch(as_owner, company, what, missions="on").text
    assert all(word in shown for word in ("952", "118", "Outflank"))
    hidden = without_random_ids(fetch(as_owner, company, what, points="off", missions="off").text)
    assert not any(word in hidden for word in ("952", "118", "Outflank"))


@pytest.mark.parametrize("what", ["print/", "table/", "export/", *(f"export.{e}" for e in FORMATS)])
def test_a_viewer_gets_neither_missions_nor_the_secret_link(browser_of, rival, company, what):
    Membership.objects.create(army=company, user=rival, role=Role.VIEWER)
    Army.objects.update(view_link="view-secret")
    text = fetch(browser_of(rival), company, what, missions="on", share="on").text.lower()
    assert "outflank" not in text
    assert "view-secret" not in text


@pytest.mark.parametrize(
    "what", ["print/", "table/", "export/", "export.html", "export.txt", "export.md"]
)
def test_the_owners_secrets_are_off_until_ticked(as_owner, company, what):
    Army.objects.update(view_link="view-secret")
    url = f"http://testserver{company.get_absolute_url()}view/?link=view-secret"
    code = escape(segno.make(url, error="l").svg_data_uri(border=2, light="#fff"))

    def secrets(**ticks):
        text = fetch(as_owner, company, what, **ticks).text
        return "Outflank" in text, "view-secret" in text or code in text

    assert secrets() == (False, False)
    assert secrets(missions="on") == (True, False)
    assert secrets(share="on") == (False, True)
    assert secrets(share="on", points="off") == (False, False)


def test_a_reader_by_link_passes_it_on_only_when_ticked(client, company):
    Army.objects.update(view_link="view-secret")
    assert "view-secret" not in fetch(client, company, "export.html", link="view-secret").text
    assert (
        "view-secret" in fetch(client, company, "export.html", link="view-secret", share="on").text
    )


def test_the_army_file_keeps_an_editors_missions(as_owner, company):
    assert (
        fetch(as_owner, company, "export.json").json()["missions"] == list(company.missions) != []
    )


def rows_of(response):
    return list(openpyxl.load_workbook(io.BytesIO(response.content)).active.iter_rows(min_row=2))


def test_the_workbook_comes_first_with_real_numbers_and_no_formula(as_owner, owner):
    army = named(owner, "=1+1", "007", "#N/A")
    page = fetch(as_owner, army, "export/").text
    assert page.index("export.xlsx") < page.index("export.csv")
    rows = rows_of(fetch(as_owner, army, "export.xlsx"))
    assert [row[0].value for row in rows[:3]] == ["=1+1", "007", "#N/A"]
    assert {row[0].data_type for row in rows} == {"s"}
    assert sum(row[3].value for row in rows) == 952


def test_a_ledger_is_a_workbook_until_it_is_too_long(as_owner, owner, company, squads, monkeypatch):
    season = Season(owner, squads, format="standard", cap=1000)
    season.army(company)
    url = f"{season.url}ledger.xlsx"
    assert {type(row[9].value) for row in rows_of(as_owner.get(url))} == {int}
    monkeypatch.setattr("campaigns.views.campaign.MAX_WORKBOOK_ROWS", 2)
    assert "Download it as CSV" in as_owner.get(url, follow=True).text


def test_only_members_get_the_campaign_on_paper(client, as_owner, owner, company, squads):
    season = Season(owner, squads, format="standard", cap=1000)
    alpha = season.army(company)["Alpha"]
    season.fight(did(alpha), *season.outsiders(100))
    Army.objects.update(is_public=True)
    standing = season.standing(alpha)
    page = fetch(as_owner, company, "print/").text
    assert f"{standing.rank.level.name}, {standing.career.xp} XP" in page
    assert all(f"<span>{award.name} " in page.replace("&#x27;", "'") for award in standing.awards)
    assert " XP" not in fetch(client, company, "print/").text


@pytest.mark.parametrize("size", [7, 60])
@pytest.mark.parametrize("what", ["print/", "table/", "export.csv"])
def test_queries_do_not_grow_with_the_army(as_owner, owner, django_assert_num_queries, size, what):
    army = create_army(owner, large_company(size))
    with django_assert_num_queries(4):
        fetch(as_owner, army, what)
