"""A list beyond a limit is refused, by that limit."""

import pytest
from django.core.exceptions import ValidationError

from campaigns.lists.readers import read_list
from tests.support import workbook_of

REFUSALS = {
    "200,000 characters": lambda: b"Name,Points\n" + b"," * 200_000,
    "5,000 lines": lambda: b"a\n" * 5001,
    "10,000 numbers": lambda: (b"A" + b" 1" * 500 + b"\n") * 21,
    "1,500 lines with points": lambda: b"A 100\n" + b"  B 10\n" * 1500,
    "60,000 tags": lambda: b"<p>" * 60_001,
    "150,000 values": lambda: b'{"forces":[' + b"1," * 150_000 + b"1]}",
    "namespace is far too long": lambda: b'<roster xmlns="' + b"a" * 200 + b'"/>',
    "encoding that cannot be read": lambda: b'<?xml version="1.0" encoding="idna"?><roster/>',
    "over 30 accents": lambda: ("A" + "\u0301\u0316" * 20 + " 5").encode(),
    "workbook is too large": lambda: workbook_of(*[[1] * 50] * 1700),
    "10,000 merged cells": lambda: workbook_of([1], merged=["A1:C3400"]),
}


@pytest.mark.parametrize("limit", REFUSALS)
def test_a_list_beyond_a_limit_is_refused(limit):
    with pytest.raises(ValidationError, match=limit):
        read_list(REFUSALS[limit]())


def test_a_line_of_more_formations_than_a_sheet_has_columns():
    text = ", ".join(f"Squad {letter}{letter} 100" for letter in "ABCDEFGHIJ" * 6)
    assert read_list(text.encode()).total == 6000
