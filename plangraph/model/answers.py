"""The answers to the questions that can be asked of a plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from types import MappingProxyType
from typing import Literal

from plangraph.model.results import Listing, Notice

Relation = Literal["waits_for", "part_of", "contains", "follows"]
Obstruction = Literal["dependency-cycle", "hierarchy-cycle", "deadlock", "missing", "deleted", "cancelled", "external"]
Cause = Obstruction | Literal["open-work", "open-question", "parked", "not-work", "left-out", "ready", "done"]
LeftOut = Literal["started", "other-status", "blocked", "parked", "parent-finished", "not-work", "other-tag"]
"""Why an item that nothing holds cannot be taken."""
Standing = Literal["done", "ready", "in_progress", "waiting", "parked", "stuck", "dropped"]
"""cypher/common/steps/standing.cypher says what each means."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    plan: str = field(default="", compare=False)
    root: Path = field(default=Path(), compare=False)
    """The folder that every `file` is relative to."""
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    """What the answer could not take into account."""


@dataclass(frozen=True, slots=True)
class ItemInfo:
    """An id that is not in the plan has no other values."""

    id: str
    title: str | None
    type: str | None
    status: str | None
    file: str | None
    line: int | None


@dataclass(frozen=True, slots=True)
class Work(ItemInfo):
    hours: float | None


@dataclass(frozen=True, slots=True, eq=False)
class ReadyWork(Work):
    """It is equal to the same `Work` in another answer."""

    priority: str | None
    assignee: str | None
    """Several are separated by commas."""
    unblocks: int | None
    """How many open items wait on it, directly or not. None far down a list where counting would take too long."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Work) and all(getattr(self, f.name) == getattr(other, f.name) for f in fields(Work))

    __hash__ = Work.__hash__


@dataclass(frozen=True, slots=True)
class Conflict:
    """An item that was not taken, since `writer` also writes the file at `path`."""

    id: str
    path: str
    writer: str


class Ready(Listing[ReadyWork]):
    total: int = 0
    """How many items the list would have without `limit`."""
    unordered: int = 0
    """How many open items cannot be ordered as the plan stands. Parked ones are not counted."""
    left_out: Mapping[LeftOut, int] = MappingProxyType({})
    """How many more items `all=True` would list, by reason."""
    conflicts: tuple[Conflict, ...] | None = None
    """With `together`, the items that it passed over."""
    without_files: tuple[str, ...] | None = None
    """With `together`, the ids in the list that name no files, so that a conflict would not be seen."""


@dataclass(frozen=True, slots=True)
class ChainLink(ItemInfo):
    link: Relation
    """How the previous item relates to this one."""


@dataclass(frozen=True)
class Why(Answer):
    item: ItemInfo
    cause: Cause
    chain: tuple[ChainLink, ...]
    """The steps from the item to the root cause, without the item itself."""
    loop: tuple[str, ...]
    """The ids of the loop in which the chain ends."""
    near_id: str | None
    """What a missing id probably means."""
    also: tuple[ItemInfo, ...]
    """What else the item itself waits for."""
    left_out: LeftOut | None = None
    """Why `ready` does not offer the item in which the chain ends."""


@dataclass(frozen=True, slots=True)
class Waiter(ItemInfo):
    distance: int
    holds: Literal["start", "finish"]
    link: Relation
    via: str


@dataclass(frozen=True)
class Impact(Answer):
    item: ItemInfo
    waiters: tuple[Waiter, ...]


@dataclass(frozen=True, slots=True)
class Unordered(ItemInfo):
    cause: Obstruction | Literal["parked", "not-work", "held"]


@dataclass(frozen=True)
class Order(Answer):
    waves: tuple[tuple[Work, ...], ...]
    critical_path: tuple[Work, ...]
    hours: float | None
    """The length of the critical path, or None when the work has no estimates."""
    unordered: tuple[Unordered, ...]


@dataclass(frozen=True, slots=True)
class Progress(ItemInfo):
    is_parent: bool
    work: Mapping[Standing, int]
    """The work below the item or, if it is no parent, the item itself."""


@dataclass(frozen=True, slots=True)
class Blocker(ItemInfo):
    cause: Obstruction | Literal["open-work", "left-out", "parked", "not-work"]
    in_progress: bool
    unblocks: int


@dataclass(frozen=True)
class Status(Answer):
    work: Mapping[Standing, int]
    """How many items have each standing. A parent is not counted while its work is in its children."""
    progress: tuple[Progress, ...]
    """For each top-level item."""
    blockers: tuple[Blocker, ...]
    """The three on which the most open items wait."""
    critical_path: tuple[Work, ...]
    hours: float | None
    verdict: Literal["pass", "fail"]
    findings: Mapping[str, int]
    """The open ones by severity, then any `waived` and `baselined`."""
    skipped_rules: tuple[str, ...]
