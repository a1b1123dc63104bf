"""`plangraph check --write-findings`"""

from typing import Annotated

from plangraph.cli._options import format_option
from plangraph.errors import PlangraphError
from plangraph.results import Report
from plangraph.terminal import notice, shown_path

WriteFindings = Annotated[
    bool, format_option("--write-findings", "UltraPlan: merge the findings into the draft's findings.json.")
]


def write_findings(reports: list[Report], *, is_partial: bool) -> None:
    from plangraph.edits.ultraplan_findings import merge_findings

    if is_partial:
        raise PlangraphError("--write-findings replaces the findings of every rule, so it cannot go with --select")
    for report in reports:
        path, changed = merge_findings(report)
        notice(f"Wrote {shown_path(path)}" if changed else f"{shown_path(path)} is up to date")
