import time

import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from rules.drafts.draft import Draft
from rules.models import Ruleset
from rules.packs import read_pack, write_pack
from tests import support
from tests.html_forms import pressing, submit
from tests.support import HERE, altered, option_row

HEAD = "format_version: 1\nkey: a\nname: A\nformats: [{key: f, name: F, default_cap: 1}]\n"
LAUGHS = "a: &a [x, x]\n" + "".join(f"{'a' * n}b: [*a, *a]\n" for n in range(30))


@pytest.mark.parametrize("key", ["squads", "castles"])
def test_a_shipped_pack_survives_the_trip_and_prices_alike(rulesets, tmp_path, key):
    first, second = tmp_path / "first.yaml", tmp_path / "second.yaml"
    call_command("exportpack", key, first)
    call_command("importpack", first, "--key", "twin", "--publish", "--public")
    call_command("exportpack", "twin", second)
    assert second.read_text() == first.read_text().replace(f"key: {key}\n", "key: twin\n", 1)

    examples = [example for example in support.UNIT_EXAMPLES if example["ruleset"] == key]
    assert examples
    for example in examples:
        body = {"settings": example.get("settings", []), "unit": example["unit"]}
        answer = support.api_as(None).post("/api/v1/rulesets/twin/quote/", body).json()
        assert answer["total"] == example["total"], example["case"]


def test_importing_over_a_draft_is_in_history_and_can_be_undone(
    squads, tmp_path, browser_of, organizer
):
    call_command("exportpack", "squads", tmp_path / "pack")
    squads.unit_types.filter(key="leader").update(base_cost=77)
    call_command("importpack", tmp_path / "pack")
    assert not Draft.of(squads).has_changes
    browser = browser_of(organizer)
    history = browser.get(reverse("admin:draft-history", args=[squads.pk]))
    assert "The command line" in history.text
    browser.post(*pressing(history, "Undo: Imported pack"))
    assert squads.unit_types.get(key="leader").base_cost == 77


def test_an_imported_game_is_private_until_it_is_made_public(rulesets, tmp_path, client):
    call_command("exportpack", "squads", tmp_path / "pack")
    for options, status in [([], 404), (["--public"], 200), ([], 200)]:
        call_command("importpack", tmp_path / "pack", "--key", "twin", "--publish", *options)
        assert client.get("/rules/twin/").status_code == status


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["exportpack", "chess", "x"], "no ruleset “chess”"),
        (["importpack", "gone"], "No such file"),
    ],
)
def test_the_commands_name_what_is_wrong(rulesets, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command(*arguments)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a Musterbook pack"),
        ("format_version: 99", "newer version"),
        (HEAD + "credits: !!python/object/apply:os.getcwd []", "Line 5.*cannot use tags"),
        (HEAD + LAUGHS, "aliases"),
        (HEAD + "tags: " + "[" * 100_000, "Line 5.*nest"),
        (HEAD + "tags: " + "[" * 20 + "]" * 20, "nested more than 12"),
        (HEAD + "tags: [" + "a," * 250_000 + "]", "at most 200,000 values"),
        (HEAD + "name: B", "Line 5.*given twice"),
        (HEAD + "tags: [{key: t, name: T, colour: red}]", "Line 5.*colour: There is no such field"),
        (HEAD + "unit_types: [{key: t, name: T, base_cost: 1e999999999}]", "Line 5.*base_cost"),
        (HEAD + "tables: [{key: t, name: T", "not YAML"),
        ("#" * 5_000_000, "larger than 4 MiB"),
    ],
    ids=range(12),
)
def test_a_bad_pack_is_refused_quickly_with_its_cause(text, cause):
    start = time.process_time()
    with pytest.raises(ValidationError, match=cause):
        read_pack(text.encode())
    assert time.process_time() - start < 3


@pytest.mark.parametrize("formula", ["9**9**9", "().__class__", "'a' * 999999999", "open('x')"])
def test_a_hostile_formula_in_a_pack_is_refused(formula):
    hostile = altered("squads", tables__special__options__medic__formula=formula)
    with pytest.raises(ValidationError, match="Medic: The formula"):
        read_pack(write_pack(hostile))


def test_a_pack_goes_out_of_the_admin_and_in_as_a_new_game(browser_of, organizer, owner, squads):
    pack = browser_of(organizer).get(reverse("admin:pack-download", args=[squads.pk])).content
    fields = {"file": SimpleUploadedFile("p.yaml", pack), "visibility": "private"}
    browser_of(owner).post(reverse("admin:new-game", args=["pack"]), fields)
    mine = Ruleset.objects.get(organizers=owner)
    assert (mine.key, mine.live) == ("squads-2", None)
    assert Draft.of(mine).pack.tables == support.PACKS["squads"].tables


def test_a_pack_replaces_the_draft_after_a_preview(browser_of, organizer, squads):
    client, address = browser_of(organizer), reverse("admin:pack", args=[squads.pk])
    pack = write_pack(altered("squads", tables__special__options__medic__price=9))
    page = client.post(address, {"file": SimpleUploadedFile("p.yaml", pack)})
    assert "Special rules › Medic" in page.text
    assert option_row(squads, "special.medic").price == 5
    submit(client, address, page=page)
    assert option_row(squads, "special.medic").price == 9


def test_every_way_in_refuses_a_pack_that_is_not_unicode(browser_of, organizer, squads, tmp_path):
    pack = f"{HEAD}unit_types: [{{key: u, name: Große Jäger}}]".encode("cp1252")
    remedy = "save it as UTF-8"
    for address in (
        reverse("admin:pack", args=[squads.pk]),
        reverse("admin:new-game", args=["pack"]),
    ):
        fields = {"file": SimpleUploadedFile("p.yaml", pack), "visibility": "private"}
        assert remedy in browser_of(organizer).post(address, fields).text
    (tmp_path / "pack").write_bytes(pack)
    with pytest.raises(CommandError, match=remedy):
        call_command("importpack", tmp_path / "pack")


def test_a_pack_is_read_through_a_chats_fence():
    assert read_pack((HERE / "examples/pasted/pack-fenced.yaml").read_bytes()).key == "pirates"


def test_a_capital_in_a_key_and_a_tab_are_named_in_words():
    data = (HERE / "examples/pasted/pack-key-case.yaml").read_bytes()
    with pytest.raises(ValidationError, match=r"Line 2.*lower-case letters, digits and hyphens"):
        read_pack(data)
    with pytest.raises(ValidationError, match=r"Line 6.*indented with a tab"):
        read_pack(data.replace(b"    name: Deck", b"\tname: Deck"))
