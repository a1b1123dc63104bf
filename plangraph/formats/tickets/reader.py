"""Reading tickets: a heading, a status and what blocks each."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from plangraph.files.markdown.dependency_words import LABELS
from plangraph.files.markdown.frontmatter import note_lost_links, read_frontmatter
from plangraph.files.markdown.labels import entries, label_of, labelled, state_of, within_lines
from plangraph.files.markdown.lines import Line, box_of, parse_page, plain, sections
from plangraph.files.markdown.reading import read_text
from plangraph.files.markdown.references import names_nothing, natural_order
from plangraph.files.source import Source
from plangraph.files.unread_files import files_below, note_unread_files
from plangraph.files.values import as_list, as_text, as_word
from plangraph.formats.tickets.blockers import Tickets, unpadded
from plangraph.formats.tickets.layout import FOLDER, NUMBER, TICKET_FILE, features
from plangraph.model.link_words import meaning_of, sounds_like_a_link
from plangraph.model.plan import DEPENDS_ON, Item, Link, Missing, Plan, Readiness, Ref

_NUMBER_IN_TITLE = re.compile(rf"^(?:ticket|issue)?\s*#?({NUMBER})\b[\s.:\uff1a\u00b7\u2013\u2014-]*", re.IGNORECASE)
_OTHER_LABELS = (*LABELS, "dependency", "prerequisites", "requires", "blockers")
# Under `## Blocked by`, a list can follow `Blocks:` or `Best done after, but not blocked by:`.
_NO_BLOCKERS = re.compile(
    r"^\W*(?:(?:un)?blocks|enables|downstream|successors?|related|soft|optional|recommended)\b|\bnot (?:\w+ )?block",
    re.IGNORECASE,
)

_OTHER_SCRIPT = re.compile(r"[^\W\0-\u024f]")


def read(source: Source, plan: Plan, settings: Mapping[str, Any]) -> None:
    pages = [page for feature in features(source, plan.source) for page in _read_feature(source, plan, feature)]
    tickets = Tickets(plan.items)
    for item, lines in pages:
        blockers: set[Ref] = set()
        values = [(line, value) for line, value in _values(lines, "blocked_by") if not names_nothing(value)]
        for line, value in values:
            named = tickets.named(value, item.scope)
            blockers.update(named)
            for ref in named:
                plan.link(Link(item.ref, DEPENDS_ON, ref, "blocked_by", item.file, line.number))
                if ref.scope != item.scope and plan.source.name != FOLDER:
                    plan.missing[ref] = Missing("external")
            # A sentence that wraps is reported once.
            if not named and (not line.continues or label_of(line.text)):
                plan.unread_dependency(item, value, line.number)
        _note_unread_blockers(plan, item, lines, tickets, blockers, values)


def _note_unread_blockers(
    plan: Plan, item: Item, lines: list[Line], tickets: Tickets, blockers: set[Ref], read: list[tuple[Line, str]]
) -> None:
    """`read` are the values that the blockers came from."""

    def note(what: str, values: Iterable[tuple[Line, str]], named: Callable[[str, str], Iterable[Ref]]) -> None:
        unread = [line.number for line, value in values if not blockers.issuperset(named(value, item.scope))]
        plan.unread_lines(what, item.file, sorted(unread))

    # Another label, or one in mid-line, gives no link, but its author meant one.
    others = [*_values(lines, *_OTHER_LABELS), *within_lines(lines, "blocked_by")]
    note("a dependency whose line does not start with 'Blocked by:'", others, tickets.named)
    note("a blocker that follows other words", read if blockers else [], tickets.after_prose)
    note(
        "a ticket that is listed under other words than 'Blocked by'",
        set(_under_other_words(lines)).difference(others, read),
        lambda value, feature: tickets.surely_named(value, feature) - {item.ref},
    )


def _under_other_words(lines: Sequence[Line]) -> Iterator[tuple[Line, str]]:
    """Those that sound like a dependency, and those in another script, of which that cannot be told."""
    headings = {as_word(plain(line.text).rstrip(":")) for line in lines if line.heading > 1}
    words = headings | {found[0] for line in lines if (found := label_of(line.text))}
    known = (word for word in words if meaning_of(word) == "depends_on" or sounds_like_a_link(word))
    yield from _values(
        lines, *(word for word in known if meaning_of(word) != "blocks" and not _NO_BLOCKERS.search(word))
    )
    foreign = _values(lines, *filter(_OTHER_SCRIPT.search, words))
    yield from ((line, value) for line, value in foreign if line.marker or label_of(line.text))


def _read_feature(source: Source, plan: Plan, feature: Path) -> Iterator[tuple[Item, list[Line]]]:
    folder, numbers = feature / "issues", dict[str, str]()
    for path in sorted(files_below(source, folder), key=lambda path: natural_order(path.name)):
        if path.parent != folder or not (name := TICKET_FILE.fullmatch(path.name)):
            note_unread_files(source, plan, [path], "issues/NN-slug.md")
            continue
        number, scope = numbers.setdefault(unpadded(name[1]), name[1].lower()), as_text(feature.name)
        item = Item(f"{scope}/{number}", "Ticket", source.name_of(path), 1, scope=scope)
        lines = _lines(read_text(source, path, plan), plan, item.file)
        if heading := next((line for line in lines if line.heading), None):
            item.line, item.title = heading.number, plain(heading.text)
            if (start := _NUMBER_IN_TITLE.match(item.title)) and unpadded(start[1]) == unpadded(number):
                item.title = item.title[start.end() :]
        item.status = next((plain(value) for _, value in _values(lines, "status")), "")
        item.state = state_of(item.status)
        item.record = {"id": item.id, "title": item.title, "status": item.status}
        item.readiness = Readiness(rank=(int(number.rstrip(ascii_lowercase)),)) if item.state == "open" else None
        plan.add(item)
        yield item, lines


def _lines(text: str, plan: Plan, file: str) -> list[Line]:
    """Keys of the front matter count as labels. The comments do not: they tell what once was."""
    fields = read_frontmatter(text) or {}
    note_lost_links(plan, file, text, fields, "blocked_by", r"(?:[A-Z]+-)*[0-9]+[a-z]?(?:-.*)?")
    front = fields.items()
    lines = [Line(field.line, f"{key}: {', '.join(map(as_text, as_list(field.value)))}") for key, field in front]
    lines += parse_page(text).lines
    comments = {
        line
        for title, body in sections(lines)
        if title.heading > 1 and as_word(title.text) == "comments"
        for line in body
    }
    return [line for line in lines if line not in comments]


def _values(lines: Sequence[Line], *names: str) -> Iterator[tuple[Line, str]]:
    """What stands after one of these labels, and each line under a heading of that name."""
    yield from entries(lines, *names)
    yield from labelled((line for line in lines if line.heading), *names)
    for heading, body in sections(lines):
        if as_word(plain(heading.text).rstrip(":")) in names:
            is_other_list = False
            for line in takewhile(lambda line: not line.heading, body):
                if not line.marker and line.text.rstrip("*_").endswith(":"):
                    is_other_list = _NO_BLOCKERS.search(line.text) is not None
                if not (is_other_list or _is_field(line)):
                    yield line, box.text if (box := box_of(line)) else line.text


def _is_field(line: Line) -> bool:
    """A label such as `Status:` often closes the file, and so stands in its last section."""
    return (found := label_of(line.text)) is not None and found[0] in ("status", "type", "blocked_by")
