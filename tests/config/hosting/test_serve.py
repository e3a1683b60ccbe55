import re
import socket
import subprocess

import pytest

from config.management.commands.serve import network_addresses
from tests.config.hosting import club
from tests.sites import GUNICORN, Site, request


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DATABASE_URL": "mysql://me:hunter2@db/club"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://me:hunter2@db:port/club"}, "DATABASE_URL must look like"),
        ({"DATABASE_URL": "postgres://me:hunter2@/{folder}/club"}, "No such file or directory"),
        ({"MUSTERBOOK_DATA_DIR": "{folder}/file/data"}, "Cannot write to the data directory"),
        ({"MUSTERBOOK_DATA_DIR": "{folder}"}, "file is not a database"),
        ({"MUSTERBOOK_RATE_LIMITS": "onn"}, "MUSTERBOOK_RATE_LIMITS must be on or off"),
        ({"MUSTERBOOK_EMAIL_URL": "smtps://me:hunter2#x@mail"}, "write # as %23"),
        ({"MUSTERBOOK_EMAIL_URL": "smtps://me:hunter2/x@mail"}, "write # as %23"),
        ({"MUSTERBOOK_PROXIES": "some"}, "MUSTERBOOK_PROXIES must be a whole number"),
    ],
)
def test_a_bad_setting_ends_in_one_line(tmp_path, environment, cause):
    (tmp_path / "file").touch()
    (tmp_path / "musterbook.sqlite3").write_text("Not a database, but long enough to be read. " * 9)
    site = Site(
        tmp_path, **{name: value.format(folder=tmp_path) for name, value in environment.items()}
    )
    line = site.refusal("serve", "--port", "0")
    assert cause in line
    assert "hunter2" not in line


def test_a_port_in_use_ends_in_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: it is already in use" in Site(tmp_path).refusal(
            "serve", "--port", str(port)
        )


def test_a_second_site_on_the_host_leaves_a_guests_cookie_alone(prepared_site):
    first, second = prepared_site("sqlite"), prepared_site("sqlite")
    _, cookies = first.call(club.start_as_a_guest)
    ((name, key),) = cookies.items()
    with second.serve() as server:
        answer = request(server.port, "GET", "/", headers={"Cookie": f"{name}={key}"})
    assert answer.status == 200
    assert name not in answer.getheader("Set-Cookie", "")


def test_a_second_gunicorn_does_not_share_the_port(prepared_site):
    site = prepared_site("sqlite")
    with site.gunicorn() as first:
        second = subprocess.run(
            GUNICORN,
            env=site.environment | {"MUSTERBOOK_BIND": f"127.0.0.1:{first.port}"},
            capture_output=True,
            timeout=60,
        )
    assert second.returncode == 1
    assert b"Connection in use" in second.stderr


@pytest.mark.parametrize(
    ("environment", "reuses"),
    [
        ({}, True),
        ({"MUSTERBOOK_BIND": "unix:site.sock"}, False),
        ({"LISTEN_FDS": "1"}, False),
    ],
)
def test_gunicorn_opens_only_a_port_once_for_each_process(tmp_path, environment, reuses):
    settings = subprocess.check_output(
        [*GUNICORN, "--print-config"], env=Site(tmp_path, **environment).environment, text=True
    )
    assert re.search(rf"reuse_port += {reuses}", settings)


def test_the_deployment_checks_pass_behind_a_proxy(tmp_path):
    site = Site(tmp_path, MUSTERBOOK_HTTPS="on", MUSTERBOOK_HOSTS="club.example")
    assert b"no issues" in site.run("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.both_databases
def test_the_demo_is_a_living_club_and_is_added_once(prepared_site):
    site = prepared_site()
    said = site.run("prepare", "--demo").decode()
    with site.serve("--demo", "--lan") as server:
        for host in ["localhost", socket.gethostname(), *network_addresses()]:
            assert (
                b"From the gallery"
                in request(server.port, "GET", "/", headers={"Host": host}).content
            )
        stranger = request(server.port, "GET", "/", headers={"Host": "elsewhere.example"})
        assert stranger.status == 400
        assert b"MUSTERBOOK_HOSTS" in stranger.content
    assert re.search(r"Their password: \w+", said)[0] in site.log.read_text()
    club.check_is_the_sample_club(site.call(club.survey))


def test_the_demo_stays_out_of_the_real_site(tmp_path):
    site = Site(tmp_path, MUSTERBOOK_DATA_DIR="", HOME=str(tmp_path))
    assert b"musterbook-demo" in site.run("prepare", "--demo")
    assert b"sample accounts" not in site.run("prepare")
    assert site.call(club.survey)["totals"] == {}
    site.environment["MUSTERBOOK_DATA_DIR"] = str(next(tmp_path.rglob("musterbook-demo")))
    assert b"This site has sample accounts" in site.run("prepare")


def test_gunicorn_logs_no_link_from_a_request_that_it_refuses(prepared_site):
    site = prepared_site("sqlite", WEB_CONCURRENCY="1")
    link = "Zx8-kq3Vb0_sLm7TuY2wAg"
    with site.gunicorn() as server, socket.create_connection(("127.0.0.1", server.port)) as line:
        line.sendall(f"GET /armies/join/{link}/\r\n\r\n".encode())
        assert b"400" in line.recv(100)
    assert "/armies/join/[hidden]/" in site.log.read_text()
    assert link not in site.log.read_text()
