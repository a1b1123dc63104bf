"""Whether a check has passed, and the report that says so."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from plangraph.model.results import SEVERITIES, Finding, Notice, Report, Severity
from plangraph.open_plan import OpenPlan


def has_failing_finding(plan: OpenPlan, counts: Counter[Severity], fail_on_warning: bool | None) -> bool:
    """None leaves `fail_on_warning` to the settings."""
    if fail_on_warning is None:
        fail_on_warning = plan.settings.fail_on == "warning"
    return bool(counts["error"] or (fail_on_warning and counts["warning"]))


def report_of(
    plan: OpenPlan, findings: Collection[Finding], columns: Mapping[str, Any], *, fail_on_warning: bool | None = None
) -> Report:
    settings, ordered = plan.settings, sorted(findings, key=Finding.sort_key)
    counts = Counter(finding.severity for finding in ordered if finding.status == "open")
    summary: dict[str, Any] = {"items": plan.derived["items"], "links": plan.derived["links"]}
    summary.update((severity, counts[severity]) for severity in SEVERITIES)
    summary.update(columns)
    suppressed = tuple(finding for finding in ordered if finding.status != "open")
    failed_by_format = summary.pop("failed", False)
    failed = has_failing_finding(plan, counts, fail_on_warning)
    # These fail a plan that shows no failing finding, so they say why.
    causes = []
    if failed_by_format and not failed and (suppressed or settings.file):
        message = "the format's own verdict fails, and no waiver, baseline, severity or choice of rules changes that"
        causes.append(Notice("format-verdict", message))
    if settings.max_warnings is not None and counts["warning"] > settings.max_warnings:
        message = f"max_warnings is {settings.max_warnings:,}, and the plan has {counts['warning']:,}"
        causes.append(Notice("too-many-warnings", message, settings.file, settings.line_of("max_warnings")))
    return Report(
        plan=plan.name,
        format=plan.stored.format,
        revision=plan.stored.revision,
        root=plan.stored.root,
        verdict="fail" if failed or failed_by_format or causes else "pass",
        summary=summary,
        findings=tuple(finding for finding in ordered if finding.status == "open"),
        facts=plan.stored.facts,
        suppressed=suppressed,
        notices=tuple(causes),
        source=plan.stored.source,
        fail_on=settings.fail_on,
        is_kept=plan.is_kept,
    )
