"""The phases: the roadmap's headings and ticks, and the folders."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from plangraph.files.markdown.labels import entries, state_of
from plangraph.files.markdown.lines import Line, Page, box_of, plain, sections
from plangraph.files.markdown.references import names_nothing, natural_order, references

NUMBER = r"[0-9]{1,9}[A-Za-z]?(?:\.[0-9]{1,9})*"
_HEADING = re.compile(rf"\W*+Phase\s++({NUMBER})\s*+(?:\([^()]*+\)\s*+)?(?:([:\uff1a])|[-\u2013\u2014]\s)(.*)", re.I)
_ROW = re.compile(rf"\W*+(?:Phase )?({NUMBER})(?:[.:]?\s|$)")
_PLAN = re.compile(rf"\W*+({NUMBER}-[0-9]{{1,9}}[A-Za-z]?)")
_SHIPPED = re.compile(r"✅|\bshipped\b", re.IGNORECASE)
_PHASES = re.compile(r"\bPhases?\s++(?=[0-9])", re.IGNORECASE)


def unpadded(number: str) -> str:
    return re.sub(r"(?<![0-9])0+(?=[0-9])", "", number).lower()


@dataclass
class Heading:
    number: str
    title: str
    line: int
    body: list[Line] = field(default_factory=list)

    @property
    def dependencies(self) -> list[tuple[Line, str]]:
        return list(entries(self.body, "depends_on"))


def _phase_headings(page: Page) -> dict[Line, re.Match[str]]:
    """Beside `Phase 1: Setup`, the heading `Phase 1 - Risks` is no second phase.

    If all with one number have a dash, those count that state a dependency, or else the first.
    """
    matches: dict[Line, re.Match[str]] = {}
    copies: dict[str, list[Line]] = defaultdict(list)
    linked, inner = set[Line](), set[Line]()
    for heading, body in sections(page.lines):
        if 2 <= heading.heading <= 4 and (match := _HEADING.match(plain(heading.text))):
            matches[heading] = match
            (same := copies[unpadded(match[1])]).append(heading)
            values = [] if heading in inner else [value for _, value in entries(body, "depends_on")]
            # Prose is too little for a heading to take the place of a phase with another title.
            would_replace = same[0] not in linked and matches[same[0]][3] != match[3]
            if any(not would_replace or _names_phases(value) for value in values):
                linked.add(heading)
                inner.update(body)
    chosen = ([h for h in same if matches[h][2]] or linked.intersection(same) or same[:1] for same in copies.values())
    return {heading: matches[heading] for headings in chosen for heading in headings}


def _names_phases(value: str) -> bool:
    return names_nothing(value) or bool(references(value, NUMBER, "phases?"))


class Roadmap:
    def __init__(self, page: Page) -> None:
        self.headings: list[Heading] = []
        self.ticked: set[str] = set()
        """In the checklist, or as `Complete` in the table of progress."""
        self.ticked_plans: set[str] = set()
        self._shipped: list[tuple[str, str]] = []
        phases, level = _phase_headings(page), 0
        for line in page.lines:
            if match := phases.get(line):
                self.headings.append(Heading(unpadded(match[1]), match[3].strip(), line.number))
                level = line.heading
            elif line.heading:
                level = level if line.heading > level else 0
            elif level:
                self.headings[-1].body.append(line)
            self._note_finished(line)
        for header, *rows in page.tables:
            if header.cells[0].lower() == "phase" and "Status" in header.cells:
                done = (row.cells[0] for row in rows if state_of(row.cells[header.cells.index("Status")]) == "done")
                self.ticked |= {unpadded(match[1]) for cell in done if (match := _ROW.match(cell))}

    def has_shipped(self, number: str) -> bool:
        ranges = (map(natural_order, ends) for ends in self._shipped)
        whole = natural_order(number.partition(".")[0])
        return number in self.ticked or any(first <= whole <= last for first, last in ranges)

    def _note_finished(self, line: Line) -> None:
        is_ticked = (box := box_of(line)) is not None and box.is_ticked
        if box and is_ticked and (plan := _PLAN.match(box.text)):
            self.ticked_plans.add(unpadded(plan[1]))
        if not (words := _PHASES.search(line.text)):
            return
        ranges = [(unpadded(first), unpadded(last)) for first, last in references(line.text[words.end() :], NUMBER)]
        if box and is_ticked and ranges and _PHASES.match(box.text.lstrip("*_[")):
            self.ticked.add(ranges[0][0])
        # Once a milestone has shipped, its phases often shrink to one line: `✅ v1.0 MVP - Phases 1-4`.
        if is_ticked or _SHIPPED.search(line.text):
            self._shipped += ranges
