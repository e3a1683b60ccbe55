"""A throw-away PostgreSQL cluster that listens only on a socket in its own folder.

`python -m tests.postgres COMMAND...` runs a command with DATABASE_URL pointing at one.
"""

import itertools
import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg


def programs():
    found = [
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))[::-1],
        shutil.which("initdb"),
    ]
    return found[0] and Path(found[0]).parent


class Cluster:
    def __init__(self, folder, durable):
        self.folder, self.durable, self.numbers = folder, durable, itertools.count()
        self.user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run(
            "initdb",
            "--auth=trust",
            "--username=postgres",
            "-EUTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-k {self.folder} -h ''" + " -F" * (not self.durable)
        self._run("pg_ctl", "start", "-w", "-l", f"{self.folder}/log", "-o", options)

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self, like="template1"):
        """Make a database, or a copy of the one at a URL, and return its URL."""
        name = f"site{next(self.numbers)}"
        template = like.rpartition("/")[2]
        with psycopg.connect(host=self.folder, user="postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"postgres://postgres@/{self.folder}/{name}"


@contextmanager
def cluster(durable=False):
    with tempfile.TemporaryDirectory(prefix="musterbook-pg-") as folder:
        running = Cluster(folder, durable)
        running.start()
        try:
            yield running
        finally:
            running.crash()


if __name__ == "__main__":
    if not programs():
        sys.exit("PostgreSQL is not installed: there is no initdb.")
    with cluster() as running:
        environment = os.environ | {"DATABASE_URL": running.new_database()}
        sys.exit(subprocess.run(sys.argv[1:], env=environment).returncode)
