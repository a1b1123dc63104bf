"""From a plan as a reader describes it to the graph that the store should hold."""

import json
from collections import Counter
from collections.abc import Mapping
from functools import cache
from hashlib import blake2b
from os.path import relpath

from plangraph.files.values import as_word, encodable, to_json
from plangraph.model.near_ids import near_ids
from plangraph.model.plan import COMMON_LINK_KINDS, FOLLOWS, Item, Link, Missing, Plan, Ref, ResourceRef
from plangraph.store import memo
from plangraph.store.graph import SETTING, Graph, GraphNode, LinkKey
from plangraph.store.implied_order import Barrier, Node, implied_links
from plangraph.store.properties import FieldNames, Properties, fact_properties

_LONGEST_KEY = 400


def build_graph(plan: Plan, name: str, labels: tuple[str, ...], link_kinds: tuple[str, ...]) -> Graph:
    kinds = [*COMMON_LINK_KINDS, *link_kinds]
    builder = _GraphBuilder(plan, labels)
    builder.add_items()
    builder.add_resources()
    builder.add_missing(plan.missing)
    builder.add_unreadable()
    builder.add_links(kinds)
    builder.add_unread()
    builder.add_implied_order()
    properties: Properties = fact_properties(plan.facts) | {
        "format": plan.format,
        "source": encodable(str(plan.source.resolve())),
        "root": encodable(str(plan.root)),
        "record": to_json(plan.record),
        "_labels": list(labels),
        "_link_kinds": kinds,
    }
    properties["_facts"] = [name for name in properties if name[0] == "_"]
    settings = [(SETTING, name, "", memo.digest(value)) for name, value in plan.used_settings.items()]
    inputs = json.dumps(plan.inputs + settings, separators=(",", ":"))
    return Graph(name, builder.nodes, builder.links, properties, inputs, builder.field_names)


def _key(kind: str, scope: str, id: str, suffix: str = "") -> str:
    key = f"{kind}:{scope and scope.replace('%', '%25').replace('/', '%2F')}/{id}"
    if len(key) > _LONGEST_KEY:
        # An indexed value has a size limit.
        key = key[:_LONGEST_KEY] + blake2b(key.encode(), digest_size=12).hexdigest()
    return key + suffix


def _own_properties(item: Item, copy: int) -> Properties:
    ours = {"id": item.id, "type": item.type, "title": item.title, "status": item.status, "state": item.state}
    if item.facts or item.scope or copy > 1:
        ours |= fact_properties({**item.facts, "scope": item.scope or None, "copy": copy if copy > 1 else None})
    if item.wave:
        ours |= fact_properties({f"wave_{name}": value for name, value in item.wave._asdict().items()})
    return ours


