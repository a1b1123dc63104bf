"""The tables whose rows are items.

One with a column `Depends on` always counts. `Requires` and the like head many other tables too, so they need a sign.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from plangraph.files.markdown.lines import Line, Page, Row, plain
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import is_amount, names_nothing
from plangraph.files.values import as_word
from plangraph.formats.markdown.entry import DEPENDS, Entry, as_references, columns_in, outline, wave_under
from plangraph.formats.markdown.rows import Rows, table_entries
from plangraph.model.plan import Item

ANY_ITEM = Item("", "Task", "", 0)
"""Stands in for the holder of a reference, in a row that is no item."""
_ROW_NUMBER = re.compile(r"(?:tasks? )?#?[0-9]+", re.IGNORECASE)
_OTHER_NUMBER = re.compile(r"(?:PR|issue) ?#?[0-9]{3}|[0-9]+[mhdw]\b|[0-9]{4}-[0-9]", re.IGNORECASE)
_AFTER = re.compile(r"after(?![\W_]+(?:task|id|dep|step|item))", re.IGNORECASE)
_DROPPED = re.compile(r"\W*(?:out[ -]of[ -]scope|dropped|cancell?ed|rejected|not planned|won.t)", re.IGNORECASE)


@dataclass
class _Group:
    """The tables with one header. A plan often has one for each phase, so they are judged together."""

    header: tuple[str, ...]
    places: list[int]
    """Of the columns that may hold links."""
    tables: dict[int, list[Row]] = field(default_factory=dict)
    """By their numbers in the document."""


def row_entries(page: Page) -> list[Entry]:
    paths = [[], *outline(page)]
    starts = [path[-1].number for path in paths[1:]]
    headings = [paths[bisect(starts, table[0].line)] for table in page.tables]
    found: list[Entry] = []
    firsts: dict[str, tuple[Entry, list[str]]] = {}
    for number, link_columns in sorted(_link_columns(page, headings).items()):
        table = page.tables[number]
        for entry in table_entries(table, link_columns):
            entry.wave = wave_under(headings[number])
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
    return _AFTER.match(plain(header)) is not None


def names_of(entries: list[Entry]) -> Names:
    items = [Item(entry.id, "Task", "", entry.line, entry.title) for entry in entries]
    return Names(items, *{entry.lead for entry in entries})


def _link_columns(page: Page, headings: list[list[Line]]) -> dict[int, list[int]]:
    """By the number of each table that counts. `headings` are those above each table."""
    groups, found = _groups(page), defaultdict[int, list[int]](list)
    for group in groups:
        for place in (place for place in group.places if not is_after(group.header[place])):
            for number in group.tables if group.header[place] in DEPENDS else _with_bare_ids(group, place):
                found[number].append(place)
    if found and (others := [group for group in groups if found.keys().isdisjoint(group.tables)]):
        plan = [entry for number, places in found.items() for entry in table_entries(page.tables[number], places)]
        further = {number: group.places for group in _further_parts(others, plan) for number in group.tables}
        found |= {number: places for number, places in further.items() if not _is_dropped(headings[number])}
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


def _further_parts(groups: list[_Group], plan: list[Entry]) -> Iterator[_Group]:
    """Those with new ids of the plan's form, such as `T3` beside `T1`, where a row waits for such an id."""
    ids, forms = {key_of(entry.id) for entry in plan}, set(map(_form, plan))
    for group in groups:
        rows = [entry for table in group.tables.values() for entry in table_entries(table, group.places) if entry.id]
        keys = [key_of(row.id) for row in rows]
        if all(key.number for key in keys) and ids.isdisjoint(keys) and forms.issuperset(map(_form, rows)):
            names = names_of(rows)
            values = (as_references(value) for row in rows for column, _, value in row.values if column == "depends_on")
            naming = [value for value in values if names.in_value(value, ANY_ITEM)]
            # Among bare numbers, `24 hours` and `PR #812` would be read as rows too.
            if naming and not any(is_amount(value) or _OTHER_NUMBER.match(value) for value in naming):
                yield group


def _is_dropped(headings: list[Line]) -> bool:
    """Work that will not be done must not stand in for a missing row."""
    return any(_DROPPED.match(heading.text) for heading in headings)


def _form(entry: Entry) -> tuple[str, ...]:
    """Any table may count its rows, so the header belongs to a bare number's form: `Week` 4 is no `Step` 4."""
    key = key_of(entry.id)
    return *key.shape, "" if key.kind else as_word(entry.lead)
