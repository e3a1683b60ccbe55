"""A static file inside a page, for one that must work without the network."""

from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@cache
def stylesheet(name: str) -> SafeString:
    return SafeString(Path(str(finders.find(name))).read_text(encoding="utf-8"))
