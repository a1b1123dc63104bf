"""Checking a stored plan: derive, run the rules, apply the team's settings, and store the findings."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from plangraph.checks.catalog import Rule, rules_of
from plangraph.checks.project_rules import run_project_rule
from plangraph.checks.remedies import with_tool_command
from plangraph.checks.rows import LinkedFinding, run_rule
from plangraph.checks.selection import RuleSelection, configuration_digest, select_rules, with_severities
from plangraph.checks.verdict import report_of
from plangraph.checks.waivers import AfterWaivers, waive
from plangraph.model.results import Finding, Notice, Report
from plangraph.open_plan import OpenPlan
from plangraph.store import queries
from plangraph.store.findings import save_findings
from plangraph.store.parallel import read_in_parallel

if TYPE_CHECKING:
    from plangraph.checks.baseline import Baseline


def check_plan(
    plan: OpenPlan,
    select: Collection[str] = (),
    ignore: Collection[str] = (),
    *,
    fail_on_warning: bool | None = None,
    baseline: Path | Literal[False] | None = None,
) -> Report:
    """None leaves `fail_on_warning` and `baseline` to the settings."""
    settings = plan.settings
    selection = select_rules(plan.format, settings, select, ignore)
    if baseline is None and settings.baseline:
        baseline = settings.path(settings.baseline)
    known = None
    if baseline:
        from plangraph.checks.baseline import read_baseline

        known = read_baseline(baseline)
    found = run_rules(plan, selection.running)
    settled = _apply_settings(plan, selection, found)
    findings, notices = record_check(plan, selection, settled.found, known)
    report = report_of(plan, findings, summarize(plan, selection.running, found), fail_on_warning=fail_on_warning)
    in_force = {"waived": bool(settings.waivers), "baselined": known is not None}
    counts = {status: sum(f.status == status for f in report.suppressed) for status, on in in_force.items() if on}
    return replace(
        report,
        summary={**report.summary, **counts},
        notices=(*settled.notices, *notices, *report.notices),
        skipped_rules=selection.skipped,
        _waivers_used=settled.used,
        rules=tuple(rule.info([plan.stored.format]) for rule in selection.running),
    )


def run_with_settings(plan: OpenPlan, selection: RuleSelection) -> AfterWaivers:
    """What the chosen rules find, with the severities and the waivers of the settings."""
    return _apply_settings(plan, selection, run_rules(plan, selection.running))


def _apply_settings(plan: OpenPlan, selection: RuleSelection, found: list[LinkedFinding]) -> AfterWaivers:
    return waive(plan, selection, with_severities(found, selection.running, plan.settings))


def record_check(
    plan: OpenPlan, selection: RuleSelection, found: list[LinkedFinding], baseline: "Baseline | None"
) -> tuple[list[Finding], list[Notice]]:
    """Mark what the baseline knows, and store the findings."""
    stored, findings = plan.stored, [entry.finding for entry in found]
    findings, notices = baseline.apply(stored.source, selection, findings) if baseline else (findings, [])
    if plan.store.is_in_trial:
        return findings, notices
    plan.derivation.memo = save_findings(
        plan.store,
        stored,
        plan.derivation.memo,
        [rule.id for rule in selection.running],
        [(finding, entry.subjects) for finding, entry in zip(findings, found, strict=True)],
        enabled=[rule.id for rule in selection.enabled],
        # A machine without the plan's folder cannot tell which rules the project has.
        in_use=[rule.id for rule in (*selection.enabled, *selection.running)] if stored.root.is_dir() else None,
        configuration=configuration_digest(plan.settings, selection),
    )
    if stored.is_browsed:
        from plangraph.views.display import update_display

        update_display(plan)
    return findings, notices


def derive_everything(plan: OpenPlan) -> None:
    """What a whole check derives, so that the graph holds the same facts after any import or choice of rules."""
    needing = [*(rule.query for rule in rules_of(plan.format)), *map(queries.load, _summaries(plan))]
    plan.derive(["census", *(step for query in needing for step in query.needs)])


def run_rules(plan: OpenPlan, rules: Sequence[Rule]) -> list[LinkedFinding]:
    derive_everything(plan)
    parameters = plan.parameters
    enabled = [rule for rule in rules if rule.is_built_in and plan.applies(rule.query)]
    by_rule = read_in_parallel(plan.store, [partial(run_rule, rule=rule, parameters=parameters) for rule in enabled])
    found = [entry._replace(finding=with_tool_command(entry.finding, plan.format)) for entry in chain(*by_rule)]
    return found + [entry for rule in rules if not rule.is_built_in for entry in run_project_rule(plan, rule)]


def summarize(plan: OpenPlan, ran: Collection[Rule], found: Sequence[LinkedFinding]) -> dict[str, Any]:
    """The columns of the format's summary queries. `found` is what `run_rules` gave for the rules that `ran`.

    A query that uses `$findings` gets those of every built-in rule, so that no setting changes a format's verdict.
    """
    summary: dict[str, Any] = {}
    for name in _summaries(plan):
        findings = []
        if "$findings" in queries.load(name).text:
            rules = {rule.id: rule for rule in rules_of(plan.format)}
            others = run_rules(plan, [rule for rule in rules.values() if rule not in ran])
            findings = [{"rule": f.rule, "severity": f.severity} for f, _ in (*found, *others) if f.rule in rules]
        for row in plan.ask(name, findings=findings):
            summary.update((key, value) for key, value in row.items() if value is not None)
    return summary


def _summaries(plan: OpenPlan) -> list[str]:
    """A file in `summaries` adds its columns to the summary. A true `failed` fails the plan."""
    names = [f"common/summaries/{family}" for family in plan.format.families]
    names += [f"{plan.format.name}/summaries/{plan.format.name}"]
    return [name for name in names if (queries.CYPHER / f"{name}.cypher").is_file()]
