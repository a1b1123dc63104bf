"""The headings that are items."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from plangraph.files.markdown.columns import Column, is_only_read
from plangraph.files.markdown.labels import entries, label_of, labelled
from plangraph.files.markdown.lines import Line, Page, box_of, plain
from plangraph.files.markdown.names import Key, key_of
from plangraph.files.markdown.references import without_asides
from plangraph.formats.markdown.entry import DEPENDS, NUMBERED, STATUS, Entry, outline, wave_under
from plangraph.model.plan import Plan

_CONTINUED = re.compile(r"\bcont(?:inued)?\b(?P<origin> from)?|\bpart (?!1\b)[0-9]", re.IGNORECASE)
_FIRST_PART = re.compile(r"\bpart 1\b", re.IGNORECASE)
_DATE = re.compile(r"(?:19|20)[0-9]{2}-[01][0-9]-[0-3][0-9]")
_WORD = re.compile(r"[^\W_]+")
_STEM = re.compile(r"(?<![^\W_])[^\W_]{4}")


def heading_entries(page: Page) -> list[Entry]:
    """A kind of heading counts if one of them states a dependency before the next heading."""
    paths, bodies = {path[-1]: path[:-1] for path in outline(page)}, _bodies(page)
    numbered = {heading: match for heading in bodies if (match := NUMBERED.match(plain(heading.text)))}
    with_label = {heading for heading in numbered if any(labelled(bodies[heading], *DEPENDS))}
    kinds = {key_of(numbered[heading]["id"]).kind for heading in with_label}

    copies: dict[Key, list[Line]] = defaultdict(list)
    for heading, match in numbered.items():
        if (key := key_of(match["id"])).kind in kinds:
            copies[key].append(heading)

    def is_peer(heading: Line, main: Line) -> bool:
        """An id comes up again in a summary, or in "Phase 1 checklist". Such a heading only speaks of the item."""
        this, that = numbered[heading], numbered[main]
        if _DATE.fullmatch(this["id"]):
            return heading == main  # a log can have two entries for one day
        if paths[heading] == paths[main]:
            return this["gap"] == that["gap"]
        has_files = any(meaning == "files" for meaning, _, _ in _labels(bodies[heading]))
        is_other_work = has_files and bool(this["gap"].strip()) and not _is_same_work(this["title"], that["title"])
        return is_other_work and _are_in_sibling_waves(paths[heading], paths[main])

    items = set()
    for same in copies.values():
        main = next((heading for heading in same if heading in with_label), same[0])
        items |= {heading for heading in same if heading in with_label or is_peer(heading, main)}

    found: dict[Line, Entry] = {}
    for heading, body in bodies.items():
        outer = next((outer for outer in reversed(paths[heading]) if outer in found), None)
        if heading in items:
            id, title = numbered[heading].group("id", "title")
            parent = found[outer] if outer else None
            found[heading] = Entry(id, title, heading.number, parent, wave_under(paths[heading]), list(_labels(body)))
            if plain(heading.text).startswith(("[x]", "[X]")):
                found[heading].values.append(("status", heading.number, "done"))
        elif outer and outer.heading > 1:
            # A subsection has its own status, and not all that is under a document's title is about that item.
            found[outer].values += (label for label in _labels(body) if label[0] in ("depends_on", "files"))
    return list(found.values())


def note_repeated_ids(plan: Plan, file: str, page: Page) -> None:
    """The headings that stand beside an item with its id, were not taken as items, and may still be work."""
    paths, bodies = {path[-1].number: path for path in outline(page)}, _bodies(page)
    firsts = {key_of(item.id): (item, paths[item.line][:-1]) for item in reversed(plan.items) if item.line in paths}
    with_other_title, with_files = [], []
    for line in sorted(paths.keys() - {item.line for item in plan.items}):
        *above, heading = paths[line]
        if (match := NUMBERED.match(plain(heading.text))) and key_of(match["id"]) in firsts:
            item, its_above = firsts[key_of(match["id"])]
            if not (above == its_above or _are_in_sibling_waves(above, its_above)):
                continue
            if match["gap"].strip() and not _is_same_work(match["title"], item.title):
                with_other_title.append(line)
            else:
                with_files += [at for meaning, at, _ in _labels(bodies[heading]) if meaning == "files"][:1]
    plan.unread_lines("a heading with an item's id and another title", file, with_other_title)
    plan.unread_lines("a list of files under a heading that continues an item", file, with_files)


def _bodies(page: Page) -> dict[Line, list[Line]]:
    """For each heading, the lines up to the next one."""
    starts = [index for index, line in enumerate(page.lines) if line.heading]
    return {page.lines[start]: page.lines[start + 1 : end] for start, end in pairwise([*starts, len(page.lines)])}


def _is_same_work(title: str, first: str) -> bool:
    """One of the two may add an aside. With different ones, they are `Tests (backend)` and `Tests (frontend)`."""
    if marker := _CONTINUED.search(title):
        subject, earlier = title[: marker.start()].casefold(), first.casefold()
        return bool(
            marker["origin"]
            or _FIRST_PART.search(first)
            or set(_WORD.findall(subject)) <= set(_WORD.findall(earlier))
            or set(_STEM.findall(subject)) & set(_STEM.findall(earlier))
        )
    return title in (first, without_asides(first)) or without_asides(title) == first


def _are_in_sibling_waves(one: Sequence[Line], other: Sequence[Line]) -> bool:
    """Each is the headings that something stands under."""
    waves = {wave_under(one[-1:]), wave_under(other[-1:])} - {""}
    return len(waves) == 2 and one[:-1] == other[:-1]


def _labels(lines: Sequence[Line]) -> Iterator[tuple[Column, int, str]]:
    labels = {found[0] for line in lines if (found := label_of(line.text))}
    files = [label for label in labels if label.startswith("file") and not is_only_read(label)]
    names: dict[Column, Sequence[str]] = {
        "depends_on": DEPENDS,
        "status": ["status"] if "status" in labels else STATUS,
        "wave": ["wave"],
        "files": files,
    }
    for meaning in names:
        for line, value in entries(lines, *names[meaning]):
            # In a list of files, an entry can open with what is done to them.
            action = label_of(value) if meaning == "files" else None
            if not (action and is_only_read(action[0]) and "." not in action[0]):
                yield meaning, line.number, value
    # Without the emphasis it is more likely a criterion: "[ ] Status: shows the delay".
    boxes = (line._replace(text=box.text) for line in lines if (box := box_of(line)) and box.text.startswith("**"))
    yield from (("status", line.number, value) for line, value in labelled(boxes, *STATUS))
