"""Plans that have a folder for each feature, as in `specs/<feature>/tasks.md`."""

import re
from pathlib import Path

from plangraph.files.source import Source
from plangraph.model.plan import Plan
from plangraph.model.unread import Unread

_TASK_LIST = re.compile(r"task(?:s(?:[._-].+)?)?\.(?:md|ya?ml)", re.IGNORECASE)


def feature_files(source: Source, home: str, name: str) -> tuple[Path, list[Path]]:
    """The plan's own path, and each `<home>/<feature>/<name>`. The source is the project or a path in it."""
    is_feature = source.root.match(f"{home}/*") or source.root.match(f"{home}/*/*")
    if not source.is_folder:
        return source.path, [source.path] if is_feature and source.path.name == name else []
    if is_feature and source.is_file(source.root / name):
        return source.root, [source.root / name]
    near = (source.root, source.root / Path(home).name)
    folder = next((path for path in near if path.match(home)), source.root / home)
    return folder, [path for feature in source.folders(folder) if source.is_file(path := feature / name)]


def note_other_task_lists(source: Source, plan: Plan, home: str, name: str) -> None:
    """Those with a like name, and those one folder further down, as in `specs/archived/<feature>`."""
    facts = {"expected": f"{home}/<feature>/{name}", "has_records": False}
    if not source.is_folder:
        return
    is_project = plan.source.match(home)
    for folder in source.folders(plan.source) if is_project else [plan.source]:
        alike = [path for path in source.files(folder, "*") if path.name != name and _TASK_LIST.fullmatch(path.name)]
        nested = [path for inner in source.folders(folder) if is_project and source.is_file(path := inner / name)]
        plan.unread += (Unread("file", path.name, source.name_of(path), facts=facts) for path in (*alike, *nested))
