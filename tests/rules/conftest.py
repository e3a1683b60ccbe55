import pytest

from rules.drafts.creating import copy_ruleset
from rules.models import Visibility
from tests.rules.workbench import Workbench


@pytest.fixture
def bench(browser_of, owner):
    return Workbench.of_a_new_game(browser_of(owner), "Marches")


@pytest.fixture
def book(browser_of, owner, battlegroups):
    copy = copy_ruleset(
        actor=owner, edition=battlegroups.live, name="Ours", visibility=Visibility.PRIVATE
    )
    return Workbench(browser_of(owner), copy)


@pytest.fixture
def horde(book):
    return book.ruleset.factions.get(key="horde")
