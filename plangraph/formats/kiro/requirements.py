"""A feature's acceptance criteria, and the citations of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from plangraph.files.markdown.labels import label_of
from plangraph.files.markdown.lines import Line, plain, sections
from plangraph.files.markdown.reading import read_page
from plangraph.files.markdown.references import OrderedIds, references, without_asides
from plangraph.files.source import Source
from plangraph.model import translations
from plangraph.model.plan import CITES, Item, Link, Plan, Resource, ResourceRef

_HEADING = re.compile(r"\W*+([^\W\d_]{2,20})[\s-]*+([0-9]{1,9})(?![0-9]|\.[0-9])")
_NUMBERED = re.compile(r"\W*+(?:[^\W\d_]{1,20}[\s-]*+)?([0-9]{1,9})\.([0-9]{1,9})(?![0-9]|\.[0-9])[*_.:)\s]*+(.*)")
_FOLDED = re.compile(r"(?<=\s)([0-9]{1,9})\.\s")
_WORDS = "|".join(("requirement", *translations.REQUIREMENT))
_NUMBER = r"[0-9]{1,9}(?:\.[0-9]{1,9})*"
_LINK_TO_OWN_FILE = re.compile(r"(?<=\])\((?:\./)?(?:requirements|bugfix)\.md(?:#[^()]*)?\)")
# It opens an entry of the list, as the 2.1 in `WCAG 2.1` does not.
_CRITERION = re.compile(r"(?:^|[\[,;&]|\band\b)\s*+(?:[A-Z]{1,4}-?|[Rr]eq\w*\.? )?([0-9]{1,9}\.[0-9]{1,9})(?![0-9])")
_NEXT_LABEL = re.compile(r"[;|]\s*[^\W\d][^:;|]{0,40}:")


class Requirements:
    def __init__(self, source: Source, plan: Plan, folder: Path, feature: str) -> None:
        self.plan, self.feature = plan, feature
        self.word = "requirement"
        """As the headings have it, which may be in another language."""
        self.defined: dict[str, Resource] = {}
        self.criteria: defaultdict[str, list[str]] = defaultdict(list)
        """By requirement."""
        self.unread_citations: list[int] = []
        """The lines that seem to cite more than was read."""
        paths = [path for name in ("requirements.md", "bugfix.md") if source.is_file(path := folder / name)]
        for path in paths:
            lines = read_page(source, path, plan).lines
            self._read_lists(lines, source.name_of(path))
            self._read_paragraphs(lines, source.name_of(path))
        if paths and not self.criteria:
            plan.unread_lines("a file of requirements with no numbered criteria", source.name_of(paths[0]), [1])
        self.numbers = OrderedIds(self.defined)

    def cite(self, task: Item, line: Line) -> None:
        """Link the task to what this detail of it cites, if it is a citation."""
        label, value = label_of(line.text) or ("", "")
        word = f"(?:{_WORDS}|{self.word})s?"
        # Kiro puts a citation in emphasis, whatever it calls it: `_Refs: Requirement 3_`.
        is_set_off = line.text[0] in "*_" and line.text[-1] == line.text[0] and re.match(word, value, re.IGNORECASE)
        if not (is_set_off or re.fullmatch(rf"validates|[^a-z]*{word}", label)):
            return
        value = _LINK_TO_OWN_FILE.sub("", value)
        ranges = references(value, _NUMBER, rf"(?:{word}|reqs?\.?|r)-?")
        ends = {".".join(end.split(".")[:2]) for pair in ranges for end in pair}
        if self.criteria and not ends.issuperset(_CRITERION.findall(_NEXT_LABEL.split(without_asides(value))[0])):
            self.unread_citations.append(line.number)
        for first, last in ranges:
            # 6.1-4 is short for 6.1-6.4.
            last = f"{first.rpartition('.')[0]}.{last}" if "." in first and "." not in last else last
            for number in map(self._nearest, self.numbers.range(_unpadded(first), _unpadded(last))):
                for cited in (number, *self.criteria.get(number, ())):
                    link = Link(task.ref, CITES, self._mention(cited), "cites", task.file, line.number, holder=task)
                    self.plan.link(link)

    def _read_lists(self, lines: Sequence[Line], file: str) -> None:
        """Numbered lists under headings such as `Requirement 6`."""
        found = [(match, *section) for section in sections(lines) if (match := _HEADING.match(section[0].text))]
        words = Counter(match[1].lower() for match, _, _ in found)
        self.word = max(words, key=lambda word: (word.startswith("req"), words[word]), default=self.word)
        for match, heading, body in found:
            if match[1].lower() == self.word:
                self._define(requirement := _unpadded(match[2]), heading, file)
                for number, line in _list_entries(body):
                    self._add_criterion(requirement, number, line, file)

    def _read_paragraphs(self, lines: Sequence[Line], file: str) -> None:
        """Criteria that spell out their whole number."""
        for line in lines:
            if not (match := _NUMBERED.match(line.text)):
                continue
            requirement, number = _unpadded(match[1]), int(match[2])
            # A wrapped line can start with "2.5 seconds".
            in_sequence = not line.continues or number == 1 or f"{requirement}.{number - 1}" in self.defined
            if line.heading:
                self._define(f"{requirement}.{number}", line, file)
            elif in_sequence and not any(map(str.isalpha, line.text[: match.start(1)].replace("R", ""))):
                self._define(requirement, line._replace(text=""), file)
                self._add_criterion(requirement, number, line._replace(text=match[3]), file)

    def _add_criterion(self, requirement: str, place: int, line: Line, file: str) -> None:
        if (number := f"{requirement}.{place}") not in self.defined:
            # Section 1 of a bug fix describes the defect.
            needs_task = not (requirement == "1" and file.endswith("bugfix.md"))
            self._define(number, line, file).facts["needs_task"] = needs_task
            self.criteria[requirement].append(number)
            self._mention(number)

    def _define(self, number: str, line: Line, file: str) -> Resource:
        resource = self._resource(number, is_defined=True)
        resource.file, resource.line, resource.title = file, line.number, plain(line.text)
        return self.defined.setdefault(number, resource)

    def _nearest(self, number: str) -> str:
        """A citation may count points that have no numbers, as 2.1.3 does. It then cites what holds them."""
        holder = number.rpartition(".")[0]
        return (
            holder if number not in self.defined and holder in self.defined and holder not in self.criteria else number
        )

    def _mention(self, number: str) -> ResourceRef:
        return self.plan.mention(self.defined.get(number) or self._resource(number, is_defined=False))

    def _resource(self, number: str, *, is_defined: bool) -> Resource:
        facts = {"feature": self.feature, "is_defined": is_defined}
        return Resource(f"{self.feature}/R{number}", "criterion" if "." in number else "requirement", facts=facts)


def _list_entries(lines: Sequence[Line]) -> Iterator[tuple[int, Line]]:
    depth = min((line.depth for line in lines if line.marker.isdigit()), default=0)
    number, marker, is_nested = 0, "", False
    for line in lines:
        if line.marker.isdigit():
            is_nested = line.depth > depth and (is_nested or int(line.marker) != number + 1)
        if line.marker.isdigit() and not is_nested:
            # A list that repeats a number is shown counting on.
            starts_again = line.marker == "1" != marker
            number, marker = 1 if starts_again else max(number + 1, int(line.marker)), line.marker
            yield number, line
        # A formatter may have folded the list into a paragraph.
        for match in _FOLDED.finditer(line.text):
            if int(match[1]) == number + 1 and line.text[match.end() :][:1].isupper():
                number += 1
                yield number, line._replace(text=line.text[match.end() :])


def _unpadded(number: str) -> str:
    return ".".join(str(int(part)) for part in number.split("."))
