"""A plan as the nodes and relationships that the store should hold."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b, sha256
from os.path import relpath
from typing import Any, NamedTuple

from plangraph.files.values import as_word, encodable, to_json
from plangraph.model.plan import COMMON_LINK_KINDS, FOLLOWS, Link, Missing, Plan, Readiness, Ref, ResourceRef
from plangraph.store import memo
from plangraph.store.implied_order import Barrier, Node, implied_links
from plangraph.store.near_ids import near_ids
from plangraph.store.properties import FieldNames, Properties, fact_properties, storable

SETTING = "setting"
"""Among a graph's inputs, this stands in place of a method of the disk."""
_LONGEST_KEY = 400
_USUAL = Readiness()


class GraphNode(NamedTuple):
    labels: tuple[str, ...]
    core: Properties
    """plangraph's own properties, with `_digest` and `_checksum`."""
    readiness: Readiness | None
    record: Mapping[str, Any] | None
    field_names: FieldNames

    @property
    def properties(self) -> Properties:
        """All of them. They are made on demand, since after an edit few nodes are written."""
        properties = self.core | _stated(self.readiness) if self.readiness else self.core.copy()
        if self.record is not None:
            properties["record"] = to_json(self.record)
            self.field_names.add_fields(properties, _own_fields(self.record, self.core.get("_nested")))
        return properties


class LinkKey(NamedTuple):
    source: str
    kind: str
    target: str
    type: str


@dataclass
class Graph:
    nodes: dict[str, GraphNode]
    links: dict[LinkKey, Link | None]
    """An implied link is None, since no line of a file states it."""
    plan: Properties
    digest: str
    """A digest of the content only. It does not change when lines move."""
    inputs: str

    def link_properties(self, key: LinkKey) -> Properties:
        if (link := self.links[key]) is None:
            return {"type": key.type}
        return {"type": key.type, "file": encodable(link.file), "line": link.line, **fact_properties(link.facts)}


def build_graph(plan: Plan, name: str, labels: tuple[str, ...], link_kinds: tuple[str, ...]) -> Graph:
    builder = _GraphBuilder(plan, name, labels)
    builder.add_items()
    builder.add_resources()
    builder.add_missing()
    builder.add_unreadable()
    links = builder.links((*COMMON_LINK_KINDS, *link_kinds))
    record = to_json(plan.record)
    content = [plan.format, record, *sorted(node.core["_digest"] for node in builder.nodes.values())]
    digest = blake2b(ascii((content, sorted(map("\0".join, links)))).encode(), digest_size=16).hexdigest()
    # After the digest: a stray file beside the plan is no new revision, and nor is a line that moved.
    builder.add_unread()
    links |= dict.fromkeys(builder.implied_order())
    properties: Properties = {
        "format": plan.format,
        "source": encodable(str(plan.source.resolve())),
        "root": encodable(str(plan.root)),
        "record": record,
        "_labels": list(labels),
        "_link_kinds": [*COMMON_LINK_KINDS, *link_kinds],
    }
    _add_checksums(builder.nodes, links, builder.field_names)
    settings = [(SETTING, name, "", memo.digest(value)) for name, value in plan.used_settings.items()]
    inputs = json.dumps(plan.inputs + settings, separators=(",", ":"))
    properties = fact_properties(plan.facts) | properties
    properties["_facts"] = [name for name in properties if name[0] == "_"]
    return Graph(builder.nodes, links, properties, digest, inputs)


def _add_checksums(nodes: Mapping[str, GraphNode], links: Mapping[LinkKey, Link | None], names: FieldNames) -> None:
    """`_checksum` covers all of a node and its links, but stays the same when they move in their file together."""
    links_from: defaultdict[str, list[LinkKey]] = defaultdict(list)
    for link_key in links:
        links_from[link_key.source].append(link_key)
    named = memo.digest(names.when_full)
    for key, (labels, core, readiness, record, _) in nodes.items():
        file, line = core.get("file"), core.get("line")
        nested = "_nested" in core and (core["_nested"], record)
        parts = [core["_digest"], labels, file, line is None, nested, readiness and [*readiness], named]
        for link_key in links_from.pop(key, ()):
            parts.append(link_key[1:])
            if link := links[link_key]:
                parts += link.file, link.facts, link.line - (line if line and link.file == file else 0)
        core["_checksum"] = int.from_bytes(sha256(to_json(parts).encode()).digest()[:7])


def _stated(readiness: Readiness) -> Properties:
    """A query takes an absent value for the default."""
    values = zip(Readiness._fields, readiness, _USUAL, strict=True)
    return {f"_{name}": storable(value) for name, value, usual in values if value != usual}


def _own_fields(record: Mapping[str, Any], nested: Collection[str] | None) -> Mapping[str, Any]:
    return {field: value for field, value in record.items() if field not in nested} if nested else record


def _key(kind: str, scope: str, id: str, suffix: str = "") -> str:
    key = f"{kind}:{scope.replace('%', '%25').replace('/', '%2F')}/{id}"
    if len(key) > _LONGEST_KEY:
        # An indexed value has a size limit.
        key = key[:_LONGEST_KEY] + blake2b(key.encode(), digest_size=12).hexdigest()
    return key + suffix


