"""Talking to a person: notices on standard error, and text made safe to print."""

import os
import re
import sys
from pathlib import Path

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CONTROLS_IN_LINES = re.compile(_CONTROLS.pattern + "(?<!\n)")
_RUNNER_COMMAND = re.compile(r"^\s*::|##(?:vso)?\[")


def printable(text: str) -> str:
    """One line of text in which nothing can move the cursor, recolour the terminal or reorder its neighbours."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def escape_ci_commands(line: str) -> str:
    """A CI runner reads all that a job prints, and would take `::error` or `##[` in a plan's text for a command."""
    return _RUNNER_COMMAND.sub(lambda match: f"{match[0][:-1]}\\x{ord(match[0][-1]):x}", line)


def escaped_json(text: str) -> str:
    """JSON that keeps its accents, with the same characters as in `printable` written as escapes."""
    return _CONTROLS_IN_LINES.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def shown_path(path: Path) -> str:
    """The path from the working folder, or the whole path when it lies far from there."""
    try:
        relative = Path(os.path.relpath(path)).as_posix()
    except (ValueError, OSError):
        return str(path)
    return os.path.normpath(path) if relative.startswith("../../../") else relative


def notice(text: str) -> None:
    print("\n".join(escape_ci_commands(printable(line)) for line in text.split("\n")), file=sys.stderr, flush=True)


def ask(question: str) -> str:
    """On standard error, since standard output carries the command's result."""
    print(printable(question), end=" " if sys.stdin.isatty() else "\n", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip()


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N]").lower() in ("y", "yes")
