"""Whether a stored plan still matches its files, and the settings that they were read with."""

import json
import os
import shlex
from datetime import datetime
from pathlib import Path

from plangraph.files.disk import Disk
from plangraph.files.source import STANDARD_INPUT
from plangraph.model.errors import PlangraphError
from plangraph.model.results import Notice
from plangraph.registry import format_named
from plangraph.settings import Settings
from plangraph.store.graph import SETTING
from plangraph.store.memo import digest
from plangraph.store.plans import StoredPlan
from plangraph.terminal import shown_path


def freshness_notice(plan: StoredPlan) -> Notice | None:
    if plan.source.name == STANDARD_INPUT:
        return None
    try:
        changed = _changed_input(plan.root, plan.inputs or "")
    except (ValueError, TypeError):
        changed = _newer_file(plan)
    if changed is None:
        return None
    source = shown_path(plan.source)
    if not os.path.exists(plan.source) and not os.path.exists(changed):
        return Notice("files-gone", f"{source} is gone, so this is revision {plan.revision} as it was stored")
    state = "is newer than the stored plan" if os.path.exists(changed) else "was removed after the plan was stored"
    # A link's target would otherwise be stored as another plan.
    naming = f" with --name {shlex.quote(plan.name)}" if os.path.realpath(plan.source) != str(plan.source) else ""
    advice = f"give the path {shlex.quote(source)}{naming} to import it"
    return Notice("files-newer", f"{shown_path(changed)} {state}; {advice}")


def settings_notice(plan: StoredPlan, settings: Settings) -> Notice | None:
    """Raises for an option that only a new reading of the files could obey."""
    try:
        used = {name: then for method, name, _, then in json.loads(plan.inputs or "") if method == SETTING}
    except (ValueError, TypeError):
        return None
    format, source = format_named(plan.format), shlex.quote(shown_path(plan.source))
    changed = [name for name, then in used.items() if digest(settings.of(format).get(name)) != then]
    for option in format.options:
        if option.name in changed and option.name in settings.options:
            if option.type is Path:
                raise PlangraphError(f"{option.flag} is read together with the plan's files, so give the path {source}")
            changed.remove(option.name)  # the rules get it as a parameter
    if not changed or plan.source.name == STANDARD_INPUT:
        return None
    message = f"the stored plan was read with another value of '{changed[0]}'; give the path {source} to import it"
    return Notice("other-settings", message)


def _changed_input(root: Path, inputs: str) -> Path | None:
    """Ask the disk what the reader asked it, and give the first path with another answer."""
    answers = {
        (method, str(root / name), pattern): then
        for method, name, pattern, then in json.loads(inputs)
        if method != SETTING
    }
    if not os.path.isdir(root):
        return root
    # A file's own change says more than its folder's. One that could not be read is a finding already.
    ordered = sorted(answers, key=lambda question: question[0] != "data")
    return Disk().first_change({question: answers[question] for question in ordered if answers[question] is not None})


def _newer_file(plan: StoredPlan) -> Path | None:
    """An earlier release recorded no inputs, which leaves the time of the import to go by."""
    imported = datetime.fromisoformat(plan.imported_at).timestamp()
    try:
        paths = plan.source.rglob("*") if plan.source.is_dir() else [plan.source]
        return next((path for path in paths if not path.is_dir() and path.lstat().st_mtime > imported), None)
    except OSError:
        return plan.source
