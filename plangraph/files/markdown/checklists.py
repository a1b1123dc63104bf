"""Task lists that are check boxes."""

import re
from collections.abc import Callable, Iterator, Sequence

from plangraph.files.markdown.labels import label_of
from plangraph.files.markdown.lines import Line, Page, box_of
from plangraph.model.plan import Missing, Plan, Ref

_ANY_BOX = re.compile(r"(?:[-*+] )?\[[^A-WYZa-wyz0-9\[\]]?\](?![(\[])\S*\s*(.*)")
_STRUCK = re.compile(r"[*_]*+~~(.*)")


def unwrapped(lines: Sequence[Line]) -> list[Line]:
    """With each line that an editor wrapped put together again. A label starts a new one."""
    groups: list[list[Line]] = []
    for line in lines:
        if groups and line.continues and not label_of(line.text):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [group[0]._replace(text=" ".join(line.text for line in group)) for group in groups]


def looks_like_task(line: Line) -> bool:
    """Whether it has a box of any kind, such as `[?]`. A usual box under another entry is only a step of that one."""
    return _ANY_BOX.match(line.text) is not None and (line.depth <= 1 or not box_of(line))


def struck_out(page: Page) -> Iterator[tuple[int, str]]:
    """The line and text of each task such as `- [x] ~~2. Old~~`."""
    for line in page.lines:
        if "~~" in line.text and (box := box_of(line)) and (match := _STRUCK.match(box.text)):
            yield line.number, match[1]


def note_struck_out(plan: Plan, file: str, page: Page, unused_id: Callable[[str], Ref | None]) -> None:
    """Mark as deleted each task that is struck out and that a link names.

    `unused_id` is given a box's text, and returns its id if no task that was read has the same.
    """
    struck = {ref: line for line, text in struck_out(page) if (ref := unused_id(text))}
    for link in plan.links if struck else ():
        if isinstance(link.target, Ref) and link.target in struck:
            plan.missing[link.target] = Missing("deleted", file, struck[link.target])


def boxes_in_code(page: Page) -> Iterator[tuple[int, str]]:
    """The line and text of each. A fence that was never closed hides all the tasks below it."""
    for fence in page.fences:
        for number, line in enumerate(fence.code.split("\n"), fence.line):
            if match := _ANY_BOX.match(line.strip()):
                yield number, match[1]
