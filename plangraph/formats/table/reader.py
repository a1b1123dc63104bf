"""Reading a table's rows as items, and its cells as links."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from plangraph.files.markdown.columns import Column, follow_waves, paths_in, wave_of
from plangraph.files.markdown.labels import state_of
from plangraph.files.markdown.lines import Row
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import names_nothing, without_asides
from plangraph.files.source import Source
from plangraph.files.values import as_word
from plangraph.formats.table.sheet import Sheet, read_sheet
from plangraph.model.errors import PlangraphError
from plangraph.model.placeholders import is_placeholder
from plangraph.model.plan import LINK_MEANINGS, RELATES_TO, Item, Link, Missing, Plan, Ref
from plangraph.model.spelling import closest
from plangraph.model.unread import KnownKeys

_SEPARATOR = re.compile(r"[,;|\n](?![^()]{0,200}\))")
# A column `Task` or `Activity` can hold ids, such as `A` or `T-12`.
_CODE = re.compile(r"[A-Z]{1,2}|\S*[0-9][a-z]?")
_DATE = r"(?:[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]\. [0-9]{1,2}\. [0-9]{4})"
# Neither a date nor a last 0, which stands for none, makes a list.
_SPACED_IDS = re.compile(rf"(?!.*{_DATE})[\w.-]*[0-9]\.?(?:[ /]++[\w.-]*[0-9]\.?)+(?<![ /]0)")
_MOST_NAMES = 1_000
# Scheduling programs write `3FS+2d`: which ends of the two tasks are tied, and a lag.
_TIE = re.compile(r"(.*[0-9]) ?(FS|SS|FF|SF)(?: ?[+-].*)?")
_OWN_KEYS = {"id", "title", "status", "type", "wbs", "#"}
# Jira's kinds of link that order nothing.
_OWN_KEYS |= {f"{way}ward_issue_link_({kind})" for way in ("in", "out") for kind in ("relates", "cloners", "duplicate")}


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    file = source.name_of(plan.source)
    sheet = read_sheet(source.text(plan.source), file)
    taken = {place for places in sheet.columns.values() for place in places}
    keys = [as_word(name) or f"column_{place}" for place, name in enumerate(sheet.header.cells, 1)]
    # Jira gives a parent twice, by its number and by its key.
    own = _OWN_KEYS | {"parent_key"} if "parent" in sheet.columns else _OWN_KEYS
    known = KnownKeys(own, {"Depends on": "depends_on", "Parent": "parent"})
    items = []
    for row in sheet.rows:
        if item := _item(plan, file, sheet, row):
            others = {
                key: cell
                for place, (key, cell) in enumerate(zip(keys, row.cells, strict=False))
                if cell and place not in taken
            }
            item.record = others | {"id": item.id, "type": item.type, "title": item.title, "status": item.status}
            plan.add(item)
            # In a row that is too long, any cell may stand under the wrong header.
            if not _is_too_long(sheet, row):
                plan.check_keys(item, known)
                items.append((item, row))
    has_ids = "id" in sheet.columns or all(_CODE.fullmatch(item.id) for item in plan.items)
    keys_by_number = {item.record["issue_id"]: item.id for item in plan.items if "issue_id" in item.record}
    links = _Links(plan, Names(plan.items), has_ids, keys_by_number, _phases(plan.items))
    for item, row in items:
        for path in (path for cell in _cells(sheet, row, "files") for path in paths_in(cell)):
            plan.writes(item, path, row.line)
        for column in LINK_MEANINGS:
            for cell in _cells(sheet, row, column):
                links.add(item, column, cell)
    follow_waves(plan, plan.items)


def _cells(sheet: Sheet, row: Row, column: Column) -> list[str]:
    return [cell for place in sheet.columns.get(column, ()) for cell in row.cells[place : place + 1] if cell]


def _is_too_long(sheet: Sheet, row: Row) -> bool:
    return any(row.cells[len(sheet.header.cells) :])


def _item(plan: Plan, file: str, sheet: Sheet, row: Row) -> Item | None:
    first = {column: cells[0] for column in sheet.columns if (cells := _cells(sheet, row, column))}
    id_column: Column = "id" if "id" in sheet.columns else "title"
    if _is_too_long(sheet, row):
        cause = "the row has more cells than the header; put quotes round a cell that holds the separator"
        plan.cannot_read(file, row.line, cause, " ".join(row.cells))
    if id_column not in first:
        # A row that fills none of the plan's columns is a note or a total.
        if first:
            name = sheet.header.cells[sheet.columns[id_column][0]]
            plan.cannot_read(file, row.line, f"the row has nothing under '{name}'", " ".join(row.cells))
        return None
    item = Item(first[id_column], first.get("type", "Task"), file, row.line, first.get("title", ""))
    item.status, item.wave = first.get("status", ""), wave_of(first.get("wave", ""))
    item.state = "done" if as_word(item.status) == "finished" else state_of(item.status)
    return item


def _phases(items: Sequence[Item]) -> dict[str, list[str]]:
    """The rows of each phase that opens an id, as in `P1-T2`. Any other phase, or a number, could be a missing row."""
    stated = [item.record.get("phase", "") for item in items]
    names = {phase for phase, item in zip(stated, items, strict=True) if _opens(phase, item.id) and not phase.isdigit()}
    phases = defaultdict(list)
    for phase, item in zip(stated, items, strict=True):
        # Of merged cells, only the first is saved.
        phases[phase or next((name for name in names if _opens(name, item.id)), "")].append(item.id)
    return {name: phases[name] for name in names}


def _opens(phase: str, id: str) -> bool:
    return bool(phase) and id.startswith((f"{phase}-", f"{phase}."))


@dataclass
class _Links:
    plan: Plan
    names: Names
    has_ids: bool
    keys_by_number: Mapping[str, str]
    """Jira names a blocker by its key, and a parent by its number."""
    phases: Mapping[str, list[str]]

    def add(self, item: Item, column: Column, cell: str) -> None:
        parts = [cell] if self.names.item(cell) else _SEPARATOR.split(cell.strip("[]"))
        for part in (part.strip("'\" ") for part in parts):
            kind, backwards = LINK_MEANINGS[column]
            if not self.names.item(part):
                if names_nothing(part) or part in ("0", "0.0", "-1"):
                    continue
                if tie := _TIE.fullmatch(part):
                    # Only finish-to-start makes one task wait until the other is done.
                    part, kind = tie[1], kind if tie[2] == "FS" else RELATES_TO
                # A program that takes a column for decimals saves 3 as 3.0, in the ids or here.
                part = self.names.item(f"{part}.0") or re.sub(r"^([0-9]+)\.0$", r"\1", part)
            ids = self._phase(part, item) if column == "depends_on" else []
            ids = ids or (self._by_id(part, item) if self.has_ids else self._by_name(part, item))
            for id in ids:
                source, target = (Ref(id), item.ref) if backwards else (item.ref, Ref(id))
                self.plan.link(Link(source, kind, target, column, item.file, item.line))
            if not ids:
                self.plan.unread_dependency(item, part, item.line)
            elif self.has_ids and not part.isdigit() and {*self.names.mentioned(part, item)} - {*ids, item.id}:
                self.plan.unread_lines(f"an id after other words in a cell of {item.id}", item.file, [item.line])

    def _phase(self, part: str, item: Item) -> list[str]:
        rows = self.phases.get(part, [])
        return [] if item.id in rows or self.names.item(part) else rows

    def _by_id(self, part: str, item: Item) -> list[str]:
        if part in self.keys_by_number:
            return [self.keys_by_number[part]]
        if not self.names.item(part) and all(words := [self.names.item(word) for word in part.split()]):
            return list(filter(None, words))
        is_list = _SPACED_IDS.fullmatch(part) and not self.names.item(part)
        if is_list and all(listed := [self.names.in_value(word, item) for word in re.split("[ /]+", part)]):
            return [id for ids in listed for id in ids]
        # Among numbers, `T9` is a wrong id and `Everything` is prose.
        is_id = " " not in part and not is_placeholder(part) and bool(key_of(part).number or not key_of(item.id).number)
        return self.names.in_value(part, item) or [part] * is_id

    def _by_name(self, part: str, item: Item) -> list[str]:
        if id := self.names.item(part) or self.names.item(without_asides(part)):
            return [id]
        if part.isdigit():
            cause = f"'{part}' could be a row's number or an id, and no column has ids; add a column 'ID'"
            raise PlangraphError(cause, item.file, item.line)
        # A name is prose too, so only one that nearly matches is known to be a mistake.
        if near := closest(
            part, (other.id for other in self.plan.items[:_MOST_NAMES] if other is not item), cutoff=0.9
        ):
            self.plan.missing[Ref(part)] = Missing("unknown", near_id=near)
        return [part] if near else []
