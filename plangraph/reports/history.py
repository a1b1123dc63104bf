"""Revisions as a table, and what differs between two, for people and as JSON."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from os.path import commonprefix
from typing import Any

from plangraph.model.plan import CONTAINS, DEPENDS_ON
from plangraph.model.revisions import Change, Diff, Revision
from plangraph.model.wording import counted
from plangraph.reports import SCHEMA
from plangraph.reports.finding_lines import finding_counts
from plangraph.reports.style import paint, shortened, table

_MARKS = {"added": ("+", "green"), "changed": ("~", "yellow"), "removed": ("-", "red")}
_VERBS = {DEPENDS_ON: "waits for", CONTAINS: "contains"}
_LONGEST_VALUE = 100
_LONGEST_MESSAGE = 300
_CONTEXT = 20


def history_table(revisions: Sequence[Revision]) -> str:
    rows = [
        (
            str(revision.number),
            revision.imported_at[:16].replace("T", " "),
            _size(revision.items, revision, added="added", changed="changed", removed="removed"),
            _size(revision.links, revision, added="links_added", removed="links_removed"),
            "not checked"
            if revision.findings is None
            else finding_counts(revision.findings) + (", by some rules only" if revision.checked == "partly" else ""),
        )
        for revision in revisions
    ]
    return table(("revision", "imported (UTC)", "items", "links", "findings"), rows)


def diff_json(diff: Diff) -> str:
    parts = {"items": diff.items, "links": diff.links, "findings": diff.findings}
    changes = {name: part and [*map(_change_object, part)] for name, part in parts.items()}
    head = {"schema": SCHEMA, "plan": diff.plan, "from": diff.old, "to": diff.new}
    if diff.base:
        notices = [{"kind": notice.kind, "message": notice.message} for notice in diff.notices]
        head |= {"from": None, "to": None, "base": asdict(diff.base), "notices": notices}
    return json.dumps(head | changes | {"rules_not_compared": diff.rules_not_compared})


def diff_lines(diff: Diff) -> Iterator[str]:
    if diff.old == diff.new and not diff.base:
        yield f"{paint(diff.plan, 'bold')}  revision {diff.new}: there is no other revision to compare it with."
        return
    span = f"{diff.base} → the working files" if diff.base else f"revision {diff.old} → {diff.new}"
    yield paint(diff.plan, "bold") + paint(f"  {span}", "dim")
    yield from (f"{paint('notice', 'bold', 'yellow')} {paint(notice.message)}" for notice in diff.notices)
    yield from _section("Items", diff.items, _item)
    yield from _section("Links", diff.links, _link)
    yield from _section("Findings", diff.findings or (), _finding)
    if not (diff.items or diff.links or diff.findings):
        yield from ("", "No item or link differs." if diff.findings is None else "No item, link or finding differs.")
    if diff.findings is None:
        yield from ("", "Findings are not compared: no rule ran on both revisions.")
    elif rules := diff.rules_not_compared:
        yield from ("", paint(f"Not compared, {counted(len(rules), 'rule')} that ran on only one: {', '.join(rules)}"))


def _size(total: int, revision: Revision, **counts: str) -> str:
    marks = [f"{_MARKS[change][0]}{number:,}" for change, name in counts.items() if (number := revision.changes[name])]
    return f"{total:,}" + (f" ({' '.join(marks)})" if marks and revision.number > 1 else "")


def _change_object(change: Change) -> dict[str, Any]:
    fields = {name: {"old": old, "new": new} for name, (old, new) in change.fields.items()}
    return {"change": change.change, **change.subject, **({"fields": fields} if fields else {})}


def _section(title: str, changes: Sequence[Change], words: Callable[[Mapping[str, Any]], str]) -> Iterator[str]:
    if not changes:
        return
    counts = ", ".join(f"{number:,} {word}" for word, number in Counter(change.change for change in changes).items())
    yield from ("", paint(title, "bold") + paint(f"  {counts}", "dim"))
    for change in changes:
        yield f"  {paint(*_MARKS[change.change])} {words(change.subject)}"
        for name, (old, new) in change.fields.items():
            before, after = _around_the_difference(_value(old), _value(new))
            yield f"      {paint(name)}: {paint(before, 'red')} → {paint(after, 'green')}"


def _item(item: Mapping[str, Any]) -> str:
    return f"{paint(str(item['id']), 'bold')}  {paint(shortened(str(item['title'] or ''), _LONGEST_VALUE))}".rstrip()


def _link(link: Mapping[str, Any]) -> str:
    verb = _VERBS.get(link["kind"], link["kind"].lower().replace("_", " "))
    has_own_word = link["type"].lower() != link["kind"].lower()
    return paint(f"{link['from']} {verb} {link['to']}") + (paint(f" ({link['type']})", "dim") if has_own_word else "")


def _finding(finding: Mapping[str, Any]) -> str:
    status = "" if finding["status"] == "open" else paint(f" ({finding['status']})", "dim")
    message = paint(shortened(finding["message"], _LONGEST_MESSAGE))
    return f"{finding['severity']} {paint(finding['rule'], 'bold')}  {message}{status}"


def _value(value: Any) -> str:
    return "(none)" if value is None else json.dumps(value, ensure_ascii=False)


def _around_the_difference(old: str, new: str) -> tuple[str, str]:
    """Skip the common start of long values, or both could be shortened to the same text."""
    start = len(commonprefix([old, new])) - _CONTEXT  # noqa: RUF071 - these are no paths
    if start > 0 and max(len(old), len(new)) > _LONGEST_VALUE:
        old, new = "…" + old[start:], "…" + new[start:]
    return shortened(old, _LONGEST_VALUE), shortened(new, _LONGEST_VALUE)
