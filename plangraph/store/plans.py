"""The stored plans: looking one up, listing and removing."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plangraph.files.source import STANDARD_INPUT
from plangraph.store import bulk, health
from plangraph.store.connection import Row, Store
from plangraph.store.difference import BYTES_PER_NODE

SCRATCH_MARK = "\x1fscratch"
"""The suffix of a plan that is stored only during one command. A user's plan name cannot contain it."""


@dataclass(frozen=True)
class StoredPlan:
    name: str
    format: str
    source: Path
    root: Path
    revision: int
    revisions: int
    """How many are stored."""
    imported_at: str
    items: int
    links: int
    checked_revision: int | None
    """The revision that the stored findings are about."""
    open_findings: Mapping[str, int]
    """By severity, at the last check."""
    suppressed_findings: Mapping[str, int]
    """How many were `waived` and `baselined`."""
    is_fully_checked: bool
    is_browsed: bool
    inputs: str | None
    memo: str | None
    record: str
    """What the file says outside its items and links, as JSON."""
    facts: Mapping[str, Any]

    @property
    def is_checked(self) -> bool:
        return self.checked_revision == self.revision

    @property
    def files_are_gone(self) -> bool:
        """Only when that is certain. Standard input never had a file, and a name that is not UTF-8 was escaped."""
        try:
            self.source.stat()
        except (FileNotFoundError, NotADirectoryError):
            return self.source.name != STANDARD_INPUT and "\\udc" not in str(self.source)
        except OSError:
            pass
        return False


def stored_plan(store: Store, name: str) -> StoredPlan | None:
    return next(map(as_stored_plan, store.read("store/plan", plan=name)), None)


def stored_plans(store: Store) -> list[StoredPlan]:
    names = [row["name"] for row in store.read("store/plans") if not row["name"].endswith(SCRATCH_MARK)]
    return [plan for name in names if (plan := stored_plan(store, name))]


def remove_plan(store: Store, name: str) -> None:
    """The caller holds the plan's lock."""
    ids = store.read("store/node_ids", plan=name)[0]["ids"]
    if ids:
        health.require_room(store, "removing this plan", len(ids) * BYTES_PER_NODE)

    def remove(staged: bool) -> None:
        store.writing(lambda transaction: bulk.remove_nodes(transaction, name, ids, staged=staged))

    bulk.at_once_or_staged(len(ids), lambda: remove(staged=False), lambda: remove(staged=True))
    bulk.sweep(store, name)


def as_stored_plan(row: Row) -> StoredPlan:
    plan, revision = row["plan"], row["revision"]
    # Steps write to the plan's node too. An earlier release did not note which names are the reader's.
    facts = plan.get("_facts") or [name for name in plan if name[0] == "_" and name != "_memo"]
    return StoredPlan(
        name=plan["name"],
        format=plan["format"],
        source=Path(plan["source"]),
        root=Path(plan["root"]),
        revision=plan["revision"],
        revisions=row["revisions"],
        imported_at=revision["imported_at"],
        items=revision["items"],
        links=revision["links"],
        checked_revision=revision["checked"],
        open_findings=revision["findings"] or {},
        suppressed_findings=dict(zip(("waived", "baselined"), revision["suppressed"] or (), strict=False)),
        is_fully_checked=bool(revision["fully_checked"]),
        is_browsed=row["is_browsed"],
        inputs=plan.get("_inputs"),
        memo=plan.get("_memo"),
        record=plan["record"],
        facts={name[1:]: value for name, value in plan.items() if name in facts},
    )
