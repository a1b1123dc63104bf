"""`plangraph ready`"""

from typing import Annotated

import typer

import plangraph
from plangraph.cli import _asking, _options as shared
from plangraph.model.errors import PlangraphError

PANEL = shared.ASKING
_WHERE_HELP = "Only items with this assignee, priority, type, label or other field. Can be repeated."
_TOGETHER_HELP = "Pick items that can be worked on in parallel: none is in progress, and no two write the same file."


def command(
    plan: shared.PlanArgument = None,
    all: Annotated[
        bool, typer.Option("--all", help="Also list the unblocked items that cannot be taken, such as parked ones.")
    ] = False,
    limit: Annotated[int | None, typer.Option("--limit", min=1, metavar="N", help="List only the first N.")] = None,
    where: Annotated[list[str] | None, typer.Option("--where", metavar="FIELD=VALUE", help=_WHERE_HELP)] = None,
    under: Annotated[str | None, typer.Option("--under", metavar="ITEM", help="Only what is below this item.")] = None,
    together: Annotated[bool, typer.Option("--together", help=_TOGETHER_HELP)] = False,
    assume: shared.Assume = None,
    name: shared.Name = None,
    format: shared.FormatName = None,
    output: shared.TextOrJson = "text",
) -> None:
    """List the work that can be taken now."""
    from plangraph.reports.questions import as_json, ready_lines

    values = _values_by_field(where or [])
    answer = _asking.ask_and_warn(
        lambda: plangraph.ready(
            plan,
            all=all,
            limit=limit,
            where=values,
            under=under,
            together=together,
            assume=assume or (),
            name=name,
            format=format,
        )
    )
    shared.show([as_json(answer)] if output == "json" else ready_lines(answer, is_filtered=bool(where or under)))


def _values_by_field(conditions: list[str]) -> dict[str, list[str]]:
    values: dict[str, list[str]] = {}
    for condition in conditions:
        field, sign, value = condition.partition("=")
        if not (field.strip() and sign):
            raise PlangraphError(f"--where takes FIELD=VALUE, such as type=bug, and not '{condition}'")
        values.setdefault(field.strip(), []).append(value)
    return values
