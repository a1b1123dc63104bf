"""Task Master's tasks.json, in its legacy and its tagged shape."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from plangraph.files.records import ids_under, records_under, required_id
from plangraph.files.source import YAML_SUFFIXES, Source
from plangraph.files.values import Record, as_list, as_text, as_word, to_json
from plangraph.model.errors import PlangraphError
from plangraph.model.link_words import meaning_of
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Availability, Item, Link, Plan, Readiness, Ref, State
from plangraph.model.unread import KnownKeys
from plangraph.registry import Format

_DEFAULT_TAG = "master"
_STATES: dict[str, State] = {"done": "done", "completed": "done", "cancelled": "dropped", "canceled": "dropped"}
_BY_STATUS: dict[str, Availability] = {
    **dict.fromkeys(("", "pending", "in_progress"), "available"),
    **{"deferred": "parked", "blocked": "blocked", "review": "started"},
}
_PRIORITIES = {"critical": 0, "high": 1, "medium": 2, "low": 3}
_LEADING_INTEGER = re.compile(r"[0-9]+")
_TAG_KEYS = KnownKeys({"tasks", "metadata", "meta"}, {"tasks": "nodes", "dependencies": "depends_on"})
_TASK_KEYS = KnownKeys(
    {"id", "title", "description", "status", "dependencies", "priority", "details", "testStrategy", "subtasks"}
    | {"parentTaskId", "parentId", "parent"},
    {"dependencies": "depends_on", "subtasks": "children"},
)


def find(source: Source) -> Path | None:
    if not source.is_folder:
        return source.path if _has_tags(source, source.path) and not _is_hand_written(source, source.path) else None
    if path := source.first_file(".taskmaster/tasks/tasks.json"):
        return path
    paths = filter(None, map(source.first_file, ("tasks/tasks.json", "tasks.json")))
    # A file in one of these places that has no tags is a damaged one of Task Master's.
    return next((path for path in paths if not (_has_tags(source, path) and _is_hand_written(source, path))), None)


def _has_tags(source: Source, path: Path) -> bool:
    document = source.peek(path)
    return isinstance(document, Record) and "nodes" not in document and bool(_tags(document))


def _is_hand_written(source: Source, path: Path) -> bool:
    """Anyone may call a list `tasks`. Task Master's has tags, or numbers for ids and `dependencies` for links."""
    document = source.peek(path)
    if ".taskmaster" in path.parts or any(map(_has_tasks, document.values())):
        return False
    tasks = [task for task in document["tasks"] if isinstance(task, Record)]
    subtasks = [inner for task in tasks for inner in as_list(task.get("subtasks")) if isinstance(inner, Record)]
    keys = {key for task in (*tasks, *subtasks) for key in task}
    if "testStrategy" in keys or not any("id" in task for task in tasks):
        return False
    has_other_link_word = any(map(meaning_of, keys - _TASK_KEYS.spellings.keys()))
    if not any(as_text(task.get("id"))[:1].isdigit() for task in (*tasks, *subtasks)):
        return not path.match("tasks/tasks.json") or ("dependencies" not in keys and has_other_link_word)
    if path.name == "tasks.json":
        return False
    is_yaml = path.suffix.lower() in YAML_SUFFIXES
    if "dependencies" in keys:
        return is_yaml and not subtasks
    return is_yaml or "edges" in document or has_other_link_word


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    document, file = source.document(plan.source, plan), source.name_of(plan.source)
    if not isinstance(document, Record) or not (tags := _tags(document)):
        shape = '{"master": {"tasks": [...]}}'
        cause = f"this is not a Task Master file: it has no list of 'tasks' at the top, or under a tag as in {shape}"
        raise PlangraphError(cause, file)
    for name, tag in tags:
        _Tag(plan, file, name).read(tag)
        if tag is not document:
            plan.check_keys_of(f"the tag {name}", tag, _TAG_KEYS, file)
    top_keys = KnownKeys(
        {
            "tasks",
            "metadata",
            "meta",
            *(key for key, value in document.items() if isinstance(value, Record) and "tasks" in value),
        },
        _TAG_KEYS.spellings,
    )
    plan.check_keys_of("the file", document, top_keys, file)
    for name, value in document.items():
        if isinstance(value, Record) and "tasks" in value and not _has_tasks(value):
            plan.cannot_read(file, value.line_of("tasks"), f"'tasks' of the tag {name} is not a list", to_json(value))
    plan.facts["tracker"] = True
    names = [name for name, _ in tags]
    plan.facts["current_scope"] = next(
        (tag for tag in (_current_tag(source, plan), _DEFAULT_TAG) if tag in names), None
    )
    plan.record = {name: _without_tasks(value) for name, value in _without_tasks(document).items()}


def _current_tag(source: Source, plan: Plan) -> str | None:
    above = plan.source.parent.parent
    path = (above if above.name == ".taskmaster" else above / ".taskmaster") / "state.json"
    if plan.source.parent.name != "tasks" or not source.is_file(path):
        return None
    if not isinstance(state := source.peek(path), Record):
        plan.facts["caveats"] = [f"{source.name_of(path)} cannot be read, so the current tag is not known."]
        return None
    return as_text(state.get("currentTag"))


def _has_tasks(value: Any) -> bool:
    return isinstance(value, Record) and isinstance(value.get("tasks"), list)


