"""A project's several plans: those that its settings list, and those that its folder holds."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.registry.detection import find_plan
from plangraph.registry.other_plans import no_plan_here, plans_in
from plangraph.settings import load_settings
from plangraph.terminal import shown_path


class ProjectPlan(NamedTuple):
    path: Path
    format: str | None
    source: Path
    """The plan's own file or folder."""


def listed_paths(folder: Path) -> list[Path]:
    """What `plans` lists in the settings that hold for this folder."""
    settings = load_settings(folder.absolute(), {})
    for position, written in enumerate(settings.plans):
        if not os.path.exists(settings.path(written)):
            raise settings.error_at(f"'plans' lists {written}, and there is no such file or folder", "plans", position)
    return list(dict.fromkeys(map(settings.path, settings.plans)))


def project_plans(folder: Path, *, listed_only: bool, options: Collection[str] = ()) -> list[ProjectPlan]:
    """Each plan once, the listed ones first."""
    if not os.path.isdir(folder):
        raise PlangraphError("this is not a folder, so it cannot be searched for plans", shown_path(folder))
    plans = [ProjectPlan(path, None, _source_of(path)) for path in listed_paths(folder)]
    listed = {plan.source for plan in plans}
    for format, path in () if listed_only else plans_in(Source(folder), options, listed):
        if path not in listed:
            plans.append(ProjectPlan(folder if format else path, format, path))
    if not plans:
        cause = "the settings list no 'plans'" if listed_only else no_plan_here(Source(folder))
        raise PlangraphError(cause, shown_path(folder))
    return plans


def _source_of(path: Path) -> Path:
    source = Source(path)
    # Checking it reports the error.
    with suppress(PlangraphError):
        return find_plan(source, None)[1]
    return source.path
