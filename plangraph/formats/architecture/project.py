"""Where a project keeps its description, and what else belongs to it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from plangraph.files.paths import relative_path, up_to_repository_root
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError

CONFIG = "vibeflow.config.json"
PRD_REPORT = ".vibeflow/reports/prd-quality-report.md"
ADR_FOLDER = ".vibeflow/artifacts/adr"
_PLACES = (
    ".vibeflow/artifacts/architecture.md",
    *(folder + name for folder in ("docs/", "") for name in ("architecture.md", "ARCHITECTURE.md")),
)
_BLOCK = r"[ >]*(?:```|~~~).*plangraph"
_SIGNS = rf"(?im)^(?:#.*architect|{_BLOCK}|[| *]*policy[ *]*\|[ *]*status)"
# Wider than what the reader takes, since a miss would leave a review unchecked.
_REVIEW = rf"(?im)^(?:{_BLOCK}|(?=.*\|)(?=.*\bpolicy).*\bstatus\b)"


def find(source: Source) -> Path | None:
    if source.is_folder:
        # A VibeFlow project with no description is still found, and then fails a precondition.
        return source.first_file(*_PLACES) or (
            source.root / _PLACES[0] if _uses_vibeflow(source, source.root) else None
        )
    if source.path.suffix.lower() not in (".md", ".markdown"):
        return None
    if "architecture" in source.path.name.lower() or _uses_vibeflow(source, project_folder(source, source.path)):
        return source.path
    try:
        return source.path if re.search(_SIGNS, source.text(source.path)) else None
    except PlangraphError:
        return None


def is_bare(source: Source, description: Path) -> bool:
    """Whether it is only a page about architecture, which nobody has set up for a review. That could never pass."""
    from plangraph.settings import load_settings

    if not source.is_folder and description.stem.lower() == "architecture":
        return False  # whoever names that file means the description
    with suppress(PlangraphError):
        return not (
            _uses_vibeflow(source, project_folder(source, description))
            or re.search(_REVIEW, source.text(description))
            or "architecture" in load_settings(source.root, {}).tables
        )
    return False


def project_folder(source: Source, description: Path) -> Path:
    """The nearest VibeFlow project around the description, else the folder above `docs`, else its own."""
    folders = up_to_repository_root(description.parent, source.disk.exists)
    docs = (folder for folder in folders[:2] if folder.name.lower() in ("doc", "docs"))
    above_docs = next((folder.parent for folder in docs if not source.disk.exists(folder / ".git")), description.parent)
    return next((folder for folder in folders if _uses_vibeflow(source, folder)), above_docs)


def _uses_vibeflow(source: Source, folder: Path) -> bool:
    signs = (folder / sign for sign in (CONFIG, ".vibeflow/artifacts", PRD_REPORT))
    return any(source.disk.exists(path) or source.disk.is_symlink(path) for path in signs)


@dataclass(frozen=True)
class Project:
    source: Source
    folder: Path

    def path_of(self, file: Path) -> str:
        """The path that evidence cites: relative to the project's folder, whichever path the command was given."""
        return relative_path(file, self.folder)
