import gc

import pytest


@pytest.fixture(autouse=True)
def own_heap():
    """Or collecting what earlier benchmarks left, for 0.3 s, would fall on one turn of this one."""
    gc.collect()
    gc.freeze()
