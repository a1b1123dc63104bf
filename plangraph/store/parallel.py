"""Running independent reads on two connections, since Neo4j Community gives each query only one core.

The store's own connection starts with the first read, and a second one with the last, until they meet. The second only
saves time: it is never retried, and whatever it fails at is left to the first.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from typing import TypeVar

import neo4j

from plangraph.store.connection import Store
from plangraph.store.errors import OutOfMemory
from plangraph.store.transaction import Connection, Transaction
from plangraph.store.worker import in_background
from plangraph.terminal.waiting import GaveUp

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
    offers = [(read, Future[T]()) for read in reads]
    second = store.another_connection()
    in_background(partial(copy_context().run, _read_from_the_end, second, offers))
    try:
        return store.reading(lambda transaction: [_result(transaction, *offer) for offer in offers])
    finally:
        for _, future in offers:
            future.cancel()
        second.close()


def _read_from_the_end(connection: Connection, offers: Sequence[tuple[Read[T], Future[T]]]) -> None:
    with connection.transaction(neo4j.READ_ACCESS) as transaction:
        for read, future in reversed(offers):
            if not future.set_running_or_notify_cancel():
                return
            try:
                future.set_result(read(transaction))
            except Exception as error:
                future.set_exception(error)
                return


def _result(transaction: Transaction, read: Read[T], future: Future[T]) -> T:
    """A future can be cancelled only until the second connection has taken its read."""
    if future.cancel() or not isinstance(future.exception(), GaveUp | None):
        return read(transaction)
    return future.result()
