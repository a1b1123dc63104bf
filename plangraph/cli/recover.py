"""`plangraph recover`"""

from pathlib import Path
from typing import Annotated

import typer

import plangraph
from plangraph.cli import _options as shared
from plangraph.model.wording import counted
from plangraph.terminal import confirm, escape_ci_commands, notice, printable

PANEL = shared.STORE


def command(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="The folder that holds .plangraph-edit.")] = Path(),
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
) -> None:
    """Finish an edit that was interrupted.

    Shows what is left to write, and asks first. Only needed when another command says so.
    """

    def agrees(diff: str) -> bool:
        for line in diff.splitlines():
            print(escape_ci_commands(printable(line)), flush=True)
        return yes or confirm("Finish this edit?")

    notice(f"The edit is finished: {counted(len(plangraph.recover(folder, confirm=agrees)), 'file')} changed.")
