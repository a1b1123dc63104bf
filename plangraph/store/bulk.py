"""Creating and deleting more nodes than fit in one transaction, while staying atomic.

Neo4j needs about 10 kB for each node that a transaction writes, but little for a change of labels. So many nodes are
written in batches under a label that no query matches, and one final transaction only changes their labels.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from plangraph.store import queries
from plangraph.store.connection import Row, Store, Transaction
from plangraph.store.errors import OutOfMemory
from plangraph.store.properties import Properties
from plangraph.terminal import timings

ROWS_PER_STATEMENT = 2_000
NODES_PER_TRANSACTION = 20_000


class _Batch(list[Any]):
    def __repr__(self) -> str:
        # The driver spells out each parameter for its log, even if that is off. It takes longer than sending them.
        return f"<{len(self)} rows>"


def batches(rows: Iterable[Any]) -> Iterator[list[Any]]:
    remaining = iter(rows)
    return iter(lambda: _Batch(islice(remaining, ROWS_PER_STATEMENT)), [])


def run_in_batches(transaction: Transaction, query: str, rows: Iterable[Any], **parameters: Any) -> list[Row]:
    """Each batch is a statement. The next is made and sent while Neo4j works on it."""
    remaining, results = batches(rows), []
    if (first := next(remaining, None)) is None:
        return []
    with timings.step(query):
        for batch in chain([first], remaining):
            results.append(transaction.result(queries.load(query).text, {"rows": batch, **parameters}))
            batch.clear()  # the driver's result refers to it in a cycle, and a command collects no cycles
        return [row for result in results for row in transaction.rows(result)]


def at_once_or_staged(nodes: int, at_once: Callable[[], None], staged: Callable[[], None]) -> None:
    """Stage a change of many nodes, and one of few that is too much for this server."""
    if nodes <= NODES_PER_TRANSACTION:
        with suppress(OutOfMemory):
            return at_once()
    return staged()


def write_in_batches(store: Store, query: str, rows: Iterable[Any], **parameters: Any) -> list[Row]:
    """Each batch is a transaction, and the next is made while Neo4j commits it.

    One that passes the server's memory limit is halved, as are the later ones.
    """
    answers: list[Row] = []
    made: list[Any] = []
    remaining, size = iter(rows), ROWS_PER_STATEMENT

    def first_rows(count: int) -> list[Any]:
        made.extend(islice(remaining, max(count - len(made), 0)))
        return made[:count]

    def write(transaction: Transaction) -> list[Row]:
        transaction.during_commit = lambda: first_rows(2 * size)
        return transaction.run(query, rows=batch, **parameters)

    while batch := _Batch(first_rows(size)):
        try:
            answers += store.writing(write)
        except OutOfMemory:
            if not (size := len(batch) // 2):
                raise
        else:
            del made[: len(batch)]
            batch.clear()  # as in `run_in_batches`
    return answers


def stage_nodes(store: Store, plan: str, nodes: Iterable[Properties]) -> dict[str, str]:
    """Returns each node's element id, by key."""
    sweep(store, plan)
    answers = write_in_batches(store, "store/stage_nodes", nodes)
    return {key: id for answer in answers for key, id in answer["ids"]}


def remove_nodes(transaction: Transaction, plan: str, ids: Sequence[str], *, staged: bool) -> None:
    """If `staged`, `sweep` has to follow the transaction."""
    run_in_batches(transaction, "store/withdraw_nodes" if staged else "store/delete_nodes", ids)
    if staged and ids:
        transaction.run("store/cut_withdrawn", plan=plan)


def sweep(store: Store, plan: str) -> None:
    """Delete the nodes that were withdrawn, or that a killed command had staged."""
    write_in_batches(store, "store/delete_nodes", store.read("store/staged_ids", plan=plan)[0]["ids"])
