"""plangraph's own format: `nodes` and `edges`, in JSON or YAML."""

from pathlib import Path
from typing import Any

from plangraph.files.node_file import find_node_file, has_items
from plangraph.files.source import Source
from plangraph.files.values import Record, as_word
from plangraph.model.link_words import meaning_of
from plangraph.model.plan import WRITES
from plangraph.registry import COMMON_FAMILIES, Format


def guess(source: Source) -> Path | None:
    """A list under another word than `nodes`. Other formats use those words too, so they are asked first."""
    places = ("tasks.yaml", "tasks.yml", "tasks/tasks.json", "tasks.json")
    for path in filter(None, map(source.first_file, places)) if source.is_folder else [source.path]:
        document = source.peek(path)
        if isinstance(document, Record) and as_word(document.get("format")) != "recursive" and item_lists(document):
            return path
    return None


def item_lists(record: Record) -> list[str]:
    """The keys that hold items. `steps` may as well be a list of sentences."""
    return [key for key in record if key == "nodes" or (meaning_of(key) == "nodes" and has_items(record[key]))]


def export(plan: Any) -> dict[str, Any]:
    from plangraph.reports.export import export_plan

    return export_plan(plan, is_native=True)


FORMAT = Format(
    "plangraph",
    "plangraph's own format",
    find_node_file,
    "reader:read",
    guess=guess,
    families=(*COMMON_FAMILIES, "parallel"),
    link_kinds=(WRITES,),
    labels=("Milestone", "Epic", "Feature", "Story", "Task", "Subtask", "Bug", "Chore"),
    export=export,
)
