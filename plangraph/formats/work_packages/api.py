"""Repairing a work-package plan."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from plangraph.edit import Edit
from plangraph.files.source import Source
from plangraph.formats.work_packages import FORMAT
from plangraph.formats.work_packages.refine.attempts import Attempts
from plangraph.formats.work_packages.refine.command import Command
from plangraph.formats.work_packages.refine.faults import faults_in
from plangraph.formats.work_packages.refine.outcome import Refinement
from plangraph.model.errors import PlangraphError
from plangraph.open_plan import Target, existing_path, open_plan


def refine(
    plan: Target = None,
    *,
    name: str | None = None,
    validation: str | os.PathLike[str] | None = None,
    elaborate: str | None = None,
    timeout: float = 600,
    dry_run: bool = False,
    options: Mapping[str, Any] | None = None,
) -> Refinement:
    """Repair what can be repaired in a work-package plan's files, and check it again.

    With `validation`, only the findings of that file are repaired. `elaborate` is a shell command that writes a failed
    package anew, in at most `timeout` seconds.
    """
    if not 0 < timeout < 2**31:
        raise PlangraphError("the timeout is a number of seconds above 0")
    if validation is None and Path(plan or ".").name == "validation.json":
        validation = plan
    given = None if validation is None else faults_in(Path(validation))
    path = existing_path(plan, FORMAT.name)
    with open_plan(path or plan, name=name, format=FORMAT.name if path else None, options=options) as opened:
        if opened.format is not FORMAT:
            raise PlangraphError(f"refine repairs work-package plans, and this is in the format {opened.format.name}")
        opened = opened if opened.from_files else opened.reload()
        edit = Edit(opened, Source(opened.stored.source))
        if not dry_run:
            edit.finish_interrupted()
        attempts = Attempts(edit, given, Command(elaborate, timeout) if elaborate else None)
        attempts.make()
        outcome = attempts.outcome(with_diff=dry_run)
        if dry_run or not outcome.files:
            return outcome
        with edit.commit("the repairs are written") as report:
            return replace(outcome, report=report)
