import os

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test import Client
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from config.accounts.models import User
from config.hosting.warming import settle_heap
from rules.models import Ruleset
from rules.packs.shipped import install, install_shipped
from tests import fenland, postgres, support
from tests.sites import Site

hypothesis_settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    max_examples=100,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
hypothesis_settings.load_profile("quick")


def pytest_itemcollected(item):
    """Add the markers that follow from what a test uses."""
    database = item.get_closest_marker("django_db")
    asks_to_commit = database and database.kwargs.get("transaction")
    commits = asks_to_commit or "transactional_db" in item.fixturenames
    if commits or "airships" in item.fixturenames:
        item.add_marker("slow")
    # These are about locks and commits. A browser's test commits only so that its server can see.
    if commits and "browser" not in item.fixturenames:
        item.add_marker("both_databases")


def pytest_collection_finish():
    settle_heap()  # as a server does once it has started


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped under CI=true: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    """Install the shipped games once, and return their rows by model."""
    models = apps.get_app_config(Ruleset._meta.app_label).get_models(include_auto_created=True)
    with django_db_blocker.unblock():
        install_shipped()
        return {model: list(model._base_manager.all()) for model in models if not model._meta.proxy}


@pytest.fixture(scope="session")
def postgresql():
    if not postgres.programs():
        pytest.skip("PostgreSQL is not installed (no initdb), so it was not tested.")
    with postgres.cluster() as running:
        yield running


@pytest.fixture
def new_site(request, tmp_path_factory):
    """A site of its own, in other processes. By default on the kind of database under test."""

    def make(database=connection.vendor, **environment):
        if database == "postgresql":
            environment["DATABASE_URL"] = request.getfixturevalue("postgresql").new_database()
        return Site(tmp_path_factory.mktemp("site"), **environment)

    return make


@pytest.fixture(scope="session")
def template_sites():
    """Hold one prepared site for each kind of database, from when a test first needs it."""
    return {}


@pytest.fixture
def prepared_site(request, tmp_path_factory, new_site, template_sites):
    """Make a site as `musterbook prepare` leaves it, by copying one: migrating takes seconds."""

    def make(database=connection.vendor, **environment):
        if database not in template_sites:
            template = new_site(database)
            template.run("prepare")
            template_sites[database] = template
        template = template_sites[database]
        if database == "postgresql":
            cluster = request.getfixturevalue("postgresql")
            environment["DATABASE_URL"] = cluster.new_database(template.environment["DATABASE_URL"])
        site = Site(tmp_path_factory.mktemp("site"), **environment)
        if database == "sqlite":
            site.copy_sqlite_from(template)
        return site

    return make


@pytest.fixture
def rulesets(db, django_db_setup):
    if not Ruleset.objects.exists():  # a test that commits has emptied the database
        with transaction.atomic():
            for model, rows in django_db_setup.items():
                model._base_manager.bulk_create(rows)
    return {ruleset.key: ruleset for ruleset in Ruleset.objects.playable()}


@pytest.fixture
def no_rate_limits(settings):
    """Leave out the counting of uses, whose queries vary with what was counted before."""
    settings.RATE_LIMITS = False


@pytest.fixture
def squads(rulesets):
    return rulesets["squads"]


@pytest.fixture
def battlegroups(rulesets):
    return rulesets["battlegroups"]


@pytest.fixture
def airships(rulesets):
    install(support.PACKS["airships"])
    return Ruleset.objects.get(key="airships")


@pytest.fixture
def published(rulesets):
    return fenland.install()


@pytest.fixture
def every_game(airships):
    install(support.PACKS["warbands"])
    install(support.PACKS["convoys"])


@pytest.fixture
def owner(rulesets):
    return User.objects.create_user("owner", "owner@example.com", support.PASSWORD)


@pytest.fixture
def rival(rulesets):
    return User.objects.create_user("rival", password=support.PASSWORD)


@pytest.fixture
def organizer(squads):
    user = User.objects.create_user("organizer", password=support.PASSWORD)
    squads.organizers.add(user)
    return user


@pytest.fixture
def site_owner(rulesets):
    return User.objects.create_superuser("site-owner", password=support.PASSWORD)


@pytest.fixture
def company(owner):
    """The worked example's standard army: 952 points, and ready."""
    return support.create_army(owner, support.company())


@pytest.fixture
def browser_of():
    def signed_in(user):
        client = Client()
        if user:
            client.force_login(user, "django.contrib.auth.backends.ModelBackend")
        return client

    return signed_in


@pytest.fixture
def as_owner(browser_of, owner):
    return browser_of(owner)
