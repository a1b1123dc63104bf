"""Finding a table's separator, its header and what each column holds."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from plangraph.files.markdown.columns import Column, columns_of
from plangraph.files.markdown.lines import Row
from plangraph.files.text import FENCE
from plangraph.files.values import as_text
from plangraph.model.errors import PlangraphError

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 30
_COMMENT = re.compile(r"#+ (?![0-9.]+$)")
_NO_PLAN = (
    "no plan was found in this table: it needs a header in English, with 'ID' or 'Name', "
    "and with a column such as 'Depends on', 'Parent' or 'Status'"
)


class Sheet(NamedTuple):
    header: Row
    columns: dict[Column, list[int]]
    rows: list[Row]


def read_sheet(text: str, file: str) -> Sheet:
    """The header is the row that names most columns, with the separator that shows most."""
    headers = []
    for separator in _SEPARATORS:
        with suppress(PlangraphError):
            for row in islice(_rows(text, separator, file), _ROWS_ABOVE_HEADER):
                if _is_header(columns := columns_of(row.cells)):
                    headers.append((len(columns), -row.line, separator, row))
    if not headers:
        raise PlangraphError(_NO_PLAN, file)
    *_, separator, header = max(headers)
    columns = columns_of(header.cells)
    for column in "id" if "id" in columns else "title", "status", "wave":
        if len(places := columns.get(column, [])) > 1:
            first, second = (f"'{header.cells[place]}' (column {place + 1})" for place in places[:2])
            raise PlangraphError(f"{first} and {second} could each be the {column}; rename one", file, header.line)
    # Some exports repeat the header on each page.
    rows = [row for row in _rows(text, separator, file) if row.line > header.line and row.cells != header.cells]
    return Sheet(header, columns, [row for row in rows if not _is_comment(row.cells, columns)])


def _is_comment(cells: list[str], columns: dict[Column, list[int]]) -> bool:
    """A spreadsheet pads a comment with empty cells. Under a title, that could as well be the task `# of users`."""
    is_alone = len(cells) == 1 or (columns.get("id") == [0] and not any(cells[1:]))
    return is_alone and _COMMENT.match(cells[0]) is not None


def _is_header(columns: dict[Column, list[int]]) -> bool:
    return bool(columns.keys() & {"id", "title"} and columns.keys() - {"id", "title", "type", "files"})


def _rows(text: str, separator: str, file: str) -> Iterator[Row]:
    """The rows that are not empty. Strictly, since a quote that is never closed would swallow those below it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for written in reader:
            cells = [as_text(cell.replace("\xa0", " ")) for cell in written]
            if any(cells) and not cells[0].startswith(FENCE):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise PlangraphError(f"this row is not valid CSV ({error}); check its quotes", file, line) from error
