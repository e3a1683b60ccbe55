"""Entering an army book: forms, pastes, workbooks and the draft's history."""

from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from rules import engine
from rules.admin.scope import change_url
from rules.drafts.creating import create_ruleset
from rules.drafts.draft import Draft
from rules.models import Entry, Mission, Ruleset, Visibility
from rules.packs import read_pack
from rules.packs.shipped import install
from tests.html_forms import pressing, submit
from tests.rules.workbench import Workbench, changes, download, set_cell, undo, upload
from tests.support import PACKS, ROOT, battlegroup, formation, option_row

pytestmark = pytest.mark.slow

ENTRIES = """Line Companies
Formation\tUnits\tUpgrades\tCost
Pike Company\tOne Ensign and eight Pikemen\tDrummer, Handgunners\t200 points
0–1 Wagon Train\tAny three of the following units: Gun Wagon, Mule Cart\tDrummer (10)\t150 points

Allies
Formation\tUnits\tUpgrades\tCost
Dragon\tOne Dragon\tNone\t500 points
"""
OPTIONS = """Upgrade;Units;Cost
Drummer;Add one Drummer;+25 points
Handgunners;Replace up to two Pikemen with an equal number of Handgunners;+12,5 points each
"""
UNITS = """Name,Move,Weapons,Rules
Ensign,15,Sword,Leader
Pikemen,15,"Pike, 2× Sword",
"""
WEAPONS = "Name,Range\nSword,Contact\nPike,5\nPike,Contact\n"


def test_a_faction_from_a_books_tables_and_two_sentences(bench):
    league = bench.add_faction("League")
    bench.paste(league, "entries", ENTRIES)
    bench.paste(league, "options", OPTIONS)
    bench.paste(league, "entries", "Name,Options\nWagon Train,Drummer (10)\nDragon,Drummer\n")
    bench.paste(league, "datasheets", UNITS, kind="Unit")
    bench.paste(league, "datasheets", WEAPONS, kind="Weapon")
    bench.add_rule(league, of=["category:allies"], basis="share-of-cap", share="1/3")
    bench.add_rule(
        league,
        of=["category:allies"],
        basis="per-count",
        amount="1",
        per_of=["category:line-companies"],
    )
    rules = bench.publish()

    def check(*units, cap=1500):
        army = battlegroup("league", *units, cap=cap) | {"format": next(iter(rules.formats))}
        return engine.check(rules, engine.Army.from_document(army))

    pikes = formation("pike-company", "upgrades.drummer", ("upgrades.handgunners", 2))
    report = check(pikes, "dragon")
    assert (report.total, report.legal) == (200 + 25 + 2 * 12.5 + 500, True)
    assert report.contents["u0"] == {"ensign": 1, "pikemen": 6, "drummer": 1, "handgunners": 2}
    assert not check(pikes, "dragon", cap=1499).legal
    assert not check("dragon").legal
    wagons = formation("wagon-train", ("wagon-train-units.mule-cart", 3), "upgrades.drummer")
    assert (check(wagons).total, check(wagons).legal) == (160, True)
    assert not check(wagons, wagons).legal
    assert not check("wagon-train").legal
    assert [each.key for each in rules.datasheets["pikemen"].row.lists] == ["pike", "sword"]
    assert len(rules.datasheets["pike"].row.lines) == 2
    assert [row.factions for row in rules.pack.counting_rules] == [("league",)] * 3


def test_a_formation_is_one_form(bench):
    league = bench.add_faction("League")
    cells = {"category": "Line", "contents": "any 2 of Mule, Ox", "may_take": "Drummer (5)"}
    bench.add("entry", league, name="Train", price="90", **cells)
    rules = bench.publish()
    quote = engine.quote(rules, (), rules.entries["league.train"].design)
    assert (quote.total, quote.legal, quote.contents) == (90, True, {"mule": 2})


def test_a_price_for_a_pair_on_a_row_of_its_own(book, horde):
    text = (
        "Upgrade\tUnits\tCost\nDogs\tAdd up to four Dogs\t+75 points each\n+125 points per pair\n"
    )
    assert book.paste(horde, "options", text).left_out == []
    dogs = option_row(book.ruleset, "upgrades.dogs")
    assert (dogs.price, dogs.bundle_size, dogs.bundle_price) == (75, 2, 125)


def test_a_singular_and_a_plural_in_one_paste_are_two_datasheets(book, horde):
    book.paste(horde, "datasheets", "Name,Range\nAxe,1\nNet,3\nAxes,2\n", kind="Weapon")
    assert book.ruleset.datasheets.filter(name__startswith="Axe").count() == 2


