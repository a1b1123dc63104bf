"""Where Backlog.md keeps its tasks and its settings."""

import os
import re
from pathlib import Path

from plangraph.files.source import Source

FOLDERS = ("backlog", ".backlog")
_ROOT_CONFIG = "backlog.config.yml"
_FOLDER_SETTING = re.compile(r"""^[ \t]*backlog(?:_d|D)irectory[ \t]*:[ \t]*["']?([^"'\r\n\0]{1,200})""", re.MULTILINE)


def find(source: Source) -> Path | None:
    if not source.is_folder:
        return None
    root = source.root
    folders = [*filter(None, [_configured_folder(source, root)]), *(root / name for name in FOLDERS)]
    if root.name in FOLDERS or (source.disk.is_dir(root / "tasks") and _config_that_names(source, root)):
        folders.append(root)
    return next((folder for folder in folders if _has_tasks(source, folder)), None)


def config_file(source: Source, folder: Path) -> Path | None:
    usual = (folder / "config.yml", folder / "config.yaml", folder.parent / _ROOT_CONFIG)
    return _config_that_names(source, folder) or next(filter(source.is_file, usual), None)


def _has_tasks(source: Source, folder: Path) -> bool:
    # Once all is done and tidied away, git keeps no folder `tasks`.
    is_tidied = bool(source.files(folder / "completed", "*.md") and config_file(source, folder))
    return is_tidied or bool(source.files(folder / "tasks", "*.md"))


def _config_that_names(source: Source, folder: Path) -> Path | None:
    return next((above / _ROOT_CONFIG for above in folder.parents if _configured_folder(source, above) == folder), None)


def _configured_folder(source: Source, project: Path) -> Path | None:
    """Backlog.md ignores one that is not inside the project."""
    path = project / _ROOT_CONFIG
    if not (source.is_file(path) and (setting := _FOLDER_SETTING.search(source.text_file(path).text))):
        return None
    folder = Path(os.path.normpath(project / setting[1].strip().replace("\\", "/")))
    return folder if project in folder.parents else None
