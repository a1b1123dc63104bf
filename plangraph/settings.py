"""A project's settings: `plangraph.toml`, or `[tool.plangraph]` in `pyproject.toml`, at or above the plan."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from plangraph.errors import PlangraphError
from plangraph.formats.base import Format
from plangraph.parsing.text import read_text
from plangraph.terminal import shown_path


@dataclass(frozen=True)
class Settings:
    file: Path | None = None
    tables: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    """Format settings that were given on the command line."""

    def of(self, format: Format) -> dict[str, Any]:
        """The format's defaults, under its table in the file, under the command line."""
        options = {name: value for name, value in self.options.items() if name in format.settings}
        return _merged(format.settings, self.tables.get(format.name, {})) | options


def load_settings(folder: Path, options: Mapping[str, Any]) -> Settings:
    for place in (folder, *folder.parents):
        if (path := place / "plangraph.toml").is_file():
            return Settings(path, _read_toml(path), options)
        is_ours = (path := place / "pyproject.toml").is_file() and b"tool.plangraph" in path.read_bytes()
        if is_ours and (table := _read_toml(path).get("tool", {}).get("plangraph")) is not None:
            return Settings(path, table, options)
        if (place / ".git").exists():
            break
    return Settings(options=options)


def _read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path, shown_path(path)))
    except tomllib.TOMLDecodeError as error:
        raise PlangraphError(f"this is not valid TOML: {error}", shown_path(path)) from error


def _merged(defaults: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(defaults)
    for name, value in given.items():
        is_table = isinstance(value, Mapping) and isinstance(defaults.get(name), Mapping)
        merged[name] = _merged(defaults[name], value) if is_table else value
    return merged
