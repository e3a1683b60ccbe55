from django import template
from django.template.loader import get_template
from django.urls import reverse

register = template.Library()


@register.simple_tag
def help_url(page: str = "", heading: str = "") -> str:
    url = reverse("help-page", args=[page]) if page else reverse("help")
    return f"{url}#{heading}" if heading else url


@register.simple_block_tag(takes_context=True)
def masthead(context: template.Context, content: str) -> str:
    """Draw the site's header. The content is the address of this screen's help."""
    needed = {name: context.get(name) for name in ("request", "user")}
    return get_template("masthead.html").render(needed | {"help_url": content.strip()})
