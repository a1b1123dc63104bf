"""A plan's files at one time, so that it can still be checked after they have changed."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from plangraph.agents.hook.watch import names_in
from plangraph.files.source import YAML_SUFFIXES, Source
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan
from plangraph.model.wording import located
from plangraph.registry.detection import empty_plan_error, find_plan
from plangraph.settings import Settings, load_settings
from plangraph.terminal import shown_path


class Place(NamedTuple):
    """What `check` would be given."""

    path: Path
    format: str | None


@dataclass
class Snapshot:
    place: Place
    format: str | None = None
    source: Path | None = None
    """The plan's own file or folder."""
    contents: dict[Path, bytes] = field(default_factory=dict)
    present: set[Path] = field(default_factory=set)
    """Every file that the reader came across, also those that it did not open."""
    fault: str | None = None
    """Why it cannot be read."""
    has_settings: bool = False
    """Without them it was read with the defaults, which may lead to other files."""
    is_stub: bool = False
    """No item was found, and no line is to blame for that."""

    def tells_what_is_old(self, later: "Snapshot") -> bool:
        return not self.is_stub and (self.has_settings or self.source is None or later.present <= self.present)

    def as_source(self, later: "Snapshot") -> Source:
        return Source(self.place.path, {**dict.fromkeys(later.present - self.present), **self.contents})


def take_snapshot(place: Place, source: Source) -> Snapshot:
    """`source` has to keep what it has `seen`."""
    snapshot = Snapshot(place, place.format)
    try:
        reader, snapshot.source = find_plan(source, place.format)
        snapshot.format, settings = reader.name, Settings()
        # `read_plan` also opens the folder's other files, whose edits are no edits of this plan.
        plan = Plan(reader.name, snapshot.source, source.root, facts=dict(reader.facts))
        try:
            settings, snapshot.has_settings = load_settings(source.root, {}), True
        finally:  # With broken settings too, or there would be no files to compare with once they are mended.
            reader.load(reader.read)(source, plan, settings.of(reader))
        if not plan.items and not reader.may_be_empty:
            raise empty_plan_error(source, plan)
    except PlangraphError as error:
        snapshot.fault = located(error.cause, error.file and shown_path(source.root / error.file), error.line)
        snapshot.is_stub = error.line is None and (snapshot.has_settings or snapshot.source is None)
    snapshot.contents = dict(source.disk.seen or {})
    listed = (folder / name for folder, ends in listings(source).items() for name in names_in(str(folder), ends))
    found = (path for path, is_there in probes(source).items() if is_there)
    snapshot.present = {*snapshot.contents, *found, *(path for path in listed if not path.is_dir())}
    return snapshot


def probes(source: Source) -> dict[Path, bool]:
    """Whether each file that was looked for was there."""
    answers = source.disk.answers_of("exists") | source.disk.answers_of("is_file")
    return {path: bool(answer) for path, answer in answers.items()}


def listings(source: Source) -> dict[Path, tuple[str, ...]]:
    """For each folder that was listed, how the names end that were asked for."""
    endings: dict[Path, tuple[str, ...]] = {}
    for method, name, pattern in source.disk.answers:
        if method in ("file_names", "folders"):
            folder, ending = Path(name), re.split(r"[*?\]]", pattern)[-1].lower() if method == "file_names" else "/"
            # In a project's root, files of any kind come and go. Only these can be a plan that nobody has named.
            new = (".json", *YAML_SUFFIXES) if folder == source.root and not ending else (ending,)
            endings[folder] = (*endings.get(folder, ()), *new)
    return endings
