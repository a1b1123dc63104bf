"""Where a run keeps its files, and how it spells ids and paths. The reader and `refine` share this."""

import posixpath
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from plangraph.files.source import Source
from plangraph.files.unread_files import files_below
from plangraph.files.values import as_id, as_list, as_text, encodable

RESULT = "_result.json"
MANIFEST = ("work_packages/wp_manifest.json", "wp_manifest.json")
INDEX = ("work_packages/wp_index.json", "wp_index.json")
DEP_GRAPH = "dep_graph.json"
REGISTRIES = ("work_packages/lifecycle_registry.json", "work_packages/absorption_registry.json")
FOLDERS = ("phases", "assignments", "work_packages")
PATH_FIELDS = ("deliverables", "files_touched", "estimated_files")
PACKAGE_ID = re.compile(r"P[0-9]+-A[0-9]+-WP[0-9]+[A-Za-z]?")

_NO_ITEMS = (".", "combined_", "refined_")
_PHASE_MARKER = re.compile(r"P[0-9]+_result\.json")
_RESULT_OF_AN_ITEM = re.compile(r"P[0-9]+(?:-.*)?_result\.json", re.IGNORECASE)
_PIPELINE_FILE = re.compile(r"(?:_sentinels/[^/]+|/context_[^/]+|_(?:manifest|index|registry)\.json)$")
_NUMBERED = re.compile(r"[A-Za-z]0*([0-9]+)(?:-[A-Za-z]0*([0-9]+))?(?:-|$)")


def result_files(source: Source, run: Path, folder: str) -> list[Path]:
    paths = (path for path in source.files(run / folder, f"*{RESULT}") if not path.name.startswith(_NO_ITEMS))
    return [path for path in paths if folder == "phases" or not _PHASE_MARKER.fullmatch(path.name)]


def stray_files(source: Source, run: Path, folder: str) -> Iterator[Path]:
    """The files in one of the three folders that are neither results nor the pipeline's own."""
    for path in files_below(source, run / folder):
        is_result = path.parent == run / folder and path.name.endswith(RESULT)
        if not (is_result or path.name.startswith(_NO_ITEMS) or _PIPELINE_FILE.search(path.as_posix())):
            yield path


def misplaced_results(source: Source, run: Path) -> Iterator[Path]:
    """The results in the run's root, or in a folder beside the three."""
    beside = (folder for folder in source.folders(run) if folder.name not in FOLDERS and folder.name[0] != ".")
    for folder in run, *beside:
        for path in source.files(folder, f"*{RESULT}"):
            if _RESULT_OF_AN_ITEM.fullmatch(path.name) and not _PIPELINE_FILE.search(path.as_posix()):
                yield path


def first_of(source: Source, run: Path, *places: str) -> Path | None:
    return next((run / place for place in places if source.is_file(run / place)), None)


def named_for(path: Path) -> str:
    """The id that a result file's name suggests."""
    return path.name.removesuffix(RESULT)


def phase_of(id: str) -> str | None:
    """`P1` for `P01-A2-WP3`."""
    return f"P{parts[1]}" if (parts := _NUMBERED.match(id)) else None


def assignment_of(id: str) -> str | None:
    """`P1-A2` for `P01-A2-WP3`."""
    return f"P{parts[1]}-A{parts[2]}" if (parts := _NUMBERED.match(id)) and parts[2] else None


def as_path(value: Any) -> str | None:
    """One spelling for each file: `./src\\a.py` is `src/a.py`."""
    return posixpath.normpath(text.replace("\\", "/")) if isinstance(value, str) and (text := as_text(value)) else None


def spellings(packages: Iterable[Mapping[str, Any]]) -> set[str]:
    """Each id both as written and as plangraph normalises it."""
    return {spelling for package in packages for spelling in (str(package["id"]), as_text(package["id"]))}


def dependency_id(written: str, spellings: Collection[str]) -> str:
    """The pipeline's next step compares ids exactly, so a dependency with a stray space names no package."""
    return as_text(written) if written in spellings or written == written.strip() else encodable(written)


def proposals(assignment: Mapping[str, Any]) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The packages that an assignment proposed, each with its full id."""
    for entry in as_list(assignment.get("proposed_work_packages")):
        if isinstance(entry, Mapping) and (id := as_id(entry.get("id")) or as_id(entry.get("id_suffix"))):
            yield id if assignment_of(id) else f"{as_text(assignment.get('id'))}-{id}", entry


def successor(entry: Any) -> str | None:
    """The package that took over from one that a registry lists."""
    return as_id(entry.get("merged_into") if isinstance(entry, Mapping) else entry)
