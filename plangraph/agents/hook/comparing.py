"""What is wrong with a plan now that was not wrong before."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from plangraph import server
from plangraph.agents.hook.snapshot import Snapshot
from plangraph.agents.wording import finding_line
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.terminal import printable

NOT_FETCHED = "Neo4j is not on this machine yet, and the hook never downloads it; run `plangraph db start` once"


class Fault(NamedTuple):
    key: str
    line: str
    blocks: bool
    may_be_old: bool = False
    """It would block, but the plan from before cannot be read."""


def new_faults(before: Snapshot | None, now: Snapshot, all_plans: Collection[Path]) -> list[Fault]:
    """Both are checked with today's settings and rules, so that a stricter rule does not make an old fault new."""
    if now.fault:
        line = printable(f"error: the plan cannot be read: {now.fault}")
        return [] if before and before.fault else [Fault(now.fault, line, True)]
    if not server.needs_no_download():
        raise PlangraphError(NOT_FETCHED)
    from plangraph.checks.baseline_entries import BaselineEntry, compare
    from plangraph.checks.run import check_plan, run_with_settings
    from plangraph.checks.selection import select_rules
    from plangraph.open_plan import open_source
    from plangraph.registry.detection import read_plan

    before = before if before and before.tells_what_is_old(now) else None
    source, format = Source(now.place.path), now.place.format
    with open_source(source, name=None, format=format, options={}, keep=True, also_checked=all_plans) as opened:
        report = check_plan(opened)
        findings = [finding for finding in report.findings if finding.severity != "info"]
        failing = ("error", report.fail_on)
        try:
            old_plan = before and findings and read_plan(before.as_source(now), before.place.format, opened.settings.of)
        except PlangraphError:
            # Nobody can say which findings were there, so they are only advice.
            return [Fault(f.id, finding_line(f, report.root), False, f.severity in failing) for f in findings]
        if old_plan:
            with opened.preview(old_plan) as old:
                found = run_with_settings(old, select_rules(old.format, old.settings)).found
            entries = [BaselineEntry.of(finding) for finding, _ in found]
            covered = compare(entries, select_rules(opened.format, opened.settings), findings).covered
            findings = [finding for finding in findings if finding.id not in covered]
    return [Fault(repr(BaselineEntry.of(f)), finding_line(f, report.root), f.severity in failing) for f in findings]
