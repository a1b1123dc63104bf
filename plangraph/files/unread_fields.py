"""Searching the fields that no reader took for links and items."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from plangraph.files.id_mentions import NUMBER, Ids
from plangraph.files.values import Record, as_list, as_text
from plangraph.model import limits
from plangraph.model.link_words import MEANINGS, Meaning, folded, meaning_of, sounds_like_a_link
from plangraph.model.placeholders import is_placeholder
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Facts, Item, Plan
from plangraph.model.spelling import mistyped
from plangraph.model.unread import KeyedRecord, KnownKeys, Unread

# Where a format has no key for a meaning, the link or item is written with one of these.
_STAND_INS: dict[Meaning, tuple[Meaning, ...]] = {
    "nodes": ("children",),
    "children": ("nodes", "parent"),
    "edges": ("depends_on",),
    "depends_on": ("edges",),
    "blocks": ("depends_on", "edges"),
    "parent": ("children",),
}
# These hold nothing but ids, while `requires` or `dependencies` may list libraries.
_ALWAYS_IDS = ("dependson", "blockedby")
_FAR_ENDS = ("id", "to", "target", "task")
_KEY_IN_TEXT = re.compile(r"(?:^[ \t]*|(?=depends_on:))([a-z][\w-]{3,20}):", re.MULTILINE)
_LETTERS_AND_DIGITS = re.compile(r"(?=.*\d).*[^\W\d].*")
_AND = re.compile(" (?:and|&) ")
_PLURAL = re.compile(r".*(?:ie|er|or|ite|req|ent|task|item|issue|step)s")

KeyPath = tuple[str, ...]


class Resemblance(NamedTuple):
    meaning: Meaning
    spelling: str
    """The format's key for it."""
    word: str
    """The known word that the key comes closest to, folded."""


@lru_cache(maxsize=4096)
def resemblance(key: str, known: KnownKeys) -> Resemblance | None:
    """The link or list that a key seems to stand for, if the format has a way to write that."""
    own = {folded(spelling): spelling for spelling in reversed([*known.spellings])}
    word = mistyped(folded(key), [*own, *MEANINGS])
    if word is None and folded(key).startswith(_ALWAYS_IDS):
        word = "needs"  # `depends_on_tasks`, but also `blocked_by_team`
    # `blocked` is a state or a count, though two letters from `blocked_by`.
    if not own or word is None or folded(key) == "blocked":
        return None
    if word in own:
        return Resemblance(known.spellings[own[word]], own[word], word)
    meanings = (MEANINGS[word], *_STAND_INS[MEANINGS[word]])
    keys = (key for wanted in meanings for key, meaning in known.spellings.items() if meaning == wanted)
    return next((Resemblance(MEANINGS[word], key, word) for key in keys), None)


@lru_cache(maxsize=4096)
def _is_suspect_key(key: str, known: KnownKeys) -> bool:
    return key in _FAR_ENDS or ":" in key or bool(resemblance(key, known)) or sounds_like_a_link(key)


def note_unread_fields(plan: Plan) -> None:
    """Describe each unknown key that resembles a link or a list of items, and each that holds ids or items."""
    search = _Search(plan)
    # Most fields hold nothing like an id anywhere in the plan. A quick pass rules those out.
    suspects: set[str] = set()
    for keyed in plan.keyed_records:
        own, spellings = keyed.known.own, keyed.known.spellings
        for key, value in keyed.record.items():
            if key in own:
                if type(value) is not str and key not in spellings and isinstance(value, (dict, list)):
                    search.own_field(keyed, key, value)
            elif key not in suspects and search.is_suspect(key, value, keyed.known):
                suspects.add(key)
    for keyed in plan.keyed_records if suspects else ():
        for key in keyed.record:
            if key in suspects and key not in keyed.known.own:
                search.field(keyed, keyed.record, key, ())
    for path, (unread, holders) in search.references.items():
        unread.facts.update(values=search.values[path], holders=len(holders))
        plan.unread.append(unread)
    plan.keyed_records.clear()


