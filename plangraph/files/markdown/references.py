"""Lists of references, such as `T010-T016`, `#3`, `[1.1, 1.2]` or `Tasks 01, 02 and 04`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TypeVar

from plangraph.model import translations
from plangraph.model.translations import any_of

T = TypeVar("T")

FINISHED_WORD = "(?:[a-z]+ed|done|complete)"
"""A pattern for the word after the id in `T2 merged`."""
_ASIDE = re.compile(r"[(\uff08][^()\uff08\uff09]*[)\uff09]|[`*]")
_NONE = "|".join(("none|nothing|n/a|no (?:dependenc(?:y|ies)|blockers?)", *translations.NONE))
_EMPTY = r"[-\u2013\u2014]*+|\[\s*\]|null|nil|nan"
_NOTHING = re.compile(rf"[\s_]*+(?:(?:{_EMPTY})[\s._]*+$|(?:{_NONE})\b)", re.IGNORECASE)
_AND = any_of("and", *translations.AND)
_TO = any_of("through", "to", *translations.THROUGH)
_JOINER = rf"(?:\s*(?:[,;&+\u3001\uff0c\uff1b\u30fb]|\u00b7(?=[0-9])|/(?=T-?[0-9])|{_AND}))+\s*"
_THROUGH = rf"\s*(?:[-\u2013\u2014~\u301c\uff5e]|\.\.\.?|{_TO})\s*"
_DURATION_OR_DATE = r"[0-9]+(?:[hd]\b|-[0-9]+ (?:hour|day|week)|-[0-9]+-[0-9])"
_REST_OF_A_PERCENTAGE = r"(?:[-\u2013][0-9.]++)? ?%(?![%0-9])"
# Not a duration, a date, a link to another page, or a link's definition.
_BRACKETS = re.compile(r"\[\[?+(?!(?:[0-9]+[hd]|[0-9]+-[0-9]+-[0-9]+)\])([^\[\]]*+)\]\]?+(?![\[:]|\((?!#))")
_ISSUE_OR_SENTENCE_END = re.compile(r"\[#[1-9][0-9]*\](?!\()|\]\. ")
_ANY_ID = r"(?:[A-Za-z]++\.?[ -]?)?#?[0-9][\w.-]*+"
_ANY_IDS = re.compile(rf"{_ANY_ID}(?>(?:{_JOINER}|{_THROUGH}|\s+){_ANY_ID})*+")
_ENDS_IN_AN_ID = re.compile(r"[0-9](?:[\w.-]*\w)?\.?$", re.ASCII)
_ENTRY_START = re.compile(
    rf"(?:[,;\u2192]|->|\u00b7(?! {_DURATION_OR_DATE})|(?<=[0-9])(?: ?/| (?=[0-9]))"
    r"|% of|\b(?:and|or|then|plus|as well as)\b)\s*+\[*+(?=[\w#])|\b(?=[^\W\d]++[ -]?#?[0-9])"
)
_NEXT_FIELD = re.compile(r"\|| \u00b7 [^\W\d][^0-9:\uff1a\u00b7]{0,40}[:\uff1a]")
_OTHER_RELATION = re.compile(
    r"(?:\b(?:not?|parall?el\w*|concurrent\w*|independent\w*|alongside|before|see|like)\b|n't\b"
    r"|\b(?:(?:un)?block(?:s|ing)|enables|makes(?= (?:\w+ )?\S{0,9}[0-9])|same (?:\w+ )?as"
    r"|(?:required|needed|used|tested|covered|verified) by)\b)[^,;]*",
    re.IGNORECASE,
)
_COUNT = re.compile(rf"[0-9]+ (?!and |to |through |(?:{_AND}|{_TO})\s*[0-9])[^\W\d]")
_FINISHED = re.compile(rf"[0-9]+ {FINISHED_WORD}\s*+(?:$|[,;.])", re.IGNORECASE)
_TITLED = re.compile(r"\D*+[0-9.]++ [A-Z][a-z]")
_DENIAL = re.compile(
    r"\s*+(?:is|does|(?P<plural>are|do))?\s*+(?:not|n['\u2019]t) "
    r"(?:need|required|necessary|block|have to|a (?:prerequisite|dependency|blocker))",
    re.IGNORECASE,
)
_WITH_COUNTER = re.compile(rf"[0-9]+{any_of(*translations.COUNTERS)}")


def without_asides(value: str) -> str:
    """A label's value without backticks, stars and what is in parentheses."""
    return _ASIDE.sub("", _ASIDE.sub("", value)).strip()