def test_the_guides_examples_work_as_written(bench):
    guide = (ROOT / "docs/army-books.md").read_text().split("```")
    league = bench.add_faction("League")
    bench.paste(league, "entries", guide[1])
    bench.paste(league, "options", guide[3])
    bench.paste(league, "datasheets", "Army,page 3\nName,Move\nRifleman,15\n", kind="Unit")
    rules = bench.publish()
    rifles = engine.Unit.from_document(formation("rifle-company", ("upgrades.snipers", 2)))
    quote = engine.quote(rules, (), rifles)
    assert (quote.total, quote.contents) == (300, {"captain": 1, "riflemen": 10, "snipers": 2})
    assert rules.datasheets["riflemen"].row.lines == ({"Move": "15"},)


@pytest.mark.parametrize(
    ("cells", "column"),
    [
        ("10 Spearmen;5 points each;", "Cost"),
        ("10-20 Spearmen;50;", "Contains"),
        ("10+;50;", "Contains"),
        ("1 Captain and 2 Trucks or Trikes;50;", "Contains"),
        ("One Bomber or two Gunships;50;", "Contains"),
        ("1 Lad;50;Rockets (5), Rockets (10)", "Options"),
    ],
)
def test_what_could_be_misread_is_refused(book, horde, cells, column):
    preview = book.preview(horde, "entries", text=f"Name;Contains;Cost;Options\nNew;{cells}\n")
    (refusal,) = preview.context["plan"].refusals
    assert refusal.startswith(f"Entries, row 2, {column}:")


@pytest.mark.both_databases
def test_a_choice_is_shown_corrected_and_dropped_in_its_cell(bench):
    league = bench.add_faction("League")
    bench.add("entry", league, name="Armor", price="600", contents="any four of Tank, Sige tank")
    armor = league.entries.get()
    form = bench.client.get(change_url(armor)).context["adminform"].form
    assert form["contents"].value() == "any 4 of Tank, Sige tank"
    bench.change(armor, contents="any 4 of Tank, Siege tank")
    options = bench.publish().unit_types["league.armor"].options.values()
    assert [option.row.name for option in options] == ["Tank", "Siege tank"]
    assert upload(bench, league, download(bench, league)).context["plan"].changes == []
    bench.change(armor, contents="4 Tank")
    rules = bench.publish()
    quote = engine.quote(rules, (), rules.entries["league.armor"].design)
    assert (quote.contents, quote.legal) == ({"tank": 4}, True)


def test_headings_under_one_header_and_names_that_differ_by_a_plus(bench):
    league = bench.add_faction("League")
    plan = bench.paste(league, "entries", "Core\nName;Cost\nGuard;5\nRare\nGuard+;9\nTotal;14\n")
    assert plan.left_out == ["Entries, row 6: “Total 14”"]
    found = league.entries.values_list("name", "categories")
    assert list(found) == [("Guard", ["core"]), ("Guard+", ["rare"])]


def test_so_many_are_replaced_with_as_many(book, horde):
    book.paste(horde, "options", "Name;Cost;Adds\nSwap;5;Replace two Lads with Gunners\n")
    assert option_row(book.ruleset, "upgrades.swap").contains == [{"key": "gunner", "count": 2}]


def test_retiring_what_others_use_is_warned_of(book):
    book.ruleset.categories.filter(key="heavy").update(retired=True)
    book.ruleset.datasheets.filter(key="lad").update(retired=True)
    warned = [str(each) for each in book.draft.warnings if "retired" in str(each)]
    assert all(any(name in each for each in warned) for name in ("Idol", "Mob", "Extra lads"))


def test_an_old_workbook_does_not_bring_back_what_was_deleted(book, horde):
    book.add("entry", horde, name="Beast", price="90")
    workbook = download(book, horde)
    horde.entries.get(key="beast").delete()
    plan = upload(book, horde, workbook).context["plan"]
    assert (plan.refusals, plan.changes) == ([], [])
    assert "“Beast”, which has been removed since" in plan.left_out[0]


def test_an_import_is_all_or_nothing_and_names_each_cell(book, horde):
    text = "Name,Cost,Contains\nNew,10,1 Lad\nMob,plenty,\nRig,5,0 Rig\n"
    refusals = book.preview(horde, "entries", text=text).context["plan"].refusals
    assert [each.partition(":")[0] for each in refusals] == [
        "Entries, row 3, Cost",
        "Entries, row 4, Contains",
    ]
    assert changes(book) == []


