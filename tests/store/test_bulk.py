"""Writing more rows than one transaction should hold."""

from contextlib import nullcontext
from unittest.mock import patch

import pytest

from plangraph.store import bulk
from plangraph.store.schema import open_store

SIZE = 4


@pytest.fixture
def store(database, name):
    with open_store(prepare=True) as store, patch.object(bulk, "ROWS_PER_STATEMENT", SIZE):
        yield store
        bulk.sweep(store, name)


@pytest.mark.parametrize("count", [0, 1, SIZE, 2 * SIZE, 3 * SIZE + 1])
@pytest.mark.parametrize("in_trial", [False, True], ids=["committed", "in a trial"])
def test_each_row_is_written_once(store, name, count, in_trial):
    keys = [f"item:{number}" for number in range(count)]
    with store.trial() if in_trial else nullcontext():
        answers = bulk.write_in_batches(store, "store/stage_nodes", ({"plan": name, "key": key} for key in keys))
        assert [key for answer in answers for key, _ in answer["ids"]] == keys
        assert len(store.read("store/staged_ids", plan=name)[0]["ids"]) == count


def test_only_the_next_batch_is_made_before_a_write_has_ended(store, name):
    made, made_by_each_end = [], []

    def rows():
        for number in range(4 * SIZE):
            made.append(number)
            yield {"plan": name, "key": f"item:{number}"}

    def writing(work, real=store.writing):
        answer = real(work)
        made_by_each_end.append(len(made))
        return answer

    with patch.object(store, "writing", writing):
        bulk.write_in_batches(store, "store/stage_nodes", rows())
    assert made_by_each_end == [2 * SIZE, 3 * SIZE, 4 * SIZE, 4 * SIZE]
