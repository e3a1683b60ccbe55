import pytest
from django.contrib import admin
from django.urls import reverse

from rules.admin.scope import change_url
from rules.models import Entry, Option, Row, Ruleset, ruleset_of
from rules.publishing import Draft, publish
from tests.html_forms import submit
from tests.support import edit, option_row

ROW_MODELS = [model for model in admin.site._registry if issubclass(model, Row)]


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
    page = client.get(url(Option, "changelist"))
    assert "1 unpublished change" in page.text
    publish_url = reverse("admin:publish", args=[squads.pk])
    assert publish_url in page.text
    submit(client, publish_url, {"note": "Dearer"})
    squads.refresh_from_db()
    assert float(squads.live.rules.options["special.medic"].row.price) == 6.5
    assert "Dearer" in client.get("/rules/squads/").text


@pytest.mark.parametrize("model", [Ruleset, *ROW_MODELS])
def test_saving_a_form_untouched_changes_nothing(browser_of, site_owner, airships, model):
    client = browser_of(site_owner)
    rows = [airships] if model is Ruleset else list(rows_of(model, airships))
    for row in rows[:2] + rows[2:][-2:]:
        assert submit(client, change_url(row)).status_code == 302, row
    assert not Draft.of(airships).has_changes


@pytest.mark.parametrize("model", ROW_MODELS)
def test_an_organizer_reaches_only_their_own_ruleset(client, squads, airships, model):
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
    assert changes(squads) == [("Armor › Light", "price for high", "20")]


def test_a_stale_page_does_not_undo_another_save(client, squads):
    address = change_url(squads.tables.get(key="armor"))
    stale = client.get(address)
    submit(client, change_url(option_row(squads, "armor.heavy")), {"cell_elite": "70"})
    assert (
        "Someone saved this" in submit(client, address, {"options-0-cell_high": "20"}, stale).text
    )
    assert changes(squads) == [("Armor › Heavy", "price for elite", "70")]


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


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"price": "five"}, "not a number"),
        ({"price": "1,000"}, "ambiguous"),
        ({"formula": "price *"}, "cannot be read"),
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
    submit(client, medic, {"formula": "doctors * 2"})
    page = client.get(reverse("admin:publish", args=[squads.pk]))
    assert "Fix this before you publish" in page.text
    assert f'<a href="{medic}">Special rules › Medic: ' in page.text
    assert "Publish edition" not in page.text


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
    assert browser_of(owner).get("/admin/").status_code == 200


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
