"""`plangraph findings`"""

import json
from typing import Annotated

import typer

import plangraph
from plangraph.cli import _options as shared
from plangraph.model.results import StatusFilter
from plangraph.terminal import notice


def command(
    plan: shared.PlanArgument = None,
    name: shared.Name = None,
    format: shared.FormatName = None,
    status: Annotated[StatusFilter, typer.Option(help="Which findings to list.")] = "open",
    select: shared.Select = None,
    output: shared.TextOrJson = "text",
) -> None:
    """List a plan's stored findings.

    Shows every open finding. Use --status for the waived, baselined or resolved ones.
    """
    from plangraph.model.wording import counted
    from plangraph.reports.finding_lines import finding_lines
    from plangraph.reports.outputs.json import finding_object

    findings = plangraph.findings(plan, name=name, format=format, status=status, select=shared.patterns(select))
    for entry in findings.notices:
        notice(entry.message)
    if output == "json":
        print(json.dumps([finding_object(finding) | {"status": finding.status} for finding in findings]))
        return
    for line in finding_lines(findings, findings.root, findings.plan, fold=False):
        print(line)
    print(counted(len(findings), "finding" if status == "all" else f"{status} finding") + ".")
