"""An organizer writes campaign rules in the workbench, for the game of tests/fenland.py."""

import pytest
from django.urls import reverse

from campaigns.forces.rosters import Roster
from campaigns.permissions import load_force
from campaigns.writes import between_games
from rules.admin.scope import change_url
from tests import fenland
from tests.campaigns.season import Season, did
from tests.html_forms import fields_of, submit
from tests.rules.workbench import Workbench
from tests.support import edit, sheet_of, unit_url


class Rules(Workbench):
    def try_paste(self, section, text):
        url = reverse("admin:paste-rows", args=[self.ruleset.pk, section])
        return submit(self.client, url, {"text": text})

    def paste_rows(self, section, text):
        page = self.try_paste(section, text)
        assert page.status_code == 302, page.context["form"].errors

    def table(self, name, dice, rows, **fields):
        self.add("rolltable", name=name, dice=dice, rows=rows, **fields)

    @property
    def errors(self):
        return [str(each) for each in self.draft.draft_errors]


@pytest.fixture
def rules(browser_of, site_owner, published):
    return Rules(browser_of(site_owner), published)


class Warband:
    def __init__(self, season, player, *entries):
        season.admit(player)
        self.season = season
        self.army = fenland.army_of(player, *entries)
        self.formations = season.army(self.army)
        self.id = self.formations["Reeve"].force_id

    @property
    def roster(self):
        return Roster.of(*load_force(self.season.host, self.id))

    @property
    def counters(self):
        return {each.counter.name: each.value for each in self.roster.between_games.own_counters}

    def traits(self, name):
        return list(map(str, self.roster.row_of(self.formations[name].pk).traits))

    def answer(self, *faces, choice=""):
        question = self.roster.between_games.pending[0]
        reply = between_games.Reply(question.id, faces or None, choice)
        between_games.answer(self.season.write(), self.id, reply)

    def take(self, step, name=None):
        between_games.take_step(
            self.season.write(), self.id, step, name and self.formations[name].pk
        )


def test_a_warband_game(rules, owner, rival, as_owner):
    rules.paste_rows(
        "counters",
        "Name;The purse;A sale brings;The stash takes every option;Formula\n"
        "Gold;yes;50%;yes;\nRating;;;;5 × models\nShards;;;;",
    )
    rules.paste_rows(
        "traits", "Name\tEffects\tIts formation\nDead\t\tIs gone\nOld wound\tMove -1\t"
    )
    rules.add("formationkind", name="Heroes", headings="Leaders")
    rules.add("formationkind", name="Henchmen", is_default="on")
    rules.add("award", name="Out", xp="0", max_count="5")
    rules.table(
        "Wounds", "D66", "11–15 | Dead | gain Dead\n16-36\tHurt\tgain Old wound\n41+ | Whole"
    )
    rules.table("Losses", "D6", "1–2 | Lost | lose a figure\n3–6 | Back")
    rules.table("Prices", "", "0 | None\n1+ | Sold | Gold + 45; Shards - 1", by_counter="shards")
    rules.paste_rows(
        "steps",
        "Name,When,Award,For,Only for the kinds,Outcomes\n"
        "Wound,On an award,Out,A formation,Heroes,roll on Wounds\n"
        "Loss,On an award,Out,A formation,Henchmen,roll on Losses\n"
        "Explore,After any battle,,,,Shards + D3 + (1 if opponent_rating > rating else 0)\n"
        "Sell,On demand,,,,roll on Prices",
    )
    rules.publish()
    season = Season(rules.client.get("/").wsgi_request.user, rules.ruleset)
    ours = Warband(season, owner, "reeve", "wardens")
    theirs = Warband(season, rival, "reeve", "wardens", "heron")
    edit(as_owner, unit_url(ours.army, "wardens"), fenland.count("warden"), "5")
    edit(as_owner, unit_url(ours.army, "reeve"), fenland.count("charm"), "1")
    season.fight(
        *(did(each, "out") for each in ours.formations.values()), theirs.formations["Reeve"]
    )
    for faces in ((2, 1), (2,), (3,)):
        ours.answer(*faces)
    ours.take("sell")
    # It is the underdog, with 6 models against 7.
    assert ours.counters == {"Gold": 300 - 90 + 45, "Rating": 30, "Shards": 3 + 1 - 1}
    assert ours.roster.between_games.warnings == ["Take 1 figure off Wardens, who lost them."]
    page = as_owner.get(ours.army.get_absolute_url() + "print/").text
    assert "4&quot;" in page

    edit(as_owner, unit_url(ours.army, "wardens"), fenland.count("warden"), "4")
    edit(as_owner, unit_url(ours.army, "reeve"), fenland.count("charm"), "0")
    between_games.purchase(season.write(), ours.id)
    between = ours.roster.between_games
    assert (ours.counters["Gold"], between.warnings) == (255, [])
    assert [(each.option, each.sells_for) for each in between.stash] == [("charm", 5)]


