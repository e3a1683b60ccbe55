"""Types that middleware and views share."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    """A request as django-htmx's middleware leaves it. Only for annotations."""

    htmx: HtmxDetails


View = Callable[[HttpRequest], HttpResponse]
