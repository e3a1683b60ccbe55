"""The manual's pictures, in the order that they are taken. Each is named after its function."""

import re
from base64 import b64encode
from io import BytesIO
from pathlib import Path
from string import Template

from tests.manual.camera import PHONE, content, screen

PLAYER = "sample-player"
HOST = "sample-host"
ORGANIZER = "sample-organizer"
OWNER = "sample-owner"
NARROW = {"width": 820, "height": 900}
SHOTS = {}


def shot(take):
    SHOTS[take.__name__.replace("_", "-")] = take
    return take


def click(target):
    """Click, and wait long enough that the site takes no next click for a double tap."""
    target.first.click()
    target.page.wait_for_timeout(450)


def press(page, name):
    click(page.get_by_role("button", name=name))


def follow(page, name):
    click(page.get_by_role("link", name=name))


def unfold(page, name):
    click(page.locator("summary:visible", has_text=re.compile(rf"^\s*{name}")))


def open_army(page, name):
    page.goto("/armies/")
    follow(page, name)


def open_campaign(page, name):
    page.goto("/campaigns/")
    follow(page, name)


def open_game(page, name):
    page.goto("/admin/")
    follow(page, name)


def host_an_event(page):
    page.goto("/events/new/")
    page.get_by_label("Event name").fill("Club night (sample)")
    page.get_by_label("Players (more").fill("Otters, Badgers, Herons, Foxes, Stoats, Owls")
    page.get_by_label("Parts of a score").fill("Primary, Secondary")
    press(page, "Start the event")
    follow(page, "Start round 1")
    page.get_by_label("Mission").fill("Hold the bridge")
    page.get_by_label("Minutes").fill("90")
    press(page, "Publish it at once")


def encoded(page):
    """Take a window as text that a data address can hold."""
    png = BytesIO()
    screen(page).save(png, "PNG")
    return b64encode(png.getvalue()).decode()


# The README


@shot
def cover(camera):
    laptop = camera.open(PLAYER, {"width": 1280, "height": 780})
    open_army(laptop, "Third Company")
    follow(laptop, "Edit Bravo")
    unfold(laptop, "Armor")
    phone = camera.open(PLAYER, PHONE, color_scheme="dark")
    open_campaign(phone, "The Frontier War")
    frame = Template(Path(__file__).with_name("cover.html").read_text())
    page = camera.open(None, {"width": 1200, "height": 680}, bypass_csp=True)
    page.set_content(frame.substitute(laptop=encoded(laptop), phone=encoded(phone)))
    return screen(page)


# Players


@shot
def build(camera):
    page = camera.open(PLAYER)
    open_army(page, "Third Company")
    follow(page, "Edit Alpha")
    unfold(page, "Armor")
    return screen(page)


@shot
def advisor(camera):
    page = camera.open(PLAYER)
    open_army(page, "The Eel Weir Watch")
    follow(page, "Complete the list")
    page.get_by_role("button", name="Apply").first.wait_for()
    return content(page)


@shot
def pictures(camera):
    page = camera.open(PLAYER, NARROW)
    open_army(page, "Third Company")
    follow(page, "Pictures")
    return content(page)


@shot
def armies(camera):
    page = camera.open(PLAYER)
    for name, tags in {"Third Company": "painted, league", "Rust Rats": "painted"}.items():
        open_army(page, name)
        follow(page, "Tag or archive")
        page.get_by_role("textbox").fill(tags)
        press(page, "Add tags")
    page.goto("/armies/")
    return content(page)


@shot
def history(camera):
    page = camera.open(PLAYER, NARROW)
    open_army(page, "Third Company")
    follow(page, "History")
    return content(page)


@shot
def share(camera):
    page = camera.open(PLAYER, NARROW)
    open_army(page, "Third Company")
    follow(page, "Share")
    press(page, "Make an edit link")
    return content(page)


@shot
def cards(camera):
    page = camera.open(PLAYER, NARROW)
    open_army(page, "Third Company")
    page.goto(f"{page.url}print/?part=cards")
    page.emulate_media(media="print")
    return content(page)


@shot
def match(camera):
    page = camera.open(PLAYER)
    page.goto("/matches/")
    page.get_by_role("listitem").filter(has_text="Castles").get_by_role("link").click()
    return content(page)


@shot
def published_army(camera):
    page = camera.open(PLAYER)
    open_army(page, "The Eel Weir Watch")
    follow(page, "Edit East Bank")
    unfold(page, "Options")
    return screen(page)


# Campaigns


@shot
def campaign(camera):
    page = camera.open(HOST)
    open_campaign(page, "The Frontier War")
    return screen(page)


@shot
def charts(camera):
    page = camera.open(PLAYER)
    open_campaign(page, "The Frontier War")
    follow(page, "Forces")
    return screen(page)


