"""What a pass would do to a plan's findings, and whether that is a reason to refuse it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from plangraph.checks.catalog import rules_of
from plangraph.checks.rows import LinkedFinding
from plangraph.checks.run import run_rules, run_with_settings
from plangraph.checks.selection import select_rules
from plangraph.files.values import as_id, as_list
from plangraph.formats.recursive.content import says_yes
from plangraph.formats.recursive.links import NEEDS_PARENT
from plangraph.formats.recursive.passes.deltas import DeleteNode, Pass, UpdateNode
from plangraph.formats.recursive.passes.draft import Draft
from plangraph.formats.recursive.passes.proposal import DeltaRecord, as_line
from plangraph.model.results import Finding
from plangraph.open_plan import OpenPlan
from plangraph.store.connection import Row

GUARDED_RULES = (
    *("dependency-cycle", "hierarchy-cycle", "blocking-cycle", "duplicate-id", "duplicate-route"),
    *("unresolved-dependency", "dangling-link", "unearned-ready"),
)
_RULES_OF_THE_CHECKLIST = ("duplicate-route", "similar-screens", "untemplated-pattern")


@dataclass(frozen=True)
class CheckedPlan:
    findings: dict[str, Finding]
    """The open findings, with the project's settings applied."""
    guarded: list[LinkedFinding]
    """The findings of the guarded rules, even if the settings turn them off."""


def check(plan: OpenPlan) -> CheckedPlan:
    selection = select_rules(plan.format, plan.settings)
    found = run_with_settings(plan, selection).found
    switched_off = [rule for rule in selection.available if rule.id in GUARDED_RULES and rule not in selection.running]
    return CheckedPlan(
        {finding.id: finding for finding, _ in found if finding.status == "open"},
        [entry for entry in (*found, *run_rules(plan, switched_off)) if entry.finding.rule in GUARDED_RULES],
    )


def only_in(one: CheckedPlan, other: CheckedPlan) -> list[Finding]:
    return sorted((finding for id, finding in one.findings.items() if id not in other.findings), key=Finding.sort_key)


def harm(before: CheckedPlan, after: CheckedPlan) -> list[Finding]:
    """The guarded findings that are new or have grown. A cycle that the pass made smaller does not count."""
    known: defaultdict[tuple[str, str], list[LinkedFinding]] = defaultdict(list)
    for entry in before.guarded:
        for item in entry.finding.items:
            known[entry.finding.rule, item].append(entry)

    def was_there(new: LinkedFinding) -> bool:
        items = set(new.finding.items)
        return any(
            old.finding.id == new.finding.id
            if new.finding.rule == "unearned-ready"
            else items <= set(old.finding.items) and len(new.subjects) <= len(old.subjects)
            for old in known[new.finding.rule, new.finding.items[0]]
        )

    new = (entry.finding for entry in after.guarded if not was_there(entry))
    return sorted((finding for finding in new if NEEDS_PARENT not in finding.items), key=Finding.sort_key)


def reopening(plan: OpenPlan) -> list[DeltaRecord]:
    """Deltas that set each node with an unearned Ready back to Open, with the Ready nodes above it."""
    found = run_rules(plan, [rule for rule in rules_of(plan.format) if rule.id == "unearned-ready"])
    rows = plan.ask("recursive/passes/ready_above", ids=[id for finding, _ in found for id in finding.items])
    return [{"op": "promote_status", "id": row["id"], "to": "Open"} for row in rows]


def unsalvaged(plan: OpenPlan, given: Pass, draft: Draft) -> dict[str, str]:
    """The Screens that the pass deletes, that could be salvaged, and that nothing in it names as its `source`."""
    deleted = {delta.operation.id for delta in given.deltas if isinstance(delta.operation, DeleteNode)}
    if not (deleted := {id for id in deleted if id not in draft}):
        return {}
    records = [node.record for node in draft.nodes]
    entries = (entry for record in records for value in record.values() for entry in as_list(value))
    deleted -= {as_id(entry.get("source")) for entry in (*records, *entries) if isinstance(entry, dict)}
    return {row["id"]: row["class"] for row in plan.ask("recursive/passes/salvageable", ids=sorted(deleted))}


def checklist(plan: OpenPlan, added_ui: int) -> list[Row]:
    rules = [rule for rule in rules_of(plan.format) if rule.id in _RULES_OF_THE_CHECKLIST]
    findings = [finding for finding, _ in run_rules(plan, rules)]
    found = {rule.id: sorted({id for f in findings if f.rule == rule.id for id in f.items}) for rule in rules}
    return plan.ask("recursive/passes/checklist", found=found, added_ui=added_ui)


def warnings(given: Pass, draft: Draft, budgets: Mapping[str, Any]) -> Iterator[str]:
    size = sum(len(as_line(delta.written).encode()) for delta in given.deltas) / 1024
    if size > budgets["pass_kb"]:
        yield f"the pass is {size:,.1f} kB, and its budget is {budgets['pass_kb']:g} kB (pass_kb)"
    added = sum(node.original is None and node.kind == "InteractionSpec" for node in draft.nodes)
    if added > (most := budgets["max_interactions_per_pass"]):
        yield f"the pass adds {added:,} InteractionSpecs, and its budget is {most:g} (max_interactions_per_pass)"
    for delta in given.deltas:
        update = delta.operation
        if not isinstance(update, UpdateNode) or update.id not in draft:
            continue
        if "stmt" in (update.patch or ()) and says_yes(draft[update.id].record.get("skeleton")):
            yield f'{update.id} is still a skeleton; once it is written, patch it with "skeleton": null'
