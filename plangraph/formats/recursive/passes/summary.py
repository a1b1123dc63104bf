"""`apply --output text`: what a pass did and what to do next, in under 4,000 characters for a plan of any size."""

from collections import Counter
from collections.abc import Iterator, Sequence

from plangraph.formats.recursive.passes.applying import PassResult
from plangraph.formats.recursive.passes.text import CommandLines, harm_lines, verdict
from plangraph.model.results import Finding
from plangraph.model.wording import counted, first_few
from plangraph.reports.style import shortened
from plangraph.terminal import escape_ci_commands, printable

_LONGEST_LINE = 200
_IDS_SHOWN, _RULES_SHOWN, _FINDINGS_SHOWN, _WARNINGS_SHOWN, _HARM_SHOWN = 3, 4, 3, 2, 10
# Every plan has these until it is complete, and the next step deals with them.
_UNFINISHED = frozenset(
    ("skeleton", "missing-child", "missing-link", "missing-interaction", "incomplete-questionnaire", "design-system")
) | {"ui-gate", "too-few-risks", "uncovered-endpoint"}


def summary_lines(outcome: PassResult, commands: CommandLines) -> Iterator[str]:
    lines = _some([*harm_lines(outcome)], _HARM_SHOWN) if outcome.state == "refused" else _accepted(outcome)
    for line in verdict(outcome), *lines:
        yield shortened(escape_ci_commands(printable(line)), _LONGEST_LINE)
    yield printable(_advice(outcome, commands))


def _accepted(outcome: PassResult) -> Iterator[str]:
    if outcome.changed:
        yield f"Changed: {first_few(outcome.changed, _IDS_SHOWN)}"
    if outcome.questions:
        yield f"Asked: {first_few(outcome.questions, _IDS_SHOWN)}"
    yield from _tally("Fixed", outcome.resolved)
    yield from _tally("New", outcome.added)
    harm = {finding.id for finding in outcome.harm}
    faults = (finding for finding in outcome.added if finding.rule not in _UNFINISHED and finding.id not in harm)
    yield from _some([f"  {fault.severity} {fault.rule}: {fault.message}" for fault in faults], _FINDINGS_SHOWN)
    yield from _some([*harm_lines(outcome)], _WARNINGS_SHOWN)
    yield from _some([f"warning: {warning}" for warning in outcome.warnings], _WARNINGS_SHOWN)
    if ticks := [not row["against"] for row in outcome.checklist if row["applies"]]:
        first = next((f" Not yet: {row['check']}." for row in outcome.checklist if row["against"]), "")
        yield f"Checklist: {sum(ticks)} of {len(ticks)}.{first}"
    yield _proofs(outcome)


def _some(lines: Sequence[str], most: int) -> Iterator[str]:
    yield from lines[:most]
    if len(lines) > most:
        yield f"  and {len(lines) - most:,} more"


def _tally(label: str, findings: Sequence[Finding]) -> Iterator[str]:
    if rules := [f"{count:,} {rule}" for rule, count in Counter(finding.rule for finding in findings).most_common()]:
        yield f"{label}: {', '.join(rules[:_RULES_SHOWN])}" + (
            f" and {counted(len(rules) - _RULES_SHOWN, 'other rule')}" if len(rules) > _RULES_SHOWN else ""
        )


def _proofs(outcome: PassResult) -> str:
    now, before = outcome.proofs, outcome.proofs_before or outcome.proofs
    moves = {
        "Gained": [id for id in now if now[id] and not before[id]],
        "Lost": [id for id in now if before[id] and not now[id]],
    }
    moved = "".join(f" {verb} {', '.join(ids)}." for verb, ids in moves.items() if ids)
    return f"Proofs: {sum(map(bool, now.values()))} of {len(now)} hold.{moved}"


def _advice(outcome: PassResult, commands: CommandLines) -> str:
    if outcome.state == "refused":
        if {finding.rule for finding in outcome.harm} == {"unearned-ready"} and not outcome.unsalvaged:
            return "Next: correct the pass, or apply it with --reopen to set these nodes back to Open."
        return "Next: correct the pass, and apply it again."
    if outcome.state == "previewed":
        return "Next: apply it without --dry-run."
    return commands.advice(outcome.next_step)
