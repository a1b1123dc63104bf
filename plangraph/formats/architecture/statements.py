"""What a document says about policies: the rows of its policy tables, and the lines that touch each topic."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from plangraph.formats.architecture.catalog import Catalog, policy_ids
from plangraph.formats.architecture.markdown import Block, Line, TableRow, says_something
from plangraph.model.plan import Link, Plan, Ref, Resource, ResourceRef

DATA_LANGUAGES = ("yaml", "yml", "json")
_STATUSES = {"satisfies": "satisfies", "satisfied": "satisfies", "violates": "violates", "violated": "violates"}
_PERCENT = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,]\d+)?)\s*(?:%|per ?cent)", re.IGNORECASE)
_WEIGHING = {"considered", "evaluated", "rejected", "discarded", "comparison", "pros", "design", "other", "for", "not"}
_TODAY = re.compile(r"\bgaps?\b|(?<!not )\bchosen\b|^[\W\d]*current\b", re.IGNORECASE)
_OPTION_OR_TIME = re.compile(
    r"\b(?:option|alternative|approach|candidate|choice|date|when|year|month)(?:e?s)?\b", re.IGNORECASE
)
_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7})(?: .*)?")
_LINES_CITED = 10
_QUOTE_LENGTH = 100


@dataclass(frozen=True)
class Page:
    """The description or an ADR, once it is an item of the plan."""

    ref: Ref
    file: str
    path: str
    blocks: Sequence[Block]

    def states(self, plan: Plan, what: Ref | ResourceRef, how: str, line: int) -> None:
        plan.link(Link(self.ref, "STATES", what, how, self.file, line))


def note_conflicts(text: str, file: str, plan: Plan) -> None:
    """Markdown has no syntax errors, so both sides of a conflict would be read. A line of `=` underlines a heading."""
    for number, line in enumerate(text.split("\n"), 1):
        if _CONFLICT_MARKER.fullmatch(line):
            plan.cannot_read(file, number, "a merge conflict marker stands here", line)


def is_policy_table(block: Block) -> bool:
    return block.column("policy", "policy_id") is not None and block.column("status") is not None


def is_declaration_block(block: Block) -> bool:
    """A block in another language may have the word in its title, as a sample of `plangraph.toml` does."""
    words = block.language
    return "plangraph" in words and (words[0] in ("plangraph", *DATA_LANGUAGES) or words[1:] == ("plangraph",))


def read_declarations(page: Page, catalog: Catalog, plan: Plan) -> None:
    seen: Counter[str] = Counter()
    rows, unread = _policy_rows(page.blocks, catalog)
    plan.unread_lines("a policy's row outside a table headed `Policy | Status | Notes`", page.file, unread)
    for line, (named, status, note) in rows:
        says, ids = _says(status), policy_ids(named)
        # A row with neither an id nor one of our statuses is about some other kind of policy.
        for id in [id for id in ids if id in catalog] or ids[:1] or ([named[:200]] if says and named else []):
            seen[id] += 1
            record = {"policy": id, "answer": status, "note": note}
            facts = {"says": says, "has_answer": says_something(status), "has_note": says_something(note)}
            declaration = Resource(f"{page.path}#{id}#{seen[id]}", "declaration", page.file, line, None, record)
            declaration.facts = {**facts, "coverage": _coverage(note)}
            page.states(plan, ref := plan.mention(declaration), "table", line)
            if id in catalog:
                plan.link(Link(ref, "ANSWERS", catalog[id].ref, "answers", page.file, line))


def has_violation(blocks: Sequence[Block], catalog: Catalog) -> bool:
    return any(_says(row.cells[1]) == "violates" for row in _policy_rows(blocks, catalog)[0])


def read_mentions(page: Page, catalog: Catalog, plan: Plan) -> None:
    lines = sorted(_prose(page.blocks))
    lowered = [line.text.lower() for line in lines]
    text, ends = "\n".join(lowered), list(accumulate(len(line) + 1 for line in lowered))
    for policy in catalog.values():
        found: list[Line] = []
        position = 0
        while policy.words and len(found) < _LINES_CITED and (match := policy.words.search(text, position)):
            index = bisect_right(ends, match.start())
            position = ends[index]
            column = match.start() - (position - len(lowered[index]) - 1)
            found.append(Line(lines[index].number, _quote(lines[index].text, column)))
        if found:
            facts = {"lines": [line.number for line in found], "quotes": [line.text for line in found]}
            plan.link(Link(page.ref, "MENTIONS", policy.ref, "mentions", page.file, found[0].number, facts))


def _policy_rows(blocks: Sequence[Block], catalog: Catalog) -> tuple[list[TableRow], list[int]]:
    """The rows that count, each as its policy, status and note, and the lines of those that only look like one."""
    rows, unread = [], []
    for block in blocks:
        if is_policy_table(block):
            columns = block.column("policy", "policy_id"), block.column("status"), block.column("notes", "note")
            rows += [TableRow(row.line, [_cell(row, column) for column in columns]) for row in block.rows[1:]]
            continue
        for row, column in _other_rows(block):
            answers = [index for index, cell in enumerate(row.cells) if _says(cell)]
            before = row.cells[: answers[0]] if answers else []
            if named := next((cell for cell in before if any(id in catalog for id in policy_ids(cell))), None):
                # Only a violation is taken from here, so that a guess at a row's meaning never approves anything.
                status = row.cells[answers[0]]
                if answers == [column] and _says(status) == "violates" and _is_about_today(block, row, named):
                    rows.append(TableRow(row.line, [named, status, _cell(row, answers[0] + 1)]))
                else:
                    unread.append(row.line)
    return rows, unread


def _is_about_today(block: Block, row: TableRow, policy: str) -> bool:
    """Whether a row is about today's design, and not about an option that was weighed or a past audit."""
    opening = next(cell for cell in row.cells if not cell.rstrip(".").isdigit())
    if opening == policy and policy_ids(policy.partition(" ")[0]):
        return True
    # The row opens with something else. The headings and the columns up to the policy show what that is.
    header = block.rows[0].cells if block.rows and row.line > block.rows[0].line else []
    columns = header[: row.cells.index(policy) + 1]
    return not _weighs_options(block.headings) and not any(map(_OPTION_OR_TIME.search, columns))


