"""Filters and tags for exact numbers. They are built in: no template has to load them."""

from decimal import Decimal
from functools import lru_cache

from django import template
from django.utils.html import format_html, format_html_join

from rules.engine import Exact, parse_number, show, show_signed

register = template.Library()
register.filter("signed", show_signed)


@register.filter
def points(value: Exact | Decimal) -> str:
    exact = parse_number(value) if isinstance(value, Decimal) else value
    return show(exact).replace("-", "\N{MINUS SIGN}")


def _percent(value: Exact, maximum: Exact) -> int:
    return min(max(100 * value // maximum, 0), 100) if maximum else 0


@register.simple_tag
def bar(value: Exact, maximum: Exact, mark: Exact = 0) -> str:
    """Draw a bar filled to the value. It is SVG, because the CSP allows no inline style."""
    filled = _percent(value, maximum)
    line = ""
    if mark:
        line = format_html('<line x1="{0}%" x2="{0}%" y2="100%"/>', _percent(mark, maximum))
    return format_html(
        '<svg class="bar" aria-hidden="true"><rect width="{}%" height="100%"/>{}</svg>',
        filled,
        line,
    )


@register.simple_tag
@lru_cache(maxsize=1024)
def stat_line(stats: tuple[tuple[str, str], ...]) -> str:
    """Draw a unit's stats. An army page has many, mostly alike, so this is no template."""
    items = format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", stats)
    return format_html('<dl class="stats">{}</dl>', items) if stats else ""
