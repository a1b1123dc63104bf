"""For an id that does not exist, the one that was probably meant."""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from plangraph.model.plan import Item, Ref
from plangraph.model.spelling import close_matches, did_you_mean

# Past this many pairs, an id is compared only with its neighbours in sorted order.
_MOST_PAIRS = 5_000_000
_NEIGHBOURS = 25
_DIGITS = re.compile(r"\d+")
_NUMBER = re.compile(r"\d+(?:\.\d+)*")
# A child's number may follow it.
_LAST_WORD = re.compile(r"(?<![^\W_])[^\W_]+(?=(?:\.\d+)*$)")
# Letters and digits in a mix, other than a word with a number after it.
_HASH = re.compile(r"(?=.*[a-z])(?=.*\d)(?![a-z]{4,}\d+$)[a-z\d]{3,}")


def near_ids(unknown: list[Ref], items: list[Item]) -> dict[Ref, str]:
    if not unknown:
        return {}
    by_scope: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for item in items:
        by_scope[item.scope].setdefault(plain_id(item.id), item.id)
    spellings = {scope: sorted(ids) for scope, ids in by_scope.items()}
    random_prefixes = {scope: _random_prefixes(ids.values()) for scope, ids in by_scope.items()}
    compare_all = len(unknown) * len(items) <= _MOST_PAIRS
    suggestions = {}
    for ref in unknown:
        wanted, candidates = plain_id(ref.id), spellings.get(ref.scope, [])
        if not compare_all:
            position = bisect(candidates, wanted)
            candidates = candidates[max(0, position - _NEIGHBOURS) : position + _NEIGHBOURS]
        spelt = by_scope[ref.scope]
        for near in [wanted] if wanted in spelt else _misspelt(wanted, candidates):
            if near == wanted or not _is_other_hash(ref.id, spelt[near], random_prefixes[ref.scope]):
                suggestions[ref] = spelt[near]
                break
    return suggestions


def id_hint(wanted: str, ids: list[str]) -> str:
    """The end of a message about an id that a user typed. An id that only lacks its prefix comes first."""
    longer = next((known for known in ids if known.endswith(tuple(mark + wanted for mark in ":-/ "))), None)
    return did_you_mean(longer or wanted, [longer] if longer else guessable(wanted, ids), cutoff=0.7)


def guessable(wanted: str, ids: list[str]) -> list[str]:
    """The ids that may be suggested for `wanted`. Random ids are alike only by chance."""
    random_prefixes = _random_prefixes(ids)
    return [id for id in ids if not _is_other_hash(wanted, id, random_prefixes)]


def _parts(id: str) -> tuple[str, str]:
    """An id's prefix and its last word."""
    word = _LAST_WORD.search(id := id.casefold())
    return (id[: word.start()], word[0]) if word else (id, "")


def _is_hash(prefix: str, word: str) -> bool:
    return bool(_HASH.fullmatch(word) or (prefix and len(word) == 3 and word.isalpha()))


def _random_prefixes(ids: Iterable[str]) -> set[str]:
    """Some hashes have only letters. They give themselves away by their company: a third of it is plainly hashes."""
    balance: Counter[str] = Counter()
    for prefix, word in map(_parts, ids):
        balance[prefix] += 2 if _HASH.fullmatch(word) else -1
    return {prefix for prefix, hashes in balance.items() if prefix and hashes >= 0}


def _is_other_hash(wanted: str, near: str, random_prefixes: set[str]) -> bool:
    ours, theirs = _parts(wanted), _parts(near)
    return ours[1] != theirs[1] and (theirs[0] in random_prefixes or _is_hash(*theirs))


def plain_id(id: str) -> str:
    """The same for `T01` and `t1`."""
    return _DIGITS.sub(lambda digits: digits[0].lstrip("0") or "0", id.casefold())


def _misspelt(wanted: str, candidates: list[str]) -> Iterator[str]:
    letters = _NUMBER.sub("", wanted)
    if len(wanted) < 3 or not any(map(str.isalpha, letters)):
        return
    from rapidfuzz.distance import OSA

    most_edits = 1 if len(wanted) < 8 else 2
    for near in close_matches(wanted, candidates):
        # Numbered ids are all similar, so an id that differs only in its digits is not a useful suggestion.
        # Nor is the missing item's own child.
        is_numbered_alike = _NUMBER.sub("", near) == letters or near.startswith(f"{wanted}.")
        if OSA.distance(wanted, near) <= most_edits and not is_numbered_alike:
            yield near
