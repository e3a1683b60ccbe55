import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from config.web.manual import read_page

NAMES = sorted(path.stem for path in settings.MANUAL_DIR.glob("*.md"))
TEMPLATES = Path(settings.TEMPLATES[0]["DIRS"][0])


def anchors_of(name):
    return set(re.findall(r'<h\d id="([^"]+)"', read_page(name).html))


@pytest.mark.parametrize("name", NAMES)
def test_a_pages_links_and_pictures_lead_somewhere_on_the_site(name):
    html = read_page(name).html
    for page, anchor in re.findall(r'href="/help/([\w-]+)/(?:#([^"]+))?"', html):
        assert page in NAMES
        assert not anchor or anchor in anchors_of(page)
    for file in re.findall(r'<img src="/static/([^"]+)"', html):
        assert finders.find(file), file
        assert f'<a href="/static/{file}"><img' in html
    assert re.findall(r'href="(?!/|#|https://)[^"]*"', html) == []


def test_each_screens_help_is_a_place_in_the_manual():
    text = "".join(path.read_text() for path in TEMPLATES.rglob("*.html"))
    wanted = set(re.findall(r'help_url "([\w-]+)"(?: "([\w-]+)")?', text))
    assert ("players", "build-an-army") in wanted
    missing = [(page, at) for page, at in wanted if at not in {"", *anchors_of(page)}]
    assert missing == []


def test_a_screen_links_to_its_own_help(as_owner, company):
    assert 'href="/help/players/#build-an-army"' in as_owner.get(company.get_absolute_url()).text


@pytest.mark.parametrize("url", ["/help/nothing/", "/help/images/", "/help/..%2FREADME/"])
def test_only_the_manual_is_served(client, db, url):
    assert client.get(url).status_code == 404
