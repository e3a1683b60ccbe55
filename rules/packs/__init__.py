"""The shipped rulesets, and the reader of the YAML that they are written in."""

from pathlib import Path

import yaml

from rules.engine import Pack

# The base loader builds only text, lists and mappings: no objects, no floats, no "no" as False.
_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


def read_pack(path: Path) -> Pack:
    return Pack.model_validate(yaml.load(path.read_bytes(), _Loader))  # noqa: S506


def shipped_packs() -> list[Pack]:
    return [read_pack(path) for path in sorted(Path(__file__).parent.glob("*.yaml"), reverse=True)]
