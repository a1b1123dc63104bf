"""Reading the manifest and the registries."""

from dataclasses import dataclass, field

from plangraph.files.source import Source, expect_record
from plangraph.files.unread_files import note_unread_files
from plangraph.files.values import as_id, as_text, as_word, to_json
from plangraph.formats.work_packages import layout
from plangraph.formats.work_packages.fields import FileFields
from plangraph.model.plan import Missing, Plan, Ref, Resource

NO_ID = "<unknown>"


@dataclass
class Retired:
    """The ids that the run has voided or merged away."""

    phases: set[str] = field(default_factory=set)
    assignments: set[str] = field(default_factory=set)
    packages: set[str] = field(default_factory=set)


def read_registries(source: Source, plan: Plan) -> Retired:
    retired = Retired()
    for place in layout.REGISTRIES:
        if (registry := FileFields.of_file(source, layout.first_of(source, plan.source, place), plan)) is None:
            continue
        retired.phases.update(as_text(id) for id, _ in registry.texts("voided_phases", "an id"))
        retired.assignments.update(as_text(id) for id, _ in registry.texts("voided_assignments", "an id"))
        if absorbed := registry.table("absorbed"):
            retired.packages.update(map(as_text, absorbed.record))
        if voided := registry.table("voided_wps"):
            for id, entry in voided.record.items():
                retired.packages.add(as_text(id))
                record = entry if isinstance(entry, dict) else {}
                line = voided.record.line_of(id)
                plan.missing[Ref(as_text(id))] = Missing("deleted", registry.file, line, record=record)
    return retired


def read_manifest(source: Source, plan: Plan, retired: Retired) -> dict[str, Resource]:
    """The entries by id. Entries that share an id become one node with all their statuses."""
    entries: dict[str, Resource] = {}
    paths = [plan.source / place for place in layout.MANIFEST if source.is_file(plan.source / place)]
    note_unread_files(source, plan, paths[1:], layout.MANIFEST[0])
    if (manifest := FileFields.of_file(source, paths[0] if paths else None, plan)) is None:
        return entries
    if manifest.record.get("items", []) == [] and layout.PACKAGE_ID.search(to_json(manifest.record)):
        plan.cannot_read(manifest.file, manifest.record.line, "the manifest names packages, but has none under 'items'")
    for position, (value, line) in enumerate(manifest.entries("items")):
        if (record := expect_record(value, "an entry in 'items'", manifest.file, line, plan)) is None:
            continue
        if (id := as_id(record.get("id")) or NO_ID) not in entries:
            facts = {"position": position, "statuses": [], "retired": id in retired.packages or None}
            title = as_text(record.get("name"))
            entries[id] = Resource(id, "manifest_entry", manifest.file, line, title, record, facts)
            plan.mention(entries[id])
        entries[id].facts["statuses"].append(as_word(record.get("status")))
    return entries
