"""Front matter that lists tasks. It is found in the text, so that a list that is not valid YAML counts too."""

import re

from plangraph.files.markdown.frontmatter import KEY_START, first_field_line, mapping_in, split_frontmatter
from plangraph.files.values import Record, as_list, to_json
from plangraph.model.errors import PlangraphError
from plangraph.model.link_words import meaning_of
from plangraph.model.plan import Plan

TASK_KEY = re.compile("todos|tasks|subtasks|steps", re.IGNORECASE)
_BEFORE_KEY = r"""(?:^[ \t-]++|[{,] *+)["']?"""
_LIST = re.compile(rf"""(?im)(?:^["']?|{_BEFORE_KEY})(?:{TASK_KEY.pattern})["']? *+(?::|$)""")
_INNER_ID = re.compile(rf"""(?m){_BEFORE_KEY}id["']? *+:""")
_INNER_KEY = re.compile(r"""^[ \t-]++["']?(\w++)["']? *+:""", re.MULTILINE)
_QUOTES = "; check the indentation, and put quotes around text that holds ': '"


def lists_tasks(text: str) -> bool:
    return any(map(_is_task_list, _fields(text)))


def front_record(text: str, file: str, plan: Plan) -> Record | None:
    """Front matter is often not valid YAML. That is a fault only where it could hide tasks or their links."""
    from plangraph.files.yaml_text import parse_yaml

    fields, first_line = _fields(text), first_field_line(text)
    is_list, kept = any(map(_is_task_list, fields)), "".join(map(_blank_if_harmless, fields))
    try:
        front, repeated = parse_yaml(kept, file, first_line)
    except PlangraphError as error:
        if is_list:
            plan.cannot_read(file, error.line or first_line, error.cause + _QUOTES * ("mapping values" in error.cause))
        return None
    lines = kept.split("\n")
    for key, line, lost in repeated if is_list else ():
        is_inner = not lines[line - first_line].startswith(key)
        if is_inner or any(isinstance(entry, Record) for entry in as_list(lost)):
            plan.repeated_key(file, line, key, to_json(lost))
    return front if isinstance(front, Record) else None


def inner_dependency_lines(text: str) -> set[int]:
    """The indented lines of the front matter that look like a dependency, however YAML takes them."""
    lines = enumerate("".join(_fields(text)).split("\n"), first_field_line(text))
    keys = ((number, key) for number, line in lines if (key := _INNER_KEY.match(line)) and not line.endswith("[]"))
    return {number for number, key in keys if meaning_of(key[1]) == "depends_on"}


def _fields(text: str) -> list[str]:
    front = split_frontmatter(text.lstrip())
    return KEY_START.split(front.text) if front else []


def _is_task_list(field: str) -> bool:
    return bool(_LIST.search(field) and _INNER_ID.search(field))


def _blank_if_harmless(field: str) -> str:
    """A line that has lost its indentation starts a field, which then holds the rest of the list."""
    holds_tasks = _is_task_list(field) or any(key == "id" or meaning_of(key) for key in _INNER_KEY.findall(field))
    return field if holds_tasks or mapping_in(field) is not None else "\n" * field.count("\n")
