"""The nodes and relationships that the store should hold.

After an edit, a checksum shows that most nodes are stored already. So all else about a node is worked out on demand.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b, sha256
from typing import Any, NamedTuple

from plangraph.files.values import encodable, to_json
from plangraph.model.plan import Link, Readiness
from plangraph.store import memo
from plangraph.store.properties import FieldNames, Properties, fact_properties, storable

SETTING = "setting"
"""Among a graph's inputs, this stands in place of a method of the disk."""
NOT_CONTENT = ("Unread", "Barrier")
"""These nodes make no revision: a stray file beside the plan is none, and nor is a line that moved."""
_USUAL = Readiness()
_STATED_NAMES = [f"_{name}" for name in Readiness._fields]


@dataclass(slots=True)
class GraphNode:
    key: str
    labels: tuple[str, ...]
    ours: Properties
    """plangraph's own properties, such as `id` and the facts. None is no value."""
    file: str | None = None
    line: int | None = None
    record: Mapping[str, Any] | None = None
    nested: tuple[str, ...] = ()
    readiness: Readiness | None = None
    known_digest: int | None = None
    known_checksum: int | None = None

    @property
    def fields(self) -> Mapping[str, Any]:
        """The record, without the items that are nested in it."""
        record = self.record or {}
        return {name: value for name, value in record.items() if name not in self.nested} if self.nested else record

    @property
    def digest(self) -> int:
        """Of the content only, wherever it stands."""
        if self.known_digest is None:
            content = self.key, self.ours, None if self.record is None else to_json(self.fields)
            self.known_digest = int.from_bytes(blake2b(ascii(content).encode(), digest_size=7).digest())
        return self.known_digest


class LinkKey(NamedTuple):
    source: str
    kind: str
    target: str
    type: str


@dataclass
class Graph:
    name: str
    nodes: dict[str, GraphNode]
    links: dict[LinkKey, Link | None]
    """An implied link is None, since no line of a file states it."""
    plan: Properties
    inputs: str
    field_names: FieldNames

    @cached_property
    def written_links(self) -> list[LinkKey]:
        """Without the implied ones."""
        return [key for key, link in self.links.items() if link]

    def checksum(self, node: GraphNode) -> int:
        """It covers all of a node and its links, but stays the same when they move in their file together."""
        if node.known_checksum is None:
            place = node.file, node.line is None
            parts = self._names, node.labels, node.ours, place, node.record, node.nested, (*(node.readiness or ()),)
            text = to_json((parts, self._links_from.pop(node.key, None)))
            node.known_checksum = int.from_bytes(sha256(text.encode()).digest()[:7])
        return node.known_checksum

    @cached_property
    def _links_from(self) -> dict[str, list[Any]]:
        links: dict[str, list[Any]] = defaultdict(list)
        for (source, kind, target, type), link in self.links.items():
            node = self.nodes[source]
            if link is None:
                links[source] += kind, target, type, None, None, None
            elif node.line and link.file == node.file:
                links[source] += kind, target, type, None, link.line - node.line, link.facts
            else:
                links[source] += kind, target, type, link.file, link.line, link.facts
        return links

    @cached_property
    def _names(self) -> str:
        return memo.digest(self.field_names.when_full)

    @cached_property
    def digest(self) -> str:
        """Of the content only. It is quick once the graph has been compared with the stored one."""
        nodes = sorted([node.digest for node in self.nodes.values() if node.labels[0] not in NOT_CONTENT])
        links = sorted(map("\0".join, self.written_links))
        content = [self.plan["format"], self.plan["record"], *nodes], links
        return blake2b(ascii(content).encode(), digest_size=16).hexdigest()

    def properties(self, node: GraphNode) -> Properties:
        place = {"plan": self.name, "key": node.key, "file": node.file and encodable(node.file), "line": node.line}
        properties = node.ours | place
        if None in properties.values():
            properties = {name: value for name, value in properties.items() if value is not None}
        properties.update(_digest=node.digest, _checksum=self.checksum(node))
        if node.nested:
            properties["_nested"] = list(node.nested)
        if node.readiness:
            properties |= _stated(node.readiness)
        if node.record is not None:
            properties["record"] = to_json(node.record)
            self.field_names.add_fields(properties, node.fields)
        return properties

    def link_details(self, key: LinkKey) -> tuple[str | None, int | None, Properties | None]:
        """Its file, its line and its facts."""
        if (link := self.links[key]) is None:
            return None, None, None
        return encodable(link.file), link.line, fact_properties(link.facts) if link.facts else None

    def link_properties(self, key: LinkKey) -> Properties:
        file, line, facts = self.link_details(key)
        return {"type": key.type} if file is None else {"type": key.type, "file": file, "line": line, **(facts or {})}


def _stated(readiness: Readiness) -> Properties:
    """A query takes an absent value for the default."""
    values = zip(_STATED_NAMES, readiness, _USUAL, strict=True)
    return {name: storable(value) for name, value, usual in values if value != usual}
