"""From a command's PLAN argument to a plan in the store, locked for as long as the command works on it."""

import os
import sys
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Any

from plangraph.default_plan import default_folder
from plangraph.files.source import STANDARD_INPUT, Source
from plangraph.files.values import encodable
from plangraph.model import limits
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan
from plangraph.model.results import Notice
from plangraph.model.spelling import did_you_mean
from plangraph.open_plan.assumptions import assume, parse_assumptions
from plangraph.open_plan.derivation import Derivation
from plangraph.open_plan.freshness import freshness_notice, settings_notice
from plangraph.open_plan.plan import OpenPlan as OpenPlan, graph_of, load_briefly
from plangraph.open_plan.readings import Readings
from plangraph.project_plans import listed_paths
from plangraph.registry.detection import read_plan
from plangraph.settings import Settings, load_settings
from plangraph.store import naming
from plangraph.store.connection import Store
from plangraph.store.loading import load
from plangraph.store.memo import Memo, recall
from plangraph.store.plans import (
    StoredPlan,
    stored_plan,
    stored_plans,
)
from plangraph.store.schema import open_store
from plangraph.terminal import notice, timings

Target = str | os.PathLike[str] | None
"""A path or, where no such path exists, a stored plan's name. None is the plan in or above the working folder."""


def existing_path(target: Target, format: str | None = None) -> Path | None:
    """None when there is no such path, so that the target can only be a stored plan's name."""
    if target is None and format is None and len(listed := listed_paths(Path())) == 1:
        return listed[0]
    path = default_folder(format) if target is None else Path(target)
    return path if target != "" and os.path.exists(path) else None


@contextmanager
def open_plan(
    target: Target,
    *,
    name: str | None = None,
    format: str | None = None,
    options: Mapping[str, Any] | None = None,
    keep: bool = True,
    assumed: Collection[str] = (),
) -> Iterator[OpenPlan]:
    """`options` are format settings. Without `keep`, a plan that is given by its path leaves nothing in the store.

    Nor does one with `assumed` changes, which are written as for `--assume`.
    """
    options, settings = _without_none(options), None
    if (path := existing_path(target, format)) is None:
        with open_by_name(str(target), options, as_path=name is not None or format is not None) as opened:
            if not keep:
                raise PlangraphError(f"'{target}' is a stored plan; --no-keep takes its path, {opened.stored.source}")
            if not assumed:
                yield opened
                return
            if opened.notices or not opened.path.exists():
                cause = opened.notices[0].message if opened.notices else "it was not read from a file"
                raise PlangraphError(f"--assume needs the files that '{target}' was stored from, but {cause}")
        # The stored path has its links resolved, so it may lie outside the project.
        path, name, format, settings = opened.path, opened.name, opened.stored.format, opened.settings
    with open_source(
        Source(path), name=name, format=format, options=options, keep=keep, assumed=assumed, settings=settings
    ) as opened:
        yield opened


def open_content(
    content: str | bytes | None, *, name: str | None, keep: bool, **choices: Any
) -> AbstractContextManager[OpenPlan]:
    """A plan of one file that is not on disk; None reads standard input. Only one that is named can be kept."""
    if content is None:
        content = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    if len(content) > limits.FILE_BYTES:
        raise PlangraphError(f"the input is larger than {limits.FILE_BYTES >> 20} MiB, which is the limit")
    path = Path.cwd() / STANDARD_INPUT
    source = Source(path, {path: encodable(content).encode() if isinstance(content, str) else content})
    return open_source(source, name="stdin" if name is None else name, keep=keep and name is not None, **choices)


@contextmanager
def open_source(
    source: Source,
    *,
    name: str | None,
    format: str | None,
    options: Mapping[str, Any] | None,
    keep: bool,
    assumed: Collection[str] = (),
    also_checked: Collection[Path] = (),
    settings: Settings | None = None,
) -> Iterator[OpenPlan]:
    """As `open_plan`, for files that are found already. `also_checked` are the plans that are checked with this one."""
    assumptions = parse_assumptions(assumed)
    notices: list[Notice] = []
    keep = keep and not assumptions
    settings = settings or load_settings(source.root, _without_none(options))
    readings = Readings(source, format, settings, also_checked)

    def read() -> Plan:
        with timings.step("read the files"):
            plan = read_plan(source, format, settings.of, also_checked, settings.options)
        notices[:] = [assume(plan, assumptions)] if assumptions else []
        return plan

    # Read first: a bad file should neither wait for a server nor touch the stored plan.
    with timings.step("compare the files"):
        last = readings.recall() if keep else None
    plan = last.plan if last else read()
    with open_store(prepare=True) as store, ExitStack() as held:
        name, stored = naming.lock_name(store, plan, name, held)
        stored = stored if keep or assumptions else None
        memo = _memo_of(store, stored)
        # The command that held the lock before may have edited the files.
        if was_edited := source.disk.was_edited():
            source.forget()
        has_last_reading = last and stored and memo.reading == last.token and naming.is_stored_from(stored, plan)
        if was_edited or not has_last_reading:
            plan = read() if last or was_edited else plan
            # A large plan takes hundreds of megabytes in each form, so let go of each as soon as possible.
            source.drop_documents()
            if keep:
                graph, reading = graph_of(plan, name), readings.remember(plan)
                del plan
                stored, memo = load(store, name, graph, memo, reading)
                # Freeing it takes as long as a step. So this list holds the last reference until Neo4j runs one.
                store.meanwhile([graph].clear)
                del graph
            else:
                stored, memo = held.enter_context(load_briefly(store, name, plan, memo if stored else None))
                del plan
        assert stored
        yield OpenPlan(store, name, stored, settings, source.path, True, Derivation(store, memo), keep, notices)


@contextmanager
def open_by_name(name: str, options: Mapping[str, Any], *, as_path: bool = False) -> Iterator[OpenPlan]:
    """A stored plan to answer from, which says so if its files have changed or gone."""
    with open_stored_plan(name, options, as_path=as_path) as opened:
        opened.notices += filter(
            None, [freshness_notice(opened.stored), settings_notice(opened.stored, opened.settings)]
        )
        yield opened
    for entry in opened.notices:
        notice(entry.message)


@contextmanager
def open_stored_plan(name: str, options: Mapping[str, Any], *, as_path: bool = False) -> Iterator[OpenPlan]:
    """A stored plan as it is, with no look at its files. `as_path` says that the name can only have meant a path."""
    if as_path or not naming.is_name(name):
        raise PlangraphError("there is no such file or folder", name or "''")
    with open_store() as store, store.locked(name, or_read_only=True):
        if (stored := stored_plan(store, name)) is None:
            known = (plan.name for plan in stored_plans(store))
            hint = did_you_mean(name, known, "`plangraph plans` lists the stored ones")
            raise PlangraphError(f"'{name}' is neither a path nor a stored plan{hint}")
        path = stored.root if stored.source.is_dir() else stored.source
        settings, derivation = load_settings(stored.root, options), Derivation(store, _memo_of(store, stored))
        yield OpenPlan(store, name, stored, settings, path, from_files=False, derivation=derivation)


def _without_none(options: Mapping[str, Any] | None) -> dict[str, Any]:
    return {option: value for option, value in (options or {}).items() if value is not None}


def _memo_of(store: Store, stored: StoredPlan | None) -> Memo:
    return recall(store, stored.memo if stored else None)
