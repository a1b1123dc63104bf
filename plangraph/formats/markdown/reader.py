"""Reading one document as a plan."""

from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from plangraph.files.markdown.columns import follow_waves
from plangraph.files.markdown.lines import parse_page
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.reading import read_text
from plangraph.files.source import Source
from plangraph.formats.markdown.entry import Entry
from plangraph.formats.markdown.headings import heading_entries, note_repeated_ids
from plangraph.formats.markdown.items import add_items
from plangraph.formats.markdown.left_out import (
    note_broken_rows,
    note_one_sided_links,
    note_other_headings,
    note_unread_links,
)
from plangraph.formats.markdown.listed_links import read_listed_links
from plangraph.formats.markdown.listed_tasks import listed_entries, note_stray_tasks, without_twins
from plangraph.formats.markdown.outside_ids import note_outside_ids
from plangraph.formats.markdown.tables import row_entries
from plangraph.formats.markdown.unread_columns import note_unread_columns
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import DEPENDS_ON, Plan

_NO_PLAN = (
    "no plan was found in this document: it needs numbered headings with a line such as 'Depends on: 1.2', "
    "a table whose column 'Depends on' names its rows, or front matter that lists 'tasks' with ids"
)


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    text = normalize("NFC", read_text(source, plan.source, plan))
    file, page = source.name_of(plan.source), parse_page(text)
    headings, rows = heading_entries(page), row_entries(page)
    listed, described = listed_entries(plan, file, text), _chosen(plan, headings, rows)
    note_stray_tasks(plan, file, page, listed)
    if listed and not _is_plan(_trial(plan, described)):
        keys = {key_of(task.id) for task in listed}
        described = [entry for entry in described if key_of(entry.id) in keys]
    only_listed = without_twins(listed, described)
    names = add_items(plan, file, described, only_listed)
    if not (listed or plan.unreadable or _is_plan(plan)):
        raise PlangraphError(_NO_PLAN, file)
    if with_ids := [entry for entry in described if entry.id]:
        # Before the listed links, since no listed task is excused by it.
        note_outside_ids(plan, page, with_ids)
    all_names = Names(plan.items) if only_listed else names
    for item, entry in zip(plan.items, only_listed + with_ids, strict=True):
        if entry.task:
            read_listed_links(plan, item, entry.task, all_names)
    if plan.items:
        names = names if with_ids else all_names
        note_unread_links(plan, file, page, rows, names)
        note_broken_rows(plan, file, page, text)
        note_unread_columns(plan, file, page, rows, names)
        note_other_headings(plan, file, headings, names)
        note_repeated_ids(plan, file, page)
    if len(plan.items) > 1:
        note_one_sided_links(plan, file, page, names)
    follow_waves(plan, plan.items)


def _chosen(plan: Plan, headings: list[Entry], rows: list[Entry]) -> list[Entry]:
    """The headings, unless only the rows name each other. A section may just list libraries as its dependencies."""
    if not headings or (rows and not _has_links(_trial(plan, headings)) and _has_links(_trial(plan, rows))):
        return rows
    return headings


def _trial(plan: Plan, entries: list[Entry]) -> Plan:
    add_items(trial := Plan(plan.format, plan.source, plan.root), plan.source.name, entries)
    return trial


def _is_plan(plan: Plan) -> bool:
    """A table of modules and the libraries that they use has a dependency column too."""
    return _has_links(plan) or (bool(plan.items) and all(key_of(item.id).number for item in plan.items))


def _has_links(plan: Plan) -> bool:
    return any(link.kind == DEPENDS_ON and link.source != link.target for link in plan.links)
