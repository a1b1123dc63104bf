"""Saving findings, and reading them back."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import starmap
from typing import Any

from plangraph.model.results import Finding
from plangraph.store.bulk import batches, run_in_batches, write_in_batches
from plangraph.store.connection import Store, Transaction
from plangraph.store.errors import OutOfMemory
from plangraph.store.memo import Memo, digest
from plangraph.store.plans import StoredPlan

_STORED_AS_IS = ("id", "rule", "severity", "items", "message", "recommendation", "file", "line", "status", "reason")


def save_findings(
    store: Store,
    stored: StoredPlan,
    memo: Memo,
    rules: list[str],
    found: Sequence[tuple[Finding, list[str]]],
    *,
    enabled: list[str],
    in_use: list[str] | None,
    configuration: str,
) -> Memo:
    """Store what these rules found, each finding with the Neo4j ids of its subjects, and resolve what they did not.

    `enabled` are the rules of a full check. A finding whose rule is no longer `in_use` is resolved too.
    """
    closing = {"ids": [finding.id for finding, _ in found], "rules": rules, "enabled": enabled, "in_use": in_use}
    plan, revision, before = stored.name, stored.revision, memo
    memo = replace(memo, findings=digest([revision, *map(digest, batches(found)), closing]))
    # After a check of only some rules, the others' findings are as old as they were.
    if memo.configuration is None or set(enabled) <= set(rules):
        memo = replace(memo, configuration=configuration)
    if memo == before and stored.is_checked:
        return memo

    def save(transaction: Transaction, rows: Iterable[Any]) -> None:
        run_in_batches(transaction, "store/save_findings", rows, plan=plan, revision=revision)
        transaction.run("store/close_check", plan=plan, revision=revision, **closing)
        memo.save(transaction, plan)

    try:
        store.writing(lambda transaction: save(transaction, starmap(_row, found)))
    except OutOfMemory:
        store.write("store/open_check", plan=plan)
        write_in_batches(store, "store/save_findings", starmap(_row, found), plan=plan, revision=revision)
        store.writing(lambda transaction: save(transaction, []))
    return memo


def stored_findings(store: Store, plan: str, statuses: list[str]) -> list[Finding]:
    rows = store.read("store/findings", plan=plan, statuses=statuses)
    return sorted((as_finding(row["finding"]) for row in rows), key=Finding.sort_key)


def as_finding(properties: Mapping[str, Any]) -> Finding:
    parsed = {"items": tuple(properties["items"]), "details": json.loads(properties.get("details", "{}"))}
    values: dict[str, Any] = {name: properties.get(name) for name in _STORED_AS_IS} | parsed
    return Finding(**values)


def _row(finding: Finding, about: list[str]) -> dict[str, Any]:
    return {"properties": _properties(finding), "version": _version(finding), "about": about}


def _properties(finding: Finding) -> dict[str, Any]:
    details = json.dumps(finding.details, ensure_ascii=False, default=str) if finding.details else None
    return {name: getattr(finding, name) for name in _STORED_AS_IS} | {"details": details}


def _version(finding: Finding) -> str:
    """The part of a finding that history keeps. The location is left out, since lines move without a new revision.

    "baselined" is stored as "open", since the baseline can differ from one command to the next.
    """
    status = "open" if finding.status == "baselined" else finding.status
    kept = {"severity": finding.severity, "status": status, "items": finding.items, "message": finding.message}
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":"))
