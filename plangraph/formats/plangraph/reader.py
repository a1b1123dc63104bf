"""Reading the nodes and edges of a plan in plangraph's own format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, cast, get_args

from plangraph.files.node_file import EDGE_KEYS, NODE_KEYS, WAVE_KEYS, has_items
from plangraph.files.records import records_under, required_id
from plangraph.files.source import Source
from plangraph.files.unread_fields import resemblance
from plangraph.files.values import Record, as_id, as_list, as_text, as_word
from plangraph.formats.plangraph import item_lists
from plangraph.formats.plangraph.link_fields import LinkFields
from plangraph.model import limits
from plangraph.model.errors import PlangraphError
from plangraph.model.link_words import Meaning, meaning_of, sounds_like_a_link
from plangraph.model.plan import (
    CONTAINS,
    LINK_MEANINGS,
    RELATES_TO,
    Facts,
    Item,
    Link,
    Missing,
    Plan,
    Ref,
    State,
    Wave,
)
from plangraph.model.unread import KnownKeys, Unread

STATUSES: dict[State, tuple[str, ...]] = {
    "done": ("done", "complete", "completed", "finished", "closed"),
    "dropped": ("dropped", "cancelled", "canceled"),
}
_STATES = {status: state for state, statuses in STATUSES.items() for status in statuses}
_NODE_SPELLINGS: dict[str, Meaning] = {meaning: meaning for meaning in LINK_MEANINGS} | {"edges": "edges"}
_WAVE = re.compile(r"(?:wave\s*)?([0-9]{1,9}(?:\.[0-9]{1,9})?)", re.IGNORECASE)
_ADDRESS_OR_PACKAGE = re.compile(r"https?://\S+|@?\w[\w./-]*")
_LINK_KEYS = {"parent", "depends_on"}
_TOP_SPELLINGS: dict[str, Meaning] = {"nodes": "nodes", "edges": "edges"}
_EDGE_TYPES = KnownKeys(
    (), {"depends_on": "depends_on", "blocks": "blocks", "contains": "children", "parent": "parent"}
)


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    document, file = source.document(plan.source, plan), source.name_of(plan.source)
    if not isinstance(document, Record) or not item_lists(document):
        raise PlangraphError("this is not a plan in plangraph's format: it has no list of 'nodes'", file)
    _Reader(plan, file, _is_export(document)).read(document)


def _is_export(document: Record) -> bool:
    """An export has all its links in `edges`. Its other fields are data, whatever they are called."""
    nodes, edges = document.get("nodes"), document.get("edges")
    if not (isinstance(nodes, list) and isinstance(edges, list) and "name" in document):
        return False
    return all(isinstance(edge, Record) and "type" in edge for edge in edges) and all(
        isinstance(node, Record) and node.get("state") in get_args(State) and not node.keys() & _LINK_KEYS
        for node in nodes
    )


def _wave_of(node: Record, scope: str) -> Wave | None:
    """A value that is no number stays data."""
    if (match := _WAVE.fullmatch(as_text(node.get("wave")))) is None:
        return None
    group = as_text(node.get("wave_group")) or scope
    return Wave(group, float(match[1]), f"wave {match[1]}", node.get("wave_is_ordered") is not False)


@dataclass
class _Reader:
    plan: Plan
    file: str
    is_export: bool
    nodes: list[tuple[Item, Record]] = field(default_factory=list)
    ids: set[str] = field(default_factory=set)
    known_keys: dict[tuple[str, ...], KnownKeys] = field(default_factory=dict)

    def read(self, document: Record) -> None:
        plan, file = self.plan, self.file
        lists = ["nodes"] if self.is_export else item_lists(document)
        edges = [key for key in document if meaning_of(key) == "edges"]
        for key in lists:
            for node in records_under(document, key, file, plan):
                self._add(node, None)
        for entry in records_under(document, "missing", file, plan):
            self._add_missing(entry)
        links = LinkFields(plan, file, self.ids)
        for item, node in self.nodes:
            self._note_other_keys(item, node, [] if self.is_export else links.read(item, node))
        links.finish()
        for key in edges:
            for edge in records_under(document, key, file, plan):
                self._link_edge(edge)
        taken = (*lists, *edges, "missing")
        plan.name = as_id(document.get("name"))
        plan.record = {key: value for key, value in document.items() if key not in taken}
        plan.facts.update(
            file=file, keys=[key for key, value in plan.record.items() if not self._lists_other_things(value)]
        )
        plan.check_keys_of("the plan", document, self._known(taken, _TOP_SPELLINGS), file)

    def _lists_other_things(self, value: Any) -> bool:
        """Web addresses or libraries, which are no edges whatever their key is."""
        names = value if isinstance(value, list) else []
        return bool(names) and all(
            isinstance(name, str) and _ADDRESS_OR_PACKAGE.fullmatch(name) and not self._names_items(name)
            for name in names
        )

    def _names_items(self, name: str) -> bool:
        """`api-db` and `api-to-db` may be edges."""
        joints = [joint.start() for joint in re.finditer("[-_./]", name[: limits.ID_LENGTH + 1])]
        starts, ends = (name[:joint] for joint in joints), (name[joint + 1 :] for joint in joints)
        return name in self.ids or not (self.ids.isdisjoint(starts) or self.ids.isdisjoint(ends))

    def _add(self, node: Record, parent: Item | None) -> None:
        what = f"a node under {parent.id}" if parent else "a node"
        if (id := required_id(node, "id", what, self.file, self.plan)) is None:
            return
        scope = as_text(node.get("id_scope")) or (parent.scope if parent else "")
        item = Item(id, as_text(node.get("type")), self.file, node.line, scope=scope, record=node)
        item.title, item.status = as_text(node.get("title")), as_text(node.get("status"))
        declared = as_word(node.get("state"))
        implied = _STATES.get(as_word(item.status) or declared, "open")
        item.state = cast(State, declared) if declared in get_args(State) else implied
        item.wave = _wave_of(node, scope)
        self.plan.add(item)
        self._add_files(item, node)
        self.nodes.append((item, node))
        self.ids.add(id)
        if parent:
            self.plan.link(Link(parent.ref, CONTAINS, item.ref, "contains", self.file, node.line))
        for key, value in () if self.is_export else node.items():
            if (meaning := meaning_of(key)) == "children" or (meaning == "nodes" and has_items(value)):
                children = [entry for entry in as_list(value) if isinstance(entry, Record)]
                item.nested += (key,) if children else ()
                for child in children:
                    self._add(child, item)

    def _add_files(self, item: Item, node: Record) -> None:
        """Anything but text stays data."""
        for entry, line in node.entries("files") if "files" in node else ():
            if isinstance(entry, str):
                for path in entry.split(",") if entry is node["files"] else [entry]:
                    self.plan.writes(item, path, line)

    def _add_missing(self, entry: Record) -> None:
        if id := required_id(entry, "id", "an entry in 'missing'", self.file, self.plan):
            deleted = as_word(entry.get("reason")) == "deleted"
            absent = Missing("deleted" if deleted else "external", self.file, entry.line, as_id(entry.get("title")))
            self.plan.missing[Ref(id, as_text(entry.get("id_scope")))] = absent
            self.ids.add(id)

    def _note_other_keys(self, item: Item, node: Record, taken: list[str]) -> None:
        # Properties would not show a field that is null or holds an object.
        others = [key for key in node if key not in NODE_KEYS and key not in taken]
        item.facts["keys"] = others or None
        renamed = (key for key in others if key.startswith("field_"))
        taken += WAVE_KEYS if item.wave else ()
        self.plan.check_keys(item, self._known((*NODE_KEYS, *taken, *renamed), _NODE_SPELLINGS))

    def _link_edge(self, edge: Record) -> None:
        start = required_id(edge, "from", "an edge", self.file, self.plan)
        if start is None or (end := required_id(edge, "to", "an edge", self.file, self.plan)) is None:
            return
        written = as_text(edge.get("type")) or "depends_on"
        is_read = not self.is_export or as_word(written) in ("depends_on", "contains")
        kind, backwards = LINK_MEANINGS.get(meaning_of(written) if is_read else None, (RELATES_TO, False))
        type = as_text(edge.get("as")) or (written if kind == RELATES_TO else as_word(written))
        facts: Facts = {"record": edge} if edge.keys() - EDGE_KEYS else {}
        if "as" in edge:
            facts["renamed"] = True
        near, far = Ref(start, as_text(edge.get("from_scope"))), Ref(end, as_text(edge.get("to_scope")))
        source, target = (far, near) if backwards else (near, far)
        self.plan.link(link := Link(source, kind, target, type, self.file, edge.line, facts))
        if kind == RELATES_TO and "as" not in edge:
            self._note_type(link)
        elif "type" not in edge:
            self._note_type_under_another_key(link, edge)
        if "record" in facts:
            name = f"the edge from {start} to {end}"
            self.plan.check_keys_of(name, edge, self._known(tuple(EDGE_KEYS), _TOP_SPELLINGS), self.file)

    def _note_type(self, link: Link) -> None:
        near = resemblance(link.type, _EDGE_TYPES)
        near = near if near and near.meaning in LINK_MEANINGS else None
        if near and not self.is_export:
            self.plan.mistyped_link(link, near.spelling)
        elif near or (sounds_like_a_link(link.type) and not self.is_export):
            # It orders nothing, and is reported like a field that names its ends.
            record = Record({link.type: [link.source.id, link.target.id]})
            record.line = link.line
            self.plan.check_keys_of("an edge", record, self._known((), {}), self.file)

    def _note_type_under_another_key(self, link: Link, edge: Record) -> None:
        """`kind: blocks` would leave the default, which runs the other way."""
        for key in edge.keys() - EDGE_KEYS:
            if isinstance(edge[key], str) and meaning_of(edge[key]) in ("blocks", "children", "parent"):
                ends = cast(tuple[Ref, Ref], (link.source, link.target))
                facts = {"holder": f"the edge from {link.source.id} to {link.target.id}", "spelling": "type"}
                self.plan.unread.append(Unread("field", key, self.file, link.line, ends, facts))

    def _known(self, own: tuple[str, ...], spellings: Mapping[str, Meaning]) -> KnownKeys:
        """One for all records with the same keys, so that each key is looked up once."""
        if own not in self.known_keys:
            self.known_keys[own] = KnownKeys(set(own), {} if self.is_export else spellings, self.is_export)
        return self.known_keys[own]
