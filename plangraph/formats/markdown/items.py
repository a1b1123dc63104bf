"""From entries to items, with the links and files that their labels or cells state."""

import re
from collections.abc import Mapping, Sequence

from plangraph.files.markdown.columns import paths_in, wave_of
from plangraph.files.markdown.lines import plain
from plangraph.files.markdown.names import Key, Names, key_of
from plangraph.files.markdown.references import names_nothing, without_asides
from plangraph.formats.markdown.entry import Entry, as_references, state_from
from plangraph.formats.markdown.listed_tasks import list_keys
from plangraph.model.plan import CONTAINS, DEPENDS_ON, LINK_MEANINGS, Item, Link, Plan, Ref

_LABEL_AGAIN = re.compile(r"^(?:depends on|blocked by|requires):? ", re.IGNORECASE)
_SEPARATOR = re.compile(r",? and | ?[,;&+] ?")


def add_items(plan: Plan, file: str, entries: list[Entry], only_listed: Sequence[Entry] = ()) -> Names:
    """Returns the names of the headings or rows. The text's `2` means one of those, even if the list has a task `2`."""
    items = [(_add(plan, file, entry), entry) for entry in (*only_listed, *entries) if entry.id]
    plan.unread_lines("a row with no id", file, [entry.line for entry in entries if not entry.id])
    names = Names(plan.items[len(only_listed) :], *{entry.lead for entry in entries})
    listed = {key_of(task.id): task.id for task in only_listed}
    for item, entry in items:
        for meaning, line, value in entry.values:
            if meaning == "files":
                for path in paths_in(value):
                    plan.writes(item, path, line)
            elif meaning in ("depends_on", "parent"):
                text, (kind, backwards) = as_references(value), LINK_MEANINGS[meaning]
                text = _LABEL_AGAIN.sub("", text)
                others = [] if names_nothing(text) else [Ref(id) for id in _ids_in(text, item, names, listed)]
                for other in others:
                    start, end = (other, item.ref) if backwards else (item.ref, other)
                    plan.link(Link(start, kind, end, meaning, file, line))
                if kind == DEPENDS_ON and not others and not names_nothing(text):
                    plan.unread_dependency(item, text, line)
    return names


def _ids_in(text: str, holder: Item, names: Names, listed: Mapping[Key, str]) -> list[str]:
    """As `Names.in_value`, and the listed tasks that stand among those ids."""
    parts = _SEPARATOR.split(without_asides(text)) if listed else []
    tasks = [part for part in parts if listed.get(key_of(part)) == part and not names.in_value(part, holder)]
    rest = ", ".join(part for part in parts if part not in tasks) if tasks else text
    return tasks + [listed.get(key_of(id), id) for id in names.in_value(rest, holder)]


def _add(plan: Plan, file: str, entry: Entry) -> Item:
    first = {meaning: plain(value) for meaning, _, value in reversed(entry.values)}
    item = Item(entry.id, "Task", file, entry.line, entry.title, first.get("status", ""))
    item.state = state_from(item.status)
    item.wave = wave_of(first.get("wave") or entry.wave)
    item.record = {**entry.record, **(entry.task or {}), "id": item.id, "title": item.title, "status": item.status}
    item.nested = tuple(list_keys(entry.task)) if entry.task else ()
    plan.add(item)
    if entry.parent:
        plan.link(Link(Ref(entry.parent.id), CONTAINS, item.ref, "section", file, entry.line))
    return item
