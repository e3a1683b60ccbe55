"""Browsers share cookies between the ports of a host, so ours has a name of its own."""

from django.conf import global_settings, settings
from django.contrib.sessions import middleware
from django.http import HttpRequest, HttpResponse

FORMER_COOKIE = global_settings.SESSION_COOKIE_NAME


class SessionMiddleware(middleware.SessionMiddleware):
    """Takes over a session from the cookie that earlier releases set, which it never deletes."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        former_key = request.COOKIES.get(FORMER_COOKIE, "")
        if settings.SESSION_COOKIE_NAME not in request.COOKIES and former_key.isalnum():
            session = self.SessionStore(former_key)
            if session.keys():
                request.session = session

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response = super().process_response(request, response)
        name, session = settings.SESSION_COOKIE_NAME, request.session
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
