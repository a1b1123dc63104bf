"""Which items a dependency names, in a document or table whose author chose the ids."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from plangraph.files.markdown.references import OrderedIds, after_prose, is_count, references, without_asides
from plangraph.model import translations
from plangraph.model.plan import Item

_NUMBER = r"[0-9]{1,9}[a-z]?(?:\.[0-9]{1,9}[a-z]?){0,9}"
_TASK = ("task", *translations.TASK)
_ANY_KIND = (*_TASK, "step", "item", "unit", "story", "ticket", "issue", "row", "pr")
_LEADING_ZEROS = re.compile(r"(?<![0-9])0+(?=[0-9])")
_SHORT_TASK = rf"(?<![\w/.])T({_NUMBER})"
# `T5 model weights` is no task.
_SHORT_TASK_IN_A_LIST = re.compile(rf"(?i){_SHORT_TASK}(?=\s*(?:$|[,;&+]|and |[-\u2013]T[0-9]))")
_MOST_PATTERNS = 50


class Key(NamedTuple):
    """An id in the form in which it is compared: `Task 02` and `tasks 2` are both ("task", "2")."""

    kind: str
    number: str

    @property
    def shape(self) -> tuple[str, str]:
        return self.kind, re.sub("[0-9]+(?:[a-z](?![a-z0-9]))?", "0", self.number)


def key_of(id: str) -> Key:
    start, number = _split(id.casefold())
    if not number:
        return Key(" ".join(start.split()), "")
    kind = re.sub(r"[\W_]+", "", start).replace("stories", "story")
    return Key(kind.removesuffix("s") if len(kind) > 3 else kind, _LEADING_ZEROS.sub("", number))


class Names:
    def __init__(self, items: Sequence[Item], *leads: str) -> None:
        """`leads` are more words that may stand before a number, such as the header `Stage`."""
        self._items = items
        self._exact = {item.id for item in items}
        self._ids = {key_of(item.id): item.id for item in reversed(items)}
        self._samples = {key.shape: id for key, id in self._ids.items() if key.number}
        self._kinds = {kind for kind, _ in self._samples}
        self._has_tasks_by_name = "task" in self._kinds and "t" not in self._kinds
        self._leads = {*_ANY_KIND, *(key_of(f"{lead} 1").kind for lead in leads)} - {""}
        self._lead = rf"(?:(?>{'|'.join(sorted(self._leads, reverse=True))})s?+|stories)\s*#?"

    def item(self, text: str) -> str | None:
        """The item whose id or title is all of this text."""
        return text if text in self._exact else self._ids.get(key_of(text)) or self._titles.get(text.casefold())

    def in_value(self, value: str, holder: Item) -> list[str]:
        """The ids that open a value, up to its first prose. One that has the shape of the plan's ids may be missing."""
        text = without_asides(value).rstrip(".")
        if text.startswith("["):
            text = re.sub(r"""[\[\]"']""", "", text).strip()
        if self._has_tasks_by_name:
            text = _SHORT_TASK_IN_A_LIST.sub(r"Task \1", text)
        if whole := self.item(value) or self.item(text):
            return [whole]
        for separator in "[,;]", "[,;+&]| and ":
            if all(parts := [self.item(part.strip()) for part in re.split(separator, text)]):
                return list(filter(None, parts))
        return list(self._references(text, key_of(holder.id).kind))

    def mentioned(self, value: str, holder: Item) -> Iterator[str]:
        """Also the ids that follow prose, as in `Task 1 is merged, and the API of Task 2`."""
        if self._has_tasks_by_name:
            value = re.sub(_SHORT_TASK, r"Task \1", value)
        for text in value, *after_prose(value):
            yield from self.in_value(text, holder)

    def _references(self, text: str, kind: str) -> Iterator[str]:
        if is_count(text) and "" not in self._kinds:
            return
        for first, last in references(text, self._pattern):
            if first == last and self._is_range_of_rows(first):
                first, last = first.split("-")
            if not (start := self._id(first, kind)):
                return
            # In "Phases 1, 2", the second is a phase too.
            kind = key_of(start).kind
            yield from self._ordered.range(start, self._id(last, kind) or start)

    def _is_range_of_rows(self, text: str) -> bool:
        """A row `2-3` makes `4-5` look like an id. It is one only where such ids stand for parts, as of a row `2`."""
        ends = text.split("-")
        is_range = len(ends) == 2 and text not in self._exact and self._exact.issuperset(ends)
        return is_range and not any(key in self._ids for key in self._groups)

    def _id(self, text: str, usual_kind: str) -> str | None:
        if id := self._ids.get(key := key_of(text)):
            return id
        if key.kind not in self._kinds:
            key = key_of(re.sub(rf"(?i)^{self._lead}(?=[^\W\d])", "", text))
        if not key.number:
            # Of ids such as `API-login`, the shape is the start.
            return self._ids.get(key) or (text if _start(text) in self._starts else None)
        if not key.kind:
            kinds = [usual_kind, *sorted(self._kinds)]
        elif key.kind in self._kinds:
            # Under `Phase 1`, the heading `1A` is called `Phase 1A`.
            is_part = not key.number.isdigit() and Key("", key.number) in self._ids
            kinds = ["" if is_part else key.kind]
        elif key.kind in _TASK:
            kinds = ["", "t", key.kind[0], *_TASK]
        else:
            kinds = ["", key.kind[0]] if key.kind in self._leads else [self._codes.get(key.kind, key.kind)]
        for meant in (Key(kind, key.number) for kind in kinds):
            if sample := self._samples.get(meant.shape):
                missing = None if meant in self._groups else _split(sample)[0] + _split(text)[1]
                return self._ids.get(meant, missing)
        return None

    @cached_property
    def _ordered(self) -> OrderedIds:
        return OrderedIds(self._ids.values())

    @cached_property
    def _groups(self) -> set[Key]:
        """Beside `P1-01` and `P1-02`, `P1` is no mistake, although it is no item."""
        return {Key(kind, number[: end.start()]) for kind, number in self._ids for end in re.finditer("[.-]", number)}

    @cached_property
    def _codes(self) -> dict[str, str]:
        """`Story US-1` is also `US-1`. For the kind of each such code, the kind of the whole id."""
        kinds = {key_of(id.rpartition(" ")[2]).kind: key.kind for key, id in self._ids.items() if key.number}
        return {code: kind for code, kind in kinds.items() if code}

    @cached_property
    def _titles(self) -> dict[str, str]:
        uses = Counter(item.title.casefold() for item in self._items)
        return {title: item.id for item in self._items if uses[title := item.title.casefold()] == 1 and title}

    @cached_property
    def _starts(self) -> set[str]:
        return {_start(id) for key, id in self._ids.items() if not key.number} - {""}

    @cached_property
    def _pattern(self) -> str:
        """Matches one id, or its number alone."""
        codes = Counter(_pattern_of(id) for key, id in self._ids.items() if key.number and len(id) < 40)
        patterns = sorted((pattern for pattern, _ in codes.most_common(_MOST_PATTERNS)), key=len, reverse=True)
        words = [r"[^\W\d][\w/-]*"] if any(not key.number for key in self._ids) else []
        return f"(?:{self._lead})?(?:{'|'.join((*patterns, _NUMBER, *words))})"


def _split(id: str) -> tuple[str, str]:
    place = digit.start() if (digit := re.search("[0-9]", id)) else len(id)
    return id[:place], id[place:]


def _pattern_of(id: str) -> str:
    start, *rest = re.split(_NUMBER, id.casefold())
    lead, space, code = start.rstrip(" -_#").rpartition(" ")
    word = rf"(?:{re.escape(lead + space)})?{re.escape(code)}s?[ _-]?#?" if start else ""
    return _NUMBER.join((word, *map(re.escape, rest)))


def _start(id: str) -> str:
    return match[0].casefold() if (match := re.match(r"[^\W\d]+[-_](?=\S+$)", id)) else ""
