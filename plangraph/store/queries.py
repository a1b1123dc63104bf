"""The Cypher files that ship with plangraph, and the comment that opens each."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from plangraph.model.errors import PlangraphError
from plangraph.model.installation import CYPHER as CYPHER

_HEADER = re.compile(r"(?:[ \t]*//.*\n)*")
_INNERMOST_BRACKETS = re.compile(r"[(\[{][^()\[\]{}]*[)\]}]")
_FIELD = re.compile(
    r"(Severity|Recommendation|Needs|When|Formats|Parameters|Baseline|Empty|Room): *(.*)", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Query:
    """A file's opening comment is prose, then `Name: value` lines. An indented line continues the value above it."""

    path: Path
    text: str
    description: str
    fields: dict[str, str]

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def needs(self) -> list[str]:
        """The steps that have to run first."""
        return self.fields.get("needs", "").replace(",", " ").split()

    @property
    def when(self) -> list[str]:
        """Values that steps return. While each of them is false or 0, this query has nothing to do."""
        return self.fields["when"].split(" or ") if self.fields.get("when") else []

    def applies(self, values: Mapping[str, Any]) -> bool:
        return not self.when or any(map(values.get, self.when))

    @property
    def columns(self) -> list[str]:
        """Of a step, whose last `RETURN` starts a line, and has no `ORDER BY`."""
        returned, removed = self.statements[-1].partition("\nRETURN")[2], 1
        while removed:
            returned, removed = _INNERMOST_BRACKETS.subn("", returned)
        return [expression.split()[-1] for expression in returned.split(",") if expression]

    @property
    def parameters(self) -> list[str]:
        """From a line such as `Parameters: item, depth=2`."""
        return [name for name, _, _ in self._declarations]

    @property
    def defaults(self) -> dict[str, Any]:
        return {name: json.loads(default) for name, _, default in self._declarations if default}

    @property
    def _declarations(self) -> list[tuple[str, str, str]]:
        return [entry.partition("=") for entry in self.fields.get("parameters", "").replace(",", " ").split()]

    @cached_property
    def statements(self) -> list[str]:
        return [statement for statement in re.split(r";[ \t]*$", self.text, flags=re.MULTILINE) if statement.strip()]


def parse(path: Path, text: str) -> Query:
    header = _HEADER.match(text.lstrip("\n"))
    prose: list[str] = []
    fields: dict[str, str] = {}
    for comment in header[0].splitlines() if header else []:
        line = comment.strip().removeprefix("//").removeprefix(" ")
        if match := _FIELD.fullmatch(line):
            fields[match[1].lower()] = match[2]
        elif fields and line.startswith(" "):
            fields[next(reversed(fields))] += " " + line.strip()
        else:
            prose.append(line)
    paragraphs = "\n".join(prose).strip().split("\n\n")
    return Query(path, text, "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs), fields)


@cache
def load(name: str) -> Query:
    """The query at `cypher/<name>.cypher`."""
    path = CYPHER / f"{name}.cypher"
    return parse(path, path.read_text(encoding="utf-8"))


def in_folder(folder: str) -> list[Query]:
    return [load(f"{folder}/{path.stem}") for path in sorted((CYPHER / folder).glob("*.cypher"))]


@cache
def steps() -> dict[str, str]:
    """Where each step is, by its name. The steps of all formats share one list of names."""
    return {path.stem: f"{path.parts[-3]}/steps/{path.stem}" for path in sorted(CYPHER.glob("*/steps/*.cypher"))}


def steps_in_order(names: Iterable[str]) -> list[Query]:
    """These steps, each after the ones that it needs."""
    return list(dict.fromkeys(step for name in names for step in _with_needs(name)))


@cache
def _with_needs(name: str) -> tuple[Query, ...]:
    if name not in steps():
        raise PlangraphError(f"there is no step '{name}'; the steps are {', '.join(sorted(steps()))}")
    step = load(steps()[name])
    return *steps_in_order(step.needs), step
