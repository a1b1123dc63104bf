"""A feature's tasks.md: check boxes with ids, and runs of tasks that are marked as parallel."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from plangraph.files.markdown.checklists import boxes_in_code, looks_like_task, note_struck_out, struck_out, unwrapped
from plangraph.files.markdown.dependency_words import TRANSLATED_PHRASE, WORD_START, hinted_ids, is_denied
from plangraph.files.markdown.features import note_other_task_lists
from plangraph.files.markdown.lines import Line, box_of, plain
from plangraph.files.markdown.reading import read_page
from plangraph.files.markdown.references import OrderedIds, after_prose, natural_order, references
from plangraph.files.markdown.sentences import stated_dependencies
from plangraph.files.source import Source
from plangraph.formats.speckit import task_lists
from plangraph.formats.speckit.paths import written_files
from plangraph.model.plan import DEPENDS_ON, Item, Link, Plan, Ref, Wave

_TASK = re.compile(
    r"[*`\[]*+(?P<id>T-?[0-9][A-Za-z0-9]*+(?>(?:[.-][A-Za-z0-9]++)*))\]?"
    r"(?P<tags>(?>(?:[\s*`:.]*?\[[^\[\]]{1,40}\](?!\())*))(?:\*\*|`)?[:.]?(?:\*\*(?=\s))?(?P<title>.*)"
)
_ID = r"T-?[0-9]{1,9}[a-z]?(?:\.[0-9]{1,9}|-[0-9]{1,2}(?![0-9]))?"
_PHRASE = rf"{WORD_START}(?:depends[ _-]on|blocked[ _-]by)|{TRANSLATED_PHRASE}"
_WAITS = re.compile(rf"(?i)(?:{_PHRASE}|{WORD_START}(?:after|requires))[*_:\uff1a\s]*+(?=[`\[*\"' ]*+T-?[0-9])")
# Up to the end of the clause, or of the parentheses that it stands in.
_CLAUSE = re.compile(rf"(?i)(?:{_PHRASE}|\((?:after|requires))((?:\([^()]*+\)|[^().;\u2014\u3002]|\.(?=\S))*+)")
_SPAN = re.compile(r"(T-?[0-9]{1,9})-(T-?[0-9]{1,9})")


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    for path in task_lists(source)[1] or ([] if source.is_folder else [source.path]):
        _Feature(source, plan, path).read()
    note_other_task_lists(source, plan, "specs", "tasks.md")


class _Feature:
    def __init__(self, source: Source, plan: Plan, path: Path) -> None:
        self.plan, self.file, self.name = plan, source.name_of(path), path.parent.name
        self.page = read_page(source, path, plan)
        self.ids: dict[tuple[str | int, ...], str] = {}
        """By a key that ignores case and padding."""

    def read(self) -> None:
        tasks = list(self._read_tasks())
        ids, unread = OrderedIds(self.ids.values()), set()
        known: dict[Ref, set[Ref]] = {}
        for task, text, details in tasks:
            known[task.ref] = {task.ref, *self._add_dependencies(task, text, ids)}
            for line in Line(task.line, text), *details:
                if not known[task.ref].issuperset(map(self._named, _mentioned(line.text))):
                    unread.add(line.number)
            for path in written_files(text):
                self.plan.writes(task, path, task.line)
        for number, waiter, prerequisite in stated_dependencies(self.page.lines, _ID):
            if self._named(prerequisite) not in known.get(self._named(waiter), ()):
                unread.add(number)
        what = "a dependency that is not `depends on T001` on the task's line"
        self.plan.unread_lines(what, self.file, sorted(unread))
        note_struck_out(self.plan, self.file, self.page, self._unused_id)
        earlier: list[Ref] = []
        for _, run in groupby((task for task, _, _ in tasks), key=lambda task: task.wave or task.line):
            later = [task.ref for task in run]
            self.plan.follows(later, earlier)
            earlier = later

    def _read_tasks(self) -> Iterator[tuple[Item, str, list[Line]]]:
        """Yields each task with its text, and with a list that its details then fill."""
        phase, run, boxes = "", None, []
        details: list[Line] = []
        for line in unwrapped(self.page.lines):
            if line.heading:
                phase, run, details = plain(line.text) if line.heading <= 2 else phase, None, []
            if (box := box_of(line)) and (match := _TASK.match(box.text)):
                tags = re.findall(r"\[(.*?)\]", match["tags"])
                id = self.ids.setdefault(natural_order(match["id"]), match["id"])
                task = Item(self._ref(id).id, "Task", self.file, line.number, plain(match["title"]), scope=self.name)
                task.state = "done" if box.is_ticked else "open"
                story = next((tag for tag in tags if re.fullmatch("US[0-9]+", tag)), None)
                task.record = {"phase": phase, "parallel": "P" in tags, "story": story}
                run = (run or Wave(self.name, line.number, f"the [P] run from {id}", False)) if "P" in tags else None
                task.wave = run
                self.plan.add(task)
                yield task, match["title"], (details := [])
            elif looks_like_task(line):
                boxes.append(line.number)
                run = None
            elif line.depth:
                details.append(line)
        headings = ((line.number, line.text) for line in self.page.lines if line.heading)
        for number, text in (*headings, *boxes_in_code(self.page)):
            if (match := _TASK.match(text)) and natural_order(match["id"].partition("-T")[0]) not in self.ids:
                boxes.append(number)
        skipped = sorted(boxes) if boxes or self.ids else [1]
        self.plan.unread_lines("a task that is not written like `- [ ] T001 Title`", self.file, skipped)

    def _add_dependencies(self, task: Item, text: str, ids: OrderedIds) -> list[Ref]:
        prerequisites = []
        for words in _WAITS.finditer(text):
            if is_denied(text, words.start()):
                continue
            for first, last in references(text[words.end() : words.end() + 1000], _ID):
                for id in dict.fromkeys(map(self._known, ids.range(first, last))):
                    if (first == last and natural_order(first) in self.ids) or self._ref(id) != task.ref:
                        self.plan.link(Link(task.ref, DEPENDS_ON, self._ref(id), "depends_on", self.file, task.line))
                        prerequisites.append(self._ref(id))
        return prerequisites

    def _unused_id(self, text: str) -> Ref | None:
        match = _TASK.match(text)
        return self._named(match["id"]) if match and natural_order(self._known(match["id"])) not in self.ids else None

    def _known(self, id: str) -> str:
        """An id may lie within that of a task such as `T001-T003`, which stands for several."""
        if (key := natural_order(id)) in self.ids:
            return self.ids[key]
        return next((span for first, last, span in self._spans if first <= key <= last), self._struck_ids.get(key, id))

    @cached_property
    def _struck_ids(self) -> dict[tuple[str | int, ...], str]:
        matches = filter(None, (_TASK.match(text) for _, text in struck_out(self.page)))
        return {natural_order(match["id"]): match["id"] for match in matches}

    @cached_property
    def _spans(self) -> list[tuple[tuple[str | int, ...], tuple[str | int, ...], str]]:
        spans = filter(None, map(_SPAN.fullmatch, self.ids.values()))
        return [(natural_order(span[1]), natural_order(span[2]), span[0]) for span in spans]

    def _named(self, id: str) -> Ref:
        return self._ref(self._known(id))

    def _ref(self, id: str) -> Ref:
        return Ref(f"{self.name}/{id}", self.name)


def _mentioned(text: str) -> Iterator[str]:
    """The ids that a line may give as prerequisites, also after prose: `depends on T001 for the types, and T003`."""
    yield from hinted_ids(text, _ID)
    for clause in _CLAUSE.finditer(text):
        for rest in () if is_denied(text, clause.start()) else after_prose(clause[1]):
            yield from (first for first, _ in references(rest, _ID))
