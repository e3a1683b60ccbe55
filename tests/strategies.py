"""Random designs for property tests."""

from dataclasses import replace
from fractions import Fraction

from hypothesis import strategies as st

from rules import engine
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
def designs(draw, keys=tuple(RULES)):
    """Anything that a form could send, legal or not."""
    rules = RULES[draw(st.sampled_from(keys))]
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


texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=20).map(
    str.strip
)


@st.composite
def armies(draw):
    key = draw(st.sampled_from(sorted(RULES)))
    rules, drawn = RULES[key], draw(st.lists(designs((key,)), max_size=3))
    units = [
        replace(
            unit,
            id=f"u{n}",
            name=draw(texts),
            notes=draw(texts),
            attached_to=draw(st.sampled_from(["", "u0"])) if n else "",
        )
        for n, (_, _, unit) in enumerate(drawn)
    ]

    def some(keys, **options):
        return (
            tuple(draw(st.lists(st.sampled_from(sorted(keys)), max_size=3, **options)))
            if keys
            else ()
        )

    return key, engine.Army(
        format=draw(st.sampled_from(sorted(rules.formats))),
        cap=draw(st.integers(1, 5000)),
        settings=tuple(drawn[0][1]) if drawn else (),
        units=tuple(units),
        faction=draw(st.sampled_from(["", *rules.factions])),
        support=some(rules.support_cards),
        missions=some(rules.missions, unique=True),
        name=draw(texts.filter(bool)),
        notes=draw(texts),
    )
