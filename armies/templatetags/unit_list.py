from functools import lru_cache

from django import template
from django.template.loader import render_to_string

from armies.cards import UnitCard

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1024)
def listed_unit(card: UnitCard, is_first: bool, is_last: bool) -> str:
    """Drawn once for each content: a player comes back to the list with one unit changed."""
    context = {"card": card, "is_first": is_first, "is_last": is_last}
    return render_to_string("armies/listed_unit.html", context)
