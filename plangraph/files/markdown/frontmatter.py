"""The block between two `---` lines that opens a Markdown file."""

import re
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from plangraph.files.markdown.references import names_nothing
from plangraph.files.values import Record, as_list, as_text, as_word, to_json
from plangraph.model.errors import PlangraphError
from plangraph.model.plan import Plan

_RULE = re.compile(r"^[^\S\n]*+---[^\S\n]*+$\n?", re.MULTILINE)
KEY_START = re.compile(r"^(?=[\w\"'][^\n:]*:(?:\s|$))", re.MULTILINE)
_ID = re.compile(r"(?<![\w./-])(?:[\w./-]*[/-])?[0-9][\w./-]*+")
# Prose that wraps can open a line with the key too, but does not go on like a list of ids.
_LIST_OF_IDS = re.compile(rf"[\s\[\"'#-]*+{_ID.pattern}[\"']? *+(?:[,;\]#(\u2014\n]|- |(?:and )?{_ID.pattern})")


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
    front = split_frontmatter(text.lstrip())
    return read_fields(front.text, first_field_line(text)) if front else None


def first_field_line(text: str) -> int:
    """Blank lines can stand above the opening `---`."""
    return 2 + text.count("\n", 0, len(text) - len(text.lstrip()))


def read_fields(text: str, first_line: int = 1) -> dict[str, Field]:
    """A key that is not valid YAML, as is common, leaves the others readable. Of a repeated key, the last counts."""
    opening, *entries = KEY_START.split(text)
    lines = list(accumulate((part.count("\n") for part in (opening, *entries)), initial=first_line))[1:-1]
    # With keys on other lines, a quote or a bracket that was left open has swallowed some.
    if entries and (whole := mapping_in("".join(entries), lines[0])) and list(map(whole.line_of, whole)) == lines:
        return {key: Field(value, whole.line_of(key)) for key, value in whole.items()}
    fields: dict[str, Field] = {}
    for entry, line in zip(entries, lines, strict=True):
        if (parsed := mapping_in(entry, line)) is not None:
            found = {key: Field(value, line) for key, value in parsed.items()}
        else:
            key, _, rest = entry.partition(":")
            found = {key.strip("\"' "): Field(rest.strip(), line, is_valid=False)}
        for key, field in found.items():
            before = fields.get(key)
            fields[key] = field._replace(earlier=(*before.earlier, before.value)) if before else field
    return fields


def note_lost_links(plan: Plan, file: str, text: str, fields: Mapping[str, Field], key: str, id_form: str) -> None:
    """For a key that holds ids, which match `id_form`. Repeating or misplacing it is a fault only if that loses one."""
    own = {written: field for written, field in fields.items() if as_word(written) == key}
    for written, field in own.items():
        kept = _ids_in(field.value)
        earlier = (as_text(entry) for value in field.earlier for entry in as_list(value))
        if lost := [entry for entry in earlier if not (_ids_in(entry) <= kept or names_nothing(entry))]:
            plan.repeated_key(file, field.line, written, to_json(lost))
    read = _ids_in([id for field in own.values() for id in _ID.findall(as_text(field.value))])
    for line, written, value in _stray_keys(text, key):
        above = (field for field in fields.values() if field.line < line)
        holder = max(above, key=lambda field: field.line, default=None)
        # In valid YAML it may be a text's own label, or a nested record's own key.
        if holder and holder.is_valid and (written != key or (own and not isinstance(holder.value, str))):
            continue
        ids = [id for id in _ID.findall(value) if re.fullmatch(id_form, id.rpartition("/")[2].removesuffix(".md"))]
        if not _ids_in(ids) <= read:
            cause = f"'{written}' is not read here: it has to start its line, with a colon and a space after it"
            plan.cannot_read(file, line, cause, to_json(ids))


def _stray_keys(text: str, key: str) -> Iterator[tuple[int, str, str]]:
    """The line, spelling and value of each place where a slip in the YAML keeps this key from being one."""
    if (front := split_frontmatter(text.lstrip())) is None:
        return
    first_line = first_field_line(text)
    name = key.replace("_", "[ _-]")
    # After a dash and with no colon, the word is an entry of a list, such as a label.
    start = rf"^[ \t]*+(?:- (?={name}:))?[\"']?({name})\b[\"']? *+[:=;\uff1a]?"
    value = r"(?=(.*\n(?:[ \t]*+(?:[-\[].*|[^\s:]*)\n){0,100}+))"
    for match in re.finditer(start + value, front.text, re.IGNORECASE | re.MULTILINE):
        if not KEY_START.match(front.text, match.start()) and _LIST_OF_IDS.match(match[2]):
            yield first_line + front.text.count("\n", 0, match.start()), match[1], match[2]


def _ids_in(value: Any) -> set[str]:
    """In a form in which `03` equals `3`."""
    return {id.strip().casefold().lstrip("0") for entry in as_list(value) for id in as_text(entry).split(",")}


def mapping_in(text: str, first_line: int = 1) -> Record | None:
    from plangraph.files.yaml_text import parse_yaml

    try:
        value = parse_yaml(text, "", first_line).value
    except PlangraphError:
        return None
    return value if isinstance(value, Record) else None
