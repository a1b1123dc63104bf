"""Sentences such as `Task 5 (models) depends on Task 2`. They give no links, but readers report them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, product, zip_longest

from plangraph.files.markdown.dependency_words import TRANSLATED_PHRASE, WORD_START
from plangraph.files.markdown.labels import label_of
from plangraph.files.markdown.lines import Line
from plangraph.files.markdown.references import is_amount, references


def stated_dependencies(lines: Sequence[Line], id: str, kinds: str = "") -> Iterator[tuple[int, str, str]]:
    """The line, the id that waits and the id that it waits for. See `references` for the other arguments."""
    for line, below in zip_longest(lines, lines[1:]):
        wraps = below and below.continues and not label_of(below.text)
        text = f"{line.text} {below.text}" if wraps else line.text
        for words in _statement(id, kinds).finditer(text):
            rest = text[words.end() : words.end() + 1000]
            if words.start("waiter") < len(line.text) and not is_amount(rest):
                # In `T3 depends on T1, T4 depends on T2`, only the verb shows that T1 does not wait.
                others = chain(*references(words["others"], id)) if words["plural"] else ()
                pairs = product((*others, words["waiter"]), chain(*references(rest, id, kinds)))
                yield from ((line.number, waiter, prerequisite) for waiter, prerequisite in pairs)


@cache
def _statement(id: str, kinds: str) -> re.Pattern[str]:
    subject = rf"(?:{kinds}) ?(?P<others>(?:(?:{id})(?:, |,? and |[-\u2013])){{0,20}})(?P<waiter>{id})"
    aside = r"[*_`:]*+\s*+(?:\([^()]{0,80}+\)\s*+)?(?:also )?"
    # `requires 80% coverage` names no task.
    before_an_id = rf"(?=[*_:\s\[]*+(?:{kinds}))"
    plural = rf"depend on|require{before_an_id}|are blocked by"
    verb = rf"(?P<plural>{plural})|depends on|requires{before_an_id}|(?:is )?blocked by|{TRANSLATED_PHRASE}"
    return re.compile(rf"{WORD_START}{subject}{aside}(?:{verb})[*_:\uff1a\s]*+", re.IGNORECASE)
