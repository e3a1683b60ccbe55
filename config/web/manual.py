"""Serve the pages of docs/ as the site's Help."""

import re
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

FRONT = "README"

_markdown = MarkdownIt("js-default").use(anchors_plugin, max_level=4)
_PAGE_LINK = re.compile(r"([\w-]+)\.md(#.*)?")


class ManualPage(NamedTuple):
    title: str
    headings: list[tuple[str, str]]
    """The anchor and the text of each section."""
    html: SafeString


@require_safe
def help_page(request: HttpRequest, name: str = FRONT) -> HttpResponse:
    if name not in {path.stem for path in settings.MANUAL_DIR.glob("*.md")}:
        raise Http404
    return render(request, "help.html", {"page": read_page(name), "is_front": name == FRONT})


@cache
def read_page(name: str) -> ManualPage:
    tokens = _markdown.parse((settings.MANUAL_DIR / f"{name}.md").read_text(encoding="utf-8"))
    headings = []
    for position, token in enumerate(tokens):
        if token.type == "heading_open" and token.tag == "h2":
            headings.append((str(token.attrs["id"]), tokens[position + 1].content))
        if token.type in ("table_open", "fence"):
            token.attrSet("tabindex", "0")  # so that a keyboard can scroll it
        for child in token.children or ():
            _point_at_the_site(child)
        if token.children and token.children[0].type == "image":
            _link_to_full_size(token.children)
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return ManualPage(tokens[1].content, headings, SafeString(html))


def _point_at_the_site(token: Token) -> None:
    if token.type == "image":
        token.attrSet("src", static(f"help/{token.attrs['src']}".replace("/images/", "/")))
    elif token.type == "link_open":
        href = str(token.attrs["href"])
        page = _PAGE_LINK.fullmatch(href)
        if page:
            url = reverse("help") if page[1] == FRONT else reverse("help-page", args=[page[1]])
            token.attrSet("href", url + (page[2] or ""))
        elif href.startswith("../"):  # a file of the source, which the site does not serve
            del token.attrs["href"]


def _link_to_full_size(paragraph: list[Token]) -> None:
    """Let a tap open a picture, since a laptop's screen is too small to read on a phone."""
    link = Token("link_open", "a", 1, attrs={"href": paragraph[0].attrs["src"]})
    paragraph[:1] = [link, paragraph[0], Token("link_close", "a", -1)]
