"""A Markdown file as the lines that a person sees, with their inline markup kept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from plangraph.files.markdown.frontmatter import split_frontmatter
from plangraph.files.markdown.references import names_nothing

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_CODE_OR_COMMENT = re.compile(r"(`[^`\n]*`)|<!--(?:(?!<!--).)*?-->", re.DOTALL)
_DIGIT = re.compile("[0-9]")
_ENTRY = re.compile(r"(?:[-*+]|([0-9]{1,9})[.)])\s+(.*)")
_BOX = re.compile(r"\[([ xX~-]?)\](?![(\[])(\\?\*(?!\*))?\s*")


class Line(NamedTuple):
    number: int
    text: str
    """Without its `#`, bullet or `>`."""
    heading: int = 0
    """The level, if it is a heading."""
    marker: str = ""
    """`-` or a number such as `3`, if it opens an entry of a list."""
    depth: int = 0
    """How many lists it is in."""
    continues: bool = False
    """Whether it goes on from the line above, in the same paragraph."""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Fence(NamedTuple):
    line: int
    """Of its first line of code."""
    language: str
    code: str


class Box(NamedTuple):
    is_ticked: bool
    is_starred: bool
    text: str


@dataclass
class Page:
    lines: list[Line] = field(default_factory=list)
    """Headings and text. Front matter, comments, fenced code and tables are left out."""
    tables: list[list[Row]] = field(default_factory=list)
    """Each starts with its header."""
    fences: list[Fence] = field(default_factory=list)


def parse_page(text: str) -> Page:
    page, front = Page(), split_frontmatter(text)
    body, first_line = (front.body, front.text.count("\n") + 3) if front else (text, 1)
    # Pasted text has no-break spaces, and `#` or `-` before one would not be markup.
    _add(page, _parser(html=True).parse(body.replace("\xa0", " ")), first_line)
    return page


def sections(lines: Sequence[Line]) -> Iterator[tuple[Line, Sequence[Line]]]:
    """Each heading, with the lines up to the next heading of its level or a higher one."""
    headings = [index for index, line in enumerate(lines) if line.heading]
    for place, start in enumerate(headings, 1):
        later = (headings[other] for other in range(place, len(headings)))
        end = next((index for index in later if lines[index].heading <= lines[start].heading), len(lines))
        yield lines[start], lines[start + 1 : end]


def box_of(line: Line) -> Box | None:
    """The check box that opens an entry of a list."""
    match = _BOX.match(line.text) if line.marker else None
    return Box(match[1] in ("x", "X"), bool(match[2]), line.text[match.end() :]) if match else None


def cells_of(row: str) -> list[str]:
    """All cells of a table's line. A `Row` has only as many as its header."""
    text = _without_comments(row).strip().removeprefix("|").removesuffix("|")
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", text)]


def plain(text: str) -> str:
    """A line without its inline markup, as for a title."""
    if not re.search(r"[*_`\[<\\&]", text):
        return text.strip()
    tokens = _parser(html=False, inline=True).parseInline(text)[0].children or ()
    return "".join(token.content for token in tokens if token.type in ("text", "code_inline")).strip()


@cache
def _parser(*, html: bool, inline: bool = False) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # In a plan, deep indentation is a nested entry and never code.
    options = {"html": html, "maxNesting": 8 if inline else 100}
    parser = MarkdownIt("commonmark", options).enable("table").disable(["code", "reference"])
    return parser if inline else parser.disable("inline")


def _add(page: Page, tokens: "Sequence[Token]", first_line: int, depth: int = 0) -> None:
    marker = ""
    for index, token in enumerate(tokens):
        line, before = first_line + (token.map[0] if token.map else 0), tokens[index - 1]
        if token.type == "list_item_open":
            marker, depth = token.info or "-", depth + 1
        elif token.type == "list_item_close":
            marker, depth = "", depth - 1
        elif token.type == "fence":
            page.fences.append(Fence(line + 1, "".join(token.info.lower().split()[:1]), token.content))
        elif token.type == "html_block":
            # Tags such as <details> wrap parts of a plan, and what they hold is Markdown.
            _add(page, _parser(html=False).parse(_COMMENT.sub(_line_ends, token.content)), line, depth)
        elif token.type == "table_open":
            page.tables.append([])
        elif token.type == "tr_open":
            page.tables[-1].append(Row(line, []))
        elif token.type == "inline":
            text = _without_comments(token.content)
            if before.type in ("th_open", "td_open"):
                page.tables[-1][-1].cells.append(text.strip())
                continue
            level = int(before.tag[1]) if before.type == "heading_open" else 0
            for offset, part in enumerate(text.split("\n")):
                # To CommonMark, an entry that is indented too far is more of the paragraph above.
                if offset and (entry := _ENTRY.fullmatch(part.strip())):
                    page.lines.append(Line(line + offset, entry[2], 0, entry[1] or "-", depth + 1))
                elif not level and _goes_on_with_table(page, part.strip(), line + offset):
                    if (cells := cells_of(part)) != page.tables[-1][0].cells:
                        page.tables[-1].append(Row(line + offset, cells))
                elif not level and _repeats_header(page, part.strip()):
                    page.tables.append([Row(line + offset, cells_of(part))])
                elif part := part.strip():
                    page.lines.append(Line(line + offset, part, level, marker, depth, offset > 0))
                    marker = ""


def _goes_on_with_table(page: Page, text: str, line: int) -> bool:
    """A blank line or a comment ends a table for Markdown, but not for whoever adds rows after it."""
    if not (page.tables and text.startswith("|") and text.endswith("|")):
        return False
    table, cells = page.tables[-1], cells_of(text)
    if len(cells) != len(table[-1].cells) or (page.lines and page.lines[-1].number > table[-1].line):
        return False
    return cells == table[0].cells or line == table[0].line + 1 or not _is_another_header(cells, table)


def _repeats_header(page: Page, text: str) -> bool:
    """After other text it starts a new table, even if the row of dashes below it was forgotten."""
    return bool(page.tables) and text.startswith("|") and cells_of(text) == page.tables[-1][0].cells


def _is_another_header(cells: list[str], table: list[Row]) -> bool:
    """Nothing but words, below rows that all have numbers."""
    if any(_DIGIT.search(cell) or names_nothing(cell) for cell in cells):
        return False
    return all(_DIGIT.search(row.cells[0]) for row in islice(table, 1, None) if any(row.cells[1:]))


def _without_comments(text: str) -> str:
    return _CODE_OR_COMMENT.sub(lambda match: match[1] or _line_ends(match), text)


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")
