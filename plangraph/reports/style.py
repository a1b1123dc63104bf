"""Colour, counts and tables. `paint` also escapes control characters in a plan's text."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any

from plangraph.model.wording import counted
from plangraph.terminal import printable

SEVERITY_COLOURS = {"error": "red", "warning": "yellow", "info": "cyan"}
_CODES = {"bold": "1", "dim": "2", "red": "31", "green": "32", "yellow": "33", "cyan": "36"}


def paint(text: str, *styles: str) -> str:
    if not styles or not _wants_colour():
        return printable(text)
    return f"\x1b[{';'.join(_CODES[style] for style in styles)}m{printable(text)}\x1b[0m"


def severity_counts(counts: Mapping[str, Any]) -> str:
    plurals = {"error": "errors", "warning": "warnings", "info": "info"}
    parts = [
        counted(counts[severity], severity, plural) for severity, plural in plurals.items() if counts.get(severity)
    ]
    return ", ".join(parts) or "no findings"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def table(columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [[printable(cell) for cell in row] for row in (columns, *rows)]
    widths = [max(map(_width, cells)) for cells in zip(*lines, strict=True)]
    padded = [
        "  ".join(cell + " " * (width - _width(cell)) for cell, width in zip(line, widths, strict=True)).rstrip()
        for line in lines
    ]
    return "\n".join([paint(padded[0], "bold"), *padded[1:]])


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")
