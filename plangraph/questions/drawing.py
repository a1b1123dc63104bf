"""A view of a plan as nodes and links to draw."""

from collections import Counter
from typing import Any

from plangraph.model.wording import counted
from plangraph.open_plan import OpenPlan
from plangraph.questions.saved import choose_view
from plangraph.questions.status import work_in
from plangraph.questions.work import answer_fields
from plangraph.reports.drawings import Arrow, Box, Drawing
from plangraph.store.findings import stored_findings
from plangraph.views import OVERVIEW, SURROUNDINGS, run_view, when_empty

# Mermaid refuses a diagram of more than 500 links.
_MOST_LINKS = 400
_BOX_COLUMNS = ("id", "title", "state", "severity", "standing", "done", "work")


def draw(plan: OpenPlan, view: str | None, limit: int, **options: Any) -> Drawing:
    query, parameters = choose_view(plan, view, **options)
    shown = run_view(plan, query, **parameters)
    # Findings are drawn as colours, and take no room.
    remarks = {node.key: node.remark for node in shown if not node.is_finding}
    keys = [key for key in remarks if key != "plan"]
    spare = {node.key for node in shown if node.is_spare and len(keys) > limit}
    drawn = [key for key in keys if key not in spare][:limit]
    if drawn and query.name == SURROUNDINGS:
        remarks[drawn[0]] = "the centre of this view"
    rows = plan.ask("common/questions/parts/drawing", keys=drawn)
    place = {row["key"]: number for number, row in enumerate(rows)}
    arrows = [
        Arrow(place[row["key"]], place[link["to"]], link["type"], link["in_cycle"])
        for row in rows
        for link in row["links"]
    ]
    boxes = [Box(**{name: row[name] for name in _BOX_COLUMNS}, remark=remarks[row["key"]]) for row in rows]
    left_out = {"nodes": len(keys) - len(drawn), "links": len(arrows[_MOST_LINKS:])}
    whole = not any(left_out.values())
    work = None if whole or query.name != OVERVIEW else work_in(plan.ask("common/questions/parts/progress"))
    notes = _finding_totals(plan) if work else []
    if findings := [node.key for node in shown if node.is_finding]:
        about_plan = plan.ask("common/questions/parts/plan_findings", keys=findings)
        notes += [f"{row['severity']}: {row['rule']}" for row in about_plan]
    if not boxes and not notes:
        notes = [when_empty(query)]
    return Drawing(boxes, arrows[:_MOST_LINKS], whole, left_out, work, notes, **answer_fields(plan))


def _finding_totals(plan: OpenPlan) -> list[str]:
    counts = Counter(finding.severity for finding in stored_findings(plan.store, plan.stored.name, ["open"]))
    return [counted(counts[severity], severity) for severity in ("error", "warning") if counts[severity]]
