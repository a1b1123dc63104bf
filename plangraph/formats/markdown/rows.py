"""The table rows that are items."""

import re
from bisect import bisect
from collections.abc import Iterator, Sequence

from plangraph.files.markdown.columns import Column
from plangraph.files.markdown.lines import Page, Row, plain
from plangraph.files.markdown.references import names_nothing
from plangraph.files.values import as_word
from plangraph.formats.markdown.entry import DEPENDS, NUMBERED, Entry, columns_in, outline, wave_under

Rows = list[list[str]]
_ROW_NUMBER = re.compile(r"(?:tasks? )?#?[0-9]+", re.IGNORECASE)


def row_entries(page: Page) -> list[Entry]:
    paths = outline(page)
    starts = [path[-1].number for path in paths]
    found: list[Entry] = []
    firsts: dict[str, tuple[Entry, list[str]]] = {}
    for table, link_columns in zip(page.tables, _link_columns(page.tables), strict=True):
        place = bisect(starts, table[0].line)
        for entry in _entries(table, link_columns):
            entry.wave = wave_under(paths[place - 1]) if place else ""
            first, header = firsts.setdefault(entry.id, (entry, table[0].cells))
            # A table with other columns says more about the same items, unless it only numbers its own rows.
            if entry.id and header != table[0].cells and (entry.title == first.title or not entry.id.isdigit()):
                first.values += entry.values
                first.wave = first.wave or entry.wave
            else:
                found.append(entry)
    return found


def _link_columns(tables: Sequence[list[Row]]) -> list[list[int]]:
    """For each table. A plan often has one for each phase, so those with one header are judged together."""
    alike: dict[tuple[str, ...], tuple[list[str], dict[int, Rows]]] = {}
    for number, table in enumerate(tables):
        header, *rows = ([plain(cell) for cell in row.cells] for row in table)
        _, group = alike.setdefault(tuple(map(as_word, header)), (header, {}))
        group[number] = rows
    found: list[list[int]] = [[] for _ in tables]
    for header, group in alike.values():
        for place in columns_in(header).get("depends_on", ()):
            for number in _with_links(group, place, as_word(header[place])):
                found[number].append(place)
    return found


def _entries(table: list[Row], link_columns: list[int]) -> Iterator[Entry]:
    if not link_columns:
        return
    header, *rows = ([plain(cell) for cell in row.cells] for row in table)
    columns = columns_in(header)
    columns["depends_on"] = link_columns
    items = [(row, cells) for row, cells in zip(table[1:], rows, strict=True) if not _is_caption(row, cells)]
    id_place = _id_place(columns, [cells for _, cells in items])
    meanings = {
        place: column
        for column in columns
        for place in columns[column]
        if place != id_place and column not in ("id", "title")
    }
    others = [place for place in range(len(header)) if place != id_place and place not in meanings]
    for (row, cells), (id, rest) in zip(items, _ids([cells[id_place] for _, cells in items]), strict=True):
        texts = (cells[place] for place in others if place > id_place and re.search(r"[^\W\d]", cells[place]))
        title = rest if rest and not rest.startswith("(") else next(texts, rest)
        entry = Entry("" if names_nothing(id) and " " not in id else id, title, row.line, lead=header[id_place])
        entry.values = [(meaning, row.line, row.cells[place]) for place, meaning in meanings.items()]
        entry.record = {key: cells[place] for place in others if cells[place] and (key := as_word(header[place]))}
        yield entry


def _id_place(columns: dict[Column, list[int]], rows: Rows) -> int:
    """The first column, unless it only groups or counts the rows, as `Wave` does, and the links name another."""
    if 0 in columns.get("id", ()):
        return 0
    named = {part.strip() for row in rows for place in columns["depends_on"] for part in re.split("[,;]", row[place])}

    def fit(place: int) -> tuple[int, bool]:
        ids = {row[place] for row in rows if not names_nothing(row[place])}
        return len(ids & named), len(ids) == len(rows)

    is_group = not fit(0)[1] or any(0 in columns.get(column, ()) for column in ("wave", "status"))
    return max([0, *columns.get("id", ()), *(columns.get("title", ()) if is_group else ())], key=fit)


def _is_caption(row: Row, cells: list[str]) -> bool:
    """A total, an empty row, or a heading for the rows below it."""
    is_alone = not any(cells[1:]) and (not cells[0] or (len(cells) > 2 and row.cells[0].startswith("**")))
    return is_alone or as_word(cells[0]) == "total"


def _ids(cells: list[str]) -> list[tuple[str, str]]:
    """Each first cell as an id and the rest. They can hold a title too, as in `US1 (Sign up)`."""
    matches = filter(None, map(NUMBERED.match, cells))
    split = [(match["id"], match["title"]) for match in matches if match["gap"] or not match["title"]]
    return split if len(dict(split)) == len(cells) else [(cell.lstrip("#").rstrip(".:"), "") for cell in cells]


def _with_links(tables: dict[int, Rows], place: int, name: str) -> list[int]:
    """`Requires` and the like head many other tables, so they count only where they name a row."""
    if place == 0 or name == "after":
        return []
    if name in DEPENDS:
        return list(tables)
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
