"""Organizers' formulas: exact arithmetic on named numbers, and nothing else."""

import ast
import math
import operator
import re
import threading
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, cast

from simpleeval import SimpleEval

from rules.engine.exact import Exact, parse_number, simplest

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


class _PerThread(threading.local):
    # An evaluator holds the names of the call in progress, so threads cannot share one.
    def __init__(self) -> None:
        self.evaluator = SimpleEval(operators=_OPERATORS, functions=FUNCTIONS)


_per_thread = _PerThread()


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    tree: ast.expr
    names: frozenset[str]

    def evaluate(self, values: Mapping[str, Exact]) -> Exact:
        if isinstance(self.tree, ast.Constant):
            return cast(Exact, self.tree.value)
        evaluator = _per_thread.evaluator
        evaluator.names = values
        try:
            result: Exact = evaluator.eval(self.text, self.tree)
        except ZeroDivisionError:
            raise FormulaError("divides by zero") from None
        if not -MAX_RESULT <= result <= MAX_RESULT:
            raise FormulaError(f"gives a result above {MAX_RESULT:,}")
        return simplest(result)


def variable(key: str) -> str:
    """The name by which a formula knows a switch or a parameter."""
    return key.replace("-", "_")


def parse_formula(text: str, names: Collection[str] | None) -> Formula:
    """With ``names=None`` any name passes."""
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
    if names is not None and (unknown := sorted(used.difference(names))):
        known = ", ".join(sorted(names))
        raise FormulaError(f"uses the unknown name “{unknown[0]}”; it may use {known}")
    return Formula(text, tree, frozenset(used))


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
