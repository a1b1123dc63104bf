"""The order that is stated in columns such as `Requires`, where they are not read."""

from plangraph.files.markdown.lines import Page, Row
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import is_count, names_nothing
from plangraph.formats.markdown.entry import Entry, as_references
from plangraph.formats.markdown.rows import table_entries
from plangraph.formats.markdown.tables import as_items, dependency_columns
from plangraph.model.plan import DEPENDS_ON, Item, Plan

_NO_ITEM = Item("", "Task", "", 0)


def note_unread_columns(plan: Plan, file: str, page: Page, counted: list[Entry], names: Names) -> None:
    """Each row that waits for an item or for another row of its table, unless it only sums up the plan's links.

    The cells that the `counted` rows hold were read already.
    """
    read = {(line, value) for entry in counted for _, line, value in entry.values}
    linked = {(link.source.id, link.target.id) for link in plan.links if link.kind == DEPENDS_ON}
    lines = []
    for table in page.tables:
        columns = dependency_columns(table[0])
        places = [place for place in columns if read.isdisjoint((row.line, row.cells[place]) for row in table[1:])]
        if not places:
            continue
        others = [place for place in range(len(table[0].cells)) if place not in columns]
        rows = [entry for entry in table_entries(table, places) if key_of(entry.id).number]
        own = Names(as_items(rows), *{entry.lead for entry in rows})
        for row in table[1:]:
            if awaited := _named(row, places, names):
                waiters = _named(row, others, names)
                is_lost = any(linked.isdisjoint((waiter, id) for waiter in waiters) for id in awaited - waiters)
            else:
                is_lost = bool(_named(row, places, own))
            lines += [row.line] if is_lost else []
    plan.unread_lines("a prerequisite in a column such as 'Requires'", file, lines)


def _named(row: Row, places: list[int], names: Names) -> set[str]:
    """The ids in these cells that exist."""
    texts = (as_references(row.cells[place]) for place in places)
    stated = (text for text in texts if not (names_nothing(text) or is_count(text)))
    return {id for text in stated for id in names.mentioned(text, _NO_ITEM) if names.item(id)}
