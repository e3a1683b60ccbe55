"""Do before serving what would otherwise fall on the first visitors."""

import gc
from contextlib import suppress
from pathlib import Path

from django.db import DatabaseError, connection
from django.template import engines
from django.template.loader import get_template
from django.urls import reverse

from config.site_parts import site_parts


def warm_up() -> None:
    reverse("home")
    for folder in map(Path, engines["django"].dirs):
        for path in folder.rglob("*.html"):
            get_template(path.relative_to(folder).as_posix())
    with suppress(DatabaseError):  # a worker must start even while the database restarts
        for part in site_parts():
            part.warm_up()
    connection.close()
    settle_heap()


def settle_heap() -> None:
    """Spare requests most of the garbage collector's work."""
    # All this lives for good. Scanning it again would pause a request for a tenth of a second.
    gc.collect()
    gc.freeze()
    # Python's own 700 new objects would have it scan a large draft again and again as it is read.
    gc.set_threshold(20_000)
