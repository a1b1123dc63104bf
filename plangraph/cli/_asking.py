"""What the commands that ask a question share."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeVar, get_args

import typer

from plangraph.model.answers import Answer, Ready
from plangraph.model.errors import PlangraphError
from plangraph.terminal import notice
from plangraph.terminal.progress import working

A = TypeVar("A", bound=Answer | Ready)
PlanAndItem = Annotated[
    list[str],
    typer.Argument(metavar="[PLAN] ITEM", help="A plan's path or stored name, then an item's id.", show_default=False),
]
_ViewName = Literal[
    "overview", "findings", "cycle", "surroundings", "critical-path", "frontier", "files", "requirements"
]
_VIEW_HELP = f"What to draw: {', '.join(get_args(_ViewName))}. Default: overview, or what --item or --finding names."
View = Annotated[_ViewName | None, typer.Option("--view", metavar="VIEW", help=_VIEW_HELP)]
ItemOption = Annotated[str | None, typer.Option("--item", metavar="ID", help="Draw this item and its neighbours.")]
Depth = Annotated[
    int | None,
    typer.Option("--depth", metavar="N", min=1, max=100, help="How many links to follow from --item. Default: 2."),
]
FindingOption = Annotated[
    str | None,
    typer.Option(
        "--finding", metavar="ID", help="Draw the finding whose id starts like this, or this rule's findings."
    ),
]


def plan_and_item(arguments: list[str]) -> tuple[str | None, str]:
    if len(arguments) > 2:
        raise PlangraphError(f"give a plan and one item, not {len(arguments)} arguments")
    return arguments[0] if len(arguments) == 2 else None, arguments[-1]


def ask_and_warn(question: Callable[[], A]) -> A:
    """Ask the question, and print a notice for anything that the answer leaves out."""
    with working("Asking the graph"):
        answer = question()
    for entry in answer.notices:
        notice(entry.message)
    return answer
