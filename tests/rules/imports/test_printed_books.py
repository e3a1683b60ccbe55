"""A book's tables go in as they are printed, and come back through the workbook."""

import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules import engine
from rules.drafts.creating import create_ruleset
from rules.models import Visibility
from tests.rules.workbench import Workbench
from tests.support import PACKS, ROOT, formation

pytestmark = pytest.mark.slow

CLANS = """Clan Hosts
\tCost\t
Type\tCore Units\tSmall\tGreat\tVast\tExtra Units
Levy\tOne Thane and five Spears\t100\t180\t250\t\
Add any number of the following units for +15 points each: Spears and an optional Hound, Carts \
Add up to two Thanes for +30 points each \
Add up to one Seer character to a Cart or Tower unit for +40 points
Outriders\tAny three of the following units: Horse, Cart\t90\t160\tn/a\t\
Add any number of Carts for +20 points each Add between two and three Guards for +50 points each
0–1 Longship\tOne Longship\t120\tn/a\tn/a\tReplace the Longship with a Dragonship for +60 points

Giants
(A third of the points at most.)
\tCost\t
Type\tCore Units\tSmall\tGreat\tVast\tExtra Units
Tower\tOne Tower\t300\tn/a\tn/a\tNone
"""
COMPANIES = """Companies
Formation\tUnits\tUpgrades\tCost
Foot\tSix Archers plus wagons\tOfficer, Engines, Longbows, Guards, Mail\t100 points
(add two Mules or Oxen)\t(+10 or +15 points)
(replace one Archer with a Piper)\t(Free)
"""
UPGRADES = """Upgrade\tUnits\tCost
Officer\tAdd any one of the following characters to the formation: Thane, Seer\t+50 points
Engines\tAdd up to two Catapults or Rams\t+30 points each
Longbows\tGive up to nine Archer units Longbows\t+2 points each
Guards\tAdd between two and three Guards for +50 points each\t
Wagons\tAdd enough Wagons to carry the formation, carrying 4 each\t+5 points each
Mail\tSave -1, +1 Weight\t1 point per model
"""


@pytest.fixture
def bench(browser_of, owner):
    return Workbench.of_a_new_game(browser_of(owner), "Sagas")


@pytest.fixture
def clans(bench):
    return bench.add_faction("Clans")


def quote(rules, entry, *picks):
    return engine.quote(rules, (), engine.Unit.from_document(formation(entry, *picks)))


def verdict(rules, entry, *picks):
    found = quote(rules, entry, *picks)
    return found.total, found.legal


def workbook_of(bench, faction):
    url = reverse("admin:faction-download", args=[bench.ruleset.pk, faction.key])
    return SimpleUploadedFile("faction.xlsx", bench.client.get(url).content)


def check_the_clans(rules):
    great = "levy", "size.great"
    found = quote(rules, *great, ("upgrades.carts", 2), ("upgrades.seer", 2))
    assert (found.total, found.legal) == (180 + 2 * 15 + 2 * 40, True)
    assert found.contents == {"thane": 2, "spears": 10, "carts": 2, "seer": 2}
    assert verdict(rules, *great, ("upgrades.thanes", 4)) == (180 + 4 * 30, True)
    assert not quote(rules, "levy", "size.small", ("upgrades.thanes", 3)).legal
    assert not quote(rules, *great, "upgrades.seer").legal  # she has no cart to ride
    spears = "upgrades.spears", 2
    assert verdict(rules, *great, spears, ("upgrades.hound", 2)) == (180 + 2 * 15, True)
    assert not quote(rules, *great, spears, ("upgrades.hound", 3)).legal

    riders = "outriders", "size.great", ("outriders-units.horse", 6)
    assert verdict(rules, *riders, "upgrades.carts") == (160 + 20, True)
    assert verdict(rules, *riders, ("upgrades.guards", 3)) == (160 + 3 * 50, True)
    assert not quote(rules, *riders, "upgrades.guards").legal
    assert "size.vast" not in rules.unit_types["clans.outriders"].options

    ship = quote(rules, "longship", "upgrades.dragonship")
    assert (ship.total, ship.legal, ship.contents) == (180, True, {"dragonship": 1})
    assert verdict(rules, "tower") == (300, True)
    assert rules.entries["clans.tower"].row.categories == ("giants",)


def test_sizes_and_the_upgrades_within_a_row_go_in_with_one_paste(bench, clans):
    bench.paste(clans, "entries", CLANS)
    check_the_clans(bench.publish())
    assert bench.preview(clans, "entries", text=CLANS).context["plan"].changes == []


def test_what_was_pasted_goes_through_a_workbook_into_another_game(bench, clans, browser_of, owner):
    bench.paste(clans, "entries", CLANS)
    other = Workbench.of_a_new_game(browser_of(owner), "Eddas")
    other.apply(other.preview(other.add_faction("Clans"), "", file=workbook_of(bench, clans)))
    check_the_clans(other.publish())


