"""What the columns of a table mean, in Markdown and in CSV, and the labels that have the same names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal

from plangraph.files.markdown.references import names_nothing
from plangraph.model.link_words import meaning_of
from plangraph.model.placeholders import is_placeholder
from plangraph.model.plan import Item, Plan, Ref, Wave

Column = Literal["id", "title", "type", "status", "wave", "files", "depends_on", "blocks", "parent", "children"]

# Best first: beside `ID`, `#` only counts the rows, and beside `Title`, `Name` may be a person's.
_HEADERS: dict[Column, tuple[str, ...]] = {
    "id": (
        "issuekey",
        r"(?:task|item|issue|story|ticket|activity|step)?id",
        "key",
        "wbs(?:id|code)?",
        "#|no|nr|(?:task)?number",
    ),
    "title": ("(?:task)?title", "(?:task|activity)name", "name", "task|activity|item", "summary", ".*title"),
    "type": ("(?:issue|task)?type",),
    "status": ("status", "state"),
    "wave": ("wave",),
    "files": ("file.*",),
}
_PREDECESSORS = re.compile(
    "^(?:(?:immediate)?predecessor.*|preds?|preceding(?:tasks?|activity|activities)"
    "|(?:dependson|blockedby|blocker)tasks?(?:ids?)?)$"
)
_JIRA = {"inward issue link (blocks)": "blockedby", "outward issue link (blocks)": "blocks"}
_WAVE = re.compile(r"(?:w(?:ave)?\s*)?([0-9]{1,9}(?:\.[0-9]{1,9})?)(?:\s*[(:\u2014|].*|\s+-\s.*)?", re.IGNORECASE)
_ONLY_READ = re.compile(r"(?<![a-z])(?:read|referenced?|unchanged|not)(?![a-z])", re.IGNORECASE)
_PATH = re.compile(r"[\w./@~*\[\]()+$-]*(?:\.[A-Za-z][A-Za-z0-9]{0,9}|(?:Make|Docker|Just|Gem|Proc)file)")
_PATHS_IN_CODE = re.compile(r"`([^`]*)`|[(\uff08][^()\uff08\uff09]*[)\uff09]")


def columns_of(header: Sequence[str]) -> dict[Column, list[int]]:
    """For each meaning, the places of the columns that have it. Of several names for one, only the best counts."""
    found: dict[Column, list[tuple[int, int]]] = defaultdict(list)
    for place, text in enumerate(header):
        if (meant := _column_named(text)) and not (meant[0] == "files" and is_only_read(text)):
            found[meant[0]].append((meant[1], place))
    if "id" not in found and header and header[0].lower().endswith("id") and not _column_named(header[0]):
        found["id"].append((0, 0))
    best = {column: min(places)[0] for column, places in found.items()}
    return {column: [place for rank, place in found[column] if rank == best[column]] for column in found}


def _column_named(text: str) -> tuple[Column, int] | None:
    """The meaning of a header, and its rank among the names for that."""
    word = _JIRA.get(text.casefold()) or re.sub(r"\([^()]*\)|[^\w#]|_", "", text).casefold()
    meaning = meaning_of(_PREDECESSORS.sub("predecessors", word))
    if meaning in ("depends_on", "blocks", "parent", "children"):
        return meaning, 0
    ranks = (
        (column, rank)
        for column, names in _HEADERS.items()
        for rank, name in enumerate(names)
        if re.fullmatch(name, word)
    )
    return next(ranks, None)


def is_only_read(label: str) -> bool:
    """As in `Files to read` or `Files not to touch`."""
    return _ONLY_READ.search(label) is not None


def wave_of(text: str) -> Wave | None:
    """`2` and `Wave 2` are ordered. A name only says which items run together."""
    if match := _WAVE.fullmatch(text):
        return Wave("", float(match[1]), f"wave {float(match[1]):g}")
    if names_nothing(text) or is_placeholder(text):
        return None
    return Wave(text.casefold(), 0, f"wave {text}", is_ordered=False)


def follow_waves(plan: Plan, items: Iterable[Item]) -> None:
    waves: dict[float, list[Ref]] = defaultdict(list)
    for item in items:
        if item.wave and item.wave.is_ordered:
            waves[item.wave.number].append(item.ref)
    for earlier, later in pairwise(sorted(waves)):
        plan.follows(waves[later], waves[earlier])


def paths_in(value: str) -> list[str]:
    """The files in a list of them: what is in backticks or, with none, the first word of each entry."""
    words = list(filter(None, _PATHS_IN_CODE.findall(value))) or [
        word.strip("*,.") if word[0] == "*" else word.rstrip(".:")
        for entry in re.split(r"[,;\n]|<br\s*/?>", value)
        for word in entry.split()[:1]
    ]
    return [path for word in words if len(word) < 500 and _PATH.fullmatch(path := re.sub(r":[0-9][0-9,-]*$", "", word))]
