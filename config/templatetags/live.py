from django import template
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.utils.http import urlencode

from config.accounts.guests import own_ids

register = template.Library()


@register.simple_tag(takes_context=True)
def edit_authors(context: template.Context) -> str:
    """Say whose unsaved edits this page may show and send."""
    request = context.get("request")
    return " ".join(own_ids(request)) if request else ""


@register.simple_tag(takes_context=True)
def come_back(context: template.Context) -> str:
    """Write the query that leads back here after signing in or up, with any secret link intact."""
    request = context.get("request")
    if request is None:
        return ""
    if request.path.startswith("/accounts/"):
        destination = request.GET.get(REDIRECT_FIELD_NAME, "")
    else:
        destination = request.get_full_path() if request.method == "GET" else ""
    return f"?{urlencode({REDIRECT_FIELD_NAME: destination})}" if destination else ""
