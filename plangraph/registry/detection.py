"""Finding the format of a path, and reading the plan there."""

from collections import UserDict
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from plangraph.files.source import STANDARD_INPUT, YAML_SUFFIXES, Source
from plangraph.files.unread_fields import note_unread_fields
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan
from plangraph.registry import Format, all_formats, format_named
from plangraph.registry.other_plans import no_plan_here, note_other_plans, prerequisites_in
from plangraph.terminal import shown_path


class _WatchedSettings(UserDict[str, Any]):
    def __init__(self, settings: Mapping[str, Any], used: dict[str, Any]) -> None:
        super().__init__(settings)
        self._used = used

    def __getitem__(self, name: str) -> Any:
        return self._used.setdefault(name, self.data[name])


def read_plan(
    source: Source,
    format: str | None,
    settings_of: Callable[[Format], Mapping[str, Any]],
    also_checked: Collection[Path] = (),
    options: Collection[str] = (),
) -> Plan:
    """`also_checked` are the plans that are checked together with this one, and so are not left out."""
    try:
        reader, path = find_plan(source, format, options)
        plan = Plan(reader.name, path, source.root, facts=dict(reader.facts))
        with source.reading(plan):
            reader.load(reader.read)(source, plan, _WatchedSettings(settings_of(reader), plan.used_settings))
        if not plan.items and not reader.may_be_empty:
            raise empty_plan_error(source, plan)
        note_unread_fields(plan)
        if source.is_folder:
            note_other_plans(source, plan, reader, also_checked, options)
    except PlangraphError as error:
        # Readers give paths from the plan's root. Show them from the working folder instead.
        raise PlangraphError(error.cause, error.file and shown_path(source.root / error.file), error.line) from error
    return plan


def find_plan(source: Source, format: str | None, options: Collection[str] = ()) -> tuple[Format, Path]:
    """The reader for this source, and the plan's own file or folder. `options` are the names of those given."""
    if format is None:
        return _detect(source, options)
    reader = format_named(format)
    path = reader.find(source) or (reader.guess(source) if reader.guess else None)
    if path is None and source.is_folder:
        raise PlangraphError(f"this folder holds no plan in the format '{reader.name}'", ".")
    return reader, path or source.path


def _detect(source: Source, options: Collection[str]) -> tuple[Format, Path]:
    formats = list(all_formats().values())
    if (found := _search(source, formats)) is None:
        raise _no_plan_error(source)
    reader, path = found
    if reader.gives_way(source, path, options):
        other = _search(source, [format for format in formats if format is not reader])
        if other and (source.is_folder or _holds_tasks(source, *other)):
            return other
    return found


def _holds_tasks(source: Source, reader: Format, path: Path) -> bool:
    """Tasks have numbers or are listed as such, unlike the components in a table of an architecture."""
    from plangraph.files.markdown.task_lists import lists_tasks

    is_listed = lists_tasks(source.text_file(source.path).text)
    return is_listed or any(id[-1:].isdigit() for id in prerequisites_in(source, reader, path))


def _search(source: Source, formats: list[Format]) -> tuple[Format, Path] | None:
    last = [reader for reader in formats if source.is_folder and reader.is_document]
    for readers in [reader for reader in formats if reader not in last], last:
        if found := _candidates(source, readers):
            return _best(found, source)
    return None


def _no_plan_error(source: Source) -> PlangraphError:
    if source.is_folder:
        return PlangraphError(no_plan_here(source), ".")
    problem = source.problem(source.path)
    if problem and (source.path.suffix.lower() in (".json", *YAML_SUFFIXES) or not problem.line):
        return problem
    cause = f"this is not a plan in a known format ({', '.join(sorted(all_formats()))})"
    if source.path.suffix.lower() in (".json", *YAML_SUFFIXES):
        cause += ". For a plan of your own, put the items in a list under a top-level 'nodes', each with an 'id'"
    elif problem and source.path.name == STANDARD_INPUT:
        cause += f". If it is JSON or YAML, then at line {problem.line} {problem.cause}"
    return PlangraphError(cause, source.path.name)


def _candidates(source: Source, readers: list[Format]) -> list[tuple[Format, Path]]:
    usual = [reader for reader in readers if source.is_folder or source.path.suffix.lower() in reader.suffixes]
    for asked in usual, [reader for reader in readers if reader not in usual]:
        if found := [(reader, path) for reader in asked if (path := reader.find(source))]:
            return found
    return [(reader, path) for reader in readers if reader.guess and (path := reader.guess(source))]


def _best(found: list[tuple[Format, Path]], source: Source) -> tuple[Format, Path]:
    highest = max(reader.priority for reader, _ in found)
    best = [(reader, path) for reader, path in found if reader.priority == highest]
    if len(best) > 1:
        choices = ", ".join(f"{shown_path(path)} ({reader.name})" for reader, path in best)
        hint = "; `plangraph check --all` checks each" if source.is_folder else ""
        raise PlangraphError(f"several plans were found: {choices}. Name one, or choose with --format{hint}")
    return best[0]


def empty_plan_error(source: Source, plan: Plan) -> PlangraphError:
    if not plan.unreadable:
        return PlangraphError("the plan is empty: it has no items", source.name_of(plan.source))
    first = plan.unreadable[0]
    return PlangraphError(f"no item could be read: {first.cause}", first.file, first.line)
