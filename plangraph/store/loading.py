"""Bringing the stored graph in line with a plan, in one transaction, writing only what differs."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from plangraph.store.connection import Row, Store, Transaction
from plangraph.store.difference import Difference
from plangraph.store.graph import Graph
from plangraph.store.plans import StoredPlan, as_stored_plan

_ROWS_PER_STATEMENT = 20_000
_KINDS_OF_NODE = ("Item", "Missing", "Resource", "Unreadable")


def load(store: Store, name: str, graph: Graph) -> StoredPlan:
    """The caller holds the plan's lock."""
    return store.writing(lambda transaction: _load(transaction, name, graph))


def _load(transaction: Transaction, name: str, graph: Graph) -> StoredPlan:
    stored = next(iter(transaction.run("store/plan", plan=name)), None)
    difference = _compare(transaction, name, graph, stored)
    wrote = _write(transaction, difference)
    is_revised = stored is None or stored["digest"] != graph.digest
    number = (stored["plan"].get("revision", 0) if stored else 0) + is_revised
    transaction.run("store/set_plan", plan=name, properties=graph.plan | {"revision": number}, unchanged=not wrote)
    if is_revised:
        changes = difference.change_set(is_first=stored is None)
        counts = {kind: len(entries) for kind, entries in changes.items()}
        items = sum(node.labels[0] == "Item" for node in graph.nodes.values())
        revision = counts | {"number": number, "digest": graph.digest, "items": items, "links": len(graph.links)}
        text = json.dumps(changes, ensure_ascii=False, separators=(",", ":"), default=str)
        transaction.run("store/add_revision", plan=name, revision=revision, changes=text)
    return as_stored_plan(transaction.run("store/plan", plan=name)[0])


def _compare(transaction: Transaction, name: str, graph: Graph, stored: Row | None) -> Difference:
    difference = Difference(graph)
    if stored is None:
        difference.new_nodes, difference.new_links = list(graph.nodes.values()), list(graph.links)
        return difference
    labels = {*_KINDS_OF_NODE, *graph.plan["_labels"], *stored["plan"].get("_labels", [])}
    kinds = [*graph.plan["_link_kinds"], *stored["plan"].get("_link_kinds", [])]
    difference.compare_nodes(transaction.stream("store/nodes", plan=name), labels)
    difference.compare_links(transaction.stream("store/links", plan=name, kinds=kinds))
    return difference


def _write(transaction: Transaction, difference: Difference) -> bool:
    changes: dict[str, Sequence[Any]] = {
        "store/delete_links": difference.gone_links,
        "store/delete_nodes": difference.gone_nodes,
        "store/update_nodes": difference.stale_nodes,
        "store/update_links": difference.stale_links,
    }
    for query, rows in changes.items():
        for batch in batches(rows):
            transaction.run(query, rows=batch)
    ids = dict(difference.element_ids)
    for batch in batches(difference.new_nodes):
        [created] = transaction.run("store/create_nodes", rows=[[*node] for node in batch])
        ids.update(zip((node.properties["key"] for node in batch), created["ids"], strict=True))
    properties = difference.wanted.links
    for batch in batches(difference.new_links):
        links = [[ids[key.source], key.kind, ids[key.target], properties[key]] for key in batch]
        transaction.run("store/create_links", rows=links)
    return any([*changes.values(), difference.new_nodes, difference.new_links])


def batches(rows: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (rows[start : start + _ROWS_PER_STATEMENT] for start in range(0, len(rows), _ROWS_PER_STATEMENT))
