from playwright.sync_api import expect

from campaigns.models import Campaign, Pairing
from campaigns.writes import battles, campaigns, forces
from campaigns.writes.path import WriteRequest
from config.accounts.models import User
from tests import support
from tests.browser.steps import field, follow, pause, press
from tests.browser.test_campaign import formation_in, look

NAMES = ["Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak"]


def enlist_nine(campaign):
    for name in NAMES:
        player = User.objects.create_user(name.lower())
        campaigns.join(actor=player, invitation=campaign.invitation)
        army = support.create_army(player, support.company(name=f"{name} Company"))
        forces.enlist_army(WriteRequest(player, campaign.pk), army.pk, roll_now=True)


def tables(page):
    return [sides.locator("p").all_inner_texts() for sides in page.locator(".game-sides").all()]


def test_two_rounds_of_nine_players_on_phones(page_of, organizer):
    host = page_of(organizer, phone=True)
    host.goto("/campaigns/new/squads/")
    host.get_by_label("Campaign name").fill("Winter league")
    host.get_by_label("Standard").check()
    for label, points in (("For a win", "3"), ("For a draw", "1"), ("For a loss", "0")):
        host.get_by_label(label).fill(points)
    look(host)
    press(host, "Start the campaign")
    expect(host.get_by_text("No force has enlisted yet.")).to_be_visible()
    enlist_nine(campaign := Campaign.objects.get())
    host.reload()
    follow(host, "Start round 1")
    look(host)
    press(host, "Draft the round")
    pause(host)
    press(host, "Publish the round")
    expect(host.get_by_text("Round 1 is published.")).to_be_visible()

    game, *others, bye = Pairing.objects.select_related("first__player", "second__player")
    she, he = (page_of(force.player, phone=True) for force in game.forces)
    for page, opponent in ((she, game.second), (he, game.first)):
        page.goto("/")
        expect(page.get_by_role("heading", name=f"Table 1, against {opponent}")).to_be_visible()
        look(page)
        follow(page, "Open the match")
        look(page)
        press(page, "Seal")
        expect(page.get_by_role("button", name="Seal")).to_have_count(0)
    host.goto(campaign.get_absolute_url())
    expect(host.locator(".games > li").first).to_contain_text("No result yet.")
    expect(host.locator(".games > li").nth(1)).to_contain_text("No lists yet.")
    look(host)

    she.goto("/")
    follow(she, "Report the result")
    she.get_by_label(f"Score of {game.first}").fill("fourteen")
    she.get_by_label(f"Score of {game.second}").fill("6")
    formation_in(she, "Bravo of").get_by_label("Claimed an objective").check()
    press(she, "Send the report")
    expect(she.get_by_role("alert")).to_contain_text("“fourteen” is not a number.")
    look(she)
    she.get_by_label(f"Score of {game.first}").fill("14")
    press(she, "Send the report")
    expect(she.get_by_text("from a sealed match")).to_be_visible()
    he.goto("/")
    follow(he, "Add your formations")
    formation_in(he, "Alpha of").get_by_label("In an assault").check()
    press(he, "Send the report")
    expect(he.get_by_text("In an assault", exact=True)).to_be_visible()

    host.reload()
    press(host, "Make a public link")
    screen = page_of(None)
    screen.goto(field(host, "Public link").input_value())
    leader = screen.locator(".standings tbody tr").first
    expect(leader).to_contain_text(bye.first.name)
    follow(host, "Review")
    follow(host, "Check and confirm")
    press(host, "Confirm the battle")
    expect(leader).to_contain_text(game.first.name)
    expect(leader).to_contain_text("ahead on score difference")
    expect(leader.get_by_role("cell").nth(1)).to_have_text("3")

    for pairing in others:
        scores = {pairing.first_id: 11, pairing.second_id: 9}
        battles.log_battle(
            WriteRequest(organizer, campaign.pk), battles.BattleReport([], scores=scores)
        )
    host.goto(campaign.get_absolute_url())
    follow(host, "Start round 2")
    host.get_by_label("New points cap").fill("1050")
    press(host, "Draft the round")
    expect(host.get_by_text("This is a draft")).to_be_visible()
    first, second, *rest = tables(host)
    host.get_by_role("combobox", name="Swap").select_option(label="Table 1")
    host.get_by_role("combobox", name="With").select_option(label="Table 2")
    press(host, "Swap them")
    expect(host.get_by_text("The tables are swapped.")).to_be_visible()
    look(host)
    press(host, "Publish the round")

    expect(screen.get_by_role("heading", name="Round 2 1050 points")).to_be_visible()
    assert tables(screen) == [second, first, *rest]
    expect(screen.locator("section", has_text="Most decorated")).to_contain_text("Experienced")
    look(screen)
    screen.set_viewport_size({"width": 320, "height": 700})
    look(screen)
    host.goto(campaign.get_absolute_url())
    press(host, "Revoke the public link")
    expect(screen.get_by_text("This link does not work")).to_be_visible()
