"""What is kept of a form's answer, and how much of it a repeat is given."""

from datetime import timedelta
from http.cookies import SimpleCookie

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.accounts import rate_limits
from config.accounts.models import Submission

BROWSER_COOKIE = "musterbook_browser"
KEPT_FOR = timedelta(days=1)
KEPT_FOR_EACH_SENDER = 50
LONGEST_LOCATION = 1000
SESSION_HINT_LENGTH = 12
"""So many of a session key's 32 characters are enough to find it, and far too few to use it."""


def digest(*values: object) -> str:
    """Hash with the site's key, because a form may hold a password."""
    return salted_hmac("submission", ascii(values), algorithm="sha256").hexdigest()


def store(request: HttpRequest, key: str, response: HttpResponseRedirect) -> None:
    """Keep the answer. Raises ``IntegrityError`` if another process has kept one."""
    page = digest(request.POST["csrfmiddlewaretoken"])
    sender = _sender(request)
    newest_first = Submission.objects.filter(sender=sender).order_by("-at")
    surplus = Q(key__in=newest_first.values("key")[KEPT_FOR_EACH_SENDER - 1 :])
    expired = Q(at__lt=timezone.now() - KEPT_FOR)
    # On, off and on again from one page are three submissions, so only its latest is kept.
    superseded = Q(page=page) & ~Q(key=key)
    Submission.objects.filter(surplus | expired | superseded).delete()
    Submission.objects.create(
        key=key,
        page=page,
        sender=sender,
        browser=_browser(request),
        cookies_sent=_cookies_sent(request),
        location=_shortened(response.url),
        cookies=_without_session_key(response.cookies),
    )


def repeat(request: HttpRequest, key: str) -> HttpResponse | None:
    """Answer as the first submit was answered, if there was one."""
    first = Submission.objects.filter(key=key, at__gte=timezone.now() - KEPT_FOR).first()
    if first is None:
        return None
    if not first.browser or first.browser != _browser(request):
        # Even where it led may be a secret.
        return HttpResponse(render_to_string("409.html"), status=409)
    response = HttpResponseRedirect(first.location)
    # Otherwise the browser has had the first answer's cookies, and may hold newer ones.
    if first.cookies_sent == _cookies_sent(request):
        response.cookies = _with_session_key(first.cookies)
    return response


def _sender(request: HttpRequest) -> str:
    user_id = request.session.get(SESSION_KEY)
    return f"user {user_id}" if user_id else rate_limits.network_of(request)


def _browser(request: HttpRequest) -> str:
    mark = request.COOKIES.get(BROWSER_COOKIE)
    return digest(mark) if mark else ""


def _cookies_sent(request: HttpRequest) -> str:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return digest(*map(request.COOKIES.get, names))


def _shortened(location: str) -> str:
    """Drop what a visitor can make as long as they like, such as the page to return to."""
    if len(location) <= LONGEST_LOCATION:
        return location
    path = location.partition("?")[0]
    return path if len(path) <= LONGEST_LOCATION else "/"


def _without_session_key(cookies: SimpleCookie) -> list[str]:
    kept = []
    for name, cookie in cookies.items():
        if name == settings.SESSION_COOKIE_NAME and cookie.value:
            hint = cookie.value[:SESSION_HINT_LENGTH]
            cookie = cookie.copy()
            cookie.set(name, hint, hint)
        kept.append(cookie.OutputString())
    return kept


def _with_session_key(kept: list[str]) -> SimpleCookie:
    cookies = SimpleCookie()
    for line in kept:
        cookies.load(line)
    cookie = cookies.get(settings.SESSION_COOKIE_NAME)
    if cookie and cookie.value:
        session = Session.objects.filter(session_key__startswith=cookie.value).first()
        if session:
            cookie.set(cookie.key, session.session_key, session.session_key)
        else:  # they have signed out since
            del cookies[cookie.key]
    return cookies
