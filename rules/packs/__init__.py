"""The shipped rulesets, and the YAML that rulesets travel in."""

from pathlib import Path

from rules.engine import Pack
from rules.packs.files import read_pack, write_pack


def shipped_packs() -> list[Pack]:
    paths = sorted(Path(__file__).parent.glob("*.yaml"), reverse=True)
    packs = [read_pack(path.read_bytes()) for path in paths]
    return sorted(packs, key=lambda each: each.format_version)  # the newest games last
