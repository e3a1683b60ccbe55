"""The shipped rulesets, and the YAML that rulesets travel in."""

from pathlib import Path

from rules.engine import Pack
from rules.packs.files import parse_pack, read_pack, write_pack


def shipped_packs() -> list[Pack]:
    paths = sorted(Path(__file__).parent.glob("*.yaml"), reverse=True)
    # As text, since guessing an encoding loads 28 MB that most servers never need.
    packs = [parse_pack(path.read_text(encoding="utf-8")) for path in paths]
    return sorted(packs, key=lambda each: each.format_version)  # the newest games last
