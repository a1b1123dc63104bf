"""The files that a reader is given."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from plangraph.files.disk import Contents, Disk
from plangraph.files.json_text import JsonParser, parse_json
from plangraph.files.overlay import Overlay
from plangraph.files.text import CONFLICT_MARKER, NOT_UTF8, UNDECODED, TextFile, decode
from plangraph.files.values import LINK_STARTS, Document, Record, describe, to_json
from plangraph.model import limits
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan

STANDARD_INPUT = "<stdin>"
"""The name of a file that is not on disk."""
YAML_SUFFIXES = (".yaml", ".yml")
_LINK = re.compile("|".join(f'"{key}"' for key in LINK_STARTS))


class Source(Overlay):
    """The files at the path that the user gave, as text and as documents. A document is parsed only once."""

    def __init__(self, path: Path, changes: Contents | None = None, disk: Disk | None = None) -> None:
        super().__init__(path, changes, disk)
        self._documents: dict[str, Document | PlangraphError] = {}
        self._last_text: tuple[Path, TextFile] | None = None

    def forget(self) -> None:
        """Take the files as they are from now on."""
        if self.disk.seen:
            self.disk.seen.clear()
        Source.__init__(self, self.path, self.changes, Disk(self.disk.seen))

    def drop_documents(self) -> None:
        """Free what was parsed, unless this is the source of an edit, which reads the files several times."""
        if self.disk.seen is None:
            self._documents, self._last_text = {}, None

    def changed(self, changes: Contents) -> "Source":
        """The files as they were seen, with these changes. The others are not parsed again."""
        other = Source(self.path, changes, Disk(self.disk.seen))
        stale = {str(path) for path in (*self.changes, *changes)}
        other._documents = {name: parsed for name, parsed in self._documents.items() if name not in stale}
        return other

    @contextmanager
    def reading(self, plan: Plan) -> Iterator[None]:
        """Around a reader's work, to note in the plan what it depends on. Detection's search is no part of that."""
        self.disk.asked.clear()
        try:
            yield
        finally:
            # A reader may have taken it for one damaged file, which is a finding that a baseline could accept.
            if self.disk.journal_error:
                raise self.disk.journal_error
        # A file that detection parsed is not asked for again.
        plan.inputs = [
            (method, self.name_of(path), pattern, answer)
            for (method, path, pattern), answer in self.disk.answers.items()
            if method == "data" or (method != "modified" and (method, path, pattern) in self.disk.asked)
        ]

    def text_file(self, path: Path) -> TextFile:
        """Also of a file that is damaged. The last one is kept, since a reader often looks at it first."""
        if self._last_text is None or self._last_text[0] != path:
            self._last_text = path, TextFile(self.data(path))
        return self._last_text[1]

    def text(self, path: Path) -> str:
        return decode(self.data(path), self.name_of(path))

    def peek(self, path: Path) -> Any:
        """A JSON or YAML file's value, or None when it has none. For detection, which must not fail."""
        parsed = self._parsed(path)
        return parsed.value if isinstance(parsed, Document) else None

    def problem(self, path: Path) -> PlangraphError | None:
        parsed = self._parsed(path)
        return parsed if isinstance(parsed, PlangraphError) else None

    def document(self, path: Path, plan: Plan) -> Any:
        """A JSON or YAML file's value. Raises when the file cannot be parsed."""
        parsed = self._parsed(path)
        if isinstance(parsed, PlangraphError):
            raise parsed
        return value_of(parsed, self.name_of(path), plan)

    def record(self, path: Path, plan: Plan) -> Record | None:
        """The object in one file of many. When that file is damaged, the plan notes it and the rest is still read."""
        try:
            value = self.document(path, plan)
        except PlangraphError as error:
            plan.cannot_read(self.name_of(path), error.line or 1, error.cause)
            return None
        return expect_record(value, "the file", self.name_of(path), 1, plan)

    def json_lines(self, path: Path, plan: Plan) -> Iterator[Record]:
        """The objects of a file that has one on each line. The plan notes each damaged line."""
        parser = JsonParser(file := self.name_of(path))
        whole = self.text_file(path).text
        if _is_one_list(whole):
            plan.cannot_read(file, 1, "the file is one JSON list; write one object on each line")
            return
        if _has_too_many_items(lines := whole.split("\n")):
            raise PlangraphError(limits.TOO_MANY_ITEMS, file)
        for number, line in enumerate(lines, 1):
            # Joining files leaves their byte-order marks in the middle.
            if not (text := line.strip().lstrip("\ufeff")):
                continue
            if CONFLICT_MARKER.match(text):
                plan.cannot_read(file, number, "a merge conflict marker stands here", text)
            elif not text.isascii() and UNDECODED.search(text):
                plan.cannot_read(file, number, NOT_UTF8, text)
            else:
                try:
                    value = value_of(parser.parse(text, number), file, plan)
                except PlangraphError as error:
                    plan.cannot_read(file, number, error.cause, text)
                    continue
                if (record := expect_record(value, "the line", file, number, plan)) is not None:
                    yield record

    def _parsed(self, path: Path) -> Document | PlangraphError:
        if (parsed := self._documents.get(name := str(path))) is None:
            try:
                parsed = self._parse(path)
            except PlangraphError as error:
                parsed = error
            self._documents[name] = parsed
        return parsed

    def _parse(self, path: Path) -> Document:
        text, file, suffix = self.text(path), self.name_of(path), path.suffix.lower()
        if not text or text.isspace():
            raise PlangraphError("the file is empty", file)
        if suffix == ".json" or (suffix not in YAML_SUFFIXES and text.lstrip()[0] in "{["):
            return parse_json(text, file)
        from plangraph.files.yaml_text import parse_yaml

        return parse_yaml(text, file)


def _has_too_many_items(lines: list[str]) -> bool:
    """Told from the text, because parsing that many lines takes seconds."""
    if len(lines) <= limits.ITEMS:
        return False
    return sum('"id"' in line and not _LINK.search(line) for line in lines) > limits.ITEMS


def _is_one_list(text: str) -> bool:
    try:
        return text.lstrip().startswith("[") and isinstance(parse_json(text, "").value, list)
    except PlangraphError:
        return False


def value_of(document: Document, file: str, plan: Plan) -> Any:
    """A document's value. A repeated key hides its earlier value, so the plan notes each."""
    for key, line, lost in document.repeated_keys:
        plan.repeated_key(file, line, key, to_json(lost))
    return document.value


def expect_record(value: Any, what: str, file: str, line: int, plan: Plan, advice: str | None = None) -> Record | None:
    if isinstance(value, Record):
        return value
    plan.cannot_read(file, line, f"{what} is {describe(value)}, where an object belongs", to_json(value), advice)
    return None
