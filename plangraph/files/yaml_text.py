"""YAML with lines, read as the JSON that it stands for.

Values are built here from the parser's events. PyYAML's own builder would turn the ids `no`, `1.10` and `007` into
other values, keep quiet about a repeated key, and follow any depth of nesting and any number of aliases.
"""

import re
from dataclasses import dataclass
from typing import Any

import yaml

from plangraph.files.text import CONFLICT_MARKER, FENCE, FENCED
from plangraph.files.values import (
    Document,
    Record,
    RepeatedKey,
    WrittenNumber,
    as_list,
    as_text,
    decimal,
    has_too_many_items,
)
from plangraph.model import limits
from plangraph.model.errors import PlangraphError

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in {"null": None, "true": True, "false": False}.items()
    for spelling in (word, word.title(), word.upper())
}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,100})(\.[0-9]+)?([eE][+-]?[0-9]+)?")
_MERGE = "<<"


class _YamlRecord(Record):
    __slots__ = ("key_lines", "list_lines")
    key_lines: dict[str, int]
    list_lines: dict[str, list[int]]

    def line_of(self, key: str) -> int:
        return self.key_lines.get(key, self.line)

    def entry_lines(self, key: str) -> list[int]:
        return self.list_lines.get(key, [])


@dataclass(slots=True)
class _YamlNode:
    value: Any
    line: int
    anchor: str | None = None
    # As if every alias were written out, since that is how the value is stored.
    size: int = 1
    depth: int = 0
    entry_lines: list[int] | None = None
    pending_key: "_YamlNode | None" = None


def parse_yaml(text: str, file: str, first_line: int = 1) -> Document:
    # Each value takes a line, a comma or a bracket. Text can hold those too, but no plan has ten million.
    if len(text) > limits.VALUES and sum(map(text.count, "\n,[{")) > limits.VALUES:
        raise PlangraphError(limits.TOO_MANY_VALUES, file, first_line)
    builder = _Builder(file)
    try:
        for event in yaml.parse(text, Loader=_LOADER):
            builder.add(event, first_line + (event.start_mark.line if event.start_mark else 0))
    except yaml.YAMLError as error:
        if marker := CONFLICT_MARKER.search(text):
            line = first_line + text.count("\n", 0, marker.start())
            raise PlangraphError("a merge conflict marker stands here", file, line) from error
        for slip, cause in (FENCE, FENCED), (":\N{NO-BREAK SPACE}", "a no-break space follows the colon"):
            if (position := text.find(slip)) >= 0 and (slip != FENCE or not text[:position].strip()):
                raise PlangraphError(cause, file, first_line + text.count("\n", 0, position)) from error
        at = mark.line if (mark := getattr(error, "problem_mark", None)) else None
        if isinstance(error, yaml.reader.ReaderError):
            at = text.partition(chr(error.character))[0].count("\n")
        problem = getattr(error, "problem", None) or getattr(error, "reason", "it cannot be parsed")
        cause = limits.TOO_DEEP if "nesting depth" in str(problem) else f"this is not valid YAML: {problem}"
        raise PlangraphError(cause, file, None if at is None else first_line + at) from error
    return Document(builder.document, builder.repeated_keys)


def to_yaml(value: Any, *, in_one_line: bool = False, escapes: bool = False) -> str:
    """YAML that `parse_yaml` reads back as the same value. With `escapes`, it is all ASCII."""
    width = 1 << 30 if in_one_line else 120
    return yaml.dump(
        value, Dumper=_Dumper, sort_keys=False, allow_unicode=not escapes, width=width, default_flow_style=in_one_line
    )


class _Dumper(yaml.SafeDumper):
    def represent_data(self, data: Any) -> yaml.Node:
        if isinstance(data, WrittenNumber):
            return yaml.ScalarNode(self.resolve(yaml.ScalarNode, data.text, (True, False)), data.text)
        if isinstance(data, str) and not data.replace("\t", "").isprintable():
            return self.represent_scalar("tag:yaml.org,2002:str", data, style='"')
        if isinstance(data, str) and _plain(data) is not data:
            return self.represent_scalar("tag:yaml.org,2002:str", data, style="'")
        return super().represent_data(dict(data) if isinstance(data, dict) else data)

    def ignore_aliases(self, data: Any) -> bool:
        return True