def _without_tasks(value: Any) -> Any:
    return {key: entry for key, entry in value.items() if key != "tasks"} if _has_tasks(value) else value


def _tags(document: Record) -> list[tuple[str, Record]]:
    tags = [(as_text(name), value) for name, value in document.items() if _has_tasks(value)]
    return [(_DEFAULT_TAG, document), *tags] if _has_tasks(document) else tags


@dataclass
class _Tag:
    plan: Plan
    file: str
    name: str
    # Each task with its dotted id and its parent's. References are resolved once all are known.
    tasks: list[tuple[Record, str, str | None]] = field(default_factory=list)
    refs: dict[str, Ref] = field(default_factory=dict)

    def read(self, tag: Record) -> None:
        for task in records_under(tag, "tasks", self.file, self.plan):
            self._add(task, None)
        known = {id for _, id, _ in self.tasks}
        for task, id, parent in self.tasks:
            waiter = self._ref(id)
            for written, line in ids_under(task, "dependencies", waiter.id, self.file, self.plan):
                sibling = written if parent is None or "." in written else f"{parent}.{written}"
                guessed = sibling not in known and written in known
                facts = {"could_mean": self._ref(sibling).id} if guessed else None
                target = self._ref(written if guessed else sibling)
                self.plan.link(Link(waiter, DEPENDS_ON, target, "depends_on", self.file, line, facts))

    def _add(self, task: Record, parent: str | None, above: Item | None = None) -> None:
        what = "a task" if parent is None else f"a subtask of {self._ref(parent).id}"
        if (written := required_id(task, "id", what, self.file, self.plan)) is None:
            return
        id = written if parent is None else f"{parent}.{written.removeprefix(parent + '.')}"
        item = Item(self._ref(id).id, "task" if parent is None else "subtask", self.file, task.line, scope=self.name)
        item.title = as_text(task.get("title"))
        item.status = as_text(task.get("status")) or (above.status if above else "")
        item.state = _STATES.get(as_word(item.status), "open")
        item.record, item.nested = task, ("subtasks",) if task.get("subtasks") else ()
        priority = as_text(task.get("priority") or (above and above.record.get("priority")))
        item.readiness = Readiness(_availability(item, above), rank=_rank(item, above, priority), priority=priority)
        # What Task Master makes of the id. Its commands have two ways of saving a subtask's.
        if (truncated := _as_saved(written, parent)) != id:
            item.facts["truncated_id"] = self._ref(truncated).id
        if parent is not None and isinstance(task["id"], str) and "." in written:
            item.facts["last_part_id"] = self._ref(_as_saved(written.rpartition(".")[2], parent)).id
        self.plan.add(item)
        self.plan.check_keys(item, _TASK_KEYS)
        self.tasks.append((task, id, parent))
        if parent is not None:
            self.plan.link(Link(self._ref(parent), CONTAINS, item.ref, "contains", self.file, task.line))
        for subtask in records_under(task, "subtasks", self.file, self.plan):
            self._add(subtask, id, item)

    def _ref(self, id: str) -> Ref:
        if id not in self.refs:
            self.refs[id] = Ref(id if self.name == _DEFAULT_TAG else f"{self.name}:{id}", self.name)
        return self.refs[id]


def _availability(item: Item, parent: Item | None) -> Availability:
    if parent and parent.state != "open":
        return "parent-finished"
    if parent and parent.readiness and parent.readiness.availability in ("parked", "blocked", "parent-finished"):
        return parent.readiness.availability
    return _BY_STATUS.get(as_word(item.status), "other-status")


def _rank(item: Item, parent: Item | None, priority: str) -> tuple[float, ...]:
    """As `task-master next` goes: subtasks of started tasks, then tasks. Other subtasks take their task's place."""
    numbers = [float(digits[:15]) for digits in _LEADING_INTEGER.findall(item.id.removeprefix(f"{item.scope}:"))]
    own = (_PRIORITIES.get(as_word(priority), 2), len(as_list(item.record.get("dependencies"))), *numbers)
    if parent is None or parent.readiness is None:
        return (1.0, *own)
    return (0.0, *own) if as_word(parent.status) == "in_progress" else (*parent.readiness.rank, *own)


def _as_saved(written: str, parent: str | None) -> str:
    """Cut down to its leading integer. Without one, a task keeps its id and a subtask loses it."""
    digits = _LEADING_INTEGER.match(written)
    number = digits and (digits[0].lstrip("0") or "0")
    return (number or written) if parent is None else f"{parent}.{number or 'null'}"


def tool_commands(action: str, ids: list[str], tag: str | None) -> list[list[str]]:
    """The tool acts on its current tag, which may be any, so each command names one."""
    if action == "keep-parent":
        return []
    tag = tag or _DEFAULT_TAG
    item, *other = (id if tag == _DEFAULT_TAG else id.removeprefix(f"{tag}:") for id in ids)
    if other:
        verb = "remove-dependency" if action == "unlink" else "add-dependency"
        return [["task-master", verb, f"--id={item}", f"--depends-on={other[0]}", f"--tag={tag}"]]
    status = "done" if action == "close" else "pending"
    return [["task-master", "tags", "use", tag], ["task-master", "set-status", f"--id={item}", f"--status={status}"]]


FORMAT = Format(
    "taskmaster",
    "Task Master",
    find,
    read,
    labels=("Task", "Subtask"),
    needs_open_parent=True,
    tool_commands=tool_commands,
)
