"""Task files that lie where Backlog.md does not look."""

import re
from collections.abc import Iterator
from pathlib import Path

from plangraph.files.source import Source
from plangraph.files.unread_files import files_below, note_unread_files
from plangraph.formats.backlog.layout import FOLDERS
from plangraph.model.plan import Plan
from plangraph.model.unread import Unread

TASK_FILE = re.compile(r"[^\W\d]+(?:-[^\W\d]+)?-[0-9]", re.IGNORECASE)
_OWN_FOLDERS = ("tasks", "completed", "drafts", "archive", "docs", "decisions", "milestones", "assets")


def note_misplaced_tasks(source: Source, plan: Plan) -> None:
    """Here a name needs the prefix of this plan's ids, since `sprint-1.md` is no task."""
    prefixes = {item.id.partition("-")[0] for item in plan.items}

    def is_task(path: Path) -> bool:
        has_prefix = path.name.partition("-")[0].upper() in prefixes
        return has_prefix and path.suffix == ".md" and bool(TASK_FILE.match(path.name))

    expected = f"a task in {plan.source.name}/tasks/ or {plan.source.name}/completed/"
    note_unread_files(source, plan, filter(is_task, source.files(plan.source, "*.md")), expected)
    folders = [folder for folder in _unknown_folders(source, plan) if any(map(is_task, files_below(source, folder)))]
    for folder in (*folders, *_folders_of_another_board(source, plan)):
        facts = {"expected": expected, "has_records": True}
        plan.unread.append(Unread("file", folder.name, source.name_of(folder), facts=facts))


def _unknown_folders(source: Source, plan: Plan) -> Iterator[Path]:
    for folder in source.folders(plan.source):
        if not (folder.name in _OWN_FOLDERS or folder.name.startswith(".") or source.disk.is_symlink(folder)):
            yield folder


def _folders_of_another_board(source: Source, plan: Plan) -> list[Path]:
    boards = [source.root / name for name in FOLDERS]
    # With a symbolic link, both names can lead to one folder.
    if plan.source == source.root or any(map(source.disk.is_symlink, (plan.source, *boards))):
        return []
    places = (board / place for board in boards if board != plan.source for place in ("tasks", "completed"))
    return [place for place in places if any(TASK_FILE.match(path.name) for path in source.files(place, "*.md"))]
