"""What `refine` prints. A pipeline matches on the `CRITICAL:` blocks and on the last two lines."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby

from plangraph.formats.work_packages.refine.outcome import Refinement
from plangraph.formats.work_packages.validation import in_order, message_of
from plangraph.model.results import Finding
from plangraph.model.wording import counted
from plangraph.reports import SCHEMA
from plangraph.reports.finding_lines import counts_and_scope
from plangraph.reports.outputs.json import finding_object
from plangraph.reports.style import paint

_MISSING = "missing structural elements", "Manual intervention required before validate_plan can pass."
_ESCALATIONS = {
    "sizing-bounds": ("sizing violation", "Manual review of WP deliverable allocation required."),
    "phase-completeness": _MISSING,
    "assignment-completeness": _MISSING,
    "missing-parent": _MISSING,
    "missing-result": _MISSING,
    "malformed-id": ("malformed WP ID", "Manual inspection of wp_manifest.json required."),
    "dependency-cycle": ("DAG cycle", "Manual restructuring of depends_on relationships required."),
    "failed-work-package": ("failed WP", "Manual elaboration, or a command for --elaborate, required."),
    "duplicate-deliverable": ("duplicate deliverable", "Manual choice of the owning WP required."),
    "unresolved-dependency": ("dependency reference", "Manual correction of the WP or of depends_on required."),
}
_OTHER = "other errors", "Manual correction required; `plangraph check` says how."
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def as_text(outcome: Refinement) -> str:
    closing = ["refinement_complete = true", f"issues_fixed = {outcome.issues_fixed}"]
    return "\n".join([*_repairs(outcome), *_diff(outcome), *_escalations(outcome), _summary(outcome), *closing])


def as_json(outcome: Refinement) -> str:
    report = outcome.report
    escalated = [finding_object(found) | {"obstacle": outcome.obstacles.get(found.id)} for found in outcome.escalated]
    document = {
        "schema": SCHEMA,
        "plan": report.plan,
        "refinement_complete": True,
        "issues_fixed": outcome.issues_fixed,
        "attempts": outcome.attempts,
        "verdict": report.verdict,
        "repairs": list(map(asdict, outcome.repairs)),
        "escalated": escalated,
        "files": list(map(str, outcome.files)),
        "diff": outcome.diff,
    }
    return json.dumps(document)


def _repairs(outcome: Refinement) -> Iterator[str]:
    for rule, repairs in groupby(outcome.repairs, lambda repair: repair.rule):
        yield f"{paint('repaired', 'bold', 'green')} {paint(rule, 'bold')}"
        for repair in repairs:
            yield paint(f"  {repair.change}")
            yield paint(f"    why: {repair.reason}", "dim")
        yield ""


def _diff(outcome: Refinement) -> Iterator[str]:
    for line in outcome.diff.split("\n") if outcome.diff else ():
        styles = [_DIFF_STYLES[line[0]]] if line[:1] in _DIFF_STYLES else []
        yield "\t".join(paint(part, *styles) for part in line.removesuffix("\r").split("\t"))


def _escalations(outcome: Refinement) -> Iterator[str]:
    blocks: dict[tuple[str, str], list[Finding]] = {kind: [] for kind in (*_ESCALATIONS.values(), _OTHER)}
    for finding in in_order(outcome.report):
        if finding.severity == "error":
            blocks[_ESCALATIONS.get(finding.rule, _OTHER)].append(finding)
    for (kind, advice), findings in blocks.items():
        if findings:
            yield paint(f"CRITICAL: Cannot auto-fix {kind}:", "bold", "red")
            for finding in findings:
                yield paint(f"- {message_of(finding)}")
                if obstacle := outcome.obstacles.get(finding.id):
                    yield paint(f"    why: {obstacle}", "dim")
            yield from (advice, "")


def _summary(outcome: Refinement) -> str:
    is_dry, passes = outcome.diff is not None, outcome.report.verdict == "pass"
    files = counted(len(outcome.files), "file") if outcome.files else "no file"
    attempts = f" in {outcome.attempts} attempts" if outcome.attempts > 1 else ""
    verdict = paint("Passed", "bold", "green") if passes else paint("Failed", "bold", "red")
    changed = f"Dry run: {files} would change" if is_dry else f"Changed {files}"
    return f"{changed}{attempts}. {verdict}: {counts_and_scope(outcome.report)}."
