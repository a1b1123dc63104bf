"""Reads that are shared between two connections."""

import threading

import pytest

from plangraph import PlangraphError
from plangraph.store.errors import OutOfMemory
from plangraph.store.parallel import read_in_parallel
from plangraph.store.schema import open_store

NUMBERS = list(range(6))


def number_from_neo4j(transaction, number):
    return transaction.run_text("RETURN $number AS number", {"number": number})[0]["number"]


def is_second_connection():
    return threading.current_thread() is not threading.main_thread()


def reads(before=lambda transaction: None):
    """The first two wait for each other, so each connection is sure to take one."""
    arrived = [threading.Event(), threading.Event()]

    def read(transaction, number):
        if number < len(arrived):
            arrived[number].set()
            assert all(event.wait(60) for event in arrived)
        before(transaction)
        return number_from_neo4j(transaction, number)

    return [lambda transaction, number=number: read(transaction, number) for number in NUMBERS]


@pytest.fixture
def store(database):
    with open_store(prepare=True) as store:
        yield store


def test_two_reads_run_at_once_and_the_results_keep_their_order(store):
    assert read_in_parallel(store, reads()) == NUMBERS


@pytest.mark.parametrize("on_second", [False, True])
def test_a_refusal_on_either_connection_is_raised(on_second, store):
    def divide(transaction):
        if is_second_connection() == on_second:
            transaction.run_text("RETURN 1 / 0", {})

    with pytest.raises(PlangraphError, match="by zero"):
        read_in_parallel(store, reads(divide))


def test_reads_that_do_not_fit_in_memory_together_take_turns(store):
    def run_out(transaction):
        if is_second_connection():
            raise OutOfMemory("Neo.TransientError.General.MemoryPoolOutOfMemoryError", "the pool is used up")

    assert read_in_parallel(store, reads(run_out)) == NUMBERS


def test_every_read_of_a_trial_sees_what_the_trial_wrote(store, name):
    def count(transaction):
        # Slow enough for a second connection to take its share.
        cypher = "UNWIND range(1, 1000000) AS i WITH sum(i) AS _ MATCH (n:Plangraph {plan: $plan}) RETURN n.key AS key"
        return transaction.run_text(cypher, {"plan": name})

    with store.trial():
        store.writing(lambda tx: tx.run_text("CREATE (:Plangraph {plan: $plan, key: 'tried'})", {"plan": name}))
        assert read_in_parallel(store, [count] * 4) == [[{"key": "tried"}]] * 4


@pytest.mark.slow
def test_no_read_is_lost_when_both_connections_break(proxy):
    cuts = [proxy.cut]
    with open_store() as store:
        assert read_in_parallel(store, reads(lambda _: is_second_connection() and cuts and cuts.pop()())) == NUMBERS
    assert not cuts


@pytest.mark.slow
def test_the_lock_is_confirmed_after_the_last_read_of_the_second_connection(proxy, name):
    def lose_lock_late(transaction):
        if is_second_connection():
            threading.Event().wait(2)
            proxy.cut_lock()

    with open_store(prepare=True) as store, store.locked(name), pytest.raises(PlangraphError, match="is lost"):
        read_in_parallel(store, reads(lose_lock_late))
