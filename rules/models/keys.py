"""Keys made from names."""

import itertools
from collections.abc import Container

from django.utils.text import slugify

from rules.engine import KEY_LENGTH


def key_from(name: str) -> str:
    """Make a key with room for a number. It is empty if the name has no Latin letter or digit."""
    return slugify(name.replace("_", " "))[: KEY_LENGTH - 6].strip("-")


def unused_key(stem: str, taken: Container[str]) -> str:
    keys = itertools.chain([stem], (f"{stem}-{n}" for n in itertools.count(2)))
    return next(key for key in keys if key not in taken)
