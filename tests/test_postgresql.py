import os
import subprocess
import sys

from tests import postgres
from tests.support import ROOT


def test_the_database_tests_pass_on_postgresql():
    suites = [
        "tests/armies",
        "tests/campaigns",
        "tests/config",
        "tests/rules",
        "tests/test_routes.py",
    ]
    environment = {name: value for name, value in os.environ.items() if "PYTEST" not in name}
    with postgres.cluster() as url:
        result = subprocess.run(
            [
                sys.executable,
                "-m",
                "pytest",
                "-qx",
                "--tb=short",
                "-p",
                "no:cacheprovider",
                *suites,
            ],
            cwd=ROOT,
            env=environment | {"DATABASE_URL": url},
            capture_output=True,
            text=True,
        )
    assert result.returncode == 0, result.stdout[-8000:] + result.stderr[-2000:]
