"""Importing and checking."""

from collections.abc import Collection, Mapping
from typing import Any

from plangraph.api.stored import plan_info
from plangraph.checks.run import check_plan, derive_everything
from plangraph.errors import PlangraphError
from plangraph.opening import Target, open_plan
from plangraph.results import FailOn, PlanInfo, Report


def import_(
    plan: Target = None, *, name: str | None = None, format: str | None = None, options: Mapping[str, Any] | None = None
) -> PlanInfo:
    """Bring the stored graph in line with a plan's files, without judging it."""
    with open_plan(plan, name=name, format=format, options=options) as opened:
        if not opened.from_files:
            raise PlangraphError(f"'{plan}' is a stored plan's name; import takes its path, {opened.stored.source}")
        derive_everything(opened)
        return plan_info(opened.stored)


def check(
    plan: Target = None,
    *,
    name: str | None = None,
    format: str | None = None,
    select: Collection[str] = (),
    ignore: Collection[str] = (),
    fail_on: FailOn = "error",
    options: Mapping[str, Any] | None = None,
) -> Report:
    """Check a plan and store its findings. A path is imported first; a stored plan's graph is judged as it stands.

    `options` are settings of the plan's format. Raises `PlangraphError` when the plan could not be checked.
    """
    with open_plan(plan, name=name, format=format, options=options) as opened:
        return check_plan(opened, select, ignore, fail_on_warning=fail_on == "warning")
