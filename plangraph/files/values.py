"""Parsed values, and the lenient readings of them that all formats share."""

import json
import math
import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple, Self

import orjson

from plangraph.model import limits

LINK_STARTS = ("from", "source")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:T.*)?")
_INDENTED = orjson.OPT_PASSTHROUGH_DATETIME | orjson.OPT_INDENT_2
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode


class Record(dict[str, Any]):
    """A JSON object or YAML mapping that knows where it stands in its file."""

    __slots__ = ("line",)
    line: int

    def line_of(self, key: str) -> int:
        return self.line

    def entry_lines(self, key: str) -> list[int]:
        """The lines of the list under `key`, as far as they are known."""
        return []

    def entries(self, key: str) -> list[tuple[Any, int]]:
        """The list under `key`, each entry with its line. A single value is a list of one."""
        values = as_list(self.get(key))
        lines = self.entry_lines(key) if values else []
        if len(lines) != len(values):
            lines = [self.line_of(key)] * len(values)
        return [(v, v.line if isinstance(v, Record) else line) for v, line in zip(values, lines, strict=True)]


class RepeatedKey(NamedTuple):
    key: str
    line: int
    lost: Any
    """The earlier value, which the later one replaced."""


class Document(NamedTuple):
    value: Any
    repeated_keys: list[RepeatedKey]


class WrittenNumber(float):
    """A decimal that remembers its spelling: as an id, 5.10 is not 5.1."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = text
        return number

    def __getnewargs__(self) -> tuple[str]:  # type: ignore[override]
        return (self.text,)


def decimal(text: str) -> WrittenNumber | str:
    number = WrittenNumber(text)
    return number if math.isfinite(number) else text


def as_text(value: Any) -> str:
    """Any value as trimmed text in one Unicode form; nothing is the empty string."""
    if isinstance(value, str):
        return value.strip() if value.isascii() else unicodedata.normalize("NFC", encodable(value)).strip()
    if value is None:
        return ""
    return str(value) if type(value) is int else to_json(value)


def as_id(value: Any) -> str | None:
    """Text or a number as an id, or None for what cannot be one."""
    if type(value) is str and value.isascii():
        return value.strip() or None
    return None if isinstance(value, (list, dict)) else as_text(value) or None


def as_word(value: Any) -> str:
    """A status or a type in the form in which it is compared: `In Progress` and `in-progress` are `in_progress`."""
    return _word(value if isinstance(value, str) else as_text(value))


@lru_cache(maxsize=1024)
def _word(text: str) -> str:
    return "_".join(in_plain_letters(as_text(text)).lower().replace("-", " ").replace("_", " ").split())


def in_plain_letters(text: str) -> str:
    """Full-width letters and ligatures, as the letters that they stand for."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text)


def is_date(text: str) -> bool:
    return _DATE.fullmatch(text) is not None


def as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    if isinstance(value, tuple):
        return list(value)
    return [] if value is None or value == "" else [value]


def encodable(text: str) -> str:
    """Half of a surrogate pair is legal in JSON but not in UTF-8, so it becomes its escape."""
    return text if text.isascii() else text.encode("utf-8", "backslashreplace").decode()


def describe(value: Any) -> str:
    """What kind of value this is, for a message."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true or false"
    kinds: dict[type, str] = {str: "text" if value else "empty text", list: "a list", dict: "an object"}
    return next((name for kind, name in kinds.items() if isinstance(value, kind)), "a number")


def has_too_many_items(value: Any) -> bool:
    """Whether this is a list with more objects that have an id than a plan may have items. Links do not count."""
    if not isinstance(value, list) or len(value) <= limits.ITEMS:
        return False
    items = (entry for entry in value if isinstance(entry, dict) and "id" in entry)
    return sum(entry.keys().isdisjoint(LINK_STARTS) for entry in items) > limits.ITEMS


def is_too_deep(value: Any) -> bool:
    holders = (dict, list)
    layer: list[Any] = [value] if isinstance(value, holders) else []
    for _ in range(limits.NESTING):
        layer = [
            inner
            for outer in layer
            for inner in (outer if type(outer) is list else outer.values())
            if isinstance(inner, holders)
        ]
    return bool(layer)


def to_json(value: Any, *, indented: bool = False) -> str:
    """JSON in which each number is spelled as it was read."""
    # orjson is ten times as quick, but refuses half a surrogate pair, a huge integer and a key that is no text.
    try:
        return orjson.dumps(value, _as_written, _INDENTED if indented else orjson.OPT_PASSTHROUGH_DATETIME).decode()
    except orjson.JSONEncodeError:
        return encodable(_render(value, "\n", "  ") if indented else _render(value, "", ""))


def _as_written(value: Any) -> Any:
    if isinstance(value, Mapping | tuple):
        return list(value) if isinstance(value, tuple) else dict(value)
    return orjson.Fragment(_render(value, "", ""))


def _render(value: Any, margin: str, step: str) -> str:
    if isinstance(value, WrittenNumber):
        return value.text
    inner = margin + step
    if value and isinstance(value, Mapping):
        colon = ": " if margin else ":"
        fields = (inner + _encode(key) + colon + _render(entry, inner, step) for key, entry in value.items())
        return "{" + ",".join(fields) + margin + "}"
    if value and isinstance(value, list | tuple):
        return "[" + ",".join(inner + _render(entry, inner, step) for entry in value) + margin + "]"
    return _encode(value)
