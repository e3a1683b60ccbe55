"""Answer the polls of those who watch an army by its link, who may be thousands.

Such a poll needs no session, and its answer is the same for all. So it is answered here, before
the other middleware, and the view draws each revision for the first who asks.
"""

import re
import threading
import time
from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.http import HttpResponse
from django.utils.crypto import constant_time_compare

from armies.models import Army
from config.web.types import HtmxRequest, View

BUSY = 40
"""Polls in a second, in one process. From there on they share one read of the database a second."""
FORGET_AFTER = 15

_PATH = re.compile(r"/armies/([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})/view/")
_QUERY = re.compile(r"(?:link=([\w-]{0,40})&)?seen=([0-9]{1,9})&activity=", re.ASCII)


class Shown(NamedTuple):
    """What decides whether a watcher may see an army, and what they see."""

    revision: int
    view_link: str | None
    is_public: bool
    owner_id: int


class WatchedArmies:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._second = 0
        self._polls = 0
        self._is_busy = False
        self._asked: dict[UUID, int] = {}
        self._shown: dict[UUID, Shown] = {}

    def shown(self, army_id: UUID) -> Shown | None:
        """Read an army as it is now, or in a busy process as it was within the last second."""
        second = int(time.monotonic())
        with self._lock:
            is_first = second != self._second
            if is_first:
                self._is_busy = self._polls >= BUSY and second == self._second + 1
                self._second = second
                self._polls = 0
                if not self._is_busy:
                    self._shown = {}
                self._asked = {
                    pk: at for pk, at in self._asked.items() if at > second - FORGET_AFTER
                }
            self._polls += 1
            is_busy = self._is_busy
            watched = list(self._asked) if is_first else []
        if is_busy and is_first:
            self._shown = _read(watched)
        found = self._shown.get(army_id) if is_busy else None
        found = found or _read([army_id]).get(army_id)
        if found:
            with self._lock:
                self._asked[army_id] = second
        return found


def _read(army_ids: list[UUID]) -> dict[UUID, Shown]:
    rows = Army.objects.kept().filter(pk__in=army_ids).order_by().values_list("pk", *Shown._fields)
    return {row[0]: Shown(*row[1:]) for row in rows}


def answer_spectators(get_response: View) -> Callable[[HtmxRequest], HttpResponse]:
    armies = WatchedArmies()

    def middleware(request: HtmxRequest) -> HttpResponse:
        path = _PATH.fullmatch(request.path_info) if request.method == "GET" else None
        query = _QUERY.fullmatch(request.META.get("QUERY_STRING", "")) if path else None
        if not (path and query and request.htmx):
            return get_response(request)
        shown = armies.shown(UUID(path[1]))
        link = query[1] or ""
        seen = int(query[2])
        has_link = shown and link and constant_time_compare(link, shown.view_link or "")
        if not shown or not (has_link or shown.is_public):
            return get_response(request)
        if seen >= shown.revision:
            return _uncached(HttpResponse(status=204))
        key = f"watchers:{path[1]}:{shown.revision}:{shown.owner_id}:{link}"
        content = cache.get(key)
        if content:
            return _uncached(HttpResponse(content, headers={"Content-Length": len(content)}))
        response = get_response(request)
        if response.status_code == 200 and "HX-Trigger" not in response:  # else it is a member's
            cache.set(key, response.content)
        return response

    return middleware


def _uncached(response: HttpResponse) -> HttpResponse:
    response["Cache-Control"] = "no-store, private"
    return response
