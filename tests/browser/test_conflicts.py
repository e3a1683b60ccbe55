"""What a player sees when a field has changed under her edit, and what she does not."""

import pytest
from playwright.sync_api import expect

from armies import writes
from armies.models import Membership, Role
from tests.browser.steps import (
    choose,
    expect_saved,
    expect_total,
    field,
    notes,
    pause,
    press,
    section,
)
from tests.browser.test_campaign import look
from tests.support import create_army, sheet_of, unit_url


@pytest.fixture
def page(page_of, owner, company):
    page = page_of(owner, phone=True)
    page.goto(unit_url(company, "alpha"))
    return page


@pytest.fixture
def partner_sets(rival, company):
    Membership.objects.create(army=company, user=rival, role=Role.EDITOR)
    alpha_pk = company.units.get(key="alpha").pk
    return lambda **fields: writes.change_unit(
        writes.WriteRequest(rival, company.pk), alpha_pk, fields
    )


def alpha(company):
    return sheet_of(company).unit("alpha")


def conflict_at(page, part):
    return page.locator(f"#{part} .conflict")


def test_a_phone_that_was_offline_asks_before_it_replaces_the_laptop(page, page_of, owner, company):
    page.context.set_offline(True)
    field(page, "Figures").fill("4")
    notes(page).fill("From the phone")
    laptop = page_of(owner)
    laptop.goto(unit_url(company, "alpha"))
    field(laptop, "Figures").fill("9")
    notes(laptop).fill("From the laptop")
    expect_saved(laptop)
    page.context.set_offline(False)

    expect(page.locator("#save-status")).to_have_text("2 changes are not saved")
    figures, written = conflict_at(page, "unit-figures"), conflict_at(page, "unit-notes")
    expect(figures).to_contain_text("You, on another device or tab, changed this")
    expect(written.locator("blockquote")).to_have_text(["From the laptop", "From the phone"])
    assert (alpha(company).figures, alpha(company).notes) == (9, "From the laptop")
    look(page)
    press(figures, "Keep theirs")
    expect(field(page, "Figures")).to_have_value("9")
    pause(page)

    page.goto("/")
    listed = conflict_at(page, "unsaved")
    expect(listed.locator("blockquote")).to_have_text(["From the laptop", "From the phone"])
    press(listed, "Use mine")
    expect(page.locator("#unsaved")).to_contain_text("1 change is now saved.")
    assert (alpha(company).figures, alpha(company).notes) == (9, "From the phone")


def test_typing_on_neither_sees_nor_replaces_a_partners_notes(page, company, partner_sets):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    notes(page).fill("Hold")
    page.clock.run_for(500)
    expect_saved(page)
    partner_sets(notes="Advance", figures="5")
    page.evaluate("import('/static/live-page.js').then((page) => page.catchUp())")
    page.clock.run_for(100)
    expect(field(page, "Figures")).to_have_value("5")
    expect(notes(page)).to_have_value("Hold")
    page.clock.resume()
    for words, mine in ((" the", "Hold the"), (" bridge", "Hold the bridge")):
        page.keyboard.type(words)
        expect(page.locator("#save-status")).to_have_text("One change is not saved")
        expect(conflict_at(page, "unit-notes").locator("blockquote")).to_have_text(
            ["Advance", mine]
        )
    assert alpha(company).notes == "Advance"
    press(page, "Use mine")
    expect_saved(page)
    assert alpha(company).notes == "Hold the bridge"


def test_presses_add_to_a_partners_number(page, company, partner_sets):
    page.context.set_offline(True)
    for _ in range(2):
        press(page, "Raise Figures")
        pause(page)
    partner_sets(figures="3")
    page.context.set_offline(False)
    expect(field(page, "Figures")).to_have_value("5")
    expect_saved(page)
    assert alpha(company).figures == 5


