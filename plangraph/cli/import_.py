"""`plangraph import`"""

import json
from dataclasses import asdict
from typing import Annotated, Any

import typer

import plangraph
from plangraph.cli import _options as shared
from plangraph.cli._format_options import with_format_options
from plangraph.model.results import PlanInfo
from plangraph.model.wording import counted
from plangraph.reports.style import paint

_PLAN_HELP = "A plan's file or folder. Default: the plan in or above this folder."


@with_format_options("import")
def command(
    plans: Annotated[list[str] | None, typer.Argument(metavar="[PLAN]...", help=_PLAN_HELP, show_default=False)] = None,
    name: shared.Name = None,
    format: shared.FormatName = None,
    output: shared.TextOrJson = "text",
    *,
    options: dict[str, Any],
) -> None:
    """Load plans into Neo4j without checking them."""

    def import_one(plan: str | None) -> PlanInfo:
        return plangraph.import_(plan, name=name, format=format, options=options)

    status = 0
    for plan in shared.for_each_plan(plans or shared.listed_plans(format), name, "Importing", import_one):
        if plan is None:
            status = 2
        elif output == "json":
            print(json.dumps(asdict(plan), default=str))
        else:
            size = f"{counted(plan.items, 'item')}, {counted(plan.links, 'link')}"
            print(f"{paint(plan.name, 'bold')}  {plan.format}, revision {plan.revision}: {size}")
    raise typer.Exit(status)
