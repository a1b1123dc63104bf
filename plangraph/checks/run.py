"""Checking a stored plan: derive, run the rules, store the findings, and sum up."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from plangraph import queries
from plangraph.checks.catalog import Rule, chosen, rules_of
from plangraph.checks.rows import Found, run_rule
from plangraph.opening import OpenPlan
from plangraph.results import SEVERITIES, Finding, Report
from plangraph.store.findings import save_findings


def check_plan(
    plan: OpenPlan, select: Collection[str] = (), ignore: Collection[str] = (), *, fail_on_warning: bool = False
) -> Report:
    rules = chosen(rules_of(plan.format), select, ignore)
    found = run_rules(plan, rules)
    save_findings(plan.store, plan.stored.name, plan.stored.revision, [rule.id for rule in rules], found)
    return report_of(plan, [entry.finding for entry in found], fail_on_warning=fail_on_warning)


def derive_everything(plan: OpenPlan) -> None:
    """What a whole check derives, so that the graph holds the same facts after any import or choice of rules."""
    needing = [*(rule.query for rule in rules_of(plan.format)), *map(queries.load, _summaries(plan))]
    plan.derive(["census", *(step for query in needing for step in query.needs)])


def run_rules(plan: OpenPlan, rules: Sequence[Rule]) -> list[Found]:
    derive_everything(plan)
    parameters = plan.parameters
    due = [rule for rule in rules if plan.applies(rule.query)]
    return plan.store.reading(lambda tx: [entry for rule in due for entry in run_rule(tx, rule, parameters)])


def report_of(plan: OpenPlan, findings: Collection[Finding], *, fail_on_warning: bool = False) -> Report:
    counts = Counter(finding.severity for finding in findings)
    summary: dict[str, Any] = {"items": plan.derived["items"], "links": plan.derived["links"]}
    summary.update((severity, counts[severity]) for severity in SEVERITIES)
    for name in _summaries(plan):
        summary.update((key, value) for row in plan.ask(name) for key, value in row.items() if value is not None)
    failed = summary.pop("failed", False) or counts["error"] or (fail_on_warning and counts["warning"])
    return Report(
        plan=plan.name,
        format=plan.stored.format,
        revision=plan.stored.revision,
        root=plan.stored.root,
        verdict="fail" if failed else "pass",
        summary=summary,
        findings=tuple(sorted(findings, key=Finding.sort_key)),
        facts=plan.stored.facts,
    )


def _summaries(plan: OpenPlan) -> list[str]:
    """A family's file in cypher/summaries adds its columns to the summary. A true `failed` fails the plan."""
    names = (f"summaries/{family}" for family in plan.format.families)
    return [name for name in names if (queries.CYPHER / f"{name}.cypher").is_file()]
