"""A real site in processes of its own, on loopback, as its owner would run it."""

import http.client
import json
import os
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parent.parent
BIN = Path(sys.executable).parent
GUNICORN = ["gunicorn", "--config", "python:config.gunicorn"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def request(port, method, path, body=None, headers=None):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.content = response.read()
        return response
    finally:
        connection.close()


class Site:
    def __init__(self, folder, **environment):
        self.folder = folder
        self.log = folder / "log"
        self.sqlite_file = folder / "data/musterbook.sqlite3"
        self.environment = {
            "PATH": f"{BIN}{os.pathsep}{os.defpath}",
            "PYTHONPATH": str(ROOT),
            "PYTHONUTF8": "1",
            "MUSTERBOOK_DATA_DIR": str(folder / "data"),
        } | environment

    def copy_sqlite_from(self, other):
        self.sqlite_file.parent.mkdir(mode=0o700)
        with (
            closing(sqlite3.connect(other.sqlite_file)) as source,
            closing(sqlite3.connect(self.sqlite_file)) as copy,
        ):
            source.backup(copy)

    def attempt(self, *arguments, **options):
        command = [BIN / "musterbook", *arguments]
        return subprocess.run(
            command,
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            timeout=300,
            **options,
        )

    def run(self, *arguments, **options):
        result = self.attempt(*arguments, **options)
        assert result.returncode == 0, result.stderr.decode()
        return result.stdout

    def refusal(self, *arguments):
        """The one line that a command fails with."""
        result = self.attempt(*arguments)
        assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), (
            result.stderr.decode()
        )
        return result.stderr.decode()

    def call(self, function, *arguments):
        """Run a function of the tests against this site's database. JSON goes in and out."""
        code = (
            f"import json, sys; from {function.__module__} import {function.__name__} as f;"
            "print(json.dumps(f(*json.load(sys.stdin)), default=str))"
        )
        return json.loads(
            self.run("shell", "-v0", "-c", code, input=json.dumps(arguments).encode())
        )

    def serve(self, *arguments, port=None):
        port = port or free_port()
        return self.started(["musterbook", "serve", "--port", str(port), *arguments], port)

    def gunicorn(self, port=None):
        return self.started(GUNICORN, port or free_port())

    @contextmanager
    def started(self, command, port):
        """It is killed, with no chance to finish anything, when the block ends."""
        environment = self.environment | {"MUSTERBOOK_BIND": f"127.0.0.1:{port}"}
        with self.log.open("ab") as log:
            server = subprocess.Popen(
                command,
                env=environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        server.port = port
        try:
            self._wait_for(server)
            yield server
        finally:
            with suppress(ProcessLookupError):
                os.killpg(server.pid, signal.SIGKILL)
            server.wait()

    def _wait_for(self, server):
        for _ in range(600):
            assert server.poll() is None, self.log.read_text()
            with suppress(OSError):
                if request(server.port, "GET", "/healthz").status == 200:
                    return
            time.sleep(0.1)
        raise AssertionError(self.log.read_text())
