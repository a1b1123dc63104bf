"""`plangraph rules`"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

import plangraph


def command(
    rule: Annotated[
        str | None, typer.Argument(metavar="[RULE]", help="Explain this rule, or this family.", show_default=False)
    ] = None,
    format: Annotated[str | None, typer.Option(help="Only the rules of this format.")] = None,
    output: Annotated[Literal["text", "json", "markdown"], typer.Option(help="How to print them.")] = "text",
    project: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to look for a project's rules.")] = Path(),
) -> None:
    """List the rules, or explain one.

    The list includes your project's own rules.
    """
    from plangraph.reports import rule_reference

    found = plangraph.rules(rule, format=format, project=project)
    if output == "json":
        print(json.dumps([asdict(info) for info in found], default=str))
    elif output == "markdown":
        print(rule_reference.as_markdown(found))
    else:
        print("\n\n".join(map(rule_reference.in_full, found)) if rule else rule_reference.as_list(found))
