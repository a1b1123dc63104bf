"""A short report in Markdown, for a pull request's comment or a job's summary."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from pathlib import Path

from plangraph.model.errors import PlangraphError
from plangraph.model.results import Finding, Report
from plangraph.model.wording import counted, location
from plangraph.reports.drawings import Arrow, Box, Drawing
from plangraph.reports.finding_lines import counts_and_scope, format_summary
from plangraph.reports.markdown_text import as_code, as_prose
from plangraph.reports.style import shortened
from plangraph.terminal import escape_ci_commands, shown_path

SHOWS_ERRORS = True
# A comment takes 65,536 characters. Counting bytes stays below that however they are counted.
_MOST_BYTES = 65_000
_SHOWN_IN_A_GROUP = 10
_LONGEST_MESSAGE = 600
_CUT = "*The report is cut here, to fit a comment. `plangraph check` prints the rest.*"


def render(reports: Sequence[Report], errors: Sequence[PlangraphError] = ()) -> str:
    """Every verdict gets its room before any finding does, and what failed comes first."""
    ordered = sorted(reports, key=lambda report: report.verdict == "pass")
    sections = [*([_error(error)] for error in errors), *(list(_blocks(report)) for report in ordered)]
    room = _MOST_BYTES - sum(_size(blocks[0]) + _size(_CUT) for blocks in sections)
    shown = []
    for verdict, *details in sections:
        shown.append(verdict)
        for block in details:
            if _size(block) > room:
                shown.append(_CUT)
                break
            shown.append(block)
            room -= _size(block)
    # With hundreds of plans, not even the verdicts fit.
    if sum(map(_size, shown)) > _MOST_BYTES + _size(_CUT):
        shown = [*_first_that_fit([blocks[0] for blocks in sections]), _CUT]
    return "\n".join("".join(escape_ci_commands(line) + "\n" for line in block.split("\n")) for block in shown)


def _size(block: str) -> int:
    return len(block.encode()) + len("\n\n")


def _first_that_fit(blocks: Sequence[str]) -> Iterator[str]:
    room = _MOST_BYTES
    for block in blocks:
        if (room := room - _size(block)) >= 0:
            yield block


def _error(error: PlangraphError) -> str:
    return f"### Could not check\n\n{_entry(error.cause, Path(error.file) if error.file else None, error.line)}"


def _blocks(report: Report) -> Iterator[str]:
    verdict = "passed" if report.verdict == "pass" else "failed"
    scope = counts_and_scope(report)
    yield f"### {as_code(report.plan)} {verdict}\n\n{_prose(scope[0].upper() + scope[1:])}."
    if facts := [*report.facts.get("notes", ()), *format_summary(report)]:
        yield "\n".join(f"- {_prose(fact)}" for fact in facts)
    if report.notices:
        entries = (_entry(n.message, n.file, n.line) for n in report.notices[:_SHOWN_IN_A_GROUP])
        yield "\n".join(["**Notices**", "", *entries, *_more(report.notices)])
    for (severity, rule), members in groupby(report.findings, lambda finding: (finding.severity, finding.rule)):
        group = list(members)
        heading = f"**{severity}** {as_code(rule)}" + (f" ({len(group):,})" if len(group) > 1 else "")
        yield "\n".join([heading, "", *_findings(group, report.root)])
        yield from filter(None, map(_loop, group[:_SHOWN_IN_A_GROUP]))


def _findings(group: Sequence[Finding], root: Path) -> Iterator[str]:
    shown = group[:_SHOWN_IN_A_GROUP]
    shares_advice = len(shown) > 1 and len({finding.recommendation for finding in shown}) == 1
    for finding in shown:
        yield _entry(finding.message, root / finding.file if finding.file else None, finding.line)
        if finding.recommendation and not shares_advice:
            yield f"  - → {_prose(finding.recommendation)}"
    yield from _more(group)
    if shares_advice and shown[0].recommendation:
        yield from ("", f"→ {_prose(shown[0].recommendation)}")


def _more(entries: Sequence[object]) -> list[str]:
    return [f"- … and {len(entries) - _SHOWN_IN_A_GROUP:,} more"] if len(entries) > _SHOWN_IN_A_GROUP else []


def _entry(message: str, file: Path | None, line: int | None) -> str:
    return f"- {as_code(location(shown_path(file), line)) + ' ' if file else ''}{_prose(message)}"


def _prose(text: str) -> str:
    return as_prose(shortened(" ".join(text.split()), _LONGEST_MESSAGE))


def _loop(finding: Finding) -> str | None:
    """A rule gives a loop as a walk, in `loop`, or as its `links`."""
    walk = finding.details.get("loop", ())
    links = finding.details.get("links") or [{"from": a, "to": b, "type": "depends_on"} for a, b in pairwise(walk)]
    if not links:
        return None
    titles = {link[end]["id"]: link[end].get("title") for link in links for end in ("from", "to")}
    place = {id: number for number, id in enumerate(titles)}
    boxes = [Box(id, title or "", "open", None) for id, title in titles.items()]
    arrows = [Arrow(place[link["from"]["id"]], place[link["to"]["id"]], link["type"], True) for link in links]
    drawing = f"```mermaid\n{Drawing(boxes, arrows, whole=True).as_mermaid()}\n```"
    left_out = len(finding.items) - len(boxes)
    return drawing + (f"\n\n*Not drawn: {counted(left_out, 'more item')}.*" if left_out > 0 else "")