def test_the_guides_table_of_sizes_works_as_written(bench, clans):
    guide = (ROOT / "docs/army-books.md").read_text()
    bench.paste(
        clans, "entries", guide.partition("## Enter units that come in sizes")[2].split("```")[1]
    )
    assert verdict(bench.publish(), "levy", "size.great", ("upgrades.thanes", 4)) == (300, True)


def test_new_costs_for_sizes_leave_the_upgrades_alone(bench, clans):
    bench.paste(clans, "entries", CLANS)
    bench.paste(clans, "entries", "Name;Cost (Small);Cost (Great);Cost (Vast)\nLevy;110;200;280\n")
    assert verdict(bench.publish(), "levy", "size.vast", "upgrades.carts") == (280 + 15, True)


def test_a_sentence_that_is_added_later_grows_with_the_size_too(bench, clans):
    bench.paste(clans, "entries", CLANS)
    bench.change(
        clans.entries.get(key="levy"), may_take="any Size\nAdd up to one Bard for 5 points"
    )
    assert verdict(bench.publish(), "levy", "size.vast", ("upgrades.bard", 3)) == (250 + 15, True)


def test_sizes_that_are_headed_with_numbers_multiply_by_them(bench, clans):
    bench.paste(clans, "entries", "Name;Models;Cost: 5;Cost: 20\nLevy;5 Spears;30;100\n")
    found = quote(bench.publish(), "levy", "size.20")
    assert (found.total, found.models) == (100, 20)


@pytest.mark.parametrize("first", ["entries", "options"])
def test_a_table_of_upgrades_with_choices_in_either_order(bench, clans, first):
    pastes = {"entries": COMPANIES, "options": UPGRADES}
    bench.paste(clans, first, pastes.pop(first))
    bench.paste(clans, *pastes.popitem())
    bench.paste(clans, "datasheets", "Name,Save,Weight\nArchers,5+,2\n", kind="Unit")
    rules = bench.publish()
    assert verdict(rules, "foot", "officer.seer", "upgrades.piper") == (150, True)
    assert not quote(rules, "foot", "officer.seer", "officer.thane").legal
    assert verdict(rules, "foot", "engines.rams", "engines.catapults") == (160, True)
    assert not quote(rules, "foot", ("engines.rams", 2), "engines.catapults").legal
    assert verdict(rules, "foot", ("upgrades.longbows", 6)) == (112, True)
    assert not quote(rules, "foot", ("upgrades.longbows", 7)).legal
    assert verdict(rules, "foot", ("upgrades.guards", 3), "upgrades.wagons") == (250 + 3 * 5, True)
    oxen = quote(rules, "foot", "mules-oxen-for-foot.oxen")
    assert (oxen.total, oxen.contents["oxen"], oxen.models) == (115, 2, 8)
    assert verdict(rules, "foot", "upgrades.mail") == (106, True)
    mailed = engine.Unit("clans.foot", 1, (engine.Pick("upgrades.mail"),))
    changes = engine.profile(rules, (), mailed).changes
    assert {each.column: each.text for each in changes} == {"Save": "4+", "Weight": "3"}
    for sheet, text in (("entries", COMPANIES), ("options", UPGRADES)):
        assert bench.preview(clans, sheet, text=text).context["plan"].changes == []


def test_kit_with_a_price_by_the_model_in_an_entrys_form(bench, clans):
    may_take = "Shields +1 point per model, Banner (10)\nAdd extra Spears for 5 points per model"
    bench.add("entry", clans, name="Levy", price="50", contents="10 Spears", may_take=may_take)
    picks = ("upgrades.spears", 20), "upgrades.shields", "upgrades.banner"
    assert verdict(bench.publish(), "levy", *picks) == (50 + 100 + 30 + 10, True)


RANKS = """Unit\tUnit size\tPoints per model\tOptions
Spears\t10–40\t5\tMay replace pikes with halberds for +1 point per model. May take a drum - 5 pts
Bows\t10+\t7\tUpgrade the unit to Hunters for +2 pts/model. Promote one Bow to Marksman for 5 pts
Riders\t1 Lord and 4 Knights\t20\tMay take additional Knights for +20 points per model
Scouts\tFour to eight Rangers\t25 points each\t
"""


def test_ranks_that_are_priced_by_the_model(bench, clans):
    bench.paste(clans, "entries", RANKS)
    bench.paste(clans, "options", "Name;Pts/model;Adds\nMail;2;\nOx;9;1 Ox")
    assert bench.preview(clans, "entries", text=RANKS).context["plan"].changes == []
    rules = bench.publish()
    picks = ("upgrades.spears", 30), "upgrades.halberds", "upgrades.drum"
    assert verdict(rules, "spears", *picks) == (40 * 6 + 5, True)
    assert not quote(rules, "spears", ("upgrades.spears", 31)).legal
    picks = ("upgrades.bows", 2), "upgrades.hunters", "upgrades.marksman"
    assert verdict(rules, "bows", *picks) == (12 * 9 + 5, True)
    riders = quote(rules, "riders", ("upgrades.knights", 3))
    assert (riders.total, riders.models) == (8 * 20, 8)
    assert verdict(rules, "scouts", ("upgrades.rangers", 4)) == (200, True)
    by_the_model = bench.ruleset.tables.get(key="upgrades").options.filter(per_model=True)
    assert {each.name for each in by_the_model} == {"Halberds", "Hunters", "Mail"}


