"""`plangraph history`"""

import json
from dataclasses import asdict

from plangraph.cli import _options as shared

PANEL = "Ask the graph"


def command(
    plan: shared.PlanArgument = None,
    name: shared.Name = None,
    format: shared.FormatName = None,
    output: shared.TextOrJson = "text",
) -> None:
    """List a plan's revisions, with what each changed and what was found in it."""
    from plangraph.api.history import history
    from plangraph.reports.history import history_table

    revisions = history(plan, name=name, format=format)
    print(json.dumps([asdict(revision) for revision in revisions]) if output == "json" else history_table(revisions))
