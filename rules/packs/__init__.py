"""The shipped rulesets, and the YAML that rulesets travel in."""

from rules.packs.files import parse_pack, read_pack, write_pack
from rules.packs.releases import shipped_editions, shipped_packs

__all__ = ["parse_pack", "read_pack", "shipped_editions", "shipped_packs", "write_pack"]