@pytest.mark.parametrize(
    ("sheet", "text", "column"),
    [
        ("entries", "Name;Cost;Options\nA;5;Add one Cart if it rains for 5 points", "Options"),
        ("entries", "Name;Cost;Options\nA;5;Add one Cart", "Options"),
        ("entries", "Name;Cost;Options\nA;5;Any Spear can ride a Cart", "Options"),
        ("entries", "Name;Cost;Units\nA;5;Add one Cart", "Contains"),
        ("entries", "Name;Cost: Small;Cost: Great\nA;5;many", "Cost: Great"),
        ("entries", "Name;Cost: Veteran;Cost: Green\nA;50;30", "Cost: Green"),
        ("entries", "Name;Cost: 10 models;Cost: 15 models\nA;50;70", "Cost: 15 models"),
        ("entries", "Name;Cost: Green;Cost: Veteran\nA;50;65", "Cost: Veteran"),
        ("entries", "Name;Cost\nA;(50)", "Cost"),
        ("entries", "Name;Cost;Units\nA;50 each;Three Carts", "Cost"),
        ("entries", "Name;Cost;Units\nA;50;10+", "Contains"),
        ("entries", "Name;Cost per model;Units\nA;5;any 4 of Ox, Yak", "Contains"),
        ("options", "Name;Cost;Units\nA;5;Add one Cart for every two Spears", "Adds"),
        ("options", "Name;Cost;Units\nA;5;Add one Cart for 6 points", "Adds"),
        ("options", "Name;Cost;Units\nA;5;Add enough Carts to carry the unit", "Adds"),
        ("options", "Name;Cost;Units\nA;5 per wheel;Add one Cart", "Cost"),
        ("options", "Name;Cost;Changes\nA;5;Faster", "Changes"),
    ],
)
def test_what_is_not_understood_is_refused_by_its_cell(bench, clans, sheet, text, column):
    (refusal,) = bench.preview(clans, sheet, text=text).context["plan"].refusals
    assert refusal.startswith(f"{sheet.capitalize()}, row 2, {column}:")


def test_every_field_of_an_option_goes_through_a_workbook(bench, browser_of, owner):
    game = create_ruleset(actor=owner, source=PACKS["convoys"], visibility=Visibility.PRIVATE)
    source, haulers = Workbench(browser_of(owner), game), game.factions.get()
    plan = source.preview(haulers, "", file=workbook_of(source, haulers)).context["plan"]
    assert (plan.refusals, plan.changes) == ([], [])

    copy = bench.add_faction("Haulers")
    bench.apply(bench.preview(copy, "", file=workbook_of(source, haulers)))
    rules, original = bench.publish(), engine.compile_pack(PACKS["convoys"])
    for key, option in original.options.items():
        ignored = {"standing", "effects", "max_quantity"}
        assert rules.options[key].row.model_dump(exclude=ignored) == option.row.model_dump(
            exclude=ignored
        )
    for key, entry in original.entries.items():
        assert rules.entries[key].row.options == entry.row.options
        picks = tuple(engine.Pick(each) for each in original.unit_types[key].options)
        unit = engine.Unit(key, 1, picks)
        assert engine.profile(rules, (), unit).changes == engine.profile(original, (), unit).changes


def test_a_workbooks_new_columns_can_be_edited(browser_of, owner):
    game = create_ruleset(actor=owner, source=PACKS["convoys"], visibility=Visibility.PRIVATE)
    bench, haulers = Workbench(browser_of(owner), game), game.factions.get()
    workbook = openpyxl.load_workbook(workbook_of(bench, haulers))
    headings, *rows = workbook["Options"].iter_rows()
    columns = [cell.value for cell in headings]
    typed = {"Plating": ("Changes", "Hull +3"), "Knives": ("Cost", "2, first 2 free")}
    for row in rows:
        if row[0].value in typed:
            column, text = typed[row[0].value]
            row[columns.index(column)].value = text
    workbook.save(saved := io.BytesIO())
    preview = bench.preview(haulers, "", file=SimpleUploadedFile("f.xlsx", saved.getvalue()))
    found = {(each.row, each.after) for each in preview.context["plan"].changes}
    assert found == {("Parts › Plating", "Hull +3"), ("Kit › Knives", "2")}


def test_a_factions_page_names_a_category_that_a_cell_would_give_by_key(bench, clans):
    page = bench.apply(bench.preview(clans, "entries", text="Name;Cost;Category\nA;5;Air and Sea"))
    assert "Air and Sea" in bench.client.get(page.url).text


def test_too_many_phrases_are_refused(bench, clans, monkeypatch):
    monkeypatch.setattr("rules.imports.cells.upgrades.MOST_WAYS", 3)
    assert "can offer at most 3 things" in bench.preview(clans, "entries", text=CLANS).text
