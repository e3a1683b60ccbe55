import pytest


@pytest.fixture
def bench(browser_of, site_owner, no_rate_limits):
    return browser_of(site_owner)
