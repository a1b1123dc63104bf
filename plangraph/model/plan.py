"""A plan as a reader describes it, before it is stored or judged.

`facts` are what a reader noticed beyond the record's own fields. Each is stored as a property with `_` before its name.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from plangraph.model import limits
from plangraph.model.errors import PlangraphError
from plangraph.model.unread import KeyedRecord, KnownKeys, Unread

State = Literal["open", "done", "dropped"]
Facts = dict[str, Any]
Availability = Literal[
    "by-status", "available", "started", "other-status", "blocked", "parked", "parent-finished", "not-work", "settled"
]
"""cypher/common/steps/availability.cypher says what each means."""

CONTAINS = "CONTAINS"
DEPENDS_ON = "DEPENDS_ON"
RELATES_TO = "RELATES_TO"
COMMON_LINK_KINDS = (CONTAINS, DEPENDS_ON, RELATES_TO)
WRITES = "WRITES"
CITES = "CITES"
FOLLOWS = "FOLLOWS"
"""Implied order. It is worked out from `Plan.follows`, and does not count among the plan's links."""
LINK_MEANINGS: dict[Any, tuple[str, bool]] = {
    "depends_on": (DEPENDS_ON, False),
    "blocks": (DEPENDS_ON, True),
    "children": (CONTAINS, False),
    "parent": (CONTAINS, True),
}
"""For a field or a column: its kind of link, and whether that runs from the item that is named to the one naming it."""


class Ref(NamedTuple):
    """Refers to the first item with this id in this scope or, if there is none, to a `Missing` node."""

    id: str
    scope: str = ""


class ResourceRef(NamedTuple):
    # The third field keeps it from ever being equal to a Ref.
    id: str
    type: str
    is_resource: bool = True


class Readiness(NamedTuple):
    """What a format says about taking up an open item. The questions use it, and it is no part of a revision."""

    availability: Availability = "by-status"
    not_before: float = 0.0
    """Until then it is parked. In seconds since 1970."""
    rank: tuple[float, ...] = ()
    """`ready` sorts by this, and then by id. Without one, it sorts by priority and place."""
    holds_children: bool = False
    """Its children wait for what it waits for, although that is not the rule in its format."""
    is_optional: bool = False
    """Its parent can finish without it, and what follows it does not wait for it. A dependency on it still holds."""
    priority: str | None = None
    assignee: str | None = None
    """These two are for a format in which the usual fields mean something else. The empty text is no value."""


class Wave(NamedTuple):
    """The plan's claim that an item runs at the same time as the others with this group and number."""

    group: str
    """Only waves of one group are compared: a phase, a feature, a document."""
    number: float
    name: str
    """For messages, such as "wave 2"."""
    is_ordered: bool = True
    """Whether a prerequisite has to be in an earlier wave."""


@dataclass(slots=True)
class Item:
    id: str
    type: str
    file: str
    line: int
    title: str = ""
    status: str = ""
    state: State = "open"
    scope: str = ""
    record: Mapping[str, Any] = field(default_factory=dict)
    nested: tuple[str, ...] = ()
    """Fields of the record that hold other items. They stay in `record`, but a change in them is not this item's."""
    facts: Facts = field(default_factory=dict)
    readiness: Readiness | None = None
    """A reader gives this for all its open items, or for none."""
    wave: Wave | None = None

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.scope)


@dataclass(slots=True)
class Resource:
    """Something that a plan mentions and that is not work: a file, a policy."""

    id: str
    type: str
    file: str | None = None
    line: int | None = None
    title: str | None = None
    record: Mapping[str, Any] = field(default_factory=dict)
    facts: Facts = field(default_factory=dict)


@dataclass(slots=True)
class Missing:
    """What a reader knows about an id that is not an item. Any other id that a link names is `unknown`."""

    reason: Literal["unknown", "deleted", "external"]
    file: str | None = None
    line: int | None = None
    title: str | None = None
    record: Mapping[str, Any] = field(default_factory=dict)
    near_id: str | None = None
    """The id that was probably meant."""


@dataclass(slots=True)
class Link:
    source: Ref | ResourceRef
    kind: str
    """The relationship's type in the graph: a common one, or one of the format's `link_kinds`."""
    target: Ref | ResourceRef
    type: str
    """The link's type as the file spells it."""
    file: str
    line: int
    facts: Facts | None = None
    holder: Item | None = None
    """The item at its source, for a link that belongs to that one even if an earlier item has the same id."""


@dataclass(slots=True)
class Unreadable:
    file: str
    line: int
    cause: str
    text: str = ""
    """The unreadable text. It identifies the record, so that the finding keeps its id when lines move."""
    advice: str | None = None


