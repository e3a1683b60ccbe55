from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.cache import add_never_cache_headers

from config.accounts.guests import current_user, note_visit
from config.accounts.models import User

P = ParamSpec("P")
UserView = Callable[Concatenate[HttpRequest, User, P], HttpResponse]
View = Callable[Concatenate[HttpRequest, P], HttpResponse]


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def with_user(view: UserView[P]) -> View[P]:
    """Pass the view its user, who may be a guest, and keep the answer out of caches."""

    @wraps(view)
    def wrapper(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if user := current_user(request):
            note_visit(request)
            response = view(request, user, *args, **kwargs)
            add_never_cache_headers(response)
            return response
        to_login = redirect_to_login(request.path)
        if not is_htmx(request):
            return to_login
        # htmx would swap the sign-in page into a panel. A page with unsent edits must stay put.
        headers = {} if request.method == "POST" else {"HX-Redirect": to_login.url}
        return HttpResponse(status=401, headers=headers)

    return wrapper


def with_member(view: UserView[P]) -> View[P]:
    @wraps(view)
    def wrapper(
        request: HttpRequest, user: User, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponse:
        return redirect("signup") if user.is_guest else view(request, user, *args, **kwargs)

    return with_user(wrapper)
