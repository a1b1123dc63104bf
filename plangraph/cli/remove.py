"""`plangraph remove`"""

from typing import Annotated

import typer

import plangraph
from plangraph.cli import _options as shared
from plangraph.model.results import PlanInfo
from plangraph.model.wording import counted
from plangraph.terminal import confirm, notice, shown_path

PANEL = shared.STORE


def command(
    plans: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAN]...", help="A stored plan's name, or its path.", show_default=False),
    ] = None,
    keep: Annotated[
        int | None, typer.Option("--keep", metavar="N", help="Keep the plan and its last N revisions.")
    ] = None,
    gone: Annotated[bool, typer.Option("--gone", help="Only plans whose files no longer exist.")] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Remove plans, or their old revisions, from the store.

    A plan's history and findings go with it. Its files are not touched. With --keep or --gone, giving no PLAN means
    every stored plan.
    """

    def what(plan: PlanInfo) -> str:
        return plan.name if keep is None else f"{counted(plan.revisions - keep, 'old revision')} of {plan.name}"

    def ask(plan: PlanInfo) -> bool:
        why = f"{shown_path(plan.source)} is gone. " if gone else ""
        whole = f"'{plan.name}' and its {counted(plan.revisions, 'revision')}"
        return confirm(f"{why}Remove {whole if keep is None else what(plan)}?")

    removed = plangraph.remove(*plans or (), keep=keep, gone=gone, confirm=None if yes else ask)
    notice("\n".join(f"Removed {what(plan)}." for plan in removed) or "There is nothing to remove.")
