"""Browsers share cookies between the ports of a host, so ours has a name of its own."""

from django.conf import global_settings, settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

FORMER_COOKIES = global_settings.SESSION_COOKIE_NAME, "musterbook_session"
"""How their names start: that of an earlier release, and ours under another secret key."""
MOST_TRIED = 10


def _keys_in(request: HttpRequest) -> list[str]:
    keys = [key for name, key in request.COOKIES.items() if name.startswith(FORMER_COOKIES)]
    return [key for key in keys[:MOST_TRIED] if key.isalnum()]


class SessionMiddleware(middleware.SessionMiddleware):
    """Takes over a session from a former cookie, but never deletes one: it may not be ours."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if settings.SESSION_COOKIE_NAME in request.COOKIES:
            return
        for key in _keys_in(request):
            session = self.SessionStore(key)
            if session.keys():
                request.session = session
                return

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name = settings.SESSION_COOKIE_NAME
        session = request.session
        if session.modified and session.is_empty():  # signed out: leave nothing to take over
            for key in _keys_in(request):
                session.delete(key)
        # Django sends the cookie only when it saves the session, which a full disk would refuse.
        if session.session_key and name not in request.COOKIES | response.cookies:
            response.set_cookie(
                name,
                session.session_key,
                max_age=session.get_expiry_age(),
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite=settings.SESSION_COOKIE_SAMESITE,
            )
        return response
