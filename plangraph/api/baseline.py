"""Writing a baseline."""

import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from plangraph.checks.baseline import baseline_text, read_baseline
from plangraph.checks.baseline_entries import BaselineEntry, compare
from plangraph.checks.run import record_check, run_with_settings
from plangraph.checks.selection import select_rules
from plangraph.files.json_style import escaped_for
from plangraph.files.paths import is_inside, repository_root
from plangraph.files.text import TextFile
from plangraph.files.writing import write_files
from plangraph.model.errors import PlangraphError
from plangraph.open_plan import OpenPlan, Target, open_plan
from plangraph.terminal import shown_path

_DEFAULT_FILE = "plangraph-baseline.json"


@dataclass(frozen=True)
class BaselineUpdate:
    file: Path
    place: str
    """The plan's path, as the file names it."""
    entries: int
    added: int
    removed: int
    is_in_settings: bool


def baseline(
    plan: Target = None,
    *,
    baseline: str | os.PathLike[str] | None = None,
    prune: bool = False,
    name: str | None = None,
    format: str | None = None,
    select: Collection[str] = (),
    ignore: Collection[str] = (),
    keep: bool = True,
    options: Mapping[str, Any] | None = None,
) -> BaselineUpdate:
    """Check the plan and record its findings in the file. Entries of other plans, or of rules not run, stay.

    A waived finding is not added, so that it counts again when its waiver expires. With `prune`, nothing is added
    and no entry grows.
    """
    with open_plan(plan, name=name, format=format, options=options, keep=keep) as opened:
        settings = opened.settings
        configured = settings.path(settings.baseline) if settings.baseline else None
        old = read_baseline(_file_to_write(opened, plan, baseline), may_be_absent=not prune)
        selection = select_rules(opened.format, settings, select, ignore)
        found = run_with_settings(opened, selection).found
        place = old.place_of(opened.stored.source)
        findings = [finding for finding, _ in found]
        comparison = compare(old.plans.get(place, ()), selection, findings)
        added = [] if prune else [f for f in findings if f.status == "open" and f.id not in comparison.covered]
        entries = {entry.id: entry for entry in (*comparison.pruned, *map(BaselineEntry.of, added))}
        new = replace(old, plans={**old.plans, place: list(entries.values())})
        target, file = old.path.resolve(), TextFile(old.data or b"")
        content = file.encode(escaped_for(file, baseline_text(new.plans)))
        write_files(target.parent, {target: content}, read={target: old.data})
        record_check(opened, selection, found, new)
    is_in_settings = configured is not None and configured.resolve() == target
    return BaselineUpdate(old.path, place, len(entries), len(added), len(comparison.stale), is_in_settings)


def _file_to_write(opened: OpenPlan, target: Target, asked_for: str | os.PathLike[str] | None) -> Path:
    """Settings and symbolic links come with a repository, so neither may lead out of it."""
    settings = opened.settings
    if not asked_for and settings.baseline:
        path, folder = settings.path(settings.baseline), settings.path(".")
        if not is_inside(path, root := repository_root(folder) or folder):
            cause = f"the baseline '{settings.baseline}' is outside the working files in {root}, so nothing was written"
            raise settings.error_at(f"{cause}; to write it anyway, give its real path as --baseline", "baseline")
        return path
    # From a subfolder, the usual file belongs beside the plan that was found.
    folder = opened.stored.root if target is None else Path.cwd()
    path = Path(asked_for or folder / _DEFAULT_FILE)
    written = Path(os.path.abspath(path))  # noqa: PTH100 - resolving would follow the links
    repository = repository_root(written.parent) or (None if asked_for else folder)
    if repository and not is_inside(path, repository):
        raise PlangraphError(
            f"this leads outside the working files in {repository}, so nothing was written", shown_path(path)
        )
    return path