@pytest.mark.parametrize("key", ["battlegroups", "warbands", "squads"])
def test_a_workbook_comes_back_as_it_went(browser_of, owner, key):
    game = create_ruleset(actor=owner, source=PACKS[key], visibility=Visibility.PRIVATE)
    bench = Workbench(browser_of(owner), game)
    for faction in game.factions.all():
        plan = upload(bench, faction, download(bench, faction)).context["plan"]
        assert (plan.refusals, plan.changes, plan.left_out) == ([], [], [])


def test_a_workbook_carries_a_faction_into_another_game(book, horde, bench):
    copy = bench.add_faction("Horde")
    bench.apply(upload(bench, copy, download(book, horde)))
    rules = bench.publish()
    mob = formation("mob", "size.big", "extra.warlord", ("extra.gunners", 4))
    army = battlegroup("horde", mob, cap=1000) | {"format": next(iter(rules.formats))}
    report = engine.check(rules, engine.Army.from_document(army))
    assert (report.total, report.legal) == (200 + 150 + 4 * 10, True)


def test_an_old_workbook_does_not_take_a_colleagues_edit_back(book, horde):
    workbook = download(book, horde)
    book.change(horde.entries.get(key="mob"), price="210")
    set_cell(workbook["Entries"], "Rig", "Cost", 110)
    book.apply(upload(book, horde, workbook))
    assert sorted(after for _, _, after in changes(book)) == ["110", "210"]
    set_cell(workbook["Entries"], "Mob", "Cost", 190)
    (conflict,) = upload(book, horde, workbook).context["plan"].conflicts
    assert (conflict.row, conflict.mine, conflict.theirs) == ("Mob", "190", "210")


def test_an_old_price_list_does_not_either(browser_of, organizer, squads):
    bench = Workbench(browser_of(organizer), squads)
    old = bench.client.get(reverse("admin:list-download", args=[squads.pk, "special", "csv"]))
    bench.change(option_row(squads, "special.medic"), price="6")
    url = reverse("admin:list-import", args=[squads.pk, "special"])
    page = bench.client.post(url, {"file": SimpleUploadedFile("old.csv", old.content)})
    assert "There is nothing to import" in page.text
    assert "Import into the draft" not in page.text


@pytest.mark.both_databases
def test_one_change_is_undone_and_the_later_ones_stand(book, horde):
    book.paste(horde, "entries", "Name,Cost,Contains\nMob,220,8 Lad\nBeast,90,1 Beast\n")
    book.change(horde.entries.get(key="rig"), price="110")
    undo(book, "Imported into The Horde")
    assert changes(book) == [("The Horde › Rig", "price", "110")]


def test_a_change_that_was_changed_again_is_not_undone_over_it(book, horde):
    book.paste(horde, "entries", "Name,Cost\nMob,220\n")
    book.change(horde.entries.get(key="mob"), price="230")
    assert "Mob has been changed since" in undo(book, "Imported into The Horde").text
    assert Entry.objects.get(faction=horde, key="mob").price == 230


def test_discarding_can_be_undone_and_an_edit_of_a_discarded_row_says_so(book, horde):
    book.add("entry", horde, name="Beast", price="90")
    url = change_url(horde.entries.get(key="beast"))
    stale = book.client.get(url)
    publishing = book.client.get(reverse("admin:publish", args=[book.ruleset.pk]))
    book.client.post(*pressing(publishing, "Go back to edition 1"))
    refused = submit(book.client, url, {"price": "95"}, stale)
    assert "Nothing was saved" in book.client.get(refused.url).text
    undo(book, book.ruleset.draft_changes.first().title)
    assert horde.entries.get(key="beast").price == 90


def test_the_copy_of_a_draft_with_a_fault_can_be_imported(book, horde):
    book.ruleset.counting_rules.filter(key="mobs").update(of=["category:gone"])
    assert book.draft.draft_errors
    copy = book.client.get(f"/admin/rules/ruleset/{book.ruleset.pk}/pack.yaml").content
    assert read_pack(copy, as_draft=True) == book.draft.pack


def test_deleting_an_option_names_the_entries_that_use_it(book, horde):
    book.change(horde.entries.get(key="idol"), may_take="Spikes (5)")
    spikes = option_row(book.ruleset, "upgrades.spikes")
    assert "Idol" in book.client.get(reverse("admin:rules_option_delete", args=[spikes.pk])).text