def bare_list(value: str) -> str:
    """As `without_asides`, and without the square brackets that hold only ids. After an id they are a footnote."""
    if "[" not in value:
        return without_asides(value)
    ids = re.sub(r"""[\[\]"']""", "", without_asides(value)).strip(" .,")
    has_only_ids = _ANY_IDS.fullmatch(ids) and not _ISSUE_OR_SENTENCE_END.search(value)

    def unwrapped(brackets: re.Match[str]) -> str:
        inside = without_asides(re.sub("[\"']", "", brackets[1])).rstrip(",")
        before = without_asides(value[max(0, brackets.start() - 100) : brackets.start()])
        # Beside words, a lone number may be a footnote's, or a list's own numbering.
        are_ids = has_only_ids if inside.lstrip("#").isdigit() else _ANY_IDS.fullmatch(inside)
        return inside if are_ids and not _ENDS_IN_AN_ID.search(before) else brackets[0]

    return without_asides(_BRACKETS.sub(unwrapped, value))


def names_nothing(value: str) -> bool:
    """Whether the value says that there is nothing: `None`, `N/A`, a dash."""
    return _NOTHING.match(without_asides(value)) is not None


def is_count(text: str) -> bool:
    """Whether the text opens like `2 new packages`."""
    return _COUNT.match(text) is not None


def is_amount(text: str) -> bool:
    """As `is_count`, but `2 merged` speaks of an item."""
    return is_count(text) and not _FINISHED.match(text)


def without_other_relations(text: str) -> str:
    """Without the clauses that name no prerequisite, such as `in parallel with 2`."""
    return _OTHER_RELATION.sub("", text)


def after_prose(value: str) -> Iterator[str]:
    """The text from each later place at which a prerequisite could stand, as it cannot after `in parallel with`."""
    text = "" if names_nothing(value) else _NEXT_FIELD.split(bare_list(value[:1000]))[0]
    text = without_other_relations(text)
    rests = (text[start.end() :] for start in _ENTRY_START.finditer(text, 1))
    # `3 Store` is no count in a list that opens like `1 Setup`.
    has_titles = _TITLED.match(text)
    return (rest for rest in rests if not is_amount(rest) or (has_titles and _TITLED.match(rest)))


def references(value: str, pattern: str, kinds: str = "") -> list[tuple[str, str]]:
    """The first and last id of each reference, from the value's start up to its first prose.

    `pattern` matches one id, and `kinds` the words that may lead one, such as `tasks?`. Case is ignored. Unless the
    reference is a range, its last id is its first. What the prose then denies, as in `2 is not needed`, is left out.
    """
    text, position, clause_start = bare_list(value), 0, 0
    found: list[tuple[str, str]] = []
    while not _WITH_COUNTER.match(text) and (match := _reference(pattern, kinds).match(text, position)):
        found.append((match["first"], match["last"] or match["first"]))
        position = match.end()
        if not match["joiner"]:
            return without_denied(found, clause_start, text[position:])
        if ";" in match["joiner"]:
            clause_start = len(found)
    return found


def without_denied(found: list[T], clause_start: int, prose: str) -> list[T]:
    """The prose after a list can deny its last entry (`is not needed`), or all from `clause_start` (`are not`)."""
    denial = _DENIAL.match(prose)
    return found[: clause_start if denial["plural"] else -1] if denial else found


class OrderedIds:
    """Sorts them once, for a plan that has many ranges."""

    def __init__(self, ids: Iterable[str]) -> None:
        self._ids = sorted(dict.fromkeys(ids), key=natural_order)
        self._keys = list(map(natural_order, self._ids))

    def range(self, first: str, last: str) -> list[str]:
        """Both ends, and the ids that lie between them and have as many numbers as the first."""
        if first == last:
            return [first]
        low, high = natural_order(first), natural_order(last)
        between = range(bisect_right(self._keys, low), bisect_left(self._keys, high))
        return [first, *(self._ids[place] for place in between if len(self._keys[place]) == len(low)), last]


def ids_in_range(first: str, last: str, ids: Iterable[str]) -> list[str]:
    return [first] if first == last else OrderedIds(ids).range(first, last)


def natural_order(id: str) -> tuple[str | int, ...]:
    """A key by which T9 comes before T10. Text and numbers take turns in it, so any two can be compared."""
    parts = re.split(r"([0-9]{1,18})", id.casefold())
    return tuple(int(part) if place % 2 else part for place, part in enumerate(parts))


@cache
def _reference(pattern: str, kinds: str) -> re.Pattern[str]:
    lead, end = rf"(?:(?:{kinds})\s*)?#?" if kinds else "#?", rf"(?![A-Za-z0-9]|\.[0-9]|{_REST_OF_A_PERCENTAGE})"
    # The hyphen in a file's name, such as `002-fix-60-plan.md`, makes no range.
    rest = rf"(?![a-z0-9_-]{{0,200}}\.md\b){_THROUGH}{lead}(?P<last>{pattern}){end}"
    return re.compile(rf"{lead}(?P<first>{pattern}){end}(?:{rest})?(?P<joiner>{_JOINER})?", re.IGNORECASE)
