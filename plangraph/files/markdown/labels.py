"""Lines such as `**Status:** done`, and what a status means."""

import re
from collections.abc import Iterable, Iterator, Sequence

from plangraph.files.markdown.lines import Line
from plangraph.files.values import as_word, in_plain_letters
from plangraph.model.plan import State

_LABEL = re.compile(r"[*_]*+([^\W_][^:\uff1a*`]{0,40}?)[*_\s]*+[:\uff1a](?:[*_]++(?=\s|$))?")
_FIRST_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_DROPPED = re.compile("wontfix|superseded|cancell?ed|dropped|duplicate")
_UNFINISHED = (*",;&+:-\u2014\u3001\uff0c", " and")
_DONE = ("done", "resolved", "complete", "completed", "closed")


def label_of(text: str) -> tuple[str, str] | None:
    """The label that opens the text, in the form `depends_on`, and its value."""
    if (match := _LABEL.match(text)) is None:
        return None
    value = text[match.end() :].strip()
    # Emphasis can go round the whole line, as in `_Requirements: 1.1_`.
    return as_word(match[1]), value.rstrip("*_") if text[0] in "*_" and match[0].count(text[0]) < 3 else value


def labelled(lines: Iterable[Line], *names: str) -> Iterator[tuple[Line, str]]:
    """The lines that one of these labels opens, each with its value."""
    return ((line, found[1]) for line in lines if (found := label_of(line.text)) and found[0] in names)


def state_of(status: str) -> State:
    """The first word decides, so `done (merged on Monday)` is done."""
    word = match[0] if (match := _FIRST_WORD.search(in_plain_letters(status).lower())) else ""
    return "dropped" if _DROPPED.search(word) else "done" if word in _DONE else "open"


def entries(lines: Sequence[Line], *names: str) -> Iterator[tuple[Line, str]]:
    """Like `labelled`, with the lines that a value wraps onto. A label with no value gives the list below it."""
    for index, line in enumerate(lines):
        if line.heading or not (found := label_of(line.text)) or found[0] not in names:
            continue
        if value := _unwrapped(found[1], lines, index):
            yield line, value
            continue
        for below in range(index + 1, len(lines)):
            if lines[below].depth <= line.depth:
                break
            if lines[below].marker and lines[below].depth == line.depth + 1:
                yield lines[below], _unwrapped(lines[below].text, lines, below)


def within_lines(lines: Iterable[Line], *names: str) -> Iterator[tuple[Line, str]]:
    """These labels wherever they stand in a line, as in `Size: S | Depends on: 2`. For reporting those not read."""
    pattern = re.compile(rf"(?:{'|'.join(names).replace('_', ' ')})[*_]*+[:\uff1a][*_]*+", re.IGNORECASE)
    return ((line, line.text[match.end() :].strip()) for line in lines if (match := pattern.search(line.text)))


def _unwrapped(value: str, lines: Sequence[Line], index: int) -> str:
    parts, open_asides = [value], value.count("(") - value.count(")")
    while (index := index + 1) < len(lines) and lines[index].continues and not label_of(text := lines[index].text):
        if not (open_asides > 0 or text[0].islower() or not parts[-1] or parts[-1].endswith(_UNFINISHED)):
            break
        parts.append(text)
        open_asides += text.count("(") - text.count(")")
    return " ".join(parts).strip()
