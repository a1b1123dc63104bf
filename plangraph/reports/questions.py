"""The answers of `ready`, `why`, `impact` and `order`, for people and as JSON."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from plangraph.model.answers import Impact, ItemInfo, Order, Ready, ReadyWork, Status, Unordered, Why, Work
from plangraph.model.wording import counted, first_few, location
from plangraph.reports import SCHEMA
from plangraph.reports.style import paint, shortened
from plangraph.terminal import shown_path

_LONGEST_TITLE = 80
_WIDEST_ID = 32
_ENDS_OF_A_CHAIN = 12
_IDS_IN_A_LINE = 10
_OPEN_STATUSES = ("open", "pending", "todo", "planned")
# On open work, "done" only means that a planner has finished writing the package.
_PLAIN_STATUSES = (*_OPEN_STATUSES, "done")
_LINKS = {"waits_for": "waits for", "part_of": "is part of", "contains": "contains", "follows": "follows"}
_UNORDERED = {
    "dependency-cycle": "In a dependency cycle",
    "hierarchy-cycle": "In a hierarchy cycle",
    "deadlock": "In a deadlock",
    "missing": "Waiting for an id that is not in the plan",
    "deleted": "Waiting for a deleted item",
    "cancelled": "Waiting for a cancelled item",
    "external": "Waiting for work outside the plan",
    "parked": "Parked",
    "not-work": "Not work, but waited for",
    "held": "Held by work that cannot be ordered",
}
# For each root cause: how to describe the item, and what to advise.
_ROOTS = {
    "open-work": ("can start now", ""),
    "open-question": ("is an open question", "Answer it, and mark it as resolved."),
    "missing": ("is not in the plan", "Add the item, or remove the dependency."),
    "deleted": ("was deleted", "Remove the dependency, or point it at what replaced that item."),
    "cancelled": ("was cancelled", "Remove the dependency, or point it at what replaced that item."),
    "external": ("is outside this plan", "Look it up in the other project, and remove the dependency once it is done."),
    "ready": ("can start now: nothing holds it", ""),
    "done": ("is done", ""),
}
# For each reason why `ready` leaves an item out: how to count such items, how to describe one, and what to advise.
_LEFT_OUT = {
    "started": ("already started", "has already been started", ""),
    "other-status": (
        "with a status that the tracker does not offer",
        "has a status that the tracker does not offer",
        "",
    ),
    "blocked": ("marked as blocked", "is marked as blocked, or its parent is", "Change the status once it can go on."),
    "parked": (
        "parked",
        "is parked, either by a date, by its parent or by its status{status}",
        "Take it up, or stop waiting for it.",
    ),
    "parent-finished": ("under a finished parent", "has a parent that is done or cancelled", "Close it, or move it."),
    "not-work": ("not work", "is not work that anyone can take", "Close it when what it stands for is settled."),
    "other-tag": ("in another tag", "is not in the current tag", ""),
}
_LOOPS = {
    "dependency-cycle": ("a dependency cycle", "Remove one dependency of the loop."),
    "hierarchy-cycle": ("a hierarchy cycle", "Decide which item is the outermost, and remove its parent."),
    "deadlock": ("a deadlock", "Remove a dependency of the loop, or move what is waited for out of its parent."),
}


def as_json(answer: Ready | Why | Impact | Order | Status) -> str:
    if isinstance(answer, Ready):
        fields = {"ready": list(answer), "total": answer.total, "left_out": dict(answer.left_out)}
        if answer.conflicts is not None:
            fields |= {"conflicts": answer.conflicts, "without_files": answer.without_files}
    else:
        fields = _fields_of(answer)
    fields = {name: value for name, value in fields.items() if name not in ("root", "notices")}
    if any(notice.kind == "assumed" for notice in answer.notices):
        fields["notices"] = [{"kind": notice.kind, "message": notice.message} for notice in answer.notices]
    return json.dumps({"schema": SCHEMA, "plan": answer.plan, **fields}, default=_fields_of)


def _fields_of(value: Any) -> dict[str, Any]:
    """`dataclasses.asdict` copies every value, which takes longer than the question."""
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def ready_lines(ready: Ready, *, is_filtered: bool = False) -> Iterator[str]:
    yield from item_lines(ready)
    if ready:
        count = counted(ready.total, "matching item" if is_filtered else "item")
        first = f"; --limit leaves out {ready.total - len(ready):,}" if ready.total > len(ready) else ""
        yield f"{count} can start {'now' if ready.conflicts is None or ready.total == 1 else 'together'}{first}."
    else:
        yield f"Nothing {'that matches ' if is_filtered else ''}can start now."
    yield from ready_notes(ready)


def ready_notes(ready: Ready) -> Iterator[str]:
    """What the list leaves out."""
    yield from _file_lines(ready)
    if ready.left_out:
        reasons = ", ".join(f"{count:,} {_LEFT_OUT[reason][0]}" for reason, count in ready.left_out.items())
        yield f"Left out {counted(sum(ready.left_out.values()), 'item')}, which --all lists: {reasons}."
    if unordered := ready.unordered:
        yield f"{counted(unordered, 'open item')} cannot be ordered as the plan stands: `plangraph order` names them."


def _file_lines(ready: Ready) -> Iterator[str]:
    if ids := ready.without_files:
        which = "" if len(ids) == len(ready) > 1 else f": {first_few(ids, _IDS_IN_A_LINE)}"
        yield paint(
            f"{counted(len(ids), 'item names', 'items name')} no files, so a conflict would not be seen{which}."
        )
    if conflicts := ready.conflicts:
        yield f"Passed over {counted(len(conflicts), 'item')}:"
        yield from (paint(f"  {c.id} writes {c.path}, and so does {c.writer}") for c in conflicts[:_IDS_IN_A_LINE])
        if (more := len(conflicts) - _IDS_IN_A_LINE) > 0:
            yield paint(f"  … {more:,} more, which --output json lists", "dim")


def why_lines(why: Why) -> Iterator[str]:
    yield _named(why.item)
    if not why.chain:
        yield paint(f"It {_root(why)[0]}.")
        return
    width = _id_width(why.chain)
    steps = [f"  {paint(_LINKS[step.link].ljust(10), 'dim')} {_line(step, width)}" for step in why.chain]
    yield from _folded(steps)
    if why.also:
        yield paint(f"{why.item.id} also waits for {first_few([item.id for item in why.also], _IDS_IN_A_LINE)}.", "dim")
    if any(step.link == "follows" for step in why.chain):
        yield paint("An item that follows another comes after it by its place in the plan, not by a dependency.", "dim")
    last = why.chain[-1]
    if why.loop:
        kind, advice = _LOOPS[why.cause]
        ring = why.loop if len(why.loop) <= _IDS_IN_A_LINE else (*why.loop[:_IDS_IN_A_LINE], "…")
        cause = f"{kind} of {counted(len(set(why.loop)), 'item')}, {' → '.join((*ring, last.id))}"
    else:
        state, advice = _root(why)
        cause = f"{last.id} {'is open work that ' if why.cause == 'open-work' else ''}{state}"
    # A missing id has no location, so point at the item that names it.
    holder = last if last.file else (why.item, *why.chain)[-2]
    place = location(holder.file and shown_path(why.root / holder.file), holder.line)
    yield ""
    colour = "green" if why.cause == "open-work" else "red"
    yield f"{paint('Root cause:', 'bold', colour)} {paint(cause)}{paint(f'  {place}', 'dim') if place else ''}"
    if advice:
        yield paint(f"  → Did you mean {why.near_id}?" if why.near_id else f"  → {advice}", "green")


def _root(why: Why) -> tuple[str, str]:
    if not why.left_out or why.cause == "open-question":
        return _ROOTS[why.cause]
    _, state, advice = _LEFT_OUT[why.left_out]
    status = (why.item, *why.chain)[-1].status
    shown = f" ('{shortened(status, _WIDEST_ID)}')" if status and status.lower() not in _OPEN_STATUSES else ""
    return state.format(status=shown), advice


def impact_lines(impact: Impact) -> Iterator[str]:
    yield _named(impact.item)
    width = _id_width(impact.waiters)
    for holds in "start", "finish":
        if waiters := [waiter for waiter in impact.waiters if waiter.holds == holds]:
            yield ""
            yield paint(f"Cannot {holds} before it is done", "bold")
            yield from (f"  {_line(w, width)}{paint(f'  ← {_LINKS[w.link]} {w.via}', 'dim')}" for w in waiters)
    yield ""
    count, direct = len(impact.waiters), sum(waiter.distance == 1 for waiter in impact.waiters)
    if count:
        yield f"{counted(count, 'open item waits', 'open items wait')} on it, {direct:,} directly."
    else:
        yield "No open item waits on it."


def order_lines(order: Order) -> Iterator[str]:
    for number, wave in enumerate(order.waves, 1):
        yield paint(f"Wave {number:,}", "bold") + paint(f"  {counted(len(wave), 'item')}", "dim")
        yield from item_lines(wave)
    work = [work for wave in order.waves for work in wave]
    if order.critical_path:
        length = counted(len(order.critical_path), "item") + (f", {in_hours(order.hours)}" if order.hours else "")
        yield ""
        yield paint("Critical path", "bold") + paint(f"  {length}", "dim")
        yield from item_lines(order.critical_path)
        if order.hours and (lacking := sum(item.hours is None for item in work)):
            yield paint(f"  {counted(lacking, 'item has', 'items have')} no estimate, which counts as 0 h.", "dim")
    yield from _unordered_lines(order.unordered)
    if not (work or order.unordered):
        yield "There is no open work."
        return
    causes = Counter(item.cause for item in order.unordered)
    rest = f"; {causes['parked']:,} parked" if causes["parked"] else ""
    if stuck := causes.total() - causes["parked"] - causes["not-work"]:
        rest += f"; {stuck:,} cannot be ordered, and `plangraph why` explains each"
    yield ""
    yield f"{counted(len(work), 'item')} in {counted(len(order.waves), 'wave')}{rest}."


def _unordered_lines(unordered: Sequence[Unordered]) -> Iterator[str]:
    for cause, items in groupby(unordered, lambda item: item.cause):
        yield ""
        yield paint(_UNORDERED[cause], "bold", "yellow" if cause in ("held", "parked", "not-work") else "red")
        yield from item_lines(list(items))


def item_lines(items: Sequence[ItemInfo]) -> Iterator[str]:
    width = _id_width(items)
    return (f"  {_line(item, width)}" for item in items)


def _line(item: ItemInfo, width: int) -> str:
    notes = [item.status] if item.status and item.status.lower() not in _PLAIN_STATUSES else []
    if isinstance(item, Work) and item.hours is not None:
        notes.append(in_hours(item.hours))
    if isinstance(item, ReadyWork):
        notes += _dispatch_notes(item)
    rest = [paint(shortened(item.title, _LONGEST_TITLE))] if item.title else []
    rest += [paint(f"({', '.join(notes)})", "dim")] if notes else []
    return "  ".join([paint(item.id.ljust(width if rest else 0), "cyan"), *rest])


def _dispatch_notes(work: ReadyWork) -> Iterator[str]:
    if work.priority:
        yield f"P{work.priority}" if work.priority.isdecimal() else shortened(work.priority, _WIDEST_ID)
    if work.assignee:
        yield f"for {shortened(work.assignee, _WIDEST_ID)}"
    if work.unblocks:
        yield f"unblocks {work.unblocks:,}"


def _named(item: ItemInfo) -> str:
    title = f"  {paint(shortened(item.title, _LONGEST_TITLE), 'bold')}" if item.title else ""
    return paint(item.id, "bold", "cyan") + title


def _id_width(items: Iterable[ItemInfo]) -> int:
    return max((len(item.id) for item in items if len(item.id) <= _WIDEST_ID), default=0)


def _folded(lines: list[str]) -> list[str]:
    if (hidden := len(lines) - 2 * _ENDS_OF_A_CHAIN) < 2:
        return lines
    gap = paint(f"  … {hidden:,} more steps, which --output json lists", "dim")
    return [*lines[:_ENDS_OF_A_CHAIN], gap, *lines[-_ENDS_OF_A_CHAIN:]]


def in_hours(hours: float) -> str:
    return f"{hours:,.2f}".rstrip("0").rstrip(".") + " h"
