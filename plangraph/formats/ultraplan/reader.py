"""An authored.json as stacks, domains and scenarios."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from plangraph.files.source import Source
from plangraph.files.unread_files import note_unread_files
from plangraph.files.values import Record, as_text, as_word, describe, to_json
from plangraph.formats.ultraplan.intake import read_intake
from plangraph.formats.ultraplan.keys import KEYS
from plangraph.formats.ultraplan.layout import authored_file, highest_draft, intake_of, iteration_of, rival_drafts
from plangraph.formats.ultraplan.places import Place, Places
from plangraph.formats.ultraplan.scenarios import name_in, scenario_facts
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Item, Link, Plan, Ref

# In the order in which the tool runs them, whatever their order in the file.
_SCENARIO_LISTS = ("scenarios", "unit", "integration", "e2e")
_SCENARIO = "scenario"


def read_ultraplan(source: Source, plan: Plan, settings: Mapping[str, str]) -> None:
    path = (authored_file(source, plan.source) if source.disk.is_dir(plan.source) else None) or plan.source
    document, file = source.document(path, plan), source.name_of(path)
    if not isinstance(document, Record):
        raise PlangraphError(
            f"this is not an UltraPlan draft: it is {describe(document)}, where an object belongs", file
        )
    plan.name = name_in(document.get("sessionId"))
    plan.record = {key: value for key, value in document.items() if key != "stacks"}
    plan.check_keys_of("the plan", document, KEYS["plan"], file)
    _DraftReader(plan, file).read(document)
    if path != plan.source:
        note_unread_files(source, plan, rival_drafts(source, plan.source, path), file)

    intake = source.root / settings["intake"] if settings["intake"] else intake_of(source, path)
    if intake and not source.is_file(intake):
        raise PlangraphError("there is no such intake file", source.name_of(intake))
    has_intake = intake is not None and read_intake(source, intake, plan)
    if not (plan.items or plan.resources or plan.unreadable):
        raise PlangraphError("the plan is empty: it has no stacks", file)

    notes = [f"Checked {file}."] if path != source.path else []
    if not has_intake:
        cause = "The intake could not be read" if intake else "No intake was found"
        notes.append(f"{cause}, so each stack's own applicability counts, and a stack that is left out goes unnoticed.")
    plan.facts.update(notes=notes, has_intake=has_intake, **_draft_facts(source, path))


def _draft_facts(source: Source, path: Path) -> dict[str, str | int | None]:
    """The draft that findings belong to: the file itself, or the one that an approved plan is still equal to."""
    draft = path if iteration_of(path) is not None else highest_draft(source, path.parent)
    if draft is None:
        return {"iteration": 1, "draft": None}
    is_same = draft == path or source.peek(draft) == source.peek(path)
    return {"iteration": iteration_of(draft), "draft": source.name_of(draft) if is_same else None}


@dataclass
class _DraftReader:
    plan: Plan
    file: str
    places: Places = field(default_factory=Places)
    scenarios: list[tuple[Ref, Record]] = field(default_factory=list)
    groups: Counter[Ref] = field(default_factory=Counter)

    def read(self, document: Record) -> None:
        for stack, entry in self._records(document, "stacks", "the plan", Place()):
            self._read_stack(stack, entry)
        self._link_dependencies()
        self.plan.facts["places"] = self.places.to_fact()

    def _read_stack(self, stack: Record, entry: str) -> None:
        place = Place(name_in(stack.get("stack")) or name_in(stack.get("id")))
        if place.stack is None:
            self._cannot_read(stack.line, f"{entry} has no name under 'stack' or 'id'", place)
        item = self._add_group(place.stack or entry, "stack", stack, ("domains",))
        item.facts.update(word=as_word(place.stack), applicability=as_word(stack.get("applicability")))
        for domain, inner_entry in self._records(stack, "domains", item.id, place):
            self._read_domain(domain, inner_entry, item, place)

    def _read_domain(self, domain: Record, entry: str, stack: Item, around: Place) -> None:
        place = around._replace(domain=name_in(domain.get("id")))
        if place.domain is None:
            self._cannot_read(domain.line, f"{entry} of {stack.id} has no 'id'", place)
        item = self._add_group(f"{stack.id}/{place.domain or entry}", "domain", domain, _SCENARIO_LISTS)
        item.facts.update(stack=place.stack, domain=place.domain)
        self._contain(stack, item)
        for key in _SCENARIO_LISTS:
            for scenario, inner_entry in self._records(domain, key, item.id, place):
                self._read_scenario(scenario, inner_entry, item, place, is_flat=key == "scenarios")

    def _read_scenario(self, scenario: Record, entry: str, domain: Item, around: Place, *, is_flat: bool) -> None:
        place = around._replace(scenario=name_in(scenario.get("id")))
        item = self._add(place.scenario or f"{domain.id}/{entry}", _SCENARIO, _SCENARIO, scenario)
        item.facts = scenario_facts(scenario, is_flat=is_flat) | place._asdict()
        self._contain(domain, item)
        self.scenarios.append((item.ref, scenario))
        self.places.scenarios.setdefault(item.id, []).append(place)

    def _link_dependencies(self) -> None:
        # Run order is stored on the links. On the items, inserting a scenario would change every later one.
        turns = {ref: turn for turn, (ref, _) in reversed(list(enumerate(self.scenarios, 1)))}
        copies: Counter[Ref] = Counter()
        for turn, (waiter, scenario) in enumerate(self.scenarios, 1):
            for written, line in scenario.entries("dependencies"):
                if (id := name_in(written)) is not None:
                    facts = {"waiter_turn": turn, "prerequisite_turn": turns.get(target := Ref(id, _SCENARIO))}
                    self.plan.link(Link(waiter, DEPENDS_ON, target, "depends_on", self.file, line, facts))
                    if len(self.places.of(waiter.id)) > 1:
                        self.places.waiting_copies.setdefault(waiter.id, {}).setdefault(id, copies[waiter])
            copies[waiter] += 1

    def _add_group(self, id: str, type: str, record: Record, lists: tuple[str, ...]) -> Item:
        # Only scenario ids have to be unique, so a repeated stack or domain gets its own scope.
        self.groups[ref := Ref(id, type)] += 1
        item = self._add(id, type, type if self.groups[ref] == 1 else f"{type} {self.groups[ref]}", record)
        item.nested = tuple(key for key in lists if key in record)
        return item

    def _add(self, id: str, type: str, scope: str, record: Record) -> Item:
        item = Item(id, type, self.file, record.line, scope=scope, record=record)
        item.title, item.status = as_text(record.get("title") or record.get("name")), as_text(record.get("status"))
        item.state = "done" if as_word(item.status) == "done" else "open"
        self.plan.add(item)
        self.plan.check_keys(item, KEYS[type])
        return item

    def _contain(self, parent: Item, child: Item) -> None:
        self.plan.link(Link(parent.ref, CONTAINS, child.ref, "contains", self.file, child.line))

    def _records(self, owner: Record, key: str, name: str, place: Place) -> Iterator[tuple[Record, str]]:
        """Each object in a list, and what to call it when it has no id: `unit[2]`."""
        for index, (value, line) in enumerate(owner.entries(key)):
            if isinstance(value, Record):
                yield value, f"{key}[{index}]"
            else:
                cause = f"an entry in '{key}' of {name} is {describe(value)}, where an object belongs"
                self._cannot_read(line, cause, place, to_json(value))

    def _cannot_read(self, line: int, cause: str, place: Place, text: str = "") -> None:
        self.plan.cannot_read(self.file, line, cause, text)
        self.places.unreadable[cause] = place
