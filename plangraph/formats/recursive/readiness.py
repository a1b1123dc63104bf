"""What counts as work in `ready`, `why` and `order`: the leaves."""

from collections import defaultdict
from typing import Any

from plangraph.files.values import as_word
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Availability, Item, Plan, Readiness

# These describe the system, so to wait for one is not to wait for the leaves below it.
_SHARED = ("Contract", "Component", "Operation")


def note_readiness(plan: Plan) -> None:
    graph = _Graph(plan)
    work = graph.open_leaves_and_their_groups()
    for item in plan.items:
        if item.state == "open":
            availability = "by-status" if item.ref in work else graph.without_work(item)
            item.readiness = Readiness(availability, holds_children=graph.holds_children(item.ref))


def _is_answered(item: Item) -> bool:
    if item.facts["kind"] != "OpenQuestion":
        return False
    status, has_answer = as_word(item.status), not {"answer", "resolution"}.isdisjoint(item.facts["has"])
    return status == "answered" or (status == "ready" and has_answer)


class _Graph:
    def __init__(self, plan: Plan) -> None:
        items = [item for item in reversed(plan.items) if item.state != "dropped"]
        self.kinds: dict[Any, str] = {item.ref: item.facts["kind"] for item in items}
        self.open = {item.ref for item in items if item.state == "open"}
        self.parents, self.children, self.needs = (defaultdict[Any, set[Any]](set) for _ in range(3))
        self.blockers = {link.source for link in plan.links if link.kind == "BLOCKS"}
        for link in plan.links:
            if link.kind == CONTAINS:
                self.parents[link.target].add(link.source)
                self.children[link.source].add(link.target)
            elif link.kind == DEPENDS_ON and link.source in self.open:
                self.needs[link.source].add(link.target)
        self.needed = set().union(*self.needs.values())

    def open_leaves_and_their_groups(self) -> set[Any]:
        found = {ref for ref in self.open if self._is_leaf(ref)}
        pending = list(found)
        while pending:
            above = (self.parents[pending.pop()] & self.open) - found
            groups = [ref for ref in above if self.kinds[ref] not in _SHARED or ref not in self.needed]
            found.update(groups)
            pending += groups
        return found

    def without_work(self, item: Item) -> Availability:
        """Such a node holds others up only if it blocks them, or if they need it and it is not Ready."""
        if _is_answered(item):
            return "settled"
        is_awaited = item.ref in self.needed and as_word(item.status) != "ready"
        return "not-work" if is_awaited or item.ref in self.blockers else "settled"

    def holds_children(self, ref: Any) -> bool:
        """A change's leaves wait for what it waits for, unless it shares one with another change or waits for one."""
        return self.kinds.get(ref) == "ChangeSpec" and not any(
            child in self.needs[ref] or self._count("ChangeSpec", self.parents[child]) > 1
            for child in self.children[ref]
        )

    def _is_leaf(self, ref: Any) -> bool:
        if self.kinds[ref] == "ChangeSpec":
            return not self._count("InteractionSpec", self.children[ref])
        return self.kinds[ref] in ("InteractionSpec", "MigrationSpec")

    def _count(self, kind: str, refs: set[Any]) -> int:
        return sum(self.kinds.get(ref) == kind for ref in refs)
