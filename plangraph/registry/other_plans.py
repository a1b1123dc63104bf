"""All the plans in a folder, and those besides the one that was read."""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from plangraph.files.source import YAML_SUFFIXES, Source
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import DEPENDS_ON, Plan
from plangraph.model.unread import Unread
from plangraph.registry import Format, all_formats, format_named
from plangraph.terminal import shown_path

# A project's root holds lock files and data. Only a small file with ids in it is worth parsing.
_LARGEST = 1 << 20
_AN_ID = re.compile(r"""\bid["']?\s*:""")

_PLAN_NAME = re.compile(r".*(?:tasks?|plan|roadmap|backlog|wbs)\.(?:json|ya?ml|[ct]sv|md)", re.IGNORECASE)
_PLAN_FOLDERS = ("docs", "specs")


def plans_in(
    source: Source, options: Collection[str] = (), listed: Collection[Path] = ()
) -> list[tuple[str | None, Path]]:
    """Each plan of a folder, with the format that finds it there. One that has to be named has no format."""
    found: list[tuple[str | None, Path]] = []
    taken: set[Path] = set()
    readers = sorted(all_formats().values(), key=lambda reader: -reader.priority)
    for reader, find in (*((r, r.find) for r in readers), *((r, r.guess) for r in readers if r.guess)):
        try:
            path = None if reader.name in dict(found) else find(source)
        except PlangraphError:
            # Reading it reports the error.
            path = source.root
        # Two formats that find one file are two readings of it.
        if path and not (source.is_file(path) and {path, _plan_in(source, path)} & taken):
            found.append((reader.name, path))
            # The check of a listed plan may not see the folder, and then cannot warn of what is left out.
            taken.update([path], () if path in listed else _left_behind(source, path, reader))
    found += [(None, path) for path in _plan_files(source, {path for _, path in found})]
    return [
        (name, path) for name, path in found if not (name and format_named(name).gives_way(source, path, options))
    ] or found


def note_other_plans(
    source: Source, plan: Plan, reader: Format, also_checked: Collection[Path], options: Collection[str]
) -> None:
    """For a source that is a folder. A `rival` would have been read in the plan's place, had that not been there."""
    rivals = list(_rivals(source, plan.source, reader))
    found = ((other, _found(other, source)) for other in all_formats().values() if other is not reader)
    others = {path: other.name for other, path in found if path and not other.gives_way(source, path, options)}
    # Two formats that find one file are two readings of it, while one folder can hold the files of both.
    read = {source.root / item.file for item in plan.items[:1]} | ({plan.source} - {source.root})
    likely = _likely_files(source) if reader.gives_way(source, plan.source, options) else ()
    for path in dict.fromkeys((*rivals, *others, *_plan_files(source, read), *likely)):
        if path not in read and (path in rivals or path not in also_checked):
            format = None if path in rivals else others.get(path)
            facts = {"format": format, "is_rival": path in rivals, "read": source.name_of(plan.source)}
            facts |= {"is_checked": True} if path in also_checked else {}
            plan.unread.append(Unread("plan", path.name, source.name_of(path), facts=facts))


def no_plan_here(source: Source) -> str:
    """The cause for a folder in which no format finds a plan."""
    likely = next(_likely_files(source), None)
    return "no plan was found in this folder; name its file" + (f", such as {shown_path(likely)}" if likely else "")


def _likely_files(source: Source) -> Iterator[Path]:
    """Files near the top that are named like a plan, and that a format would take if they were given."""
    folders = [folder for folder in source.folders(source.root) if not folder.name.startswith(".")]
    inner = (inner for folder in folders if folder.name in _PLAN_FOLDERS for inner in source.folders(folder))
    for folder in chain([source.root], folders, inner):
        for path in source.files(folder, "*"):
            if _PLAN_NAME.fullmatch(path.name) and source.disk.is_smaller(path, _LARGEST):
                file = Source(path, disk=source.disk)
                readers = (reader for reader in all_formats().values() if _found(reader, file) and not reader.is_bare)
                if any(not reader.is_document or prerequisites_in(file, reader, path) for reader in readers):
                    yield path


def prerequisites_in(source: Source, reader: Format, path: Path) -> list[str]:
    """The ids that a document's items wait for. Its format may guess any page that mentions a dependency."""
    plan = Plan(reader.name, path, source.root)
    if reader.is_document:
        with suppress(PlangraphError):
            reader.load(reader.read)(source, plan, {})
    return [link.target.id for link in plan.links if link.kind == DEPENDS_ON]


def _rivals(source: Source, first: Path, reader: Format) -> Iterator[Path]:
    seen = [first]
    while source.is_file(seen[-1]) and (path := _found(reader, source.without(seen))) and path not in seen:
        seen.append(path)
        if source.is_file(path) and (source.problem(path) or _plan_in(source, path)):
            yield path


def _left_behind(source: Source, live: Path, reader: Format) -> list[Path]:
    """A tracker's own files that it no longer reads. They are no plans of another format."""
    rivals = _rivals(source, live, reader) if reader.tool_commands else ()
    return [path for path in rivals if _found(reader, Source(path, disk=source.disk))]


def _plan_files(source: Source, read: set[Path]) -> Iterator[Path]:
    for path in source.files(source.root, "[!.]*"):
        if path.suffix.lower() in (".json", *YAML_SUFFIXES) and path not in read:
            with suppress(PlangraphError):
                is_likely = source.disk.is_smaller(path, _LARGEST) and _AN_ID.search(source.text(path))
                if is_likely and _plan_in(source, path) == path:
                    yield path


def _plan_in(folder: Source, file: Path) -> Path | None:
    source = Source(file, disk=folder.disk)
    paths = [path for reader in all_formats().values() if (path := _found(reader, source))]
    # A file that belongs to a folder's plan stands for that folder.
    return min(paths, key=lambda path: len(path.parts), default=None)


def _found(reader: Format, source: Source) -> Path | None:
    with suppress(PlangraphError):
        return reader.find(source) or (reader.guess(source) if reader.guess else None)
    return None
