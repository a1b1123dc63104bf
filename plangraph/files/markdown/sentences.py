"""Sentences such as `Task 5 (models) depends on Task 2`. They give no links, but readers report them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product, takewhile, zip_longest

from plangraph.files.markdown.dependency_words import TRANSLATED_PHRASE, WORD_START
from plangraph.files.markdown.labels import label_of
from plangraph.files.markdown.lines import Line
from plangraph.files.markdown.references import is_amount, references

_LEAD_IN = r"(?:(?:both|either|(?:the )?(?:all|each|completion|outputs?|results?) of) ){0,2}"


def stated_dependencies(lines: Sequence[Line], id: str, kinds: str = "") -> Iterator[tuple[int, str, str]]:
    """The line, the id that waits and the id that it waits for. See `references` for the other arguments."""
    for place, line in enumerate(lines, 1):
        wrapped = takewhile(lambda below: below.continues and not label_of(below.text), lines[place : place + 2])
        text = " ".join(part.text for part in (line, *wrapped))
        statements = list(_statement(id, kinds).finditer(text))
        for words, following in zip_longest(statements, statements[1:]):
            rest = text[words.end() : words.end() + 1000]
            if words.start("waiter") >= len(line.text) or is_amount(rest):
                continue
            # In `T3 depends on T1, T4 depends on T2`, only the verbs show that T1 does not wait, and T4 is not awaited.
            others = chain(*references(words["others"], id)) if words["plural"] else ()
            clause = rest[: following.start("waiter") - words.end()] if following else rest
            awaited = _awaited(clause, id, kinds) or _awaited(rest, id, kinds)
            yield from ((line.number, *pair) for pair in product((*others, words["waiter"]), awaited))


def _awaited(text: str, id: str, kinds: str) -> list[str]:
    return list(chain(*references(text.partition(";")[0], id, kinds)))


@cache
def _statement(id: str, kinds: str) -> re.Pattern[str]:
    subject = rf"(?:{kinds}) ?(?P<others>(?:(?:{id})(?:, |,? and |[-\u2013])){{0,20}})(?P<waiter>{id})"
    aside = r"[*_`:]*+\s*+(?:\([^()]{0,80}+\)\s*+)?(?:also )?"
    # `requires 80% coverage` names no task.
    before_an_id = rf"\b(?=[*_`:\s\[]*+{_LEAD_IN}(?:{kinds}))"
    plural = rf"depend on|require{before_an_id}|are blocked by"
    verb = rf"(?P<plural>{plural})|depends on|requires{before_an_id}|(?:is )?blocked by|{TRANSLATED_PHRASE}"
    return re.compile(rf"{WORD_START}{subject}{aside}(?:{verb})[*_:\uff1a\s]*+{_LEAD_IN}", re.IGNORECASE)
