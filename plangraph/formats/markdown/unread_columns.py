"""The order that is stated in columns such as `Requires`, where they are not read."""

import re
from collections.abc import Iterable

from plangraph.files.markdown.lines import Page, Row, plain
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import is_amount, names_nothing
from plangraph.formats.markdown.entry import Entry, as_references
from plangraph.formats.markdown.rows import table_entries
from plangraph.formats.markdown.tables import ANY_ITEM, dependency_columns, names_of
from plangraph.model.plan import DEPENDS_ON, Plan

_FINISHED = re.compile(r"(.+?)(?: is| are)? (?:[a-z]+ed|done|complete)\.?")


def note_unread_columns(plan: Plan, file: str, page: Page, counted: list[Entry], names: Names) -> None:
    """Each row that waits for an item or for another row of its table. The cells of `counted` rows were read."""
    read = {(line, value) for entry in counted for _, line, value in entry.values}
    linked = {(link.source.id, link.target.id) for link in plan.links if link.kind == DEPENDS_ON}
    items = {item.line: item.id for item in plan.items}

    def repeats_links(row: Row, places: list[int], awaited: set[str]) -> bool:
        """As in a summary of the waves. A row's bare number is its own, and names no item."""
        others = (cell for place, cell in enumerate(row.cells) if place not in places and not cell.isdigit())
        waiters = {items[row.line]} if row.line in items else _ids_in(others, names)
        return all(any((waiter, id) in linked for waiter in waiters) for id in awaited - waiters)

    lines = []
    for header, *rows in page.tables:
        places = [at for at in dependency_columns(header) if read.isdisjoint((row.line, row.cells[at]) for row in rows)]
        if not places:
            continue
        entries = list(table_entries([header, *rows], places))
        numbered = names_of([entry for entry in entries if key_of(entry.id).number])
        words = {entry.id.casefold() for entry in entries}
        for row in rows:
            cells = [row.cells[place] for place in places]
            if awaited := _ids_in(cells, names):
                lines += [] if repeats_links(row, places, awaited) else [row.line]
            elif _ids_in(cells, numbered) or _finished_in(cells) & words - {plain(row.cells[0]).casefold()}:
                lines.append(row.line)
    plan.unread_lines("a prerequisite in a column such as 'Requires'", file, lines)


def _ids_in(cells: Iterable[str], names: Names) -> set[str]:
    """Only those that exist."""
    texts = (text for text in map(as_references, cells) if not (names_nothing(text) or is_amount(text)))
    return {id for text in texts for id in names.mentioned(text, ANY_ITEM) if names.item(id)}


def _finished_in(cells: Iterable[str]) -> set[str]:
    """A word as an id needs this sign: `Verify done` waits for a row `Verify`, and `Verify script` does not."""
    parts = (part.strip() for cell in cells for part in re.split("[,;]", as_references(cell).casefold()))
    return {match[1] for match in map(_FINISHED.fullmatch, parts) if match}