def _weighs_options(headings: Sequence[str]) -> bool:
    """The nearest heading that tells decides. `Deployment options` may be today's settings, so it does not tell."""
    for heading in reversed(headings):
        if _TODAY.search(heading):
            return False
        words = set(re.findall("[a-z]+", heading.lower()))
        if "alternatives" in words or words == {"options"} or ("options" in words and words & _WEIGHING):
            return True
    return False


def _other_rows(block: Block) -> Iterator[tuple[TableRow, int | None]]:
    """Each row, with the column of its status if that is known. With no header above it, that is the second."""
    yield from ((row, 1) for row in block.rows[:1])
    yield from ((row, block.column("status", "state", "result", "verdict")) for row in block.rows[1:])
    # Fenced code is an example. Indented code, which starts on its block's own line, may be a row that slipped.
    if block.kind != "code" or block.lines[0].number == block.line:
        for number, text in block.lines:
            if "|" in text:
                cells = [cell.strip() for cell in text.strip("| ").split("|")]
                yield TableRow(number, cells), None if block.kind == "code" else 1


def _says(status: str) -> str | None:
    return _STATUSES.get(" ".join(re.findall(r"[^\W\d_]+|\?", status.lower())))


def _cell(row: TableRow, column: int | None) -> str:
    return "" if column is None or column >= len(row.cells) else row.cells[column]


def _coverage(note: str) -> float | None:
    """The lowest percentage in a sentence that speaks of coverage, else the note's first."""
    about_coverage = " ".join(part for part in re.split(r"[.;] ", note) if "cover" in part.lower())
    written = _PERCENT.findall(about_coverage) or _PERCENT.findall(note)[:1]
    lowest = min((float(number.replace(",", ".")) for number in written), default=None)
    return int(lowest) if lowest is not None and lowest.is_integer() else lowest


def _prose(blocks: Sequence[Block]) -> Iterator[Line]:
    for block in blocks:
        if not is_policy_table(block) and not is_declaration_block(block):
            yield from block.lines
            yield from (Line(row.line, "; ".join(filter(None, row.cells))) for row in block.rows)


def _quote(text: str, column: int) -> str:
    start = max(0, min(column - _QUOTE_LENGTH // 3, len(text) - _QUOTE_LENGTH))
    end = start + _QUOTE_LENGTH
    return ("…" if start else "") + text[start:end].strip() + ("…" if end < len(text) else "")
