"""`plangraph baseline`"""

import shlex
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import plangraph
from plangraph.cli import _options as shared
from plangraph.cli._format_options import with_format_options
from plangraph.model.wording import counted
from plangraph.terminal import escape_ci_commands, notice, printable, shown_path

_FILE_HELP = "The file to write. Default: the one in the settings, or plangraph-baseline.json."


@with_format_options("baseline")
def command(
    plans: shared.PlansArgument = None,
    file: Annotated[Path | None, typer.Option("--baseline", metavar="FILE", help=_FILE_HELP)] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Remove entries that are no longer found, and add none.")
    ] = False,
    name: shared.Name = None,
    format: shared.FormatName = None,
    select: shared.Select = None,
    ignore: shared.Ignore = None,
    no_keep: shared.NoKeep = False,
    *,
    options: dict[str, Any],
) -> None:
    """Record today's findings as known.

    With that file, `check --baseline FILE` fails only on new findings.
    """
    record = partial(
        plangraph.baseline,
        baseline=file,
        name=name,
        format=format,
        select=shared.patterns(select),
        ignore=shared.patterns(ignore),
        prune=prune,
        keep=not no_keep,
        options=options,
    )
    results = list(shared.for_each_plan(plans or shared.listed_plans(format), name, "Checking", record))
    for done in filter(None, results):
        counts = f"{counted(done.entries, 'finding')} of {done.place} ({done.added:,} added, {done.removed:,} removed)"
        print(escape_ci_commands(printable(f"{shown_path(done.file)} holds {counts}.")))
    for path in dict.fromkeys(done.file for done in results if done and not done.is_in_settings and not prune):
        notice(f"Use it with `check --baseline {shlex.quote(shown_path(path))}`, or as `baseline` in the settings.")
    if None in results:
        raise typer.Exit(2)
