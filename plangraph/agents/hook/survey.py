"""A folder's plans as they are now, and what to watch for their next change. This needs no server."""

import os
import time
from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from plangraph.agents.hook.snapshot import Place, Snapshot, listings, probes, take_snapshot
from plangraph.agents.hook.watch import TICK_NS, Stamp, Watch, names_in, stamp
from plangraph.files.disk import Disk
from plangraph.files.paths import repository_root, up_to_repository_root
from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.project_plans import listed_paths
from plangraph.registry import all_formats, format_named
from plangraph.registry.other_plans import plans_in


class Survey:
    def __init__(self, folder: Path, known: Collection[Snapshot]) -> None:
        """`known` are the plans that were there before. One that is no longer recognised is a damaged plan."""
        self.folder, self._began_ns = folder, time.time_ns()
        self._files: set[Path] = set()
        self._endings: defaultdict[Path, set[str]] = defaultdict(set)
        self._watch_settings(folder)
        self.fault: str | None = None
        """What is wrong with the settings."""
        try:
            self.listed = [Place(path, None) for path in listed_paths(folder)]
        except PlangraphError as error:
            self.fault, self.listed = str(error), [old.place for old in known]
        self.plans = {place: self._read(place) for place in self.listed or self._search(known)}

    def add_plan_of(self, file: Path) -> Snapshot | None:
        """Find the plan that an edited file is part of, in a subfolder or in a format that has to be named."""
        is_ours = file.is_relative_to(self.folder) and repository_root(file) == repository_root(self.folder)
        if self.listed or not is_ours or any(file in plan.contents for plan in self.plans.values()):
            return None
        # From the top down, because a part of a plan can pass for a whole one.
        folders = [above for above in reversed(file.parents) if self.folder in above.parents]
        places = [Place(above, format) for above in folders for format, _ in plans_in(Source(above)) if format]
        for place in *places, Place(file, None):
            snapshot = take_snapshot(place, Source(place.path, disk=Disk(seen={})))
            # A format that only guesses would take any table or page, and then fail to read it.
            is_plan = snapshot.format and (not snapshot.fault or place.format)
            is_new = file in snapshot.contents and place not in self.plans
            if is_plan and is_new and not self._is_bare(snapshot.format, snapshot.source):
                self.plans[place] = self._read(place)
                return self.plans[place]
        return None

    def watch(self, is_unsettled: bool) -> Watch:
        def sure_stamp(path: Path) -> Stamp:
            # What changed while we were reading has to be read again, so it gets a stamp that matches none.
            return () if (now := stamp(str(path))) and now[0] > self._began_ns - TICK_NS else now

        endings = {folder: tuple(sorted(found)) for folder, found in self._endings.items()}
        suffixes = {suffix for format in all_formats().values() for suffix in format.suffixes}
        return Watch(
            {str(path): sure_stamp(path) for path in self._files},
            {str(path): (ends, sure_stamp(path), names_in(str(path), ends)) for path, ends in endings.items()},
            () if self.listed else tuple(suffixes),
            is_unsettled,
        )

    def _search(self, known: Collection[Snapshot]) -> list[Place]:
        source = Source(self.folder)
        found = [plan for plan in plans_in(source) if not self._is_bare(*plan)]
        self._note(source)
        places = [Place(self.folder if format else path, format) for format, path in found]
        others = (old for old in known if old.place not in places and old.source not in {path for _, path in found})
        return places + [old.place for old in others if any(map(os.path.exists, old.contents))]

    def _is_bare(self, format: str | None, path: Path | None) -> bool:
        """Such a page always fails, which is no reason to stop an agent."""
        return bool(format and path and format_named(format).gives_way(Source(self.folder), path, ()))

    def _read(self, place: Place) -> Snapshot:
        source = Source(place.path, disk=Disk(seen={}))
        snapshot = take_snapshot(place, source)
        self._note(source)
        self._watch_settings(source.root)
        if not source.is_folder:
            self._files.add(source.path)
        return snapshot

    def _note(self, source: Source) -> None:
        self._files.update(source.disk.answers_of("data"), probes(source))
        for folder, endings in listings(source).items():
            self._endings[folder].update(endings)

    def _watch_settings(self, folder: Path) -> None:
        names = "plangraph.toml", "pyproject.toml"
        self._files.update(above / name for above in up_to_repository_root(folder) for name in names)
