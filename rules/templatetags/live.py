from django import template
from django.utils.html import format_html

from rules.live_forms import new_write_id

register = template.Library()


@register.simple_tag
def write_id() -> str:
    """For a plain form: lets the server apply it once, however often it is sent."""
    return format_html('<input type="hidden" name="write_id" value="{}">', new_write_id())
