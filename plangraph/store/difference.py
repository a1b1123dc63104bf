"""The writes that turn the stored graph into the wanted one, and the change set that a revision keeps of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from plangraph.files.values import to_json
from plangraph.model.plan import FOLLOWS, Readiness
from plangraph.store.fields import changed_fields
from plangraph.store.graph import NOT_CONTENT, Graph, GraphNode, LinkKey
from plangraph.store.properties import Properties

_KEPT_VALUES = ("id", "type", "title", "status", "state", "file", "line", "record", "_nested", "_scope")
BYTES_PER_NODE = 1200
_BYTES_PER_LINK = 300
_COPIES_OF_A_RECORD = 4  # whole and as fields, each in the log and in the store


@dataclass
class Difference:
    wanted: Graph
    element_ids: dict[str, str] = field(default_factory=dict)
    """Neo4j's id of each stored node that stays, by key."""
    new_nodes: list[GraphNode] = field(default_factory=list)
    moved_nodes: list[tuple[str, int, int]] = field(default_factory=list)
    stale_nodes: list[dict[str, Any]] = field(default_factory=list)
    gone_nodes: list[str] = field(default_factory=list)
    new_links: list[LinkKey] = field(default_factory=list)
    stale_links: list[tuple[str, Properties]] = field(default_factory=list)
    gone_links: list[str] = field(default_factory=list)

    _has_other_record: bool = False
    _same: set[str] = field(default_factory=set)
    _old_nodes: dict[str, Properties] = field(default_factory=dict)
    _changed_items: list[dict[str, Any]] = field(default_factory=list)
    _removed_items: list[dict[str, Any]] = field(default_factory=list)
    _removed_links: list[LinkKey] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        nodes = self.new_nodes, self.moved_nodes, self.stale_nodes, self.gone_nodes
        return not any((*nodes, self.new_links, self.stale_links, self.gone_links))

    @property
    def changes_records(self) -> bool:
        """Whether more differs than what the reader noticed about the records."""
        added = any(node.labels[0] not in NOT_CONTENT for node in self.new_nodes)
        changes = (entries for _, entries in self.change_set(is_first=False))
        return added or self._has_other_record or bool(self._old_nodes) or any(changes)

    @property
    def estimated_bytes(self) -> int:
        """The disk space that these writes take, in Neo4j's transaction log and its store together."""
        text = sum(len(to_json(node.record)) for node in self.new_nodes)
        text += sum(len(row["properties"].get("record", "")) for row in self.stale_nodes)
        nodes = len(self.new_nodes) + len(self.stale_nodes) + len(self.gone_nodes)
        small = len(self.moved_nodes) + len(self.new_links) + len(self.stale_links) + len(self.gone_links)
        return nodes * BYTES_PER_NODE + small * _BYTES_PER_LINK + text * _COPIES_OF_A_RECORD

    def pass_over_same(self, stored: Iterable[list[Any]]) -> list[str]:
        """`stored` is from cypher/store/checksums.cypher. Returns the ids of the nodes that still need `compare`."""
        others, graph = [], self.wanted
        for element_id, key, checksum, digest, line in stored:
            if (node := graph.nodes.get(key)) and graph.checksum(node) == checksum:
                self.element_ids[key], node.known_digest = element_id, digest
                self._same.add(key)
                if node.line is not None and node.line != line:
                    self.moved_nodes.append((element_id, node.line, node.line - line))
            else:
                others.append(element_id)
        return others

    def compare(self, stored: Iterable[tuple[Any, ...]], our_labels: set[str]) -> None:
        """`stored` are the rows of cypher/store/nodes.cypher."""
        kept_links: set[LinkKey] = set()
        for element_id, labels, properties, links in stored:
            source = str(properties.get("key"))
            if node := self.wanted.nodes.get(source):
                self.element_ids[source] = element_id
                self._compare_node(element_id, labels, properties, node, our_labels)
            else:
                self._note_gone(element_id, labels, properties)
            for link_id, kind, target, link in links:
                key = LinkKey(source, kind, str(target), str(link.get("type")))
                if key not in kept_links and key in self.wanted.links:
                    kept_links.add(key)
                    if link != (wanted := self.wanted.link_properties(key)):
                        self.stale_links.append((link_id, wanted))
                    continue
                if node:
                    self.gone_links.append(link_id)
                # A link that was added by hand was never part of a revision.
                if key not in kept_links and "line" in link:
                    self._removed_links.append(key)
        self.new_nodes = [node for key, node in self.wanted.nodes.items() if key not in self.element_ids]
        self.new_links = [key for key in self.wanted.links if key.source not in self._same and key not in kept_links]

    def _note_gone(self, element_id: str, labels: list[str], properties: Properties) -> None:
        self.gone_nodes.append(element_id)
        if "_digest" in properties:
            key = str(properties.get("key"))
            self._old_nodes[key] = before = _kept(properties)
            if "Item" in labels:
                self._removed_items.append({"key": key, "before": before})

    def _compare_node(
        self, element_id: str, labels: list[str], properties: Properties, node: GraphNode, our_labels: set[str]
    ) -> None:
        wanted = self.wanted.properties(node)
        self._has_other_record |= properties.get("record") != wanted.get("record")
        if properties.get("_digest") != wanted["_digest"] and "Item" in node.labels:
            before, after = _kept(properties), _kept(wanted)
            if changed_fields(before, after):
                self._changed_items.append({"key": wanted["key"], "before": before, "after": after})
        # One new line at the top of a file moves every record, so moves get their own cheap write.
        if has_moved := "line" in wanted and properties.get("line") != wanted["line"]:
            properties["line"] = wanted["line"]
        surplus = our_labels.intersection(labels).difference(node.labels)
        if surplus or not set(node.labels).issubset(labels) or not _is_current(properties, wanted):
            row = {"id": element_id, "labels": node.labels, "surplus": [*surplus], "properties": wanted}
            self.stale_nodes.append(row)
        elif has_moved:
            self.moved_nodes.append((element_id, wanted["line"], 0))

    def change_set(self, *, is_first: bool) -> Iterator[tuple[str, list[Any]]]:
        """Each kind of change in turn. A first revision lists its items by id only, since no diff starts before it."""
        added = (node for node in self.new_nodes if node.labels[0] == "Item")
        yield (
            "added",
            [
                {"key": node.key, "after": {"id": node.ours["id"]} if is_first else _kept(self.wanted.properties(node))}
                for node in added
            ],
        )
        yield "changed", sorted(self._changed_items, key=lambda change: change["key"])
        yield "removed", sorted(self._removed_items, key=lambda change: str(change["key"]))
        links_added, links_removed = self._by_ids(self.new_links), self._by_ids(self._removed_links)
        # When a missing item appears, its links move to the new node but stay the same links.
        links_added.subtract(same := links_removed & links_added)
        yield "links_added", list(links_added.elements())
        yield "links_removed", sorted((links_removed - same).elements())

    def _by_ids(self, links: list[LinkKey]) -> Counter[tuple[str, ...]]:
        """Each as (source id, kind, target id, type), and then the scopes of its ends if either has one."""

        @cache
        def id_and_scope(key: str) -> tuple[str, str]:
            end = node.ours if (node := self.wanted.nodes.get(key)) else self._old_nodes.get(key, {"id": key})
            return str(end.get("id")), str(end.get("_scope", ""))

        def by_ids(link: LinkKey) -> tuple[str, ...]:
            (source, source_scope), (target, target_scope) = id_and_scope(link.source), id_and_scope(link.target)
            written = source, link.kind, target, link.type
            return (*written, source_scope, target_scope) if source_scope or target_scope else written

        return Counter(by_ids(link) for link in links if link.kind != FOLLOWS)


def _is_current(stored: Properties, wanted: Properties) -> bool:
    """Derived properties may stand beside the wanted ones. A fact that has gone shows in `_digest`."""
    others = stored.keys() - wanted.keys()
    return wanted.items() <= stored.items() and all(
        name[0] == "_" and name[1:] not in Readiness._fields for name in others
    )


def _kept(properties: Properties) -> Properties:
    return {name: properties[name] for name in _KEPT_VALUES if name in properties}
