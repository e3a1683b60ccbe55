"""A formula as a player would read it."""

import ast
from collections.abc import Mapping
from typing import cast

from rules.engine.schema.exact import Exact, show
from rules.engine.schema.formulas import Formula
from rules.engine.text.wording import either

_SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "\N{MINUS SIGN}",
    ast.Mult: "×",
    ast.Div: "÷",
    ast.UAdd: "",
    ast.USub: "\N{MINUS SIGN}",
    ast.Eq: "is",
    ast.NotEq: "is not",
    ast.Lt: "is under",
    ast.LtE: "is at most",
    ast.Gt: "is over",
    ast.GtE: "is at least",
    ast.And: "and",
    ast.Or: "or",
}
_CALLS = {
    "ceil": "{}, rounded up",
    "floor": "{}, rounded down",
    "abs": "{}, without its sign",
    "min": "the least of {}",
    "max": "the greatest of {}",
}
_CLAUSE, _SUM, _PRODUCT, _WORD = range(4)


def formula_in_words(formula: Formula, names: Mapping[str, str]) -> str:
    """Put a formula in words. ``names`` says what to call its variables."""
    return _words(formula.tree, names, _CLAUSE)


def _words(node: ast.expr, names: Mapping[str, str], at_least: int) -> str:
    """Word a node, in brackets if it holds together less tightly than its place needs."""
    text, binding = _read(node, names)
    return f"({text})" if binding < at_least else text


def _read(node: ast.expr, names: Mapping[str, str]) -> tuple[str, int]:
    def part(child: ast.expr, at_least: int = _SUM) -> str:
        return _words(child, names, at_least)

    match node:
        case ast.Name(name):
            return names.get(name, name.replace("_", " ")), _WORD
        case ast.UnaryOp(sign, operand):
            return _SIGNS[type(sign)] + part(operand, _WORD), _PRODUCT
        case ast.BinOp(left, sign, right):
            binding = _SUM if isinstance(sign, ast.Add | ast.Sub) else _PRODUCT
            return f"{part(left, binding)} {_SIGNS[type(sign)]} {part(right, binding + 1)}", binding
        case ast.Compare(left, signs, others):
            pairs = zip(signs, others, strict=True)
            tests = [f"{_SIGNS[type(sign)]} {part(other)}" for sign, other in pairs]
            return f"{part(left)} {', which '.join(tests)}", _CLAUSE
        case ast.BoolOp(sign, values):
            return f" {_SIGNS[type(sign)]} ".join(map(part, values)), _CLAUSE
        case ast.Call(ast.Name(name), arguments):
            return _CALLS[name].format(either(list(map(part, arguments)), "and")), _CLAUSE
        case ast.IfExp(test, then, otherwise):
            word = "with" if isinstance(test, ast.Name) else "if"
            first = part(then, _SUM if isinstance(then, ast.IfExp) else _CLAUSE)
            rest = f"{word} {part(test, _CLAUSE)}; otherwise {part(otherwise, _CLAUSE)}"
            return f"{first}, {rest}", _CLAUSE
    return show(cast(Exact, cast(ast.Constant, node).value)), _WORD
