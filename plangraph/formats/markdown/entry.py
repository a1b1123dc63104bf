"""What a heading, a table row and a listed task have in common as items."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from plangraph.files.markdown.columns import Column, columns_of
from plangraph.files.markdown.dependency_words import LABELS
from plangraph.files.markdown.labels import state_of
from plangraph.files.markdown.lines import Line, Page, plain
from plangraph.files.markdown.names import Names
from plangraph.files.markdown.references import without_asides
from plangraph.files.values import Record, as_word
from plangraph.model import translations
from plangraph.model.plan import Item, State
from plangraph.model.translations import any_of

ANY_ITEM = Item("", "Task", "", 0)
"""Stands in for the holder of a reference, in a row that is no item."""
DEPENDS = (*LABELS, "blocked_by")
STATUS = ("status", *translations.STATUS)

_NUMBER = r"[0-9]{1,9}[A-Za-z]?(?:\.[0-9]{1,9}[A-Za-z]?)*"
_CODE = (
    rf"(?:[A-Z]{{1,12}}[-_.]){{0,3}}(?:[^\W\d_]{{1,12}}[-_.]?)?{_NUMBER}"
    rf"(?:[-_.][A-Z]{{1,4}}{_NUMBER}|-{_NUMBER})*(?:-[A-Z](?!\w))?"
)
NUMBERED = re.compile(
    rf"(?:\[[ xX]\])?[\W_]*(?P<id>{_CODE}|[^\W\d_]+ #?{_CODE})(?![\w'%+/]|[-.][^\W_](?<![A-Z]))"
    r"(?P<gap>[\s.:\uff1a\u00b7\u2013\u2014)\]|-]*)(?P<title>.*)"
)
_WAVE = re.compile(r"\W*wave\s+([0-9]{1,9})(?!\w|\.[0-9])", re.IGNORECASE)
# Only as the whole status, since a word that follows can undo it: `完成 30%`.
_ALSO_DONE = re.compile(
    rf"[\u2705\u2611\u2713\u2714]\ufe0f?|\[x\]|\W*{any_of(*translations.DONE)}\W*(?:[0-9]{{4}}[-/.0-9]+)?",
    re.IGNORECASE,
)


@dataclass(eq=False)
class Entry:
    id: str
    title: str
    line: int
    parent: "Entry | None" = None
    wave: str = ""
    """From a heading above it."""
    values: list[tuple[Column, int, str]] = field(default_factory=list)
    """Its labels or cells, each with its meaning and its line."""
    record: dict[str, str] = field(default_factory=dict)
    lead: str = ""
    """The header of its id."""
    task: Record | None = None
    """Its record in the front matter."""


def as_references(value: str) -> str:
    """A label's or a cell's value as plain text. A line break in a cell separates entries."""
    return plain(re.sub(r"<br\s*/?>", ", ", value))


def state_from(status: str) -> State:
    return "done" if _ALSO_DONE.fullmatch(without_asides(status)) else state_of(status)


def names_of(entries: list[Entry]) -> Names:
    items = [Item(entry.id, "Task", "", entry.line, entry.title) for entry in entries]
    return Names(items, *{entry.lead for entry in entries})


def columns_in(header: Sequence[str]) -> dict[Column, list[int]]:
    """As `columns_of`, also for a header in another language. An English name goes first."""
    english = ("depends_on" if word in DEPENDS else "status" if word in STATUS else "" for word in map(as_word, header))
    return columns_of(list(english)) | columns_of(header)


def outline(page: Page) -> list[list[Line]]:
    """For each heading, those whose sections it is in, and then itself."""
    paths: list[list[Line]] = [[]]
    for heading in (line for line in page.lines if line.heading):
        paths.append([*(outer for outer in paths[-1] if outer.heading < heading.heading), heading])
    return paths[1:]


def wave_under(headings: Sequence[Line]) -> str:
    return next((match[1] for heading in reversed(headings) if (match := _WAVE.match(plain(heading.text)))), "")
