"""What only an army's editors may know: its mission cards, and whatever would betray them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from rules import engine

SECRET_FIELDS = frozenset({"missions"})


def public_design(design: engine.Army) -> engine.Army:
    return replace(design, missions=())


def public_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Drop the secrets from an army's document, or from what one change did to it."""
    return {name: value for name, value in fields.items() if name not in SECRET_FIELDS}


def public_problems(problems: Iterable[engine.Problem]) -> tuple[engine.Problem, ...]:
    return tuple(problem for problem in problems if problem.army_field not in SECRET_FIELDS)
