"""JSON with lines.

The standard decoder is quick but tells no positions. It finishes objects in the order of their closing braces, so one
more pass over the braces gives each object its place.
"""

import json
import re
from collections import Counter
from functools import lru_cache
from typing import Any

from plangraph.files.text import CONFLICT_MARKER, FENCE, FENCED
from plangraph.files.values import Document, Record, RepeatedKey, decimal, has_too_many_items, is_too_deep
from plangraph.model import limits
from plangraph.model.errors import PlangraphError

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_UP_TO_A_BRACE = re.compile(rf'(?:[^"{{}}]++|{_STRING})*+[{{}}]')
_LIST_ENTRY = re.compile(rf"\s*+[\[,]\s*+({_STRING}|[^\s,\[\]{{}}]++)")


class _JsonRecord(Record):
    # A stretch is (start, end, first line) of the text that is this object's own, between the objects inside it.
    __slots__ = ("stretches", "text")
    stretches: tuple[tuple[int, int, int], ...]
    text: str

    def line_of(self, key: str) -> int:
        return self._find(key)[1]

    def entry_lines(self, key: str) -> list[int]:
        position, line = self._find(key)
        lines: list[int] = []
        counted = position
        while position and (entry := _LIST_ENTRY.match(self.text, position)) and len(lines) < len(self[key]):
            line += self.text.count("\n", counted, entry.start(1))
            lines.append(line)
            counted, position = entry.span(1)
        return lines

    def entries(self, key: str) -> list[tuple[Any, int]]:
        value = self.get(key)
        if value is None or value == "" or isinstance(value, list):
            return super().entries(key)
        return [(value, self.line_of(key))]

    def _find(self, key: str) -> tuple[int, int]:
        """Where the key's value starts (0 when that is not known), and the key's line."""
        pattern = _key_pattern(key)
        for start, end, line in self.stretches:
            if match := pattern.search(self.text, start, end):
                return match.end(), line + self.text.count("\n", start, match.start())
        return 0, self.line


@lru_cache(maxsize=256)
def _key_pattern(key: str) -> re.Pattern[str]:
    return re.compile(re.escape(json.dumps(key, ensure_ascii=False)) + r"\s*:")


class _RecordMaker:
    """The decoder's hook. As a method of the parser it would make a cycle, which a command never collects."""

    def __init__(self, file: str) -> None:
        self.records: list[_JsonRecord] = []
        self.repeats: list[tuple[_JsonRecord, str, Any]] = []
        self._file = file
        self._texts: dict[str, str] = {}
        """One copy of each. Repeated keys and words would take half of a large plan's memory."""

    def make(self, pairs: list[tuple[str, Any]]) -> Record:
        record, shared = _JsonRecord(), self._texts.setdefault
        for key, value in pairs:
            record[shared(key, key)] = shared(value, value) if type(value) is str else value
        self.records.append(record)
        if len(self.records) > limits.ITEMS and any(map(has_too_many_items, record.values())):
            raise PlangraphError(limits.TOO_MANY_ITEMS, self._file)
        if len(record) < len(pairs):
            left = Counter(key for key, _ in pairs)
            for key, value in pairs:
                left[key] -= 1
                if left[key]:
                    self.repeats.append((record, key, value))
        return record


class JsonParser:
    """For the texts of one file, one after another. Making a decoder takes as long as decoding a line."""

    def __init__(self, file: str) -> None:
        self._file, self._maker = file, _RecordMaker(file)
        self._decoder = json.JSONDecoder(object_pairs_hook=self._maker.make, parse_float=decimal, parse_constant=str)

    def parse(self, text: str, first_line: int = 1) -> Document:
        file, records, repeats = self._file, self._maker.records, self._maker.repeats
        if len(text) > limits.VALUES and _has_too_many_values(text):
            raise PlangraphError(limits.TOO_MANY_VALUES, file, first_line)
        try:
            value = self._decoder.decode(text)
        except json.JSONDecodeError as error:
            raise PlangraphError(_explain(error), file, first_line + error.lineno - 1) from error
        except RecursionError as error:
            raise PlangraphError(limits.TOO_DEEP, file, first_line) from error
        except ValueError as error:
            raise PlangraphError("a number has too many digits", file, first_line) from error
        finally:
            self._maker.records, self._maker.repeats = [], []
        if text.count("[") + len(records) > limits.NESTING and is_too_deep(value):
            raise PlangraphError(limits.TOO_DEEP, file, first_line)
        _place(records, text, first_line)
        return Document(value, [RepeatedKey(key, record.line_of(key), lost) for record, key, lost in repeats])


def parse_json(text: str, file: str, first_line: int = 1) -> Document:
    return JsonParser(file).parse(text, first_line)


def parse_strict_json(text: str, file: str, first_line: int = 1) -> Any:
    """The value, for input in which a repeated key is an error rather than a finding."""
    document = parse_json(text, file, first_line)
    for key, line, _ in document.repeated_keys:
        raise PlangraphError(f"the key '{key}' is repeated", file, line)
    return document.value


def _place(records: list[_JsonRecord], text: str, line: int) -> None:
    if "\n" not in text:
        for record in records:
            record.line, record.text, record.stretches = line, "", ()
        return
    enclosing: list[list[tuple[int, int, int]]] = [[]]
    start = closed = 0
    while closed < len(records) and (match := _UP_TO_A_BRACE.match(text, start)):
        end = match.end()
        enclosing[-1].append((start, end, line))
        line += text.count("\n", start, end)
        if text[end - 1] == "{":
            enclosing.append([])
        else:
            record = records[closed]
            record.text, record.stretches = text, tuple(enclosing.pop())
            record.line = record.stretches[0][2]
            closed += 1
        start = end


def _has_too_many_values(text: str) -> bool:
    """Told from the punctuation, before the values take thirty times the text's memory."""
    marks = sum(map(text.count, ",[{"))
    for string in re.finditer(_STRING, text) if marks > limits.VALUES else ():
        marks -= sum(map(string[0].count, ",[{"))
    return marks > limits.VALUES


def _explain(error: json.JSONDecodeError) -> str:
    text, position = error.doc, error.pos
    if CONFLICT_MARKER.match(text, position):
        return "a merge conflict marker stands here"
    if text.startswith("\ufeff", position):
        return "a byte-order mark stands here"
    if text.startswith(FENCE, position):
        return FENCED
    if not text[position:].strip() or (error.msg.startswith("Unterminated") and "\n" not in text[position:]):
        return "the JSON is cut off"
    if text.startswith(("//", "/*", "#"), position):
        return "JSON allows no comments"
    if "trailing comma" in error.msg or (text[position] in "]}" and text[:position].rstrip().endswith(",")):
        return "JSON allows no comma before a closing bracket"
    return f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at column {error.colno}"
