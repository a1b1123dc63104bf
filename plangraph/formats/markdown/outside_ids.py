"""The ids that a document waits for, and that are no mistake although they are none of its items."""

import re

from plangraph.files.markdown.lines import Page, plain
from plangraph.files.markdown.names import key_of
from plangraph.formats.markdown.entry import Entry, columns_in
from plangraph.model.plan import DEPENDS_ON, Missing, Plan, Ref

_ROW_NUMBER = re.compile("#?[1-9][0-9]?")


def note_outside_ids(plan: Plan, page: Page, described: list[Entry]) -> None:
    """A row of a table with no dependency column exists. So do the other parts of a plan that has a file for each."""
    absent = {link.target.id for link in plan.links if link.kind == DEPENDS_ON} - {item.id for item in plan.items}
    levels = {line.number: line.heading for line in page.lines}
    level = levels.get(described[0].line)
    if level is None:
        tables = (table for table in page.tables if absent and not _has_dependency_column(table[0].cells))
        ids = (plain(row.cells[0]) for table in tables for row in table[1:])
        rows = {key_of(id) for id in ids if not _ROW_NUMBER.fullmatch(id)}
        absent = {id for id in absent if key_of(id) in rows}
    elif level > 1 or len(described) > 1:
        return
    plan.missing |= {Ref(id): Missing("external") for id in sorted(absent)}


def _has_dependency_column(header: list[str]) -> bool:
    return "depends_on" in columns_in([plain(cell) for cell in header])
