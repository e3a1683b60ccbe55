"""Filters and tags for exact numbers. They are built in: no template has to load them."""

from django import template
from django.utils.html import format_html

from rules.engine.exact import Exact, show, show_signed

register = template.Library()
register.filter("signed", show_signed)


@register.filter
def points(value: Exact) -> str:
    return show(value).replace("-", "\N{MINUS SIGN}")


@register.simple_tag
def bar(value: Exact, maximum: Exact, mark: Exact = 0) -> str:
    """A bar filled to the value. SVG, because the CSP allows no inline style."""
    filled, marked = (min(max(100 * x // maximum, 0), 100) if maximum else 0 for x in (value, mark))
    line = format_html('<line x1="{0}%" x2="{0}%" y2="100%"/>', marked) if mark else ""
    return format_html(
        '<svg class="bar" aria-hidden="true"><rect width="{}%" height="100%"/>{}</svg>',
        filled,
        line,
    )
