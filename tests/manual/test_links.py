"""The docs' links lead somewhere, and their pictures are those that the script takes."""

import re

import pytest
from markdown_it import MarkdownIt

from tests.manual.camera import MAX_BYTES
from tests.manual.shots import SHOTS
from tests.support import ROOT

DOCS = ROOT / "docs"
PAGES = [*sorted(DOCS.glob("*.md")), ROOT / "README.md", ROOT / "CHANGELOG.md"]
MARKDOWN = MarkdownIt().enable("table")


def inline_tokens(page, kind):
    blocks = MARKDOWN.parse(page.read_text())
    return [token for block in blocks for token in block.children or () if token.type == kind]


def anchors(page):
    """Name each heading as GitHub does."""
    blocks = MARKDOWN.parse(page.read_text())
    titles = [blocks[i + 1].content for i, each in enumerate(blocks) if each.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = page.parent / name if name else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    links = [token.attrs["href"] for token in inline_tokens(page, "link_open")]
    local = [link for link in links if not link.startswith("https://")]
    assert [link for link in local if not leads_somewhere(page, link)] == []


def test_the_pictures_that_are_shown_kept_and_taken_are_the_same():
    shown = {
        page.parent / token.attrs["src"] for page in PAGES for token in inline_tokens(page, "image")
    }
    kept = set((DOCS / "images").iterdir())
    taken = {DOCS / f"images/{name}.webp" for name in SHOTS}
    assert shown == kept == taken
    assert [path.name for path in kept if path.stat().st_size > MAX_BYTES] == []


def test_every_picture_is_described():
    for page in PAGES:
        assert all(token.content for token in inline_tokens(page, "image")), page
