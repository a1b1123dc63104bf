"""Whatever is typed into a Markdown plan or a table gives a plan or a refusal: no traceback, and no hang."""

import random
from contextlib import suppress

import pytest

from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.registry import all_formats
from plangraph.registry.detection import read_plan
from plangraph.store.building import build_graph
from tests.examples import FORMAT_OF, files_of
from tests.robustness.test_fuzz import SCALE, _no_hang  # noqa: F401 - an autouse fixture

OPENINGS = [
    *(
        "",
        "# ",
        "### Phase ",
        "### Requirement ",
        "## Wave ",
        "## Blocked by\n",
        "- ",
        "- [ ] ",
        "  - [x]* ",
        "1. ",
        "> ",
    ),
    *("- [ ] T001 [P] ", "**Depends on**: ", "Blocked by: ", "Status: ", "_Requirements: ", "Files: ", "Wave: ", "| "),
    *("wave: ", "depends_on: ", "dependencies: ", "files_modified: ", "id: ", "parent_task_id: ", "---\n", "```json\n"),
]
WORDS = [
    *("1", "01", "2.1", "2a.1", "T001", "T009", "01-02", "task-1", "U1", "#3", "R2", "Phase 2", "Tasks", "None", "0"),
    *("-", "\u2013", " through ", ", ", ";", " and ", " ", " ", ".", ":", "\uff1a", "(", ")", "[", "]", "`", "**", "_"),
    *("|", "|---|", '"', "\t", "\\", "/", "<!--", "<a>", "src/app.py", "depends on ", "after ", "\u4f9d\u8d56", "\xb2"),
    *("\u0663", "9" * 30, "1e999", ".nan", "true", "null", "{", "}", '{"waves": [', '{"id": 0, "tasks": ["1.1"]}'),
]
PLANS = {format: path for path, format in FORMAT_OF.items() if all_formats()[format].is_document}
each_format = pytest.mark.parametrize("format", PLANS)


def typed_into(path, chance, repeats):
    lines = path.read_text(encoding="utf-8").split("\n")
    for _ in range(chance.randint(1, 6) if repeats == 1 else 1):
        words = "".join(chance.choices(WORDS, k=chance.randint(1, 8 if repeats == 1 else 2))) * repeats
        place = chance.randrange(len(lines))
        start = chance.choice([chance.choice(OPENINGS), lines[place], lines[place][: chance.randint(0, 30)]])
        lines[place : place + chance.randint(0, 1)] = [start + words, *chance.sample(lines, chance.randint(0, 1))]
    return "\n".join(lines).encode()


def plans_read(format, rounds, repeats=1):
    reader, path, read = all_formats()[format], PLANS[format], 0
    for seed in range(rounds * SCALE):
        chance = random.Random(seed)
        files = files_of(path)
        source = Source(path, {file: typed_into(file, chance, repeats) for file in chance.choices(files, k=2)})
        with suppress(PlangraphError):
            plan = read_plan(source, format, lambda _: {})
            build_graph(plan, "typed", reader.labels, reader.link_kinds)
            for place in (*plan.items, *plan.links):
                if source.is_file(file := plan.root / place.file):
                    assert 1 <= place.line <= source.data(file).count(b"\n") + 1, (seed, place)
            read += 1
    return read


def test_every_such_format_is_tried():
    assert set(PLANS) == {"gsd", "tickets", "kiro", "speckit", "backlog", "markdown", "table"}


@each_format
def test_odd_lines(format):
    assert plans_read(format, 40) > 10, "too few plans get past the first error"


@each_format
@pytest.mark.slow
def test_long_runs_of_one_word(format):
    """They find a pattern that backtracks."""
    assert plans_read(format, 60, repeats=3_000) > 10
