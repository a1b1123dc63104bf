"""What the MCP server's tools share, without the SDK: their common arguments, and replies that are short."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from pydantic import Field

from plangraph.model.errors import PlangraphError
from plangraph.model.wording import counted
from plangraph.reports.style import shortened
from plangraph.terminal import printable

Plan = Annotated[str, Field(description="Path. Default: the working folder's plan")]
Offset = Annotated[int, Field(ge=0)]

MOST_CHARACTERS = 3_000
"""About 1,000 tokens."""
_NOTES_SHOWN, _LONGEST_NOTE = 6, 240
_ROOM_FOR_THE_CUT = 100


def page(
    entries: Sequence[str],
    offset: int,
    noun: str = "line",
    *,
    notes: Iterable[str] = (),
    total: int | None = None,
    whole: bool = False,
) -> str:
    """The notes, then as many entries from `offset` on as fit, and how to get the rest of the `total`.

    An entry that does not fit by itself is cut, unless it is only of use `whole`.
    """
    total = len(entries) if total is None else total
    if offset and offset >= total:
        raise PlangraphError(f"the offset {offset:,} is past the end: the answer has {counted(total, noun)}")
    lines = [shortened(printable(note), _LONGEST_NOTE) for note in notes]
    if (more := len(lines) - _NOTES_SHOWN) > 0:
        lines[_NOTES_SHOWN:] = [f"… {counted(more, 'more note')}, which the command line prints."]
    room = MOST_CHARACTERS - _ROOM_FOR_THE_CUT - sum(len(line) + 1 for line in lines)
    end = offset
    for entry in map(printable, entries[offset:]):
        if len(entry) > room and end > offset:
            break
        is_cut = len(entry) > room and not whole
        lines.append(f"{entry[:room]}… ({len(entry) - room:,} more characters)" if is_cut else entry)
        room -= len(entry) + 1
        end += 1
    if end < total:
        lines.append(f"… {counted(total - end, f'more {noun}')}: call again with offset={end}.")
    return "\n".join(lines)
