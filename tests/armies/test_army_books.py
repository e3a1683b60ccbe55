"""An army of an army book: through the API, in the workspace, on paper and in a campaign."""

import html
import re

import pytest
from django.core.exceptions import ValidationError
from django.utils.html import strip_tags

from armies import writes
from armies.editions.updates import Comparison
from armies.exports.files import ArmyFile
from campaigns.writes import forces
from tests import support
from tests.campaigns.season import Season
from tests.html_forms import pressing
from tests.support import BOOK_EXAMPLES, api_as, battlegroup, edit, formation, sheet_of, unit_url

BOOK = "/api/v1/rulesets/battlegroups/"
TANKS = formation("tank-company", ("hull.battle-tank", 10), id="tanks")


def text_of(response):
    return " ".join(html.unescape(strip_tags(response.text)).split())


@pytest.fixture
def army(owner):
    units = "rifle-company", TANKS, "battery", "scouts", "scouts", "colossus"
    return support.create_army(owner, battlegroup("directorate", *units))


@pytest.mark.parametrize("example", BOOK_EXAMPLES, ids=lambda example: example["why"])
def test_the_examples_through_the_api(rulesets, example):
    answer = api_as(None).post(f"{BOOK}check/", example["army"]).json()
    assert (answer["total"], answer["legal"]) == (example["total"], example["legal"])
    assert answer["contents"] == example["contents"]
    assert sum(not limit["met"] for limit in answer["limits"]) == len(example["broken"])


def test_a_stored_army_tells_its_limits_and_can_be_sent_back(owner, army):
    api, url = api_as(owner), f"/api/v1/armies/{army.pk}/"
    answer = api.get(url).json()
    limit = next(each for each in answer["limits"] if each["key"] == "support-per-company")
    assert (limit["used"], limit["allowed"], limit["units"]) == ("3", "4", ["u2", "u3", "u4"])
    assert api.put(url, answer, headers={"If-Match": str(answer["revision"])}).status_code == 200
    assert api.post(f"{url}units/", {"entry": "fighters"}).json()["total"] == "150"


def test_a_quote_takes_a_faction(rulesets):
    riders = formation("riders", "size.big", ("mount.buggy", 16))
    answer = api_as(None).post(f"{BOOK}quote/", {"faction": "horde", "unit": riders}).json()
    assert (answer["total"], answer["contents"]) == (str(175 + 125 + 16 * 5), {"buggy": 16})


@pytest.mark.parametrize(
    "body",
    [
        {"unit": {}},
        {"unit": formation("nothing")},
        {"unit": formation("mob"), "faction": "nobody"},
        {"unit": formation("mob", "size.normal", ("extra.lads", 21))},
        {"unit": formation("scouts", "upgrade.flak")},
    ],
)
def test_what_the_book_does_not_offer_is_refused(rulesets, body):
    assert api_as(None).post(f"{BOOK}quote/", body).status_code == 400


def test_a_heading_marks_a_limit_that_is_broken(as_owner, owner, army):
    assert "category-room broken" not in as_owner.get(army.get_absolute_url()).text
    writes.change_army(writes.WriteRequest(owner, army.pk), {"cap": "1500"})
    assert "category-room broken" in as_owner.get(army.get_absolute_url()).text
    assert "That is 150 over" in as_owner.get(f"{army.get_absolute_url()}advice/?goal=legal").text


def test_an_army_that_needs_a_faction_starts_by_asking_for_one(client, every_game):
    assert pressing(client.get("/"), "Start a Battlegroups army") == (
        "/armies/new/battlegroups/",
        {},
    )


def test_the_roster_and_the_list_to_add_show_the_room_that_is_left(as_owner, army):
    text = text_of(as_owner.get(army.get_absolute_url()))
    assert text.count("Support 3 of 4") == 3  # the roster, the list to add, and the panel
    assert "Giant 650 of 1000 points with Sky" in text
    assert "Colossus 650 No room. Sky and Giant: 650 of 1000" in text
    assert "Command Value" not in text


def test_swapping_two_tanks(as_owner, army):
    url = unit_url(army, "tanks")
    edit(as_owner, url, "option:hull.siege-tank", "2")
    assert not sheet_of(army).report.legal
    edit(as_owner, url, "option:hull.battle-tank", "8")
    edit(as_owner, url, "option:upgrade.flak", "1")
    assert sheet_of(army).report.quotes["tanks"].total == 600 + 2 * 15 + 40
    text = text_of(as_owner.get(url))
    assert "1× Flak wagon, 8× Battle tank, 2× Siege tank" in text
    assert "10 of exactly 10" in text
    assert "Flamethrower 15 cm 2 × 4+" in text


def test_a_new_formation_starts_legal(owner, army):
    added = writes.recruit_unit(writes.WriteRequest(owner, army.pk), "tank-company")
    quote = added.view.report.quotes[added.unit_key]
    assert (quote.total, quote.legal, quote.contents) == (600, True, {"battle-tank": 10})


def test_a_unit_moves_among_its_category(owner, army):
    writes.move_unit(writes.WriteRequest(owner, army.pk), "u3", -1)
    writes.move_unit(writes.WriteRequest(owner, army.pk), "u3", -1)
    assert [unit.id for unit in sheet_of(army).design.units][:4] == ["u0", "tanks", "u3", "u2"]


