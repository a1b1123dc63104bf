"""Reading Backlog.md's tasks, their parents and their dependencies."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from plangraph.files.markdown.frontmatter import Field, note_lost_links, read_fields, read_frontmatter
from plangraph.files.markdown.labels import state_of
from plangraph.files.markdown.reading import read_text
from plangraph.files.markdown.references import names_nothing
from plangraph.files.source import Source
from plangraph.files.unread_files import files_below, note_unread_files
from plangraph.files.values import as_id, as_list, as_text, as_word
from plangraph.formats.backlog.layout import config_file
from plangraph.formats.backlog.misplaced import TASK_FILE, note_misplaced_tasks
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Item, Link, Missing, Plan, Ref
from plangraph.model.unread import KnownKeys, Unread

# Besides the keys that are read, those of Backlog.md's that hold prose or ids.
_KEYS = KnownKeys(
    {"id", "title", "status", "dependencies", "parent_task_id", "subtasks", "references", "documentation"}
    | {"labels", "assignee", "reporter", "milestone", "modified_files", "ordinal", "priority"},
    {"dependencies": "depends_on", "parent_task_id": "parent"},
)
_OTHER_KINDS = re.compile(r"(?:doc|decision)-[0-9]+ - ")
_LEADING_ZEROS = re.compile(r"(?<![^.-])0+(?=[0-9])")
_LINK_KEYS = ("dependencies", "parent_task_id")
_BETWEEN_IDS = re.compile(r"\band\b|[,;&]")


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    config = _config(source, plan)
    prefix = as_text(config.get("task_prefix"))
    last_status = [as_word(status) for status in as_list(config.get("statuses"))[-1:]]
    for folder in "tasks", "completed":
        for file, fields in _tasks(source, plan, plan.source / folder):
            record = {key: field.value for key, field in fields.items()}
            item = Item(_id(as_text(record["id"]), prefix), "Task", file, fields["id"].line, record=record)
            item.title, item.status = as_text(record.get("title")), as_text(record.get("status"))
            item.state = "done" if folder == "completed" else state_of(item.status)
            if item.state == "open" and as_word(item.status) in last_status:
                item.state = "done"
            plan.add(item)
            plan.check_keys(item, _KEYS)
            for key in _LINK_KEYS:
                if key in fields:
                    _link(plan, item, key, fields[key], prefix or item.id.partition("-")[0])
    _note_other_tasks(source, plan, prefix)
    note_misplaced_tasks(source, plan)


def _config(source: Source, plan: Plan) -> dict[str, Any]:
    """Backlog.md reads it by lines too, so one odd line does no harm."""
    path = config_file(source, plan.source)
    return {key: field.value for key, field in read_fields(source.text(path)).items()} if path else {}


def _tasks(source: Source, plan: Plan, folder: Path) -> Iterator[tuple[str, dict[str, Field]]]:
    expected = f"a Markdown file with an 'id', straight in {folder.name}/,"
    for inner in source.folders(folder):
        if paths := [] if inner.name.startswith(".") else list(files_below(source, inner)):
            facts = {"expected": expected, "has_records": any(TASK_FILE.match(path.name) for path in paths)}
            plan.unread.append(Unread("file", inner.name, source.name_of(inner), facts=facts))
    for path in source.files(folder, "[!.]*"):
        if _OTHER_KINDS.match(path.name):
            continue
        file, is_markdown = source.name_of(path), path.suffix == ".md"
        known_faults = len(plan.unreadable)
        fields = read_frontmatter(text := read_text(source, path, plan) if is_markdown else "")
        if fields and "id" in fields and as_id(fields["id"].value):
            prefix = re.escape(as_text(fields["id"].value).partition("-")[0])
            for key in _LINK_KEYS:
                note_lost_links(plan, file, text, fields, key, rf"(?i)(?:(?:{prefix}|task)-(?:\w+-)?)?[0-9.]+")
            yield file, fields
        elif len(plan.unreadable) > known_faults:
            continue
        elif is_markdown and TASK_FILE.match(path.name):
            plan.cannot_read(file, 1, "the task has no front matter" if fields is None else "the task has no 'id'")
        else:
            note_unread_files(source, plan, [path], expected)


def _link(plan: Plan, item: Item, key: str, field: Field, prefix: str) -> None:
    own_id = rf"\b{re.escape(prefix)}-[0-9][0-9.]*"
    for entry in as_list(field.value):
        if isinstance(entry, list | dict) or not field.is_valid:
            plan.cannot_read(item.file, field.line, f"'{key}' of {item.id} is not a list of ids", as_text(entry))
            continue
        parts = [part.strip() for part in as_text(entry).split(",") if not names_nothing(part)]
        if any(" " in part for part in parts):
            parts = _BETWEEN_IDS.sub(" ", text := as_text(entry)).split()
            if not all(re.fullmatch(f"{own_id}|[0-9][0-9.]*", part, re.IGNORECASE) for part in parts):
                if re.search(own_id, text, re.IGNORECASE):
                    plan.cannot_read(item.file, field.line, f"'{key}' of {item.id} has an id among other words", text)
                else:
                    plan.unread_dependency(item, text, field.line)
                continue
        for other in (Ref(_id(part, prefix)) for part in parts):
            if key == "dependencies":
                plan.link(Link(item.ref, DEPENDS_ON, other, key, item.file, field.line))
            else:
                plan.link(Link(other, CONTAINS, item.ref, key, item.file, field.line))


def _note_other_tasks(source: Source, plan: Plan, prefix: str) -> None:
    """An archived task is deleted, and a draft is not in the plan yet. Their ids get used again."""
    ids = {item.id for item in plan.items}
    absent = {end.id for link in plan.links for end in (link.source, link.target)} - ids
    # A project that changes its prefix is left with links that have the old one.
    for id in sorted(absent):
        if (meant := _id(id.partition("-")[2], prefix)) in ids:
            plan.missing[Ref(id)] = Missing("unknown", near_id=meant)
    for folder in ("archive/tasks", "archive/drafts", "drafts") if absent else ():
        for path in source.files(plan.source / folder, "*.md"):
            fields: dict[str, Field] = {}
            with suppress(PlangraphError):
                fields = read_frontmatter(source.text(path)) or {}
            id = _id(as_text(fields["id"].value) if "id" in fields else path.stem.partition(" ")[0], prefix)
            if id in absent:
                title = as_id(fields["title"].value) if "title" in fields else None
                plan.missing[Ref(id)] = Missing(
                    "external" if folder == "drafts" else "deleted", source.name_of(path), 1, title
                )


def _id(text: str, prefix: str) -> str:
    return _LEADING_ZEROS.sub("", f"{prefix or 'task'}-{text}" if text[:1].isdigit() else text).upper()
