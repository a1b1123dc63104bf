"""The rules as a list, one by one, and as the reference page."""

import re
import textwrap
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from plangraph.model.installation import CYPHER
from plangraph.model.results import RuleInfo, default_severity
from plangraph.reports.style import paint, shortened, table
from plangraph.terminal import shown_path

_PAGE_HEAD = """\
# Rules

Made by `plangraph rules --output markdown` from the comment that opens each rule's file. `--select` and `--ignore` take
a rule's id, a family, or an id with `*`.
"""


def as_list(rules: Sequence[RuleInfo]) -> str:
    ordered = (rule for members in _by_family(rules).values() for rule in members)
    rows = [(rule.id, rule.family, default_severity(rule.severity), _first_sentence(rule)) for rule in ordered]
    return table(("rule", "family", "severity", "finds"), rows)


def in_full(rule: RuleInfo) -> str:
    paragraphs = [textwrap.fill(paint(paragraph), 100) for paragraph in rule.description.split("\n\n")]
    facts = f"Severity: {rule.severity}", f"Formats:  {', '.join(rule.formats)}", f"Query:    {shown_path(rule.path)}"
    return "\n\n".join([paint(rule.id, "bold"), *paragraphs, "\n".join(map(paint, facts))])


def as_markdown(rules: Sequence[RuleInfo]) -> str:
    lines = [_PAGE_HEAD]
    for family, members in _by_family(rules).items():
        lines.append(f"## Family `{family}`\n")
        for formats, alike in groupby(members, lambda rule: rule.formats):
            lines += [f"Formats: {', '.join(formats)}.\n", "| rule | severity | what and why |", "|---|---|---|"]
            lines += [*map(_markdown_row, alike), ""]
    return "\n".join(lines).rstrip()


def _by_family(rules: Sequence[RuleInfo]) -> dict[str, list[RuleInfo]]:
    families: dict[str, list[RuleInfo]] = {}
    for rule in rules:
        families.setdefault(rule.family, []).append(rule)
    return families


def _markdown_row(rule: RuleInfo) -> str:
    text = " ".join(rule.description.split()).replace("|", "\\|")
    file = shown_path(rule.path) if rule.family == "project" else _from_docs(rule.path)
    return f"| [`{rule.id}`]({file}) | {rule.severity} | {text} |"


def _from_docs(path: Path) -> str:
    return f"../cypher/{path.relative_to(CYPHER).as_posix()}"


def _first_sentence(rule: RuleInfo) -> str:
    return shortened(re.split(r"[.:](?:\s|$)", rule.description)[0], 80)
