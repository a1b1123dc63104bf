"""Quoting, in a finding's recommendation, the command of the tool that owns the plan's file.

A rule asks for that with `remedy` in its `details`: a list of `{action, ids, scope}`, where the action is `unlink`,
`link` (the first id waits for the second), `close` or `reopen`. With `is_parent`, the second id is also the first one's
parent, and the action `keep-parent` follows.
"""

import shlex
from dataclasses import replace

from plangraph.model.results import Finding
from plangraph.registry import Format

_LEADS = {"unlink": "To remove it", "link": "To add it", "close": "To close it", "reopen": "To reopen it"}


def with_tool_command(finding: Finding, format: Format) -> Finding:
    if format.tool_commands is None or not (steps := finding.details.get("remedy")):
        return finding
    # Several links of a cut can come from one line of the file.
    steps = [step for place, step in enumerate(steps) if step not in steps[:place]]
    commands = []
    for step in steps:
        for action in [step["action"], "keep-parent"] if step.get("is_parent") else [step["action"]]:
            commands += format.tool_commands(action, step["ids"], step["scope"])
    lead = _LEADS[steps[0]["action"]] if len(steps) == 1 else "Run"
    return replace(finding, recommendation=f"{finding.recommendation} {lead}: {' && '.join(map(shlex.join, commands))}")
