"""A second submit of a form gets the first one's result. This covers every form on the site.

Django masks its CSRF token anew for each page, so a token names one drawing of a form. With
what was typed and pressed, it names one submission. A form that did its work redirects, and
that answer is stored in the same transaction as the work. So either both are there and a
repeat gets the answer, or neither is and a repeat does the work.
"""

import hashlib
import logging
import secrets
import threading
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import DatabaseError, IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_SECRET_LENGTH
from django.template.loader import render_to_string

from config.accounts import rate_limits
from config.web import stored_answers
from config.web.caching import keep_out_of_caches
from config.web.transactions import form_transaction
from config.web.types import View

LONGEST_WAIT = 10
"""Seconds that a repeat waits for the first submit."""
MOST_WAITING = 2
"""The most repeats that wait in one process, which has at least four threads."""

logger = logging.getLogger("musterbook")

_waiting_places = threading.Semaphore(MOST_WAITING)
_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_locks_guard = threading.Lock()


def answer_once(get_response: View) -> View:
    """Stand outside sessions and the CSRF check, both of which the first submit may change."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = _in_turn(request, get_response) if is_form(request) else get_response(request)
        is_page = not isinstance(response, HttpResponseRedirect)
        if is_page and settings.CSRF_COOKIE_NAME in response.cookies:
            keep_out_of_caches(response)  # so that Back draws a new form
            _mark_browser(request, response)
        return response

    return middleware


def is_form(request: HttpRequest) -> bool:
    if request.method != "POST" or request.path.startswith("/api/"):
        return False
    # A program may send the cookie's shorter secret instead, which is the same for every form.
    return len(request.POST.get("csrfmiddlewaretoken", "")) > int(CSRF_SECRET_LENGTH)


def _mark_browser(request: HttpRequest, response: HttpResponse) -> None:
    """Give the browser a secret that no form holds. The CSRF cookie follows from any token."""
    mark = request.COOKIES.get(stored_answers.BROWSER_COOKIE, "")
    response.set_cookie(
        stored_answers.BROWSER_COOKIE,
        mark if mark.isalnum() else secrets.token_hex(16),
        max_age=settings.CSRF_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _key(request: HttpRequest) -> str:
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            files.append((name, upload.name, hashlib.sha256(upload.read()).hexdigest()))
            upload.seek(0)
    return stored_answers.digest(request.get_full_path(), list(request.POST.lists()), files)


def _in_turn(request: HttpRequest, get_response: View) -> HttpResponse:
    """Spare this process the same work twice at once. Between processes, the database decides."""
    key = _key(request)
    with _locks_guard:
        lock = _locks.setdefault(key, threading.Lock())
    if not (lock.acquire(blocking=False) or _wait_for(lock)):
        return HttpResponse(render_to_string("409.html", {"is_in_progress": True}), status=409)
    try:
        return stored_answers.repeat(request, key) or _attempt(request, get_response, key)
    except DatabaseError as error:
        logger.error("A form could not be saved: %s", error)
        return _not_saved()
    finally:
        lock.release()


def _wait_for(lock: threading.Lock) -> bool:
    if not _waiting_places.acquire(blocking=False):
        return False
    try:
        return lock.acquire(timeout=LONGEST_WAIT)
    finally:
        _waiting_places.release()


def _attempt(request: HttpRequest, get_response: View, key: str) -> HttpResponse:
    try:
        with rate_limits.counting_afterwards(request) as uses, form_transaction() as work:
            response = get_response(request)
            if response.status_code == 500 and not work.has_failed:
                transaction.set_rollback(True)
                response.cookies.clear()  # they may name a session that is now undone
            elif work.has_failed or transaction.get_rollback():
                transaction.set_rollback(True)
                response = _not_saved()
            elif isinstance(response, HttpResponseRedirect) and (work.has_written or uses):
                stored_answers.store(request, key, response)
                return response
    except IntegrityError:
        response = _not_saved()
    # If another process was sent the same form and finished first, that is why this one failed.
    return stored_answers.repeat(request, key) or response


def _not_saved() -> HttpResponse:
    return HttpResponse(render_to_string("503.html"), status=503)
