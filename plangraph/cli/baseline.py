"""`plangraph baseline`"""

import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from plangraph.cli import _options as shared
from plangraph.reports.style import counted
from plangraph.terminal import inert, notice, printable, shown_path

_FILE_HELP = "The file to write. Left out: the settings' baseline, or plangraph-baseline.json."


def command(
    plans: shared.PlansArgument = None,
    file: Annotated[Path | None, typer.Option("--baseline", metavar="FILE", help=_FILE_HELP)] = None,
    prune: Annotated[bool, typer.Option("--prune", help="Only take out what is no longer found.")] = False,
    name: shared.Name = None,
    format: shared.FormatName = None,
    select: shared.Select = None,
    ignore: shared.Ignore = None,
    no_keep: Annotated[bool, typer.Option("--no-keep", help="Leave nothing in the store.")] = False,
    intake: shared.Intake = None,
    import_graph: shared.ImportGraph = None,
    package: shared.Package = None,
    domain: shared.Domain = None,
    risk_tolerance: shared.RiskTolerance = None,
) -> None:
    """Record today's findings in a file, so that `check --baseline` fails only on new ones."""
    from plangraph.api.baseline import record_baseline

    record = partial(
        record_baseline,
        file=file,
        name=name,
        format=format,
        select=shared.patterns(select),
        ignore=shared.patterns(ignore),
        prune=prune,
        keep=not no_keep,
        options=shared.format_settings(
            intake=intake, import_graph=import_graph, package=package, domain=domain, risk_tolerance=risk_tolerance
        ),
    )
    results = list(shared.for_each_plan(plans, name, "Checking", record))
    for done in filter(None, results):
        counts = f"{counted(done.entries, 'finding')} of {done.place} ({done.added:,} added, {done.removed:,} removed)"
        print(inert(printable(f"{shown_path(done.file)} holds {counts}.")))
    for path in dict.fromkeys(done.file for done in results if done and not done.is_in_settings and not prune):
        notice(f"Use it with `check --baseline {shlex.quote(shown_path(path))}`, or as `baseline` in the settings.")
    if None in results:
        raise typer.Exit(2)
