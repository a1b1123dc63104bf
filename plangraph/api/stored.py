"""Reading what is in the store."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from plangraph.checks.stored import findings_of, other_settings_notice, update_findings
from plangraph.model.results import SEVERITIES, Finding, Listing, Notice, PlanInfo, StatusFilter
from plangraph.open_plan import Target, open_plan
from plangraph.open_plan.freshness import freshness_notice
from plangraph.reports.export import export_plan
from plangraph.store.plans import StoredPlan, stored_plans
from plangraph.store.schema import open_store


def plan_info(plan: StoredPlan) -> PlanInfo:
    counts: dict[str, int] | None = None
    if plan.is_checked:
        counts = {severity: plan.open_findings[severity] for severity in SEVERITIES}
        counts |= {status: count for status, count in plan.suppressed_findings.items() if count}
    size = plan.items, plan.links
    fully_checked = plan.is_checked and plan.is_fully_checked
    latest = plan.revision, plan.imported_at, *size, counts, fully_checked
    return PlanInfo(plan.name, plan.format, plan.source, *latest, revisions=plan.revisions)


def _with_state_of_files(plan: StoredPlan) -> PlanInfo:
    if (notice := freshness_notice(plan)) is None:
        return plan_info(plan)
    return replace(plan_info(plan), files="gone" if notice.kind == "files-gone" else "newer")


def plans() -> list[PlanInfo]:
    """The stored plans, by name."""
    with open_store() as store:
        return [_with_state_of_files(plan) for plan in stored_plans(store)]


def findings(
    plan: Target = None,
    *,
    name: str | None = None,
    format: str | None = None,
    status: StatusFilter = "open",
    select: Collection[str] = (),
) -> Listing[Finding]:
    """A plan's stored findings. It is checked first if they are out of date."""
    with open_plan(plan, name=name, format=format) as opened:
        notices = opened.take_notices()
        if not update_findings(opened):
            notices += (Notice("left-out", "Only some rules have run on this revision; `plangraph check` runs all."),)
        if other := other_settings_notice(opened):
            notices += (other,)
        return Listing(findings_of(opened, status, select), opened.name, opened.stored.root, notices)


def export(plan: Target = None, *, name: str | None = None, format: str | None = None) -> dict[str, Any]:
    """A plan of any format as a document in plangraph's own."""
    with open_plan(plan, name=name, format=format) as opened:
        document: dict[str, Any] = opened.format.load(opened.format.export or export_plan)(opened)
        return document
