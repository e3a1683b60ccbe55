"""No name moves the numbers beside it. Judged by where Chromium draws them."""

from itertools import pairwise

import pytest

from campaigns.writes import campaigns
from tests import support
from tests.campaigns.season import Season

NAMES = {
    "an override": ("Wolves\N{RIGHT-TO-LEFT OVERRIDE}", "Lions\N{RIGHT-TO-LEFT ISOLATE}"),
    "Hebrew and Arabic": ("זאבי צפון", "أسود"),
}
LEFT_EDGES = """(element, words) => {
  const nodes = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const letters = [];
  while (nodes.nextNode()) {
    const node = nodes.currentNode;
    for (let at = 0; at < node.length; at++) letters.push([node, at]);
  }
  const text = element.textContent;
  let from = 0;
  return words.map((word) => {
    from = text.indexOf(word, from) + 1;
    const [node, at] = letters[from - 1];
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect().left;
  });
}"""


def runs_rightwards(locator, *words):
    return all(a < b for a, b in pairwise(locator.evaluate(LEFT_EDGES, words)))


@pytest.mark.parametrize("kind", NAMES)
def test_names_leave_numbers_in_their_order(page_of, owner, squads, kind):
    ours, theirs = NAMES[kind]
    season = Season(owner, squads)
    forces = [season.outsiders(100, name=name)[0].force for name in (ours, theirs)]
    season.score(dict(zip(forces, (37, 12), strict=True)))
    campaigns.set_public_link(season.write(), on=True)
    season.row.refresh_from_db()
    page = page_of(owner)
    page.goto(f"/campaigns/watch/{season.row.public_link}/")
    result = page.locator(".timeline .what .about")
    assert runs_rightwards(result, ours[0], "3", "7", "won", theirs[0], "1", "2")

    document = support.company()
    document["units"][1]["name"] = ours
    army = support.create_army(owner, document)
    unit = support.sheet_of(army).design.units[1]
    page.goto(f"{army.get_absolute_url()}export/")
    lines = page.locator("#plain").input_value().splitlines()
    line = next(each for each in lines if ours[:4] in each[:5])
    page.evaluate("text => { document.body.dir = 'auto'; document.body.textContent = text }", line)
    assert runs_rightwards(page.locator("body"), ours[0], str(unit.figures), "figures", "[")


def test_a_hebrew_name_still_reads_from_the_right(page_of, owner):
    name = "גדוד 7 צפון"
    army = support.create_army(owner, support.company(name=name))
    page = page_of(owner)
    page.goto(f"{army.get_absolute_url()}table/")
    first, number, last = page.locator("h1").evaluate(LEFT_EDGES, ["ג", "7", "צ"])
    assert first > number > last
    page.goto(army.get_absolute_url())
    assert page.locator(f'input[value="{name}"]').count() == 1
