"""A live page is a tree of parts. An answer holds only those that the page does not have yet.

Each part carries a digest of what it shows. The page sends its digests with every request, so
the server never has to work out what the page has seen. static/live-page.js is the other half.
"""

from base64 import urlsafe_b64encode
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from html import escape
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from config.web.live_forms import known


class Fragment:
    """One element. ``content`` is all that its template sees, and must be plain values."""

    def __init__(
        self,
        id: str,
        template: str,
        children: Sequence["Fragment | Kept"] = (),
        **content: Hashable,
    ) -> None:
        self.id = id
        self.template = template
        self.children = children
        self.content = content
        self.digest = _digest(id, template, *[child.id for child in children], *content.items())

    def __str__(self) -> str:
        return _draw(self.template, self.id, self.digest, children=self.children, **self.content)


class CommonFragment(Fragment):
    """One without children that many pages have alike, and that is drawn once for them all."""

    def __str__(self) -> str:
        return _draw_once(self.template, self.id, self.digest, **self.content)


class CostlyFragment(Fragment):
    """One whose content is loaded only to draw it. Its ``version`` must change when that does."""

    def __init__(
        self, id: str, template: str, version: Hashable, load: Callable[[], dict[str, Any]]
    ) -> None:
        super().__init__(id, template, version=version)
        self.load = load

    def __str__(self) -> str:
        return _draw(self.template, self.id, self.digest, **self.load())


@dataclass(frozen=True, slots=True)
class Kept:
    """A part that is left as the page has it, and made only when what holds it is drawn."""

    id: str
    make: Callable[[], Fragment]

    def __str__(self) -> str:
        return str(self.make())


@lru_cache(maxsize=4096)
def _digest(*shown: Hashable) -> str:
    return urlsafe_b64encode(blake2b(repr(shown).encode(), digest_size=6).digest()).decode()


def _draw(template: str, id: str, digest: str, /, **content: object) -> SafeString:
    attributes = SafeString(f'id="{escape(id)}" data-part="{digest}"')
    return render_to_string(template, {"part": attributes, **content})


_draw_once = lru_cache(maxsize=2048)(_draw)


def fragment_if(wanted: bool, id: str, make: Callable[[], Fragment]) -> Fragment | Kept:
    return make() if wanted else Kept(id, make)


def in_view(request: HttpRequest) -> frozenset[str]:
    """Return the ids of the parts that are drawn only on demand, and that the page wants now."""
    return frozenset([*known(request, "open").split(), *request.GET.getlist("open")])


def _missing(parts: Iterable[Fragment | Kept], digests: Container[str]) -> Iterator[Fragment]:
    for part in parts:
        if isinstance(part, Kept):
            continue
        if part.digest in digests:
            yield from _missing(part.children, digests)
        else:
            yield part


def answer(request: HttpRequest, parts: Iterable[Fragment | Kept]) -> HttpResponse:
    missing = _missing(parts, set(known(request, "parts").split()))
    return HttpResponse("\n".join(map(str, missing)))
