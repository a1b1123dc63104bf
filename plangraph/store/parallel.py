"""Running independent reads on two connections, since Neo4j Community gives each query only one core."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent import futures
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from plangraph.store.connection import Store, Transaction
from plangraph.store.errors import OutOfMemory
from plangraph.store.worker import in_background

T = TypeVar("T")
Read = Callable[[Transaction], T]


def read_in_parallel(store: Store, reads: Sequence[Read[T]]) -> list[T]:
    """Their results, in order. The caller holds the lock on what they read, so both connections see the same."""
    # No other transaction sees what a trial has written.
    if len(reads) > 1 and not store.is_in_trial:
        with suppress(OutOfMemory):  # one at a time may still fit
            return _on_two_connections(store, reads)
    return store.reading(lambda transaction: [read(transaction) for read in reads])


def _on_two_connections(store: Store, reads: Sequence[Read[T]]) -> list[T]:
    queue = iter(range(len(reads)))

    def read_share(transaction: Transaction, taken: list[int]) -> dict[int, T]:
        results = {number: reads[number](transaction) for number in taken}  # if this is a retry
        for number in queue:
            taken.append(number)
            results[number] = reads[number](transaction)
        return results

    def read_second_share() -> dict[int, T]:
        with store.another() as second:
            return second.reading(partial(read_share, taken=[]))

    second_share = in_background(partial(copy_context().run, read_second_share))
    taken_here: list[int] = []
    try:
        # This transaction ends last, since it confirms the lock for both.
        results = store.reading(lambda transaction: read_share(transaction, taken_here) | second_share.result())
    except BaseException as error:
        deque(queue, maxlen=0)  # so that the second connection takes no more
        if isinstance(error, OutOfMemory):
            futures.wait([second_share])
        raise
    return [results[number] for number in range(len(reads))]
