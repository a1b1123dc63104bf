"""The tasks that a document lists in its front matter, as Cursor's plans do under `todos`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from plangraph.files.markdown.lines import Page
from plangraph.files.markdown.names import key_of
from plangraph.files.markdown.references import names_nothing
from plangraph.files.markdown.task_lists import TASK_KEY, front_record, inner_dependency_lines
from plangraph.files.node_file import has_items
from plangraph.files.records import records_under, required_id
from plangraph.files.values import Record, as_list, as_text
from plangraph.formats.markdown.entry import Entry, state_from
from plangraph.formats.markdown.listed_links import link_keys
from plangraph.model.link_words import meaning_of
from plangraph.model.plan import Plan
from plangraph.model.unread import KnownKeys

_TITLES = ("title", "name", "content", "description")
_TASK_START = re.compile(r"""id: *+["']?(\S+?)["']?(?: ++#.*)?""")
_STRAY = "this task is outside the front matter, which starts with '---' on line 1 and ends at the next '---'"


def listed_entries(plan: Plan, file: str, text: str) -> list[Entry]:
    if not (front := front_record(text, file, plan)):
        return []
    lists = list_keys(front)
    # With no tasks up here, only a field of records could hide any.
    known = lists or [key for key, value in front.items() if not _records(value)]
    plan.check_keys_of("the front matter", front, KnownKeys(known), file)
    tasks = list(_entries_under(front, None, plan, file))
    read = {entry.task.line_of(key) for entry in tasks if entry.task for key in entry.task}
    lines = inner_dependency_lines(text) - read
    # The last task's links follow the list if they have lost their indentation.
    for above, key in pairwise(front):
        if above in lists and meaning_of(key) == "depends_on" and not names_nothing(as_text(front[key])):
            lines.add(front.line_of(key))
    plan.unread_lines("a dependency outside any task", file, sorted(lines))
    return tasks


def note_stray_tasks(plan: Plan, file: str, page: Page, listed: list[Entry]) -> None:
    """A `---` too many or too few leaves the list, or its end, in the text. A copy of the list hides no task."""
    ids, is_in_list, is_under_heading = {task.id for task in listed}, bool(listed), False
    for line in page.lines:
        is_under_heading = is_under_heading or bool(line.heading)
        is_in_list = is_in_list or bool(TASK_KEY.fullmatch(line.text.removesuffix(":")))
        if is_in_list and line.depth and (task := _TASK_START.fullmatch(line.text)) and task[1] not in ids:
            # Under a heading it may be an example, though a YAML comment looks like a heading too.
            if is_under_heading:
                plan.unread_lines("a task outside the front matter", file, [line.number])
            else:
                plan.cannot_read(file, line.number, _STRAY, line.text)
            return


def without_twins(listed: list[Entry], described: list[Entry]) -> list[Entry]:
    """A heading or row takes in the listed task with its id. The list's `TASK-1.1` is the text's `Task 1.1`."""
    twins, only_listed = {key_of(entry.id): entry for entry in reversed(described)}, []
    for task in listed:
        twin = twins.get(key_of(task.id))
        task.id = twin.id if twin else task.id
        if twin is None or twin.task:
            only_listed.append(task)
            continue
        # The first status counts. Where the two differ, the work is taken as open, since that hides no fault.
        if_open = [value for value in task.values if value[0] == "status" and state_from(value[2]) == "open"]
        twin.values, twin.task = if_open + twin.values + task.values, task.task
        twin.title, twin.wave = twin.title or task.title, twin.wave or task.wave
        twin.parent = task.parent or twin.parent
    return only_listed


def list_keys(record: Record) -> list[str]:
    """The keys that hold tasks, or groups of them such as `phases`."""
    return [
        key
        for key, value in record.items()
        if (TASK_KEY.fullmatch(key) and has_items(value)) or any(map(list_keys, _records(value)))
    ]


def _records(value: Any) -> list[Record]:
    return [entry for entry in as_list(value) if isinstance(entry, Record)]


def _entries_under(holder: Record, parent: Entry | None, plan: Plan, file: str, wave: str = "") -> Iterator[Entry]:
    for key in list_keys(holder):
        for record in records_under(holder, key, file, plan):
            has_links = any(record[link] for link in link_keys(record))
            if "id" not in record and not has_links and (lists := list_keys(record)):
                plan.check_keys_of(f"a group in '{key}'", record, KnownKeys({*lists, *_TITLES, "wave"}), file)
                yield from _entries_under(record, parent, plan, file, as_text(record.get("wave")) or wave)
            elif id := required_id(record, "id", f"an entry in '{key}'", file, plan):
                yield (entry := _entry(id, record, parent, wave))
                yield from _entries_under(record, entry, plan, file)


def _entry(id: str, task: Record, parent: Entry | None, wave: str) -> Entry:
    title = next(filter(None, (as_text(task.get(key)) for key in _TITLES)), "")
    entry = Entry(id, title, task.line, parent, wave, task=task)
    for key in "status", "wave", "files":
        entry.values += ((key, line, as_text(value)) for value, line in task.entries(key))
    return entry
