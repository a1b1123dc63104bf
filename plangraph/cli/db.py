"""`plangraph db`: the local Neo4j."""

import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from plangraph import server
from plangraph.api import db
from plangraph.cli import _options as shared
from plangraph.model.wording import counted, megabytes
from plangraph.terminal import notice, printable, shown_path
from plangraph.terminal.progress import working

PANEL = shared.STORE

app = typer.Typer(
    help="Manage the local Neo4j.\n\nplangraph uses this server unless PLANGRAPH_URI is set.", no_args_is_help=True
)


@app.command()
def start() -> None:
    """Start the local server.

    The first start downloads Neo4j. Other commands start the server when they need it.
    """
    _describe(db.start())


@app.command()
def stop(
    prepare: Annotated[
        bool,
        typer.Option(
            "--prepare", help="Also finish the files that speed up later starts. Use it before CI saves its cache."
        ),
    ] = False,
) -> None:
    """Stop the local server and keep its data."""
    notice("Stopped the local Neo4j." if db.stop() else "The local Neo4j is not running.")
    if prepare:
        with working("Preparing quicker starts"):
            prepared = db.prepare()
        notice("The cache is ready for quicker starts." if prepared else "Nothing was prepared: check a plan first.")


@app.command()
def status(output: shared.TextOrJson = "text") -> None:
    """Show the local server's state, health, size and addresses."""
    if output == "json":
        print(json.dumps(asdict(db.status())))
    else:
        _describe(db.status())


@app.command()
def password() -> None:
    """Print the local server's password.

    Use it to sign in to Neo4j Browser or another client, as the user neo4j.
    """
    secret = db.password()
    _mention_other_server()
    print(secret)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Write the whole local store to a file.

    The server stops while the file is written, and other commands wait for it.
    """
    _mention_other_server()
    written = db.backup(file, force=force)
    notice(f"Backed up the local store to {shown_path(written)} ({megabytes(written.stat().st_size)}).")


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `db backup` wrote.")],
    force: Annotated[bool, typer.Option("--force", help="Delete the plans that the store holds now.")] = False,
) -> None:
    """Replace the local store with a backup.

    The store must be empty, unless you pass --force. A backup that does not open changes nothing.
    """
    _mention_other_server()
    notice(f"Restored {counted(len(db.restore(file, force=force)), 'plan')} from {shown_path(file)}.")


def _describe(status: server.Status) -> None:
    rows = {
        "Health": f"{status.health}: {status.problem}" if status.problem else status.health,
        "Size": f"{megabytes(status.size_bytes)}, with {megabytes(status.free_bytes)} free on its disk",
        "Bolt": status.uri,
        "Browser": status.browser_url,
        "User": status.user and f"{status.user} (`plangraph db password` prints the password)",
        "Process": status.pid,
        "Stops": status.idle_minutes and f"after {status.idle_minutes:g} min idle",
        "Data": status.home,
        "Downloads": status.cache,
    }
    print(f"The local Neo4j {status.version} is {status.state}.")
    for label, value in rows.items():
        if value:
            print(f"  {label:<10} {printable(str(value))}")
    if status.health == "failed":
        notice("The next command restarts it and recovers the store. If the disk is full, make room first.")
    _mention_other_server()


def _mention_other_server() -> None:
    if os.environ.get("PLANGRAPH_URI", "").strip():
        notice("PLANGRAPH_URI is set, so other commands use that server instead of this one.")
