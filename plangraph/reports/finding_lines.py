"""Findings for people: grouped by rule, each with its place, and what to do next."""

import shlex
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any

from plangraph.model.results import SEVERITIES, Finding, Report
from plangraph.model.wording import counted, first_few, location
from plangraph.reports.style import SEVERITY_COLOURS, paint, severity_counts, shortened
from plangraph.terminal import shown_path

_SHOWN_IN_A_GROUP = 10
_IDS_IN_ONE_LINE = 5
_LONGEST_MESSAGE = 600
_LONGEST_TITLE = 80
_NARROWING_NOTICES = {
    "files-newer": "the stored plan is older than its files",
    "files-gone": "the plan's files are gone",
    "other-settings": "the stored plan was read with other settings",
    "weakened-settings": "the settings may be weaker than at the base",
}
_COUNTS = ("items", "links", "waiting_on_loops", "waived", "baselined", "existing", "fixed", *SEVERITIES)


def finding_lines(
    findings: Iterable[Finding], root: Path, plan: str, *, fold: bool = True, in_one_line: Collection[str] = ()
) -> Iterator[str]:
    """`findings` are sorted. A folded group names the command that lists all of it."""
    path_of = cache(lambda file: shown_path(root / file))
    for (severity, rule), members in groupby(findings, lambda finding: (finding.severity, finding.rule)):
        group = list(members)
        heading = f"{paint(severity, 'bold', SEVERITY_COLOURS[severity])} {paint(rule, 'bold')}"
        listing = f"plangraph findings {shlex.quote(plan)} --select {rule}"
        if rule in in_one_line and severity == "info":
            yield f"{heading}  {_in_one_line(group)}{paint(f'  ({listing})', 'dim')}"
            yield ""
            continue
        yield heading + (paint(f" ({len(group):,})", "dim") if len(group) > 1 else "")
        shown = group[:_SHOWN_IN_A_GROUP] if fold and len(group) > _SHOWN_IN_A_GROUP + 1 else group
        shared_advice = len({finding.recommendation for finding in shown}) == 1
        for finding in shown:
            place = location(finding.file and path_of(finding.file), finding.line)
            message = shortened(finding.message, _LONGEST_MESSAGE) if fold else finding.message
            status = ": ".join(filter(None, (finding.status, finding.reason)))
            mark = "" if finding.status == "open" else paint(f" ({status})", "green")
            yield f"  {paint(place, 'dim') + '  ' if place else ''}{paint(message)}{mark}"
            yield from _loop(finding)
            if finding.recommendation and not shared_advice:
                yield paint(f"    → {finding.recommendation}", "green")
        if len(shown) < len(group):
            yield paint(f"  … and {len(group) - len(shown):,} more: {listing}", "dim")
        if shared_advice and shown[0].recommendation:
            yield paint(f"  → {shown[0].recommendation}", "green")
        yield ""


def finding_counts(counts: Mapping[str, Any]) -> str:
    """The open findings by severity, then the waived and baselined ones."""
    aside = [f"{counts[status]:,} {status}" for status in ("waived", "baselined") if counts.get(status)]
    counting = severity_counts(counts)
    return f"{counting.replace('no findings', 'no open findings')} ({', '.join(aside)})" if aside else counting


def counts_and_scope(report: Report) -> str:
    """For a report's last line: what was found and, where the check covered less than everything, what it left out."""
    parts = [_counts_since_base(report) if report.base else finding_counts(report.summary)]
    if skipped := len(report.skipped_rules):
        parts.append(f"{skipped:,} of {skipped + len(report.rules):,} rules turned off")
    kinds = {notice.kind for notice in report.notices}
    parts += [words for kind, words in _NARROWING_NOTICES.items() if kind in kinds]
    return "; ".join(parts)


def format_summary(report: Report) -> list[str]:
    """What the plan's format adds to the summary."""
    added = ((key, value) for key, value in report.summary.items() if key not in _COUNTS)
    return [f"{key.replace('_', ' ').capitalize()}: {value}" for key, value in added]


def _counts_since_base(report: Report) -> str:
    counts = report.summary
    new = f"{severity_counts(counts)} new" if report.findings else "nothing new"
    others = [f"{counts[key]:,} {key}" for key in ("fixed", "existing", "waived", "baselined") if counts.get(key)]
    return ", ".join([f"{new} since {report.base}", *others])


def _in_one_line(group: list[Finding]) -> str:
    ids = first_few([id for finding in group for id in finding.items], _IDS_IN_ONE_LINE)
    return paint(f"{counted(len(group), 'open item')} with no link: {ids}")


def _loop(finding: Finding) -> Iterator[str]:
    steps = finding.details.get("loop", [])
    if not any(step["title"] for step in steps):
        return
    width = max(len(step["id"]) for step in steps)
    for number, step in enumerate(steps):
        verb, id = paint("waits for" if number else " " * 9, "dim"), paint(step["id"].ljust(width), "bold")
        yield f"      {verb} {id}  {paint(shortened(step['title'] or '', _LONGEST_TITLE))}".rstrip()
    if further := finding.details["steps"] - (len(steps) - 1):
        yield paint(f"      … and {counted(further, 'more step')} back to {steps[0]['id']}", "dim")
