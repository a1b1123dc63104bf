"""`plangraph check`"""

from typing import Annotated

import typer

from plangraph import timings
from plangraph.cli import _options as shared
from plangraph.reports.outputs import output_names, renderer
from plangraph.results import FailOn, Report
from plangraph.terminal import notice


def command(
    plans: shared.PlansArgument = None,
    name: shared.Name = None,
    format: shared.FormatName = None,
    output: Annotated[str, typer.Option(help=f"How to print it: {', '.join(output_names())}.")] = "text",
    select: shared.Select = None,
    ignore: shared.Ignore = None,
    fail_on: Annotated[FailOn, typer.Option(help="The severity that makes the exit status 1.")] = "error",
    show_timings: Annotated[bool, typer.Option("--timings", help="Say where the time went.")] = False,
    intake: shared.Intake = None,
    import_graph: shared.ImportGraph = None,
    package: shared.Package = None,
    domain: shared.Domain = None,
    risk_tolerance: shared.RiskTolerance = None,
) -> None:
    """Check plans, and store the findings. Exit 0: passed. 1: failed. 2: could not check."""
    from plangraph.api.checking import check

    render = renderer(output)
    options = shared.format_settings(
        intake=intake, import_graph=import_graph, package=package, domain=domain, risk_tolerance=risk_tolerance
    )

    def check_one(plan: str | None) -> Report:
        selected, ignored = shared.patterns(select), shared.patterns(ignore)
        return check(plan, name=name, format=format, select=selected, ignore=ignored, fail_on=fail_on, options=options)

    with timings.recorded() as steps:
        results = list(shared.for_each_plan(plans, name, "Checking", check_one))
    if reports := [report for report in results if report is not None]:
        print(render(reports), end="")
    if show_timings:
        notice("\n".join(f"{seconds * 1000:8.0f} ms  {step}" for step, seconds in steps.items()))
    if len(reports) < len(results):
        raise typer.Exit(2)
    raise typer.Exit(int(fail_on != "never" and any(report.verdict == "fail" for report in reports)))
