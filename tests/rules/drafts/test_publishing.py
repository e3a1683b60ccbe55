from functools import partial

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import ProtectedError

from rules.drafts.documents import load_pack, read_draft
from rules.drafts.draft import Draft
from rules.drafts.publishing import publish
from rules.models import Edition, Option, Ruleset
from rules.packs.shipped import install, install_shipped, settle_correction
from tests.support import PACKS, altered, at_once, option_row, publish_change

pytestmark = pytest.mark.both_databases

CORRECTED = altered("squads", tables__special__options__fly__price=25)


def price(edition, key):
    return edition.rules.options[key].row.price


@pytest.mark.parametrize("key", sorted(PACKS))
def test_a_pack_survives_the_models(every_game, key):
    ruleset = Ruleset.objects.get(key=key)
    assert read_draft(ruleset) == ruleset.live.rules.pack == PACKS[key]


def test_publishing_freezes_the_draft(squads, organizer):
    first = squads.live
    Option.objects.filter(key="medic").update(price=6)
    assert Draft.of(squads).has_changes
    second = publish(actor=organizer, ruleset=squads, note="Dearer medics")
    assert (second.number, second.published_by) == (2, organizer)
    assert (price(first, "special.medic"), price(second, "special.medic")) == (5, 6)
    assert not Draft.of(squads).has_changes


def test_an_edition_is_never_changed_or_deleted(squads, company):
    publish_change(squads, "special.medic", price=6)
    with pytest.raises(TypeError):
        company.edition.save()
    with pytest.raises(TypeError):
        company.edition.delete()
    with pytest.raises(ProtectedError):
        Edition.objects.filter(pk=company.edition_id).delete()


def test_refusals(squads, organizer, owner):
    with pytest.raises(ValidationError, match="nothing new"):
        publish(actor=organizer, ruleset=squads)
    Option.objects.filter(key="medic").update(price=6)
    previewed = Draft.of(squads).content_hash
    with pytest.raises(PermissionDenied):
        publish(actor=owner, ruleset=squads)
    Option.objects.filter(key="medic").update(price=60)
    with pytest.raises(ValidationError, match="changed while you were looking"):
        publish(actor=organizer, ruleset=squads, previewed=previewed)
    assert squads.editions.count() == 1


@pytest.mark.parametrize("damage", [{"formula": "2 +"}, {"max_quantity": 5000}])
def test_a_draft_that_would_not_compile_is_refused_by_its_row(squads, damage):
    with pytest.raises(ValidationError, match="Special rules › Medic"):
        publish_change(squads, "special.medic", **damage)
    assert squads.editions.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_publishers_make_one_edition(squads, organizer):
    Option.objects.filter(key="medic").update(price=6)
    results = at_once(*[partial(publish, actor=organizer, ruleset=squads)] * 2)
    assert sorted(type(result).__name__ for result in results) == ["Edition", "ValidationError"]


def test_a_published_row_is_retired_and_a_new_one_deleted(squads):
    table = squads.tables.get(key="special")
    with pytest.raises(ValidationError, match="retire it"):
        option_row(squads, "special.medic").delete()
    table.options.create(name="Piper", price=1)
    publish(actor=None, ruleset=squads)
    assert table.options.create(name="Piper", price=2).key == "piper-2"
    load_pack(squads, PACKS["squads"])
    assert list(table.options.filter(name="Piper").values_list("key", "retired")) == [
        ("piper", True)
    ]


def test_installing_again_changes_nothing(squads):
    assert install_shipped() == []
    assert squads.editions.count() == 1


def test_a_correction_reaches_an_unedited_ruleset(squads):
    assert install(CORRECTED) == "Published Squads, edition 2."
    squads.refresh_from_db()
    assert price(squads.live, "special.fly") == 25


def test_a_correction_that_drops_a_row_does_not_count_as_an_edit(squads):
    install(altered("squads", army_rules=[]))
    assert install(altered("squads", army_rules=[], name="Squads II")).endswith("edition 3.")


@pytest.mark.parametrize("published", [True, False])
def test_an_edited_ruleset_is_never_overwritten(squads, organizer, browser_of, published):
    Option.objects.filter(key="medic").update(price=6)
    if published:
        publish(actor=organizer, ruleset=squads)
    draft = read_draft(squads)
    assert "corrections wait" in install(CORRECTED)
    assert (read_draft(squads), squads.editions.count()) == (draft, 1 + published)

    client = browser_of(organizer)
    assert "See this release's corrections" in client.get(f"/admin/rules/ruleset/{squads.pk}/").text
    page = client.get(f"/admin/rules/ruleset/{squads.pk}/correction/")
    assert [(d.row, d.before, d.after) for d in page.context["corrections"]] == [
        ("Special rules › Fly", "20", "25")
    ]
    client.post(f"/admin/rules/ruleset/{squads.pk}/correction/", {"keep": "1"})
    assert (install(CORRECTED), read_draft(squads)) == ("", draft)
    assert "corrections" not in client.get("/admin/").text


def test_organizers_can_take_the_corrected_pack_into_their_draft(squads, organizer):
    publish_change(squads, "special.medic", price=6)
    install(CORRECTED)
    settle_correction(
        actor=organizer, ruleset=squads, take=True, previewed=Draft.of(squads).content_hash
    )
    assert (read_draft(squads), squads.live.number) == (CORRECTED, 2)
