import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from armies.matches import moves
from tests import support
from tests.photos import add_picture


@pytest.fixture
def addresses(owner, company, squads):
    flawed = support.create_army(owner, support.company(settings=[], missions=[]))
    examples = {example["case"]: example["unit"] for example in support.UNIT_EXAMPLES}
    units = [examples["Dragon"] | {"id": "dragon"}]
    castle = support.create_army(
        owner, {"ruleset": "castles", "format": "open", "cap": 50, "units": units}
    )
    add_picture(owner, flawed)
    add_picture(owner, flawed, "alpha")
    terms = {"actor": owner, "edition": squads.live, "format": "standard", "cap": 1000}
    inviting = moves.create_match(**terms)
    revealed = moves.create_match(**terms, one_device=True)
    for number in (1, 2):
        moves.seal(actor=owner, match_id=revealed.pk, number=number, army_id=company.pk, revision=1)
    support.publish_change(squads, "special.medic", price=6)
    return [
        "/",
        "/armies/",
        "/matches/",
        "/campaigns/",
        "/rules/",
        f"/armies/{company.pk}/view/",
        f"/armies/{flawed.pk}/view/",
        "/accounts/",
        "/accounts/login/",
        "/armies/new/squads/",
        *(f"/rules/{key}/" for key in ("squads", "castles", "battlegroups", "salvagers")),
        "/nowhere/",
        "/help/",
        "/help/players/",
        "/help/packs/",
        "/pictures/",
        "/admin/",
        "/armies/import/",
        *(
            f"/armies/{company.pk}/{page}/"
            for page in ("export", "print", "table", "history", "share", "pictures", "tags")
        ),
        f"/armies/{company.pk}/update/",
        support.unit_url(flawed, "hammer"),
        support.unit_url(castle, "dragon"),
        *(thing.get_absolute_url() for thing in (flawed, inviting, revealed)),
    ]


def visit(page, address):
    """With all its sections open."""
    page.goto(address)
    page.locator(".fold-row").evaluate_all("rows => rows.forEach((row) => (row.open = true))")
    expect(page.locator(".loading:visible")).to_have_count(0)
    page.locator("[data-show-all]").evaluate_all("boxes => boxes.forEach((box) => box.click())")


@pytest.mark.parametrize(("width", "text_size"), [(320, 16), (390, 22), (390, 32)])
def test_nothing_scrolls_sideways_when_narrow_or_with_large_text(
    page_of, owner, addresses, width, text_size
):
    page, too_wide = page_of(owner, viewport={"width": width, "height": 700}), []
    page.context.new_cdp_session(page).send(
        "Page.setFontSizes", {"fontSizes": {"standard": text_size}}
    )
    for address in addresses:
        visit(page, address)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            too_wide.append(address)
    assert too_wide == []


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious_and_nothing_overflows(page_of, owner, addresses, scheme, phone):
    page, found = page_of(owner, phone=phone, color_scheme=scheme), []
    for address in addresses:
        visit(page, address)
        found += [
            (address, violation["id"], violation["nodes"][0]["html"])
            for violation in Axe().run(page).response["violations"]
            if violation["impact"] in ("serious", "critical")
        ]
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append((address, "wider than the screen"))
    assert found == []


def test_the_api_page_draws_under_the_csp(page_of):
    page = page_of(None)
    page.goto("/api/v1/docs/")
    expect(page.get_by_text("/api/v1/rulesets/{key}/quote/")).to_be_visible()
