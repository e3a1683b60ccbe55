"""A generated game in BattleScribe's format, about as large as the largest published ones."""

from xml.etree import ElementTree

from tests.rules.catalogues.small_games import (
    bears,
    catalogue,
    category,
    element,
    entry,
    for_every,
    force,
    group,
    limit,
    link,
    modifier,
    shared,
    system,
    when,
)

FACTIONS, UNITS, WEAPONS = 44, 110, 150
ROLES = ["leader", "line", "elite", "vehicle"]
TEXT = "Each time that this unit does one thing, another follows from it. " * 4


def profile(key, kind, **cells):
    columns = (element("characteristics", name=c, typeId=c, value=v) for c, v in cells.items())
    return element("profiles", *columns, id=f"{key}-{kind}", name=key, typeName=kind)


def exactly_one(key):
    return limit("min", 1, id=f"{key}-min"), limit("max", 1, id=f"{key}-max")


def weapon(key):
    return shared(key, 0, profile(key, "Weapon", Range='24"', A="2", BS="3+", S="4", AP="0", D="1"))


def model(key, number, least, most):
    arms = [link(f"{key}-arm{n}", f"gun{(number + n) % WEAPONS}") for n in range(6)]
    return entry(
        key,
        0,
        limit("min", least, id=f"{key}-min"),
        limit("max", most, id=f"{key}-max"),
        profile(key, "Unit", M='6"', T="4", SV="3+", W="2", LD="6+", OC="1"),
        group(f"{key}-arms", *exactly_one(f"{key}-arms"), *arms, default=f"{key}-arm0"),
        link(f"{key}-blade", "gun0", *exactly_one(f"{key}-blade")),
        type="model",
    )


def unit(number):
    key = f"unit{number}"
    price = 60 + 5 * (number % 30)
    heavy_limit = limit("max", 0, id=f"{key}-heavy-max")
    one_in_five = modifier("increment", f"{key}-heavy-max", 1, for_every(5, "model", key))
    return entry(
        key,
        price,
        bears(ROLES[number % 4], primary=True),
        limit("max", 3, "roster", id=f"{key}-max"),
        modifier("set", "pts", 2 * price, when("atLeast", 6, "model", key)),
        modifier("set", "hidden", True, when("atLeast", 1, f"unit{number + 50}")),
        *(profile(f"{key}-{n}", "Ability", Description=TEXT) for n in range(3)),
        model(f"{key}-sergeant", number, 1, 1),
        model(f"{key}-trooper", number + 7, 4, 9),
        link(f"{key}-heavy", "gun1", heavy_limit, one_in_five),
        type="unit",
    )


def as_xml(tag, document):
    made = ElementTree.Element(tag)
    for name, value in document.items():
        if isinstance(value, list):
            items = (as_xml(name.removesuffix("s"), each) for each in value)
            ElementTree.SubElement(made, name).extend(items)
        else:
            made.set(name, str(value))
    return made


def files():
    army = force("army", bears("leader", limit("min", 1)), *map(bears, ROLES[1:]))
    documents = {"game.gst": as_xml("gameSystem", system(army, *map(category, ROLES)))}
    parts = [*map(unit, range(UNITS)), *(weapon(f"gun{n}") for n in range(WEAPONS))]
    for n in range(FACTIONS):
        documents[f"{n}.cat"] = as_xml("catalogue", catalogue(f"faction {n}", *parts))
    for document in documents.values():
        ElementTree.indent(document)
    return {name: ElementTree.tostring(document) for name, document in documents.items()}
