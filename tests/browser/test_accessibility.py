import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from armies.matches import moves
from tests import support


@pytest.fixture
def addresses(owner, company, squads):
    flawed = support.create_army(owner, support.company(settings=[], missions=[]))
    examples = {example["case"]: example["unit"] for example in support.UNIT_EXAMPLES}
    units = [examples["Dragon"] | {"id": "dragon"}]
    castle = support.create_army(
        owner, {"ruleset": "castles", "format": "open", "cap": 50, "units": units}
    )
    terms = {"actor": owner, "edition": squads.live, "format": "standard", "cap": 1000}
    inviting = moves.create_match(**terms, write_id="a")
    revealed = moves.create_match(**terms, write_id="b", one_device=True)
    for number in (1, 2):
        moves.seal(actor=owner, match_id=revealed.pk, number=number, army_id=company.pk, revision=1)
    support.publish_change(squads, "special.medic", price=6)
    return [
        "/",
        "/accounts/",
        "/accounts/login/",
        "/armies/new/squads/",
        "/rules/squads/",
        "/nowhere/",
        "/admin/",
        "/armies/import/",
        *(f"/armies/{company.pk}/{page}/" for page in ("export", "print", "table")),
        f"/armies/{company.pk}/update/",
        support.unit_url(flawed, "hammer"),
        support.unit_url(castle, "dragon"),
        *(thing.get_absolute_url() for thing in (flawed, inviting, revealed)),
    ]


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious_and_nothing_overflows(page_of, owner, addresses, scheme, phone):
    page, found = page_of(owner, phone=phone, color_scheme=scheme), []
    for address in addresses:
        page.goto(address)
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
