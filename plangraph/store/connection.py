"""The store: reading and writing with retries, and the lock on a plan."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from time import sleep
from typing import Any, Self, TypeVar

import neo4j
from neo4j.exceptions import DriverError, IncompleteCommit, Neo4jError

from plangraph.model.errors import PlangraphError
from plangraph.server import Address
from plangraph.store import errors
from plangraph.store.errors import DRIVER_ERRORS, MayNotWrite, QueryRefused, in_plain_words
from plangraph.store.transaction import SECONDS_TO_CONNECT, Connection, Row, Transaction
from plangraph.terminal.waiting import GaveUp, Wait

__all__ = ["QueryRefused", "Row", "Store", "Transaction"]

T = TypeVar("T")

# A cluster takes 20 to 23 s to elect a leader.
_SECONDS_OF_RETRIES = 60
_SECONDS_OF_BRIEF_RETRIES = 1.5
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_TO_CLEAN_UP = 1.0

# Without a handler, the driver's warnings about each broken connection would land on standard error.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Store:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._connection = Connection(address)
        self._has_answered = False
        self._locks: dict[str, Transaction] = {}
        self._why_not_write: PlangraphError | None = None
        self._trial: Transaction | None = None
        self._other_work: list[Callable[[], object]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()

    @property
    def bookmarks(self) -> set[str]:
        """Neo4j's marks for the state in which the last transaction left the database."""
        return self._connection.bookmarks

    @property
    def is_in_trial(self) -> bool:
        return self._trial is not None

    def another_connection(self) -> Connection:
        """It sees all that this store has committed. The caller closes it."""
        return self._connection.another()

    def meanwhile(self, work: Callable[[], object]) -> None:
        """As `Transaction.meanwhile`, in the next transaction."""
        self._other_work.append(work)

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.reading(lambda transaction: transaction.run(name, **parameters))

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.writing(lambda transaction: transaction.run(name, **parameters))

    def reading(self, work: Callable[[Transaction], T], seconds: float | None = None) -> T:
        """Do the work in one transaction, in which Neo4j refuses every write. It is retried after a passing fault."""
        if self._trial:
            return self._try_out(self._trial, work, seconds)
        return self._retrying(lambda: self._transact(work, neo4j.READ_ACCESS, seconds), is_read=True)

    def writing(self, work: Callable[[Transaction], T], seconds: float | None = None, *, fenced: bool = True) -> T:
        """Do the work in one write transaction, which is retried too.

        A lock can be lost while a commit is on its way. So the transaction takes a second lock, the fence, which the
        plan's next holder waits for. Work that may change the schema cannot be `fenced`, since it may not write nodes.
        """

        def fenced_work(transaction: Transaction) -> T:
            value = work(transaction)
            if fenced and self._locks:
                _fence(transaction, [*self._locks])
            return value

        if self._why_not_write:
            raise self._why_not_write
        if self._trial:
            return self._try_out(self._trial, work, seconds)
        return self._retrying(lambda: self._transact(fenced_work, neo4j.WRITE_ACCESS, seconds))

    @contextmanager
    def trial(self) -> Iterator[None]:
        """All reading and writing inside is one transaction, which is never committed."""
        if self._why_not_write:
            raise self._why_not_write
        with ExitStack() as held:
            begin = partial(self._connection.transaction, neo4j.WRITE_ACCESS)
            self._trial = self._retrying(lambda: held.enter_context(begin()), is_read=True)
            try:
                yield
            finally:
                self._trial = None

    @contextmanager
    def locked(self, plan: str, *, or_read_only: bool = False) -> Iterator[None]:
        """Hold the plan's lock. It lives in a transaction that never commits, so it ends with its connection.

        Taking it is a write. With `or_read_only`, a user who may not write goes on without it, and can only read.
        """
        with ExitStack() as held:
            try:
                self._locks[plan] = self._retrying(lambda: self._lock(plan, held), is_read=True)
                held.callback(self._locks.pop, plan, None)
            except MayNotWrite as error:
                if not or_read_only:
                    raise
                self._why_not_write = error
            yield

    def confirm_locks(self) -> None:
        """Raise an error if a lock has been lost. From then on, nothing is written."""
        for plan, transaction in self._locks.items():
            try:
                _take(transaction, plan)
            except BaseException as error:
                cause = in_plain_words(error, self.address) if isinstance(error, DRIVER_ERRORS) else error
                self._locks.clear()
                self._why_not_write = PlangraphError(
                    f"the lock on '{plan}' is lost, so nothing more is written: {cause}"
                )
                if isinstance(error, DRIVER_ERRORS):
                    raise self._why_not_write from cause
                raise

    def _lock(self, plan: str, held: ExitStack) -> Transaction:
        with ExitStack() as attempt:
            transaction = attempt.enter_context(self._connection.another().transaction(neo4j.WRITE_ACCESS, seconds=0))
            _take(transaction, plan)
            with self._connection.transaction(neo4j.WRITE_ACCESS) as other:
                _fence(other, [plan])
                # Its bookmark makes a cluster catch up. Locally it would only write to a disk that may be full.
                if self.address.local:
                    other.roll_back()
                else:
                    other.commit()
            held.enter_context(attempt.pop_all())
            return transaction

    def _try_out(self, trial: Transaction, work: Callable[[Transaction], T], seconds: float | None) -> T:
        trial.watch.limit(seconds)
        try:
            value = work(trial)
        except DRIVER_ERRORS as error:
            raise in_plain_words(error, self.address) from error
        self.confirm_locks()
        return value

    def _transact(self, work: Callable[[Transaction], T], mode: str, seconds: float | None) -> T:
        with self._connection.transaction(mode, seconds) as transaction:
            self._has_answered = True
            while self._other_work:
                transaction.meanwhile(self._other_work.pop(0))
            value = work(transaction)
            # Also after a read: without the lock, it may have seen another command's version of the plan.
            self.confirm_locks()
            transaction.commit()
            return value

    def _retrying(self, attempt: Callable[[], T], *, is_read: bool = False) -> T:
        wait = None
        try:
            while True:
                try:
                    return attempt()
                except DRIVER_ERRORS as error:
                    plain = in_plain_words(error, self.address)
                    may_pass = error.is_retryable() or (is_read and isinstance(error, IncompleteCommit))
                    wait = wait or Wait(self._connection.timeout)
                    if not may_pass or isinstance(plain, MayNotWrite) or wait.seconds >= self._retry_seconds(error):
                        raise plain from error
                self.confirm_locks()
                sleep(_SECONDS_BETWEEN_TRIES)
                # Behind a firewall that drops packets, each try lasts until connecting times out.
                wait.look(f"Neo4j to recover ({plain})", longest_step=SECONDS_TO_CONNECT + _SECONDS_BETWEEN_TRIES)
        except (GaveUp, KeyboardInterrupt):
            # The command is ending. What it still tidies up in the store must not wait as long again.
            self._connection.timeout = _SECONDS_TO_CLEAN_UP
            raise

    def _retry_seconds(self, error: DriverError | Neo4jError) -> float:
        if errors.is_out_of_memory(error):
            # One more try, if the memory is shared with other transactions. A batch is then split.
            return _SECONDS_BETWEEN_TRIES / 2 if "total.max" in str(error) else 0
        is_mistyped = not self._has_answered and errors.is_wrong_address(error)
        return _SECONDS_OF_BRIEF_RETRIES if self.address.local or is_mistyped else _SECONDS_OF_RETRIES


def _fence(transaction: Transaction, plans: list[str]) -> None:
    transaction.watch.lock = f"the lock on '{plans[0]}', which another command holds"
    transaction.run("store/fence", plans=plans)


def _take(transaction: Transaction, plan: str) -> None:
    transaction.watch.lock = f"the lock on '{plan}', which another command holds"
    transaction.run("store/lock", plan=plan)
