"""A run's files as items, links and facts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from plangraph.files.records import required_id
from plangraph.files.source import Source
from plangraph.files.unread_files import note_unread_files
from plangraph.files.values import as_id, as_text, as_word
from plangraph.formats.work_packages import layout
from plangraph.formats.work_packages.fields import FileFields
from plangraph.formats.work_packages.keys import DEP_GRAPH_KEYS, KEYS
from plangraph.formats.work_packages.ledgers import read_manifest, read_registries
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Facts, Item, Link, Plan, Ref, Resource


def read_run(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    if source.is_file(plan.source):
        raise PlangraphError("a work-package plan is a folder; name the one that holds work_packages", source.path.name)
    run = _Run(source, plan)
    run.read_phases()
    run.read_assignments()
    run.read_packages()
    run.link_dependencies()
    run.note_manifest_entries_with_files()
    for folder in layout.FOLDERS:
        note_unread_files(source, plan, layout.stray_files(source, plan.source, folder), f"{folder}/*{layout.RESULT}")
    expected = f"a result in {', '.join(layout.FOLDERS[:-1])} or {layout.FOLDERS[-1]}"
    note_unread_files(source, plan, layout.misplaced_results(source, plan.source), expected)


class _Run:
    def __init__(self, source: Source, plan: Plan) -> None:
        self.source = source
        self.plan = plan
        self.retired = read_registries(source, plan)
        self.manifest = read_manifest(source, plan, self.retired)
        self.parents: defaultdict[str | None, list[Ref]] = defaultdict(list)
        """Phases and assignments, by their ids without padding."""
        self.packages: list[tuple[Item, FileFields]] = []

    def read_phases(self) -> None:
        emptied = {layout.phase_of(id) for id in (*self.retired.phases, *self.retired.assignments)}
        for path, fields in self._results("phases"):
            fields.require("id", "name")
            id = _phase_id(fields) or as_id(fields.record.get("id")) or layout.named_for(path)
            plain = layout.phase_of(id) or id
            phase = self._add(id, "phase", path, fields, {"retired": plain in emptied or None})
            self.parents[plain].append(phase.ref)

    def read_assignments(self) -> None:
        emptied = {layout.assignment_of(id) for id in self.retired.packages}
        for path, fields in self._results("assignments"):
            if (id := _own_id(fields, "the assignment")) is None:
                continue
            fields.require("name", "proposed_work_packages")
            plain = layout.assignment_of(id) or id
            proposed = {package for package, _ in layout.proposals(fields.record)}
            retired = (
                id in self.retired.assignments
                or layout.phase_of(id) in self.retired.phases
                or (plain in emptied and proposed <= self.retired.packages)
            )
            assignment = self._add(id, "assignment", path, fields, {"retired": retired or None})
            self._place_under(layout.phase_of(id), assignment)
            if layout.assignment_of(id):
                self.parents[plain].append(assignment.ref)

    def read_packages(self) -> None:
        for path, fields in self._results("work_packages"):
            if (id := _own_id(fields, "the package")) is None:
                continue
            fields.require("name", "deliverables")
            record = fields.record
            steps = (step for step, _ in fields.texts("technical_steps", "text"))
            facts = {
                "prose": [as_text(text) for text in (record.get("name"), record.get("summary"), *steps)],
                "elaboration_failed": as_word(record.get("elaboration_failed")) == "true" or None,
            }
            package = self._add(id, "work_package", path, fields, facts)
            if entry := self.manifest.get(id):
                package.status = as_text(entry.record.get("status"))
            self._place_under(layout.assignment_of(id), package)
            delivered = self._link_files(package, fields, "deliverables", "DELIVERS")
            self._link_files(package, fields, "files_touched", "TOUCHES")
            if fields.is_list("deliverables"):
                unread = sum(isinstance(entry, dict | list) for entry, _ in record.entries("deliverables"))
                package.facts |= {
                    "deliverables": delivered + unread,
                    "deliverables_line": record.line_of("deliverables"),
                }
            self.packages.append((package, fields))

    def link_dependencies(self) -> None:
        graph = FileFields.of_file(
            self.source, layout.first_of(self.source, self.plan.source, layout.DEP_GRAPH), self.plan
        )
        if graph:
            self.plan.check_keys_of("the file", graph.record, DEP_GRAPH_KEYS, graph.file)
        added = graph.table("added_backward_deps") if graph else None
        keys = {as_text(key): key for key in added.record} if added else {}
        spellings = layout.spellings(package.record for package, _ in self.packages)
        unmatched = []
        for package, fields in self.packages:
            lists = [("depends_on", fields, "depends_on")]
            if added and package.id in keys:
                lists.append(("added_backward_deps", added, keys.pop(package.id)))
            for word, holder, key in lists:
                for written, line in holder.texts(key, "an id"):
                    id = layout.dependency_id(written, spellings)
                    self.plan.link(Link(package.ref, DEPENDS_ON, Ref(id), word, holder.file, line))
                    if id not in spellings:
                        unmatched.append([package.id, id])
        if added:
            others = [key for id, key in keys.items() if added.record[key] and id not in self.retired.packages]
            what = "an entry of added_backward_deps that is for no package"
            self.plan.unread_lines(what, added.file, [added.record.line_of(key) for key in others])
        # validation.json lists these in the order of the files, which a finding's line cannot always tell.
        self.plan.facts["unmatched_dependencies"] = unmatched

    def note_manifest_entries_with_files(self) -> None:
        """An unreadable file still counts as present."""
        read = {package.file for package, _ in self.packages}
        paths = layout.result_files(self.source, self.plan.source, "work_packages")
        unread = {layout.named_for(path) for path in paths if self.source.name_of(path) not in read}
        for id in self.manifest.keys() & (unread | {package.id for package, _ in self.packages}):
            self.manifest[id].facts["has_file"] = True

    def _results(self, folder: str) -> Iterator[tuple[Path, FileFields]]:
        for path in layout.result_files(self.source, self.plan.source, folder):
            if fields := FileFields.of_file(self.source, path, self.plan):
                yield path, fields

    def _add(self, id: str, type: str, path: Path, fields: FileFields, facts: Facts) -> Item:
        record, scope = fields.record, "" if type == "work_package" else type
        facts = facts | {"file_name": path.name, "id_line": record.line_of("id")}
        title = as_text(record.get("name"))
        item = Item(id, type, fields.file, record.line, title, scope=scope, record=record, facts=facts)
        self.plan.add(item)
        self.plan.check_keys(item, KEYS[type])
        return item

    def _place_under(self, parent: str | None, child: Item) -> None:
        child.facts["parent_id"] = parent
        for ref in self.parents[parent]:
            self.plan.link(Link(ref, CONTAINS, child.ref, "id", child.file, child.facts["id_line"]))

    def _link_files(self, package: Item, fields: FileFields, key: str, kind: str) -> int:
        """Returns the number of distinct files."""
        paths = set()
        for position, (written, line) in enumerate(fields.texts(key, "a path")):
            paths.add(path := layout.as_path(written) or "")
            file = self.plan.mention(Resource(path, "file"))
            facts = {"position": position, "spelling": as_text(written) if written != path else None}
            self.plan.link(Link(package.ref, kind, file, key, package.file, line, facts))
        return len(paths)


def _own_id(fields: FileFields, what: str) -> str | None:
    id = required_id(fields.record, "id", what, fields.file, fields.plan)
    if id is not None and not isinstance(fields.record["id"], str):
        fields.wrong_type("id", "text")
    return id


def _phase_id(fields: FileFields) -> str | None:
    key = "ordering" if fields.record.get("phase_number") is None else "phase_number"
    number = as_text(fields.record.get(key)).removesuffix(".0")
    if number.isascii() and number.isdigit():
        return f"P{number.lstrip('0') or 0}"
    if key in fields.record:
        fields.wrong_type(key, "a whole number")
    fields.require(key)
    return None
