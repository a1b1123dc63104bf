"""Claude Code's hook protocol: one event on standard input, and at most one answer on standard output.

Most events concern no plan. Until one does, only this module, `event` and `watch` are loaded: keep them light.
"""

import json
import sys

from plangraph.agents.hook import watch
from plangraph.agents.hook.event import AFTER_A_TOOL, BEFORE_WORK, Event

_ENTRY = {"hooks": [{"type": "command", "command": "plangraph hook", "timeout": 120}]}
SETTINGS = {
    "hooks": {
        **{name: [_ENTRY] for name in BEFORE_WORK},
        # A shell command or another server's tool can change a plan too, also one that fails.
        **{name: [{"matcher": "Edit|MultiEdit|Write|Bash|PowerShell|mcp__.*", **_ENTRY}] for name in AFTER_A_TOOL},
        "Stop": [_ENTRY],
    }
}


def hook(event: object) -> dict[str, object] | None:
    """Answer one of Claude Code's hook events, given as parsed JSON. None when there is nothing to say."""
    parsed = Event(event)
    if not (folders := [folder for folder in parsed.folders() if _needs_a_look(parsed, folder)]):
        return None
    from plangraph.agents.hook.answers import answer_to

    return answer_to(parsed, folders)


def main() -> int:
    """The exit status is 0, or 1 if the event could not be handled. It is never 2, which would block the agent."""
    try:
        if answer := hook(_read_event()):
            print(json.dumps(answer), flush=True)
    except Exception as error:
        from plangraph.terminal import notice

        notice(f"error: plangraph hook: {error}")
        return 1
    return 0


def _read_event() -> object:
    if sys.stdin.isatty():
        raise ValueError("this reads an event from standard input; `plangraph hook --settings` shows how to set it up")
    try:
        return json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the event on standard input is not JSON: {error}") from None


def _needs_a_look(event: Event, folder: str) -> bool:
    if event.name not in (*BEFORE_WORK, *AFTER_A_TOOL, "Stop"):
        return False
    if (watched := watch.load(watch.state_path(event.session, folder))) is None:
        return True
    if event.name == "SessionStart":
        return not event.is_compaction  # which can come in the middle of a turn
    if event.name == "Stop" and watched.is_unsettled:
        return True
    return watched.has_changed(event.edited_file) or watched.may_be_another_plan(event.edited_file, folder)
