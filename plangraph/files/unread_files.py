"""Files that lie among a plan's files and were not read."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan
from plangraph.model.unread import Unread

_NO_PLAN_FILE = re.compile(r"\..*|.*(?:~|\.bak|\.orig|\.swp)|readme(?:\..*)?|thumbs\.db|desktop\.ini", re.IGNORECASE)
_RECORD_KEY = re.compile(r"""(?:^|[{,])[ \t-]*["']?(?:id|name|from|source|depends_on)["']?\s*[:=]""", re.MULTILINE)


def files_below(source: Source, folder: Path) -> Iterator[Path]:
    """Hidden folders are left out, and so are symbolic links to folders, which can lead in a circle."""
    pending = [folder]
    while pending:
        yield from source.files(folder := pending.pop(), "*")
        visible = (inner for inner in source.folders(folder) if not inner.name.startswith("."))
        pending += reversed([inner for inner in visible if not source.disk.is_symlink(inner)])


def note_unread_files(source: Source, plan: Plan, paths: Iterable[Path], expected: str) -> None:
    """`expected` says which files the format reads there. Hidden files, backups and READMEs are passed over."""
    for path in paths:
        if not _NO_PLAN_FILE.fullmatch(path.name):
            facts = {"expected": expected, "has_records": False}
            with suppress(PlangraphError):
                facts["has_records"] = _RECORD_KEY.search(source.text(path)) is not None
            plan.unread.append(Unread("file", path.name, source.name_of(path), facts=facts))
