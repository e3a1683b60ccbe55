from importlib import import_module

import pytest

from campaigns.models import Correction

as_data = import_module("campaigns.migrations.0007_corrections_as_data").as_data


@pytest.mark.parametrize(
    ("line", "only_adds"),
    [
        ("Inserted before battles that were already logged.", True),
        ("With its new date, it has the place in the order and the lists of that moment.", False),
        ("Voided.", False),
        ("Report turned down.", False),
        ("Alpha's die: 2 → 3", False),
        ("Night Watch's score: no score → 12", True),
        ("Part 2: Alpha: not in it → fought", True),
        ("Notes: Plan: north → south\nand back → Plan: stay", False),
    ],
)
def test_a_stored_sentence_reads_the_same_as_data(line, only_adds):
    correction = Correction(**as_data(line))
    assert str(correction) == line
    assert correction.only_adds is only_adds
