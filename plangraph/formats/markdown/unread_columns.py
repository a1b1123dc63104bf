"""The order that is stated in columns such as `Requires`, where they are not read."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from plangraph.files.markdown.lines import Page, Row, plain
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import FINISHED_WORD, is_amount, names_nothing
from plangraph.formats.markdown.entry import ANY_ITEM, Entry, as_references, names_of
from plangraph.formats.markdown.rows import table_entries
from plangraph.formats.markdown.tables import dependency_columns, is_after
from plangraph.model.plan import DEPENDS_ON, Plan

_SAID_TO_BE_DONE = re.compile(rf"(.+?)(?: is| are)? {FINISHED_WORD}\.?")


def note_unread_columns(plan: Plan, file: str, page: Page, counted: list[Entry], names: Names) -> None:
    """Each row that waits for an item or for another row of its table. The cells of `counted` rows were read."""
    read = {(line, value) for entry in counted for _, line, value in entry.values}
    linked = {(link.source.id, link.target.id) for link in plan.links if link.kind == DEPENDS_ON}
    order = _KnownOrder(names, {item.line: item.id for item in plan.items}, linked)
    lines = defaultdict[str, list[int]](list)
    for table in page.tables:
        for place in dependency_columns(table[0]):
            if read.isdisjoint((row.line, row.cells[place]) for row in table[1:]):
                header = plain(table[0].cells[place])
                lines[header] += (order.other_after if is_after(header) else order.other_prerequisites)(table, place)
    for header in lines:
        plan.unread_lines(f"a prerequisite in the column '{header}'", file, lines[header])


@dataclass
class _KnownOrder:
    """Its methods give the lines on which one column of a table says more than the plan's links do."""

    names: Names
    items: dict[int, str]
    """The id of the item on each line."""
    linked: set[tuple[str, str]]

    def other_prerequisites(self, table: list[Row], place: int) -> Iterator[int]:
        entries = list(table_entries(table, [place]))
        numbered = names_of([entry for entry in entries if key_of(entry.id).number])
        words = {entry.id.casefold() for entry in entries}
        for row in table[1:]:
            cell = row.cells[place]
            if awaited := _ids_in([cell], self.names):
                # As in a summary of the waves. A row's bare number is its own, and names no item.
                others = (other for at, other in enumerate(row.cells) if at != place and not other.isdigit())
                if not self._are_linked(self._waiters(row, others), awaited):
                    yield row.line
            elif _ids_in([cell], numbered) or _done_in(cell) & words - {plain(row.cells[0]).casefold()}:
                yield row.line

    def other_after(self, table: list[Row], place: int) -> Iterator[int]:
        """A bare number may be a measurement, and a checkpoint that follows an item delays no item."""
        entries = {entry.line: entry for entry in table_entries(table, [place]) if all(key_of(entry.id))}
        own = names_of(list(entries.values()))
        for row in (row for row in table[1:] if re.search(r"[^\W\d] ?[-#]?[0-9]", row.cells[place])):
            cells, id = [row.cells[place]], entries[row.line].id if row.line in entries else ""
            if waiters := self._waiters(row, [id]):
                if not self._are_linked(waiters, _ids_in(cells, self.names)):
                    yield row.line
            elif _ids_in(cells, own) - {id}:
                yield row.line

    def _waiters(self, row: Row, cells: Iterable[str]) -> set[str]:
        return {self.items[row.line]} if row.line in self.items else _ids_in(cells, self.names)

    def _are_linked(self, waiters: set[str], awaited: set[str]) -> bool:
        return all(any((waiter, id) in self.linked for waiter in waiters) for id in awaited - waiters)


def _ids_in(cells: Iterable[str], names: Names) -> set[str]:
    """Only those that exist."""
    texts = (text for text in map(as_references, cells) if not (names_nothing(text) or is_amount(text)))
    return {id for text in texts for id in names.mentioned(text, ANY_ITEM) if names.item(id)}


def _done_in(cell: str) -> set[str]:
    """A word as an id needs this sign: `Verify done` waits for a row `Verify`, and `Verify script` does not."""
    parts = (part.strip() for part in re.split("[,;]", as_references(cell).casefold()))
    return {match[1] for match in map(_SAID_TO_BE_DONE.fullmatch, parts) if match}