@shot
def territories(camera):
    drawing = camera.open(None, {"width": 900, "height": 560})
    drawing.goto(Path(__file__).with_name("map.svg").as_uri())
    file = {"name": "town.png", "mimeType": "image/png", "buffer": drawing.screenshot()}
    page = camera.open(HOST, {"width": 1200, "height": 860})
    open_campaign(page, "The Ruins")
    follow(page, "Map")
    page.get_by_label("Picture of the map").set_input_files(file)
    press(page, "Upload the map")
    choice = page.get_by_label("Pin a territory")
    places = [(170, 150), (560, 200), (330, 330), (480, 110), (160, 320), (540, 370)]
    for index, (x, y) in enumerate(places[: choice.locator("option").count() - 1], 1):
        choice.select_option(index=index)
        with page.expect_navigation():
            page.locator(".map").click(position={"x": x, "y": y})
        page.wait_for_timeout(450)
    return screen(page)


@shot
def force(camera):
    page = camera.open(PLAYER)
    open_campaign(page, "The Frontier War")
    follow(page, "Third Company")
    return content(page)


@shot
def battle(camera):
    page = camera.open(HOST, NARROW)
    open_campaign(page, "The Frontier War")
    follow(page, "Log the result")
    page.get_by_label("Score of").first.fill("14")
    page.get_by_label("Score of").last.fill("9")
    page.get_by_label("Claimed an objective").first.check()
    return content(page)


@shot
def public(camera):
    page = camera.open(HOST, {"width": 1400, "height": 800})
    open_campaign(page, "The Frontier War")
    page.goto(page.get_by_label("Public link").input_value())
    return screen(page)


@shot
def draft_round(camera):
    page = camera.open(HOST, NARROW)
    open_campaign(page, "The Frontier War")
    follow(page, "Start round")
    page.get_by_label("Go on without them").check()
    page.get_by_label("Mission").fill("The last ridge")
    press(page, "Draft the round")
    return content(page)


@shot
def pasted_list(camera):
    page = camera.open(PLAYER)
    open_campaign(page, "The Salt Flats")
    follow(page, "Enlist a force")
    page.get_by_label("Paste or type a list").fill(
        "Night Patrol\n\nRifle company 250\nTank company 600\nScouts 100\n\nTotal 950"
    )
    press(page, "Preview the formations")
    return content(page)


@shot
def after_battle(camera):
    page = camera.open(PLAYER, PHONE)
    open_campaign(page, "The Ruins")
    follow(page, "Rust Rats")
    return screen(page)


# Game night


@shot
def event(camera):
    page = camera.open(HOST)
    host_an_event(page)
    press(page, "Start the clock")
    return screen(page)


@shot
def tracker(camera):
    page = camera.open(HOST, PHONE)
    host_an_event(page)
    press(page, "Track the game")
    for points in (["5", "2", "3", "1"], ["10", "1", "5", "4"]):
        boxes = page.get_by_role("textbox", name="in turn").all()
        for box, score in zip(boxes, points, strict=True):
            box.fill(score)
        press(page, "Next turn")
    return screen(page)


# Organizers


@shot
def workbench(camera):
    page = camera.open(ORGANIZER)
    page.goto("/admin/")
    return content(page)


@shot
def try_draft(camera):
    page = camera.open(ORGANIZER)
    open_game(page, "Start from nothing")
    page.get_by_label("Name of your game").fill("Pirates")
    page.get_by_label("Usual points cap").fill("100")
    press(page, "Create the game")
    follow(page, "Add a unit type")
    page.get_by_label("Name:").fill("Crew")
    page.get_by_label("Most figures").fill("8")
    page.get_by_label("Base cost").fill("10")
    press(page, "Save")
    follow(page, "Add a table")
    page.get_by_label("Name:").first.fill("Weapon")
    page.get_by_label("Players pick").select_option(label="Exactly one")
    press(page, "Save")
    follow(page, "Upload or paste")
    page.get_by_label("Paste cells").fill("Weapon\tCost\nCutlass\t2\nMusket\t3.5/figure")
    press(page, "Preview")
    press(page, "Import into the draft")
    follow(page, "Try the draft")
    page.get_by_role("textbox", name="Figures").fill("3")
    unfold(page, "Weapon")
    page.get_by_role("radio", name="Musket").check()
    page.get_by_text("20.5").first.wait_for()
    return content(page)


@shot
def prices(camera):
    page = camera.open(ORGANIZER)
    open_game(page, "Sample house rules")
    follow(page, "Armor")
    return screen(page)


@shot
def paste_prices(camera):
    page = camera.open(ORGANIZER, NARROW)
    open_game(page, "Sample house rules")
    follow(page, "Base weapon")
    follow(page, "Upload or paste")
    page.get_by_label("Paste cells").fill("Name\tCost\nRifle\t14\nCrossbow\t6")
    press(page, "Preview")
    return screen(page)


@shot
def publish(camera):
    page = camera.open(ORGANIZER, NARROW)
    open_game(page, "Sample house rules")
    follow(page, "Review and publish")
    page.get_by_text("checked.").wait_for()
    return content(page)


@shot
def faction(camera):
    page = camera.open(OWNER)
    open_game(page, "Battlegroups")
    follow(page, "Directorate")
    return screen(page)


@shot
def add_published(camera):
    page = camera.open(OWNER, NARROW)
    open_game(page, "Add a published game")
    return content(page)
