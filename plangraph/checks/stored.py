"""The stored findings of a plan, brought up to date if need be."""

from collections.abc import Collection
from contextlib import suppress
from typing import get_args

from plangraph.checks.run import check_plan
from plangraph.checks.selection import configuration_digest, select_rules
from plangraph.model.errors import PlangraphError
from plangraph.model.results import Finding, Notice, StatusFilter
from plangraph.open_plan import OpenPlan
from plangraph.store.findings import stored_findings


def update_findings(plan: OpenPlan, *, in_full: bool = False) -> bool:
    """Check the plan, unless its stored findings are current. Returns whether they are now those of every rule."""
    is_current = plan.stored.is_checked and (plan.stored.is_fully_checked or not in_full)
    # A plan that is given by its name is taken as it is stored, which needs no right to write.
    if is_current and plan.from_files:
        is_current = plan.derivation.memo.configuration == _configuration(plan)
    if not is_current:
        check_plan(plan)
    return plan.stored.is_fully_checked or not is_current


def other_settings_notice(plan: OpenPlan) -> Notice | None:
    """For findings that are taken as they are stored. Without the plan's folder, there is nothing to compare with."""
    then = plan.derivation.memo.configuration
    if plan.from_files or then is None or not plan.stored.root.is_dir():
        return None
    with suppress(PlangraphError):  # a rule that is broken now was not at that check
        if then == _configuration(plan):
            return None
    message = "The settings, rules or date have changed, so these may be out of date; `plangraph check` renews them."
    return Notice("other-settings", message)


def _configuration(plan: OpenPlan) -> str:
    return configuration_digest(plan.settings, select_rules(plan.format, plan.settings))


def findings_of(plan: OpenPlan, status: StatusFilter, select: Collection[str] = ()) -> list[Finding]:
    found = stored_findings(plan.store, plan.stored.name, [*get_args(StatusFilter)] if status == "all" else [status])
    if not select:
        return found
    stored_rules = {finding.rule for finding in found}
    others = [pattern for pattern in select if pattern not in stored_rules]
    wanted = {
        *select,
        *(rule.id for rule in (select_rules(plan.format, plan.settings, others).running if others else ())),
    }
    return [finding for finding in found if finding.rule in wanted]
