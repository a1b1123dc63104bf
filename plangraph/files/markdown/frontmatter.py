"""The block between two `---` lines that opens a Markdown file."""

import re
from itertools import accumulate
from typing import Any, NamedTuple

from plangraph.files.markdown.references import names_nothing
from plangraph.files.values import Record, as_list, as_text, to_json
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan

_RULE = re.compile(r"^[^\S\n]*+---[^\S\n]*+$\n?", re.MULTILINE)
_KEY = re.compile(r"^(?=[\w\"'][^\n:]*:(?:\s|$))", re.MULTILINE)


class Frontmatter(NamedTuple):
    text: str
    """It starts on line 2."""
    body: str


def opens_frontmatter(text: str) -> bool:
    return _RULE.match(text) is not None


def split_frontmatter(text: str) -> Frontmatter | None:
    """None when the first line opens no block, or no later one closes it."""
    if (opening := _RULE.match(text)) is None or (closing := _RULE.search(text, opening.end())) is None:
        return None
    return Frontmatter(text[opening.end() : closing.start()], text[closing.end() :])


class Field(NamedTuple):
    value: Any
    line: int
    is_valid: bool = True
    """If not, the value is the text after the colon."""
    earlier: tuple[Any, ...] = ()
    """The values that it replaces, if its key is repeated."""


def read_frontmatter(text: str) -> dict[str, Field] | None:
    front = split_frontmatter(start := text.lstrip())
    return read_fields(front.text, 2 + text.count("\n", 0, len(text) - len(start))) if front else None


def read_fields(text: str, first_line: int = 1) -> dict[str, Field]:
    """A key that is not valid YAML, as is common, leaves the others readable. Of a repeated key, the last counts."""
    opening, *entries = _KEY.split(text)
    lines = list(accumulate((part.count("\n") for part in (opening, *entries)), initial=first_line))[1:-1]
    # With keys on other lines, a quote or a bracket that was left open has swallowed some.
    if entries and (whole := _mapping("".join(entries), lines[0])) and list(map(whole.line_of, whole)) == lines:
        return {key: Field(value, whole.line_of(key)) for key, value in whole.items()}
    fields: dict[str, Field] = {}
    for entry, line in zip(entries, lines, strict=True):
        if (parsed := _mapping(entry, line)) is not None:
            found = {key: Field(value, line) for key, value in parsed.items()}
        else:
            key, _, rest = entry.partition(":")
            found = {key.strip("\"' "): Field(rest.strip(), line, is_valid=False)}
        for key, field in found.items():
            before = fields.get(key)
            fields[key] = field._replace(earlier=(*before.earlier, before.value)) if before else field
    return fields


def note_lost_links(plan: Plan, file: str, key: str, field: Field) -> None:
    """For a key that holds ids. Repeating it is a fault only if that loses one."""
    kept = _ids_in(field.value)
    earlier = (as_text(entry) for value in field.earlier for entry in as_list(value))
    if lost := [text for text in earlier if not (_ids_in(text) <= kept or names_nothing(text))]:
        plan.repeated_key(file, field.line, key, to_json(lost))


def _ids_in(value: Any) -> set[str]:
    """In a form in which `03` equals `3`."""
    return {id.strip().casefold().lstrip("0") for entry in as_list(value) for id in as_text(entry).split(",")}


def _mapping(text: str, first_line: int) -> Record | None:
    from plangraph.files.yaml_text import parse_yaml

    try:
        value = parse_yaml(text, "", first_line).value
    except PlangraphError:
        return None
    return value if isinstance(value, Record) else None
