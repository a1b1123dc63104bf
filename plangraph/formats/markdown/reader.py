"""Reading one document as a plan."""

import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from plangraph.files.markdown.columns import follow_waves, paths_in, wave_of
from plangraph.files.markdown.labels import state_of
from plangraph.files.markdown.lines import parse_page, plain
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.reading import read_text
from plangraph.files.markdown.references import names_nothing, without_asides
from plangraph.files.source import Source
from plangraph.formats.markdown.entry import Entry, as_references
from plangraph.formats.markdown.headings import heading_entries, note_repeated_ids
from plangraph.formats.markdown.left_out import (
    note_broken_rows,
    note_one_sided_links,
    note_other_headings,
    note_outside_ids,
    note_unread_links,
)
from plangraph.formats.markdown.tables import row_entries
from plangraph.formats.markdown.unread_columns import note_unread_columns
from plangraph.model import translations
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import CONTAINS, DEPENDS_ON, LINK_MEANINGS, Item, Link, Plan, Ref
from plangraph.model.translations import any_of

_NO_PLAN = (
    "no plan was found in this document: it needs numbered headings with a line such as 'Depends on: 1.2', "
    "or a table whose column 'Depends on' names its rows"
)
_LABEL_AGAIN = re.compile(r"^(?:depends on|blocked by|requires):? ", re.IGNORECASE)
# Only as the whole status, since a word that follows can undo it: `完成 30%`.
_ALSO_DONE = re.compile(
    rf"[\u2705\u2611\u2713\u2714]\ufe0f?|\[x\]|\W*{any_of(*translations.DONE)}\W*(?:[0-9]{{4}}[-/.0-9]+)?",
    re.IGNORECASE,
)


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    text = normalize("NFC", read_text(source, plan.source, plan))
    file, page = source.name_of(plan.source), parse_page(text)
    headings, rows = heading_entries(page), row_entries(page)
    names = _read_entries(plan, file, _chosen(plan, headings, rows))
    # A table of modules and the libraries that they use has such a column too.
    if not (_has_links(plan) or plan.unreadable or (plan.items and all(key_of(item.id).number for item in plan.items))):
        raise PlangraphError(_NO_PLAN, file)
    if plan.items:
        note_unread_links(plan, file, page, rows, names)
        note_broken_rows(plan, file, page, text)
        note_unread_columns(plan, file, page, rows, names)
        note_other_headings(plan, file, headings, names)
        note_repeated_ids(plan, file, page)
        note_outside_ids(plan, page)
    if len(plan.items) > 1:
        note_one_sided_links(plan, file, page, names)
    follow_waves(plan, plan.items)


def _chosen(plan: Plan, headings: list[Entry], rows: list[Entry]) -> list[Entry]:
    """The headings, unless only the rows name each other. A section may just list libraries as its dependencies."""

    def gives_links(entries: list[Entry]) -> bool:
        _read_entries(trial := Plan(plan.format, plan.source, plan.root), plan.source.name, entries)
        return _has_links(trial)

    return rows if not headings or (rows and not gives_links(headings) and gives_links(rows)) else headings


def _has_links(plan: Plan) -> bool:
    return any(link.kind == DEPENDS_ON and link.source != link.target for link in plan.links)


def _read_entries(plan: Plan, file: str, entries: list[Entry]) -> Names:
    items = [(_add(plan, file, entry), entry) for entry in entries if entry.id]
    plan.unread_lines("a row with no id", file, [entry.line for entry in entries if not entry.id])
    names = Names(plan.items, *{entry.lead for entry in entries})
    for item, entry in items:
        for meaning, line, value in entry.values:
            if meaning == "files":
                for path in paths_in(value):
                    plan.writes(item, path, line)
            elif meaning in ("depends_on", "parent"):
                text, (kind, backwards) = as_references(value), LINK_MEANINGS[meaning]
                text = _LABEL_AGAIN.sub("", text)
                others = [] if names_nothing(text) else [Ref(id) for id in names.in_value(text, item)]
                for other in others:
                    start, end = (other, item.ref) if backwards else (item.ref, other)
                    plan.link(Link(start, kind, end, meaning, file, line))
                if kind == DEPENDS_ON and not others and not names_nothing(text):
                    plan.unread_dependency(item, text, line)
    return names


def _add(plan: Plan, file: str, entry: Entry) -> Item:
    first = {meaning: plain(value) for meaning, _, value in reversed(entry.values)}
    item = Item(entry.id, "Task", file, entry.line, entry.title, first.get("status", ""))
    item.state = "done" if _ALSO_DONE.fullmatch(without_asides(item.status)) else state_of(item.status)
    item.wave = wave_of(first.get("wave") or entry.wave)
    item.record = entry.record | {"id": item.id, "title": item.title, "status": item.status}
    plan.add(item)
    if entry.parent:
        plan.link(Link(Ref(entry.parent.id), CONTAINS, item.ref, "section", file, entry.line))
    return item
