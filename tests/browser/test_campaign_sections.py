"""A campaign's tabs, charts and map."""

import pytest
from playwright.sync_api import expect

from campaigns.models import Map, Pin
from campaigns.writes import maps
from config.lib import images
from tests import photos
from tests.browser.steps import follow, pause, press
from tests.browser.test_campaign import look
from tests.campaigns.between.crews import League


@pytest.fixture
def league(owner):
    """Play two rounds, in the first of which North takes the depot."""
    league = League(owner)
    north = league.crew("North", user=owner)
    south = league.crew("The-Long-Named-Wanderers-of-the-South")
    for winner, stake in ((north, "depot"), (None, "")):
        league.season.start_round()
        league.fight({north: {"hand": []}, south: {"hand": []}}, winner, stake=stake)
    return league


@pytest.fixture
def addresses(league):
    maps.set_map(league.season.write(), images.shrink(photos.photo(size=(900, 600)), 900), "")
    for territory, corner in (("depot", 0), ("water-tower", 1)):
        maps.pin(league.season.write(), territory, corner, corner, str(Map.objects.get().pk))
    force = league.row.forces.first()
    sections = ["", "rounds/", "rounds/1/", "forces/?counter=rating", "battles/", "map/"]
    own_pages = [force.get_absolute_url(), force.formations.first().get_absolute_url()]
    return [league.season.url + section for section in sections] + own_pages


def visit(page, address):
    page.goto(address)
    page.locator("details").evaluate_all("all => all.forEach((each) => (each.open = true))")


@pytest.mark.parametrize(("scheme", "phone"), [("light", False), ("dark", True)])
def test_axe_finds_nothing_serious(page_of, owner, addresses, scheme, phone):
    page = page_of(owner, phone=phone, color_scheme=scheme)
    for address in addresses:
        visit(page, address)
        look(page)


@pytest.mark.parametrize(("width", "text_size"), [(320, 16), (390, 32), (1000, 16)])
def test_nothing_scrolls_sideways(page_of, owner, addresses, width, text_size):
    page = page_of(owner, viewport={"width": width, "height": 700})
    sizes = {"fontSizes": {"standard": text_size}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    too_wide = []
    for address in addresses:
        visit(page, address)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            too_wide.append(address)
    assert too_wide == []


def test_a_host_uploads_a_map_and_pins_by_tap_and_by_keyboard(page_of, owner, league):
    page = page_of(owner, phone=True)
    page.goto(league.season.url)
    follow(page, "Map")
    photo = photos.photo(size=(1200, 800)).read()
    file = {"name": "map.jpg", "mimeType": "image/jpeg", "buffer": photo}
    page.get_by_label("Picture of the map").set_input_files(file)
    press(page, "Upload the map")
    expect(page.get_by_role("img", name="The map of Winter")).to_have_js_property(
        "naturalWidth", 1200
    )

    picture = page.locator(".map")
    box = picture.bounding_box()
    place = {"x": box["width"] / 4, "y": box["height"] / 2}
    pause(page)
    picture.click(position=place)  # with no territory chosen, this pins nothing
    page.get_by_label("Pin a territory").select_option(label="Depot")
    pause(page)
    picture.click(position=place)
    expect(page.get_by_role("img", name="Depot, held by North")).to_be_in_viewport()
    pin = Pin.objects.get()
    assert (pin.x, pin.y) == pytest.approx((0.25, 0.5), abs=0.01)

    page.get_by_label("Pin a territory").focus()
    for key in ("ArrowDown", "Tab", "Enter", "Tab", "8", "0", "Tab", "5", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("img", name="Water tower, held by nobody")).to_be_visible()
    assert Pin.objects.values_list("x", "y").get(territory="water-tower") == (0.8, 0.05)
