"""The workbench's forms for an army book: rules, groups, effects and repricing."""

import pytest
from django.urls import reverse

from rules import engine
from rules.admin.scope import page_url
from rules.drafts.creating import copy_ruleset
from rules.models import Entry, Option, Ruleset, Visibility
from tests.html_forms import pressing
from tests.rules.workbench import Workbench
from tests.support import formation, option_row

pytestmark = pytest.mark.slow


@pytest.fixture
def bench_of(browser_of, owner, every_game):
    def bench(key):
        edition = Ruleset.objects.get(key=key).live
        copy = copy_ruleset(
            actor=owner, edition=edition, name="Ours", visibility=Visibility.PRIVATE
        )
        return Workbench(browser_of(owner), copy)

    return bench


@pytest.mark.parametrize(
    ("count", "reference", "name"),
    [
        ("picks", "gun.cannon", "Cannon"),
        ("different-picks", "table:gun", "Guns"),
        ("contents", "datasheet:lad", "Lad"),
    ],
)
def test_a_new_rule_can_count_the_factions_own_rows(bench_of, count, reference, name):
    bench = bench_of("battlegroups")
    bench.add_rule(bench.ruleset.factions.get(key="horde"), count=count, of=[reference], amount="2")
    rule = bench.ruleset.counting_rules.last()
    assert (rule.name, rule.of, rule.factions) == (name, [reference], ["horde"])


def test_an_automatic_name_follows_its_rule_and_a_typed_one_stays(bench_of):
    bench = bench_of("battlegroups")
    bench.add_rule(bench.ruleset.factions.get(key="horde"), of=["category:fast"], amount="2")
    rule = bench.ruleset.counting_rules.last()
    names = []
    for changes in ({"of": ["entry:horde.rig"]}, {"name": "Few"}, {"of": ["category:mobs"]}):
        bench.change(rule, **changes)
        rule.refresh_from_db()
        names.append(rule.name)
    assert names == ["Rig", "Few", "Few"]


def test_a_new_group_shows_on_its_factions_page(bench_of):
    bench = bench_of("battlegroups")
    bench.add("table", query="&faction=horde", name="Banners")
    pages = {
        each.key: bench.client.get(page_url(each)).text for each in bench.ruleset.factions.all()
    }
    assert "Add an option to Banners" in pages["horde"]
    assert "Add an option to Banners" not in pages["directorate"]


def test_an_effect_is_entered_with_its_mark_and_follows_a_renamed_column(bench_of):
    bench = bench_of("convoys")
    effect = {"effects-TOTAL_FORMS": "1", "effects-0-column": "Save", "effects-0-mode": "set"}
    bench.change(option_row(bench.ruleset, "kit.knives"), **effect, **{"effects-0-value": "2+"})
    bench.change(bench.ruleset.datasheet_kinds.get(key="person"), headings="Move\nArmor\nRules")
    rules = bench.publish()
    unit = engine.Unit("haulers.guards", 1, (engine.Pick("kit.knives"),))
    changes = engine.profile(rules, (), unit).changes
    assert {(each.column, each.text) for each in changes} == {("Armor", "2+")}


def reprice(bench, rows, how, amount):
    """Preview and apply. Return the preview."""
    url = reverse(f"admin:rules_{rows.model._meta.model_name}_changelist")
    data = {"action": "reprice", "_selected_action": [row.pk for row in rows]}
    preview = bench.client.post(url, data | {"how": how, "amount": amount})
    address, fields = pressing(preview, "Change")
    assert bench.client.post(address, fields).status_code == 302
    return preview


def total(bench, *unit):
    rules = engine.compile_pack(bench.draft.pack)
    return engine.quote(rules, (), engine.Unit.from_document(formation(*unit))).total


@pytest.mark.parametrize(
    ("how", "amount", "three", "four"), [("percent", "20", 48, 48 + 18), ("add", "1", 43, 43 + 16)]
)
def test_repricing_changes_a_bundle(bench_of, how, amount, three, four):
    bench = bench_of("warbands")
    reprice(bench, Option.objects.filter(table__ruleset=bench.ruleset), how, amount)
    assert [total(bench, "ogre", ("gear.hounds", n)) - 80 for n in (3, 4)] == [three, four]


@pytest.mark.both_databases
def test_repricing_all_options_and_all_entries_changes_each_price_once(bench_of):
    bench = bench_of("battlegroups")
    preview = reprice(bench, Option.objects.filter(table__ruleset=bench.ruleset), "percent", "20")
    assert "Tank company › Flak" in preview.text
    reprice(bench, Entry.objects.filter(faction__ruleset=bench.ruleset), "percent", "20")
    assert total(bench, "tank-company", "upgrade.flak") == 720 + 48
    assert total(bench, "riders", "size.big") == 210 + 150


def test_repricing_says_which_price_of_a_whole_group_stays(bench_of):
    bench = bench_of("battlegroups")
    entries = Entry.objects.filter(faction__ruleset=bench.ruleset, key="rig")
    entries.update(options=[{"option": "table:gun", "price": "10"}])
    cannon = Option.objects.filter(table__ruleset=bench.ruleset, key="cannon")
    assert "Rig › any of Guns stays at 10" in reprice(bench, cannon, "percent", "20").text
    assert total(bench, "rig", "gun.cannon") == 100 + 10
