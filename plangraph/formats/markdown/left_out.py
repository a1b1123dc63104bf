"""What a document says of its items' order that gives no link."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import takewhile

from plangraph.files.markdown.labels import entries, label_of, within_lines
from plangraph.files.markdown.lines import Line, Page, cells_of, plain, sections
from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import names_nothing
from plangraph.files.values import as_word
from plangraph.formats.markdown.entry import DEPENDS, NUMBERED, Entry, as_references, columns_in
from plangraph.model import translations
from plangraph.model.link_words import folded, meaning_of
from plangraph.model.plan import DEPENDS_ON, Item, Plan
from plangraph.model.translations import any_of

_ANYWHERE = re.compile(
    rf"(?:depends(?: on)?|dependencies|deps|prerequisites|blocked by|{any_of(*translations.LABELS)})"
    r"[*_]*+[:\uff1a][*_]*+"
    r"|(?:^|\()[*_]{0,3}(?:depends on|blocked by)[*_]*+ "
    r"|\bthis \w+ (?:depends on|is blocked by) ",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r"(.{1,40}?) (?:depends on|is blocked by) (.*)", re.IGNORECASE)
_HINTS = {as_word(f"{word} {rest}") for word in translations.HINTS for rest in ("", *translations.PREPOSITIONS)}
_ROW = re.compile(r"\|[^|]*\|.*\|")


def note_unread_links(plan: Plan, file: str, page: Page, rows: list[Entry], names: Names) -> None:
    """Each line that names a prerequisite of an item, when no link says the same."""
    linked = {(link.source.id, link.target.id) for link in plan.links if link.kind == DEPENDS_ON}
    items, reported = {item.id: item for item in plan.items}, {unread.line for unread in plan.unread}
    starts = [item.line for item in plan.items]
    stated = [(plan.items[max(bisect(starts, line) - 1, 0)], line, value) for line, value in _values(page)]
    for sentence, number in ((_SENTENCE.match(line.text), line.number) for line in page.lines):
        if sentence and (item := items.get(names.item(plain(sentence[1])) or "")):
            stated.append((item, number, sentence[2]))
    other_rows = []
    for entry in rows:
        values = [(line, value) for meaning, line, value in entry.values if meaning == "depends_on"]
        if item := items.get(next(iter(names.in_value(entry.id, plan.items[0])), "")):
            stated += ((item, line, value) for line, value in values)
        elif key_of(entry.id).number and any(re.search("[0-9]", value) for _, value in values):
            other_rows.append(entry.line)
    lines = {
        line
        for item, line, value in stated
        for id in ([] if names_nothing(value) else names.mentioned(plain(value), item))
        if id != item.id and (item.id, id) not in linked
    }
    plan.unread_lines("a dependency in an unusual place", file, sorted(lines - reported))
    plan.unread_lines("a table row with dependencies, in a plan of headings,", file, other_rows)
    lines = _naming_other_headings(plan, page) - lines - reported
    plan.unread_lines("a dependency on a heading that is no item", file, sorted(lines))


def note_one_sided_links(plan: Plan, file: str, page: Page, names: Names) -> None:
    """`Blocks` is not read, since it usually repeats a link from its other end. Where it does not, one is lost."""
    starts, items = [item.line for item in plan.items], {item.line: item for item in plan.items}
    values = [*entries(page.lines, "blocks"), *within_lines(page.lines, "blocks")]
    for heading, body in sections(page.lines):
        if heading.heading > 2 and as_word(heading.text) == "blocks":
            values += ((line, line.text) for line in body if line.marker)
    stated = [
        (plan.items[place - 1], line.number, value) for line, value in values if (place := bisect(starts, line.number))
    ]
    for header, *rows in page.tables:
        for place in columns_in([plain(cell) for cell in header.cells]).get("blocks", ()):
            stated += ((items[row.line], row.line, row.cells[place]) for row in rows if row.line in items)
    linked = {(link.source.id, link.target.id) for link in plan.links if link.kind == DEPENDS_ON}
    lines = {
        line
        for item, line, value in stated
        for id in ([] if names_nothing(value) else names.in_value(as_references(value), item))
        if (id, item.id) not in linked
    }
    plan.unread_lines("a link that stands only under 'Blocks'", file, sorted(lines))


def _naming_other_headings(plan: Plan, page: Page) -> set[int]:
    """Headings of a kind that does not count, or all of them where the rows are the items, can be a plan too."""
    matches = filter(None, (NUMBERED.match(plain(line.text)) for line in page.lines if line.heading))
    # A number alone may as well be a row's, or a version.
    kinds = {"", *(key_of(item.id).kind for item in plan.items)}
    if not (others := [Item(match["id"], "Task", "", 0) for match in matches if key_of(match["id"]).kind not in kinds]):
        return set()
    names = Names(others)
    return {
        line
        for line, value in _values(page)
        for id in names.mentioned(plain(value), others[0])
        if key_of(id).kind in folded(value)
    }


def note_other_headings(plan: Plan, file: str, headings: list[Entry], names: Names) -> None:
    """Where the rows are the items, a heading with a dependency label is mostly a chapter. With files, it is work."""
    with_files = (entry for entry in headings if any(meaning == "files" for meaning, _, _ in entry.values))
    lines = [entry.line for entry in with_files if not any(map(names.item, names.in_value(entry.id, plan.items[0])))]
    plan.unread_lines("a numbered heading with files, in a plan of table rows,", file, lines)


def note_broken_rows(plan: Plan, file: str, page: Page, text: str) -> None:
    """Rows that Markdown cuts short, as after a `|` in a title, and rows that stand outside their table."""
    lines, starts = text.split("\n"), {item.line for item in plan.items}
    rows = [row for table in page.tables for row in table if row.line in starts]
    long = [row.line for row in rows if any(cells_of(lines[row.line - 1].lstrip("> "))[len(row.cells) :])]
    plan.unread_lines("a cell beyond the table's last column", file, long)
    stray = [line.number for line in page.lines if rows and _ROW.fullmatch(line.text)]
    plan.unread_lines("a row outside any table", file, stray)


def _values(page: Page) -> Iterator[tuple[int, str]]:
    """What follows any word for a dependency: as a label, in mid-line, in a row, or under a heading of its own."""
    for line in page.lines:
        if match := _ANYWHERE.search(line.text):
            yield line.number, line.text[match.end() :].strip()
        elif (found := label_of(line.text)) and _is_link_word(found[0]):
            yield line.number, found[1]
    for index, line in enumerate(page.lines):
        if not line.heading and _is_link_word(line.text.strip("*_:\uff1a ")):
            yield from ((below.number, below.text) for below in _below(page.lines, index))
    for row in (row for table in page.tables for row in table if len(row.cells) == 2):
        if _is_link_word(row.cells[0]):
            yield row.line, row.cells[1]
    for heading, body in sections(page.lines):
        # At a higher level it is a summary of the whole plan.
        if heading.heading > 2 and _is_link_word(heading.text):
            rest = takewhile(lambda line: line.depth and not label_of(line.text), body[1:])
            yield from ((line.number, line.text) for line in (*body[:1], *rest))


def _below(lines: list[Line], index: int) -> list[Line]:
    """The list under a label that stands alone, or else the next line."""
    label, rest = lines[index], lines[index + 1 : index + 100]
    entries = takewhile(lambda line: line.depth > label.depth, rest)
    return [*entries] or [line for line in rest[:1] if not (line.heading or line.marker)]


def _is_link_word(text: str) -> bool:
    word = as_word(text)
    return (meaning_of(word) == "depends_on" or word in DEPENDS or word in _HINTS) and word != "after"
