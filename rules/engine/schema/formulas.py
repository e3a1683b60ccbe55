"""Organizers' formulas: exact arithmetic on named numbers, and nothing else."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules.engine.schema.exact import Exact, parse_number, simplest

MAX_LENGTH = 200
MAX_RESULT = 10**9

_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_OF_ONE: dict[str, Callable[..., Any]] = {"ceil": math.ceil, "floor": math.floor, "abs": abs}
_OF_SEVERAL: dict[str, Callable[..., Any]] = {"min": min, "max": max}
FUNCTIONS = _OF_ONE | _OF_SEVERAL
_STRUCTURE = (ast.BinOp, ast.UnaryOp, ast.Compare, ast.IfExp, ast.BoolOp, ast.And, ast.Or, ast.Load)
_TYPED_SIGNS = str.maketrans("×÷\N{MINUS SIGN}\n\r", "*/-  ")
_DECIMAL_COMMA = re.compile(r"(?<![\w.])\d+,\d")


class FormulaError(ValueError):
    """Says what is wrong, to follow the words "The formula"."""


Values = Mapping[str, Exact]
Evaluator = Callable[[Values], Any]


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    tree: ast.expr
    names: frozenset[str]
    evaluator: Evaluator = field(compare=False, repr=False)

    def evaluate(self, values: Values) -> Exact:
        try:
            result: Exact = simplest(self.evaluator(values))
        except ZeroDivisionError:
            raise FormulaError("divides by zero") from None
        if abs(result.numerator) > MAX_RESULT * result.denominator:
            raise FormulaError(f"gives a result above {MAX_RESULT:,}")
        return result


def variable(key: str) -> str:
    """Return the name by which a formula knows a switch or a parameter."""
    return key.replace("-", "_")


def parse_formula(text: str, names: Collection[str] | None) -> Formula:
    """Parse a formula. With ``names=None`` any name passes."""
    if len(text) > MAX_LENGTH:
        raise FormulaError(f"is longer than {MAX_LENGTH} characters")
    text = text.translate(_TYPED_SIGNS).strip()
    if _DECIMAL_COMMA.search(text):
        raise FormulaError("has a comma between digits: write 1.5, or put a space after the comma")
    try:
        tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise FormulaError("cannot be read: check its brackets and signs") from None

    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    used = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant):
            _make_exact(node, text)
        elif isinstance(node, ast.Call):
            _check_call(node)
        elif isinstance(node, ast.Name):
            if node not in called:
                used.add(node.id)
        elif type(node) not in _OPERATORS and not isinstance(node, _STRUCTURE):
            raise FormulaError("may only use + - * /, comparisons and “a if b else c”")
    if names is not None and not used.issubset(names):
        unknown = min(used.difference(names))
        known = ", ".join(sorted(names))
        raise FormulaError(f"uses the unknown name “{unknown}”; it may use {known}")
    return Formula(text, tree, frozenset(used), _evaluator(tree))


def _evaluator(node: ast.expr) -> Evaluator:
    """Turn a checked tree into a function, so that pricing a pick does not walk it again."""
    match node:
        case ast.Constant(number):
            return lambda values: number
        case ast.Name(name):
            return operator.itemgetter(name)
        case ast.UnaryOp(sign, operand):
            apply = _OPERATORS[type(sign)]
            inner = _evaluator(operand)
            return lambda values: apply(inner(values))
        case ast.BinOp(first, sign, second):
            apply = _OPERATORS[type(sign)]
            left = _evaluator(first)
            right = _evaluator(second)
            return lambda values: apply(left(values), right(values))
        case ast.Call(ast.Name(name), arguments):
            apply = FUNCTIONS[name]
            inners = [_evaluator(each) for each in arguments]
            return lambda values: apply(*[inner(values) for inner in inners])
        case ast.IfExp(test, body, orelse):
            holds = _evaluator(test)
            then = _evaluator(body)
            otherwise = _evaluator(orelse)
            return lambda values: then(values) if holds(values) else otherwise(values)
        case ast.BoolOp(word, [first, *others]):
            left = _evaluator(first)
            right = _evaluator(ast.BoolOp(word, others) if others[1:] else others[0])
            if isinstance(word, ast.And):
                return lambda values: left(values) and right(values)
            return lambda values: left(values) or right(values)
        case ast.Compare(first, signs, others):
            return _comparison(_evaluator(first), signs, [_evaluator(each) for each in others])
    raise FormulaError("cannot be read: check its brackets and signs")


def _comparison(first: Evaluator, signs: list[ast.cmpop], others: list[Evaluator]) -> Evaluator:
    """Chain as Python does: ``1 < x <= 3`` stops at the first part that fails."""

    def compare(values: Values) -> bool:
        left = first(values)
        for sign, other in zip(signs, others, strict=True):
            right = other(values)
            if not _OPERATORS[type(sign)](left, right):
                return False
            left = right
        return True

    return compare


def _make_exact(node: ast.Constant, text: str) -> None:
    written = ast.get_source_segment(text, node)
    try:
        node.value = parse_number(written)  # type: ignore[assignment]
    except ValueError:
        raise FormulaError(f"has {written}, which is not a plain number") from None


def _check_call(node: ast.Call) -> None:
    name = node.func.id if isinstance(node.func, ast.Name) else ""
    if name not in FUNCTIONS:
        raise FormulaError(f"may only call {', '.join(FUNCTIONS)}")
    if name in _OF_ONE and len(node.args) != 1:
        raise FormulaError(f"must give {name}() one number")
    if name in _OF_SEVERAL and len(node.args) < 2:
        raise FormulaError(f"must give {name}() two numbers or more")
