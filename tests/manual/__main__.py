"""Take the manual's pictures again, on a throw-away site with the sample club.

`make screenshots` takes them all, and `make screenshots ARGS="build share"` only those.
"""

import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.manual.camera import Camera, save
from tests.manual.shots import OWNER, SHOTS
from tests.sites import ROOT, Site

IMAGES = ROOT / "docs/images"


def prepare(site):
    """Install the sample club and an owner, and return the password that they share."""
    printed = site.run("prepare", "--demo").decode()
    password = re.search(r"Their password: (\w+)", printed)[1]
    site.environment["DJANGO_SUPERUSER_PASSWORD"] = password
    site.run("createsuperuser", "--no-input", "--username", OWNER, "--email", "")
    return password


def main(names):
    if unknown := set(names) - set(SHOTS):
        sys.exit(f"There is no picture named {', '.join(sorted(unknown))}.")
    IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site = Site(Path(folder))
        password = prepare(site)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with site.serve() as server:
            camera = Camera(browser, f"http://127.0.0.1:{server.port}", password)
            for name in names or SHOTS:
                path = IMAGES / f"{name}.webp"
                save(SHOTS[name](camera), path)
                camera.close_pages()
                print(path.relative_to(ROOT), f"{path.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main(sys.argv[1:])
