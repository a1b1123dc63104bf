"""Updating the stored graph to match a plan, atomically, writing only what differs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from plangraph.files.values import to_json
from plangraph.model.plan import FOLLOWS
from plangraph.store import bulk, health
from plangraph.store.bulk import run_in_batches
from plangraph.store.connection import Row, Store, Transaction
from plangraph.store.difference import Difference
from plangraph.store.graph import Graph, LinkKey
from plangraph.store.memo import Memo, digest
from plangraph.store.plans import StoredPlan, as_stored_plan
from plangraph.store.properties import Properties

_KINDS_OF_NODE = ("Item", "Missing", "Resource", "Unreadable", "Unread", "Barrier")
_MOST_EDITED = 100  # they are kept in the memo, which every command reads
_CHARACTERS_PER_WRITE = 2_000_000  # the driver holds several copies of a parameter


def load(store: Store, name: str, graph: Graph, memo: Memo, reading: str | None = None) -> tuple[StoredPlan, Memo]:
    """The caller holds the plan's lock. `reading` is the token for the new memo."""
    stored, difference = store.reading(lambda transaction: _compare(transaction, name, graph, bool(memo.imported)))
    health.require_room(store, "storing this plan", difference.estimated_bytes)
    if stored and difference.is_empty and memo.imported == digest(graph.plan):
        memo = replace(memo, reading=reading)
        store.writing(lambda transaction: memo.save(transaction, name, _inputs=graph.inputs))
        return as_stored_plan(stored), memo
    memo = Memo(memo.stamp, digest(graph.plan), reading, _edited(memo, difference) if stored else [])
    is_revised = stored is None or _is_revised(stored, difference)
    number = (stored["plan"].get("revision", 0) if stored else 0) + is_revised
    revision = cache(lambda: _new_revision(number, difference) if is_revised else None)

    def write(transaction: Transaction, staged: Mapping[str, str] | None = None) -> None:
        _change(transaction, difference)
        bulk.remove_nodes(transaction, name, difference.gone_nodes, staged=staged is not None)
        transaction.meanwhile(revision)
        ids = _create_nodes(transaction, difference, staged or {})
        _create_links(transaction, difference, ids, staged or {})
        own = {"revision": number, "_inputs": graph.inputs, "_memo": memo.as_json(), "_content": graph.digest}
        own["_links"] = len(graph.written_links)
        transaction.run("store/set_plan", plan=name, properties=graph.plan | own, unchanged=difference.is_empty)
        if new := revision():
            _add_revision(transaction, name, *new)

    def write_staged() -> None:
        revision()  # before the staged nodes' ids take memory too
        staged = _stage(store, name, difference)
        store.writing(lambda transaction: write(transaction, staged))
        bulk.sweep(store, name)

    nodes = len(difference.new_nodes) + len(difference.gone_nodes)
    bulk.at_once_or_staged(nodes, lambda: store.writing(write), write_staged)
    # After the commit, since Neo4j would compile the query again for a transaction that has written.
    return as_stored_plan(store.read("store/plan", plan=name)[0]), memo


def _compare(transaction: Transaction, name: str, graph: Graph, is_untouched: bool) -> tuple[Row | None, Difference]:
    stored = next(iter(transaction.run("store/plan", plan=name)), None)
    difference = Difference(graph)
    if stored is None:
        difference.new_nodes, difference.new_links = list(graph.nodes.values()), list(graph.links)
        return stored, difference
    labels = {*_KINDS_OF_NODE, *graph.plan["_labels"], *stored["plan"].get("_labels", [])}
    kinds = [FOLLOWS, *graph.plan["_link_kinds"], *stored["plan"].get("_link_kinds", [])]
    if is_untouched:
        transaction.meanwhile(lambda: list(map(graph.checksum, graph.nodes.values())))
        ids = difference.pass_over_same(transaction.run("store/checksums", plan=name)[0]["nodes"])
        difference.compare(transaction.stream("store/nodes_by_id", plan=name, kinds=kinds, ids=ids), labels)
    else:
        difference.compare(transaction.stream("store/nodes", plan=name, kinds=kinds), labels)
    return stored, difference


