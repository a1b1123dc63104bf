"""`plangraph query`"""

import json
from typing import Annotated, Any, Literal

import typer

from plangraph.errors import PlangraphError
from plangraph.reports.style import counted
from plangraph.terminal import notice, working

PANEL = "Ask the graph"


def command(
    cypher: Annotated[str, typer.Argument(help="The query.")],
    param: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="A parameter. V is JSON where it parses, else text.")
    ] = None,
    output: Annotated[Literal["table", "json", "csv"], typer.Option(help="How to print the rows.")] = "table",
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
) -> None:
    """Run Cypher on the store. It can only read, unless --write is given."""
    from plangraph.api.stored import answer
    from plangraph.reports import answers

    with working("Running the query"):
        result = answer(cypher, dict(map(_parameter, param or ())), write=write)
    if result.columns or output == "json":
        print({"table": answers.as_table, "json": answers.as_json, "csv": answers.as_csv}[output](result), end="")
    if write:
        notice(", ".join(f"{name.replace('_', ' ')}: {n}" for name, n in result.changes.items()) or "Nothing changed.")
    elif output == "table":
        notice(counted(len(result.rows), "row"))


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, written = text.partition("=")
    if not (name and equals):
        raise PlangraphError(f"--param takes NAME=VALUE, not '{text}'")
    try:
        return name, json.loads(written, parse_constant=str)
    except ValueError:
        return name, written
