"""The plan that a command works on when it is given none."""

from pathlib import Path

from plangraph.files.paths import repository_root
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.registry import Format, all_formats, format_named
from plangraph.terminal import notice, shown_path


def default_folder(format: str | None = None) -> Path:
    """The nearest folder with a plan, from the working folder up to the project's root; else the working one."""
    here, formats = Path.cwd(), [format_named(format)] if format else list(all_formats().values())
    folders = [here, *here.parents]
    # Outside any project, a plan in a folder above is more likely someone else's.
    root = repository_root(here) or next((folder for folder in folders if (folder / "plangraph.toml").is_file()), here)
    if root == here:
        return Path()
    folders = [folder for folder in folders if folder.is_relative_to(root)]
    groups = ([format for format in formats if format.is_document is wanted] for wanted in (False, True))
    found = next((folder for group in groups for folder in folders if _has_plan(folder, group)), here)
    if found != here:
        notice(f"Using the plan in {shown_path(found)}")
    return found


def _has_plan(folder: Path, formats: list[Format]) -> bool:
    source = Source(folder)
    try:
        return any(format.find(source) or (format.guess and format.guess(source)) for format in formats)
    except PlangraphError:
        # Reading it reports the same error, with its place.
        return True
