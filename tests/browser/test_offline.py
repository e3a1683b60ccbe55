"""With no signal, the service worker opens what is kept, and only for its own user."""

import pytest
from playwright.sync_api import expect

from armies.models import Army
from config.web import offline
from tests import support
from tests.browser.steps import expect_saved, follow, pause, press
from tests.browser.test_tracker import step, total

# Under the pages' lock, since opening a cache that one has just deleted would make it again.
KEPT = """() => navigator.locks.request("musterbook:", async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const paths = (await (await caches.open(name)).keys()).map(({ url }) => new URL(url).pathname);
    kept[name] = paths.filter((path) => !path.startsWith("/static/")).sort();
  }
  return kept;
})"""


def expect_kept(page, wanted):
    support.wait_until(lambda: page.evaluate(KEPT) == wanted)


def cut_the_network(page):
    """Refuse every request, the service worker's own too."""
    page.context.route("**/*", lambda route: route.abort())
    page.context.set_offline(True)


def mend_the_network(page):
    page.context.unroute_all()
    page.context.set_offline(False)


@pytest.fixture
def table_view(company):
    return f"{company.get_absolute_url()}table/"


@pytest.fixture
def cache_name(owner):
    return f"musterbook:{owner.pk}:{offline.release()}"


@pytest.fixture
def page(page_of, owner, table_view, cache_name):
    page = page_of(owner, phone=True, service_workers="allow")
    page.goto("/")
    expect_kept(page, {cache_name: [table_view, "/offline/"]})
    yield page
    page.goto("about:blank")  # so that it asks for nothing more


def test_the_site_can_be_installed(page):
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    for icon in manifest["manifest"]["icons"]:
        assert page.request.get(icon["url"]).headers["content-type"] == "image/png"


def test_a_table_view_that_was_never_opened_is_there(page):
    cut_the_network(page)
    page.goto("/")
    expect(page.get_by_role("heading", name="With no signal")).to_be_visible()
    follow(page, "Third Company")
    expect(page.get_by_role("heading", name="Alpha")).to_be_visible()


def test_a_tracker_opens_as_it_was_left_and_its_taps_wait(page, company, table_view, cache_name):
    page.goto(company.get_absolute_url() + "track/")
    press(page, "Start a game")
    expect_saved(page)
    tracker = page.evaluate("location.pathname")
    expect_kept(page, {cache_name: [table_view, "/offline/", tracker]})
    step(page, "Third Company: Points", "+5")
    expect(page.locator("#log li")).to_contain_text("5")

    cut_the_network(page)
    step(page, "Third Company: Points")
    page.reload()
    expect(total(page, "Third Company")).to_have_text("6")
    step(page, "Third Company: Points")
    expect(page.locator("#save-status")).to_have_text("No signal · 2 waiting")
    mend_the_network(page)
    expect_saved(page)
    page.reload()
    expect(total(page, "Third Company")).to_have_text("7")


def test_it_all_goes_when_she_signs_out(page, company):
    page.goto(company.get_absolute_url() + "track/")
    press(page, "Start a game")
    expect_saved(page)
    page.goto("/accounts/")
    pause(page)
    press(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    expect_kept(page, {})
    assert page.evaluate("localStorage.getItem('musterbook:tracker')") is None


def test_an_army_that_is_no_longer_hers_goes(page, rival, cache_name):
    Army.objects.update(owner=rival)
    page.reload()
    expect_kept(page, {cache_name: ["/offline/"]})


def test_a_new_release_replaces_the_old(page, owner, table_view, monkeypatch):
    monkeypatch.setattr(offline, "release", lambda: "next")
    page.reload()
    expect_kept(page, {f"musterbook:{owner.pk}:next": [table_view, "/offline/"]})
