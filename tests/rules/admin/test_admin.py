from decimal import Decimal

import pytest
from django.contrib import admin
from django.urls import reverse

from rules import engine
from rules.admin.scope import change_url
from rules.drafts.creating import create_ruleset
from rules.drafts.draft import Draft
from rules.drafts.publishing import publish
from rules.models import (
    Category,
    Counter,
    CountingRule,
    Datasheet,
    DatasheetKind,
    Entry,
    Format,
    HouseRule,
    Level,
    Option,
    OtherNumber,
    RollTable,
    Row,
    Ruleset,
    Step,
    Trait,
    ruleset_of,
)
from tests.html_forms import fields_of, submit
from tests.support import PACKS, edit, option_row, squad

pytestmark = pytest.mark.slow  # each page of the workbench compiles the draft

ROW_MODELS = [model for model in admin.site._registry if issubclass(model, Row)]
BOOK_MODELS = [Category, CountingRule, Datasheet, DatasheetKind, OtherNumber]
CAMPAIGN_MODELS = [Counter, RollTable, Step, Trait]


@pytest.fixture
def client(browser_of, organizer):
    return browser_of(organizer)


def url(model, action):
    return reverse(f"admin:rules_{model._meta.model_name}_{action}")


def rows_of(model, ruleset):
    return model.objects.filter(**{model.ruleset_path: ruleset})


def changes(ruleset):
    return [(d.row, d.what, d.after) for d in Draft.of(ruleset).changes]


def test_change_a_price_and_publish(client, squads):
    assert "no unpublished changes" in client.get("/admin/").text
    submit(client, change_url(option_row(squads, "special.medic")), {"price": "6,5"})
    page = client.get(reverse("admin:overview", args=[squads.pk]))
    assert "1 unpublished change" in page.text
    publish_url = reverse("admin:publish", args=[squads.pk])
    assert publish_url in page.text
    submit(client, publish_url, {"note": "Dearer"})
    squads.refresh_from_db()
    assert float(squads.live.rules.options["special.medic"].row.price) == 6.5
    assert "Dearer" in client.get("/rules/squads/").text


@pytest.mark.both_databases
@pytest.mark.parametrize("model", [Ruleset, *ROW_MODELS])
def test_saving_a_form_untouched_changes_nothing(
    browser_of, site_owner, airships, battlegroups, rulesets, model
):
    client = browser_of(site_owner)
    games = [airships]
    if model in (*BOOK_MODELS, Entry, Option):
        games.append(battlegroups)
    if model in (*CAMPAIGN_MODELS, Entry):
        games.append(rulesets["salvagers"])
    for game in games:
        rows = [game] if model is Ruleset else list(rows_of(model, game))
        for row in rows[:2] + rows[2:][-2:]:
            assert submit(client, change_url(row)).status_code == 302, row
        assert not Draft.of(game).has_changes


@pytest.mark.both_databases
@pytest.mark.parametrize("model", ROW_MODELS)
def test_an_organizer_reaches_only_their_own_ruleset(client, squads, airships, model):
    if model in (*BOOK_MODELS, *CAMPAIGN_MODELS, HouseRule):
        for game in (squads, airships):
            model.objects.create(ruleset=game, name="New")
    listing = client.get(url(model, "changelist"))
    assert {ruleset_of(row) for row in listing.context["cl"].result_list} == {squads}
    assert "Airships" not in listing.text
    theirs = rows_of(model, airships).first()
    for page, refusal in {"change": 302, "history": 302, "delete": 403}.items():
        address = reverse(f"admin:rules_{model._meta.model_name}_{page}", args=[theirs.pk])
        assert client.get(address).status_code == refusal
    adding = client.get(url(model, "add"), {"parent": theirs.parent.pk})
    assert "adminform" not in adding.context
    assert "Airships" not in adding.text
    mine = rows_of(model, squads).first()
    assert "adminform" in client.get(url(model, "add"), {"parent": mine.parent.pk}).context


def test_a_grid_is_edited_as_a_grid(client, squads):
    submit(client, change_url(squads.tables.get(key="armor")), {"options-0-cell_high": "20"})
    assert changes(squads) == [("Armor › Light", "price for High quality", "20")]


