"""How a Markdown plan says that one task waits for another."""

import re
from functools import cache

from plangraph.files.values import as_word
from plangraph.model import translations
from plangraph.model.translations import any_of

_NOT_DENIED = "".join(rf"(?<!\b{word} )" for word in translations.VERB_NEGATIONS)

LABELS = ("depends", "depends_on", "dependencies", *map(as_word, translations.LABELS))
TRANSLATED_PHRASE = _NOT_DENIED + any_of(*translations.DEPENDS_ON)
"""A pattern for `depends on` in other languages."""
TASK_WORD = rf"(?:la |l')?(?:task|{'|'.join(translations.TASK)})s?"
WORD_START = r"(?<![^\W_])(?<![^\W_]_)"
"""As `\\b`, and also after the `_` that opens an emphasis."""

# These are less sure: "needs T004's table", or "T004に依存しない", which denies it.
_BEFORE_AN_ID = (
    rf"{WORD_START}(?:depend(?:s|ent|ing|ency|encies)?(?:[ _-]on| upon)?|deps?|needs|blocked[ _-](?:by|on)"
    r"|prereq[a-z]{0,9}|wait(?:s|ing)? (?:for|on)|requires(?=[*_]*+:)|(?:requires|after)(?=[*_:\s]++(?:task|T-?[0-9])))"
    rf"|{_NOT_DENIED}{any_of(*translations.LABELS, *translations.HINTS)}"
    rf"(?: {any_of(*translations.PREPOSITIONS)})?"
)
_NEGATION = re.compile(rf"(?:n't|{any_of('not', 'never', 'no longer', *translations.NEGATIONS)})\s*$", re.IGNORECASE)


def is_denied(text: str, position: int) -> bool:
    """Whether the words before this position turn the dependency there into none, or round."""
    return _NEGATION.search(text, max(0, position - 12), position) is not None


def hinted_ids(text: str, id: str) -> list[str]:
    """The ids beside any word for a dependency, to report those that gave no link. `id` is a pattern for one."""
    matches = _hint(id).finditer(text)
    return [match["next"] or match["last"] for match in matches if not is_denied(text, match.start())]


@cache
def _hint(id: str) -> re.Pattern[str]:
    before, after = (
        rf"(?:{_BEFORE_AN_ID})[*_`:\uff1a\s]*+(?:{TASK_WORD} ?)?",
        rf"[`\s]*+{any_of(*translations.HINTS_AFTER)}",
    )
    return re.compile(rf"{before}(?P<next>{id})|(?<![0-9.])(?P<last>{id}){after}", re.IGNORECASE)