@dataclass(slots=True)
class Plan:
    format: str
    source: Path
    """The plan's own file or folder."""
    root: Path
    """The folder that every `file` is relative to."""
    name: str | None = None
    record: Mapping[str, Any] = field(default_factory=dict)
    """What the file says outside its items and links."""
    facts: Facts = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    resources: dict[ResourceRef, Resource] = field(default_factory=dict)
    missing: dict[Ref, Missing] = field(default_factory=dict)
    unreadable: list[Unreadable] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    keyed_records: list[KeyedRecord] = field(default_factory=list)
    implied_order: list[tuple[Sequence[Ref], Sequence[Ref]]] = field(default_factory=list)
    inputs: list[tuple[str, str, str, Any]] = field(default_factory=list, compare=False)
    """What the reader asked the disk and was answered, as in `files.disk`, with paths from the root."""
    used_settings: dict[str, Any] = field(default_factory=dict, compare=False)
    """Those of the format's settings that the reader looked at."""

    def add(self, item: Item) -> Ref:
        _refuse_long_id(item.id, item.file, item.line)
        if len(self.items) >= limits.ITEMS:
            raise PlangraphError(limits.TOO_MANY_ITEMS, item.file)
        self.items.append(item)
        return item.ref

    def link(self, link: Link) -> None:
        """Of several links with the same ends, kind and type, the first is stored."""
        if len(link.source.id) + len(link.target.id) > limits.ID_LENGTH:
            _refuse_long_id(link.source.id, link.file, link.line)
            _refuse_long_id(link.target.id, link.file, link.line)
        if len(self.links) >= limits.LINKS:
            raise PlangraphError(f"the plan has more than {limits.LINKS:,} links, which is the limit", link.file)
        self.links.append(link)

    def mention(self, resource: Resource) -> ResourceRef:
        """Of several resources with one id and type, the first is stored."""
        ref = ResourceRef(resource.id, resource.type)
        self.resources.setdefault(ref, resource)
        return ref

    def writes(self, item: Item, path: str, line: int) -> None:
        """Folders and patterns are no files, and are left out."""
        path = path.strip().removeprefix("./")
        if 0 < len(path) <= limits.ID_LENGTH and not path.endswith("/") and "*" not in path:
            file = self.mention(Resource(path, "file"))
            self.link(Link(item.ref, WRITES, file, "writes", item.file, line, holder=item))

    def follows(self, later: Sequence[Ref], earlier: Sequence[Ref]) -> None:
        """By the format's custom, each of `later` comes after all of `earlier`, and after whatever those follow.

        This only delays work in the questions. It is no dependency, and gives way to one that contradicts it.
        """
        if later and earlier:
            self.implied_order.append((later, earlier))

    def unread_dependency(self, item: Item, text: str, line: int) -> None:
        """The item has a dependency in words that name nothing in the plan."""
        self.unread.append(Unread("dependency", text, item.file, line, (item,)))

    def unread_lines(self, what: str, file: str, lines: Sequence[int]) -> None:
        """These lines look like part of the plan, and were left out. `what` is one of them: "a box with no id"."""
        if lines:
            self.unread.append(Unread("line", what, file, lines[0], facts={"count": len(lines)}))

    def cannot_read(self, file: str, line: int, cause: str, text: str = "", advice: str | None = None) -> None:
        self.unreadable.append(Unreadable(file, line, cause, text, advice))

    def repeated_key(self, file: str, line: int, key: str, lost: str) -> None:
        self.cannot_read(file, line, f"the key '{key}' is repeated, and only its last value counts", lost)

    def check_keys(self, item: Item, known: KnownKeys, record: Mapping[str, Any] | None = None) -> None:
        """Have the other keys of the item's record, or of this one, searched for links and items once all is read."""
        self.keyed_records.append(KeyedRecord(record or item.record, known, item.file, item))

    def check_keys_of(self, name: str, record: Mapping[str, Any], known: KnownKeys, file: str) -> None:
        """The same for a record that is no item, such as "the plan"."""
        self.keyed_records.append(KeyedRecord(record, known, file, name))

    def mistyped_link(self, link: Link, spelling: str) -> None:
        """The link orders nothing, but its type resembles `spelling`, which would."""
        ends = tuple(end for end in (link.source, link.target) if isinstance(end, Ref))
        facts = {"holder": f"the link from {link.source.id} to {link.target.id}", "spelling": spelling}
        self.unread.append(Unread("type", link.type, link.file, link.line, ends, facts))


def _refuse_long_id(id: str, file: str, line: int) -> None:
    if len(id) > limits.ID_LENGTH:
        raise PlangraphError(f"an id has {len(id):,} characters; the limit is {limits.ID_LENGTH:,}", file, line)
