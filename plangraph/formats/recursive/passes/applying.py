"""Applying one pass: in memory, then to a preview that is checked, then to the files and the store."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from plangraph.checks.run import check_plan
from plangraph.edit import Edit
from plangraph.files.values import as_id, to_json
from plangraph.formats.recursive.kinds import UI_KINDS
from plangraph.formats.recursive.passes import critique, manifest, review
from plangraph.formats.recursive.passes.deltas import Pass, read_pass
from plangraph.formats.recursive.passes.layouts import Folder
from plangraph.formats.recursive.passes.next_step import next_step
from plangraph.formats.recursive.passes.operations import apply_deltas
from plangraph.formats.recursive.passes.proposal import NextStep
from plangraph.formats.recursive.passes.proposer import Proposer
from plangraph.formats.recursive.proofs.results import Completion
from plangraph.formats.recursive.proofs.run import pass_output, prove
from plangraph.model.errors import PlangraphError
from plangraph.model.results import Finding
from plangraph.model.wording import counted
from plangraph.open_plan import OpenPlan


@dataclass
class PassResult:
    plan: str
    root: Path
    version: str | None
    """The plan's, before the pass."""
    next_version: str | None = None
    state: Literal["applied", "previewed", "refused", "unchanged", "repeated"] = "unchanged"
    revision: int = 0
    changed: list[str] = field(default_factory=list)
    added: list[Finding] = field(default_factory=list)
    resolved: list[Finding] = field(default_factory=list)
    harm: list[Finding] = field(default_factory=list)
    """What the pass was refused for, or would have been if it were not forced."""
    unsalvaged: dict[str, str] = field(default_factory=dict)
    """Likewise, the Screens that it deletes though they could be salvaged, with their classes."""
    added_ui: int = 0
    questions: list[str] = field(default_factory=list)
    """The OpenQuestions that it adds."""
    warnings: list[str] = field(default_factory=list)
    checklist: list[dict[str, Any]] = field(default_factory=list)
    output: dict[str, Any] | None = None
    """The specification's pass output. A refused pass has none."""
    proofs: Mapping[str, bool | None] = field(default_factory=dict)
    proofs_before: Mapping[str, bool | None] = field(default_factory=dict)
    next_step: NextStep | None = None
    """These two are only worked out on request. A complete plan has no next step."""


def apply_pass(
    proposer: Proposer, given: Pass, *, dry_run: bool, force: bool, reopen: bool, advise: bool
) -> PassResult:
    plan, layout, draft = proposer.plan, proposer.layout, proposer.draft
    edit = Edit(plan, layout.source)

    def finished(plan: OpenPlan, deltas: list[Any]) -> PassResult:
        completion = prove(plan)
        outcome.revision, outcome.checklist = plan.stored.revision, review.checklist(plan, outcome.added_ui)
        outcome.output, outcome.proofs = pass_output(completion, deltas), _verdicts(completion)
        if advise and not completion.holds:
            outcome.next_step = next_step(plan, layout.reread(edit.source()), proposer.defaults)
        return outcome

    outcome = PassResult(plan.name, edit.folder, as_id(manifest.stated(layout.manifest, "plan_version")))
    if given.deltas and manifest.fingerprint(given, draft) == manifest.stated(layout.manifest, "last_pass"):
        outcome.state = "repeated"
    else:
        manifest.require_same_plan(given, layout.manifest)
        outcome.warnings = apply_deltas(draft, given)
        if given.unfilled:
            outcome.warnings.append(f"left out {counted(given.unfilled, 'placeholder')} that nobody filled in")
        apply_deltas(draft, read_pass(to_json(critique.questions(proposer, given)), given.file))
        if reopen and draft.nodes:
            with edit.preview(layout.contents(draft, layout.manifest)) as previewed:
                apply_deltas(draft, read_pass(to_json(review.reopening(previewed)), given.file))
        outcome.questions = [node.id for node in draft.nodes if node.original is None and node.kind == "OpenQuestion"]
        outcome.changed = sorted({*draft.changed_ids(), *draft.relinked_ids()})
    if not outcome.changed:
        if not dry_run:
            edit.finish_interrupted()
            check_plan(plan)
        return finished(plan, [])
    if not draft.nodes:
        raise PlangraphError("the pass would leave the plan with no node", given.file)
    new = manifest.after_pass(layout.manifest, given, draft, outcome.changed, with_counts=isinstance(layout, Folder))
    edit.changes = layout.contents(draft, new)
    outcome.next_version = as_id(manifest.stated(new, "plan_version"))
    outcome.warnings += [*review.warnings(given, draft, plan.parameters["budgets"]), *critique.warnings(given, draft)]
    outcome.unsalvaged = review.unsalvaged(plan, given, draft)
    outcome.added_ui = sum(node.original is None and node.kind in UI_KINDS for node in draft.nodes)
    deltas = [delta.written for delta in given.deltas]
    before = review.check(plan)
    outcome.proofs_before = _verdicts(prove(plan)) if advise else {}
    with edit.preview() as previewed:
        after = review.check(previewed)
        outcome.added, outcome.resolved = review.only_in(after, before), review.only_in(before, after)
        outcome.harm = review.harm(before, after)
        if (outcome.harm or outcome.unsalvaged) and not force:
            outcome.state = "refused"
            return outcome
        if dry_run:
            outcome.state = "previewed"
            return finished(previewed, deltas)
    outcome.state = "applied"
    with edit.commit(f"the pass is applied as {outcome.next_version}", undone="The pass was not applied"):
        return finished(edit.plan, deltas)


def _verdicts(completion: Completion) -> dict[str, bool | None]:
    return {id: proof.holds for id, proof in completion.proofs.items()}
