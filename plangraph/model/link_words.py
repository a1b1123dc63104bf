"""The words that people use for a plan's items and links. plangraph's own format reads them all."""

import re
from functools import lru_cache
from typing import Literal

from plangraph.model import translations

Meaning = Literal["nodes", "edges", "children", "parent", "depends_on", "blocks"]

WORDS: dict[Meaning, tuple[str, ...]] = {
    "nodes": ("nodes", "tasks", "items", "steps"),
    "edges": ("edges",),
    "children": ("children", "child", "subtasks", "subtask", "subitems", "substeps", "contains", "parent_of"),
    "parent": ("parent", "parents", "parent_task", "child_of", "subtask_of", "part_of"),
    "depends_on": (
        *("depends_on", "depends_upon", "dependent_on", "depends", "dependencies", "dependency", "deps"),
        *("needs", "requires", "after", "blocked_by", "is_blocked_by", "blocked_on", "waits_for", "waits_on"),
        *("wait_for", "waiting_for", "waiting_on", "prerequisites", "prerequisite", "prereqs", "predecessors"),
    ),
    "blocks": ("blocks", "blocking", "before", "precedes", "required_by", "needed_by", "dependents", "successors"),
}
LOOSE_WORDS = (
    *("subtasks", "subtask", "subitems", "substeps", "contains", "parent_of", "part_of"),
    *("blocked_on", "waiting_for", "waiting_on", "blocking", "before"),
)
"""These often hold something else: a checklist, a person, a date."""

_TRANSLATED = "|".join((*translations.LABELS, *translations.HINTS)).replace(" ", "")
_LINK_SOUND = (
    r"(?:must|is|hard|soft|starts?|comes|runs?|only)?"
    r"(?:dep|depend(?:s|ent|ency|encie|ance)?|blocker|blocked(?=by|on)|unblocks|enables|follows?|after|needs"
    r"|requires|required(?=task|item|issue|step)|prereq(?:uisite)?|predecessor|successor|upstream|downstream"
    rf"|wait(?:s|ing)?(?:on|for)|finishtostart|{_TRANSLATED})"
    rf"(?:on|by|{'|'.join(translations.PREPOSITIONS)})?(?:task|item|issue|step)?s?"
)
_NO_LETTERS = re.compile(r"[\W_]+")


@lru_cache(maxsize=4096)
def folded(word: str) -> str:
    """The form in which words are compared: `dependsOn`, `Depends on` and `depends_on_ids` are all `dependson`."""
    return _NO_LETTERS.sub("", word).casefold().removesuffix("ids").removesuffix("id")


MEANINGS: dict[str, Meaning] = {folded(word): meaning for meaning, words in WORDS.items() for word in words}
_LOOSE = set(map(folded, LOOSE_WORDS))


def meaning_of(word: str) -> Meaning | None:
    return MEANINGS.get(folded(word))


def is_loose(word: str) -> bool:
    return folded(word) in _LOOSE


@lru_cache(maxsize=4096)
def sounds_like_a_link(word: str) -> bool:
    """Wider than `WORDS`, and in more languages. No reader takes these; they only make a doubtful id count."""
    return re.fullmatch(_LINK_SOUND, folded(word)) is not None
