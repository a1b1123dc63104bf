"""`plangraph graph`"""

from typing import Annotated, Literal

import typer

import plangraph
from plangraph.cli import _asking, _options as shared
from plangraph.model.wording import counted
from plangraph.terminal import notice

PANEL = shared.ASKING


def command(
    plan: shared.PlanArgument = None,
    view: _asking.View = None,
    item: _asking.ItemOption = None,
    depth: _asking.Depth = None,
    finding: _asking.FindingOption = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=1_000_000, help="Draw at most this many nodes.")] = 40,
    name: shared.Name = None,
    format: shared.FormatName = None,
    output: Annotated[Literal["mermaid", "dot", "json"], typer.Option(help="How to write the drawing.")] = "mermaid",
) -> None:
    """Draw a plan as Mermaid or DOT.

    Use --item, --finding or --view to draw only a part of it.
    """
    drawing = _asking.ask_and_warn(
        lambda: plangraph.graph(
            plan, view=view, item=item, depth=depth, finding=finding, limit=limit, name=name, format=format
        )
    )
    print({"mermaid": drawing.as_mermaid, "dot": drawing.as_dot, "json": drawing.as_json}[output]())
    if not drawing.whole:
        drawn = f"{counted(len(drawing.nodes), 'node')} and {counted(len(drawing.links), 'link')}"
        notice(f"The drawing is cut to {drawn}. Choose a part with --item, --finding or --view, or set --limit.")
