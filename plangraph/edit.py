"""An edit of a plan's files: collect the changes, preview them in the store, then write them and check the plan."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from plangraph.checks.run import check_plan
from plangraph.files.disk import Contents
from plangraph.files.json_style import json_like
from plangraph.files.source import Source
from plangraph.files.writing import diff_files, write_files
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan
from plangraph.model.results import Report
from plangraph.open_plan import OpenPlan
from plangraph.registry.detection import read_plan


class Edit:
    def __init__(self, plan: OpenPlan, source: Source, folder: Path | None = None) -> None:
        """The edit starts from what `source` has seen, and stays inside `folder`, which by default is its root."""
        self.plan, self.folder, self._source = plan, folder or source.root, source
        self.originals = source.disk.seen = source.disk.seen or {}
        """The files that were read. If one of them changes on disk, nothing is written."""
        self.changes: dict[Path, bytes | None] = {}
        """By absolute path; None deletes. A file that was not read has to be new."""
        self.written: list[Path] = []

    def as_json(self, path: Path, value: Any) -> bytes:
        """In the style that this file has."""
        return json_like(self.changes.get(path) or self.originals.get(path), value)

    def put_json(self, path: Path, value: Any) -> None:
        self.changes[path] = self.as_json(path, value)

    def overwrite(self, path: Path, text: str) -> None:
        """Write a generated file, whether or not it exists."""
        self.source().data_if_any(path)
        self.changes[path] = text.encode()

    def source(self, trial: Contents | None = None) -> Source:
        """The files with the changes so far, and with `trial` over those."""
        return self._source.changed({**self.changes, **(trial or {})})

    def read(self, source: Source) -> Plan:
        return read_plan(source, self.plan.stored.format, self.plan.settings.of)

    def preview(self, trial: Contents | None = None) -> AbstractContextManager[OpenPlan]:
        """The changed plan, which stands in the real one's place for the length of the `with` block."""
        return self.plan.preview(self.read(self.source(trial)))

    def diff(self) -> str:
        return diff_files(self.folder, self.changes)

    def finish_interrupted(self) -> None:
        """Finish an earlier edit that was interrupted."""
        write_files(self.folder, {})

    @contextmanager
    def commit(self, done: str, undone: str | None = None) -> Iterator[Report]:
        """Write the files, then reload and check the plan. A later error, also in the block, starts with `done`.

        With `undone`, the files are put back if the plan cannot be reloaded, and the error ends with that sentence.
        """
        self.plan.store.confirm_locks()
        # Files first, since every command brings the store in line with them.
        self.written = write_files(self.folder, self.changes, read=dict.fromkeys(self.changes) | self.originals)
        before = self.plan
        try:
            self.plan = before.reload()
            yield check_plan(self.plan)
        except PlangraphError as error:
            message = f"{done}, but could not be checked: {error}"
            if undone and self.plan is before:
                with suppress(PlangraphError):
                    old = {path: self.originals.get(path) for path in self.changes}
                    write_files(self.folder, old, read=self.changes)
                    message = f"{error}. {undone}"
            raise PlangraphError(message) from error
