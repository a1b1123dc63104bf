"""One line of JSON for each plan."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from plangraph.files.paths import relative_path
from plangraph.model.errors import PlangraphError
from plangraph.model.results import Finding, Notice, Report
from plangraph.reports import SCHEMA

_FINDING_KEYS = ("id", "rule", "severity", "items", "message", "recommendation", "file", "line")


def render(reports: Sequence[Report]) -> str:
    return "".join(json.dumps(_report(report)) + "\n" for report in reports)


def finding_object(finding: Finding) -> dict[str, Any]:
    fields = {key: getattr(finding, key) for key in _FINDING_KEYS}
    if "cut" in finding.details:
        fields["cut"] = finding.details["cut"]
    if explanation := finding.details.get("explanation"):
        fields["explanation"] = dict(sorted(explanation.items())) if isinstance(explanation, dict) else explanation
    return fields if finding.reason is None else fields | {"reason": finding.reason}


def error_object(error: PlangraphError) -> dict[str, Any]:
    return {"schema": SCHEMA, "error": str(error), "cause": error.cause, "file": error.file, "line": error.line}


def _report(report: Report) -> dict[str, Any]:
    fields = {
        "schema": SCHEMA,
        "plan": report.plan,
        "format": report.format,
        "revision": report.revision,
        "root": str(report.root),
        "verdict": report.verdict,
        "summary": dict(report.summary),
        "findings": [finding_object(finding) for finding in report.findings],
    }
    if report.skipped_rules:
        fields["skipped_rules"] = report.skipped_rules
    if report.base:
        fields["base"] = asdict(report.base)
    if report.notices or report.base or "waived" in report.summary or "baselined" in report.summary:
        fields["suppressed"] = [finding_object(finding) | {"status": finding.status} for finding in report.suppressed]
        fields["notices"] = [_notice(notice, report.root) for notice in report.notices]
    return fields


def _notice(notice: Notice, root: Path) -> dict[str, Any]:
    file = notice.file and relative_path(notice.file, root)
    return {"kind": notice.kind, "message": notice.message, "file": file, "line": notice.line}
