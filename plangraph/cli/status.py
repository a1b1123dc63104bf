"""`plangraph status`"""

import plangraph
from plangraph.cli import _asking, _options as shared

PANEL = shared.ASKING


def command(
    plan: shared.PlanArgument = None,
    assume: shared.Assume = None,
    name: shared.Name = None,
    format: shared.FormatName = None,
    output: shared.TextOrJson = "text",
) -> None:
    """Show on one screen where a plan stands.

    Shows its progress, the biggest blockers, the critical path and the number of findings.
    """
    from plangraph.reports.questions import as_json
    from plangraph.reports.status import status_lines

    answer = _asking.ask_and_warn(lambda: plangraph.status(plan, assume=assume or (), name=name, format=format))
    shared.show([as_json(answer)] if output == "json" else status_lines(answer))
