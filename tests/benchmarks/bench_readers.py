"""Reading a list, at a tenth of the size limit and at the limit."""

import re
from contextlib import suppress

import pytest
from django.core.exceptions import ValidationError

from campaigns.lists.readers import read_list
from campaigns.lists.readers.limits import MAX_CHARACTERS, MAX_NUMBERS, MAX_PRICED_LINES, MAX_TAGS
from tests.benchmarks.scale import check_growth, in_turns

SHAPES = {
    "formations with parts": "Rifle Company [450 pts]\n" + "  - Flak carrier [25 pts]\n" * 19,
    "equal lines": "A 100\n",
    "lines of numbers": "A " + "(12) 3, " * 200 + "\n",
    "open brackets": "A " + "([" * 900 + " 5\n",
    "emphasis": "*a _b " * 300 + "\n",
    "broken HTML": "<p>A 5 " + "<a " * 600 + "\n",
}


def most_copies(piece):
    return min(
        MAX_CHARACTERS // len(piece),
        MAX_PRICED_LINES // piece.count("\n"),
        MAX_NUMBERS // max(len(re.findall(r"\d+", piece)), 1),
        MAX_TAGS // max(piece.count("<"), 1),
    )


@pytest.mark.parametrize("shape", SHAPES)
def test_time_grows_with_the_text(shape):
    piece = SHAPES[shape]
    most = most_copies(piece) // 10 * 10

    def read(copies):
        with suppress(ValidationError):  # too many formations, which is known only at the end
            read_list((piece * copies).encode())

    small, large = in_turns(lambda: read(most // 10), lambda: read(most), rounds=10)
    print(f"\nRead {shape:<39}{large:4.2f} s", end=" ")
    check_growth("ten times the text", small, large)
