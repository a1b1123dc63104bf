"""Spec Kit's task lists, one for each feature."""

import re
from contextlib import suppress
from pathlib import Path

from plangraph.files.markdown.features import feature_files
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.registry.documents import document_format

_TASK = re.compile(r"\[.?\][\s*`\[]{0,9}T-?[0-9]")


def task_lists(source: Source) -> tuple[Path, list[Path]]:
    path, lists = feature_files(source, "specs", "tasks.md")
    # Kiro has a folder `specs` too.
    return path, [file for file in lists if not (file.match(".kiro/specs/*/*") or file.match(".kiro/specs/*/*/*"))]


def find(source: Source) -> Path | None:
    path, lists = task_lists(source)
    return path if any(_has_tasks(source, file) for file in lists) else None


def _has_tasks(source: Source, path: Path) -> bool:
    with suppress(PlangraphError):
        return _TASK.search(source.text_file(path).text) is not None
    return False


FORMAT = document_format("speckit", "Spec Kit", find, "reader:read", labels=("Task",))
