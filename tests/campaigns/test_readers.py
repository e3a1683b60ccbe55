import io
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from django.core.exceptions import ValidationError

from campaigns.readers import read_list
from tests.support import HERE

TABLE = (
    "Name,Kind,Points,Supreme Commander\nÉclaireurs,ground,1240,yes\nWalker,war engine,25.5,no\n"
)
ROWS = [("Éclaireurs", 1240), ("Walker", Fraction("25.5"))]
ROSTER = """<?xml version="1.0"?>
<roster name="Sample" xmlns="http://www.battlescribe.net/schema/rosterSchema">
<costs><cost name=" Points" value="200.0"/></costs>
<forces><force><selections>
  <selection name="Battle Size"/>
  <selection name="Guard" number="5"><costs><cost name="pts" value="50.0"/><cost name="PL" value="3"/></costs>
    <selections><selection name="Gun" number="2"><costs><cost name="pts" value="12.600000000000001"/></costs></selection></selections>
  </selection></selections>
  <forces><force><selections><selection name="Ally"><costs><cost name="Point(s)" value="100"/></costs></selection></selections></force></forces>
</force></forces></roster>"""


def read(data):
    listing = read_list(data.encode() if isinstance(data, str) else data)
    return [(row.name, row.points) for row in listing.rows]


def zipped(content):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("list.ros", content)
    return buffer.getvalue()


def test_armyforge():
    assert read((HERE / "examples/armyforge.txt").read_bytes()) == [
        ("RIFLE COMPANY", 450),
        ("RIFLE COMPANY", 300),
        ("ÉCLAIREURS (BIG)", 175),
        ("RELIC BANNER", 0),
        ("SIEGE WALKER", 550),
    ]


def test_battlescribe():
    listing = read_list((HERE / "examples/battlescribe.txt").read_bytes())
    assert ([row.points for row in listing.rows], listing.stated_total, listing.notice) == (
        [190, 850, 200],
        1240,
        "",
    )


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        TABLE.encode("cp1252"),
        TABLE.replace(",", "\t").encode("utf-16"),
        "My list;;\r\n\r\n PTS ;FORMATION\r\n1 240;Éclaireurs\r\n;\r\n25,5;Walker\r\n1265,5;Total\r\n",
        'name,points\nÉclaireurs,"1,240.00"\nWalker,"25,5 pts"',
        "Éclaireurs, 1240\nWalker, 25.5",
        f"```csv\n{TABLE.replace('1240', '1.240E+03')}```",
    ],
    ids=range(7),
)
def test_tables_as_people_save_them(data):
    assert read(data) == ROWS


def test_a_workbook():
    workbook, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in (["Winter list"], [], ["Formation", "Cost"], ["Éclaireurs", 1240], ["Walker", 25.5]):
        workbook.active.append(row)
    workbook.save(buffer)
    assert read(buffer.getvalue()) == ROWS


@pytest.mark.parametrize("data", [ROSTER.encode(), zipped(ROSTER)], ids=["plain", "zipped"])
def test_a_roster(data):
    listing = read_list(data)
    assert [(r.name, r.points, r.included) for r in listing.rows] == [
        ("Battle Size", 0, False),
        ("Guard", Fraction("62.6"), True),
        ("Ally", 100, True),
    ]
    assert listing.notice == "The list says 200 points, but its formations add up to 162.6."


def test_a_roster_without_points_asks_for_them():
    listing = read_list(ROSTER.replace("<cost ", "<other ").encode())
    assert ({row.points for row in listing.rows}, "Enter them" in listing.notice) == ({None}, True)


REFUSALS = {
    "No formations": b"Dear diary, today it rained.",
    "not text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "Row 2 .Walker., points: “1,240” is ambiguous": b"name;points\nWalker;1,240",
    "Row 2 .Walker. has more cells": b"name,points\nWalker,25,5",
    "Row 3 .B., points: “lots”": b"name,points\nA,1\nB,lots",
    "no column for the name": b"Kind,Points\nground,5",
    "more than 250": b"A,1\n" * 251,
    "cut short": ROSTER[:400].encode(),
    "damaged or locked": zipped(ROSTER)[:100],
    "neither a roster": zipped("hello"),
    "Unzipped, the file is larger": zipped("<roster>" + " " * 2**25),
    "entities": b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aa">]><roster>&a;</roster>',
    "nests over 100": b"<roster>" + b"<force>" * 5000,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_no_list_says_why(cause):
    with pytest.raises(ValidationError, match=cause):
        read_list(REFUSALS[cause])
