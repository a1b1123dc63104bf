"""The answer of `status`, on one screen."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from plangraph.model.answers import Blocker, Standing, Status
from plangraph.model.wording import counted
from plangraph.reports.questions import in_hours
from plangraph.reports.style import paint, severity_counts, shortened, table

_ROWS = 8
_BAR = 10
_LONGEST_NAME = 40
_ENDS_OF_THE_PATH = 3
_OPEN: dict[Standing, str] = {
    "ready": "ready",
    "in_progress": "in progress",
    "waiting": "waiting",
    "parked": "parked",
    "stuck": "stuck",
}
_CAUSES = {
    "open-work": "can start now",
    "left-out": "not offered in its status",
    "parked": "parked",
    "not-work": "not work",
    "dependency-cycle": "in a dependency cycle",
    "missing": "not in the plan",
    "deleted": "deleted",
    "cancelled": "cancelled",
    "external": "outside this plan",
}
_Work = Mapping[Standing, int]


def status_lines(status: Status) -> Iterator[str]:
    work = status.work
    dropped = f", not counting {work['dropped']:,} dropped" if work["dropped"] else ""
    yield f"{paint(status.plan, 'bold')}  {work['done']:,} of {counted(_total(work), 'item')} done{dropped}"
    yield ", ".join(f"{work[standing]:,} {words}" for standing, words in _OPEN.items())
    if rows := _progress_rows(status):
        yield ""
        yield table(["Progress", "", "done", *_OPEN.values()], [_cells(*row) for row in rows])
    if status.blockers:
        yield ""
        yield table(["Blockers", "holds", ""], [_blocker_cells(blocker) for blocker in status.blockers])
    yield ""
    if path := status.critical_path:
        length = counted(len(path), "item") + (f", {in_hours(status.hours)}" if status.hours else "")
        yield f"{paint('Critical path', 'bold')}  {length}: {paint(_chain([work.id for work in path]))}"
    yield f"{paint('Check', 'bold')}  {_verdict(status)}"


def _progress_rows(status: Status) -> list[tuple[str, _Work]]:
    """A row for each top-level parent that has open work, as far as they fit. The other items share rows."""
    parents = [top for top in status.progress if top.is_parent]
    if not parents:
        return []
    unfinished = [top for top in parents if _total(top.work) > top.work["done"]]
    finished = [top for top in parents if _total(top.work) == top.work["done"]]
    if len(parents) <= _ROWS:
        shown, unfinished, finished = parents, [], []
    else:
        # The busiest stay, in the plan's order.
        busiest = sorted(unfinished, key=lambda top: (not top.work["in_progress"], not top.work["ready"]))[: _ROWS - 2]
        shown = [top for top in unfinished if top in busiest]
        unfinished = [top for top in unfinished if top not in busiest]
    rest = {
        counted(len(unfinished), "more open parent"): unfinished,
        counted(len(finished), "finished parent"): finished,
        "items with no parent": [top for top in status.progress if not top.is_parent],
    }
    return [(_name(top.id, top.title), top.work) for top in shown] + [
        (f"  ({name})", sum((Counter(top.work) for top in tops), Counter[Standing]()))
        for name, tops in rest.items()
        if tops
    ]


def _cells(name: str, work: _Work) -> list[str]:
    filled = _BAR * work["done"] // total if (total := _total(work)) else 0
    counts = (f"{work[standing]:,}" if work[standing] else "" for standing in _OPEN)
    return [name, "█" * filled + "░" * (_BAR - filled), f"{work['done']:,}/{total:,}", *counts]


def _blocker_cells(blocker: Blocker) -> list[str]:
    cause = "in progress" if blocker.cause == "open-work" and blocker.in_progress else _CAUSES[blocker.cause]
    return [_name(blocker.id, blocker.title), f"{blocker.unblocks:,}", cause]


def _name(id: str, title: str | None) -> str:
    """An id is never cut, since commands take it."""
    room = _LONGEST_NAME - len(id) - 2
    return f"  {id}  {shortened(title, room)}" if title and room > 1 else f"  {id}"


def _chain(ids: Sequence[str]) -> str:
    is_long = len(ids) > 2 * _ENDS_OF_THE_PATH + 1
    return " → ".join([*ids[:_ENDS_OF_THE_PATH], "…", *ids[-_ENDS_OF_THE_PATH:]] if is_long else ids)


def _verdict(status: Status) -> str:
    verdict = paint("passed", "green") if status.verdict == "pass" else paint("failed", "red")
    scope = [f"{count:,} {kind}" for kind in ("waived", "baselined") if (count := status.findings.get(kind))]
    scope += [f"{counted(len(status.skipped_rules), 'rule')} off"] if status.skipped_rules else []
    return f"{verdict}: {severity_counts(status.findings)}" + (f" ({', '.join(scope)})" if scope else "")


def _total(work: _Work) -> int:
    return sum(work.values()) - work["dropped"]
