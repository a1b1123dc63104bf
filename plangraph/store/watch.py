"""Waiting for the driver in a way that can be ended.

A call of the driver blocks until Neo4j answers, and cannot be cancelled. So it runs in another thread, while this one
keeps time and takes Ctrl-C. A long statement and a frozen server look the same from here, so a second connection asks
Neo4j what the transaction is doing.
"""

import math
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Future
from time import monotonic
from typing import Literal, TypeVar
from uuid import uuid4

import neo4j
from neo4j.exceptions import ClientError

from plangraph.server import Address
from plangraph.store import queries
from plangraph.store.errors import DRIVER_ERRORS, TIMED_OUT, QueryRefused
from plangraph.store.worker import Worker, in_background
from plangraph.terminal import waiting
from plangraph.terminal.waiting import Wait

T = TypeVar("T")
State = Literal["working", "blocked", "silent"]

_SECONDS_BETWEEN_QUESTIONS = 1.0
# Neo4j checks time limits every two seconds, and some expressions never stop to be checked.
_SECONDS_OVER_LIMIT = 3


class Watch:
    """Watches the calls of one transaction. It has to be started with `metadata`, by which Neo4j is asked about it."""

    def __init__(
        self, driver: neo4j.Driver, address: Address, mode: str, timeout: float, seconds: float | None, said: set[str]
    ) -> None:
        """`timeout` limits each wait without progress, and `seconds` the whole transaction."""
        self._driver, self._address, self._mode, self._timeout = driver, address, mode, timeout
        self._said = said
        self.limit(seconds)
        self.metadata = {"plangraph": uuid4().hex}
        self.lock = "a lock that another transaction holds"
        """What it means if Neo4j says that the transaction is blocked."""
        self.long_work: str | None = None
        """What to say is awaited while Neo4j works. By default nothing is said."""
        self.worker = Worker()
        """Whoever ends the transaction stops it."""

    def limit(self, seconds: float | None) -> None:
        self._deadline = monotonic() + (seconds or math.inf) + _SECONDS_OVER_LIMIT

    def call(self, call: Callable[[], T], meanwhile: Callable[[], object] | None = None) -> T:
        answer = self.worker.submit(call)
        if meanwhile:
            meanwhile()
        wait, asked_at = Wait(self._timeout, self._said), monotonic()
        question: Future[State] | None = None
        state: State = "silent"
        work = Wait(math.inf, self._said)
        while not futures.wait([answer], waiting.SECONDS_BETWEEN_LOOKS).done:
            now = monotonic()
            if now > self._deadline:
                raise QueryRefused(TIMED_OUT, "The transaction did not end within its time limit.")
            if question is None:
                if now - asked_at > min(_SECONDS_BETWEEN_QUESTIONS, self._timeout / 4):
                    question, asked_at = in_background(self._ask_state), now
            elif question.done():
                state, question = question.result(), None
                if state == "working":
                    wait.seconds = 0
            elif now - asked_at > waiting.SECONDS_BEFORE_NOTICE:
                state = "silent"
            wait.look(self.lock if state == "blocked" else f"an answer from Neo4j at {self._address.uri}")
            if self.long_work:
                work.look(self.long_work)
        return answer.result()

    def _ask_state(self) -> State:
        try:
            with self._driver.session(database=self._address.database, default_access_mode=self._mode) as session:
                row = session.run(queries.load("store/transaction_state").text, self.metadata).single()
        except ClientError:
            return "working"  # The server answers, though it does not tell.
        except (*DRIVER_ERRORS, OSError):
            return "silent"
        if row is None:
            # In a cluster, the question may have gone to another member than a read did.
            is_elsewhere = self._mode == neo4j.READ_ACCESS and isinstance(self._driver, neo4j.Neo4jDriver)
            return "working" if is_elsewhere else "silent"
        state: State = row["state"]
        return state