class _GraphBuilder:
    def __init__(self, plan: Plan, labels: tuple[str, ...]) -> None:
        self.plan = plan
        self.nodes: dict[str, GraphNode] = {}
        self.links: dict[LinkKey, Link | None] = {}
        self.keys: dict[Ref | ResourceRef, str] = {}
        self.item_keys: dict[int, str] = {}
        """By the `id()` of each item, since several can have one `Ref`."""
        self.field_names = FieldNames()
        by_spelling = {label.lower(): (label,) for label in labels}
        # Cached, so that nodes share them.
        self.labels_of = cache(lambda kind, type: (kind, *by_spelling.get(as_word(type).replace("_", ""), ())))

    def add_items(self) -> None:
        copies: dict[Ref, int] = {}
        for item in self.plan.items:
            ref, copy = item.ref, 1
            if ref in self.keys:
                copy = copies[ref] = copies.get(ref, 1) + 1
            key = self.item_keys[id(item)] = _key("item", item.scope, item.id, f"#{copy}")
            self.keys.setdefault(ref, key)
            labels, ours = self.labels_of("Item", item.type), _own_properties(item, copy)
            self._add(GraphNode(key, labels, ours, item.file, item.line, item.record, item.nested, item.readiness))

    def add_resources(self) -> None:
        for ref, resource in self.plan.resources.items():
            key = self.keys[ref] = _key("resource", resource.type, encodable(resource.id))
            ours = {"id": encodable(resource.id), "type": resource.type, "title": resource.title}
            ours |= fact_properties(resource.facts)
            labels = self.labels_of("Resource", resource.type)
            self._add(GraphNode(key, labels, ours, resource.file, resource.line, resource.record or None))

    def add_missing(self, absent: Mapping[Ref, Missing]) -> None:
        for ref, missing in absent.items():
            key = _key("missing", ref.scope, ref.id)
            self.keys.setdefault(ref, key)
            ours = {"id": ref.id, "reason": missing.reason, "title": missing.title}
            ours |= fact_properties({"scope": ref.scope or None, "near_id": missing.near_id})
            self._add(GraphNode(key, ("Missing",), ours, missing.file, missing.line, missing.record or None))

    def add_unreadable(self) -> None:
        seen: Counter[str] = Counter()
        for problem in self.plan.unreadable:
            # From the source, not the root: the key is then the same whether the folder or the file was given.
            place = relpath(self.plan.root / problem.file, self.plan.source).replace("\\", "/")
            identity = blake2b(ascii((place, problem.cause, problem.text)).encode(), digest_size=12).hexdigest()
            seen[identity] += 1
            key = f"unreadable:{identity}#{seen[identity]}"
            ours = {"cause": encodable(problem.cause), "text": encodable(problem.text)}
            ours |= fact_properties({"advice": problem.advice})
            self._add(GraphNode(key, ("Unreadable",), ours, problem.file, problem.line))

    def add_links(self, kinds: list[str]) -> None:
        """An id that is neither an item nor known to be missing gets a `Missing` node too."""
        keys, add = self.keys, self.links.setdefault
        unknown: dict[Ref, str] = {}

        def unknown_key(end: Ref | ResourceRef) -> str:
            assert isinstance(end, Ref), "a resource is mentioned before it is linked"
            return unknown.setdefault(end, _key("missing", end.scope, end.id))

        for link in self.plan.links:
            if link.kind not in kinds:
                raise ValueError(f"the format {self.plan.format} does not declare the link kind {link.kind}")
            source = keys.get(link.source) or unknown_key(link.source)
            source = self.item_keys.get(id(link.holder), source) if link.holder else source
            target = keys.get(link.target) or unknown_key(link.target)
            add(LinkKey(source, link.kind, target, encodable(link.type)), link)
        suggestions = near_ids(list(unknown), self.plan.items)
        self.add_missing({ref: Missing("unknown", near_id=suggestions.get(ref)) for ref in unknown})

    def add_unread(self) -> None:
        for unread in self.plan.unread:
            about = [self.keys[end] if isinstance(end, Ref) else self.item_keys[id(end)] for end in unread.about]
            place = relpath(self.plan.root / unread.file, self.plan.source).replace("\\", "/")
            identity = (unread.kind, unread.name, about or place, unread.facts.get("holder"), sorted(unread.facts))
            key = f"unread:{blake2b(ascii(identity).encode(), digest_size=12).hexdigest()}"
            ours = {"kind": unread.kind, "text": encodable(unread.name)}
            ours |= fact_properties(unread.facts | {"about": about, "place": place})
            self._add(GraphNode(key, ("Unread",), ours, unread.file, unread.line))

    def add_implied_order(self) -> None:
        barriers: dict[Node, str] = {}
        seen: Counter[str] = Counter()

        def key_of(node: Node) -> str:
            return barriers[node] if isinstance(node, Barrier) else self.item_keys[id(self.plan.items[node])]

        for later, earlier in implied_links(self.plan):
            if isinstance(later, Barrier) and later not in barriers:
                # Named after the first thing that it holds for, so that an edit elsewhere leaves it alone.
                seen[name := blake2b(key_of(earlier).encode(), digest_size=12).hexdigest()] += 1
                barriers[later] = f"barrier:{name}#{seen[name]}"
                self._add(GraphNode(barriers[later], ("Barrier",), {}))
            self.links[LinkKey(key_of(later), FOLLOWS, key_of(earlier), "follows")] = None

    def _add(self, node: GraphNode) -> None:
        self.nodes[node.key] = node
        self.field_names.reserve(node.fields)