def test_two_organizers_edits_of_one_grid_merge(client, squads):
    address = change_url(squads.tables.get(key="armor"))
    stale = client.get(address)
    heavy = {"cell_elite": "70", "banned": "on", "name": "Plate"}
    submit(client, change_url(option_row(squads, "armor.heavy")), heavy)
    assert submit(client, address, {"options-0-cell_high": "20"}, stale).status_code == 302
    assert set(changes(squads)) == {
        ("Armor › Light", "price for High quality", "20"),
        ("Armor › Plate", "name", "Plate"),
        ("Armor › Plate", "price for Elite quality", "70"),
        ("Armor › Plate", "banned", "yes"),
    }


def test_a_cell_that_both_changed_is_overruled_only_knowingly(client, squads):
    address = change_url(squads.tables.get(key="armor"))
    stale = client.get(address)
    submit(client, address, {"options-0-cell_high": "21"})
    held = submit(client, address, {"options-0-cell_high": "20"}, stale)
    assert "Someone changed this to “21”" in held.text
    assert changes(squads) == [("Armor › Light", "price for High quality", "21")]
    submit(client, address, page=held)
    assert changes(squads) == [("Armor › Light", "price for High quality", "20")]


def test_a_stale_page_keeps_anothers_requirements_and_organizers(client, squads, owner):
    medic, settings = change_url(option_row(squads, "special.medic")), change_url(squads)
    pages = client.get(medic), client.get(settings)
    submit(client, medic, {"needs": ["special.fly", "special.fast"]})
    submit(client, settings, {"organizer_names": "organizer, owner"})
    submit(client, medic, {"price": "6"}, pages[0])
    submit(client, settings, {"credits": "Us"}, pages[1])
    row = option_row(squads, "special.medic")
    assert (row.price, sorted(row.needs)) == (6, ["special.fast", "special.fly"])
    assert owner in squads.organizers.all()


def test_publishing_warns_of_empty_cells(client, squads):
    squads.tables.get(key="quality").options.create(name="Legend", price=15)
    page = client.get(reverse("admin:publish", args=[squads.pk])).text
    assert "Armor › Light: It has no price for Legend quality." in page
    assert "Publish edition 2" in page


def test_add_an_option_with_requirements(client, squads):
    address = f"{url(Option, 'add')}?parent={squads.tables.get(key='special').pk}"
    fields = {
        "name": "Jet pack",
        "price": "8",
        "needs": "tag:power-armor",
        "excludes": "special.slow",
    }
    assert submit(client, address, fields).status_code == 302
    row = publish(actor=None, ruleset=squads).rules.options["special.jet-pack"].row
    assert (row.price, row.needs, row.excludes) == (8, ("tag:power-armor",), ("special.slow",))


def test_a_requirement_can_be_cleared(client, squads):
    submit(client, change_url(option_row(squads, "quality.elite")), {"needs": None})
    assert changes(squads) == [("Quality › Elite", "needs", "none")]


@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"price": "five"}, "not a number"),
        ({"price": "1,000"}, "ambiguous"),
        ({"formula": "price *"}, "cannot be read"),
        ({"formula": "doctors * 2"}, "doctors"),
        ({"formula": "9 ** 9 ** 9"}, "formula"),
        ({"formula": "__import__('os')"}, "formula"),
        ({"key": "medic"}, "already has this key"),
        ({"needs": "engine.catapult"}, "valid choice"),
    ],
)
def test_bad_input_is_refused_at_its_field(client, squads, fields, cause):
    address = f"{url(Option, 'add')}?parent={squads.tables.get(key='special').pk}"
    response = submit(client, address, {"name": "Piper", "price": "1"} | fields)
    assert cause in response.context["adminform"].form.errors[next(iter(fields))][0]
    assert changes(squads) == []


def test_a_flawed_draft_warns_on_save_and_links_to_its_row(client, squads):
    medic = change_url(option_row(squads, "special.medic"))
    submit(client, medic, {"price": ""})
    page = client.get(reverse("admin:publish", args=[squads.pk]))
    assert "Fix this before you publish" in page.text
    assert f'<a href="{medic}">Special rules › Medic: ' in page.text
    assert "Publish edition" not in page.text


@pytest.mark.both_databases
def test_a_published_row_keeps_its_key_and_can_only_be_retired(client, squads):
    fly = option_row(squads, "special.fly")
    submit(client, change_url(fly), {"key": "soar"})
    deletion = reverse("admin:rules_option_delete", args=[fly.pk])
    assert client.post(deletion, {"post": "yes"}).status_code == 403
    client.post(url(Option, "changelist"), {"action": "retire", "_selected_action": fly.pk})
    assert changes(squads) == [("Special rules › Fly", "retired", "")]


