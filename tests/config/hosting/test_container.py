"""The image's own commands, run without Docker against a real PostgreSQL."""

import json
import re
import shlex
import subprocess
import threading

import pytest
import yaml

from tests.benchmarks import crowd
from tests.config.hosting import club
from tests.sites import free_port, request
from tests.support import ROOT, UNIT_EXAMPLES

DOCKERFILE = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
HOSTS = {"MUSTERBOOK_HOSTS": "club.example"}
PROXY = {"Host": "club.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.1"}


def instruction(name, holding=""):
    return next(line for line in re.findall(rf"(?m)^{name} (.*)", DOCKERFILE) if holding in line)


@pytest.fixture
def site(new_site):
    site = new_site("postgresql")
    for setting in shlex.split(instruction("ENV")):
        name, value = setting.split("=")
        site.environment[name] = f"{site.folder}{value}" if value.startswith("/") else value
    build = instruction("RUN", "collectstatic").replace("/tmp/", f"{site.folder}/")
    subprocess.run(build, shell=True, env=site.environment, check=True, capture_output=True)
    assert not list(site.folder.rglob("secret-key"))
    return site


def container(site):
    return site.started(json.loads(instruction("CMD")), free_port())


def test_the_compose_file_has_no_secret_and_waits_for_its_database():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    assert services["db"]["environment"]["POSTGRES_PASSWORD"].startswith("${POSTGRES_PASSWORD:?")
    assert services["web"]["depends_on"]["db"]["condition"] == "service_healthy"
    https = services["web"]["environment"]["MUSTERBOOK_HTTPS"]
    for named, expected in [({}, ""), (HOSTS, "on"), (HOSTS | {"MUSTERBOOK_HTTPS": "off"}, "off")]:
        # Compose fills in variables as a shell does.
        assert (
            subprocess.check_output(f"echo {https}", shell=True, env=named).decode().strip()
            == expected
        )
    assert "ports" not in services["db"]
    assert services["web"]["environment"]["DATABASE_URL"].startswith("${DATABASE_URL:-")
    assert {service["logging"]["driver"] for service in services.values()} == {"local"}
    assert instruction("USER") != "root"


def test_it_serves_behind_a_proxy(site):
    site.environment |= {"MUSTERBOOK_HTTPS": "on", "MUSTERBOOK_HOSTS": "club.example"}
    with container(site) as server:
        probe = instruction("HEALTHCHECK").partition("CMD")[2].replace(":8000", f":{server.port}")
        subprocess.run(json.loads(probe), env=site.environment, check=True)
        plain = request(server.port, "GET", "/", headers={"Host": "club.example"})
        assert plain.getheader("Location") == "https://club.example/"
        home = request(server.port, "GET", "/", headers=PROXY)
        assert "Secure" in home.getheader("Set-Cookie")
        sheet = re.search(rb"/static/site\.\w{12}\.css", home.content)[0].decode()
        style = request(server.port, "GET", sheet, headers=PROXY | {"Accept-Encoding": "gzip"})
        assert style.getheader("Content-Encoding") == "gzip"
        assert "immutable" in style.getheader("Cache-Control")
        for path in ("/api/v1/docs/", "/rules/squads/"):
            assert request(server.port, "GET", path, headers=PROXY).status == 200
        request(server.port, "GET", "/armies/join/a-secret/", headers=PROXY)
    module = next(site.folder.rglob("live.*.js")).read_text()
    assert re.search(r'from "\./edit-queue\.\w{12}\.js"', module)
    log = site.log.read_text()
    assert "https://club.example/accounts/setup/" in log
    assert "GET /armies/join/<slug:link>/ 404" in log
    assert "a-secret" not in log


def test_two_containers_behave_as_one(site):
    with container(site) as one, container(site) as other:
        plans, stop = site.call(crowd.seed, 2, 0)["editors"], threading.Event()
        first, second = (
            crowd.Editor(s.port, p, 0, stop) for s, p in zip((one, other), plans, strict=True)
        )
        first.ask("GET", first.plan["url"] + "?heartbeat=1")
        assert "editor0 has Alpha open" in second.ask("GET", second.plan["url"] + "?heartbeat=1")

        first.change("option:special.pointman", "1")
        total = re.search(r'"army-total">(\d+)', second.ask("GET", second.plan["url"]))[1]
        assert int(total) == 952 + 5 * 99 + 5

        def price_at(server):
            body, headers = (
                json.dumps({"unit": UNIT_EXAMPLES[1]["unit"]}),
                {"Content-Type": "application/json"},
            )
            answer = request(server.port, "POST", "/api/v1/rulesets/squads/quote/", body, headers)
            return json.loads(answer.content)["total"]

        assert {price_at(server) for server in (one, other) * 4} == {"99"}
        site.call(club.publish_dearer_rifles)
        assert {price_at(server) for server in (one, other) * 4} == {"100"}


def test_running_the_guides_env_block_twice_keeps_the_password(tmp_path):
    block = re.search(r"(?ms)^\[ -e \.env.*?^END$", (ROOT / "docs/hosting.md").read_text())[0]
    written = []
    for _ in range(2):
        subprocess.run(["sh", "-c", block], cwd=tmp_path, check=True)
        written.append((tmp_path / ".env").read_text())
    assert re.match(r"POSTGRES_PASSWORD='\w{48}'\n", written[0])
    assert written[0] == written[1]
