"""A real site, when what it depends on fails."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from tests import postgres
from tests.config.hosting import club
from tests.config.hosting.test_backups import CLUB
from tests.sites import ROOT, Site, free_port, request


def test_a_silent_mail_server_holds_up_nobody(prepared_site):
    token = "c" * 32
    headers = {"Cookie": f"csrftoken={token}", "Content-Type": "application/x-www-form-urlencoded"}
    with socket.create_server(("127.0.0.1", 0)) as silent:
        site = prepared_site(MUSTERBOOK_EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        site.call(club.add_members, 1)
        with site.serve() as server:
            body = urlencode({"csrfmiddlewaretoken": token, "email": "member0@example.com"})
            start = time.monotonic()
            answers = [
                request(server.port, "POST", "/accounts/reset/", body, headers) for _ in range(9)
            ]
            assert {each.status for each in answers} == {302}
            assert time.monotonic() - start < 9
            silent.settimeout(20)
            with silent.accept()[0]:
                silent.accept()[0].close()  # it gave the first letter up, and tried the next


def test_the_site_is_back_within_seconds_of_postgresql(tmp_path):
    """After 17 s, a pool that doubled its pauses would not try again for 14 more."""
    with postgres.cluster() as cluster:
        site = Site(tmp_path, DATABASE_URL=cluster.new_database(), WEB_CONCURRENCY="1")
        site.run("prepare")
        with site.gunicorn() as server:
            cluster.crash()
            until = time.monotonic() + 17
            while time.monotonic() < until:
                assert request(server.port, "GET", "/healthz").status == 503
            cluster.start()
            start = time.monotonic()
            while request(server.port, "GET", "/healthz").status != 200:
                assert time.monotonic() - start < 10
            assert time.monotonic() - start < 10


@pytest.mark.both_databases
def test_a_half_recorded_migration_says_what_to_do(prepared_site):
    site = prepared_site()
    site.call(club.forget_the_last_migration)
    assert "`musterbook migrate --fake sessions 0001_initial`" in site.refusal("prepare")
    site.run("migrate", "--fake", "sessions", "0001_initial")
    site.run("prepare")


def test_serve_stays_within_a_low_limit_on_open_files(prepared_site):
    site, port = prepared_site("sqlite"), free_port()
    command = ["sh", "-c", f"ulimit -n 256 && exec musterbook serve --port {port}"]
    with site.started(command, port):
        with ExitStack() as stack:
            for _ in range(300):
                visitor = stack.enter_context(socket.socket())
                visitor.setblocking(False)
                visitor.connect_ex(("127.0.0.1", port))
                time.sleep(0.003)
            time.sleep(1)
        assert request(port, "GET", "/healthz").status == 200
    assert "Traceback" not in site.log.read_text()


@pytest.mark.both_databases
def test_a_new_site_refuses_a_short_key(new_site):
    site = new_site(MUSTERBOOK_SECRET_KEY="k9")
    for command in (["prepare"], ["restore", CLUB]):
        assert "shorter than 32 characters" in site.refusal(*command)


def test_an_old_site_starts_with_a_short_key_and_its_guests_outlast_every_key(
    new_site, prepared_site
):
    site, copy = prepared_site(), new_site()
    site.environment["MUSTERBOOK_SECRET_KEY"] = "k9"
    assert b"shorter than 32 characters" in site.run("prepare")
    guest = site.call(club.start_as_a_guest)
    site.environment["MUSTERBOOK_SECRET_KEY"] = key = "$" + "k" * 50
    code = "from django.conf import settings; print(settings.SECRET_KEY)"
    assert site.run("shell", "-v0", "-c", code).decode().strip() == key
    copy.run("restore", "-", input=site.run("backup", "-"))
    for each in (site, copy):
        assert each.call(club.carry_on, *guest) == [200, 302]


def test_an_upgrade_keeps_one_copy_however_often_it_is_interrupted(new_site):
    site = new_site("sqlite")
    site.run("migrate", "axes", "0005")

    def copies():
        return {path: path.read_bytes() for path in site.folder.glob("data/*-before-*")}

    site.call(club.interrupt_an_upgrade, 0)
    site.call(club.interrupt_an_upgrade, 1)
    first = copies()
    site.call(club.interrupt_an_upgrade, 1)
    said = site.run("prepare").decode()
    assert (len(first), copies()) == (1, first)
    assert str(*first) in said
    site.run("migrate", "axes", "0005")
    site.run("prepare")
    assert len(copies()) == 2


def test_too_old_a_python_is_named_and_leaves_no_environment(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (old := tmp_path / ".venv/bin/python").parent.mkdir(parents=True)
    old.write_text("#!/bin/sh\nexit 1\n")
    old.chmod(0o755)
    (tmp_path / ".venv/pyvenv.cfg").write_text("home = /usr/bin\nversion = 3.9.18\n")
    result = subprocess.run(
        ["make", "run", "PYTHON=false"], cwd=tmp_path, capture_output=True, env={"PATH": os.defpath}
    )
    assert b"needs Python 3.11 or later" in result.stdout
    assert not (tmp_path / ".venv").exists()
