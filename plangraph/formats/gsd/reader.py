"""Phases and their plans, with the links between them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

from plangraph.files.markdown.dependency_words import LABELS
from plangraph.files.markdown.frontmatter import Field, note_lost_links, opens_frontmatter, read_frontmatter
from plangraph.files.markdown.labels import entries
from plangraph.files.markdown.lines import Page, plain
from plangraph.files.markdown.reading import read_page, read_text
from plangraph.files.markdown.references import OrderedIds, after_prose, names_nothing, natural_order, references
from plangraph.files.markdown.sentences import stated_dependencies
from plangraph.files.source import Source
from plangraph.files.unread_files import files_below, note_unread_files
from plangraph.files.values import Record, as_list, as_text
from plangraph.formats.gsd.roadmap import NUMBER, Heading, Roadmap, unpadded
from plangraph.model.link_words import WORDS, meaning_of
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Item, Link, Plan, Ref, Wave
from plangraph.model.unread import KnownKeys

# A project may put a code of its own before the number.
_FOLDER = re.compile(rf"(?:[A-Z][A-Z0-9]*-)?({NUMBER})(?:-(.*))?")
_PLAN_FILE = re.compile(rf"({NUMBER}-[0-9]{{1,9}}[A-Za-z]?)(?:-.*)?-PLAN\.md")
_LIKE_A_PLAN = re.compile(r".*PLAN(?:-[0-9].*)?(?<!SUMMARY)\.md")
_SUMMARY_FILE = re.compile(rf"({NUMBER})-(?:([0-9]{{1,9}}[A-Za-z]?)(?:-.*)?|.*-([0-9]{{1,9}}))-SUMMARY\.md")
_PLAN_NAME = re.compile(rf"(?:plan[ -])?(?:({NUMBER})-)?([0-9]{{1,9}}[a-z]?)(-[^0-9].*)?", re.IGNORECASE)
_OBJECTIVE = re.compile(r"<objective>\s*+([^\n<][^\n]*?)(?:</objective>|$)", re.MULTILINE)
_KEPT = ("wave", "depends_on", "files_modified", "requirements", "gap_closure", "autonomous")
_PARKED_IDEAS = "999"
_KEYS = KnownKeys(_KEPT, {"depends_on": "depends_on"})


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    _Project(source, plan).read()


class _Project:
    def __init__(self, source: Source, plan: Plan) -> None:
        self.source, self.plan = source, plan
        self.folder = plan.source if source.is_folder else source.root
        path = self.folder / "ROADMAP.md"
        self.roadmap_file = source.name_of(path)
        self.page = read_page(source, path, plan) if source.is_file(path) else Page()
        self.roadmap = Roadmap(self.page)
        self.phases: dict[str, Item] = {}
        self.plans: dict[str, Item] = {}
        """Both by their numbers without padding."""
        self.summarized: set[str] = set()
        self.plans_of: defaultdict[str, list[Item]] = defaultdict(list)
        self.dependencies: list[tuple[str, Item, Field]] = []

    def read(self) -> None:
        for heading in self.roadmap.headings:
            self._add_phase(heading.number, heading.title, self.roadmap_file, heading.line)
        self._note_unread(self.source.files(self.folder / "phases", "*PLAN.md"))
        for folder in self.source.folders(self.folder / "phases"):
            self._read_folder(folder)
        for number, phase in self.phases.items():
            plans = self.plans_of[number]
            if number in self.roadmap.ticked or (plans and all(item.state == "done" for item in plans)):
                phase.state = "done"
            elif number.partition(".")[0] == _PARKED_IDEAS:
                phase.status = "parked"
            self._order_waves(plans)
        self._link_phases()
        for number, item, field in self.dependencies:
            for entry in _entries(field):
                self._link_plan(number, item, entry, field.line)

    def _add_phase(self, number: str, title: str, file: str, line: int) -> None:
        phase = Item(f"phase-{number}", "Phase", file, line, title)
        self.phases.setdefault(number, phase)
        self.plan.add(phase)

    def _read_folder(self, folder: Path) -> None:
        paths = [path for path in files_below(self.source, folder) if _LIKE_A_PLAN.fullmatch(path.name)]
        if not (named := _FOLDER.fullmatch(folder.name)):
            self._note_unread(paths)
            return
        if (number := unpadded(named[1])) not in self.phases:
            self._add_phase(number, named[2] or "", self.source.name_of(folder), 1)
        matches = (_SUMMARY_FILE.fullmatch(path.name) for path in self.source.files(folder, "*-SUMMARY.md"))
        summarized = {unpadded(f"{match[1]}-{match[2] or match[3]}") for match in matches if match}
        self.summarized |= summarized
        for path in paths:
            if path.parent == folder and (match := _PLAN_FILE.fullmatch(path.name)):
                self._read_plan(path, match[1], number, is_done=unpadded(match[1]) in summarized)
            else:
                self._note_unread([path])

    def _read_plan(self, path: Path, id: str, phase: str, *, is_done: bool) -> None:
        text, file = read_text(self.source, path, self.plan), self.source.name_of(path)
        if (fields := read_frontmatter(text) or {}) == {} and opens_frontmatter(text.lstrip()):
            self.plan.cannot_read(file, 1, "the front matter is empty, or has no closing ---")
        id = first.id if (first := self.plans.get(unpadded(id))) else id
        item = Item(id, "Plan", file, 1, plain(match[1]) if (match := _OBJECTIVE.search(text)) else "")
        item.record = {key: fields[key].value for key in _KEPT if key in fields}
        item.state = "done" if is_done else "open"
        if re.fullmatch(r"[0-9]{1,9}(?:\.[0-9]{1,9})?", wave := as_text(item.record.get("wave"))):
            run = " (gap closure)" if _closes_gaps(item) else ""
            item.wave = Wave(f"phase-{phase}{run}", float(wave), f"wave {wave}{run}")
        elif wave:
            self.plan.unread_lines("a `wave` that is not a number", file, [fields["wave"].line])
        self.plan.add(item)
        self.plans.setdefault(unpadded(id), item)
        self.plans_of[phase].append(item)
        self.plan.link(Link(self.phases[phase].ref, CONTAINS, item.ref, "parent", file, 1))
        if field := fields.get("depends_on"):
            self.dependencies.append((phase, item, field))
        note_lost_links(self.plan, file, text, fields, "depends_on", _PLAN_NAME.pattern)
        self._check_other_keys(item, fields)
        if field := fields.get("files_modified") or fields.get("files-modified"):
            for entry in _entries(field):
                self.plan.writes(item, re.sub(r" \(.*", "", entry).strip("` "), field.line)

    def _check_other_keys(self, item: Item, fields: Mapping[str, Field]) -> None:
        """Only those that mean a dependency. Many of the rest name plans for other reasons."""
        for key, field in fields.items():
            if key not in _KEPT and meaning_of(key) == "depends_on":
                phase = item.id.partition("-")[0]
                record = Record({key: [f"{phase}-{id:0>2}" if id.isdigit() else id for id in _entries(field)]})
                record.line = field.line
                self.plan.check_keys(item, _KEYS, record)

    def _order_waves(self, plans: list[Item]) -> None:
        runs = sorted((_closes_gaps(item), item.wave.number, item.id) for item in plans if item.wave)
        waves = [[Ref(id) for _, _, id in wave] for _, wave in groupby(runs, key=lambda run: run[:2])]
        for earlier, later in pairwise(waves):
            self.plan.follows(later, earlier)

    def _link_phases(self) -> None:
        numbers = OrderedIds(self.phases)
        stated = {heading.number for heading in self.roadmap.headings if heading.dependencies}
        planned = (number for number, phase in self.phases.items() if phase.status != "parked")
        for earlier, later in pairwise(sorted(planned, key=natural_order)):
            if later not in stated:
                self.plan.follows([self.phases[later].ref], [self.phases[earlier].ref])
        unread = {number for heading in self.roadmap.headings for number in self._link_phase(heading, numbers)}
        lines = sorted(unread.union(self._unlinked_sentences(numbers)))
        self.plan.unread_lines("a dependency that is not `Depends on: Phase 1, Phase 2`", self.roadmap_file, lines)

    def _unlinked_sentences(self, numbers: OrderedIds) -> Iterator[int]:
        """The lines such as `Phase 3 depends on Phase 2`, where no label says the same."""
        linked = {(link.source, link.target) for link in self.plan.links}
        for line, waiter, other in stated_dependencies(self.page.lines, NUMBER, "phases?"):
            phase, others = self.phases.get(unpadded(waiter)), self._phases_in(other, numbers)
            if phase and any((phase.ref, Ref(f"phase-{number}")) not in linked for number in others):
                yield line

    def _link_phase(self, heading: Heading, numbers: OrderedIds) -> list[int]:
        """Returns the lines that name further phases, after other words or under another label."""
        phase, linked = self.phases[heading.number], {heading.number}
        for line, value in heading.dependencies:
            if not (references(value, NUMBER, "phases?") or names_nothing(value)):
                self.plan.unread_dependency(phase, value, line.number)
            for number in self._phases_in(value, numbers):
                linked.add(number)
                self._link(phase, f"phase-{number}", line.number)
        return [
            line.number
            for line, value in entries(heading.body, *LABELS, *WORDS["depends_on"])
            if (line, value) not in heading.dependencies or references(value, NUMBER, "phases?")
            if any(set(self._phases_in(text, numbers)) - linked for text in (value, *after_prose(value)))
        ]

    def _phases_in(self, text: str, numbers: OrderedIds) -> list[str]:
        """Those that open the text, less the ones that have shipped and are gone."""
        named = (n for ends in references(text, NUMBER, "phases?") for n in numbers.range(*map(unpadded, ends)))
        return [number for number in named if number in self.phases or not self.roadmap.has_shipped(number)]

    def _link_plan(self, own_phase: str, item: Item, entry: str, line: int) -> None:
        match = _PLAN_NAME.fullmatch(entry.rpartition("/")[2].removesuffix(".md"))
        phase = unpadded(match[1]) if match and match[1] else own_phase
        found = self.plans.get(f"{phase}-{unpadded(match[2])}") if match else None
        # A bare number that is the plan's own, or has a slug, is meant for a phase: `01-foundation`.
        if not match or (not match[1] and (found is item or match[3] not in (None, "-PLAN"))):
            self.plan.unread_dependency(item, entry, line)
        elif found:
            self._link(item, found.id, line)
        elif not self._is_cleared_away(phase, unpadded(match[2])):
            self._link(item, f"{match[1] or item.id.partition('-')[0]}-{match[2].zfill(2)}", line)

    def _is_cleared_away(self, phase: str, number: str) -> bool:
        """Whether a plan that has no file was finished, so that nothing has to wait for it."""
        if (id := f"{phase}-{number}") in self.summarized or id in self.roadmap.ticked_plans:
            return True
        return not self.plans_of[phase] and self.roadmap.has_shipped(phase)

    def _link(self, waiter: Item, id: str, line: int) -> None:
        self.plan.link(Link(waiter.ref, DEPENDS_ON, Ref(id), "depends_on", waiter.file, line))

    def _note_unread(self, paths: list[Path]) -> None:
        note_unread_files(self.source, self.plan, paths, "a plan named like phases/03-slug/03-02-PLAN.md")


def _closes_gaps(item: Item) -> bool:
    return as_text(item.record.get("gap_closure")).lower() not in ("", "false", "no", "[]")


def _entries(field: Field) -> list[str]:
    """A list's entries, also where it is one line of text or is not valid YAML."""
    values = as_list(field.value)
    if isinstance(field.value, str):
        text = re.sub(r"(?:^|\s)#.*", "", field.value).strip()
        text = re.sub(r"(?m)\] *$", "", text[1:], count=1) if text.startswith("[") else text
        values = [entry.strip().removeprefix("- ").strip("\"' ") for entry in re.split("[,\n]", text)]
    return [entry for entry in map(as_text, values) if not names_nothing(entry)]
