from decimal import Decimal
from fractions import Fraction

import pytest

from rules.engine.schema.exact import parse_number, parse_share, show, show_share
from rules.engine.schema.formulas import FormulaError, parse_formula


@pytest.mark.parametrize(
    ("raw", "number"),
    [(" 4,5 ", "4.5"), ("−3", "-3"), (".5", "0.5"), ("0,125", "0.125"), (Decimal("1E+2"), "100")],
)
def test_numbers_as_people_type_them(raw, number):
    assert parse_number(raw) == Fraction(number)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        ("six", "not a number"),
        ("", "not a number"),
        ("1e9", "not a number"),
        (True, "not a number"),
        (Decimal("1e999999"), "not a number"),
        ("1,000", "ambiguous"),
        ("9" * 5000, "too large"),
        ("0.00001", "decimal places"),
    ],
)
def test_what_is_no_number_says_why(raw, cause):
    with pytest.raises(ValueError, match=cause):
        parse_number(raw)


def test_only_an_endless_decimal_is_rounded():
    numbers = [Fraction(1, 1024), Fraction(10, 3), Fraction(-2, 3), Fraction(6, 2)]
    assert [show(number) for number in numbers] == ["0.0009765625", "3.33", "-0.67", "3"]


def test_shares():
    assert [show_share(parse_share(t)) for t in ("1/3", "12,5 %", "3/10")] == [
        "1/3",
        "12.5%",
        "30%",
    ]
    for text in ("101%", "-1", "1/0", "half", "0.4"):
        with pytest.raises(ValueError, match=r"share|zero|ambiguous|not a number"):
            parse_share(text)


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("0.1 + 0.2", Fraction(3, 10)),
        ("x / 3 * 3", 7),
        ("x × 2 ÷ 4", Fraction(7, 2)),
        ("max(ceil(x / 2), floor(1.5), abs(-2))", 4),
        ("1 if x > 5 and x != 8 else 2", 1),
        ("1 < x <= 7", 1),
        ("9 < x < 1 / 0", 0),
        ("x < 5 or x > 9 or -x", -7),
        ("x and 0 and 1 / 0", 0),
    ],
)
def test_formulas_are_exact(text, result):
    assert parse_formula(text, ["x"]).evaluate({"x": 7}) == result


@pytest.mark.parametrize(
    "text",
    [
        "x +",
        "",
        "y",
        "9 ** 9 ** 9",
        "x.real",
        "'a' * 9",
        "rand()",
        "__import__('os')",
        "[x]",
        "1e400",
        "1,5 * x",
        "min(x)",
        "ceil",
        "ceil(x, x)",
        "max(x, x, key=x)",
        "x\0",
        "(" * 150,
        "1 + " * 60 + "1",
    ],
)
def test_anything_else_is_refused(text):
    with pytest.raises(FormulaError):
        parse_formula(text, ["x"])
