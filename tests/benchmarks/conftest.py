import pytest

from config.hosting.warming import settle_heap


@pytest.fixture(autouse=True)
def own_heap():
    """Or collecting what earlier benchmarks left, for 0.3 s, would fall on one turn of this one."""
    settle_heap()
