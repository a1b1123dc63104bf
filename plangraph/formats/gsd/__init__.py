"""GSD's folder `.planning`: a roadmap of phases, and a file for each of their plans."""

from pathlib import Path

from plangraph.files.source import Source
from plangraph.registry.documents import document_format


def find(source: Source) -> Path | None:
    if not source.is_folder:
        return source.root if source.path.match(".planning/ROADMAP.md") else None
    folder = source.root if source.root.name == ".planning" else source.root / ".planning"
    has_plans = (source.files(phase, "*-PLAN.md") for phase in source.folders(folder / "phases"))
    return folder if source.is_file(folder / "ROADMAP.md") or any(has_plans) else None


# The type `Plan` gets no label, since that one is the whole plan's.
FORMAT = document_format("gsd", "GSD", find, "reader:read", labels=("Phase",))
