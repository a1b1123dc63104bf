"""The tables whose rows are items.

One with a column `Depends on` always counts. `Requires` and the like head many other tables too, so they need a sign.
"""

import re
from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import compress

from plangraph.files.markdown.lines import Page, Row, plain
from plangraph.files.markdown.references import names_nothing
from plangraph.files.values import as_word
from plangraph.formats.markdown.entry import DEPENDS, Entry, columns_in, outline, wave_under
from plangraph.formats.markdown.further_parts import are_further_parts
from plangraph.formats.markdown.rows import Rows, table_entries

_ROW_NUMBER = re.compile(r"(?:tasks? )?#?[0-9]+", re.IGNORECASE)
_AFTER = re.compile(r"after(?:[ _]\((?:m?s|sec\w*|min\w*|h|hours?|days?|%|[kmg]b)\))?\W*", re.IGNORECASE)


@dataclass
class _Group:
    """The tables with one header. A plan often has one for each phase, so they are judged together."""

    header: tuple[str, ...]
    places: list[int]
    """Of the columns that may hold links."""
    tables: dict[int, list[Row]] = field(default_factory=dict)
    """By their numbers in the document."""

    def entries(self) -> list[Entry]:
        return [entry for table in self.tables.values() for entry in table_entries(table, self.places)]


def row_entries(page: Page) -> list[Entry]:
    paths = outline(page)
    starts = [path[-1].number for path in paths]
    found: list[Entry] = []
    firsts: dict[str, tuple[Entry, list[str]]] = {}
    for number, link_columns in sorted(_link_columns(page).items()):
        table = page.tables[number]
        place = bisect(starts, table[0].line)
        for entry in table_entries(table, link_columns):
            entry.wave = wave_under(paths[place - 1]) if place else ""
            first, header = firsts.setdefault(entry.id, (entry, table[0].cells))
            # A table with other columns says more about the same items, unless it only numbers its own rows.
            if entry.id and header != table[0].cells and (entry.title == first.title or not entry.id.isdigit()):
                first.values += entry.values
                first.wave = first.wave or entry.wave
            else:
                found.append(entry)
    return found


def dependency_columns(header: Row) -> list[int]:
    """Those that may hold links."""
    return [place for place in columns_in([plain(cell) for cell in header.cells]).get("depends_on", ()) if place]


def is_after(header: str) -> bool:
    """Most columns `After` hold the result of a change, a delay or a checkpoint. So they need a stronger sign."""
    return _AFTER.fullmatch(plain(header)) is not None


def _link_columns(page: Page) -> dict[int, list[int]]:
    """By the number of each table that counts."""
    groups, found = _groups(page), defaultdict[int, list[int]](list)
    for group in groups:
        for place in (place for place in group.places if not is_after(group.header[place])):
            for number in group.tables if group.header[place] in DEPENDS else _with_bare_ids(group, place):
                found[number].append(place)
    if found and (others := [group for group in groups if found.keys().isdisjoint(group.tables)]):
        plan = [entry for number, places in found.items() for entry in table_entries(page.tables[number], places)]
        for group in compress(others, are_further_parts([group.entries() for group in others], plan)):
            found |= dict.fromkeys(group.tables, group.places)
    return found


def _groups(page: Page) -> list[_Group]:
    groups: dict[tuple[str, ...], _Group] = {}
    for number, table in enumerate(page.tables):
        header = tuple(as_word(plain(cell)) for cell in table[0].cells)
        groups.setdefault(header, _Group(header, dependency_columns(table[0]))).tables[number] = table
    return [group for group in groups.values() if group.places]


def _with_bare_ids(group: _Group, place: int) -> list[int]:
    """The group's tables, if an entry in this column is just the first cell of one of their rows."""
    tables = {number: [[*map(plain, row.cells)] for row in table[1:]] for number, table in group.tables.items()}
    ids = {cells[0].lstrip("#") for rows in tables.values() for cells in rows} - {""}
    firsts = {number: [re.split("[,;]", cells[place])[0] for cells in rows] for number, rows in tables.items()}
    naming = {number for number, cells in firsts.items() if any(cell.lstrip("#") in ids for cell in cells)}
    if not naming:
        return []
    in_prose = [
        number
        for number, rows in tables.items()
        if number not in naming
        and not any(map(_ROW_NUMBER.fullmatch, firsts[number]))
        and any(re.search(r"[^\W\d]", cells[place]) and not names_nothing(cells[place]) for cells in rows)
    ]
    return sorted(tables.keys() - _side_tables(tables, in_prose))


def _side_tables(tables: dict[int, Rows], in_prose: list[int]) -> set[int]:
    """One that counts from 1 and has only prose is about something else, unless the plan's numbers go on from it."""
    sides = {number for number in in_prose if tables[number][0][0] == "1"}
    first = next(number for number, rows in tables.items() if rows and number not in sides)
    start, before = tables[first][0][0], sorted(number for number in sides if number < first)
    if before and start not in ("0", "1"):
        sides.remove(next((number for number in before if str(len(tables[number]) + 1) == start), before[0]))
    return sides
