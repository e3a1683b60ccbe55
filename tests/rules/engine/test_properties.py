from dataclasses import replace
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules import engine
from rules.engine.legality.shape import unit_errors
from rules.engine.schema.exact import parse_number, show
from rules.engine.units import editing
from rules.games.tables.fields import edit_unit
from tests.strategies import designs


@given(designs())
def test_the_lines_as_shown_add_up_to_the_total(design):
    quote = engine.quote(*design)
    assert not list(unit_errors(design[0], design[2]))
    assert sum(Fraction(show(line.points)) for line in quote.lines) == quote.total
    assert all(isinstance(line.points, int | Fraction) for line in quote.lines)


@given(designs(), st.randoms(use_true_random=False))
def test_the_order_of_picks_never_matters(design, random):
    rules, settings, unit = design
    shuffled = replace(unit, picks=tuple(random.sample(unit.picks, len(unit.picks))))
    assert engine.quote(rules, settings[::-1], shuffled) == engine.quote(rules, settings, unit)
    assert engine.profile(rules, settings, shuffled) == engine.profile(rules, settings, unit)


FLOORS = {"leader": 5, "infantry": 10, "vehicle": 10, "commodore": 8, "ship": 20, "mooring": 15}
FLOORS_PER_FIGURE = {"soldier": 1, "hero": 1, "monster": 1, "gliders": Fraction(1, 2)}


@given(designs())
def test_the_floors_hold(design):
    unit = design[2]
    floor = FLOORS.get(unit.type) or FLOORS_PER_FIGURE.get(unit.type, 0) * unit.figures
    assert engine.quote(*design).total >= floor


@given(designs())
def test_every_fix_mends_its_problem(design):
    rules, settings, unit = design
    army = engine.Army(
        next(iter(rules.formats)), 100, tuple(settings), (editing.tidy(rules, unit),)
    )
    for problem in engine.check(rules, army).problems_of("u"):
        for fix in problem.fixes:
            fixed = edit_unit(rules, army, "u", fix.action, fix.value, "write")
            assert problem not in engine.check(rules, fixed).problems


@given(designs())
def test_a_unit_survives_its_document(design):
    assert engine.Unit.from_document(design[2].document()) == design[2]


@given(st.integers(-(10**11), 10**11))
def test_numbers_are_read_as_they_are_shown(ten_thousandths):
    number = Fraction(ten_thousandths, 10_000)
    assert parse_number(show(number)) == number
