"""Beads' issues: its export, with one issue on each line, or the list that `bd list --json` prints."""

from plangraph.formats.beads.layout import SUFFIXES, find, place_of_export
from plangraph.registry import Format

# `dep remove` takes away every link between its two issues.
_VERBS = {"unlink": "dep remove", "link": "dep add", "keep-parent": "dep add --type parent-child"}


def tool_commands(action: str, ids: list[str], scope: str | None) -> list[list[str]]:
    return [
        ["bd", *_VERBS.get(action, action).split(), *(["--"] if any(id.startswith("-") for id in ids) else []), *ids]
    ]


FORMAT = Format(
    "beads",
    "Beads",
    find,
    "reader:read",
    guess=place_of_export,
    labels=("Epic", "Feature", "Task", "Bug", "Chore"),
    suffixes=SUFFIXES,
    tool_commands=tool_commands,
)
