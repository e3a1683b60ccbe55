from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from urllib.parse import urlsplit, urlunsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from config.accounts.guests import current_user, note_visit
from config.accounts.models import User
from config.web.caching import keep_out_of_caches

P = ParamSpec("P")
UserView = Callable[Concatenate[HttpRequest, User, P], HttpResponse]
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    return request.META.get("HTTP_HX_REQUEST") == "true"


def with_user(view: UserView[P]) -> View[P]:
    """Pass the view its user, who may be a guest, and keep the answer out of caches."""

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if user := current_user(request):
            note_visit(request)
            response = view(request, user, *args, **kwargs)
            keep_out_of_caches(response)
            return response
        if not is_htmx(request):
            return redirect_to_login(request.get_full_path())
        if request.method == "POST":
            return HttpResponse(status=401)
        # htmx would swap the sign-in page into a panel. Afterwards it is the page that is wanted.
        page = urlsplit(request.headers.get("HX-Current-URL") or request.path)
        to_login = redirect_to_login(urlunsplit(("", "", page.path, page.query, "")))
        return HttpResponse(status=401, headers={"HX-Redirect": to_login.url})

    return wrapper


def with_member(view: UserView[P]) -> View[P]:
    @wraps(view)
    def wrapper(
        request: HttpRequest, user: User, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        return redirect("signup") if user.is_guest else view(request, user, *args, **kwargs)

    return with_user(wrapper)
