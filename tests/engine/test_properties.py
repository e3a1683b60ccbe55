from dataclasses import replace
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from armies.fields import edit_unit
from rules import engine
from rules.engine import editing
from rules.engine.exact import parse_number, show
from rules.engine.shape import unit_faults
from tests.support import RULES


@st.composite
def picks(draw, option):
    params = {}
    for key, parameter in option.parameters.items():
        step = parameter.step or Fraction(1, 10)
        steps = (parameter.maximum - parameter.minimum) // step
        params[key] = parameter.minimum + step * draw(st.integers(0, steps))
    return engine.Pick(
        option.key, draw(st.integers(option.min_quantity, option.max_quantity)), params
    )


@st.composite
def designs(draw):
    """Anything that a form could send, legal or not."""
    rules = RULES[draw(st.sampled_from(sorted(RULES)))]
    unit_type = draw(st.sampled_from(list(rules.unit_types.values())))
    chosen = []
    for table in unit_type.tables.values():
        if options := [option for option in table.options if not option.row.automatic]:
            repeats = all(option.row.repeatable for option in options)
            size = {"max_size": 1 if table.single else 6, "unique": not repeats}
            chosen += draw(st.lists(st.sampled_from(options), **size))
    settings = [
        option.key
        for table in rules.army_tables
        for option in draw(st.lists(st.sampled_from(table.options), max_size=1))
    ]
    figures = draw(st.integers(unit_type.row.min_figures, unit_type.row.max_figures))
    unit = engine.Unit(unit_type.key, figures, tuple(draw(picks(o)) for o in chosen), id="u")
    return rules, settings, unit


@given(designs())
def test_the_lines_as_shown_add_up_to_the_total(design):
    quote = engine.quote(*design)
    assert not list(unit_faults(design[0], design[2]))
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
