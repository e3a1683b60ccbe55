"""The costliest lists that the limits allow, and some beyond them: CPU time and memory."""

import io
import multiprocessing
import resource
import time
import zipfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import openpyxl
import pytest
from django.core.exceptions import ValidationError

from campaigns.lists.readers import read_list
from campaigns.lists.readers.limits import MAX_TAGS, MAX_VALUES
from config.lib.files import MAX_FILE_BYTES
from config.lib.tables.workbooks import MAX_CHARACTERS, MAX_ELEMENTS
from tests.benchmarks.bench_readers import most_copies

NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
STRINGS = (
    '<Override PartName="/xl/sharedStrings.xml" ContentType="application/'
    'vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/></Types>'
)
TAGS = MAX_TAGS - 20
CELLS = MAX_ELEMENTS - 5000  # a workbook has some elements of its own
WORKBOOK_TAGS = CELLS // 4  # any other element counts as four
BYTES = MAX_FILE_BYTES - 200


def text(piece, start="", end="Total 7"):
    return (start + piece * (most_copies(piece) - 2) + end).encode()


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(rows="", after="", sheets=1, strings="", styles=""):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(saved)
    archive = zipfile.ZipFile(saved)
    members = {name: archive.read(name).decode() for name in archive.namelist()}
    for number in range(1, sheets + 1):
        sheet = f"<worksheet {NAMESPACE}><sheetData>{rows}</sheetData>{after}</worksheet>"
        members[f"xl/worksheets/sheet{number}.xml"] = sheet
    members["[Content_Types].xml"] = members["[Content_Types].xml"].replace("</Types>", STRINGS)
    members["xl/sharedStrings.xml"] = f"<sst {NAMESPACE}>{strings}</sst>"
    if styles:
        members["xl/styles.xml"] = f"<styleSheet {NAMESPACE}>{styles}</styleSheet>"
    return zipped(members)


def roster(content):
    return (
        f"<roster><force><selections><selection>{content}</selection></selections></force></roster>"
    )


LISTS = {
    "text: a total out of reach": lambda: text("2x A 311.25 + 47.5\n"),
    "text: two costs": lambda: text("A (1.5 | 22.5)\n"),
    "text: dense numbers": lambda: text("A" + " 1" * 990 + "\n"),
    "text: shared lines": lambda: text("A 50pts, " * 40 + "b 5\n"),
    "text: calculations": lambda: text("A " + "2x9," * 40 + "\n"),
    "text: long words": lambda: text("A" + "1" * 1900 + "a 50, B 60\n"),
    "text: brackets": lambda: text("A " + "([" * 900 + " 5\n"),
    "text: blocks": lambda: text("A\n5 pts\n"),
    "text: accents": lambda: (("a" + "\u0301\u0316" * 15) * (BYTES // 61)).encode(),
    "text: a code page": lambda: bytes(range(0xA0, 0x100)) * (BYTES // 96),
    "text: blank lines": lambda: b"A 5" + b"\n" * 199_000,
    "HTML": lambda: b"<p>" + (b"<a>" + b" x" * 33) * TAGS,
    "CSV: wide": lambda: text("A" + ",1" * 9 + ",a" * 39 + "\n", "Name,Points" + ",x" * 47 + "\n"),
    "CSV: names": lambda: b"Name,Points\nA,5\n" + b"a,\n" * 4990,
    "roster: costs": lambda: roster('<cost name="pts" value="1.5"/>' * TAGS).encode(),
    "roster: attributes": lambda: roster(
        "<a " + " ".join(f'a{n}=""' for n in range(MAX_VALUES - 9)) + "/>"
    ).encode(),
    "roster: a long name": lambda: zipped({"a.ros": roster(f'<a name="{"a" * BYTES}"/>')}),
    "JSON": lambda: b'{"ruleset":1,"units":[' + b"{}," * (MAX_VALUES // 2 - 9) + b"{}]}",
    "XLSX: formulas": lambda: workbook("<row>" + "<c><f/><v>1</v></c>" * (CELLS // 3) + "</row>"),
    "XLSX: cells": lambda: workbook("<row><c><f/></c>" + "<c/>" * CELLS + "</row>"),
    "XLSX: numbers": lambda: workbook(
        "".join(
            "<row>" + "".join(f"<c><v>{n}.{place}</v></c>" for place in range(50)) + "</row>"
            for n in range(CELLS // 101)
        )
    ),
    "XLSX: 5,000 × 50": lambda: workbook(("<row>" + "<c><v>1</v></c>" * 50 + "</row>") * 5000),
    "XLSX: three million styles": lambda: workbook(styles="<xf/>" * 3_000_000),
    "XLSX: far rows": lambda: workbook('<row r="5000"><c><f/><v>1</v></c></row>', sheets=20),
    "XLSX: merged": lambda: workbook(
        "<row><c><v>1</v></c></row>", '<mergeCells><mergeCell ref="A1:B5000"/></mergeCells>', 20
    ),
    "XLSX: merges": lambda: workbook(
        after="<mergeCells>" + '<mergeCell ref="C5:C6"/>' * WORKBOOK_TAGS + "</mergeCells>"
    ),
    "XLSX: strings": lambda: workbook(strings="<si/>" * WORKBOOK_TAGS),
    "XLSX: styles": lambda: workbook(styles="<cellXfs>" + "<xf/>" * WORKBOOK_TAGS + "</cellXfs>"),
    "XLSX: borders": lambda: workbook(styles=f"<borders>{'<border/>' * WORKBOOK_TAGS}</borders>"),
    "XLSX: one long text": lambda: workbook(
        '<row><c t="s"><v>0</v></c></row>' * 200,
        sheets=20,
        strings=f"<si><t>{'a ' * (MAX_CHARACTERS // 3)}</t></si>",
    ),
}


def measure(data):
    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    peak, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    with suppress(ValidationError):
        read_list(data)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - peak
    return time.process_time() - start, grown / 1000


@pytest.mark.parametrize("name", LISTS)
def test_a_list_takes_at_most_3_seconds_and_200_mb(name):
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as fresh:
        seconds, megabytes = fresh.submit(measure, LISTS[name]()).result()
    print(f"\nRead {name:<39}{seconds:4.2f} s, {megabytes:3.0f} MB", end=" ")
    assert seconds <= 3
    assert megabytes <= 200
