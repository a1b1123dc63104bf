"""Load a software plan into Neo4j, check it in Cypher, and keep the findings in the graph.

The calls have the names of the commands. Only the names in `__all__` are public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from plangraph.answers import Impact as Impact
    from plangraph.answers import Order as Order
    from plangraph.answers import Why as Why
    from plangraph.answers import Work as Work
    from plangraph.api.asking import impact as impact
    from plangraph.api.asking import order as order
    from plangraph.api.asking import ready as ready
    from plangraph.api.asking import why as why
    from plangraph.api.checking import check as check
    from plangraph.api.checking import import_ as import_
    from plangraph.api.history import diff as diff
    from plangraph.api.history import history as history
    from plangraph.api.proving import proofs as proofs
    from plangraph.api.querying import query as query
    from plangraph.api.reference import rules as rules
    from plangraph.api.refining import refine as refine
    from plangraph.api.stored import export as export
    from plangraph.api.stored import findings as findings
    from plangraph.api.stored import plans as plans
    from plangraph.api.stored import remove as remove
    from plangraph.completion import Completion as Completion
    from plangraph.completion import Proof as Proof
    from plangraph.edits.refining.outcome import Refinement as Refinement
    from plangraph.errors import PlangraphError as PlangraphError
    from plangraph.results import Finding as Finding
    from plangraph.results import Notice as Notice
    from plangraph.results import PlanInfo as PlanInfo
    from plangraph.results import Report as Report
    from plangraph.results import RuleInfo as RuleInfo
    from plangraph.revisions import Change as Change
    from plangraph.revisions import Diff as Diff
    from plangraph.revisions import Revision as Revision

# Each is imported on first use, so that a command loads only what it needs.
_PUBLIC = {
    "answers": ("Impact", "Order", "Why", "Work"),
    "api.asking": ("impact", "order", "ready", "why"),
    "api.checking": ("check", "import_"),
    "api.history": ("diff", "history"),
    "api.querying": ("query",),
    "api.proving": ("proofs",),
    "api.reference": ("rules",),
    "api.refining": ("refine",),
    "api.stored": ("export", "findings", "plans", "remove"),
    "completion": ("Completion", "Proof"),
    "edits.refining.outcome": ("Refinement",),
    "errors": ("PlangraphError",),
    "results": ("Finding", "Notice", "PlanInfo", "Report", "RuleInfo"),
    "revisions": ("Change", "Diff", "Revision"),
}

if not TYPE_CHECKING:
    __all__ = sorted(name for names in _PUBLIC.values() for name in names)

    def __getattr__(name: str) -> object:
        for module, names in _PUBLIC.items():
            if name in names:
                return getattr(import_module(f"plangraph.{module}"), name)
        raise AttributeError(f"module 'plangraph' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __all__
