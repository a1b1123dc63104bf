"""One line of JSON for each plan."""

import json
from collections.abc import Sequence
from typing import Any

from plangraph.results import Finding, Report

SCHEMA = 1
_FINDING_KEYS = ("id", "rule", "severity", "items", "message", "recommendation", "file", "line")


def render(reports: Sequence[Report]) -> str:
    return "".join(json.dumps(_report(report)) + "\n" for report in reports)


def finding_object(finding: Finding) -> dict[str, Any]:
    return {key: getattr(finding, key) for key in _FINDING_KEYS}


def _report(report: Report) -> dict[str, Any]:
    return {
        "schema": SCHEMA,
        "plan": report.plan,
        "format": report.format,
        "revision": report.revision,
        "root": str(report.root),
        "verdict": report.verdict,
        "summary": dict(report.summary),
        "findings": [finding_object(finding) for finding in report.findings],
    }
