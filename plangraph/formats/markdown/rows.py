"""The rows of one table as entries."""

import re
from collections.abc import Iterator

from plangraph.files.markdown.columns import Column
from plangraph.files.markdown.lines import Row, plain
from plangraph.files.markdown.references import names_nothing
from plangraph.files.values import as_word
from plangraph.formats.markdown.entry import NUMBERED, Entry, columns_in

Rows = list[list[str]]


def table_entries(table: list[Row], link_columns: list[int]) -> Iterator[Entry]:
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