class _GraphBuilder:
    def __init__(self, plan: Plan, name: str, labels: tuple[str, ...]) -> None:
        self.plan = plan
        self.name = name
        self.nodes: dict[str, GraphNode] = {}
        self.keys: dict[Ref | ResourceRef, str] = {}
        self.item_keys: dict[int, str] = {}
        """By the `id()` of each item, since several can have one `Ref`."""
        self.field_names = FieldNames()
        by_spelling = {label.lower(): (label,) for label in labels}
        # Cached, so that nodes share them.
        self.labels_of = cache(lambda kind, type: (kind, *by_spelling.get(as_word(type).replace("_", ""), ())))
        self.as_list = cache(list[str])

    def add_items(self) -> None:
        copies: dict[Ref, int] = {}
        for item in self.plan.items:
            ref = item.ref
            copy = copies[ref] = copies.get(ref, 0) + 1
            key = self.item_keys[id(item)] = _key("item", item.scope, item.id, f"#{copy}")
            self.keys.setdefault(ref, key)
            ours = {"id": item.id, "type": item.type, "title": item.title, "status": item.status, "state": item.state}
            facts = {**item.facts, "scope": item.scope or None, "copy": copy if copy > 1 else None}
            if item.wave:
                facts |= {f"wave_{name}": value for name, value in item.wave._asdict().items()}
            ours |= fact_properties(facts)
            labels = self.labels_of("Item", item.type)
            self._add(key, labels, ours, item.file, item.line, item.record, item.nested, item.readiness)

    def add_resources(self) -> None:
        for ref, resource in self.plan.resources.items():
            key = self.keys[ref] = _key("resource", resource.type, encodable(resource.id))
            ours = {"id": encodable(resource.id), "type": resource.type, "title": resource.title}
            labels = self.labels_of("Resource", resource.type)
            facts = fact_properties(resource.facts)
            self._add(key, labels, ours | facts, resource.file, resource.line, resource.record or None)

    def add_missing(self) -> None:
        ends = (end for link in self.plan.links for end in (link.source, link.target) if end not in self.keys)
        unknown = {end: Missing("unknown") for end in ends if isinstance(end, Ref) and end not in self.plan.missing}
        suggestions = near_ids(list(unknown), self.plan.items)
        for ref, missing in (self.plan.missing | unknown).items():
            key = _key("missing", ref.scope, ref.id)
            self.keys.setdefault(ref, key)
            ours = {"id": ref.id, "reason": missing.reason, "title": missing.title}
            facts = fact_properties({"scope": ref.scope or None, "near_id": missing.near_id or suggestions.get(ref)})
            self._add(key, ("Missing",), ours | facts, missing.file, missing.line, missing.record or None)

    def add_unreadable(self) -> None:
        seen: Counter[str] = Counter()
        for problem in self.plan.unreadable:
            # From the source, not the root: the key is then the same whether the folder or the file was given.
            place = relpath(self.plan.root / problem.file, self.plan.source).replace("\\", "/")
            identity = blake2b(ascii((place, problem.cause, problem.text)).encode(), digest_size=12).hexdigest()
            seen[identity] += 1
            ours = {"cause": encodable(problem.cause), "text": encodable(problem.text)}
            self._add(f"unreadable:{identity}#{seen[identity]}", ("Unreadable",), ours, problem.file, problem.line)

    def add_unread(self) -> None:
        for unread in self.plan.unread:
            about = [self.keys[end] if isinstance(end, Ref) else self.item_keys[id(end)] for end in unread.about]
            place = relpath(self.plan.root / unread.file, self.plan.source).replace("\\", "/")
            identity = (unread.kind, unread.name, about or place, unread.facts.get("holder"), sorted(unread.facts))
            key = f"unread:{blake2b(ascii(identity).encode(), digest_size=12).hexdigest()}"
            ours = {"kind": unread.kind, "text": encodable(unread.name)}
            facts = fact_properties(unread.facts | {"about": about, "place": place})
            self._add(key, ("Unread",), ours | facts, unread.file, unread.line)

    def implied_order(self) -> list[LinkKey]:
        """Adds the barriers, and returns the links."""
        barriers: dict[Node, str] = {}
        seen: Counter[str] = Counter()

        def key_of(node: Node) -> str:
            return barriers[node] if isinstance(node, Barrier) else self.item_keys[id(self.plan.items[node])]

        links = []
        for later, earlier in implied_links(self.plan):
            if isinstance(later, Barrier) and later not in barriers:
                # Named after the first thing that it holds for, so that an edit elsewhere leaves it alone.
                seen[name := blake2b(key_of(earlier).encode(), digest_size=12).hexdigest()] += 1
                barriers[later] = f"barrier:{name}#{seen[name]}"
                self._add(barriers[later], ("Barrier",), {}, None, None)
            links.append(LinkKey(key_of(later), FOLLOWS, key_of(earlier), "follows"))
        return links

    def links(self, kinds: tuple[str, ...]) -> dict[LinkKey, Link | None]:
        links: dict[LinkKey, Link | None] = {}
        for link in self.plan.links:
            if link.kind not in kinds:
                raise ValueError(f"the format {self.plan.format} does not declare the link kind {link.kind}")
            source = (link.holder and self.item_keys.get(id(link.holder))) or self.keys[link.source]
            links.setdefault(LinkKey(source, link.kind, self.keys[link.target], encodable(link.type)), link)
        return links

    def _add(
        self,
        key: str,
        labels: tuple[str, ...],
        ours: Properties,
        file: str | None,
        line: int | None,
        record: Mapping[str, Any] | None = None,
        nested: tuple[str, ...] = (),
        readiness: Readiness | None = None,
    ) -> None:
        own = None
        if record is not None:
            own = to_json(fields := _own_fields(record, nested))
            self.field_names.reserve(fields)
        content = blake2b(ascii((key, ours, own)).encode(), digest_size=7).digest()
        ours.update(plan=self.name, key=key, file=file and encodable(file), line=line)
        core = {name: value for name, value in ours.items() if value is not None} if None in ours.values() else ours
        core["_digest"] = int.from_bytes(content)
        if nested:
            core["_nested"] = self.as_list(nested)
        self.nodes[key] = GraphNode(labels, core, readiness, record, self.field_names)
