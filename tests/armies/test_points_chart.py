from armies.workspace.points_chart import points_chart
from tests import fenland, support
from tests.support import battlegroup, formation, sheet_of


def bars_of(army):
    return points_chart(sheet_of(army)).content["bars"]


def test_a_category_is_drawn_against_the_points_that_its_rule_asks_for(owner):
    picks = "size.big", ("extra.gunners", 4), ("extra.lads", 2), ("extra.runts", 2), "extra.warlord"
    army = support.create_army(owner, battlegroup("horde", formation("mob", *picks), cap=3520))
    (bar,) = bars_of(army)
    # The mob costs 440, and a quarter of the cap must go on mobs.
    assert (bar.share.points, bar.share.limits, bar.share.is_broken) == (440, (880,), True)
    assert (bar.percent, bar.width, bar.marks) == (100, "50%", ("100%",))


def test_a_factions_quotas_are_the_bars_and_nothing_is_left_out(company):
    view = sheet_of(company)
    shares = [bar.share for bar in bars_of(company)]
    names = [quota.constraint.name for quota in view.report.quotas]
    assert [share.name for share in shares] == [*names, "Everything else"]
    assert sum(share.points for share in shares) == view.report.total


def test_a_published_army_is_drawn_by_its_categories(owner, published):
    army = fenland.army_of(owner, "reeve")
    assert [bar.percent for bar in bars_of(army)] == [100]


def test_an_empty_army_has_no_chart(owner):
    assert bars_of(support.create_army(owner, battlegroup("horde"))) == ()


def test_a_printout_without_points_has_no_chart(as_owner, company):
    url = f"{company.get_absolute_url()}print/"
    assert "Where the points go" in as_owner.get(url).text
    assert "Where the points go" not in as_owner.get(url, {"points": "off"}).text