def test_prices_typed_while_the_columns_change_are_not_reported_as_saved(
    browser_of, organizer, squads
):
    client, url = browser_of(organizer), change_url(squads.tables.get(key="armor"))
    stale = client.get(url)
    warned = submit(client, url, {"column_table": "morale"})
    assert "This erases" in warned.text
    assert submit(client, url, {"erase": "on"}, warned).status_code == 302
    assert option_row(squads, "armor.light").prices == {}
    refused = submit(client, url, {"options-0-cell_high": "20"}, stale)
    assert refused.status_code == 200
    assert option_row(squads, "armor.light").prices == {}


def test_two_who_add_a_parameter_of_one_name(browser_of, organizer, squads):
    client, url = browser_of(organizer), change_url(option_row(squads, "special.medic"))
    pages = client.get(url), client.get(url)
    added = {"parameters-TOTAL_FORMS": "1", "parameters-0-name": "Reach"}
    added |= {f"parameters-0-{name}": "1" for name in ("minimum", "maximum", "default")}
    assert submit(client, url, added, pages[0]).status_code == 302
    assert "Someone has just added" in submit(client, url, added, pages[1]).text


def test_a_new_table_starts_with_no_unit_type_ticked(browser_of, organizer, squads):
    page = browser_of(organizer).get(reverse("admin:rules_table_add"), {"parent": squads.pk})
    assert not page.context["adminform"].form["unit_types"].value()


def test_missions_of_one_name_or_in_another_script_can_be_published(browser_of, organizer, squads):
    bench = Workbench(browser_of(organizer), squads)
    for category in squads.mission_categories.all()[:2]:
        for name in ("Ambush at dawn", "Засада"):
            bench.add("mission", category, name=name)
    assert not bench.draft.draft_errors


@pytest.mark.both_databases
def test_stored_missions_that_clash_are_given_keys_of_their_own(squads):
    first, second = squads.mission_categories.all()[:2]
    kept = first.missions.first()
    clash = second.missions.create(key=kept.key, name="Again")
    assert Draft.of(squads).draft_errors
    migration = import_module("rules.migrations.0004_mission_keys")
    migration.give_missions_keys_of_their_own(apps, None)
    keys = [Mission.objects.get(pk=row.pk).key for row in (kept, clash)]
    assert (keys, Draft.of(squads).draft_errors) == ([kept.key, f"{kept.key}-2"], ())


def test_factions_and_cards_that_no_format_uses_are_warned_of(squads):
    squads.formats.update(uses_factions=False, support_share="0", missions_per_category=0)
    warnings = " ".join(map(str, Draft.of(squads).warnings))
    assert warnings.count("No player can choose it") >= 3


def test_a_site_keeps_its_own_game_of_a_shipped_key(owner):
    own = create_ruleset(actor=owner, source=PACKS["warbands"], visibility=Visibility.PRIVATE)
    assert install(PACKS["battlegroups"].model_copy(update={"key": own.key})) == ""
    assert Ruleset.objects.get(pk=own.pk).name == "Warbands"


def test_a_revert_that_would_change_nothing_is_not_offered(book, horde):
    book.add("entry", horde, name="Beast", price="90")
    book.publish()
    url = reverse("admin:publish", args=[book.ruleset.pk]) + "?edition=1"
    assert submit(book.client, url).status_code == 302
    assert not book.client.get(url).context["can_publish"]


def test_each_cell_of_a_grid_has_a_label(browser_of, organizer, squads):
    page = browser_of(organizer).get(change_url(squads.tables.get(key="armor")))
    assert 'aria-label="Light, High"' in page.text


def test_a_note_under_a_heading_is_no_category(bench):
    text = "Allies\nThey may never lead the army.\nName,Cost\nDragon,500\n"
    bench.paste(bench.add_faction("Marches"), "entries", text)
    assert [row.name for row in bench.ruleset.categories.all()] == ["Allies"]


def test_a_calibre_is_no_count(bench):
    text = "Name,Cost,Contains\nBattery,90,88 mm gun\n"
    bench.paste(bench.add_faction("Marches"), "entries", text)
    assert bench.ruleset.factions.get().entries.get().contains == [{"key": "88-mm-gun"}]


def test_an_option_that_now_only_adds_replaces_nothing(bench):
    faction = bench.add_faction("Marches")
    for phrase in ("Replace one Pikeman with one Drummer", "Add one Drummer"):
        bench.paste(faction, "options", f"Upgrade;Units;Cost\nDrummer;{phrase};25\n")
    assert bench.ruleset.tables.get().options.get().replaces == []
