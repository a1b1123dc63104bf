"""A feature's tasks.md: numbered check boxes, their details, and the waves."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from plangraph.files.json_text import parse_json
from plangraph.files.markdown.checklists import boxes_in_code, looks_like_task, note_struck_out, unwrapped
from plangraph.files.markdown.dependency_words import LABELS, TASK_WORD, hinted_ids
from plangraph.files.markdown.features import note_other_task_lists
from plangraph.files.markdown.labels import entries, labelled
from plangraph.files.markdown.lines import Line, box_of, plain
from plangraph.files.markdown.reading import read_page
from plangraph.files.markdown.references import OrderedIds, after_prose, names_nothing, references
from plangraph.files.markdown.sentences import stated_dependencies
from plangraph.files.source import Source
from plangraph.files.values import Record, as_list, as_text
from plangraph.formats.kiro import task_lists
from plangraph.formats.kiro.requirements import Requirements
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Item, Link, Missing, Plan, Readiness, Ref, Wave

_NUMBER = r"[0-9]{1,9}[a-zA-Z]?(?:\.(?:[0-9]{1,9}[a-zA-Z]?|[a-zA-Z](?=\s)))*"
# "Needs 2 reviewers" is a count.
_TASK_IN_TEXT = r"[0-9]{1,9}(?:\.[0-9]{1,9})++|(?<=task )[0-9]{1,9}+|[0-9]{1,9}+(?!\s?[^\W_]|[-%])"
# After these words it is a task even if there is none with that number.
_SURELY_A_TASK = rf"(?<=task )(?:{_TASK_IN_TEXT})|(?:(?<=[:*] )|(?<=by ))(?>{_TASK_IN_TEXT})(?!\s?[^\W_]|[+:])"
_TASK = re.compile(
    rf"(?P<bold>\*\*)?(?:Task )?(?P<number>{_NUMBER})(?![A-Za-z0-9])[.:)]?(?P<star>\\?\*(?!\*))?(?P<title>.*)"
)

# As in `_Depends: 1_ / _Requirements: 1.2_`.
_BETWEEN_LABELS = re.compile(
    r"(?<=[\w.)][*_]|\*\*)(?:\s?[/\uff0f|,;·]\s?|\s)(?=[*_]{1,2}[^\W\d_][\w ]{0,30}[*_]{0,2}[:\uff1a])"
)


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    for path in task_lists(source)[1] or ([] if source.is_folder else [source.path]):
        _Feature(source, plan, path).read()
    note_other_task_lists(source, plan, ".kiro/specs", "tasks.md")


class _Feature:
    def __init__(self, source: Source, plan: Plan, path: Path) -> None:
        self.plan, self.file, self.name = plan, source.name_of(path), path.parent.name
        self.page = read_page(source, path, plan)
        self.requirements = Requirements(source, plan, path.parent, self.name)
        self.tasks: dict[str, Item] = {}
        """The first with each number."""
        self.dependencies: set[tuple[str, str]] = set()
        """Each as the id of the task that waits, and the number that it waits for."""

    def read(self) -> None:
        details = list(self._read_tasks())
        numbers = OrderedIds(self.tasks)
        for task, lines in details:
            for line in lines:
                self.requirements.cite(task, line)
            for line, value in entries(lines, *LABELS):
                self._add_dependencies(task, value, line.number, numbers)
        self._note_unread_dependencies(details)
        citations = self.requirements.unread_citations
        self.plan.unread_lines("a citation that is not written like `_Requirements: 1.1, 2.3_`", self.file, citations)
        for number, task in self.tasks.items():
            if parent := next(self._ancestors(number), None):
                self.plan.link(Link(self._ref(parent), CONTAINS, task.ref, "parent", self.file, task.line))
        note_struck_out(self.plan, self.file, self.page, self._unused_id)
        self._order_waves()
        self._order_the_rest()

    def _read_tasks(self) -> Iterator[tuple[Item, list[Line]]]:
        """Yields each task with a list that its details then fill."""
        details: list[Line] = []
        skipped = []
        for line in unwrapped(self.page.lines):
            if (box := box_of(line)) and (match := _TASK.match(box.text)):
                is_optional = box.is_starred or bool(match["star"])
                title = plain(match["title"].replace("**", "", 1) if match["bold"] else match["title"])
                task = Item(self._ref(match["number"]).id, "Task", self.file, line.number, title, scope=self.name)
                task.state = "done" if box.is_ticked else "open"
                task.record = {"optional": True} if is_optional else {}
                task.readiness = Readiness(is_optional=is_optional)
                self.plan.add(task)
                self.tasks.setdefault(match["number"], task)
                yield task, (details := [])
            elif looks_like_task(line):
                details = []
                skipped.append(line.number)
            elif line.heading:
                details = []
            else:
                details += (line._replace(text=text) for text in _BETWEEN_LABELS.split(line.text))
        for number, text in boxes_in_code(self.page):
            if (match := _TASK.match(text)) and match["number"] not in self.tasks:
                skipped.append(number)
        skipped = sorted(skipped) if skipped or self.tasks else [1]
        self.plan.unread_lines("a task that is not written like `- [ ] 2.1 Title`", self.file, skipped)

    def _add_dependencies(self, task: Item, value: str, line: int, numbers: OrderedIds) -> None:
        ranges = references(value, _NUMBER, TASK_WORD)
        if not ranges and not names_nothing(value):
            self.plan.unread_dependency(task, value, line)
        for first, last in ranges:
            for number in numbers.range(first, last):
                self.dependencies.add((task.id, number))
                self.plan.link(Link(task.ref, DEPENDS_ON, self._ref(number), "depends_on", self.file, line))

    def _note_unread_dependencies(self, details: list[tuple[Item, list[Line]]]) -> None:
        unread = {
            line.number
            for task, lines in details
            for line in (Line(task.line, task.title), *lines)
            for number in self._mentioned(line)
            if (task.id, number) not in self.dependencies and self.tasks.get(number) is not task
        }
        for line, waiter, number in stated_dependencies(self.page.lines, _NUMBER, TASK_WORD):
            if waiter in self.tasks and (self._ref(waiter).id, number) not in self.dependencies:
                unread.add(line)
        self.plan.unread_lines("a dependency that is not `Depends on: 1.1` under its task", self.file, sorted(unread))

    def _mentioned(self, line: Line) -> list[str]:
        existing = self.tasks.keys() & hinted_ids(line.text, _TASK_IN_TEXT)
        return [*existing, *hinted_ids(line.text, _SURELY_A_TASK), *_after_prose(line)]

    def _order_waves(self) -> None:
        earlier: list[Ref] = []
        for position, (name, numbers, line) in enumerate(self._waves()):
            members = []
            for number in map(as_text, numbers):
                if (task := self.tasks.get(number)) is None:
                    missing = Missing("unknown", self.file, line, record={"wave": name})
                    self.plan.missing.setdefault(self._ref(number), missing)
                elif task.wave is None:
                    task.wave = Wave(self.name, position, f"wave {name}")
                    members.append(task.ref)
            self.plan.follows(members, earlier)
            earlier = members or earlier

    def _waves(self) -> Iterator[tuple[str, list[Any], int]]:
        """The name, tasks and line of each."""
        for fence in self.page.fences:
            if fence.language != "json" or '"waves"' not in fence.code:
                continue
            try:
                graph = parse_json(fence.code, self.file, fence.line).value
            except PlangraphError as error:
                self.plan.cannot_read(self.file, error.line or fence.line, f"the waves cannot be read: {error.cause}")
                continue
            for place, wave in enumerate(as_list(graph.get("waves") if isinstance(graph, Record) else graph), 1):
                if isinstance(wave, list):
                    yield str(place), wave, fence.line
                elif isinstance(wave, Record) and "tasks" in wave:
                    yield as_text(wave.get("id", wave.get("wave", place))), as_list(wave["tasks"]), wave.line
                else:
                    self.plan.unread_lines("a wave that has no list of `tasks`", self.file, [fence.line])

    def _order_the_rest(self) -> None:
        """A task in no wave follows the tasks above it. A parent is only above what comes after its children."""
        holds_waves = {above for number, task in self.tasks.items() if task.wave for above in self._ancestors(number)}
        parents = {above for number in self.tasks for above in self._ancestors(number)}
        above: list[Ref] = []
        unfinished: list[str] = []
        for number, task in self.tasks.items():
            while unfinished and not number.startswith(f"{unfinished[-1]}."):
                above.append(self._ref(unfinished.pop()))
            is_in_sequence = task.wave is None and number not in holds_waves
            if is_in_sequence:
                self.plan.follows([task.ref], tuple(above))
            if number in parents:
                unfinished.append(number)
            elif is_in_sequence:
                above = [task.ref]
            else:
                above.append(task.ref)

    def _unused_id(self, text: str) -> Ref | None:
        return (
            self._ref(match["number"]) if (match := _TASK.match(text)) and match["number"] not in self.tasks else None
        )

    def _ancestors(self, number: str) -> Iterator[str]:
        while number := number.rpartition(".")[0]:
            if number in self.tasks:
                yield number

    def _ref(self, number: str) -> Ref:
        return Ref(f"{self.name}/{number}", self.name)


def _after_prose(line: Line) -> list[str]:
    """As in `Depends on: 1.1 merged, 1.2 tested`."""
    values = (value for _, value in labelled([line], *LABELS) if references(value, _NUMBER, TASK_WORD))
    rests = (rest for value in values for rest in after_prose(value))
    return [first for rest in rests for first, _ in references(rest, _NUMBER, TASK_WORD)]
