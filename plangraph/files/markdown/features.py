"""Plans that have a folder for each feature, as in `specs/<feature>/tasks.md`."""

from pathlib import Path

from plangraph.files.source import Source
from plangraph.model.plan import Plan
from plangraph.model.unread import Unread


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


def note_nested_features(source: Source, plan: Plan, home: str, name: str) -> None:
    """Those one folder further down, as in `specs/archived/<feature>`, are read only when they are named."""
    facts = {"expected": f"{home}/<feature>/{name}", "has_records": False}
    for group in source.folders(plan.source) if plan.source.match(home) else ():
        for path in (feature / name for feature in source.folders(group)):
            if source.is_file(path):
                plan.unread.append(Unread("file", name, source.name_of(path), facts=facts))
