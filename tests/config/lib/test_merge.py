import pytest

from config.lib.merge import Conflict, merge


def document(value):
    return {} if value is None else {"field": value}


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "result"),
    [
        ("old", "old", "theirs", "theirs"),
        ("old", "old", None, None),
        (None, None, "theirs", "theirs"),
        ("old", "mine", "old", "mine"),
        ("old", "mine", "mine", "mine"),
        ("old", None, "old", None),
        ("old", None, None, None),
        (None, "mine", None, "mine"),
    ],
)
def test_a_field_that_only_one_changed_takes_that_change(base, mine, theirs, result):
    merged = merge(document(base), document(mine), document(theirs))
    assert merged.document == document(result)
    assert not merged.conflicts


@pytest.mark.parametrize(
    ("base", "mine", "theirs"),
    [
        ("old", "mine", "theirs"),
        (None, "mine", "theirs"),
        ("old", None, "theirs"),
        ("old", "mine", None),
    ],
)
def test_a_field_that_both_changed_is_a_conflict_and_keeps_theirs(base, mine, theirs):
    merged = merge(document(base), document(mine), document(theirs))
    assert merged.document == document(theirs)
    assert merged.conflicts == {"field": Conflict(mine, theirs)}


def test_changes_to_different_fields_both_stand():
    merged = merge({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3})
    assert merged.document == {"a": 2, "b": 3}
