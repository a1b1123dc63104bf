"""`proofs --next`: a pass to fill in, with a placeholder for each field that the next nodes lack."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import accumulate, chain
from math import ceil
from typing import Any

from plangraph.files.values import as_list
from plangraph.formats.recursive.content import field_name, filled_fields, has_content
from plangraph.formats.recursive.facts import subsystem_named
from plangraph.formats.recursive.passes.answers import Answers
from plangraph.formats.recursive.passes.draft import Fields
from plangraph.formats.recursive.passes.operations import patched
from plangraph.formats.recursive.passes.placeholders import asking_for
from plangraph.formats.recursive.passes.proposal import DeltaRecord, Proposal, as_line
from plangraph.formats.recursive.passes.proposer import Proposer
from plangraph.formats.recursive.passes.structure import field_in
from plangraph.formats.recursive.stated import placeholder
from plangraph.model.wording import counted
from plangraph.store.connection import Row

# Answers are longer than placeholders, and the filled pass should still fit its budget.
_SHARE_OF_THE_BUDGET = 0.75
_CRITIQUE = {"op": "critique", "breaks": asking_for("what breaks"), "missing": asking_for("what is missing")}
_HOW_TO_PROVIDE = (
    "Skip the waiver of a subsystem that is needed. Name it under `subsystem` in the node that provides it."
)
_EXPECTED = {"interface": asking_for("name"), "operation": asking_for("name"), "states": [asking_for("factor=value")]}
_OWN_SHAPES = {
    "expected_interactions": [_EXPECTED],
    "user_facing": asking_for("yes|no"),
    "contract_type": asking_for("api|data|event"),
    "status": asking_for("Open"),
    "route": asking_for("/route"),
}
_DESIGN_SYSTEM = {
    ("StyleGuide", "layouts"): "{layouts:g} names",
    ("DesignTokens", "tokens"): "{tokens:g} tokens, as {{group: {{name: value}}}}",
    ("ComponentLibrary", "components"): "{components:g} names in {categories:g} groups, as {{group: [name]}}",
}
_UI_ANSWERS = {
    **dict.fromkeys(("presence", "settings", "tutorial", "notifications"), "yes|no"),
    "representation": "list|detail|form",
    "navigation": "yes: /route|no",
    "states": "those that differ, such as empty, error, offline",
    "analytics": "names|no: why",
}


def pass_to_fill_in(proposer: Proposer) -> Proposal:
    proposal, plan = proposer.proposal([]), proposer.plan
    due = [
        *filter(
            None, (*_subsystems(proposer), *(_asked_of(proposer, row) for row in plan.ask("recursive/passes/needs")))
        )
    ]
    if not due:
        return proposal
    sizes = [*accumulate(sum(len(as_line(delta).encode()) for delta in deltas) for deltas in due)]
    # Passes of about the same size, rather than a full one and a nearly empty one.
    passes = ceil(sizes[-1] / max(1, plan.parameters["budgets"]["pass_kb"] * 1024 * _SHARE_OF_THE_BUDGET))
    count = bisect_left(sizes, sizes[-1] / passes) + 1
    proposal.deltas = [*chain.from_iterable(due[:count]), dict(_CRITIQUE)]
    if due[count:]:
        proposal.notes.append(f"{counted(len(due) - count, 'more node')} to fill in after these.")
    return proposal


def _asked_of(proposer: Proposer, row: Row) -> list[DeltaRecord]:
    id, record, parameters = row["id"], proposer.record(row["id"]), proposer.plan.parameters
    answers, blanks = Answers(record), Fields()
    paths = [
        *filter(None, map(field_in, row["needs"])),
        *(["route"] if row["lacks_screen"] and not answers.route else []),
    ]
    # A field's parts go in last, and take its place.
    for path in sorted(paths, key=lambda path: "." in path):
        blank = _OWN_SHAPES.get(path) or placeholder(row["roles"], path, parameters["expansion"])
        if sizes := _DESIGN_SYSTEM.get((row["roles"][0], path)):
            blank = asking_for(sizes.format_map(parameters["design_system"]))
        name, _, part = path.partition(".")
        blanks = patched(blanks, {name: {part: blank} if part else blank})
    patch = _beside(record, blanks)
    if unanswered := {key: asking_for(_UI_ANSWERS.get(key, "statement")) for key in row["unanswered"]}:
        patch = patched(patch, answers.patch(unanswered))
    if "answer" in paths and not proposer.is_answered(id):
        patch["status"] = asking_for("Resolved")
    if row["is_skeleton"] and "skeleton" in record:
        patch["skeleton"] = None if patch else asking_for("false")
    links = (need.split("|") for need in row["needs"] if need.startswith("depends_on>"))
    targets = (" or ".join(way.partition(">")[2] for way in ways) for ways in links)
    return [
        *([_update(id, patch)] if patch else []),
        *({"op": "add_edge", "from": id, "to": asking_for(f"id of a {to}"), "type": "depends_on"} for to in targets),
    ]


def _beside(record: Mapping[str, Any], blanks: Fields) -> Fields:
    """A patch that spells each field as the record does, and keeps the parts that it has."""
    keys, patch = {field_name(key): key for key in record}, Fields()
    for name, blank in blanks.items():
        old = record.get(key := keys.get(name, name))
        if not isinstance(blank, dict) or not has_content(old):
            patch[key] = blank
        else:
            patch[key] = _beside(old, blank) if isinstance(old, dict) else [*as_list(old), blank]
    return patch


def _subsystems(proposer: Proposer) -> Iterator[list[DeltaRecord]]:
    """Each subsystem is to be waived or provided, and not both."""
    for row in proposer.plan.ask("recursive/passes/contradicted_waivers"):
        yield [
            _update(row["id"], {"waivers": _withdrawn(proposer.record(row["id"]).get("waivers"), dict(row["parts"]))})
        ]
    for row in proposer.plan.ask("recursive/passes/plan_needs"):
        if names := [subsystem["name"] for subsystem in row["subsystems"] if subsystem["can_be_waived"]]:
            proposer.notes.append(_HOW_TO_PROVIDE)
            yield [_update(row["intent"], _waivers(proposer.record(row["intent"]), names))]
        # One at a time, since the answer replaces the node's list.
        if asked := next((subsystem for subsystem in row["subsystems"] if subsystem["ask"]), None):
            provided = as_list(filled_fields(record := proposer.record(asked["ask"])).get("subsystem"))
            blank = [*provided, asking_for(f"{asked['name']}, if this node provides it")]
            yield [_update(asked["ask"], _beside(record, {"subsystem": blank}))]


def _waivers(intent: Fields, names: list[str]) -> Fields:
    patch: Fields = {"waivers": dict.fromkeys(names, asking_for("why not needed"))}
    if listed := _listed(intent.get("waivers")):
        patch["waivers"] = [*listed, *(asking_for(f"{{subsystem: {name}, reason}}") for name in names)]
    return patch | ({} if has_content(intent.get("owner")) else {"owner": asking_for("owner")})


def _withdrawn(waivers: Any, parts: Mapping[str, str]) -> Any:
    if _listed(waivers) or not isinstance(waivers, dict):
        return asking_for(f"the same, without {', '.join(parts)}")
    names = {key: subsystem_named(key) for key in waivers}
    return {key: asking_for(f"null, since the plan has {parts[name]}") for key, name in names.items() if name in parts}


def _listed(waivers: Any) -> list[Any]:
    """Waivers that are written as `{subsystem, reason}`."""
    return [] if isinstance(waivers, dict) and "subsystem" not in waivers else as_list(waivers)


def _update(id: str, patch: Fields) -> DeltaRecord:
    return {"op": "update_node", "id": id, "patch": patch}
