"""The links in the fields of a task that the front matter lists."""

import re

from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import FINISHED_WORD, names_nothing, without_asides
from plangraph.files.records import ids_under
from plangraph.files.values import Record, is_date
from plangraph.model.link_words import Meaning, is_loose, meaning_of
from plangraph.model.plan import LINK_MEANINGS, Item, Link, Plan, Ref
from plangraph.model.unread import KnownKeys

_SPELLINGS: dict[str, Meaning] = {"dependencies": "depends_on", "blocks": "blocks", "parent": "parent"}
# To YAML, an entry that is indented too far is more of the one above: `a - b`.
_SEPARATOR = re.compile(r" - |,? and |[,;] ?")
_FINISHED = re.compile(rf" {FINISHED_WORD}$", re.IGNORECASE)


def read_listed_links(plan: Plan, item: Item, task: Record, names: Names) -> None:
    for key in (keys := link_keys(task)):
        kind, backwards = LINK_MEANINGS[meaning := meaning_of(key)]
        for text, line in ids_under(task, key, item.id, item.file, plan):
            if names_nothing(text) and not names.item(text):
                continue
            others = _ids_in(text, item, names)
            for other in map(Ref, others):
                start, end = (other, item.ref) if backwards else (item.ref, other)
                plan.link(Link(start, kind, end, str(meaning), item.file, line))
            is_read = others and (" " not in text or {*others, item.id}.issuperset(names.mentioned(text, item)))
            if not is_read and meaning == "depends_on":
                plan.unread_dependency(item, text, line)
            elif not is_read:
                plan.unread_lines(f"an entry of '{key}' in {item.id}", item.file, [line])
    own = {"id", "title", "name", "status", "wave", "files", *keys, *item.nested}
    plan.check_keys(item, KnownKeys(own, _SPELLINGS), task)


def link_keys(task: Record) -> list[str]:
    """`blocks: true` is a flag, and a loose word such as `before` often holds a date."""
    keys = (key for key in task if meaning_of(key) in _SPELLINGS.values() and not is_loose(key))
    return [key for key in keys if not isinstance(task[key], bool)]


def _ids_in(text: str, holder: Item, names: Names) -> list[str]:
    """One word is an id even if no item has it. At the start of prose, only an id with a number is meant."""
    if id := names.item(text):
        return [id]
    if is_date(text):
        return []
    if all(words := list(map(names.item, _FINISHED.sub("", text).split()))):
        return list(filter(None, words))
    parts = list(filter(None, _SEPARATOR.split(without_asides(text))))
    if any(" " in part for part in parts):
        return [id for id in names.in_value(text, holder) if key_of(id).number]
    return [names.item(part) or part for part in parts]