class _Search:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.ids = Ids(item.id for item in plan.items)
        self.values: defaultdict[KeyPath, int] = defaultdict(int)
        """How many values each field holds in the whole plan, be they ids or not."""
        self.references: dict[KeyPath, tuple[Unread, set[int]]] = {}

    def is_suspect(self, key: str, value: Any, known: KnownKeys) -> bool:
        if key in self.ids.all or _is_suspect_key(key, known):
            return True
        if isinstance(value, str):
            texts = self.ids.candidates(value)
            return any(text in self.ids.all or NUMBER.fullmatch(text) for text in texts) or bool(self._ids_in(value))
        if isinstance(value, dict):
            return any(self.is_suspect(inner, value[inner], known) for inner in value)
        if isinstance(value, list):
            return any(isinstance(entry, int | float) or self.is_suspect(key, entry, known) for entry in value)
        return isinstance(value, int) and self.ids.is_rare_number(as_text(value))

    def field(self, keyed: KeyedRecord, record: Any, key: str, above: KeyPath) -> None:
        name, value = key, record[key]
        if value is None and ":" in key and key not in self.ids.all:
            # In YAML, `depends_on:a` is one key with no value.
            name, _, value = key.partition(":")
        elif keyed.known.spellings and (ids := [id for text in as_list(value) for id in self._ids_in(text)]):
            name, value = "depends_on", ids
        if (near := resemblance(name, keyed.known)) and (named := self._named(keyed, value, near, bool(above))):
            if hidden := sorted({id for id in named if not self._is_linked(keyed, near.meaning, id)}):
                path = (*above, key) if key.startswith(name) else (*above, key, name)
                facts = {"meaning": near.meaning, "spelling": near.spelling, "is_misplaced": path[-1] == near.spelling}
                self.plan.unread.append(_unread(keyed, record, key, path, facts | {"hidden": hidden}))
        else:
            self._search_value(keyed, record, key, value, above)

    def own_field(self, keyed: KeyedRecord, key: str, value: Any) -> None:
        """An item's link field can also slip into one of the format's own, such as `details`."""
        for entry in as_list(value) if isinstance(keyed.holder, Item) else ():
            for inner in entry if isinstance(entry, dict) and "id" not in entry else ():
                near = resemblance(inner, keyed.known)
                if near and near.meaning == "depends_on" and (near.word in _ALWAYS_IDS or inner == near.spelling):
                    self.field(keyed, entry, inner, (key,))

    def _ids_in(self, text: Any) -> list[str]:
        """The ids after a link's key inside a text: a line that is indented too far, or the tag `needs:a`."""
        for match in _KEY_IN_TEXT.finditer(text) if isinstance(text, str) and ":" in text else ():
            if meaning_of(match[1]) == "depends_on":
                lines = (line.lstrip(" -") for line in text[match.end() :].split("\n"))
                return [id for line in lines for id in self.ids.candidates(line) if id in self.ids.all]
        return []

    def _search_value(self, keyed: KeyedRecord, record: Any, key: str, value: Any, above: KeyPath) -> None:
        # An id can be a key: in a table of links, or as the `c` of YAML's `{depends_on: b, c}`.
        ids = self.ids.all
        is_id = key in ids and (len(record) == 1 or next(iter(record)) in ids if above else value is None)
        path, entries = (*above, "*" if is_id and above else key), list(_entries(value))
        if items := [name for entry in entries if (name := self._as_item(key, entry, isinstance(value, list)))]:
            self._refer(keyed, record, key, path, items, "items")
            return
        texts = [text for entry in entries if not isinstance(entry, dict) for text in self.ids.candidates(entry)]
        self.values[path] += sum(text in ids or not is_placeholder(text, strict=True) for text in texts)
        is_list = isinstance(value, list) or len(texts) > 1
        is_link = not keyed.known.repeats_links and self._sounds_like_a_link(keyed, record, key, bool(above))
        # A link has two ends, so outside an item one id alone is none.
        if is_list or above or isinstance(keyed.holder, Item):
            texts += [key] if is_id and not key.isdigit() else []
            if others := [id for text in texts if (id := self._reference(keyed, text, is_list, is_link))]:
                facts = self._refer(keyed, record, key, path, others, "ids")
                facts["sounds_like_a_link"] |= is_link
                facts["has_rare_id"] |= any(map(_LETTERS_AND_DIGITS.fullmatch, ids.intersection(texts)))
                facts["are_numbers"] &= all(map(NUMBER.fullmatch, texts))
        for entry in entries:
            for inner in entry if isinstance(entry, dict) else ():
                self.field(keyed, entry, inner, path)

    def _sounds_like_a_link(self, keyed: KeyedRecord, record: Any, key: str, is_nested: bool) -> bool:
        if isinstance(number := record[key], int | float):
            # `blockers: 2` is a count, and `retry: {after: 30}` a time.
            is_no_id = is_nested and not self.ids.named_by(as_text(number), _id_of(keyed))
            if is_no_id or _PLURAL.fullmatch(folded(key)):
                return False
        if is_nested and key in _FAR_ENDS:
            # A link as a record: `{type: needs, id: 2}`.
            return any(meaning_of(as_text(word)) in ("depends_on", "blocks") for word in record.values())
        return sounds_like_a_link(key)

    def _reference(self, keyed: KeyedRecord, text: str, is_in_list: bool, is_link: bool) -> str | None:
        """The other item that a text names. Under a key that sounds like a link, an absent one counts too."""
        if NUMBER.fullmatch(text) and not (is_in_list or is_link or self.ids.is_rare_number(text)):
            return None  # a lone number is a priority or a size far more often than an id
        if (id := self.ids.named_by(text, _id_of(keyed))) is None:
            return text if is_link and text != "0" and self.ids.resembles_one(text) else None
        return None if self._is_expected(keyed, id) else id

    def _refer(self, keyed: KeyedRecord, record: Any, key: str, path: KeyPath, ids: list[str], holds: str) -> Facts:
        if path not in self.references:
            facts = {"field": path[0], "last_key": path[-1], "holds": holds, "first_ids": ids[:3], "ids": 0}
            facts |= {"sounds_like_a_link": False, "has_rare_id": False, "are_numbers": True}
            self.references[path] = _unread(keyed, record, key, path, facts), set()
        unread, holders = self.references[path]
        unread.facts["ids"] += len(ids)
        holders.add(id(keyed.record))
        return unread.facts

    def _named(self, keyed: KeyedRecord, value: Any, near: Resemblance, is_nested: bool) -> list[str]:
        """The ids that a field would link or add if it were read. Those of absent items count too."""
        is_certain = near.word in _ALWAYS_IDS or (near.word == folded(near.spelling) and not is_nested)
        if near.meaning in ("nodes", "children"):
            records = [entry for entry in _entries(value) if isinstance(entry, dict) and entry]
            if ids := [as_text(record.get("id")) for record in records if is_certain or "id" in record]:
                return [self.ids.named_by(id, _id_of(keyed)) or id for id in ids]
            if near.meaning == "nodes":
                return []
            is_certain = False
        if is_nested and not is_certain and isinstance(value, int | float):
            return []
        named = []
        for scalar, is_in_record in _scalars(value):
            for text in map(self._without_link_type, self.ids.candidates(scalar)):
                if (id := self.ids.named_by(text, _id_of(keyed))) is not None:
                    # A link that is written as a record often names its own item too.
                    named += [] if is_in_record and id == _id_of(keyed) else [id]
                elif " " not in text and not is_placeholder(text, strict=True):
                    named += [text] if is_certain or self.ids.resembles_one(text) else []
                elif len(words := _AND.split(text)) > 1 and " " not in "".join(words):
                    named += words if self.ids.all.intersection(words) else []
        return named

    def _without_link_type(self, text: str) -> str:
        """`blocks:app-2` is how bd's command line writes a link."""
        type, _, id = text.partition(":")
        return id if id and text not in self.ids.all and meaning_of(type) in ("depends_on", "blocks") else text

    def _as_item(self, key: str, entry: Any, is_in_list: bool) -> str | None:
        """What to call a record that looks like an item which the plan does not have."""
        if not isinstance(entry, dict):
            return None
        has_links = any(meaning_of(inner) in ("depends_on", "blocks", "children") for inner in entry)
        if not (id := as_text(entry.get("id"))):
            is_listed = has_links and meaning_of(key) in ("nodes", "children")
            return as_text(entry.get("title") or entry.get("name")) if is_listed else None
        if id in self.ids.all and not NUMBER.fullmatch(id):
            return None
        return id if has_links or (is_in_list and (len(entry) == 1 or "title" in entry)) else None

    def _is_linked(self, keyed: KeyedRecord, meaning: Meaning, id: str) -> bool:
        """Whether the plan has this link anyway, so that the field hides nothing."""
        kind = DEPENDS_ON if meaning in ("depends_on", "blocks") else CONTAINS
        ends = (id, _id_of(keyed)) if meaning in ("blocks", "parent") else (_id_of(keyed), id)
        return meaning != "edges" and (*ends, kind) in self._links

    def _is_expected(self, keyed: KeyedRecord, id: str) -> bool:
        own = _id_of(keyed)
        return id == own or (keyed.known.repeats_links and ({id, own} in self._pairs or self._is_above(id, own)))

    def _is_above(self, id: str, item: str) -> bool:
        for _ in range(limits.NESTING):
            if (item := self._parents.get(item, "")) in (id, ""):
                break
        return item == id

    @cached_property
    def _links(self) -> set[tuple[str, str, str]]:
        return {(link.source.id, link.target.id, link.kind) for link in self.plan.links}

    @cached_property
    def _pairs(self) -> set[frozenset[str]]:
        return {frozenset((link.source.id, link.target.id)) for link in self.plan.links}

    @cached_property
    def _parents(self) -> dict[str, str]:
        return {link.target.id: link.source.id for link in self.plan.links if link.kind == CONTAINS}


def _unread(keyed: KeyedRecord, record: Any, key: str, path: KeyPath, facts: Facts) -> Unread:
    holder = keyed.holder
    about, name = ((holder,), holder.id) if isinstance(holder, Item) else ((), holder)
    line = record.line_of(key) if isinstance(record, Record) else about[0].line if about else 1
    return Unread("field", ".".join(path), keyed.file, line, about, facts | {"holder": name})


def _id_of(keyed: KeyedRecord) -> str:
    return keyed.holder.id if isinstance(keyed.holder, Item) else ""


def _entries(value: Any) -> Iterator[Any]:
    for entry in as_list(value):
        yield from _entries(entry) if isinstance(entry, list) else [entry]


def _scalars(value: Any, is_in_record: bool = False) -> Iterator[tuple[Any, bool]]:
    for entry in _entries(value):
        yield from _scalars([*entry.values()], True) if isinstance(entry, dict) else [(entry, is_in_record)]
