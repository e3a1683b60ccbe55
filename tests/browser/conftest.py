import shutil

import pytest
from django.conf import settings

PHONE = {"width": 390, "height": 844}
FEATURES_OFF = [
    # The address bar's own pages, which would cost each new window a second of work.
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    # This list replaces Playwright's. Of that, these keep input steady and the browser offline.
    "AimEnabled",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
]


@pytest.fixture(scope="session")
def chromium():
    names = "chromium", "chromium-browser", "google-chrome"
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH, so the browser tests did not run.")
    return path


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, chromium):
    features = "--disable-features=" + ",".join(FEATURES_OFF)
    return browser_type_launch_args | {"executable_path": chromium, "args": [features]}


@pytest.fixture
def open_page(browser):
    """Open a browser of its own. A script error or a request to another site fails the test."""
    contexts, faults = [], []

    def opened(address, phone=False, **options):
        # Otherwise a page fetches others in the background, and answers past a test's network.
        options.setdefault("service_workers", "block")
        context = browser.new_context(
            base_url=address, **options, **({"viewport": PHONE} if phone else {})
        )
        contexts.append(context)
        context.set_default_timeout(15_000)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith((address, "data:")) or faults.append(r.url))
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page_of(live_server, rulesets, open_page, browser_of):
    def signed_in(user, **options):
        page = open_page(live_server.url, **options)
        if user:
            session = browser_of(user).cookies[settings.SESSION_COOKIE_NAME]
            page.context.add_cookies(
                [{"name": session.key, "value": session.value, "url": live_server.url}]
            )
        return page

    return signed_in
