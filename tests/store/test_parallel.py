"""Reads that are shared between two connections."""

import threading
from functools import partial

import pytest

from plangraph import PlangraphError
from plangraph.store.errors import OutOfMemory
from plangraph.store.parallel import read_in_parallel
from plangraph.store.schema import open_store
from tests.waiting import eventually

NUMBERS = list(range(6))


def number_from_neo4j(transaction, number):
    return transaction.run_text("RETURN $number AS number", {"number": number})[0]["number"]


def reads(on_first=lambda transaction: None, on_second=lambda transaction: None):
    """The first and the last wait for each other, so each connection takes one. It then calls its function."""
    arrived = {NUMBERS[0]: threading.Event(), NUMBERS[-1]: threading.Event()}

    def read(transaction, number):
        if number in arrived and not arrived[number].is_set():
            arrived[number].set()
            assert all(event.wait(60) for event in arrived.values())
            (on_second if number else on_first)(transaction)
        return number_from_neo4j(transaction, number)

    return [partial(read, number=number) for number in NUMBERS]


def raising(error):
    def fail(_):
        raise error

    return fail


@pytest.fixture
def store(database):
    with open_store(prepare=True) as store:
        yield store


def test_two_reads_run_at_once_and_the_results_keep_their_order(store):
    transactions = set()
    assert read_in_parallel(store, reads(transactions.add, transactions.add)) == NUMBERS
    assert len(transactions) == 2


def test_a_read_that_fails_on_both_connections_is_an_error(store):
    *others, last = reads()
    with pytest.raises(PlangraphError, match="by zero"):
        read_in_parallel(store, [*others, lambda tx: last(tx) and tx.run_text("RETURN 1 / 0", {})])


@pytest.mark.parametrize("connection", ["on_first", "on_second"])
def test_reads_that_do_not_fit_in_memory_together_take_turns(connection, store):
    error = OutOfMemory("Neo.TransientError.General.MemoryPoolOutOfMemoryError", "the pool is used up")
    assert read_in_parallel(store, reads(**{connection: raising(error)})) == NUMBERS


def test_every_read_of_a_trial_sees_what_the_trial_wrote(store, name):
    def keys(transaction):
        # Slow enough for a second connection to take its share.
        cypher = "UNWIND range(1, 1000000) AS i WITH sum(i) AS _ MATCH (n:Plangraph {plan: $plan}) RETURN n.key AS key"
        return transaction.run_text(cypher, {"plan": name})

    with store.trial():
        store.writing(lambda tx: tx.run_text("CREATE (:Plangraph {plan: $plan, key: 'tried'})", {"plan": name}))
        assert read_in_parallel(store, [keys] * 4) == [[{"key": "tried"}]] * 4


def test_ctrl_c_also_ends_the_second_connection(store):
    def endless(transaction):
        transaction.run_text("UNWIND range(1, 1000000) AS i UNWIND range(1, 1000000) AS j RETURN sum(i % j)", {})

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        read_in_parallel(store, reads(raising(KeyboardInterrupt), endless))
    eventually(lambda: set(threading.enumerate()) <= before)


@pytest.mark.slow
def test_no_read_is_lost_when_both_connections_break(proxy):
    with open_store() as store:
        assert read_in_parallel(store, reads(on_second=lambda _: proxy.cut())) == NUMBERS


@pytest.mark.slow
def test_one_connection_is_enough(proxy):
    with open_store() as store:
        allowed = set(proxy.connections)
        proxy.before_sending = lambda connection, _: connection in allowed or connection.cut()
        assert read_in_parallel(store, [partial(number_from_neo4j, number=number) for number in NUMBERS]) == NUMBERS


@pytest.mark.slow
def test_a_stalled_second_connection_is_waited_for_up_to_the_limit(proxy, monkeypatch):
    monkeypatch.setenv("PLANGRAPH_TIMEOUT", "5")
    with open_store() as store, pytest.raises(PlangraphError, match="gave up waiting"):
        read_in_parallel(store, reads(on_second=lambda _: proxy.connections[-1].stall()))


@pytest.mark.slow
def test_the_lock_is_confirmed_after_the_last_read_of_the_second_connection(proxy, name):
    def lose_lock_late(_):
        threading.Event().wait(2)
        proxy.cut_lock()

    with open_store(prepare=True) as store, store.locked(name), pytest.raises(PlangraphError, match="is lost"):
        read_in_parallel(store, reads(on_second=lose_lock_late))
