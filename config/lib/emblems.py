"""Draw a shield from a name, the same one each time."""

import hashlib
from typing import NamedTuple

COLORS = {
    "#b3261e": "Red",
    "#c2570c": "Orange",
    "#9a7209": "Gold",
    "#5f7a1d": "Olive",
    "#24774a": "Green",
    "#0f7b84": "Teal",
    "#2a66c2": "Blue",
    "#45489f": "Indigo",
    "#8040ad": "Purple",
    "#b5317a": "Pink",
    "#85552f": "Brown",
    "#5a6672": "Gray",
}
"""White can be read on each of them, and each can be seen on a light page and a dark one."""

# Paths in a square of 40. A division is laid over the field in a darker shade.
_DIVISIONS = (
    "M20 0H40V40H20Z",
    "M0 19H40V40H0Z",
    "M0 0L40 40H0Z",
    "M40 0V40H0Z",
    "M0 0H20V19H0ZM20 19H40V40H20Z",
    "M0 0L20 19L0 40ZM40 0L20 19L40 40Z",
    "M0 32L20 12L40 32V40H0Z",
    "M13 0H27V40H13Z",
    "M0 0H40L20 34Z",
    "M0 7H40V14H0ZM0 21H40V28H0Z",
)
_CHARGES = (
    "M20 7l2.9 7.5 8 .4-6.2 5.1 2.1 7.8L20 23.4l-6.8 4.4 2.1-7.8-6.2-5.1 8-.4Z",  # star
    "M16 8h8l-2.5 8.5L30 14v8l-8.5-2.5L24 28h-8l2.5-8.5L10 22v-8l8.5 2.5Z",  # cross
    "M20 7l8.5 11.5L20 30l-8.5-11.5Zm0 7l-3.3 4.5L20 23l3.3-4.5Z",  # lozenge
    "M15 9.5a10 10 0 1 0 10 0a7.5 7.5 0 1 1-10 0Z",  # crescent
    "M12 9h4v3h2V9h4v3h2V9h4v6l-2 2 1 11h-5v-4a2 2 0 0 0-4 0v4h-5l1-11-2-2Z",  # tower
    "M23 6L12 20h6l-2 11 12-15h-6.5Z",  # bolt
    "M10 11l5.5 5L20 8l4.5 8 5.5-5-2 11H12Zm2 12.5h16V26H12Z",  # coronet
    "M20 5l2 3v14h5v2.5h-5.5V29h1v2.5h-5V29h1v-4.5H13V22h5V8Z",  # sword
    "M20 8l9 7v4.5l-9-7-9 7V15Zm0 8l9 7v4.5l-9-7-9 7V23Z",  # chevrons
    "M20 6l2.5 9.5L32 18l-9.5 2.5L20 30l-2.5-9.5L8 18l9.5-2.5Z",  # compass
    "M20 6l6 8h-3l5 6h-3.5l4.5 6h-7.5v4h-3v-4H11l4.5-6H12l5-6h-3Z",  # pine
    "M20 9a9 9 0 1 0 .1 0Zm0 3a6 6 0 1 1-.1 0Zm0 3a3 3 0 1 0 .1 0Z",  # target
)


class Emblem(NamedTuple):
    color: str
    division: str
    charge: str


def color_of(name: str) -> str:
    return emblem_of(name).color


def emblem_of(name: str, color: str = "") -> Emblem:
    first, second, third = hashlib.sha256(name.encode(errors="replace")).digest()[:3]
    return Emblem(
        color or list(COLORS)[first % len(COLORS)],
        _DIVISIONS[second % len(_DIVISIONS)],
        _CHARGES[third % len(_CHARGES)],
    )