def test_an_unpublished_row_can_be_deleted(client, squads):
    piper = squads.tables.get(key="special").options.create(name="Piper", price=1)
    client.post(reverse("admin:rules_option_delete", args=[piper.pk]), {"post": "yes"})
    assert not Draft.of(squads).has_changes


def test_organizers_are_appointed_by_name(client, squads, owner, browser_of):
    assert "no user named" in submit(client, change_url(squads), {"organizer_names": "nobody"}).text
    submit(client, change_url(squads), {"organizer_names": "organizer, OWNER"})
    assert browser_of(owner).get(change_url(squads)).status_code == 200


def test_a_starting_design_is_set_in_the_unit_editor(client, squads):
    entry = Entry.objects.get(faction__key="frontier-guard", key="line")
    address = reverse("entry-design", args=[entry.pk])
    assert address in client.get(change_url(entry)).text
    assert edit(client, address, "figures", "11").status_code == 422
    assert '"unit-total">104<' in edit(client, address, "option:special.pointman", "1").text
    submit(client, address, {"figures": "5"})
    design = (
        publish(actor=None, ruleset=squads).rules.factions["frontier-guard"].entries["line"].design
    )
    assert design.figures == 5
    assert design.pick("special.pointman")


def test_armies_are_not_in_the_admin():
    assert {model._meta.app_label for model in admin.site._registry} <= {
        "rules",
        "accounts",
        "axes",
    }


def test_a_formula_may_use_a_number_that_is_added_with_it(client, squads):
    address = change_url(option_row(squads, "special.medic"))
    assert "<code>quality_once_more</code>" in client.get(address).text
    number = {"name": "Kits", "minimum": "0", "maximum": "3", "default": "2"}
    fields = {f"parameters-0-{name}": value for name, value in number.items()}
    fields |= {"parameters-TOTAL_FORMS": "1", "formula": "price + 3 * kits"}
    effect = {"effects-TOTAL_FORMS": "1", "effects-0-stat": "armor", "effects-0-mode": "set"}
    assert "“kit”" in submit(client, address, fields | effect | {"effects-0-value": "kit"}).text
    assert submit(client, address, fields | effect | {"effects-0-value": "kits"}).status_code == 302
    priced = engine.quote(Draft.of(squads).rules, [], squad(3, "special.medic"))
    assert next(line.points for line in priced.lines if line.option == "special.medic") == 11


@pytest.mark.both_databases
def test_only_the_switches_that_were_flipped_are_saved(client, squads):
    address = reverse("admin:switches", args=[squads.pk])
    stale = client.get(address)
    on = fields_of(stale)["on"]
    first, second = squads.switches.filter(on=False)[:2]
    submit(client, address, {"on": [*on, first.key]})
    submit(client, address, {"on": [*on[1:], second.key]}, stale)
    now = set(squads.switches.filter(on=True).values_list("key", flat=True))
    assert now == {*on[1:], first.key, second.key}


def bulk(client, squads, action, *keys, **fields):
    selected = [option_row(squads, key).pk for key in keys]
    data = {"action": action, "_selected_action": selected, **fields}
    return client.post(url(Option, "changelist"), data)


@pytest.mark.both_databases
def test_ban_many(client, squads):
    bulk(client, squads, "ban", "special.fly", "special.medic")
    bulk(client, squads, "allow", "special.fly")
    assert changes(squads) == [("Special rules › Medic", "banned", "yes")]


@pytest.mark.parametrize(
    ("how", "amount", "nearest", "medic", "slow", "light_armor"),
    [
        ("add", "2", "", "7", "-13", "19"),
        ("percent", "10", "", "5.5", "-16.5", "18.7"),
        ("percent", "10", "1", "6", "-17", "19"),
        ("percent", "-25", "1/2", "4", "-11.5", "13"),
        ("set", "1,5", "", "1.5", "1.5", "1.5"),
    ],
)
def test_reprice_many_once(client, squads, how, amount, nearest, medic, slow, light_armor):
    keys = "special.medic", "special.slow", "armor.light"
    rule = {"how": how, "amount": amount, "nearest": nearest}
    previewed = bulk(client, squads, "reprice", *keys, **rule).context["previewed"]
    assert changes(squads) == []
    for _double_click in range(2):
        bulk(client, squads, "reprice", *keys, **rule, previewed=previewed, apply="")
    assert [option_row(squads, key).price for key in keys[:2]] == [Decimal(medic), Decimal(slow)]
    assert option_row(squads, "armor.light").prices["normal"] == light_armor


def test_a_price_is_never_rounded_unasked(client, squads):
    page = bulk(client, squads, "reprice", "special.medic", how="percent", amount="0.0001")
    assert "more than 4 decimals" in page.text


