"""Workflow commands, which GitHub Actions shows as annotations on the lines of a pull request."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from plangraph.model.errors import PlangraphError
from plangraph.model.results import Report
from plangraph.model.wording import counted
from plangraph.reports.finding_lines import counts_and_scope
from plangraph.terminal import escape_ci_commands, printable, shown_path

SHOWS_ERRORS = True
_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_LEVELS = tuple(_COMMANDS.values())
_SHOWN = 10


class _Annotation(NamedTuple):
    level: str
    title: str
    file: Path | None
    line: int | None
    text: Sequence[str]


def render(reports: Sequence[Report], errors: Sequence[PlangraphError] = ()) -> str:
    annotations = [*map(_error, errors), *(annotation for report in reports for annotation in _annotations(report))]
    # That the settings were weakened is a warning which others must not crowd out.
    annotations.sort(key=lambda entry: (_LEVELS.index(entry.level), entry.title != "weakened-settings"))
    lines = [*map(_command, annotations), *_left_out(annotations), *map(_verdict, reports)]
    return "".join(line + "\n" for line in lines)


def _error(error: PlangraphError) -> _Annotation:
    file = Path(error.file) if error.file else None
    return _Annotation("error", "could not check", file, error.line, error.cause.split("\n"))


def _annotations(report: Report) -> Iterator[_Annotation]:
    for finding in report.findings:
        file = report.root / finding.file if finding.file else report.source
        text = [finding.message, finding.recommendation]
        yield _Annotation(_COMMANDS[finding.severity], finding.rule, file, finding.line, text)
    for notice in report.notices:
        yield _Annotation("warning", notice.kind, notice.file, notice.line, [notice.message])


def _left_out(annotations: Sequence[_Annotation]) -> Iterator[str]:
    counts = Counter(annotation.level for annotation in annotations)
    if hidden := [counted(counts[level] - _SHOWN, level) for level in _LEVELS if counts[level] > _SHOWN]:
        yield f"plangraph: GitHub shows {_SHOWN} annotations of each level. Only in this log: {', '.join(hidden)}."


def _verdict(report: Report) -> str:
    verdict = "passed" if report.verdict == "pass" else "failed"
    return escape_ci_commands(printable(f"plangraph: {report.plan} {verdict}: {counts_and_scope(report)}."))


def _command(annotation: _Annotation) -> str:
    level, title, file, line, text = annotation
    properties = {"file": file and shown_path(file), "line": line, "title": f"plangraph {title}"}
    written = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items() if value)
    return f"::{level} {written}::{'%0A'.join(_escaped(part) for part in text if part)}"


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _escaped(text).replace(":", "%3A").replace(",", "%2C")
