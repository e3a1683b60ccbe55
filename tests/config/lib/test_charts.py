from fractions import Fraction
from itertools import pairwise

import pytest
from django.template.loader import render_to_string
from hypothesis import given
from hypothesis import strategies as st

from config.lib.charts import HEIGHT, LINE_OF_TEXT, LineChart, Scale, Series, spread, thinned


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ([0], [0, 1]),
        ([3, 47], [0, 10, 20, 30, 40, 50]),
        ([-25, 130], [-50, 0, 50, 100, 150]),
        ([Fraction(1, 3)], [0, 1]),
    ],
)
def test_amounts_are_ruled_from_zero_in_round_steps(values, ticks):
    assert [tick.value for tick in Scale.of_amounts(values).ticks] == ticks


def test_the_first_place_is_at_the_top():
    scale = Scale.of_places(5)
    assert [scale.y(place) for place in (1, 3, 5)] == [0, HEIGHT // 2, HEIGHT]


def test_a_line_skips_what_has_no_value():
    series = Series("Ash", [None, 0, 10])
    (line,) = LineChart("", "", ["1", "2", "3"], Scale.of_amounts([10]), [series]).lines
    assert [point[:2] for point in line.points] == [(50, HEIGHT), (100, 0)]


@given(st.lists(st.integers(0, HEIGHT), max_size=12))
def test_labels_keep_their_order_and_never_touch(wanted):
    ys = [y for _, y in sorted(zip(wanted, spread(wanted), strict=True))]
    assert all(below - above >= LINE_OF_TEXT for above, below in pairwise(ys))
    assert all(0 <= y <= HEIGHT for y in ys)


def test_many_columns_are_thinned_evenly_to_the_last():
    assert thinned(range(601), 7) == [84, 170, 256, 342, 428, 514, 600]
    assert thinned([1, 2], 7) == [1, 2]
    assert thinned([]) == []


def test_a_name_stays_text_and_labels_both_its_line_and_its_numbers():
    series = [Series("<b>Ash</b>", [Fraction(5, 2)])]
    chart = LineChart("Scrip", "Round", ["1"], Scale.of_amounts([3]), series, series)
    drawing, table = render_to_string("charts/lines.html", {"chart": chart}).split("</figure>")
    assert "&lt;b&gt;Ash" in drawing
    assert "&lt;b&gt;Ash" in table
    assert ">2.5<" in table
