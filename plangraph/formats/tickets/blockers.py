"""Which tickets a `Blocked by` line names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from string import ascii_lowercase

from plangraph.files.markdown.lines import plain
from plangraph.files.markdown.references import (
    bare_list,
    ids_in_range,
    without_asides,
    without_denied,
    without_other_relations,
)
from plangraph.formats.tickets.patterns import (
    CODE,
    LINK,
    LISTED_CODE,
    MARK,
    MENTION,
    NEXT,
    REFERENCE,
    TITLED_CODE,
    TRACKER_NUMBER,
)
from plangraph.model.plan import Item, Ref


class Tickets:
    def __init__(self, items: Sequence[Item]) -> None:
        self._numbers: dict[str, dict[str, str]] = defaultdict(dict)
        """By feature, each number as its file spells it."""
        self._titles = {(item.scope, item.title.casefold()): item.ref for item in reversed(items) if item.title}
        self._codes: dict[tuple[str, str], set[str]] = defaultdict(set)
        """Some projects open each title with a code, such as `WEB-S2`, and use that in place of the number."""
        self._features: dict[str, set[str]] = defaultdict(set)
        """By the name of a file, those that have it."""
        for item in items:
            self._features[_stem(item.file.rpartition("/")[2])].add(item.scope)
            number = item.id.rpartition("/")[2]
            if (code := CODE.match(item.title)) and re.match(MARK, item.title[code.end() :]):
                self._codes[item.scope, code[0]].add(number)
            self._numbers[item.scope].setdefault(unpadded(number), number)
        self._all_codes = {code for _, code in self._codes}
        self._kinds = {(feature, _letters(code)) for feature, code in self._codes}

    def named(self, value: str, feature: str) -> list[Ref]:
        text = TRACKER_NUMBER.sub("", without_asides(LINK.sub(_link_as_text, value)))
        if whole := self._titled(feature, value) or self._titled(feature, text):
            return [whole]
        titled = [self._titled(feature, part) for part in re.split("[,;]", text)]
        if all(titled):
            return list(filter(None, titled))
        # A ticket would be `[02]`, so `[2]` is a footnote.
        is_footnote = re.match(r"\[[1-9]\]", text) and self._spelled("1", feature) != "1"
        text = text if is_footnote else bare_list(text)
        missing = self._missing_codes(text, feature)
        text = LISTED_CODE.sub(lambda listed: "" if listed["code"] in missing else listed[0], text)
        numbered = self._references(self._without_codes(text, feature), feature)
        return [*numbered, *(Ref(f"{feature}/{code}", feature) for code in missing)]

    def after_prose(self, value: str, feature: str) -> set[Ref]:
        """The tickets that a value may also mean, as in `01 is merged, 02 is tested`."""
        sentence = bare_list(LINK.sub(_link_as_text, value))[:1000].partition(". ")[0]
        clauses = re.split("(?<![0-9]) and ", self._without_codes(sentence, feature))
        text = " and ".join(map(without_other_relations, clauses))
        entries = {separator.end() for separator in NEXT.finditer(text)}
        refs, title_start, first_mark = set(), len(text), ""
        for match in MENTION.finditer(text):
            number = self._spelled(match["first"], scope := self._feature_of(match, feature))
            # Titles are full of numbers, so a ticket's needs padding, a word such as `ticket`, or a title of its own.
            is_named = match["lead"] or (match.start() <= title_start and number == match["first"])
            has_title = match["mark"] == first_mark and match.start() in entries and len(match["first"]) <= 2
            if has_title or self._is_padded(match, scope) or (is_named and unpadded(number) in self._numbers[scope]):
                refs.add(Ref(f"{scope}/{number}", scope))
            if match["mark"] and not first_mark:
                first_mark = match["mark"]
                # Other marks also stand between two tickets, as in `10 - 12`.
                title_start = match.start() if first_mark.strip() in "\u2014:\uff1a" else match.end() + 1
        return refs

    def surely_named(self, value: str, feature: str) -> set[Ref]:
        """The tickets of a text that opens with one in a way that no count does: `03`, `issue 12`, `12 — Maps`."""
        text = plain(LINK.sub(_link_as_text, value))
        if not (match := REFERENCE.match(text := bare_list(text) if text.startswith("[") else text)):
            return set()
        is_spelled_alike = match["first"] in self._numbers[feature].values()
        if not (match["first"][0] == "0" or match["lead"] or (is_spelled_alike and _is_marked(match))):
            return set()
        named = self._references(text, feature)
        # With its padding it is a ticket's number even if there is no such ticket, unless it is a time: `09:30`.
        if re.match(r"0[1-9]|00[0-9]", match["first"]) and not text[match.end() :][:1].isdigit():
            return set(named)
        return {ref for ref in named if ref.id.rpartition("/")[2] in self._numbers[ref.scope].values()}

    def _missing_codes(self, text: str, feature: str) -> list[str]:
        """Of the codes that open the text, those that are like this feature's and that no ticket has."""
        codes, position = [], 0
        while listed := LISTED_CODE.match(text, position):
            codes.append(listed["code"])
            position = listed.end()
            if listed["last"] is not None:
                # As in `_after_title`.
                titled = TITLED_CODE.search(text, position)
                position = titled.end() if titled else len(text)
        return [code for code in codes if (feature, _letters(code)) in self._kinds and code not in self._all_codes]

    def _without_codes(self, text: str, feature: str) -> str:
        def number_of(code: re.Match[str]) -> str:
            numbers = self._codes.get((feature, code[0]), set())
            return f"#{min(numbers)}" if len(numbers) == 1 else code[0]

        return CODE.sub(number_of, text)

    def _titled(self, feature: str, text: str) -> Ref | None:
        return self._titles.get((feature, plain(text).strip(' ."\u201c\u201d').casefold()))

    def _references(self, text: str, own_feature: str) -> list[Ref]:
        found: list[list[Ref]] = []
        match, clause_start = REFERENCE.match(text), 0
        while match and self._is_reference(match, feature := self._feature_of(match, own_feature)):
            first, last = (
                self._spelled(number, feature) for number in (match["first"], match["last"] or match["first"])
            )
            numbers = ids_in_range(first, last, self._numbers[feature].values())
            found.append([Ref(f"{feature}/{number}", feature) for number in numbers])
            if match["joiner"]:
                clause_start = len(found) if ";" in match["joiner"] else clause_start
                match = REFERENCE.match(text, match.end())
            else:
                # Neither the ticket's title, which follows a mark, nor the next sentence denies it.
                if not (match["mark"] or match["end"]):
                    found = without_denied(found, clause_start, text[match.end() :])
                match = None if match["end"] is not None else self._after_title(text, match.end(), own_feature)
                clause_start = len(found)
        return [ref for refs in found for ref in refs]

    def _feature_of(self, match: re.Match[str], own: str) -> str:
        """Some projects number all their tickets in one sequence, and name those of other features without a path."""
        if match["lead"] or not match["slug"]:
            return match["feature"] or own
        features = self._features[_stem(match["first"] + match["slug"])]
        others = [other for other in features if self._numbers[other].keys().isdisjoint(self._numbers[own])]
        return others[0] if len(others) == 1 else own

    def _after_title(self, text: str, position: int, feature: str) -> re.Match[str] | None:
        """A title has commas and numbers of its own, so the next reference has to look like one."""
        for separator in NEXT.finditer(text, position):
            if not (match := REFERENCE.match(text, separator.end())):
                continue
            if separator["semicolon"] and _is_marked(match):
                return match
            if match["mark"]:
                # Other signs are common inside a title: `401 & 403: error pages`.
                is_plain = separator["comma"] and "/" not in match["mark"]
                exists = match["first"] in self._numbers[feature].values() and not _is_time(match)
                if is_plain or exists or match["lead"] or self._is_padded(match, feature):
                    return match
        return None

    def _is_padded(self, match: re.Match[str], feature: str) -> bool:
        number = match["first"]
        return number[0] == "0" and len(number) == len(self._spelled("1", feature)) and not _is_time(match)

    def _is_reference(self, match: re.Match[str], feature: str) -> bool:
        """`02 must land first` names a ticket, and `2 reviewers must agree` does not."""
        return _is_marked(match) or match["first"] in self._numbers[feature].values()

    def _spelled(self, number: str, feature: str) -> str:
        numbers = self._numbers[feature]
        width = len(next(iter(numbers.values()), "01").rstrip(ascii_lowercase))
        return numbers.get(unpadded(number)) or number.lower().zfill(width)


def unpadded(number: str) -> str:
    return number.lower().lstrip("0")


def _stem(name: str) -> str:
    return name.casefold().removesuffix(".md")


def _letters(code: str) -> str:
    return re.sub("[0-9]+$", "", code)


def _is_time(match: re.Match[str]) -> bool:
    return match["mark"] == ":" and match.string[match.end() :][:1].isdigit()


def _is_marked(match: re.Match[str]) -> bool:
    """Whether more than its value tells this number from a count."""
    return match["first"][0] == "0" or any(
        match[part] is not None for part in ("lead", "slug", "joiner", "mark", "end")
    )


def _link_as_text(link: re.Match[str]) -> str:
    """A link to a file stands for that file. Of a link to a web page, even `#12` is no ticket."""
    target = link[2].partition("#")[0]
    return link[2] if "://" in target else target if REFERENCE.fullmatch(target) else link[1]
