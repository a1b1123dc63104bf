"""`plangraph query`"""

import json
import os
import sys
from typing import Annotated, Any, Literal

import typer

import plangraph
from plangraph.cli import _options as shared
from plangraph.model.errors import PlangraphError
from plangraph.model.wording import counted
from plangraph.terminal import notice
from plangraph.terminal.progress import working

PANEL = shared.ASKING
_QUERY_HELP = "A Cypher query, a file that holds one, a saved question's name, or - for standard input."


def command(
    cypher: Annotated[str, typer.Argument(metavar="[QUERY]", help=_QUERY_HELP)] = "-",
    plan: Annotated[
        str | None,
        typer.Option("--plan", metavar="PLAN", help="A plan's path or stored name. The query gets the name as $plan."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=VALUE", help="A query parameter. VALUE is read as JSON if it is valid, else as text."
        ),
    ] = None,
    text_param: Annotated[
        list[str] | None, typer.Option("--text", metavar="NAME=VALUE", help="A query parameter that is always text.")
    ] = None,
    output: Annotated[Literal["table", "json", "csv"], typer.Option(help="How to print the rows.")] = "table",
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="End the query if it runs for longer than this.")
    ] = None,
) -> None:
    """Run a Cypher query or a saved question.

    The query is read-only unless you pass --write.
    """
    from plangraph.questions.saved import TEXT_PARAMETERS, saved_questions
    from plangraph.reports import query_rows

    saved = list(saved_questions())
    text = cypher if cypher in saved else _text_of(cypher, saved)
    written = _pairs("--param", param)
    parameters = {
        name: value if text in saved and name in TEXT_PARAMETERS else _value(value) for name, value in written.items()
    }
    parameters |= _pairs("--text", text_param)
    with working("Running the query"):
        result = plangraph.query(text, parameters, plan=plan, write=write, timeout=timeout)
    if result.columns or output == "json":
        render = {"table": query_rows.as_table, "json": query_rows.as_json, "csv": query_rows.as_csv}[output]
        print(render(result), end="")
    if write:
        notice(", ".join(f"{name.replace('_', ' ')}: {n}" for name, n in result.changes.items()) or "Nothing changed.")
    elif output == "table":
        notice(counted(len(result), "row"))
    if text not in saved and not result.changes and not any(value for row in result for value in row.values()):
        for name, value in written.items():
            if hint := _hint(name, value, parameters[name]):
                notice(hint)


def _text_of(argument: str, saved: list[str]) -> str:
    from plangraph.files.text import read_input

    if argument == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise PlangraphError(f"give Cypher, a file of it, or a saved question: {', '.join(saved)}")
        return read_input(argument)[0]
    if os.path.exists(argument) or (argument.endswith((".cypher", ".cql")) and " " not in argument):
        return read_input(argument)[0]
    return argument


def _pairs(option: str, entries: list[str] | None) -> dict[str, str]:
    pairs = {}
    for entry in entries or ():
        name, equals, value = entry.partition("=")
        if not (name and equals):
            raise PlangraphError(f"{option} takes NAME=VALUE, not '{entry}'")
        pairs[name] = value
    return pairs


def _value(written: str) -> Any:
    try:
        return json.loads(written, parse_constant=str)
    except ValueError:
        return written


def _hint(name: str, written: str, value: Any) -> str | None:
    """For a query that found nothing: in Cypher, 8 is not equal to "8"."""
    if type(value) in (int, float):
        return f"${name} was sent as a number, and ids are text. To match an id, use --text {name}={written.strip()}"
    if isinstance(value, list) and any(type(entry) in (int, float) for entry in value):
        return f"${name} holds numbers, and ids are text. To match ids, put each in double quotes."
    return None
