"""The night before a game, and at the table."""

import io
import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import follow, press
from tests.campaigns.season import Season
from tests.support import RULES, create_army, large_company


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_no_card_splits_across_pages(page_of, owner, squads, paper):
    army = create_army(owner, large_company(25))
    Season(owner, squads, format="standard", cap=army.cap).army(army)
    page = page_of(owner, color_scheme="dark")
    page.goto(army.get_absolute_url())
    follow(page, "Print")
    for part in ("Roster", "Rules reference"):
        with page.expect_navigation():
            page.get_by_role("checkbox", name=part).uncheck()
    sheets = [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages]
    # A card opens with its profile and closes with its footer.
    tops = [len(re.findall(r"(?i)q ?u ?a ?l ?i ?t ?y\s+D\d", text)) for text in sheets]
    feet = [len(re.findall(r"Third Company · Squads", text)) for text in sheets]
    assert (tops, sum(feet)) == (feet, 25)
    assert all(feet)


def test_a_rule_is_looked_up_with_no_signal(page_of, browser, owner, company, tmp_path):
    page = page_of(owner, phone=True, permissions=["clipboard-read", "clipboard-write"])
    page.goto(company.get_absolute_url())
    follow(page, "Export")
    press(page, "Copy")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("**Third Company**")
    follow(page, "Table view")
    with page.expect_download() as download:
        follow(page, "Save for offline")
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)

    with browser.new_context(offline=True, java_script_enabled=False) as context:
        phone, asked = context.new_page(), []
        phone.on("request", lambda request: asked.append(request.url))
        phone.goto(saved.as_uri())
        alpha = phone.locator("article", has=phone.get_by_role("heading", name="Alpha"))
        text = alpha.get_by_text(RULES["squads"].options["special.medic"].row.description)
        expect(text).to_be_hidden()
        alpha.get_by_text("Medic", exact=True).click()
        expect(text).to_be_visible()
        expect(text).to_have_css("font-size", "20px")
        assert asked == [saved.as_uri()]