def _edited(before: Memo, difference: Difference) -> list[str] | None:
    is_known = before.imported and "levels" in before.steps and len(difference.stale_nodes) <= _MOST_EDITED
    return [row["id"] for row in difference.stale_nodes] if is_known else None


def _stage(store: Store, name: str, difference: Difference) -> dict[str, str]:
    """Write the new nodes and the links among them in advance, hidden from queries."""
    ids = bulk.stage_nodes(store, name, map(difference.wanted.properties, difference.new_nodes))
    links = [key for key in difference.new_links if key.source in ids and key.target in ids]
    bulk.write_in_batches(store, "store/create_links", _link_rows(links, ids, difference.wanted))
    return ids


def _change(transaction: Transaction, difference: Difference) -> None:
    changes: dict[str, Sequence[Any]] = {
        "store/delete_links": difference.gone_links,
        "store/move_nodes": difference.moved_nodes,
        "store/update_nodes": difference.stale_nodes,
        "store/update_links": difference.stale_links,
    }
    for query, rows in changes.items():
        run_in_batches(transaction, query, rows)


def _create_nodes(transaction: Transaction, difference: Difference, staged: Mapping[str, str]) -> dict[str, str]:
    """Returns the element id of each wanted node, by key."""
    graph, nodes, ids = difference.wanted, difference.new_nodes, {**difference.element_ids, **staged}
    if staged:
        run_in_batches(transaction, "store/publish_nodes", ([ids[node.key], node.labels] for node in nodes))
    else:
        rows = ([node.labels, graph.properties(node)] for node in nodes)
        for answer in run_in_batches(transaction, "store/create_nodes", rows):
            ids.update(answer["ids"])
    return ids


def _create_links(
    transaction: Transaction, difference: Difference, ids: Mapping[str, str], staged: Mapping[str, str]
) -> None:
    links = [key for key in difference.new_links if not (key.source in staged and key.target in staged)]
    run_in_batches(transaction, "store/create_links", _link_rows(links, ids, difference.wanted))


def _link_rows(links: Sequence[LinkKey], ids: Mapping[str, str], graph: Graph) -> Iterator[list[Any]]:
    return ([ids[key.source], key.kind, ids[key.target], key.type, *graph.link_details(key)] for key in links)


def _is_revised(stored: Row, difference: Difference) -> bool:
    """An upgrade may notice more in the same files. That changes the digest, and is no revision."""
    before, graph = stored["plan"], difference.wanted
    if before.get("_content", stored["digest"]) == graph.digest:
        return False
    # The first release did not record its inputs.
    has_same_files = (
        before.get("_inputs", graph.inputs) == graph.inputs and before.get("record") == graph.plan["record"]
    )
    return not has_same_files or difference.changes_records


def _new_revision(number: int, difference: Difference) -> tuple[Properties, str]:
    """Its properties and its change set."""
    graph, counts, parts = difference.wanted, {}, []
    for kind, entries in difference.change_set(is_first=number == 1):
        counts[kind] = len(entries)
        parts.append(f'"{kind}":{to_json(entries)}')
    items = sum(node.labels[0] == "Item" for node in graph.nodes.values())
    revision = counts | {"number": number, "digest": graph.digest, "items": items, "links": len(graph.written_links)}
    return revision, "{" + ",".join(parts) + "}"


def _add_revision(transaction: Transaction, name: str, revision: Properties, changes: str) -> None:
    pieces = (changes[start : start + _CHARACTERS_PER_WRITE] for start in range(0, len(changes), _CHARACTERS_PER_WRITE))
    transaction.run("store/add_revision", plan=name, revision=revision, changes=next(pieces))
    for piece in pieces:
        transaction.run("store/extend_changes", plan=name, number=revision["number"], piece=piece)
