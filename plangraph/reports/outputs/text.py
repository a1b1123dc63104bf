"""The report for people."""

from collections.abc import Iterator, Sequence

from plangraph.model.results import Report
from plangraph.model.wording import counted
from plangraph.reports.finding_lines import counts_and_scope, finding_lines, format_summary
from plangraph.reports.notices import notice_line
from plangraph.reports.style import paint
from plangraph.terminal import escape_ci_commands, shown_path


def render(reports: Sequence[Report]) -> str:
    return "\n".join("".join(escape_ci_commands(line) + "\n" for line in _lines(report)) for report in reports)


def _lines(report: Report) -> Iterator[str]:
    summary = report.summary
    size = f"{counted(summary['items'], 'item')}, {counted(summary['links'], 'link')}"
    revision = f"revision {report.revision}" if report.is_kept else "not kept"
    yield paint(report.plan, "bold") + paint(f"  {report.format}, {revision}: {size}", "dim")
    for note in report.facts.get("notes", ()):
        yield paint(note, "dim")
    yield ""
    in_one_line = ("orphan",) if report.facts.get("tracker") else ()
    plan = report.plan if report.is_kept else shown_path(report.source or report.root)
    yield from finding_lines(report.findings, report.root, plan, in_one_line=in_one_line)
    for notice in report.notices:
        yield f"{paint('notice', 'bold', 'yellow')} {paint(notice_line(notice))}"
    if report.notices:
        yield ""
    # With a base, that number also counts the work behind loops that are not shown.
    if (waiting := summary.get("waiting_on_loops")) and not report.base:
        yield f"Held up behind a loop: {counted(waiting, 'open item')}."
    yield from map(paint, format_summary(report))
    verdict = paint("Passed", "bold", "green") if report.verdict == "pass" else paint("Failed", "bold", "red")
    yield f"{verdict}: {paint(counts_and_scope(report))}."
