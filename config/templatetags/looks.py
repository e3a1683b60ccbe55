"""Icons and emblems. They are drawn inside the page, so that they are there with no signal."""

from collections.abc import Mapping
from functools import cache

from defusedxml import ElementTree
from django import template
from django.contrib.staticfiles import finders
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from config.lib.emblems import emblem_of

ICONS = "vendor/bootstrap-icons/icons.svg"

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    (symbol,) = ElementTree.parse(str(finders.find(ICONS))).findall(f"*[@id='{name}']")
    shapes = [(path.get("fill-rule", "nonzero"), path.get("d")) for path in symbol]
    return format_html(
        '<svg class="icon" viewBox="0 0 16 16" aria-hidden="true">{}</svg>',
        format_html_join("", '<path fill-rule="{}" d="{}"/>', shapes),
    )


@register.simple_tag
def emblem(name: object, color: str = "") -> SafeString:
    return format_html(
        '<svg class="emblem" viewBox="0 0 40 40" aria-hidden="true">'
        '<path fill="{}" d="M0 0H40V40H0Z"/>'
        '<path fill-opacity=".28" d="{}"/>'
        '<path fill="#fff" fill-rule="evenodd" d="{}"/>'
        "</svg>",
        *emblem_of(str(name), color),
    )


@register.filter
def at(pictures: Mapping[str, str], key: str) -> str:
    return pictures.get(key, "")
