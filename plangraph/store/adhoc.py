"""Running a user's own Cypher."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from neo4j import ResultSummary, graph, spatial

from plangraph.model.errors import PlangraphError
from plangraph.store.connection import QueryRefused, Store, Transaction
from plangraph.terminal import timings

_READ_ONLY = "queries are read-only without --write"
# Cypher reads an escape such as \u0054 anywhere, also in a keyword.
_MAY_END_OTHERS_WORK = re.compile(r"terminate|kill|\\u", re.IGNORECASE)
_PROFILE = re.compile(r"^\s*PROFILE\b", re.IGNORECASE)


class NodeValue(dict[str, Any]):
    """`{labels, properties}`"""


class LinkValue(dict[str, Any]):
    """`{type, from, to, properties}`, with the ids of its ends where the query returned them."""


class PathValue(dict[str, Any]):
    """`{nodes, relationships}`; each relationship also says whether it points `forward` along the path."""


class Rows(list[dict[str, Any]]):
    def __init__(self, rows: Iterable[dict[str, Any]], columns: list[str], changes: dict[str, int]) -> None:
        """`changes` are what a writing query did, such as `nodes_created`."""
        super().__init__(rows)
        self.columns, self.changes = columns, changes


def run_cypher(
    store: Store, cypher: str, parameters: Mapping[str, Any], *, write: bool, seconds: float | None = None
) -> Rows:
    def work(transaction: Transaction) -> Rows:
        # A read transaction allows this. Only a suspect is explained first, since that compiles the query twice.
        is_suspect = not write and _MAY_END_OTHERS_WORK.search(cypher)
        if is_suspect and ends_others_work(transaction.explain(_PROFILE.sub("", cypher), parameters)):
            raise PlangraphError(f"this query ends other transactions, and {_READ_ONLY}")
        transaction.watch.long_work = "the query to end. Ctrl-C ends it, and --timeout sets a limit"
        with timings.step("run the query"):
            result = transaction.result(cypher, parameters)
            columns, records = list(result.keys()), list(transaction.records(result))
        counters = vars(result.consume().counters)
        rows = [dict(zip(columns, map(plain, record), strict=True)) for record in records]
        return Rows(rows, columns, {name: count for name, count in counters.items() if name[0] != "_" and count})

    try:
        return store.writing(work, seconds, fenced=False) if write else store.reading(work, seconds)
    except QueryRefused as error:
        if not write and error.code.endswith("AccessMode"):
            raise PlangraphError(f"this query writes, and {_READ_ONLY}") from error
        if seconds and error.is_timeout:
            raise PlangraphError(
                f"the query was ended, since it ran for more than {seconds:g} s (--timeout)"
            ) from error
        raise
    except (OverflowError, UnicodeError, TypeError, ValueError) as error:
        raise PlangraphError(f"the query or a parameter cannot be sent to Neo4j: {error}") from error


def ends_others_work(explained: ResultSummary) -> bool:
    return any(
        name == "TerminateTransactions" or (name == "ProcedureCall" and details.startswith("dbms.kill"))
        for name, details in operators(explained.plan)
    )


def operators(plan: Mapping[str, Any] | None) -> Iterator[tuple[str, str]]:
    """The name and the details of each step in Neo4j's plan for a query."""
    if plan:
        yield plan.get("operatorType", "").partition("@")[0], plan.get("args", {}).get("Details", "")
        for child in plan.get("children", ()):
            yield from operators(child)


def plain(value: Any) -> Any:
    """A value from the driver as one that JSON can hold."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, graph.Node):
        return NodeValue(labels=sorted(value.labels), properties=_properties(value))
    if isinstance(value, graph.Relationship):
        start, end = (None if node is None else node.get("id") for node in value.nodes)
        return LinkValue({"type": value.type, "from": plain(start), "to": plain(end), "properties": _properties(value)})
    if isinstance(value, graph.Path):
        steps = zip(value.relationships, value.nodes, strict=False)
        links = [LinkValue(plain(link), forward=link.start_node == node) for link, node in steps]
        return PathValue(nodes=[plain(node) for node in value.nodes], relationships=links)
    if isinstance(value, dict):
        return _properties(value)
    if hasattr(value, "iso_format"):
        return value.iso_format()
    if isinstance(value, list | spatial.Point | bytes):
        return [plain(entry) for entry in value]
    return str(value)


def _properties(holder: graph.Entity | dict[str, Any]) -> dict[str, Any]:
    return {name: plain(holder[name]) for name in sorted(holder.keys())}
