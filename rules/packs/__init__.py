"""The shipped rulesets, and the YAML that rulesets travel in."""

from rules.packs.files import read_pack, write_pack
from rules.packs.releases import shipped_editions
