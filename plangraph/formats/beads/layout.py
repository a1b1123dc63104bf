"""Where Beads keeps its files, and which of them holds the issues."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from plangraph.files.source import Source
from plangraph.files.values import Record, as_text
from plangraph.model.errors import PlangraphError

SUFFIXES = (".jsonl", ".ndjson")
EXPORT_COMMAND = "bd export -o .beads/issues.jsonl"
_EXPORTS = ("issues.jsonl", "beads.jsonl")
_EXPORT_NAME = re.compile(r"[\w.-]{1,100}\.jsonl")
_LINKS_FILE = "dependencies.jsonl"
_SIDECARS = ("interactions", "deletions", "routes", "events", "comments", "labels", "config", "dependencies")
_STORE_FOLDERS = ("embeddeddolt", "dolt")
# A command that only reads the store still touches these.
_NOT_DATA = r"LOCK|.*\.(?:lock|log|pid|port)"
_ISSUE_LINE = re.compile(r'^\{.*"(?:issue_type|depends_on_id|_type)".*\}\s*$', re.MULTILINE)
_OTHER_LINE = re.compile(r'[^{]*\{\s*"(?:op|from|source)"')


def find(source: Source) -> Path | None:
    if source.is_folder:
        # A store that cannot be read must not hide another plan. `place_of_export` is asked again if there is none.
        with suppress(PlangraphError):
            return path if (path := place_of_export(source)) and source.is_file(path) else None
        return None
    if source.path.name in _EXPORTS:
        return _live_export(source, source.root) if _redirect_in(source, source.root) else source.path
    if source.path.suffix.lower() in SUFFIXES:
        is_named = source.path.name.startswith(("issues", "beads"))
        # Rule out files of operations or edges.
        return source.path if is_named or not _OTHER_LINE.match(source.text_file(source.path).text) else None
    if is_issue_list(document := source.peek(source.path)):
        return source.path
    if source.path.suffix.lower() in (".json", ".yaml", ".yml") and document is not None:
        return None
    text = source.text_file(source.path).text.lstrip()
    is_json_lines = text.startswith(('{"', '{ "', "<<<<<<<"))
    return source.path if is_json_lines and _ISSUE_LINE.search(text) else None


def place_of_export(source: Source) -> Path | None:
    """Where a folder's export is or, for a store that has none, where it would be."""
    for folder in (source.root / ".beads", source.root) if source.is_folder else ():
        if _export_in(source, folder) or (folder.name == ".beads" and _is_in_use(source, folder)):
            return _live_export(source, folder)
    return None


def is_issue_list(document: Any) -> bool:
    return isinstance(document, list) and any(isinstance(entry, Record) and "issue_type" in entry for entry in document)


def _redirect_in(source: Source, folder: Path) -> Path | None:
    """The live folder that this one points to, if it does."""
    if folder.name != ".beads" or not source.is_file(path := folder / "redirect"):
        return None
    lines = (line.strip() for line in source.text_file(path).text.split("\n"))
    target = next((line for line in lines if line and not line.startswith("#")), None)
    if target and not source.disk.is_dir(folder.parent / target):
        cause = f"this names {target[:200]}, which is not a folder; correct the path, or delete the redirect"
        raise PlangraphError(cause, source.name_of(path))
    return Path(os.path.normpath(folder.parent / target)) if target else None


def require_export(source: Source, path: Path) -> None:
    """Raise unless `path` is a file of issues."""
    folder, file = path.parent, source.name_of(path)
    if path.stem in _SIDECARS and (folder.name == ".beads" or _export_in(source, folder)):
        raise PlangraphError("Beads keeps this file beside its issues, and it is not the plan; name its folder", file)
    if source.is_file(path):
        if path.name in _EXPORTS and _is_in_use(source, folder) and not source.data(path).strip():
            raise PlangraphError(f"the export is empty. If Beads has issues, run `{EXPORT_COMMAND}`", file)
    elif path != source.path:  # otherwise reading it says what is wrong
        cause = f"Beads keeps its issues in a database, and this folder has no export of them. Run `{EXPORT_COMMAND}`"
        raise PlangraphError(cause, source.name_of(folder))


def links_file_beside(source: Source, export: Path) -> Path | None:
    return path if export.name in _EXPORTS and source.is_file(path := export.parent / _LINKS_FILE) else None


def seconds_behind_store(source: Source, export: Path) -> float:
    """How long after the export the store last changed. 0 without a store."""
    stores = _stores_in(source, export.parent) if export.name in _EXPORTS and source.disk.exists(export) else []
    return max((source.disk.modified(store, _NOT_DATA) - source.disk.modified(export) for store in stores), default=0)


def _stores_in(source: Source, folder: Path) -> list[Path]:
    return [folder / name for name in _STORE_FOLDERS if source.disk.is_dir(folder / name)]


def _export_in(source: Source, folder: Path) -> Path | None:
    names = (*_configured_export(source, folder), *_EXPORTS)
    return next((path for name in names if source.is_file(path := folder / name)), None)


def _configured_export(source: Source, folder: Path) -> list[str]:
    """br and older versions of bd write to the file that their metadata names. The bd that uses Dolt does not."""
    is_there = folder.name == ".beads" and source.is_file(folder / "metadata.json")
    metadata = source.peek(folder / "metadata.json") if is_there else None
    if not isinstance(metadata, Record) or metadata.get("backend") == "dolt":
        return []
    name = as_text(metadata.get("jsonl_export"))
    # `beads.jsonl` was once the default, and stays in the metadata of projects that have moved on.
    return [name] if _EXPORT_NAME.fullmatch(name) and name not in _EXPORTS and Path(name).stem not in _SIDECARS else []


def _live_export(source: Source, folder: Path) -> Path:
    live = _redirect_in(source, folder) or folder
    return _export_in(source, live) or live / _EXPORTS[0]


def _is_in_use(source: Source, folder: Path) -> bool:
    has_store = source.is_file(folder / "metadata.json") or bool(_stores_in(source, folder))
    return has_store or _redirect_in(source, folder) is not None
