"""Isolate users' text in every page and fragment, so that no template has to."""

from django.http import HttpRequest, HttpResponse

from config.lib.direction import isolated_html
from config.web.types import View


def isolate_text(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.streaming or not response.get("Content-Type", "").startswith("text/html"):
            return response
        page = response.content.decode()
        isolated = isolated_html(page)
        if isolated != page:
            response.content = isolated.encode()
            response["Content-Length"] = len(response.content)
        return response

    return middleware
