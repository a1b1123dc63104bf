"""One transaction, and the connection that carries it."""

from collections.abc import Callable, Iterator, Mapping
from concurrent import futures
from contextlib import contextmanager
from copy import copy
from functools import partial
from itertools import chain, islice
from typing import Any

import neo4j
from neo4j.exceptions import DriverError

from plangraph.model.errors import PlangraphError
from plangraph.server import Address
from plangraph.store import queries
from plangraph.store.watch import Watch
from plangraph.store.worker import in_background
from plangraph.terminal import timings
from plangraph.terminal.waiting import timeout_seconds

Row = dict[str, Any]

SECONDS_TO_CONNECT = 10
_SECONDS_TO_CLOSE = 1
_SECONDS_IN_A_WEEK = 604_800
_RECORDS_AT_ONCE = 1000


class Transaction:
    def __init__(self, transaction: neo4j.Transaction, watch: Watch) -> None:
        self._transaction, self.watch = transaction, watch
        self._other_work: list[Callable[[], object]] = []
        self.during_commit: Callable[[], object] | None = None
        """Work to do while Neo4j commits, which takes it longer than the statements of a large write."""

    def meanwhile(self, work: Callable[[], object]) -> None:
        """Do this before the next wait for a statement's rows, while Neo4j is busy with it.

        The statement has to return something: Neo4j then acknowledges it first, and otherwise only once it is done.
        """
        self._other_work.append(work)

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run each statement of `cypher/<name>.cypher`, and give the rows of the last."""
        rows: list[Row] = []
        with timings.step(name):
            for statement in queries.load(name).statements:
                rows = self.run_text(statement, parameters)
        return rows

    def run_text(self, cypher: str, parameters: Mapping[str, Any]) -> list[Row]:
        # Neo4j compiles a statement again for each set of parameters, also of unused ones.
        return self.rows(self.result(cypher, {name: value for name, value in parameters.items() if name in cypher}))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[tuple[Any, ...]]:
        """The rows of one statement as they arrive, for results too large to hold twice."""
        with timings.step(name):
            yield from self.records(self.result(queries.load(name).text, parameters))

    def explain(self, cypher: str, parameters: Mapping[str, Any]) -> neo4j.ResultSummary:
        return self.watch.call(self.result("EXPLAIN " + cypher, parameters).consume)

    def result(self, cypher: str, parameters: Mapping[str, Any]) -> neo4j.Result:
        """Read it through `records`, since any other way waits for ever if the server freezes."""
        return self.watch.call(lambda: self._transaction.run(cypher, dict(parameters)))

    def rows(self, result: neo4j.Result) -> list[Row]:
        columns = result.keys()
        return [dict(zip(columns, record, strict=True)) for record in self.records(result)]

    def records(self, result: neo4j.Result) -> Iterator[neo4j.Record]:
        while self._other_work:
            self._other_work.pop(0)()
        remaining = iter(result)
        while True:
            yield from (records := self.watch.call(lambda: list(islice(remaining, _RECORDS_AT_ONCE))))
            if len(records) < _RECORDS_AT_ONCE:
                return

    def commit(self) -> None:
        with timings.step("commit"):
            self.watch.call(self._transaction.commit, self.during_commit)

    def roll_back(self) -> None:
        self.watch.call(self._transaction.rollback)


class Connection:
    """Carries one transaction at a time. It connects when needed, also after `close`."""

    def __init__(self, address: Address) -> None:
        self.timeout = timeout_seconds()
        self._address = address
        # One manager for all sessions lets each read see the writes before it, also on a cluster.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self._said: set[str] = set()
        self._driver: neo4j.Driver | None = None

    @property
    def bookmarks(self) -> set[str]:
        return set(self._bookmarks.get_bookmarks())

    def another(self) -> "Connection":
        """For a second transaction at the same time."""
        other = copy(self)
        other._driver = None
        return other

    @contextmanager
    def transaction(self, mode: str, seconds: float | None = None) -> Iterator[Transaction]:
        """If it is left open, it is ended by closing the connection: a rollback would wait for the server."""
        driver = self._driver = self._driver or self._new_driver()
        session = driver.session(
            database=self._address.database, default_access_mode=mode, bookmark_manager=self._bookmarks, fetch_size=-1
        )
        watch, has_ended = Watch(driver, self._address, mode, self.timeout, seconds, self._said), False
        try:
            transaction = watch.call(lambda: session.begin_transaction(watch.metadata, seconds))
            yield Transaction(transaction, watch)
            if transaction.closed():
                session.close()  # it has nothing left to send
                has_ended = True
        finally:
            if not has_ended:
                self.close()
                # Not waited for, since a call that was given up may still be in its way.
                watch.worker.submit(session.close)
            watch.worker.stop()

    def close(self) -> None:
        if driver := self._driver:
            self._driver = None
            futures.wait([in_background(partial(_close, driver))], _SECONDS_TO_CLOSE)

    def _new_driver(self) -> neo4j.Driver:
        address = self._address
        try:
            return neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.user, address.password) if address.password else None,
                connection_timeout=SECONDS_TO_CONNECT,
                # Later than our own limit, which has the better message.
                connection_acquisition_timeout=min(self.timeout + SECONDS_TO_CONNECT, _SECONDS_IN_A_WEEK),
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (DriverError, ValueError) as error:
            cause = f"PLANGRAPH_URI '{address.uri}' is not a Neo4j address: write it like neo4j://host:7687"
            raise PlangraphError(cause) from error


def _close(driver: neo4j.Driver) -> None:
    """While another thread is sending, `close` fails and leaves the socket open, so the query would run on.

    The driver has no public way to cut a connection.
    """
    connections = list(chain(*getattr(driver._pool, "connections", {}).values()))
    try:
        driver.close()
    finally:
        for connection in connections:
            connection.kill()
