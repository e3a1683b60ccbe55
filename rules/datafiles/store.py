"""Load a faction's files, and keep those that are in use."""

import threading
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from rules.catalogues import elements
from rules.catalogues.library import Catalogue, File
from rules.engine import Edition, live, pack
from rules.models import DataContent

CHARACTERS_KEPT = 16_000_000
"""The stored text of the factions that a process keeps. In memory it is some seven times that."""

_files: WeakValueDictionary[tuple[str, str], File] = WeakValueDictionary()


def _file(row: pack.DataFile) -> File:
    """Load a file, unless another faction has it in memory."""
    file = _files.get((row.content_hash, row.key))
    if file is None:
        text = DataContent.objects.values_list("content", flat=True).get(pk=row.content_hash)
        file = File(elements.from_stored(text), row.key, len(text))
        _files[row.content_hash, row.key] = file
    return file


def _weight(catalogue: Catalogue | None) -> int:
    size = sum(file.size for file in catalogue.files) if catalogue else 0
    return min(max(size, CHARACTERS_KEPT // 200), CHARACTERS_KEPT // 4)


@cached(LRUCache(CHARACTERS_KEPT, getsizeof=_weight), condition=threading.Condition())
def _loaded(rules: Edition, key: str) -> Catalogue:
    rows = live(rules.pack.data_files)
    system = next(row for row in rows if row.role is pack.FileRole.SYSTEM)
    own = next((row for row in rows if row.key == key), system)
    by_id = {row.data_id: row for row in rows}
    return Catalogue(
        _file(own),
        _file(system),
        lambda data_id: _file(by_id[data_id]) if data_id in by_id else None,
        live(rules.pack.house_rules),
        system.points,
    )


def catalogue_of(rules: Edition, key: str) -> Catalogue | None:
    """Load a faction by its key. The empty key gives the system alone."""
    return _loaded(rules, key) if not key or key in rules.factions else None
