"""Salvagers, with each kind of rule that it does not use itself."""

from rules import engine
from tests.support import PACKS


def row(key, **fields):
    return {"key": key, "name": key.capitalize(), **fields}


def change(target, amount):
    return {"does": "change", "target": target, "amount": amount}


def richer_pack():
    game = PACKS["salvagers"].document()
    game["counters"][0] |= {"start": 5, "keeps_cap": True, "sale_rounds_up": True}
    game["counters"] += [row("intel", is_secret=True)]
    game["factions"][0]["entries"][0]["starts"] = [{"key": "kills", "amount": 3}]
    game["factions"][0]["entries"][2]["contains"] = [{"key": "hand", "count": 2}]
    effects = [
        {"column": "Shoot", "mode": "text", "value": "–"},
        {"column": "Grit", "mode": "append", "value": "shaken"},
    ]
    game["traits"] += [
        row("captured", fighting="out", effects=effects),
        row("fever", fighting="misses", battles_missed=2),
    ]
    finds = [
        {"text": "A scope", "outcomes": [{"does": "stash", "target": "gear.scope"}]},
        {"text": "A rumor", "outcomes": [change("intel", "1")]},
    ]
    game["roll_tables"] += [row("finds", rows=finds)]
    on_demand = {"when": "on-demand", "holder": "formation"}
    game["steps"] += [
        row("outfit", when="enlisting", outcomes=[{"does": "roll", "target": "finds"}]),
        row("bounty", when="level", holder="formation", level="veteran")
        | {"outcomes": [change("scrip", "50")]},
        row("forage", **on_demand, for_each_figure=True, most_times=1)
        | {"outcomes": [change("scrip", "D6")]},
        row("capture", **on_demand, outcomes=[{"does": "gain", "target": "captured"}]),
        row("sicken", **on_demand, outcomes=[{"does": "gain", "target": "fever"}]),
    ]
    return engine.Pack.model_validate(game)


def other_rows():
    """Use what test_own_rules.py enters in the workbench, and plays there."""
    game = PACKS["salvagers"].document()
    game["counters"] += [row("supply", limits_roster=True, stashes_all=True)]
    game["formation_kinds"][0]["headings"] = "Heroes"
    lookup = [{"low": 0, "text": "Lost", "outcomes": [{"does": "lose-figure"}]}]
    game["roll_tables"] += [row("lookup", by_counter="supply", rows=lookup)]
    game["steps"] += [row("upkeep", when="round", kinds=["model"], paid_in="supply")]
    return engine.Pack.model_validate(game)
