"""Armies to count, and the figures of a page as a person reads them."""

import re
from html import unescape

from django.urls import reverse
from django.utils.html import strip_tags

from armies.writes.sharing import set_public
from tests import support


def army(owner, faction, *units, public=False):
    return shared(support.create_army(owner, support.battlegroup(faction, *units)), public)


def shared(army, public=True):
    set_public(actor=army.owner, army_id=army.pk, on=public)
    return army


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


def rows(page):
    """Return the words of each row of a page's tables, by those of its heading."""
    found = re.findall(r"<tr[ >].*?<th[ >].*?</th>.*?</tr>", page.text, re.DOTALL)
    return {words(re.search("<th[ >].*?</th>", row, re.DOTALL)[0]): words(row) for row in found}


def figures(page):
    return re.findall(r"\d+ of \d+ arm(?:y|ies)\b", words(page.text))


def faction_page(client, game, key):
    return client.get(reverse("admin:faction", args=[game.pk, key]))
