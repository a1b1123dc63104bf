"""The result of `proofs`, for people."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from plangraph.formats.recursive.proofs.results import Completion, Escape, Proof, ProofRow, Task
from plangraph.model.wording import counted, first_few
from plangraph.reports.style import paint, shortened

_ROWS_OF_A_PROOF = 3
_ROWS_OF_A_LIST = 10
_LONGEST_LINE = 160
_ESCAPES = {
    "waiver": ("waiver", "waivers"),
    "exclusion": ("Exclusion", "Exclusions"),
    "deferred": ("Deferred branch", "Deferred branches"),
    "retired": ("Retired branch", "Retired branches"),
}
_VERDICTS = {True: ("holds", "green"), False: ("fails", "red"), None: ("undecided", "yellow")}


def completion_lines(completion: Completion, show_all: bool) -> Iterator[str]:
    def listed(lines: Sequence[str], most: int, indent: int) -> Iterator[str]:
        for line in lines if show_all else [shortened(line, _LONGEST_LINE) for line in lines[:most]]:
            yield " " * indent + paint(line)
        if len(lines) > most and not show_all:
            yield " " * indent + paint(f"and {len(lines) - most:,} more (--all)", "dim")

    size = f"{completion.plan_version}, revision {completion.revision}: {counted(completion.stats['nodes'], 'node')}"
    yield paint(completion.plan, "bold") + paint(f"  {size}", "dim")
    yield ""
    for proof in completion.proofs.values():
        yield _heading(proof)
        rows = sorted((row for row in proof.matrix if not row.holds), key=lambda row: row.holds is None)
        yield from listed([_fault(row) for row in rows], _ROWS_OF_A_PROOF, 4)
    sections = {
        f"Frontier: {counted(len(completion.frontier), 'node')}": [
            f"{node.id}: {'; '.join(node.reasons)}" for node in completion.frontier
        ],
        f"Order of work: {counted(len(completion.task_order), 'leaf', 'leaves')}": list(_waves(completion.task_order)),
    }
    for title, lines in sections.items():
        if lines:
            yield from ("", paint(title, "bold"), *listed(lines, _ROWS_OF_A_LIST, 2))
    if escapes := [_escape(escape) for escape in completion.escapes]:
        # Whoever is told that the plan is complete has to see all that it leaves out.
        most = len(escapes) if completion.holds else _ROWS_OF_A_LIST
        yield from ("", paint("Left out on purpose", "bold"), *listed(escapes, most, 2))
    yield ""
    terms = ", ".join(f"{name} {ratio:.1%}" for name, ratio in completion.terms.items())
    yield f"Completeness {completion.score:.1%}" + paint(f" ({terms})", "dim")
    yield _verdict(completion)


def _heading(proof: Proof) -> str:
    word, colour = _VERDICTS[proof.holds]
    tally = f"{sum(bool(row.holds) for row in proof.matrix):,} of {len(proof.matrix):,}"
    if not proof.matrix:
        tally = "nothing to check"
    elif proof.threshold < 1:
        tally += f", {proof.threshold:.0%} needed"
    return f"{paint(word.ljust(9), 'bold', colour)}  {proof.id:<10}  {proof.title:<15}  {paint(tally, 'dim')}"


def _fault(row: ProofRow) -> str:
    lacking = ", ".join(name for name, holds in row.checks.items() if holds is False)
    unknown = ", ".join(name for name, holds in row.checks.items() if holds is None)
    faults = (lacking and f"lacks {lacking}", *row.reasons, unknown and f"cannot be decided without {unknown}")
    return f"{row.subject}: {'; '.join(filter(None, faults))}"


def _escape(escape: Escape) -> str:
    covers = first_few(escape.covers, _ROWS_OF_A_PROOF)
    what = {
        "waiver": f"{escape.node_id} waives {covers}",
        "exclusion": f"{escape.node_id} excludes {covers or 'nothing'}",
    }
    branch = f"{escape.node_id} is {escape.kind.title()}" + (covers and f", with {covers}")
    return what.get(escape.kind, branch) + (f": {escape.reason}" if escape.reason else "")


def _waves(tasks: Sequence[Task]) -> Iterator[str]:
    for (wave, lane), group in groupby(tasks, key=lambda task: (task.wave, task.lane)):
        yield f"wave {wave}, {lane or 'no lane'}: {', '.join(task.id for task in group)}"


def _verdict(completion: Completion) -> str:
    verdicts = [proof.holds for proof in completion.proofs.values()]
    if completion.holds:
        kinds = Counter(escape.kind for escape in completion.escapes)
        escapes = (
            ", with " + ", ".join(counted(count, *_ESCAPES[kind]) for kind, count in kinds.items()) if kinds else ""
        )
        return f"{paint('Complete', 'bold', 'green')}: all {len(verdicts)} proofs hold{escapes}."
    counts = f"{verdicts.count(False)} failing, {verdicts.count(None)} undecided, {verdicts.count(True)} holding"
    return f"{paint('Not complete', 'bold', 'red')}: {counts}."
