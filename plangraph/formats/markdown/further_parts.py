"""Whether a table with a column such as `Requires` goes on with the plan's tables. In doubt, it does not."""

import re
from collections import Counter
from collections.abc import Iterator

from plangraph.files.markdown.names import Names, key_of
from plangraph.files.markdown.references import FINISHED_WORD, without_asides
from plangraph.files.values import as_word
from plangraph.formats.markdown.entry import ANY_ITEM, Entry, as_references, names_of

# A longer number is more likely a year, or a pull request's.
_ROW_NUMBER = "[0-9]{1,2}|(?<!#)[0-9]{3}"
_PART_OF_A_LIST = re.compile(rf"\b(?:{_ROW_NUMBER}|{FINISHED_WORD}|and|tasks?)\b|[\s,;&#.\u2013-]")


def are_further_parts(tables: list[list[Entry]], plan: list[Entry]) -> Iterator[bool]:
    """For the rows of each table: they have new ids of the plan's form, and one of them waits for such an id."""
    tables = [[row for row in rows if row.id] for rows in tables]
    forms, ids = set(map(_form, plan)), {key_of(entry.id) for entry in plan}
    # A list of dropped work must not stand in for a row that is missing.
    taken = ids | {key_of(id) for *_, named in _references(plan, names_of(plan)) for id in named}
    uses = Counter(key_of(row.id) for rows in tables for row in rows)
    for rows in tables:
        own = {key_of(row.id) for row in rows}
        is_new = all(key.number and uses[key] == 1 and key not in taken for key in own)
        references = [*_references(rows, names_of(rows))] if is_new and forms.issuperset(map(_form, rows)) else []
        # A row of another such table may stay out, and would then be reported as missing.
        others = {key_of(id) for *_, named in references for id in named} - own - ids
        is_clear = all(_is_clear(value, row) and row.id not in named for row, value, named in references)
        yield bool(references) and is_clear and others.isdisjoint(uses)


def _references(rows: list[Entry], names: Names) -> Iterator[tuple[Entry, str, list[str]]]:
    """Each dependency cell that names ids: its row, its text and the ids."""
    for row in rows:
        values = (as_references(value) for column, _, value in row.values if column == "depends_on")
        yield from ((row, value, named) for value in values if (named := names.in_value(value, ANY_ITEM)))


def _is_clear(value: str, row: Entry) -> bool:
    """`7-day soak` and `PR #87` would be read as rows too."""
    if key_of(row.id).kind:
        return value[0].isalpha()
    lead = row.lead.casefold()
    return _PART_OF_A_LIST.sub("", without_asides(value).casefold()) in ("", lead, f"{lead}s")


def _form(entry: Entry) -> tuple[str, ...]:
    """Any table may count its rows, so the header belongs to a bare number's form: `Week` 4 is no `Step` 4."""
    key = key_of(entry.id)
    return *key.shape, "" if key.kind else as_word(entry.lead)
