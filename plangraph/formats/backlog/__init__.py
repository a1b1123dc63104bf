"""Backlog.md's tasks: one Markdown file each, with its fields in the front matter."""

from pathlib import Path

from plangraph.files.source import Source
from plangraph.registry.documents import document_format

FOLDERS = ("backlog", ".backlog")


def find(source: Source) -> Path | None:
    if not source.is_folder:
        return None
    folders = [source.root / name for name in FOLDERS] + [source.root] * (source.root.name in FOLDERS)
    return next((folder for folder in folders if _has_tasks(source, folder)), None)


def _has_tasks(source: Source, folder: Path) -> bool:
    # Once all is done and tidied away, git keeps no folder `tasks`.
    places = ("tasks", "completed") if source.is_file(folder / "config.yml") else ("tasks",)
    return any(source.files(folder / place, "*.md") for place in places)


FORMAT = document_format("backlog", "Backlog.md", find, "reader:read", labels=("Task",))
