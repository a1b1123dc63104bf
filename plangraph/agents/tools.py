"""The MCP server's tools for any plan. An agent reads each docstring and signature, so keep them short."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

import plangraph
from plangraph.agents.replies import Offset, Plan, page
from plangraph.agents.wording import finding_line
from plangraph.model.answers import Answer, Ready
from plangraph.model.results import Report
from plangraph.model.wording import counted
from plangraph.open_plan import existing_path
from plangraph.project_plans import listed_paths
from plangraph.reports.finding_lines import counts_and_scope, format_summary
from plangraph.reports.notices import notice_line
from plangraph.reports.query_rows import readable
from plangraph.reports.questions import item_lines, ready_notes, why_lines
from plangraph.reports.status import status_lines

_SECONDS_FOR_A_QUERY = 30


def check(
    plan: Plan = "",
    base: Annotated[str, Field(description="A git ref: report only what is new since then")] = "",
    offset: Offset = 0,
) -> str:
    """Check the plan for cycles, missing dependencies and other faults. Call it after you edit the plan."""
    if not plan and len(listed_paths(Path())) > 1:
        reports = plangraph.check_all(listed_only=True, base=base or None)
    else:
        reports = [plangraph.check(plan or None, base=base or None)]
    lines = [line for report in reports for line in _notices(report)]
    lines += (finding_line(finding, report.root) for report in reports for finding in report.findings)
    # What failed comes first, so that a cut cannot make a failure look like a pass.
    return page(lines, offset, notes=map(_verdict, sorted(reports, key=lambda report: report.verdict == "pass")))


def ready(
    plan: Plan = "",
    where: Annotated[
        dict[str, str | int | list[str]], Field(description="Values of assignee, priority, type, label or any field")
    ] = {},
    under: Annotated[str | int, Field(description="A parent's id")] = "",
    together: Annotated[
        bool, Field(description="Only a set that several agents can take without sharing a file")
    ] = False,
    limit: Annotated[int, Field(ge=1)] = 10,
    offset: Offset = 0,
) -> str:
    """List the work that can start now, best first."""
    answer = plangraph.ready(
        plan or None, limit=offset + limit, where=where, under=str(under) or None, together=together
    )
    count = counted(answer.total, "matching item" if where or under else "item")
    notes = [f"{count} can start {'together' if together else 'now'}.", *_messages(answer), *ready_notes(answer)]
    return page([line.strip() for line in item_lines(answer)], offset, "item", notes=notes, total=answer.total)


def why(item: str | int, plan: Plan = "", offset: Offset = 0) -> str:
    """Explain what blocks the item with this id, down to the root cause."""
    answer = plangraph.why(plan or None, str(item))
    return page(list(why_lines(answer)), offset, notes=_messages(answer))


def status(plan: Plan = "", offset: Offset = 0) -> str:
    """Show the plan's progress, its biggest blockers, its critical path and the number of findings."""
    answer = plangraph.status(plan or None)
    return page("\n".join(status_lines(answer)).split("\n"), offset, notes=_messages(answer))


def query(cypher: str, parameters: dict[str, Any] = {}, plan: Plan = "", offset: Offset = 0) -> str:
    """Run read-only Cypher. Start at (n:Plangraph:Item {plan: $plan}). See the resource plangraph://graph-model."""
    # Without a plan, the query would see the store as it was before the agent's last edit.
    target = plan or (existing_path(None) if "$plan" in cypher and "plan" not in parameters else None)
    rows = plangraph.query(cypher, parameters, plan=target, timeout=_SECONDS_FOR_A_QUERY)
    lines = [" | ".join(map(readable, row.values())) for row in rows]
    return page(lines, offset, "row", notes=[f"{counted(len(rows), 'row')}: {' | '.join(rows.columns)}"])


def _verdict(report: Report) -> str:
    return f"{report.plan} {'passed' if report.verdict == 'pass' else 'failed'}: {counts_and_scope(report)}."


def _notices(report: Report) -> list[str]:
    return [
        *report.facts.get("notes", ()),
        *format_summary(report),
        *(f"notice: {notice_line(n)}" for n in report.notices),
    ]


def _messages(answer: Answer | Ready) -> list[str]:
    return [notice.message for notice in answer.notices]


TOOLS = (check, ready, why, status, query)
