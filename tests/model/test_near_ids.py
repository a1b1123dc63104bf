import pytest

from plangraph.model.near_ids import guessable, near_ids
from plangraph.model.plan import Item, Ref


@pytest.mark.parametrize(
    ("wanted", "ids", "near"),
    [
        ("paymnet", "payment cart", "payment"),
        ("shop-chekout", "shop-checkout shop-cart", "shop-checkout"),
        ("tsak12", "task12", "task12"),
        ("BD-K7X2", "bd-k7x2", "bd-k7x2"),
        ("shpo-k7x2", "shop-k7x2", "shop-k7x2"),
        ("gt-eph-gi8", "gt-eph-5c8", None),
        ("bd-k7x2.1", "bd-k7y2.1", None),
        ("bd-abc", "bd-abd", None),
        ("bd-kwra", "bd-kwro bd-9f2c", None),
        ("3fa85f6a", "3fa85f6b", None),
    ],
)
def test_a_typo_gets_a_suggestion_and_a_hash_does_not(wanted, ids, near):
    items = [Item(id, "task", "plan.json", 1) for id in ids.split()]
    assert near_ids([Ref(wanted)], items).get(Ref(wanted)) == near
    assert guessable(wanted, ids.split())[:1] == [near] * bool(near)


def test_a_child_is_not_suggested_for_its_missing_parent():
    assert near_ids([Ref("TASK-161")], [Item("TASK-161.1", "Task", "a.md", 1)]) == {}