def test_paper_has_one_table_to_a_kind_and_the_factions_rule(as_owner, army):
    page = as_owner.get(f"{army.get_absolute_url()}print/?part=roster&part=reference")
    assert page.text.count('<table class="datasheets">') == 2
    assert len(re.findall(r"<th [^>]*>\s*Machine gun\s*</th>", page.text)) == 1
    for words in ("1× Captain, 12× Rifleman", "Chain of command", "Thick armor: It may retake"):
        assert words in text_of(page)
    assert "Expendable" not in page.text


@pytest.mark.parametrize("extension", ["txt", "csv", "html"])
def test_exports_have_the_contents(as_owner, army, extension):
    exported = as_owner.get(f"{army.get_absolute_url()}export.{extension}").content.decode()
    assert "1× Captain, 12× Rifleman" in exported


@pytest.mark.parametrize(
    "page", ["print/?part=roster", "print/?part=cards", "export.html", "export.txt", "export.csv"]
)
def test_a_handout_has_the_cell_that_an_option_changed(as_owner, owner, every_game, page):
    car = support.formation("car", ("parts.plating", 2))
    terms = {"ruleset": "convoys", "format": "run"}
    army = support.create_army(owner, battlegroup("haulers", car) | terms)
    text = as_owner.get(army.get_absolute_url() + page).content.decode()
    assert re.search(r'Car: Hull 14|data-label="Hull">\s*<strong[^>]*>14<', text)
    assert not re.search(r'data-label="Hull">\s*10', text)


def test_a_card_counts_its_models(as_owner, army):
    assert "Rifle company (13 models)" in as_owner.get(f"{army.get_absolute_url()}export.txt").text


def test_the_army_file_comes_back(as_owner, owner, army):
    found = ArmyFile.read(as_owner.get(f"{army.get_absolute_url()}export.json").content, owner)
    assert (found.report.total, found.mismatches) == (250 + 600 + 250 + 2 * 100 + 650, [])


def test_an_army_that_is_less_far_over_its_cap_has_no_new_problem(owner):
    army = support.create_army(owner, battlegroup("directorate", "rifle-company", cap=100))
    path = "factions__directorate__entries__rifle_company__price"
    comparison = Comparison(sheet_of(army), support.altered_rules("battlegroups", **{path: 200}))
    assert (comparison.new_problems, comparison.solved_problems) == ([], [])


def test_a_category_gives_the_kind_and_an_option_names_the_commander(owner, battlegroups):
    first = formation("mob", "size.normal", "extra.warlord", id="first") | {"name": "First"}
    second = formation("mob", "size.normal", id="second") | {"name": "Second"}
    army = support.create_army(owner, battlegroup("horde", first, second, "idol"))
    season = Season(owner, battlegroups)
    found = season.army(army)
    assert [season.xp(found[name]) for name in ("First", "Second")] == [2 + 5, 2]
    assert season.standing(found["Idol"]).kind_key == "war-engine"

    for key, value in (("first", ""), ("second", "1")):
        unit = army.units.get(key=key)
        writes.change_unit(
            writes.WriteRequest(owner, army.pk), unit.pk, {"option:extra.warlord": value}
        )
    assert season.standing(found["Second"]).has_commander
    assert season.xp(found["Second"]) == 2
    with pytest.raises(ValidationError, match="own units say"):
        forces.move_commander(season.write(), found["Idol"].force_id, found["Idol"].pk)


def paper(client, owner, document, name):
    army = support.create_army(owner, document)
    return text_of(client.get(army.get_absolute_url() + name))


def test_paper_says_that_a_price_is_agreed_and_not_how_to_enter_it(as_owner, owner):
    weapon = {"option": "vehicle-gear.agreed-weapon", "id": "a", "params": {"points": 20}}
    example = next(e for e in support.UNIT_EXAMPLES if e["unit"]["type"] == "vehicle")
    option = next(key for key in support.RULES["squads"].options if key.endswith("agreed-weapon"))
    vehicle = example["unit"] | {"id": "v", "picks": [weapon | {"option": option}]}
    document = {"ruleset": "squads", "name": "A", "format": "open", "cap": 999, "units": [vehicle]}
    for name in ("print/", "table/", "export.txt"):
        text = paper(as_owner, owner, document, name)
        assert "agreed price" in text
        assert "Name the weapon" not in text


def test_paper_has_what_the_standard_army_has_besides_its_units(as_owner, owner):
    rules = support.RULES["squads"]
    faction = rules.factions[support.company()["faction"]].row
    card = rules.support_cards[support.company()["support"][0]]
    for name in ("print/", "table/", "export.txt"):
        text = paper(as_owner, owner, support.company(), name)
        assert f"Command Value {faction.command_value}" in text
        assert faction.description in text
        assert "Team" in text  # two figures have it without picking it
    assert f"{card.name} {card.price} points" in paper(as_owner, owner, support.company(), "table/")


def test_each_engine_has_its_load(as_owner, owner):
    engines = support.unit("siege", 2, "engine.catapult", ("load.projectile", 5), id="a")
    document = {"ruleset": "castles", "name": "A", "format": "open", "cap": 999}
    text = paper(as_owner, owner, document | {"units": [engines.document()]}, "print/")
    assert "5× Projectile each" in text


def test_points_that_are_left_off_stay_off_in_every_link_of_the_page(as_owner, company):
    page = as_owner.get(f"{company.get_absolute_url()}export/?points=off")
    stripped = re.findall(r'href="/armies/[\w-]+/([\w.]+)/?\?[^"]*points=off', page.text)
    files = [f"export.{each}" for each in ("html", "json", "xlsx", "csv", "md", "txt")]
    assert stripped == ["print", "table", *files]
