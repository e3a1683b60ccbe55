"""Installing the site, and opening some pages with no network. static/offline.js keeps them."""

import hashlib
import time
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template import engines
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from config.accounts.decorators import with_user
from config.accounts.models import User
from config.site_parts import site_parts

COLOR = "#22352b"


@cache
def release() -> str:
    """Hash the scripts, styles and templates, which a kept page needs all of one release."""
    digest = hashlib.sha256()
    for folder in (settings.STATIC_DIR, *engines["django"].dirs):
        for path in sorted(Path(folder).rglob("*.*")):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


@require_safe
@with_user
def kept_pages(request: HttpRequest, user: User) -> HttpResponse:
    """List what a browser should keep for its user. With no network, this is its home page."""
    pages = [page for part in site_parts() for page in part.pages_for_offline(user)]
    pages.sort(key=lambda page: page.heading, reverse=True)
    return render(request, "offline.html", {"pages": pages, "release": release()})


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve it from the root, since it can answer only for addresses below its own."""
    script = Path(str(finders.find("service-worker.js"))).read_bytes()
    return HttpResponse(script, "text/javascript")


@require_safe
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in (192, 512)
    ]
    document = {
        "name": "Musterbook",
        "start_url": "/",
        "display": "standalone",
        "theme_color": COLOR,
        "background_color": COLOR,
        "icons": icons,
    }
    return JsonResponse(document, content_type="application/manifest+json")


@require_safe
@never_cache
def server_time(request: HttpRequest) -> HttpResponse:
    """Tell the time in milliseconds, so that a clock is right on a phone whose own is wrong."""
    return HttpResponse(str(round(time.time() * 1000)), "text/plain")
