"""Printing a pass: JSON on standard output, and a summary for people on standard error."""

import shlex
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from plangraph.files.values import to_json
from plangraph.formats.recursive.passes.applying import PassResult
from plangraph.formats.recursive.passes.proposal import NextStep, Proposal, as_line
from plangraph.model.results import Finding
from plangraph.model.wording import counted, first_few
from plangraph.reports.style import shortened
from plangraph.terminal import escaped_json, notice, printable

_FINDINGS_SHOWN, _IDS_SHOWN, _DEFERRED_SHOWN, _LONGEST_MESSAGE = 10, 3, 5, 300


@dataclass(frozen=True)
class CommandLines:
    """Commands for the user to run next, on the plan as they named it."""

    plan: str
    name: str | None = None
    format: str | None = None

    def line(self, command: str, *arguments: str) -> str:
        given = {"--name": self.name, "--format": self.format}
        options = [word for option, value in given.items() if value for word in (option, value)]
        # `apply` prints JSON unless it writes to a terminal.
        output = ["--output", "text"] if command == "apply" and not sys.stdout.isatty() else []
        return shlex.join(["plangraph", command, self.plan, *arguments, *options, *output])

    def advice(self, step: NextStep | None) -> str:
        if step is None:
            return f"The plan is complete. For the order of work: {self.line('proofs')}"
        pipe = f" | {self.line('apply', '-')}" if step in ("expand", "project-ui") else ""
        return f"Next: {self.line(*step.split())}{pipe}"


def print_pass_to_fill_in(proposal: Proposal, commands: CommandLines, *, as_object: bool) -> None:
    _print_deltas(proposal, as_object)
    advice = f"Next: replace each <?…>, save it as FILE, and run {commands.line('apply', 'FILE')}"
    if not proposal.deltas:
        advice = f"Nothing to fill in. {commands.advice(proposal.next_step)}"
    notice("\n".join(map(printable, [*proposal.notes, advice])))


def _print_deltas(proposal: Proposal, as_object: bool) -> None:
    if as_object:
        print(escaped_json(to_json(proposal.as_pass(), indented=True)), flush=True)
    else:
        print("".join(map(as_line, proposal.deltas)), end="", flush=True)


def print_proposal(proposal: Proposal, commands: CommandLines, *, as_object: bool) -> None:
    _print_deltas(proposal, as_object)
    operations = ", ".join(f"{count} {op}" for op, count in Counter(d["op"] for d in proposal.deltas).items())
    lines = [*proposal.notes, f"Proposed: {operations}." if operations else "Nothing to propose."]
    if proposal.deferred:
        lines.append(f"Deferred to a later pass: {first_few(proposal.deferred, _DEFERRED_SHOWN)}.")
    # In a pipe, `apply` says what comes next.
    if proposal.deltas and sys.stdout.isatty():
        lines.append(f"Next: pipe this into {commands.line('apply', '-')}")
    notice("\n".join(map(printable, lines)))


def print_outcome(outcome: PassResult) -> None:
    if outcome.output is not None:
        print(escaped_json(to_json(outcome.output, indented=True)), flush=True)
    notice("\n".join(map(printable, _lines(outcome))))


def _lines(outcome: PassResult) -> Iterator[str]:
    is_done = outcome.state == "applied"
    yield from _findings("Adds" if is_done else "Would add", "+", outcome.added)
    yield from _findings("Resolves" if is_done else "Would resolve", "-", outcome.resolved)
    if outcome.checklist:
        yield "Checklist"
        for row in outcome.checklist:
            against = f": no ({first_few(row['against'], _IDS_SHOWN)})" if row["against"] else ""
            mark, note = (" " if against else "x", against) if row["applies"] else ("-", ": nothing to check")
            yield f"  [{mark}] {row['phase'] + ':':7} {row['check']}{note}"
    yield from (f"warning: {warning}" for warning in outcome.warnings)
    yield from harm_lines(outcome)
    yield verdict(outcome)


def harm_lines(outcome: PassResult) -> Iterator[str]:
    mark = "refused" if outcome.state == "refused" else "forced"
    yield from (f"{mark}: {finding.rule}: {shortened(finding.message, _LONGEST_MESSAGE)}" for finding in outcome.harm)
    for id, salvage_class in outcome.unsalvaged.items():
        yield f"{mark}: {id} is deleted, and could be salvaged ({salvage_class}); see `plangraph salvage`"


def _findings(verb: str, sign: str, findings: Sequence[Finding]) -> Iterator[str]:
    if findings:
        yield f"{verb} {counted(len(findings), 'finding')}"
    for finding in findings[:_FINDINGS_SHOWN]:
        yield f"  {sign} {finding.severity} {finding.rule}: {shortened(finding.message, _LONGEST_MESSAGE)}"
    if rest := Counter(finding.rule for finding in findings[_FINDINGS_SHOWN:]):
        yield f"  … and {', '.join(f'{count:,} {rule}' for rule, count in rest.items())}"


def verdict(outcome: PassResult) -> str:
    version, nodes = outcome.version or "v0", counted(len(outcome.changed), "node")
    return {
        "applied": f"Applied: {version} → {outcome.next_version}, revision {outcome.revision}, {nodes} changed.",
        "previewed": f"Dry run: the pass would make {outcome.next_version} and change {nodes}. Nothing was written.",
        "refused": f"The pass is refused, and the plan stays at {version}. --force accepts it.",
        "unchanged": f"The pass changes nothing. The plan stays at {version}.",
        "repeated": f"This pass is applied already. The plan stays at {version}.",
    }[outcome.state]
