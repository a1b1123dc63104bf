"""Remembering what each reading of a plan asked the disk, so that files that have not changed are not parsed again."""

import json
import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from plangraph.files.disk import Disk
from plangraph.files.source import Source
from plangraph.model.folders import home_folder
from plangraph.model.installation import fingerprint
from plangraph.model.plan import Plan
from plangraph.registry import format_named
from plangraph.settings import Settings
from plangraph.store.memo import digest

_MOST_FILES = 200


@dataclass(frozen=True)
class Reading:
    token: str
    """The same for two readings only if they give the same plan."""
    plan: Plan
    """With its format, source and name, but no items."""


class Readings:
    """The last reading of one path with one choice of format and settings. It is a file in PLANGRAPH_HOME."""

    def __init__(self, source: Source, format: str | None, settings: Settings, also_checked: Collection[Path]) -> None:
        self._source = source
        choices = [format, settings.file, settings.tables, settings.options, Path.cwd()]
        self._key = digest([source.path, choices, sorted(also_checked)])
        self._file = home_folder() / "readings" / f"{self._key}.json"

    def recall(self) -> Reading | None:
        """None unless the disk still gives all of the same answers."""
        source = self._source
        with suppress(OSError, ValueError, KeyError, TypeError):
            last = json.loads(self._file.read_bytes())
            if last["installation"] != fingerprint() or source.changes or last["size"] != _size(Path(last["source"])):
                return None
            if source.disk.first_change(
                {(method, path, pattern): then for method, path, pattern, then in last["disk"]}
            ):
                source.forget()
                return None
            return Reading(last["token"], Plan(last["format"], Path(last["source"]), source.root, last["name"]))
        return None

    def remember(self, plan: Plan) -> str | None:
        """Returns the reading's token, or None if it cannot be repeated from the disk's answers alone."""
        disk: Disk = self._source.disk
        if self._source.changes or None in disk.answers.values() or format_named(plan.format).reads_disk_itself:
            return None
        answers = [[*question, answer] for question, answer in disk.answers.items()]
        token = digest([self._key, fingerprint(), answers])
        header = {"format": plan.format, "source": str(plan.source), "name": plan.name, "size": _size(plan.source)}
        with suppress(OSError):  # a home that cannot be written only costs time
            if not self._file.exists():
                self._make_room()
            # A torn file is no JSON, and so counts as absent.
            self._file.write_text(
                json.dumps({"installation": fingerprint(), "token": token, **header, "disk": answers})
            )
        return token

    def _make_room(self) -> None:
        self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        files = list(self._file.parent.glob("*.json"))
        if len(files) >= _MOST_FILES:
            for file in sorted(files, key=os.path.getmtime)[: _MOST_FILES // 2]:
                file.unlink()


def _size(path: Path) -> int | None:
    """Most edits show in it, without the file being read. The same size proves nothing."""
    with suppress(OSError):
        return None if path.is_dir() else path.stat().st_size
    return None