def test_a_crusade(rules, owner):
    rules.add("experience", name="Experience", no_wipe_outs="on")
    rules.add("formationkind", name="Units", is_default="on")
    kind = rules.ruleset.formation_kinds.get()
    for name, xp in (("Ready", 0), ("Blooded", 2)):
        rules.add("level", kind, name=name, min_xp=xp)
    rules.add("award", name="Fought", xp="2", automatic="on")
    rules.paste_rows(
        "counters", "Name,Starts at,Most,Limits the roster\nRequisition,9,10,\nSupply,500,,yes"
    )
    rules.paste_rows("traits", "Name,Group\nGrim,Honors\nSwift,Honors\nScarred,")
    rules.paste_rows(
        "steps",
        "Name,When,For,Cost,Paid in,Outcomes\n"
        "Earn,After any battle,,,,+1 Requisition\n"
        "Honor,On reaching a level,A formation,,,choose from Honors\n"
        "Expand,On demand,,1,Requisition,Supply + 200\n"
        "Resupply,Each round,,,,Supply + 5",
    )
    rules.publish()
    season = Season(rules.client.get("/").wsgi_request.user, rules.ruleset, cap=100)
    ours = Warband(season, owner, "reeve", "wardens", "heron")
    (enemy,) = season.outsiders(100, kind="units", roll=None)
    for _ in range(2):
        season.fight(ours.formations["Reeve"], enemy)
    ours.answer(choice="swift")
    assert (ours.counters["Requisition"], ours.traits("Reeve")) == (10, ["Swift"])
    ours.take("expand")
    season.start_round()
    assert ours.counters == {"Requisition": 9, "Supply": 705}
    assert (sheet_of(ours.army).design.cap, sheet_of(ours.army).report.legal) == (705, True)
    page = rules.client.get(f"/forces/{ours.id}/")
    assert page.context["battle_faults"] == ["The army is 35 over its cap of 100."]


@pytest.mark.parametrize(
    ("dice", "rows", "error"),
    [
        ("2D6", "2–6 | Low\n8–12 | High", "Fate: No row covers a roll of 7."),
        ("D6", "1–3 | Low\n3–6 | High", "Fate: “1–3 Low” and “3–6 High” overlap at 3."),
        ("D6", "1–6 | All\n7 | More", "Fate: “7 More” cannot be thrown on D6."),
        (
            "D6",
            "1–6 | Again | roll on Fate",
            "Fate: Every row rolls on it again, so it would never end.",
        ),
        ("D6", "1–5 | Fine\n6 | Again | roll on Fate", None),
    ],
)
def test_a_table_that_cannot_be_played_stops_publishing(rules, dice, rows, error):
    rules.table("Fate", "D6", "1–6 | Nothing yet")
    rules.change(rules.ruleset.roll_tables.get(), dice=dice, rows=rows)
    assert rules.errors == ([error] if error else [])


@pytest.mark.parametrize(
    ("section", "text", "error"),
    [
        ("steps", "Name,Outcomes\nA,gain Fame", "row 2, Outcomes: There is no trait named “Fame”"),
        ("steps", "Name,Outcomes\nA,XP + D6 + D6", "more than one throw"),
        ("steps", "Name,When\nA,\nB,Sometimes", "row 3, When: “Sometimes” is not one of its"),
        ("traits", "Name,Effects\nA,faster", "“faster” is not understood"),
        ("traits", "Name,Colour\nA,Red", "There is no such column"),
    ],
)
def test_a_paste_with_a_fault_names_its_cell_and_changes_nothing(rules, section, text, error):
    assert error in " ".join(rules.try_paste(section, text).context["form"].non_field_errors())
    assert not rules.draft.has_changes


def test_rules_read_back_in_words_and_can_be_tried(browser_of, site_owner, rulesets):
    client = browser_of(site_owner)
    game = rulesets["salvagers"]
    rows = fields_of(client.get(change_url(game.roll_tables.get(key="injury"))))["rows"][0]
    assert rows.splitlines()[:2] == [
        "2–3 | Dead | gain Dead",
        "4–5 | A bad leg | gain Limp; gain Recovering",
    ]
    book = client.get(game.get_absolute_url()).text
    assert "After any battle, for a force: Scrip + 2D6 × 5 + 20 × won + 10 × territories." in book
    trial = client.get(reverse("admin:try-steps", args=[game.pk]), {"row": "step:income"})
    thrown, gained = trial.context["lines"]
    assert gained == f"Scrip +{5 * int(thrown.split()[1])}"
