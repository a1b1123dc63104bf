"""Where a plan stands: its progress, what holds it, and what a check finds."""

from typing import get_args

from plangraph.checks.run import check_plan
from plangraph.model.answers import Blocker, Progress, Standing, Status
from plangraph.model.results import SEVERITIES, Notice
from plangraph.open_plan import OpenPlan
from plangraph.questions.work import answer_fields, critical_path_in, other_scopes
from plangraph.store.connection import Row


def status_in(plan: OpenPlan) -> Status:
    report = check_plan(plan)
    rows = plan.ask("common/questions/parts/progress")
    path, hours = critical_path_in(plan)
    fields = answer_fields(plan)
    blockers, notices = _blockers(plan)
    fields["notices"] += other_scopes(plan) + notices
    return Status(
        work=work_in(rows),
        progress=tuple(
            Progress(**row["item"], is_parent=row["is_parent"], work=_by_standing(row["counts"]))
            for row in rows
            if row["item"]
        ),
        blockers=blockers,
        critical_path=path,
        hours=hours,
        verdict=report.verdict,
        findings={
            name: report.summary[name] for name in (*SEVERITIES, "waived", "baselined") if name in report.summary
        },
        skipped_rules=report.skipped_rules,
        **fields,
    )


def _blockers(plan: OpenPlan) -> tuple[tuple[Blocker, ...], tuple[Notice, ...]]:
    if not (keys := plan.ask("common/questions/parts/wait_ends")[0]["keys"]):
        return (), ()
    [found] = plan.ask("common/questions/parts/blockers", keys=keys)
    biggest = tuple(Blocker(**row) for row in found["biggest"])
    if found["is_complete"]:
        return biggest, ()
    counted = found["counted"]
    message = f"To save time, the blockers are chosen from the {counted:,} on which the most items wait directly."
    return biggest, (Notice("left-out", message),)


def work_in(progress: list[Row]) -> dict[Standing, int]:
    """For the whole plan, from the rows of progress.cypher."""
    return _by_standing(next((row["counts"] for row in progress if row["item"] is None), []))


def _by_standing(counts: list[tuple[Standing, int]]) -> dict[Standing, int]:
    return dict.fromkeys(get_args(Standing), 0) | dict(counts)
