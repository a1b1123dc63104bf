"""The links in a node's fields, such as `depends_on`, and telling their ids from prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from plangraph.files.node_file import NODE_KEYS
from plangraph.files.records import ids_under
from plangraph.files.values import Record, as_list, as_text, is_date
from plangraph.model.link_words import Meaning, is_loose, meaning_of
from plangraph.model.near_ids import near_ids, plain_id
from plangraph.model.plan import LINK_MEANINGS, Item, Link, Plan, Ref
from plangraph.model.spelling import mistyped

_NOTHING = re.compile(r"(?:none|n/a|-)(?: \([^()]{0,500}\))?", re.IGNORECASE)
# After `None`, an item may be named only in a whole clause of this kind. In any other it could be an exception.
_NOT_AWAITED = re.compile(
    r"(?<=[(;,]) ?(?:(?:but|it|is|can|may|runs?|start|be|done|built|in) )*"
    r"(?:parallel (?:with|to)|alongside|independent (?:of|from)"
    r"|(?:(?:does )?not?|doesn['\u2019]t|no longer|without) "
    r"(?:need to )?(?:depend|need|wait|block)\w*(?: on| for| by)?)"
    r"(?: the)? [\w.-]+(?:(?:,| and| or) [\w.-]+)*(?=[);,])",
    re.IGNORECASE,
)
_WORD = re.compile(r"[\w-]+(?:\.[\w-]+)*")


class _LoneWord(NamedTuple):
    """A single word beside prose, in a field that could hold links."""

    item: Item
    meaning: Meaning | None
    ref: Ref
    line: int
    is_entry: bool


@dataclass
class LinkFields:
    """What a text names depends on the ids that exist, so all of them have to be known."""

    plan: Plan
    file: str
    ids: set[str]
    lone_words: list[_LoneWord] = field(default_factory=list)

    def read(self, item: Item, node: Record) -> list[str]:
        """Returns the keys that were taken."""
        taken = list(item.nested)
        for key in node:
            meaning = "children" if key in item.nested else meaning_of(key)
            if meaning in LINK_MEANINGS and (
                key in NODE_KEYS or key in item.nested or self._holds_ids(key, node[key], meaning)
            ):
                taken.append(key)
                for id, line in self._ids_under(node, key, item):
                    self._link(item, meaning, id, line)
            elif meaning in LINK_MEANINGS and not is_loose(key):
                self.lone_words += (
                    _LoneWord(item, meaning, Ref(word, item.scope), line, is_entry=word == entry)
                    for entry, line in node.entries(key)
                    for word in (self._split(entry) if isinstance(entry, str) else ())
                    if not self._is_prose(word)
                )
        return taken

    def finish(self) -> None:
        """A lone word that is nearly an id is that id, mistyped. Some others may be an item that is gone."""
        nearest = near_ids(list({word.ref: None for word in self.lone_words}), self.plan.items)
        for item, meaning, ref, line, is_entry in self.lone_words:
            if (id := nearest.get(ref, item.id)) != item.id and _is_slip(ref.id, id):
                self._link(item, meaning, ref.id, line)
            elif meaning == "depends_on" and (is_entry or id != item.id):
                self.plan.unread_dependency(item, ref.id, line)

    def _link(self, item: Item, meaning: Meaning | None, id: str, line: int) -> None:
        kind, backwards = LINK_MEANINGS[meaning]
        near, far = item.ref, Ref(id, item.scope)
        source, target = (far, near) if backwards else (near, far)
        self.plan.link(Link(source, kind, target, kind.lower(), self.file, line))

    def _holds_ids(self, key: str, value: Any, meaning: Meaning | None) -> bool:
        """`blocks: true` is a flag, `children: 3` a count, `after: 2031-01-31` a date and `needs: a lawyer` prose."""
        if isinstance(value, bool):
            return False
        texts = [text for entry in as_list(value) for text in self._split(as_text(entry))]
        if not texts or not self.ids.isdisjoint(texts):
            return True
        if is_loose(key) or (meaning == "children" and isinstance(value, int)):
            return False
        return not any(map(self._is_prose, texts))

    def _is_prose(self, text: str) -> bool:
        return (" " in text and not self._ids_have_spaces) or is_date(text)

    @cached_property
    def _ids_have_spaces(self) -> bool:
        return any(" " in id for id in self.ids)

    def _ids_under(self, node: Record, key: str, item: Item) -> Iterator[tuple[str, int]]:
        if key in item.nested:
            written = ((as_text(entry), line) for entry, line in node.entries(key) if not isinstance(entry, Record))
        else:
            written = (entry for entry in ids_under(node, key, item.id, self.file, self.plan))
        return ((id, line) for text, line in written for id in self._split(text))

    def _split(self, text: str) -> list[str]:
        if text in self.ids:
            return [text]
        if _NOTHING.fullmatch(text) and self.ids.isdisjoint(_WORD.findall(_NOT_AWAITED.sub("", text))):
            return []
        return [id for part in text.split(",") if (id := part.strip())]


def _is_slip(word: str, id: str) -> bool:
    return plain_id(word) == plain_id(id) or bool(mistyped(word.casefold(), [id.casefold()]))
