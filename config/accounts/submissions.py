"""A second submit of a form gets the first one's result. This covers every form on the site.

Django masks its CSRF token anew for each page, so a token names one drawing of a form. With
what was typed and pressed, it names one submission. A form that did its work redirects, and
that is what is kept. Any other answer changed nothing, and the repeat gets one of its own.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac

from config.accounts.models import Submission

View = Callable[[HttpRequest], HttpResponse]
KEPT_FOR = timedelta(days=1)
ABANDONED_AFTER = timedelta(minutes=5)
"""Unfinished for so long, its process has died."""
LONGEST_WAIT = 30
"""Seconds, for the first submit to finish."""


def answer_once(get_response: View) -> View:
    """Stands outside sessions and the CSRF check, both of which the first submit may change."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = _once(request, get_response) if is_form(request) else get_response(request)
        if settings.CSRF_COOKIE_NAME in response.cookies:
            add_never_cache_headers(response)  # so that Back draws a new form
        return response

    return middleware


def is_form(request: HttpRequest) -> bool:
    if request.method != "POST" or request.path.startswith("/api/"):
        return False
    # A program may send the cookie's shorter secret instead, which is the same for every form.
    return len(request.POST.get("csrfmiddlewaretoken", "")) > int(CSRF_SECRET_LENGTH)


def _digest(*values: object) -> str:
    """Keyed, because a form may hold a password."""
    return salted_hmac("submission", ascii(values), algorithm="sha256").hexdigest()


def _key(request: HttpRequest) -> str:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, hashlib.sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return _digest(request.get_full_path(), list(request.POST.lists()), files)


def _browser(request: HttpRequest) -> str:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return _digest(*map(request.COOKIES.get, names))


def _once(request: HttpRequest, get_response: View) -> HttpResponse:
    key, page = _key(request), _digest(request.POST["csrfmiddlewaretoken"])
    deadline = time.monotonic() + LONGEST_WAIT
    while time.monotonic() < deadline:
        first = Submission.objects.filter(key=key).exclude(_expired()).first()
        if first is None and _claim(key, page, _browser(request)):
            return _run(request, get_response, key)
        if first and first.location:
            return _repeat(request, first)
        time.sleep(0.05)
    return HttpResponse(render_to_string("409.html"), status=409)


def _expired() -> Q:
    now = timezone.now()
    return Q(at__lt=now - KEPT_FOR) | Q(at__lt=now - ABANDONED_AFTER, location="")


def _claim(key: str, page: str, browser: str) -> bool:
    # On, off and on again from one page are three submissions, so only its latest is kept.
    earlier = Q(page=page) & ~Q(location="") & ~Q(key=key)
    try:
        with transaction.atomic():
            Submission.objects.filter(earlier | _expired()).delete()
            Submission.objects.create(key=key, page=page, browser=browser)
    except IntegrityError:
        return False
    return True


def _run(request: HttpRequest, get_response: View, key: str) -> HttpResponse:
    response = get_response(request)
    submission = Submission.objects.filter(key=key)
    if isinstance(response, HttpResponseRedirect):
        cookies = [cookie.OutputString() for cookie in response.cookies.values()]
        submission.update(location=response.url, cookies=cookies)
    else:
        submission.delete()
    return response


def _repeat(request: HttpRequest, first: Submission) -> HttpResponse:
    response = HttpResponseRedirect(first.location)
    # The cookies may sign someone in. They go only to the browser that has not had them yet.
    if first.browser == _browser(request):
        for cookie in first.cookies:
            response.cookies.load(cookie)
    return response
