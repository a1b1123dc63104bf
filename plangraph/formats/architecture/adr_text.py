"""Parsing one ADR: its title, its header fields, and the risks that it accepts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from plangraph.files.values import as_word
from plangraph.formats.architecture.markdown import FRONT_MATTER, Block, Line

RISK_ITEMS = ("policy", "reason", "mitigation", "review cadence")
_FIELDS = ("status", "date", "authors", "domain", "supersedes", "superseded_by")
_LABELLED = re.compile(r"([A-Za-z][A-Za-z _-]{0,40}?)\s*:\s*(.*)")
_NONE = re.compile(r"[\W_]*(?:none|n/a|nothing)\s*(?:[(,;.:\u2013\u2014]|- )", re.IGNORECASE)
_NAMED_ADR = re.compile(r"\bADR[- _\u2010-\u2015]?(\d{1,9})\b", re.IGNORECASE)
_TITLE = re.compile(r"(?:ADR[- _\u2010-\u2015]?(\d{1,9})\b|(\d{1,9})[.:])?[\s:.\u2013\u2014-]*(.*)", re.IGNORECASE)
_RISK_LABELS = {
    "review cadence": re.compile(r"review|cadence|re.?check|revisit"),
    "mitigation": re.compile(r"mitigat|compensating"),
    "reason": re.compile(r"reason|why|rationale|justification"),
    "policy": re.compile(r"polic|blocker"),
}


@dataclass
class Risk:
    line: int
    items: dict[str, str] = field(default_factory=dict)


def adr_id(number: int) -> str:
    return f"ADR-{number:04}"


def adr_ids(text: str) -> list[str]:
    """`None (ADR-0007 is only proposed)` names none."""
    if _NONE.match(text):
        return []
    numbers = _NAMED_ADR.findall(text) or (re.findall(r"\d{1,9}", text) if re.fullmatch(r"[\d, ]+", text) else [])
    return list(dict.fromkeys(adr_id(int(number)) for number in numbers))


def title_of(blocks: Sequence[Block]) -> tuple[int | None, str, int]:
    """The number in the first heading, the rest of it, and its line."""
    heading = next((block for block in blocks if block.kind == "heading"), None)
    if heading is None or (match := _TITLE.match(heading.text)) is None:
        return None, "", 1
    number = match[1] or match[2]
    return int(number) if number else None, match[3], heading.line


def fields_of(text: str, blocks: Sequence[Block]) -> dict[str, Line]:
    """From `Name: value` lines above the first section, from front matter, or from a section called Status."""
    front = FRONT_MATTER.match(text)
    lines = [Line(*entry) for entry in enumerate(front[0].split("\n"), 1)] if front else []
    for block in blocks:
        in_status = bool(block.headings) and as_word(block.headings[-1]) == "status"
        if block.kind in ("item", "paragraph") and (len(block.headings) <= 1 or in_status):
            lines += block.lines
            if in_status:
                lines += [Line(line.number, f"status: {line.text}") for line in block.lines[:1]]
    fields: dict[str, Line] = {}
    for line in lines:
        if (match := _LABELLED.fullmatch(line.text)) and as_word(match[1]) in _FIELDS:
            fields.setdefault(as_word(match[1]), Line(line.number, match[2].strip("\"' ")))
    return fields


def risks_of(blocks: Sequence[Block]) -> list[Risk]:
    """A labelled entry is the item that its label names. An unlabelled one is the next of the four."""
    risks: list[Risk] = []
    for line, label, text, opens in _risk_items([block for block in blocks if block.is_under("risk acceptance")]):
        name = next((name for name, words in _RISK_LABELS.items() if words.search(label.lower())), None)
        is_full = bool(risks) and len(risks[-1].items) == len(RISK_ITEMS)
        if not risks or (name in risks[-1].items if name else opens or is_full):
            risks.append(Risk(line))
        items = risks[-1].items
        items[name or next(item for item in RISK_ITEMS if item not in items)] = text if name else f"{label} {text}"
    return risks


def _risk_items(blocks: Sequence[Block]) -> Iterator[tuple[int, str, str, bool]]:
    """Each item's line, label and text, and whether it starts a list."""
    for block in blocks:
        if block.kind == "item":
            match = _LABELLED.fullmatch(block.text)
            yield block.line, match[1] if match else "", match[2] if match else block.text, block.opens_list
        elif block.kind == "paragraph":
            for line in block.lines:
                match = _LABELLED.fullmatch(line.text)
                if match and match[2] and any(words.search(match[1].lower()) for words in _RISK_LABELS.values()):
                    yield line.number, match[1], match[2], False
        for row in block.rows[1:]:
            for column, (label, text) in enumerate(zip(block.rows[0].cells, row.cells, strict=True)):
                if any(words.search(label.lower()) for words in _RISK_LABELS.values()):
                    yield row.line, label, text, column == 0
