"""The links that Beads' dependencies and dotted ids stand for."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from plangraph.files.records import required_id
from plangraph.files.values import Record, as_text, as_word, to_json
from plangraph.model.link_words import MEANINGS, folded
from plangraph.model.plan import CONTAINS, DEPENDS_ON, RELATES_TO, Link, Plan, Ref
from plangraph.model.spelling import mistyped

_BLOCKING = ("blocks", "conditional-blocks")
# Words that people use for a link that orders work, each with the type that bd has for it.
_LOOK_ALIKES = {
    **{word: "blocks" for word, meaning in MEANINGS.items() if meaning in ("depends_on", "blocks")},
    **{word: "parent-child" for word, meaning in MEANINGS.items() if meaning in ("parent", "children")},
    **{folded(type): type for type in (*_BLOCKING, "parent-child", "waits-for")},
    "blocker": "blocks",
}


@lru_cache(maxsize=256)
def _type_of(written: str) -> str:
    """Cached, so that links share it. To Beads, `parent_child` is just another word."""
    return written.lower() or "blocks"


class Links:
    """Collects the dependencies. Some of them mean other links, which are known only once all issues are."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self._ref = cache(Ref)
        self._links: list[Link] = []
        self._gates: list[tuple[Link, dict[str, Any]]] = []

    def add(self, id: str, dependency: Record, file: str, line: int) -> None:
        key = "id" if "id" in dependency and "depends_on_id" not in dependency else "depends_on_id"
        if (other := required_id(dependency, key, f"a dependency of {id}", file, self.plan)) is None:
            return
        written = as_text(dependency.get("type") or dependency.get("dependency_type"))
        type, source, target = _type_of(written), self._ref(id), self._ref(other)
        if type == "parent-child":
            self._links.append(Link(target, CONTAINS, source, type, file, line))
        elif type == "waits-for":
            gate = Link(source, DEPENDS_ON, target, type, file, line)
            self._gates.append((gate, self._metadata(dependency, gate)))
        elif type in _BLOCKING:
            self._links.append(Link(source, DEPENDS_ON, target, type, file, line))
        else:
            self._links.append(Link(source, RELATES_TO, target, written, file, line))

    def finish(self) -> None:
        """Add the links to the plan."""
        self._note_look_alikes()
        groups = list(self._dotted_children())
        alternatives = self._expand_gates()
        links = self._links + self._without_false_loops(alternatives)
        # bd only groups by id, so a group that would never finish is no hierarchy.
        stuck = self._never_finished(links + groups) if groups else set()
        links += [replace(link, kind=RELATES_TO) if link.source in stuck else link for link in groups]
        for link in links:
            self.plan.link(link)

    def _metadata(self, dependency: Record, link: Link) -> dict[str, Any]:
        metadata = dependency.get("metadata") or {}
        if isinstance(metadata, str):
            with suppress(ValueError, RecursionError):
                metadata = json.loads(metadata) or {}
        if isinstance(metadata, dict):
            return metadata
        cause = f"the 'metadata' of a dependency of {link.source.id} is not a JSON object"
        self.plan.cannot_read(link.file, link.line, cause, to_json(metadata))
        return {}

    def _note_look_alikes(self) -> None:
        """bd takes any word as a type, and orders nothing by it. It does no harm beside a real link or a tombstone."""
        types = {link.type for link in self._links if link.kind == RELATES_TO}
        meant = {type: _LOOK_ALIKES[word] for type in types if (word := mistyped(folded(type), [*_LOOK_ALIKES]))}
        real = {(link.source, link.kind, link.target) for link in self._links} if meant else set()
        for link in self._links if meant else ():
            if link.type in meant and link.target not in self.plan.missing:
                twins = {(link.source, DEPENDS_ON, link.target), (link.target, CONTAINS, link.source)}
                if real.isdisjoint(twins):
                    self.plan.mistyped_link(link, meant[link.type])

    def _dotted_children(self) -> Iterator[Link]:
        if not (dotted := [item for item in self.plan.items if "." in item.id]):
            return
        known = {item.id for item in self.plan.items} | {ref.id for ref in self.plan.missing}
        have_parents = {link.target for link in self._links if link.kind == CONTAINS}
        for item in dotted:
            parent, _, number = item.id.rpartition(".")
            if number.isdigit() and parent in known and item.ref not in have_parents:
                yield Link(Ref(parent), CONTAINS, item.ref, "dotted-id", item.file, item.line)

    def _expand_gates(self) -> list[list[Link]]:
        """A `waits-for` waits for the target's children. Returns the links of each gate that any one child opens."""
        if not self._gates:
            return []
        statuses: dict[Any, str] = {item.ref: as_word(item.status) for item in reversed(self.plan.items)}
        children = defaultdict(list)
        for link in self._links:
            if link.kind == CONTAINS:
                children[link.source].append(link.target)
        alternatives = []
        for gate, metadata in self._gates:
            waits_for_target = metadata.get("also_blocks") is True or gate.target not in statuses
            self._links.append(gate if waits_for_target else replace(gate, kind=RELATES_TO))
            others = [child for child in children.get(gate.target, ()) if child != gate.source]
            links = [replace(gate, target=child, facts={"via": gate.target.id}) for child in others]
            if metadata.get("gate") != "any-children":
                self._links += links
            elif all(statuses.get(child) != "closed" for child in others):
                alternatives.append(links)
        return alternatives

    def _without_false_loops(self, alternatives: list[list[Link]]) -> list[Link]:
        """Where one child is enough and some child can finish, the gate does not wait for those that cannot."""
        while True:
            links = [link for gate in alternatives for link in gate]
            stuck = self._never_finished(self._links + links) if links else set()
            fewer = [[link for link in gate if link.target not in stuck] or gate for gate in alternatives]
            if sum(map(len, fewer)) == len(links):
                return links
            alternatives = fewer

    def _never_finished(self, links: Iterable[Link]) -> set[Any]:
        """The open issues that these links put in a loop, or behind one."""
        unfinished = {item.ref for item in self.plan.items if item.state == "open"}
        events: TopologicalSorter[tuple[str, Any]] = TopologicalSorter()
        for issue in unfinished:
            events.add(("finish", issue), ("start", issue))
        for link in links:
            if link.source in unfinished and link.target in unfinished:
                if link.kind == DEPENDS_ON:
                    events.add(("start", link.source), ("finish", link.target))
                elif link.kind == CONTAINS:
                    events.add(("start", link.target), ("start", link.source))
                    events.add(("finish", link.source), ("finish", link.target))
        with suppress(CycleError):  # the sorter still gives all that lies before the loops
            events.prepare()
        while happening := events.get_ready():
            events.done(*happening)
            unfinished.difference_update(issue for event, issue in happening if event == "finish")
        return unfinished