def test_a_bulk_action_cannot_reach_another_game(client, airships):
    theirs = rows_of(Option, airships).first()
    client.post(url(Option, "changelist"), {"action": "ban", "_selected_action": theirs.pk})
    assert not Draft.of(airships).has_changes


@pytest.mark.both_databases
def test_search_and_drop_downs_offer_only_ones_own_rows(client, squads, airships):
    theirs = rows_of(Option, airships).first()
    found = client.get(url(Option, "changelist"), {"q": theirs.name}).context["cl"].result_list
    assert theirs not in found
    form = client.get(change_url(option_row(squads, "special.medic"))).context["adminform"].form
    offered = {key for key, _ in form.fields["needs"].choices if "." in key}
    assert offered == set(squads.live.rules.options)


def test_a_row_that_someone_removed_does_not_hold_up_the_grid(client, squads):
    table = squads.tables.get(key="armor")
    foam = table.options.create(name="Foam", price=4)
    stale = client.get(change_url(table))
    assert 'placeholder="4"' in stale.text
    foam.delete()
    saved = submit(client, change_url(table), {"options-0-cell_high": "20"}, stale)
    assert "Foam was removed by someone" in client.get(saved.url).text
    assert changes(squads) == [("Armor › Light", "price for High quality", "20")]


@pytest.mark.both_databases
def test_only_a_game_that_was_never_published_can_be_deleted(client, squads, organizer):
    unpublished = create_ruleset(actor=organizer, source=PACKS["castles"])
    for game, answer in ((squads, 403), (unpublished, 302)):
        address = reverse("admin:rules_ruleset_delete", args=[game.pk])
        assert client.post(address, {"post": "yes"}).status_code == answer
    assert list(organizer.organized_rulesets.all()) == [squads]


def test_the_workbench_calls_a_ruleset_a_game(client, squads, organizer):
    other = create_ruleset(actor=organizer, source=PACKS["castles"])
    for model in (Format, Level):
        listed = client.get(url(model, "changelist")).text
        assert "By game" in listed
        assert ">Game</a>" in listed
    by_game_descending = client.get(url(Format, "changelist"), {"o": "-2"}).context["cl"]
    assert by_game_descending.result_list[0].ruleset == other
    deleting = client.get(reverse("admin:rules_ruleset_delete", args=[other.pk]))
    assert deleting.context["deleted_objects"] == [f"Game: {other.name}, with its whole draft"]
    saved = submit(client, change_url(other))
    assert "The game “" in client.get(saved.url).text


def test_each_screen_links_to_its_own_help(browser_of, site_owner, battlegroups):
    client = browser_of(site_owner)
    pages = {
        reverse("admin:index"): "organizers/#make-a-game",
        reverse("admin:publish", args=[battlegroups.pk]): "organizers/#publish-your-changes",
        reverse("admin:game-add"): "published-games/#add-a-published-game",
        reverse("admin:faction", args=[battlegroups.pk, "horde"]): "army-books/",
        change_url(rows_of(Entry, battlegroups).first()): "army-books/",
        url(Trait, "changelist"): "between-games/#write-the-rules",
        reverse(
            "admin:paste-rows", args=[battlegroups.pk, "traits"]
        ): "between-games/#write-the-rules",
        url(Option, "changelist"): "organizers/#change-prices-and-rules",
        change_url(battlegroups): "organizers/#choose-who-plays-and-who-organizes",
        reverse("admin:pack", args=[battlegroups.pk]): "organizers/#move-a-game-to-another-site",
        reverse("admin:tracking", args=[battlegroups.pk]): (
            "game-night/#choose-what-a-games-tracker-counts"
        ),
    }
    for address, manual_page in pages.items():
        assert f'href="/help/{manual_page}"' in client.get(address).text, address
        path, _, heading = manual_page.partition("#")
        assert f'id="{heading}' in client.get(f"/help/{path}").text


def test_a_page_is_headed_by_its_row_as_text_and_a_list_by_its_kind(client, squads):
    medic = option_row(squads, "special.medic")
    Option.objects.filter(pk=medic.pk).update(name='<img alt="True"> & co')
    escaped = "&lt;img alt=&quot;True&quot;&gt; &amp; co"
    assert f"<h1>{escaped}</h1>" in client.get(change_url(medic)).text
    listed = client.get(url(Option, "changelist"), {"q": "img"}).text
    assert "<h1>Options</h1>" in listed
    assert f"{escaped}</a>" in listed