class _Builder:
    def __init__(self, file: str) -> None:
        self.file = file
        self.document: Any = None
        self.repeated_keys: list[RepeatedKey] = []
        self.enclosing: list[_YamlNode] = []
        self.anchors: dict[str, _YamlNode] = {}
        self.aliased = 0

    def add(self, event: yaml.Event, line: int) -> None:
        if isinstance(event, yaml.ScalarEvent):
            value = _plain(event.value) if event.implicit[0] else event.value
            self._finish(_YamlNode(value, line, event.anchor, size=1 + len(event.value) // 100))
        elif isinstance(event, yaml.MappingStartEvent):
            record = _YamlRecord()
            record.line, record.key_lines, record.list_lines = line, {}, {}
            self._open(_YamlNode(record, line, event.anchor, depth=1))
        elif isinstance(event, yaml.SequenceStartEvent):
            self._open(_YamlNode([], line, event.anchor, depth=1, entry_lines=[]))
        elif isinstance(event, yaml.CollectionEndEvent):
            self._finish(self.enclosing.pop())
        elif isinstance(event, yaml.AliasEvent):
            self._finish(self._aliased(event.anchor or "", line))

    def _open(self, node: _YamlNode) -> None:
        self._refuse_depth(node)
        self.enclosing.append(node)

    def _refuse_depth(self, node: _YamlNode) -> None:
        if len(self.enclosing) + node.depth > limits.NESTING:
            raise PlangraphError(limits.TOO_DEEP, self.file, node.line)

    def _aliased(self, anchor: str, line: int) -> _YamlNode:
        if (original := self.anchors.get(anchor)) is None:
            raise PlangraphError(f"the alias *{anchor} has no finished anchor before it", self.file, line)
        self.aliased += original.size
        if self.aliased > limits.ALIASED_VALUES:
            cause = f"aliases stand for more than {limits.ALIASED_VALUES:,} values, which is the limit"
            raise PlangraphError(cause, self.file, line)
        node = _YamlNode(original.value, line, size=original.size, depth=original.depth)
        self._refuse_depth(node)
        return node

    def _finish(self, node: _YamlNode) -> None:
        if node.anchor:
            self.anchors[node.anchor] = node
        if not self.enclosing:
            if self.document is not None and node.value is not None:
                raise PlangraphError("a second YAML document starts here; a plan is one", self.file, node.line)
            self.document = self.document if node.value is None else node.value
            return
        parent = self.enclosing[-1]
        parent.size += node.size
        parent.depth = max(parent.depth, node.depth + 1)
        if parent.entry_lines is not None:
            parent.value.append(node.value)
            parent.entry_lines.append(node.line)
            if len(parent.value) == limits.ITEMS + 1 and has_too_many_items(parent.value):
                raise PlangraphError(limits.TOO_MANY_ITEMS, self.file)
        elif parent.pending_key is None:
            parent.pending_key = node
        else:
            self._set(parent.value, parent.pending_key, node)
            parent.pending_key = None

    def _set(self, record: _YamlRecord, key_node: _YamlNode, node: _YamlNode) -> None:
        key = key_node.value if isinstance(key_node.value, str) else as_text(key_node.value)
        if key == _MERGE and all(isinstance(merged, dict) for merged in as_list(node.value)):
            for merged in as_list(node.value):
                record.update({name: value for name, value in merged.items() if name not in record})
            return
        if key in record.key_lines:
            self.repeated_keys.append(RepeatedKey(key, key_node.line, record[key]))
        record[key] = node.value
        record.key_lines[key] = key_node.line
        if node.entry_lines:
            record.list_lines[key] = node.entry_lines


def _plain(text: str) -> Any:
    """An unquoted scalar is text unless JSON would take the same spelling as something else."""
    if text in _WORDS:
        return _WORDS[text]
    if number := _NUMBER.fullmatch(text):
        return decimal(text) if number[1] or number[2] else int(text)
    return text
