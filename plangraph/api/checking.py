"""Importing and checking."""

from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from plangraph.api.stored import plan_info
from plangraph.api.targets import path_with_a_base
from plangraph.checks.run import check_plan, derive_everything
from plangraph.checks.selection import select_rules
from plangraph.default_plan import default_folder
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.model.results import FailOn, PlanInfo, Report
from plangraph.open_plan import OpenPlan, Target, open_content, open_plan, open_source
from plangraph.project_plans import listed_paths, project_plans
from plangraph.reports.notices import without_waivers_used_elsewhere

if TYPE_CHECKING:
    from plangraph.files.git import Checkout


def import_(
    plan: Target = None, *, name: str | None = None, format: str | None = None, options: Mapping[str, Any] | None = None
) -> PlanInfo:
    """Update the stored graph from a plan's files, without checking it."""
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
    fail_on: FailOn | None = None,
    baseline: str | PathLike[str] | Literal[False] | None = None,
    base: str | None = None,
    assume: Collection[str] = (),
    keep: bool = True,
    options: Mapping[str, Any] | None = None,
    content: str | bytes | None = None,
) -> Report:
    """Check a plan and store its findings. A path is imported first; a stored plan is checked as it is stored.

    `fail_on` and `baseline` override the project's settings; False is no baseline. Without `keep`, nothing stays in
    the store. `options` are settings of the plan's format. Raises `PlangraphError` when the plan could not be checked.

    In place of a path, `content` is the text of one file, and the plan `-` reads it from standard input. Such a plan
    is stored only when it is given a `name`.

    With `base`, a git ref, only what is new or worse since the merge base with it counts, and nothing is stored.
    Nor is it with `assume`, which are changes to try, such as `["done:cart", "link:pay->tax"]`.
    """
    if content is not None and plan is not None:
        raise PlangraphError("give a plan or its content, not both")
    if content is None and plan is None and format is None and len(listed_paths(Path())) > 1:
        raise PlangraphError("the settings list several plans; name one, or call check_all(listed_only=True)")
    if assume and base is not None:
        raise PlangraphError("give either --assume or --base")
    path = None
    choices: dict[str, Any] = {"name": name, "format": format, "options": options, "assumed": assume}
    if content is not None or plan == "-":
        if base is not None:
            raise PlangraphError("only a plan's files have a base, so --base cannot go with standard input or content")
        opening = open_content(content, keep=keep, **choices)
    else:
        path = None if base is None else path_with_a_base(plan, format)
        opening = open_plan(path or plan, keep=keep and base is None, **choices)
    with _checkout(path, base) as checkout, opening as opened:
        return _report(opened, select, ignore, fail_on, baseline, checkout)


def check_all(
    folder: Target = None,
    *,
    listed_only: bool = False,
    select: Collection[str] = (),
    ignore: Collection[str] = (),
    fail_on: FailOn | None = None,
    baseline: str | PathLike[str] | Literal[False] | None = None,
    base: str | None = None,
    keep: bool = True,
    options: Mapping[str, Any] | None = None,
    on_error: Callable[[PlangraphError], None] | None = None,
) -> list[Report]:
    """Check the plans that the settings list and, unless `listed_only`, every other plan that the folder holds.

    A plan that cannot be checked raises `PlangraphError`, or is passed to `on_error`, and then the rest still run.
    The other arguments are those of `check`.
    """
    root = Path(folder) if folder is not None else Path() if listed_only else default_folder()
    given = [option for option, value in (options or {}).items() if value is not None]
    plans, reports = project_plans(root, listed_only=listed_only, options=given), []
    sources = {plan.source for plan in plans}
    keep = keep and base is None
    with _checkout(root, base) as checkout:
        for path, format, _ in plans:
            try:
                with open_source(
                    Source(path), name=None, format=format, options=options, keep=keep, also_checked=sources
                ) as opened:
                    reports.append(_report(opened, select, ignore, fail_on, baseline, checkout, sources))
            except PlangraphError as error:
                if on_error is None:
                    raise
                on_error(error)
    return without_waivers_used_elsewhere(reports)


def _checkout(path: Path | None, base: str | None) -> AbstractContextManager["Checkout | None"]:
    if path is None or base is None:
        return nullcontext()
    from plangraph.files.git import merge_base_checkout

    return merge_base_checkout(path, base)


def _report(
    opened: OpenPlan,
    select: Collection[str],
    ignore: Collection[str],
    fail_on: FailOn | None,
    baseline: str | PathLike[str] | Literal[False] | None,
    checkout: "Checkout | None",
    also_checked: Collection[Path] = (),
) -> Report:
    # "never" affects only the exit status. The settings still decide the verdict.
    fail_on_warning = None if fail_on in (None, "never") else fail_on == "warning"
    file = baseline if baseline is None or baseline is False else Path(baseline)
    report = check_plan(opened, select, ignore, fail_on_warning=fail_on_warning, baseline=file)
    if checkout:
        from plangraph.checks.since_base import since_base

        selection = select_rules(opened.format, opened.settings, select, ignore)
        report = since_base(opened, report, checkout, selection, fail_on_warning, also_checked)
    return replace(report, fail_on=fail_on or report.fail_on, notices=(*report.notices, *opened.take_notices()))
