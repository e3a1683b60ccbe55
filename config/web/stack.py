"""Give a request one piece of memory for all its calls.

CPython keeps frames in chunks of 16 KB, maps a new one for the call that does not fit, and unmaps
it on return. A loop that happens to sit at such an edge makes two system calls a turn. Under
Django's depth of calls, that doubled the time of a search by the advisor.
"""

from django.http import HttpRequest, HttpResponse

from config.web.types import View

SLOTS = 2**15
"""A frame this large gets a chunk of twice its size, and leaves half to the frames after it."""


def reserve_stack(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        return get_response(request)

    middleware.__code__ = middleware.__code__.replace(co_stacksize=SLOTS)
    return middleware
