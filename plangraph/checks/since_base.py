"""A check that counts only what is new or worse since the base of a branch."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from plangraph.checks.base_plan import check_base
from plangraph.checks.baseline_entries import BaselineEntry, compare
from plangraph.checks.catalog import rules_of
from plangraph.checks.run import run_rules, summarize
from plangraph.checks.selection import RuleSelection
from plangraph.checks.verdict import has_failing_finding
from plangraph.checks.weakened_settings import weakened_settings
from plangraph.files.git import Checkout
from plangraph.model.results import SEVERITIES, Base, Finding, Notice, Report
from plangraph.model.wording import first_few
from plangraph.open_plan import OpenPlan

_SHOWN = 3


def since_base(
    head: OpenPlan,
    report: Report,
    checkout: Checkout,
    selection: RuleSelection,
    fail_on_warning: bool | None,
    also_checked: Collection[Path],
) -> Report:
    """`report` is the whole check of `head`. The base takes that plan's place in the store."""
    weakened = weakened_settings(head.settings, head.format, head.stored.root, head.stored.source, checkout)
    held_against = _behind_failing_verdict(head) if report.verdict == "fail" else None
    base, before, why_empty = check_base(head, checkout, selection, also_checked)

    now = [*report.findings, *report.suppressed]
    comparison = compare(map(BaselineEntry.of, before), selection, now)
    new = tuple(finding for finding in report.findings if finding.id not in comparison.covered)
    existing = [replace(f, status="existing") for f in report.findings if f.id in comparison.covered]
    gone = _gone(before, {entry.id for entry in comparison.stale}, now, selection)
    notices = [*weakened, *why_empty]
    if worse := [" ".join((f.rule, *f.items[:_SHOWN])) for f in new if f.id in comparison.outgrown]:
        notices.append(Notice("worse-than-base", f"at the base too, but worse now: {first_few(worse, _SHOWN, '; ')}"))

    counts = Counter(finding.severity for finding in new)
    failed = has_failing_finding(head, counts, fail_on_warning)
    # These two fail a plan as a whole. They fail a branch that has added to their cause.
    causes = []
    if held_against is not None and (why_empty or _has_grown(base, held_against)):
        causes.append(Notice("format-verdict", "the format's own verdict fails, and is worse than at the base"))
    if counts["warning"] > sum(f.severity == "warning" and f.status == "open" for f in gone):
        causes += [notice for notice in report.notices if notice.kind == "too-many-warnings"]
    others = [notice for notice in report.notices if notice.kind not in ("format-verdict", "too-many-warnings")]
    return replace(
        report,
        verdict="fail" if failed or causes else "pass",
        summary={
            **report.summary,
            **{severity: counts[severity] for severity in SEVERITIES},
            "existing": len(existing),
            "fixed": len(gone),
        },
        findings=new,
        suppressed=tuple(sorted((*report.suppressed, *existing), key=Finding.sort_key)),
        notices=(*notices, *others, *causes),
        base=Base(checkout.ref, checkout.commit),
    )


def _gone(before: Sequence[Finding], lost: set[str], now: Sequence[Finding], selection: RuleSelection) -> list[Finding]:
    """A loop that gains a member loses its id, but is not gone."""
    by_items = {rule.id for rule in selection.running if rule.is_baselined_by_items}
    remaining = {(finding.rule, item) for finding in now if finding.rule in by_items for item in finding.items}
    return [f for f in before if f.id in lost and remaining.isdisjoint((f.rule, item) for item in f.items)]


def _behind_failing_verdict(plan: OpenPlan) -> list[Finding] | None:
    """None unless the format's own verdict fails. No setting changes that verdict, so none applies here."""
    if not summarize(plan, (), ()).get("failed"):
        return None
    return [finding for finding, _ in run_rules(plan, rules_of(plan.format)) if finding.severity != "info"]


def _has_grown(base: OpenPlan, held_against: Sequence[Finding]) -> bool:
    if (before := _behind_failing_verdict(base)) is None:
        return True
    rules = rules_of(base.format)
    covered = compare(map(BaselineEntry.of, before), RuleSelection(rules, rules, rules), held_against).covered
    return any(finding.id not in covered for finding in held_against)
