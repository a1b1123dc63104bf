"""Captions that fit Browser's discs.

Browser's own wrapping drops words from about one caption in ten, and all that follows a long word. So the lines are
made here, and each is given to Browser as one word that is too wide to share a line. Widths are in ems.
"""

import re
from functools import cache
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width


class Disc(NamedTuple):
    diameter: float
    line_widths: tuple[float, ...]
    """A little less than there is room for, since fonts differ."""


DISC = Disc(8.6, (6.9, 6.9, 6.5, 5.9))
WIDE_DISC = Disc(11, (8.9, 8.9, 8.9, 8.5, 7.9))
"""For more words."""

_NO_BREAK_SPACE, _HALF_EM_SPACE = "\u00a0", "\u2002"
_PIECE = re.compile(r"[^-_/: ]+[-_/: ]*|[-_/: ]+")
_LAST_HUMP = re.compile(r"(?<=[a-z]{3})[A-Z]$|(?<=[A-Za-z]{3})[A-Z][a-z]+$")
_MOST_CHARACTERS = 200


def caption(*paragraphs: str | None, disc: Disc = DISC) -> str:
    """Each paragraph starts a line."""
    lines: list[str] = []
    rest = [" ".join(text.split())[:_MOST_CHARACTERS] for text in paragraphs if text and not text.isspace()]
    for width in disc.line_widths:
        if rest:
            is_last = len(lines) + 1 == len(disc.line_widths)
            if is_last and (len(rest) > 1 or _width(rest[0]) > width):
                line = _start(rest[0], width - _width("…")).rstrip() + "…"
            else:
                line = _line(rest[0], width)
            lines.append(line.strip())
            rest = list(filter(None, [rest[0][len(line) :].strip(), *rest[1:]]))
    return " ".join(_as_word(line, disc) for line in lines)


def short_id(id: str, lines: int = 1, disc: Disc = DISC) -> str:
    """Of a long id or path, the end, where it differs from its neighbours. The start too, if there is room."""
    width = disc.line_widths[0] * (1 + 0.7 * (lines - 1))
    if _width(id) <= width:
        return id
    folder, slash, name = id.rpartition("/")
    if slash and len(start := _start(folder, width - _width(f"…/{name}")).rstrip("-_/")) > 3:
        return f"{start}…/{name}"
    end = _start(id[::-1], width - _width("…"))[::-1]
    whole_words = end[len(_PIECE.findall(end)[0]) :] if id[-len(end) - 1].isalnum() else end
    return "…" + (whole_words if len(whole_words) > 3 else end)


def fits_a_line(text: str, disc: Disc) -> bool:
    return _width(text) <= disc.line_widths[0]


def _line(text: str, width: float) -> str:
    """It ends after a space, a hyphen, a slash or a colon, or else before a capital in a word that is too wide."""
    line = ""
    for piece in [text] if _width(text) <= width else _PIECE.findall(text):
        if _width((line + piece).rstrip()) > width:
            break
        line += piece
    start = _start(text, width)
    return line or _LAST_HUMP.sub("", start)


def _start(text: str, width: float) -> str:
    for end, sign in enumerate(text):
        if (width := width - _width(sign)) < 0:
            return text[:end]
    return text


def _as_word(line: str, disc: Disc) -> str:
    margin = _HALF_EM_SPACE * ceil(disc.diameter / 2 - _width(line))
    return margin + line.replace(" ", _NO_BREAK_SPACE) + margin


def _width(text: str) -> float:
    return sum(map(_sign_width, text))


@cache
def _sign_width(sign: str) -> float:
    if sign in "…—@%W" or east_asian_width(sign) in "WF":
        return 1
    if sign in " ijlftrI.,:;'!|()[]/-":
        return 0.3
    return 0.82 if sign in "mwM" else 0.7 if sign.isupper() else 0.56
