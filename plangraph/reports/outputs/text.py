"""The report for people."""

from collections.abc import Iterator, Sequence

from plangraph.reports.finding_lines import finding_counts, finding_lines
from plangraph.reports.notices import notice_line
from plangraph.reports.style import counted, paint
from plangraph.results import SEVERITIES, Report

_SHOWN_ELSEWHERE = ("items", "links", "waiting_on_loops", "waived", "baselined", *SEVERITIES)


def render(reports: Sequence[Report]) -> str:
    return "\n".join("".join(line + "\n" for line in _lines(report)) for report in reports)


def _lines(report: Report) -> Iterator[str]:
    summary = report.summary
    size = f"{counted(summary['items'], 'item')}, {counted(summary['links'], 'link')}"
    yield paint(report.plan, "bold") + paint(f"  {report.format}, revision {report.revision}: {size}", "dim")
    for note in report.facts.get("notes", ()):
        yield paint(note, "dim")
    yield ""
    in_one_line = ("orphan",) if report.facts.get("tracker") else ()
    yield from finding_lines(report.findings, report.root, report.plan, in_one_line=in_one_line)
    for notice in report.notices:
        yield f"{paint('notice', 'bold', 'yellow')} {paint(notice_line(notice))}"
    if report.notices:
        yield ""
    if waiting := summary.get("waiting_on_loops"):
        yield f"Held up behind these loops: {counted(waiting, 'more open item')}."
    for key, value in summary.items():
        if key not in _SHOWN_ELSEWHERE:
            yield paint(f"{key.replace('_', ' ').capitalize()}: {value}")
    verdict = paint("Passed", "bold", "green") if report.verdict == "pass" else paint("Failed", "bold", "red")
    yield f"{verdict}: {finding_counts(summary)}."
