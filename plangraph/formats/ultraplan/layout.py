"""Where UltraPlan keeps a plan's files."""

import re
from collections.abc import Iterator
from pathlib import Path

from plangraph.files.source import Source
from plangraph.files.unread_files import files_below

AUTHORED = "authored.json"
_ITERATION = re.compile(r"iteration-([0-9]{1,9})")


def authored_file(source: Source, folder: Path) -> Path | None:
    """The approved plan in this folder, else its highest draft."""
    return folder / AUTHORED if source.is_file(folder / AUTHORED) else highest_draft(source, folder)


def highest_draft(source: Source, folder: Path) -> Path | None:
    places = (*source.folders(folder / "authoring" / "drafts"), *source.folders(folder / "drafts"))
    drafts = (place / AUTHORED for place in places if _ITERATION.fullmatch(place.name))
    return max(filter(source.is_file, drafts), key=lambda draft: iteration_of(draft) or 0, default=None)


def rival_drafts(source: Source, folder: Path, read: Path) -> Iterator[Path]:
    """The drafts that are not known to be older than the one that was read. An approved plan has no rivals."""
    if read.parent != folder:
        for path in (*files_below(source, folder / "authoring"), *files_below(source, folder / "drafts")):
            number = iteration_of(path)
            is_older = number is not None and number < (iteration_of(read) or 0)
            if path.name.lower() == AUTHORED and path != read and not is_older:
                yield path


def iteration_of(authored: Path) -> int | None:
    """The number of a draft, or None for a file that is not a draft."""
    match = _ITERATION.fullmatch(authored.parent.name)
    return int(match[1]) if match else None


def intake_of(source: Source, authored: Path) -> Path | None:
    folder = authored.parent
    places = [folder / "authoring", folder] if iteration_of(authored) is None else [folder.parent.parent, folder]
    return next((path for place in places if source.is_file(path := place / "intake.json")), None)