def test_a_run_outlives_a_typo_and_a_discarded_edit_that_was_applied(page, company):
    def lose_the_answer(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    page.route("**/units/*/", lose_the_answer)
    for typed in ("4", "4x", "05"):
        field(page, "Figures").fill(typed)
        expect(page.locator("#unsaved")).to_contain_text(f"“{typed}”")
        notes(page).fill(f"After {typed} ")
    page.locator("#unsaved li", has_text="Figures to “4”").locator("[data-discard]").dispatch_event(
        "click"
    )
    assert alpha(company).figures == 4
    page.unroute_all(behavior="ignoreErrors")
    expect_saved(page)
    assert (alpha(company).figures, alpha(company).notes) == (5, "After 05")


def test_a_quantity_goes_with_a_choice_that_was_made_offline(page_of, owner):
    units = [{"id": "tank", "type": "vehicle", "picks": [{"option": "front.d6", "quantity": 4}]}]
    army = create_army(owner, {"ruleset": "squads", "format": "open", "cap": 999, "units": units})
    page = page_of(owner)
    page.goto(unit_url(army, "tank"))
    expect(section(page, "Front armor").get_by_role("radio", name="d10")).to_be_visible()
    page.context.set_offline(True)
    for die in ("d8", "d10"):
        choose(page, "Front armor", die)
    page.locator("[id='option-front.d10'] [data-step='1']").click()
    page.context.set_offline(False)
    expect_saved(page)
    assert sheet_of(army).unit("tank").pick("front.d10").quantity == 2


def test_unticking_asks_about_a_number_that_changed_unseen(page_of, owner):
    units = [{"id": "wyrm", "type": "monster", "picks": [{"option": "monster.flying"}]}]
    army = create_army(owner, {"ruleset": "castles", "format": "open", "cap": 99, "units": units})
    page = page_of(owner)
    page.goto(unit_url(army, "wyrm"))
    flying = section(page, "Monstrous traits").locator("[name='option:monster.flying']")
    page.context.set_offline(True)
    flying.uncheck()
    write = writes.WriteRequest(owner, army.pk)
    writes.change_unit(write, army.units.get().pk, {"pick:monster.flying:speed": "12"})
    page.context.set_offline(False)
    expect(conflict_at(page, "editor").locator("[data-theirs]")).to_contain_text("12")
    assert sheet_of(army).unit("wyrm").pick("monster.flying")
    pause(page)
    press(page, "Use mine")
    expect_saved(page)
    assert sheet_of(army).unit("wyrm").pick("monster.flying") is None


def test_an_edit_that_was_stored_without_a_base_is_kept_and_asks(page, owner, company):
    url = unit_url(company, "alpha")
    stored = {
        "id": "old",
        "author": str(owner.pk),
        "url": url,
        "scope": url,
        "kind": "typed",
        "field": "figures",
        "value": "5",
        "words": "Alpha: set Figures to “5”",
        "failures": 3,
        "ownFailures": 0,
        "trouble": "network",
        "refusal": None,
        "remedy": None,
        "tab": "closed",
        "due": 0,
        "order": 1,
        "wasSent": True,
    }
    page.evaluate("e => localStorage.setItem('musterbook:edit:old', JSON.stringify(e))", stored)
    page.reload()
    expect(conflict_at(page, "unit-figures").locator("blockquote")).to_have_text(["6", "5"])
    press(page, "Use mine")
    expect_total(page, "unit", 94)


@pytest.mark.parametrize("is_full", [False, True])
def test_the_page_promises_only_what_storage_took(page, company, is_full):
    if is_full:
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.context.set_offline(True)
    field(page, "Figures").fill("5")
    promise = "are lost if you leave this page" if is_full else "even if you close this tab"
    expect(page.locator("#unsaved [data-reason]")).to_contain_text(promise)
    page.context.set_offline(False)
    expect_total(page, "unit", 94)


def test_polling_outlives_a_fault_in_drawing(page, partner_sets):
    page.evaluate("""() => {
        delete Element.prototype.checkVisibility;
        addEventListener("unhandledrejection", (event) => event.preventDefault());
        const morph = Idiomorph.morph;
        Idiomorph.morph = () => {
            Idiomorph.morph = morph;
            throw new Error("Once");
        };
    }""")
    field(page, "Unit name").focus()
    partner_sets(figures="5")
    expect_total(page, "unit", 94)
