"""Phrases that many messages share."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def first_few(entries: Sequence[str], most: int, separator: str = ", ") -> str:
    """`a, b and 3 more`"""
    return separator.join(entries[:most]) + (f" and {len(entries) - most:,} more" if len(entries) > most else "")


def megabytes(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"


def location(file: str | None, line: int | None) -> str:
    """`plan.yaml:12`, or as much of it as is known."""
    return f"{file}:{line}" if file and line else file or ""


def located(message: str, file: str | None, line: int | None) -> str:
    return f"{location(file, line)}: {message}" if file else message
