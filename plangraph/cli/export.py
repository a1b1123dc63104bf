"""`plangraph export`"""

from typing import Annotated, Literal

import typer

import plangraph
from plangraph.cli import _options as shared

PANEL = shared.STORE


def command(
    plan: shared.PlanArgument = None,
    name: shared.Name = None,
    format: shared.FormatName = None,
    output: Annotated[Literal["json", "yaml"], typer.Option(help="How to print it.")] = "json",
) -> None:
    """Print a plan in plangraph's own format."""
    from plangraph.files.values import to_json
    from plangraph.terminal import escaped_json

    document = plangraph.export(plan, name=name, format=format)
    if output == "json":
        print(escaped_json(to_json(document, indented=True)))
    else:
        from plangraph.files.yaml_text import to_yaml

        # Such characters stand only in double quotes, where YAML has the escapes of JSON.
        print(escaped_json(to_yaml(document)), end="")
