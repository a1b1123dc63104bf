"""What a format declares, and the list of formats. Any module in plangraph/formats that has a `FORMAT` is one."""

import pkgutil
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from plangraph.files.source import YAML_SUFFIXES, Source
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan

_PACKAGE = "plangraph.formats"
COMMON_FAMILIES = ("reading", "dependencies", "structure", "schedule")
RESERVED_LABELS = frozenset(
    {"Plangraph", "Store", "Plan", "Revision", "ChangeSet", "Finding", "Error", "Warning", "Info"}
    | {"Item", "Missing", "Resource", "Unreadable", "Unread", "Barrier"}
)
"""The graph model's own. Queries would take an item with one of these for that kind of node."""

ImportPath = str
"""`module:name` in the format's package. Every command imports every `FORMAT`, so the rest loads when it is used."""


@dataclass(frozen=True)
class Option:
    """A command-line option. Its value overrides the format's setting of the same name."""

    name: str
    type: type[str | Path | bool]
    help: str
    commands: tuple[str, ...] = ("check", "import", "baseline")
    implies_format: bool = False
    after_check: ImportPath | None = None
    """For a flag that is not a setting: `(report) -> message`, called with each report after a full check."""

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")


@dataclass(frozen=True)
class Tool:
    """A tool of the MCP server: a function that returns text. Its name, docstring and signature are its definition."""

    call: ImportPath
    writes: bool = False
    """Whether it changes the user's files."""


@dataclass(frozen=True)
class Format:
    name: str
    """Also the name of its folder in cypher/ and, with `_` for `-`, of its module."""
    title: str
    """The heading of its commands and options in `--help`."""
    find: Callable[[Source], Path | None]
    """The plan's file or folder, if the source is in this format. Every format is asked, so keep it cheap."""
    read: ImportPath | Callable[[Source, Plan, Mapping[str, Any]], None]
    """Fills the plan from `plan.source`, given the format's settings."""
    guess: Callable[[Source], Path | None] | None = None
    """A looser `find`, which is asked only when no format finds a plan."""
    is_bare: Callable[[Source, Path], bool] | None = None
    """Whether what it found shows no sign of being meant as a plan. Any other plan there then comes first."""
    families: tuple[str, ...] = COMMON_FAMILIES
    """The folders of cypher/common/rules that apply. One of its own rules replaces a common rule of the same id."""
    excluded_rules: tuple[str, ...] = ()
    """The rules of those families that do not."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What is true of every plan in this format. Rules find it on the plan's node."""
    labels: tuple[str, ...] = ()
    """An item or resource whose type is one of these, in any spelling, gets it as a label."""
    link_kinds: tuple[str, ...] = ()
    inherits_dependencies: bool = True
    """Whether an item waits for whatever its parent waits for."""
    needs_open_parent: bool = False
    """Whether its tool stops offering an item once the parent is finished."""
    priority: int = 0
    """When several formats find a plan, the highest wins."""
    suffixes: tuple[str, ...] = (".json", *YAML_SUFFIXES)
    """The files that it usually comes in. Formats with a file's suffix are asked first."""
    may_be_empty: bool = False
    """Whether a plan with no items is left to the rules, rather than refused."""
    reads_disk_itself: bool = False
    """Its reader also learns of files in other ways than through `Source`, so every command has to read them again."""
    tool_commands: Callable[[str, list[str], str | None], list[list[str]]] | None = None
    """Where another tool owns the file: that tool's commands, as words, for a remedy's action, ids and scope."""
    settings: ImportPath | None = None
    """A `Table` model. Each setting is also a parameter of every query on such a plan."""
    options: tuple[Option, ...] = ()
    commands: Mapping[str, ImportPath] = field(default_factory=dict)
    """Each a typer command, or a `Typer` of subcommands."""
    tools: tuple[Tool, ...] = ()
    outputs: Mapping[str, ImportPath] = field(default_factory=dict)
    """More values of `check --output`. Each is `(reports) -> text`."""
    public: Mapping[str, ImportPath] = field(default_factory=dict)
    """The calls and types that it adds to the `plangraph` module."""
    export: ImportPath | Callable[[Any], dict[str, Any]] | None = None
    """`(open plan) -> document`, for a format that adds to the usual export or replaces it."""

    def __post_init__(self) -> None:
        if taken := sorted(RESERVED_LABELS.intersection(self.labels)):
            raise ValueError(f"the format '{self.name}' declares labels of the graph model: {', '.join(taken)}")

    @property
    def is_document(self) -> bool:
        """Many projects keep such a plan beside another, which then counts as the project's."""
        return bool(self.facts.get("is_document"))

    def gives_way(self, source: Source, path: Path, options: Collection[str]) -> bool:
        """`options` are the names of those that were given. One of its own says that this format is meant."""
        is_meant = any(option.name in options for option in self.options)
        return self.is_bare is not None and not is_meant and self.is_bare(source, path)

    def load(self, part: ImportPath | Callable[..., Any]) -> Any:
        if not isinstance(part, str):
            return part
        return pkgutil.resolve_name(f"{_PACKAGE}.{self.name.replace('-', '_')}.{part}")


@cache
def all_formats() -> dict[str, Format]:
    names = (module.name for module in pkgutil.iter_modules(import_module(_PACKAGE).__path__))
    modules = (import_module(f"{_PACKAGE}.{name}") for name in names)
    return {module.FORMAT.name: module.FORMAT for module in modules if hasattr(module, "FORMAT")}


def format_named(name: str) -> Format:
    if name not in all_formats():
        raise PlangraphError(f"there is no format '{name}'; the formats are {', '.join(sorted(all_formats()))}")
    return all_formats()[name]
