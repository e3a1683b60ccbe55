import logging
import re
import time
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import unquote

from django.conf import settings
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from config.accounts import rate_limits
from config.web.errors import refuse_request
from config.web.types import View

SLOW_SECONDS = 1

logger = logging.getLogger("musterbook.requests")


def mark_answers(get_response: View) -> View:
    """Let a page's scripts tell our answers from those of a Wi-Fi's sign-in page or a proxy."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if "HTTP_HX_REQUEST" in request.META:
            response["X-Musterbook"] = "1"
        return response

    return middleware


def refuse_null_characters(get_response: View) -> View:
    """Refuse an address with a null character, which PostgreSQL cannot look up."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "\0" in unquote(request.META.get("QUERY_STRING", "")):
            raise BadRequest("The address holds a null character.")
        return get_response(request)

    return middleware


def refuse_large_bodies(get_response: View) -> View:
    """Refuse a large upload early. Django would store it whole before a view could."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.META.get("CONTENT_LENGTH", "")
        may_be_large = re.fullmatch(settings.LARGE_UPLOAD_PATHS, request.path_info)
        limit = settings.MAX_LARGE_BODY_BYTES if may_be_large else settings.MAX_BODY_BYTES
        if not length and "Transfer-Encoding" in request.headers:
            # Django would read such a body as empty.
            cause = "Send the body with a Content-Length."
            return refuse_request(request, 411, "length_required", cause)
        if length.isdecimal() and int(length[:20]) > limit:
            cause = f"The request is larger than {limit // 2**20} MiB."
            return refuse_request(request, 413, "too_large", cause)
        return get_response(request)

    return middleware


def behind_proxies(get_response: View) -> View:
    """Find the visitor's address. Each proxy appends one, and those before are not trusted."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.PROXIES:
            with suppress(IndexError, ValueError):
                seen = request.headers.get("X-Forwarded-For", "").split(",")[-settings.PROXIES]
                request.META["REMOTE_ADDR"] = str(ip_address(seen.strip()))
        with rate_limits.serving(request):
            return get_response(request)

    return middleware


def log_requests(get_response: View) -> View:
    """Log writes, refusals and whatever is slow. Name the route: an address may be a secret."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start = time.monotonic()
        response = get_response(request)
        spent = time.monotonic() - start
        status = response.status_code
        level = logging.WARNING if spent > SLOW_SECONDS or status == 429 else logging.INFO
        is_news = level > logging.INFO or request.method != "GET" or status >= 400
        if is_news and logger.isEnabledFor(level):
            match = request.resolver_match
            # After a server error, asking who it was could be another.
            user = getattr(request, "user", None) if status < 500 else None
            route = match.route if match else "?"
            who = (user and user.pk) or "-"
            line = "%s /%s %d %.0f ms user=%s"
            logger.log(level, line, request.method, route, status, spent * 1e3, who)
        return response

    return middleware
