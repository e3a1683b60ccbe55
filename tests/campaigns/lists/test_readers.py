import io
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from django.core.exceptions import ValidationError

from campaigns.lists.readers import read_list
from tests.support import HERE, workbook_of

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
    assert ([row.points for row in listing.rows], listing.stated_total, listing.notices) == (
        [190, 850, 200],
        1240,
        [],
    )


@pytest.mark.parametrize(
    "data",
    [
        TABLE,
        TABLE.encode("cp1252"),
        TABLE.encode("cp1252") + b"\x1a",
        TABLE.replace(",", "\t").encode("utf-16"),
        "My list;;\r\n\r\n PTS ;FORMATION\r\n1 240;Éclaireurs\r\n;\r\n25,5;Walker\r\n1265,5;Total\r\n",
        'name,points\nÉclaireurs,"1,240.00"\nWalker,"25,5 pts"',
        "Éclaireurs, 1240\nWalker, 25.5",
        f"```csv\n{TABLE.replace('1240', '1.240E+03')}```",
    ],
    ids=range(8),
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
    assert listing.notices == ["The list says 200 points, but its formations add up to 162.6."]


def test_a_roster_without_points_asks_for_them():
    listing = read_list(ROSTER.replace("<cost ", "<other ").encode())
    assert {row.points for row in listing.rows} == {None}
    assert "Enter them" in " ".join(listing.notices)


REFUSALS = {
    "No formations": b"Dear diary, today it rained.",
    "not text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "Row 2, Points: “1,240” is ambiguous": b"name;points\nWalker;1,240",
    "Row 2, column C: It has more cells": b"name,points\nWalker,25,5",
    "Row 3, Points: “lots”": b"name,points\nA,1\nB,lots",
    "Name: The header has no such column": b"Kind,Points\nground,5",
    "more than 250": b"A,1\n" * 251,
    "cut short": ROSTER[:400].encode(),
    "damaged or locked": zipped(ROSTER)[:100],
    "neither a roster": zipped("hello"),
    "Unzipped, the file is larger": zipped("<roster>" + " " * 2**25),
    "entities": b'<?xml version="1.0"?><!DOCTYPE r [<!ENTITY a "aa">]><roster>&a;</roster>',
    "nests over 100": b"<roster>" + b"<force>" * 5000 + b"</force>" * 5000 + b"</roster>",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_is_no_list_says_why(cause):
    with pytest.raises(ValidationError, match=cause):
        read_list(REFUSALS[cause])


LINES = {
    "Rifle Company 450": ("Rifle Company", 450),
    "Rifle Company - 450 pts": ("Rifle Company", 450),
    "Rifle Company: 450": ("Rifle Company", 450),
    "Rifle Company (450)": ("Rifle Company", 450),
    "Rifle Company @ 450 Pts, painted in 2024": ("Rifle Company", 450),
    "Rifle Company 450 with 2 flak guns": ("Rifle Company", 450),
    "Rifle Company (10) - 450": ("Rifle Company (10)", 450),
    "Rifle Company, Flak (50 pts) - 450 pts": ("Rifle Company", 450),
    "450 - Rifle Company, Flak": ("Rifle Company", 450),
    "1. Rifle Company 1.450 Punkte": ("Rifle Company", 1450),
    "Rifle Company (1 450 punktów)": ("Rifle Company", 1450),
    "T-34 12,5 pts": ("T-34", Fraction("12.5")),
    "Rifles 100 (10)": ("Rifles", 100),
    "Rifles 100, 30 men": ("Rifles", 100),
    "Rifles: 10 100": ("Rifles: 10", 100),
    "Rifles(95)": ("Rifles", 95),
    "Tank ~200?": ("Tank", 200),
    "T-34/85 210": ("T-34/85", 210),
    "Auxiliaries [120]": ("Auxiliaries", 120),
    "Flak 88 (60 pts)": ("Flak 88", 60),
    "Flak 88 [towed, 60 pts]": ("Flak 88", 60),
    "Pièce\xa0-\xa01\xa0095\xa0pts": ("Pièce", 1095),
    "BMP Company 300": ("BMP Company", 300),
    '"Big" Gun, 24" range (95)': ('"Big" Gun, 24" range', 95),
    "[b]Rifle Company[/b] [color=red][450pts][/color]": ("Rifle Company", 450),
    "> **Rifle Company \\[450pts\\]:** Flak": ("Rifle Company", 450),
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_as_people_type_it(line):
    listing = read_list(f"{line}\nScouts 75".encode())
    rows = [(row.name, row.points) for row in listing.rows]
    assert (rows, listing.notices) == ([LINES[line], ("Scouts", 75)], [])


UNITS = "\n\nLINE\n\nA (100 Points)\n\nB (95 Points)"
TITLES = {
    "(195 Points)": "",
    "Reed Patrol(195 Points)": "Reed Patrol",
    "Reed Patrol195 Points": "Reed Patrol",
    "The long march\nhome (195 Points)\n\nSkirmish (1,000 Points)": "The long march home",
}


@pytest.mark.parametrize("title", TITLES)
def test_a_title_may_be_blank_span_lines_or_run_into_its_total(title):
    listing = read_list((title + UNITS).encode())
    assert (listing.name, listing.total, listing.notices) == (TITLES[title], 195, [])


DOUBTS = {
    "Patrol 240/250 pts\nSpell Lore - Mist (20)\nA (120)\nB (100)": ([120, 100], "Mist (20)"),
    "Patrol [400]\n\n## Line [220]\nA [120]\nB [100]": ([120, 100], "says 400 points"),
    "2x Tank - 150\nScouts - 75": ([150, 75], "all the copies together"),
    "HQ [300]\nCommander, 12 Infantry\n\nTANKS [400]": ([300, 400], "not taken as points"),
    "Platoon 1\nA 120\nB 100\nPoints left: 30": ([120, 100], "not taken as points"),
    "HQ:\nCaptain 100\n\nTroops:\nRifles 50\nScouts 50": ([100, 50, 50], "Untick it"),
    "Titan 500 pts\nRifles 200\nScouts 300": ([500, 200, 300], "Untick it"),
    "Name,Points\nA,100\nB,60\nC,40\nD,200": ([100, 60, 40, 200], "Untick it"),
    "Total points,500\nName,Points\nA,100\nB,60": ([100, 60], "says 500"),
    "Unit,Models,Cost per model,Upgrades\nA,10,10,20": ([100], "more than one way"),
    "Tank 200\nA 100\nB 100": ([200, 100, 100], "Untick it if it is the title"),
    "Panzer 4 120 pts\nScouts 75": ([120, 75], "If it counts thousands"),
    "A 120\nBowmen\nC 60": ([120, 60], "“Bowmen” (line 2)"),
    "A 120\n  Banner 15\nC 60": ([120, 60], "taken as parts"),
    "A 95 pts, B 120 pts\nC 60": ([95, 120, 60], "a formation of its own"),
    "Name,Points,Qty\nA,8,20\nB,12,10": ([8, 12], "all the copies together"),
    "Captain - 100 (sword 15pts)\nA 150 (15 pts per model)": ([100, 150], "more than one way"),
    "Captain: 100, includes 15 pts of wargear\nA 150 + 20 pts": ([100, 150], "more than one way"),
    "A 100\nTank 200 (1943)": ([100, 200], "more than one way"),
    "Rifles - 120 / Mortars - 195\nA - 90": ([120, 195, 90], "a formation of its own"),
    "Mortars 95 + Truck 20\nA 90": ([95, 90], "more than one way"),
    "Rifles 150 pts +20 for LMG\nA 90": ([150, 90], "more than one way"),
    "A (120 pts)\nSdKfz 251\nB (90 pts)\nC (75 pts)": ([120, 251, 90, 75], "unlike the rest"),
    "Hero 120\nFoot 430\nA 150\nB 200\nC 80": ([120, 430, 150, 200, 80], "Untick any heading"),
    "A 150\nB 50\nFoot 200\nC 300\nD 110\nArmor 410": (
        [150, 50, 200, 300, 110, 410],
        "Untick any subtotal",
    ),
    "Unit,Points,Upgrades\nA,150,20\nB,300,15": ([150, 300], "under “Upgrades” are not counted"),
    "Unit,Qty,Points\nA,1,100\nB,0,150": ([100], "count of 0"),
    "A 150\nTotal Carnage Squad 90": ([150, 90], "Untick any that is a total"),
    "Name,Points,Games,Fielded\nA,100,3,300\nB,150,2,300": ([100, 150], "are not counted"),
    "Captain 100 - sword 15 pts\nA 150": ([15, 150], "more than one way"),
    "Panzer HQ 11\nSd Kfz 251 Platoon 9": ([11, 9], "more than one way"),
    "Squad 01:45\nSquad 02:50\nA 60": ([60], "have no points"),
    "A 100\nB 150\nTotal Carnage Squad 250": ([100, 150], "is taken as a total"),
    "Captain 100 mit Schwert 15 pts\nA 150": ([15, 150], "more than one way"),
    "SdKfz 234, Puma 181 pts\nA 150": ([181, 150], "more than one way"),
    "Captain 100 (15 pts)\nA 150": ([15, 150], "more than one way"),
    "Walker 1,240\nTitan 1,100": ([240, 100], "Each comma is taken to end a name"),
}


@pytest.mark.parametrize("text", DOUBTS)
def test_what_may_be_misread_is_named(text):
    listing, (points, notice) = read_list(text.encode()), DOUBTS[text]
    assert [row.points for row in listing.rows] == points
    assert notice in " ".join(listing.notices)


SETTLED = {
    "Ship (100)\n• Crew (20)\n= 120 Points\nBoat (50)\n• Gun (5)\n= 55 Points": [120, 55],
    "2x Tank - 150 each\nScouts - 75": [150, 150, 75],
    "Titan 725\nTanks 650\n2x Scouts 100 each": [725, 650, 100, 100],
    "Name,Points,Qty\nA,8,20\nB,12,10\nTotal,280,": [160, 120],
    "Name,Qty,Points each\nA,20,8\nB,10,12": [160, 120],
    "Warden\nPoints: 95\n\nGunners\nPoints: 120": [95, 120],
    "HQ\nCaptain 200\nTROOPS\nRifles 100\nScouts 120": [200, 100, 120],
    "Unit,Points,Total\nA,100,100\nB,60,160\nC,200,360": [100, 60, 200],
    "Name,Points\nA,100\nB,60\nTotal foot,160\nC,210\nTotal armor,210": [100, 60, 210],
    "Name,Points,,Limit,1000\nA,100\nB,60\nPoints limit,1000": [100, 60],
    "Squad,Type,Unit cost,Qty\nA,Army,100,2": [200],
    "Captain, power sword, 100\nRifles, 60": [100, 60],
    "Unit,Points\nA,150\nB,50\nSubtotal (Core),200\nC,300\nSubtotal (Rare),300": [150, 50, 300],
    "A 150\nB 50\nRazem piechota 200\nC 300\nD 110\nRazem czołgi 410": [150, 50, 300, 110],
    "A 100\nB 80\nSubtotal (HQ) 170\nC 200\nD 220": [100, 80, 200, 220],
    "Name,Points,XP,Kills\nA,100,0,0\nB,150,0,0\nTotal,250,0,0": [100, 150],
    "Name,Points,Qty,Line\nA,100,1,100\nB,75,2,150\nTotal,175,3,250": [100, 150],
    "A 100 pts\nSdKfz 251 (Regular) 89 pts\nTotal 189 pts": [100, 89],
    "Panzer 38(t) 35 pts\nGrenadiers 1944 (Veteran) - 123 pts": [35, 123],
    "Flak 36 (185)\nPak 40 (110)": [185, 110],
    "Dog 80 pts\nMax 100 pts + 2 guards": [80, 100],
    "Knights 150 - 50 each\nA 100": [150, 100],
    "Jednostka;Ilość;Koszt;Razem\nA;2;150;300\nB;3;100;300": [300, 300],
    "Unit,#,Pts,Army Pts\nA,2,150,300\nB,3,100,300": [300, 300],
    "#,Unit,Pts\n1,A,150\n2,B,100": [150, 100],
    "A 100\nB 150\nMax 750 pts\nBudget 1000": [100, 150],
    "No.,Name,Points\n1,A,100\n2,B,100\n3,C,50": [100, 100, 50],
}


@pytest.mark.parametrize("text", SETTLED)
def test_what_the_list_itself_settles(text):
    listing = read_list(text.encode())
    assert ([row.points for row in listing.rows], listing.notices) == (SETTLED[text], [])


def test_the_time_of_a_chat_message_is_no_price():
    assert read("Dave — Today at 19:42\nA 100\nB 150".encode()) == [("A", 100), ("B", 150)]


def test_a_hidden_row_is_read_with_a_notice():
    workbook = openpyxl.load_workbook(io.BytesIO(workbook_of(["Name", "Points"], ["A", 100])))
    workbook.active.row_dimensions[2].hidden = True
    workbook.save(saved := io.BytesIO())
    listing = read_list(saved.getvalue())
    assert listing.total == 100
    assert "hidden rows" in " ".join(listing.notices)


def test_merged_cells():
    rows = ["Patrol"], ["Name", "Kind", "Points"], ["A", "Flyer", 100], ["Escort"], ["B", None, 60]
    data = workbook_of(*rows, [None, None, 15], merged=["A1:C1", "B3:B6", "C3:C4", "A5:A6"])
    formations = [(row.name, row.kind, row.points) for row in read_list(data).rows]
    assert formations == [("A", "Flyer", 100), ("B", "Flyer", 75)]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (workbook_of(["Name", "Points"], ["A", "=5*20"]), "In B2, its formula has no stored"),
        (b'Name,Points\n"A,100\nB,50\n', "Row 2, column A: a quote is opened and never closed"),
        (b'Name;Points\nA;1,5\nB;"50', "Row 3, column B: a quote is opened"),
        (b'Name,Points\n"A,100\n"B",50\n', "Row 2, column A: a quote is opened"),
        (b"Gunners,5,120\nWalkers,6,180", "the points could be in column B or C"),
        (b'{"roster": {"forces": [', "JSON is damaged or cut short"),
        (b'{"forces":[' * 200 + b"]}" * 200, "nests over 100"),
        (b"A 1\n" + (b"x" * 500 + b"\n") * 1000, "200,000 characters"),
    ],
    ids=range(8),
)
def test_a_fault_is_named_by_its_place(data, cause):
    with pytest.raises(ValidationError, match=cause):
        read_list(data)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Střelci", "Těžká jízda"], "cp1250"),
        (["Okçular", "Ağır süvari"], "cp1254"),
        (["Лучники", "Конница"], "cp1251"),
        (["Jäger", "Große Kanone"], "cp1252"),
        (["Canhão", "Lanças"], "cp1252"),
        (["Søfolk"], "cp1252"),
        (["Cañón"], "cp1252"),
        (["Cañón", "Caballería", "Infantería"], "cp1252"),
        (["Guerrières", "Fusiliers à pied", "Pièce légère"], "cp1252"),
        (["Cavalleria pesante", "Arcieri d'élite", "Guardia della città"], "cp1252"),
        (["Rifle Company", "Café Racers", "Scouts"], "cp1252"),
        (["Bågskyttar", "Tungt kavalleri"], "cp1252"),
        (["Renée’s Guard"], "cp1252"),
        (["Épée"], "utf-16-le"),
    ],
)
def test_what_spreadsheets_write_is_read(names, encoding):
    text = "Name;Points\r\n" + "".join(f"{name};12{n}\r\n" for n, name in enumerate(names))
    assert [name for name, _ in read(text.encode(encoding))] == names
