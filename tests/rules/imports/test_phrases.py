"""A book's phrases are read whole, or refused."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.imports.cells.amounts import ANY_NUMBER, Price, read_price
from rules.imports.cells.name_lists import read_models
from rules.imports.cells.phrases import Transport, read_upgrade, sentences


def nothing_is_known(name):
    return False


def upgrade(text):
    return read_upgrade(text, nothing_is_known)


def ways_of(found):
    """Write each way as "2 Guards + 1 Hero @ 50"."""
    return [
        " + ".join(f"{number} {name}" for number, name in way.things) + f" @ {way.price.points}"
        for way in found.ways
    ]


@pytest.mark.parametrize(
    ("text", "ways", "least", "most"),
    [
        ("Add between two and three Guards for +50 points each", ["1 Guards @ 50"], 2, 3),
        ("Add 2–4 Tanks (+50 pts each)", ["1 Tanks @ 50"], 2, 4),
        ("May add one or two Walkers at 35 each.", ["1 Walkers @ 35"], 1, 2),
        ("Up to 30 additional Spearmen for 5 points per model", ["1 Spearmen @ 5"], 1, 30),
        ("Add two Snipers for 25 each", ["1 Snipers @ 25"], 2, 2),
        ("Add two Snipers for 25", ["2 Snipers @ 25"], 1, None),
        ("Add twenty-four Lads for free", ["24 Lads @ 0"], 1, None),
        ("Add two 88 mm guns for 90", ["2 88 mm guns @ 90"], 1, None),
        ("Add a Hero and two Guard units for 100", ["1 Hero + 2 Guard @ 100"], 1, None),
        ("Add “Sword and Board” for 5", ["1 Sword and Board @ 5"], 1, None),
        ("Add four Mules or Oxen for +10 or +15", ["4 Mules @ 10", "4 Oxen @ 15"], 1, None),
        ("Add one Mule for 10 or two Oxen for 15", ["1 Mule @ 10", "2 Oxen @ 15"], 1, None),
        ("Add any one of these: Mule, Ox for 5", ["1 Mule @ 5", "1 Ox @ 5"], 1, 1),
        (
            "Add any number of the following beasts for 9 each: Mule, Ox and Yak",
            ["1 Mule @ 9", "1 Ox @ 9", "1 Yak @ 9"],
            1,
            ANY_NUMBER,
        ),
    ],
)
def test_an_addition(text, ways, least, most):
    found = upgrade(text)
    assert (ways_of(found), found.least, found.most, found.is_kit) == (ways, least, most, False)


@pytest.mark.parametrize(
    ("text", "old", "ways", "most"),
    [
        ("Replace the Sloop with a Galleon for 50", (1, "Sloop"), ["1 Galleon @ 50"], None),
        ("Upgrade one Lad to a Boss for 10", (1, "Lad"), ["1 Boss @ 10"], None),
        ("Replace two Lads with Gunners for 10", (2, "Lads"), ["2 Gunners @ 10"], None),
        ("Replace two Lads with one Cart for 10", (2, "Lads"), ["1 Cart @ 10"], None),
        ("Swap up to 2 Lads for two Gunners at 5 each", (1, "Lads"), ["1 Gunners @ 5"], 2),
        (
            "Replace up to six Lads with the same number of Archers or Slingers for free",
            (1, "Lads"),
            ["1 Archers @ 0", "1 Slingers @ 0"],
            6,
        ),
    ],
)
def test_a_replacement(text, old, ways, most):
    found = upgrade(text)
    assert (found.replaces, ways_of(found), found.most) == ((old,), ways, most)


@pytest.mark.parametrize(
    "text",
    [
        "The unit may take shields (+1 pt/model)",
        "Give the unit shields for 1 point per model",
        "May take shields and mail – 1 pt per model",
        "Swap their spears for halberds for 1 point a model",
    ],
)
def test_kit_adds_no_model(text):
    found = upgrade(text)
    assert (found.hosts, found.replaces, found.ways[0].price.points) == ((), (), 1)
    assert (found.is_kit, found.ways[0].price.is_per_model) == (True, True)
    assert not read_upgrade("May take a Cart for 5", {"Cart"}.__contains__).is_kit


def test_what_an_upgrade_goes_to_and_what_may_come_with_it():
    assert upgrade("Add one Priest character to a Cart or Wagon unit").hosts == ("Cart", "Wagon")
    assert upgrade("Add one Priest to any unit in the formation").hosts == ()
    assert upgrade("Give up to two Archer units Longbows").hosts == ("Archer",)
    (way,) = upgrade("Add any number of Knights and an optional Squire").ways
    assert (way.things, way.optional) == (((1, "Knights"),), ((1, "Squire"),))


def test_a_transport():
    assert upgrade("Add enough Carts to carry the unit, carrying 4 each").transport == (True, 4)
    text = "Add any number of Carts, up to the number needed to transport the formation"
    assert upgrade(text).transport == Transport(just_enough=False, capacity=None)


@pytest.mark.parametrize(
    "text",
    [
        "Add up to three Tanks for 50 points",
        "Add up to two Bikes and Trikes for 20 each",
        "Add between two and three Bikes or Trikes for 20 each",
        "Add between three and two Guards for 5 each",
        "Add two or four Guards for 5 each",
        "Add one Tank for every three Riflemen for 50 points",
        "Add one Tank if the unit has no Trucks",
        "Add one Tank per army",
        "Add a Commander (one per army)",
        "Add one Tank and remove two Trucks",
        "Add one Tank towing Artillery",
        "Add one Tank, losing Scout",
        "Add half as many Trucks as Riflemen",
        "Add a pair of Tanks",
        "Add several Tanks",
        "Add one Mule for 10 or two Oxen",
        "Add D6 Zombies",
        "Add one Mule, Ox or Yak for 5 or 6 points",
        "Add a Hero and two Guards for 10 each",
        "Add any one of the following:",
        "Replace all Riflemen with Snipers",
        "Replace one Lad or Boss with a Gunner",
        "Replace up to four Lads with two Carts",
        "Replace the Sloop",
        "Add one Ogre per 5 Spears for 30 points",
        "Add a Drummer and/or a Piper for 10 points each",
        "Add 5 more for 25 points",
        "May take pistols for 2 points each",
    ],
)
def test_what_is_not_understood_is_refused(text):
    with pytest.raises(ValueError, match=r"\.$"):
        upgrade(text)


@pytest.mark.parametrize(
    "text",
    [
        "between two and three Guards",
        "1 Captain 12 Riflemen",
        "Six Lads (one may be a Boss)",
        "10+",
        "10 Spears (max 40)",
    ],
)
def test_contents_that_are_not_understood_are_refused(text):
    with pytest.raises(ValueError, match=r"not understood|not a number and a name"):
        read_models(text, nothing_is_known)


def test_a_name_that_the_book_has_is_never_cut():
    known = {"Horse and Cart", "One Eye"}.__contains__
    assert read_models("2 Horse and Cart, One Eye", known) == [
        (2, "Horse and Cart"),
        (1, "One Eye"),
    ]


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("Free", Price(0)),
        ("+25 points each", Price(25, is_each=True)),
        ("1 pt/model", Price(1, is_each=True, is_per_model=True)),
        ("2, first 2 free", Price(2, free=2)),
        ("15 gold crowns (25 for 2)", Price(15, is_each=True, bundle=(2, 25))),
        ("1st free/2", Price(2, free=1)),
        ("75, or 125 for 2", Price(75, is_each=True, bundle=(2, 125))),
        ("+75 each, +125 points per pair", Price(75, is_each=True, bundle=(2, 125))),
    ],
)
def test_a_price(text, price):
    assert read_price(text) == price


def test_sentences_are_found_where_a_page_has_lost_its_line_ends():
    found = [
        "Add any of these for 5 each: Mule, Ox",
        "Replace the Ox with a Yak for 9",
        "Add a Dog",
    ]
    assert sentences(" ".join(found)) == sentences(".\n".join(found)) == found


WORDS = "add replace give take any number of up to two 3 a the with for or and each , : ( ) +5 Mule"


@given(st.lists(st.sampled_from(WORDS.split()), max_size=12))
def test_any_words_are_read_or_refused_and_grammar_never_becomes_a_name(words):
    try:
        found = upgrade(" ".join(words))
    except ValueError:
        return
    names = [each.name for way in found.ways for each in (*way.things, *found.replaces)]
    assert names
    assert not {"with", "for", "or", "and", "each", "two", "up"} & set(" ".join(names).split())


def test_a_price_may_follow_a_row_of_dots():
    assert ways_of(upgrade("Add a Drummer ..... 5 pts")) == ["1 Drummer @ 5"]


@pytest.mark.parametrize("ending", [", none", ", or none", ", and none"])
def test_a_list_may_end_in_none(ending):
    found = upgrade(f"Add up to two of the following for 5 each: Mule{ending}")
    assert ways_of(found) == ["1 Mule @ 5"]
