"""Reading Beads' issues and their dependencies."""

from collections.abc import Iterator, Mapping
from typing import Any

from plangraph.files.records import records_under, required_id
from plangraph.files.source import Source, expect_record
from plangraph.files.values import Record, as_id, as_text, as_word
from plangraph.formats.beads import layout
from plangraph.formats.beads.ids import note_missing_ids
from plangraph.formats.beads.links import Links
from plangraph.formats.beads.readiness import note_readiness
from plangraph.model.plan import Item, Missing, Plan, Ref
from plangraph.model.unread import KnownKeys

_FINISHED = ("closed", "pinned")
# Besides the fields that are read, those of bd's that hold prose or ids, and those that most issues have.
_ISSUE_KEYS = KnownKeys(
    {"id", "title", "status", "issue_type", "dependencies", "description", "design", "acceptance_criteria", "notes"}
    | {"parent", "dependents", "comments", "labels", "external_ref", "spec_id", "close_reason", "delete_reason"}
    | {"assignee", "owner", "created_by", "sender", "actor", "target", "payload", "await_id", "waiters", "hook_bead"}
    | {"role_bead", "bonded_from", "replies_to", "relates_to", "duplicate_of", "superseded_by"}
    | {"priority", "created_at", "updated_at", "closed_at"},
    {"dependencies": "depends_on"},
)
_HOW_TO_LINK = (
    'Write each dependency as {"issue_id": "<this issue>", "depends_on_id": "<the other>", "type": "blocks"}.'
)
# An export writes its file just before it closes the store.
_SAME_MOMENT = 1.0


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    layout.require_export(source, plan.source)
    file = source.name_of(plan.source)
    is_list = source.text_file(plan.source).text.lstrip().startswith("[") and layout.is_issue_list(
        source.peek(plan.source)
    )
    links, other_lines = Links(plan), []
    for record in _listed(source, plan) if is_list else source.json_lines(plan.source, plan):
        if "_schema" in record or as_word(record.get("_type") or "issue") != "issue":
            other_lines.append(record)
        elif (id := required_id(record, "id", "an issue", file, plan)) is not None:
            title, status = as_text(record.get("title")), as_text(record.get("status")) or "open"
            if (word := as_word(status)) == "tombstone":
                plan.missing[Ref(id)] = Missing("deleted", file, record.line, title or None, record)
                continue
            item = Item(
                id, as_text(record.get("issue_type")) or "task", file, record.line, title, status, record=record
            )
            item.state = "done" if word in _FINISHED else "open"
            plan.add(item)
            plan.check_keys(item, _ISSUE_KEYS)
            for dependency in records_under(record, "dependencies", file, plan, _HOW_TO_LINK):
                links.add(as_id(dependency.get("issue_id")) or id, dependency, file, record.line)
    if path := layout.links_file_beside(source, plan.source):
        for dependency in source.json_lines(path, plan):
            id = required_id(dependency, "issue_id", "a dependency", source.name_of(path), plan)
            if id is not None and Ref(id) not in plan.missing:
                links.add(id, dependency, source.name_of(path), dependency.line)
    if other_lines:
        plan.record = {"other_lines": other_lines}
    links.finish()
    note_missing_ids(plan)
    note_readiness(plan)
    if not plan.source.is_relative_to(source.root):
        plan.facts["notes"] = [f"Read {file}, where .beads/redirect points."]
    plan.facts.update(tracker=True, export_file=file, **_doubts(source, plan, is_list))


def _listed(source: Source, plan: Plan) -> Iterator[Record]:
    for entry in source.document(plan.source, plan):
        if (record := expect_record(entry, "an entry of the list", source.name_of(plan.source), 1, plan)) is not None:
            yield record


def _doubts(source: Source, plan: Plan, is_list: bool) -> dict[str, Any]:
    """Facts about whether the file is all that bd knows."""
    is_stale = layout.seconds_behind_store(source, plan.source) > _SAME_MOMENT
    lacks_closed = is_list and all(item.state == "open" for item in plan.items)
    caveats = [
        *[f"The export is older than Beads' database. Run `{layout.EXPORT_COMMAND}`."] * is_stale,
        *["The list has no closed issue. `bd list` leaves them out without `--all`."] * lacks_closed,
    ]
    return {"store_is_newer": is_stale or None, "lacks_closed": lacks_closed or None, "caveats": caveats or None}
