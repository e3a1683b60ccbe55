"""Rules for the project as a whole."""

import json
import re
import stat
import tomllib

import pytest

from config.hosting.secret import secret_key
from tests.support import ROOT, RULES

SOURCE = [
    path
    for folder in ("armies", "campaigns", "config", "rules", "templates", "static")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".py", ".html", ".js") and "vendor" not in path.parts
]


def test_no_game_is_named_in_code():
    words = set()
    for rules in RULES.values():
        words |= {rules.pack.name, *rules.factions, *(key for key in rules.options if "-" in key)}
    for path in SOURCE:
        text = path.read_text().replace("crowns?|coins?", "")  # a currency, not the faction
        assert not [word for word in words if word in text], path


def test_no_page_loads_anything_from_another_site():
    for path in SOURCE:
        assert not re.search(r"""(src|href)=["'](https?:)?//""", path.read_text()), path


def test_pages_allow_no_inline_script(client, rulesets):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_each_site_makes_its_own_secret(tmp_path_factory):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    assert secret_key(one) == secret_key(one) != secret_key(other)
    assert stat.S_IMODE((one / "secret-key").stat().st_mode) == 0o600


@pytest.mark.both_databases
def test_a_null_character_in_an_address_is_a_bad_request(client, rulesets):
    assert client.get("/rules/squads/?q=%00").status_code == 400


def test_the_exceptions_to_the_checks_of_templates_and_scripts_only_shrink():
    templates = tomllib.loads((ROOT / "djlint.toml").read_text())["extend_exclude"]
    includes = json.loads((ROOT / "biome.json").read_text())["files"]["includes"]
    assets = [path.removeprefix("!") for path in includes if path.startswith("!")]
    assert [path for path in templates + assets if not (ROOT / path).is_file()] == []
    # Lower these as files come off the lists. Never raise them.
    assert (len(templates), len(assets)) == (75, 8)
