import resource

from config.web.stack import reserve_stack

TURNS = 200


def leaf():
    pass


def loop_at(depth):
    if depth:
        loop_at(depth - 1)
        return
    for _ in range(TURNS):
        leaf()


def test_no_depth_of_calls_makes_a_loop_map_memory():
    """Without it, one of these depths faults a page in on every turn."""

    def view(request):
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        for depth in range(500):
            loop_at(depth)
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert reserve_stack(view)(None) < TURNS
