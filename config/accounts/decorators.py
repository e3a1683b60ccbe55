from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlsplit, urlunsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect

from config.accounts.guests import current_user, note_visit
from config.accounts.models import User
from config.web.caching import keep_out_of_caches
from config.web.types import HtmxRequest

P = ParamSpec("P")
UserView = Callable[Concatenate[HtmxRequest, User, P], HttpResponse]
HtmxView = Callable[Concatenate[HtmxRequest, P], HttpResponse]


def with_user(view: UserView[P]) -> HtmxView[P]:
    """Pass the view its user, who may be a guest, and keep the answer out of caches."""

    @wraps(view)
    def wrapper(request: HtmxRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        user = current_user(request)
        if user:
            note_visit(request)
            response = view(request, user, *args, **kwargs)
            keep_out_of_caches(response)
            return response
        if not request.htmx:
            return redirect_to_login(request.get_full_path())
        if request.method == "POST":
            return HttpResponse(status=401)
        # htmx would swap the sign-in page into a panel. Afterwards it is the page that is wanted.
        page = urlsplit(request.htmx.current_url or request.path)
        to_login = redirect_to_login(urlunsplit(("", "", page.path, page.query, "")))
        return HttpResponse(status=401, headers={"HX-Redirect": to_login.url})

    return wrapper


def with_member(view: UserView[P]) -> HtmxView[P]:
    @wraps(view)
    def wrapper(
        request: HtmxRequest, user: User, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        return redirect("signup") if user.is_guest else view(request, user, *args, **kwargs)

    return with_user(wrapper)
