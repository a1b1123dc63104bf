"""The one writer of findings, and their reader."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from plangraph.results import Finding
from plangraph.store.connection import Store, Transaction
from plangraph.store.loading import batches


def save_findings(
    store: Store, plan: str, revision: int, rules: list[str], found: Sequence[tuple[Finding, list[str]]]
) -> None:
    """Store what these rules found, each finding with the Neo4j ids of its subjects, and resolve what they did not."""

    def save(transaction: Transaction) -> None:
        rows = [{"properties": _properties(finding), "about": about} for finding, about in found]
        for batch in batches(rows):
            transaction.run("store/save_findings", plan=plan, revision=revision, rows=batch)
        ids = [finding.id for finding, _ in found]
        transaction.run("store/close_check", plan=plan, revision=revision, rules=rules, ids=ids)

    store.writing(save)


def stored_findings(store: Store, plan: str, statuses: list[str]) -> list[Finding]:
    rows = store.read("store/findings", plan=plan, statuses=statuses)
    return sorted((as_finding(row["finding"]) for row in rows), key=Finding.sort_key)


def as_finding(properties: Mapping[str, Any]) -> Finding:
    return Finding(
        id=properties["id"],
        rule=properties["rule"],
        severity=properties["severity"],
        items=tuple(properties["items"]),
        message=properties["message"],
        recommendation=properties["recommendation"],
        file=properties.get("file"),
        line=properties.get("line"),
        details=json.loads(properties.get("details", "{}")),
        status=properties["status"],
    )


def _properties(finding: Finding) -> dict[str, Any]:
    names = ("id", "rule", "severity", "items", "message", "recommendation", "file", "line", "status")
    details = json.dumps(finding.details, ensure_ascii=False, default=str) if finding.details else None
    return {name: getattr(finding, name) for name in names} | {"details": details}
