"""Every edition of the shipped games.

A released pack is never edited, since army files name it by its hash. Each later edition is a
file in ``corrections/``, which holds only the fields that change.
"""

from itertools import count
from pathlib import Path
from typing import Any

import yaml

from rules.engine import Pack
from rules.packs.files import parse_pack

FOLDER = Path(__file__).parent


def shipped_editions() -> list[list[Pack]]:
    """List each game's editions, oldest first. The newest games come last."""
    games = [_editions(path) for path in sorted(FOLDER.glob("*.yaml"), reverse=True)]
    return sorted(games, key=lambda editions: editions[0].format_version)


def _editions(path: Path) -> list[Pack]:
    # As text, since guessing an encoding loads 28 MB that most servers never need.
    editions = [parse_pack(path.read_text(encoding="utf-8"))]
    for number in count(2):
        file = FOLDER / "corrections" / f"{path.stem}-{number}.yaml"
        if not file.exists():
            break
        correction = yaml.safe_load(file.read_bytes())
        editions.append(Pack.model_validate(_corrected(editions[-1].document(), correction)))
    return editions


def _corrected(old: Any, correction: Any) -> Any:
    """Lay a correction over a part of a pack. Rows are matched by their keys."""
    if isinstance(correction, dict):
        return old | {name: _corrected(old.get(name), new) for name, new in correction.items()}
    if isinstance(correction, list):
        rows = {row["key"]: row for row in old}
        for new in correction:
            rows[new["key"]] = _corrected(rows[new["key"]], new)
        return list(rows.values())
    return correction
