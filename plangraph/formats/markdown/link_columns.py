"""Which columns of a document's tables hold links.

`Depends on` always does. `Requires` and the like head many other tables too, so they count only where rows name rows.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from plangraph.files.markdown.lines import Row, plain
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import names_nothing, without_asides
from plangraph.files.values import as_word
from plangraph.formats.markdown.entry import DEPENDS, Entry, columns_in
from plangraph.model.plan import Item

Rows = list[list[str]]
_ROW_NUMBER = re.compile(r"(?:tasks? )?#?[0-9]+", re.IGNORECASE)
_WORD_AND_NUMBER = re.compile(r"[^\W\d]+[ #_.-]{0,2}[0-9]")


@dataclass(eq=False)
class _Group:
    """The tables with one header. A plan often has one for each phase, so they are judged together."""

    header: Row
    tables: dict[int, Rows] = field(default_factory=dict)
    """By their places in the document."""
    entries: list[Entry] = field(default_factory=list)


def dependency_columns(header: Row) -> list[int]:
    """Those that may hold links. `After` mostly stands beside `Before`."""
    names = [plain(cell) for cell in header.cells]
    return [place for place in columns_in(names).get("depends_on", ()) if place and as_word(names[place]) != "after"]


def columns_with_links(tables: Sequence[list[Row]], entries: Sequence[list[Entry]]) -> list[list[int]]:
    """For each table. Its `entries` are its rows, read as if they were items."""
    groups: dict[tuple[str, ...], _Group] = {}
    for number, (header, *rows) in enumerate(tables):
        group = groups.setdefault(tuple(as_word(plain(cell)) for cell in header.cells), _Group(header))
        group.tables[number] = [[plain(cell) for cell in row.cells] for row in rows]
        group.entries += entries[number]
    connections = _Connections(list(groups.values()))
    found: list[list[int]] = [[] for _ in tables]
    for names, group in groups.items():
        chosen = {
            place: list(group.tables) if names[place] in DEPENDS else _with_links(group, place, connections)
            for place in dependency_columns(group.header)
        }
        is_only_named = bool(chosen) and not any(chosen.values()) and connections.is_named(group)
        for place, numbers in chosen.items():
            for number in group.tables if is_only_named else numbers:
                found[number].append(place)
    return found


def item_named(cell: str, names: Names) -> str | None:
    """The id that a cell opens with. Prose may follow `T2` or `Step 2`, but `2 reviewers` names none."""
    first = re.split("[,;]| and ", without_asides(cell))[0].strip()
    if (id := names.item(first.lstrip("#"))) or not _WORD_AND_NUMBER.match(first):
        return id
    return next(iter(names.in_value(first, Item("", "Task", "", 0))), None)


class _Connections:
    """Which tables name a row of any table, and which have a row that another names."""

    def __init__(self, groups: list[_Group]) -> None:
        uses = Counter(number for group in groups for number in {key_of(entry.id).number for entry in group.entries})
        # If such a table's rows were items, they would take the place of another's `2`, or of its `T2`.
        self._apart = {
            group
            for group in groups
            if any(entry.id.isdigit() and uses[key_of(entry.id).number] > 1 for entry in group.entries)
        }
        self._groups = groups
        entries = [entry for group in groups for entry in group.entries if entry.id]
        items = [Item(entry.id, "Task", "", entry.line, entry.title) for entry in entries]
        self._names = Names(items, *{entry.lead for entry in entries})

    def naming(self, group: _Group, place: int) -> set[int]:
        tables = () if group in self._apart else group.tables.items()
        return {number for number, rows in tables if any(item_named(cells[place], self._names) for cells in rows)}

    def is_named(self, group: _Group) -> bool:
        return group not in self._apart and any(entry.id in self._named for entry in group.entries)

    @cached_property
    def _named(self) -> set[str | None]:
        """Without the ids that several groups have: one that only says more of the same items need not count."""
        uses = Counter(id for group in self._groups for id in {entry.id for entry in group.entries})
        values = (value for group in self._groups for entry in group.entries for value in entry.values)
        named = {item_named(plain(text), self._names) for meaning, _, text in values if meaning == "depends_on"}
        return {id for id in named if id and uses[id] == 1}


def _with_links(group: _Group, place: int, connections: _Connections) -> list[int]:
    tables = group.tables
    ids = {cells[0].lstrip("#") for rows in tables.values() for cells in rows} - {""}
    firsts = {number: [re.split("[,;]", cells[place])[0] for cells in rows] for number, rows in tables.items()}
    naming = {number for number, cells in firsts.items() if any(cell.lstrip("#") in ids for cell in cells)}
    if not (naming := naming or connections.naming(group, place)):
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
