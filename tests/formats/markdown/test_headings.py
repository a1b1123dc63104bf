"""Headings as items, their references and their states."""

import pytest

from plangraph import PlangraphError
from tests.examples import EXAMPLES
from tests.formats.markdown.documents import ids
from tests.formats.reading import links, read


@pytest.mark.parametrize(
    ("items", "value", "named"),
    [
        ("1.1 1.2 2 3", "Tasks 1.1, #2", "1.1 2"),
        ("1 2 3 4", "Steps 1\N{EN DASH}3 are merged, and 9 is not", "1 2 3"),
        ("U1. U2. U3. U4.", "U1-U3.", "U1 U2 U3"),
        ("U1. U2. U3. U4.", "2 and U9", "U2 U9"),
        ("T-4.1: T-4.2: T-4.3:", "Task T-4.1 through T-4.2", "T-4.1 T-4.2"),
        ("P1-01 P1-02 P2-01", "`P1-02`", "P1-02"),
        ("Phase_1: Phase_2: Phase_3:", "Phases 1 & 7 (Phase 2 can wait)", "Phase_1 Phase_7"),
        ("Phase_1: Task_1: Task_2: Task_3:", "1, 2", "Task_1 Task_2"),
        ("1 2 3", "Title of 2", "2"),
        ("1 2 3", "\n  - 1\n  - 2 (the schema)\n- 9", "1 2"),
        ("U1 U2 U3", "1\nThen the page is built.", "U1"),
        ("U1 U2 U3", "U1 (the\nAPI),\nU2", "U1 U2"),
        ("1 2", "None, but see 1", ""),
        ("Task_01: Task_02: Task_03:", '[01,"02"]', "Task_01 Task_02"),
        ("1 2", "[]", ""),
        ("Story_US-1: Story_US-2: Story_US-3:", "US-1, US-7", "Story_US-1 Story_US-7"),
        ("W1-A W1-B W2-A", "W1-B", "W1-B"),
        ("1 2 3", "Title of 1 + Title of 2", "1 2"),
        ("Task_1: Task_2: Task_3:", "Depends on T1 and T2", "Task_1 Task_2"),
        ("Task_1: Task_2: Task_3: Task_4:", "T1-T3, t9", "Task_1 Task_2 Task_3 Task_9"),
        ("1 2-3 4 5 6 7", "4-6", "4 5 6"),
        ("1 1-1 2 3", "1-2", "1-2"),
        ("Phase_1: 1A: 1B: Phase_2:", "Phase 1, Phase 1C", "Phase_1 Phase_1C"),
        ("U1 U2 U3", "U1, in parallel with U2", "U1"),
        ("U1 U2 U3", "U1. Required by U2", "U1"),
        ("U1 U2 U3", "U1, U2 个人中心", "U1 U2"),
        ("1 2 3", "1・2", "1 2"),
        ("U1 U2 U3", "U1 · Frees: U2", "U1"),
    ],
)
def test_references(document, items, value, named):
    headings = (f"## {id.replace('_', ' ')} Title of {id}" for id in items.split())
    plan = document(*headings, f"- **Depends on:** {value}")
    assert [target.replace(" ", "_") for _, target in links(plan)] == named.split() and not plan.unread


def test_kinds_parents_and_labels(document):
    plan = document(
        *("# Plan", "## 1. Context", "## Phase 1: Base", "Depends on: none", "### ✅ Task 1.1 — Store", "Status: Done"),
        *("**Files:**", "- Create: `./a.py:10-20`, `lib/`", "- `Store.save()` in `Makefile` (like `c.py`)"),
        *("- Read: `d.py`", "", "Files not to touch: `e.py`"),
        *("### Task 1.2: Page", "#### Details", "Blocked by: 1.1", "Wave: 2", "```", "Depends on: 1.9", "```"),
    )
    assert [(item.id, item.title, item.state, item.line) for item in plan.items[:1]] == [("Phase 1", "Base", "open", 3)]
    # Its only label is below another heading, so the kind `Task` does not count.
    assert ids(plan) == ["Phase 1"]
    plan = document(*plan.source.read_text().replace("#### Details\n", "").splitlines())
    assert [(item.title, item.state) for item in plan.items[1:]] == [("Store", "done"), ("Page", "open")]
    assert links(plan, "CONTAINS") == [("Phase 1", "Task 1.1"), ("Phase 1", "Task 1.2")]
    assert links(plan, "DEPENDS_ON") == [("Task 1.2", "Task 1.1")] and plan.items[2].wave.number == 2
    assert links(plan, "WRITES") == [("Task 1.1", "Makefile"), ("Task 1.1", "a.py")]


def test_a_heading_that_mentions_an_id_is_no_copy(document):
    plan = document(
        *("## Work", "### Phase 1: Base", "### Phase 1 checklist", "### Phase 2: Top", "Depends on: Phase 1"),
        *("### Phase 2: Again", "## Timeline", "### Phase 1: Base"),
    )
    assert [(item.id, item.line) for item in plan.items] == [("Phase 1", 2), ("Phase 2", 4), ("Phase 2", 6)]


def test_labels_far_below_the_title_are_not_its_own(document):
    plan = document("# Task 7: Sequel", "## Task 8: More", "Depends on: none", "## Later", "Depends on: Task 7")
    assert ids(plan) == ["Task 7", "Task 8"] and not links(plan, "DEPENDS_ON")


def test_a_part_is_named_with_the_word_of_its_whole(document):
    plan = document("## Phase 1", "Depends on: none", "### 1A: Read", "### 1B: Write", "Depends on: Phase 1A")
    assert links(plan, "DEPENDS_ON") == [("1B", "1A")]


def test_a_status_that_is_only_a_tick_is_done(document):
    rows = ("| 1 | - | ✅ |", "| 2 | 1 | ✔️ (May) |", "| 3 | 1 | ✅ Approved |", "| 4 | 1 | 完成 30% |")
    plan = document("| ID | Depends on | Status |", "|-|-|-|", *rows)
    assert [item.state for item in plan.items] == ["done", "done", "open", "open"]


@pytest.mark.parametrize(
    "text",
    [
        "# Notes\n\nDependencies: Python 3\n",
        "## Task 1\n<!-- Depends on: 2 -->\n",
        "| Module | Dependencies |\n|-|-|\n| core | serde |\n| search | search, core-utils |\n",
        "| # | Before | After | Requires |\n|-|-|-|-|\n| 1 | 2 | 2 | root |\n| 2 | 1 | 1 | root |\n",
    ],
)
def test_a_document_with_no_plan_is_an_error(document, text):
    with pytest.raises(PlangraphError, match="no plan was found in this document"):
        document(text)


def test_a_folder_is_not_searched(write, tmp_path):
    write("plan.md", (EXAMPLES / "export-plan.md").read_text())
    write("plan.csv", (EXAMPLES / "office-move.csv").read_text())
    with pytest.raises(PlangraphError, match="no plan was found in this folder"):
        read(tmp_path)


def test_the_example(check):
    findings = check(EXAMPLES / "export-plan.md").findings()
    assert [(finding["rule"], finding["items"]) for finding in findings] == [("file-collision", ["Task 2", "Task 3"])]
    order = read(EXAMPLES / "export-plan.md").implied_order
    assert [[[ref.id[-1] for ref in refs] for refs in pair] for pair in order] == [
        [["2", "3"], ["1"]],
        [["4"], ["2", "3"]],
    ]


def test_a_status_after_a_check_box(document):
    plan = document(
        "### 1. A", "- [x] **Status:** Done", "### 2. B", "Depends on: 1", "- [x] Status: done shows in green"
    )
    assert [item.state for item in plan.items] == ["done", "open"]


def test_a_ticked_heading_is_done_unless_its_status_says_otherwise(document):
    plan = document("## [x] Task 1: A", "## [ ] Task 2: B", "Depends on: 1", "## [X] Task 3: C", "Status: reopened")
    assert [item.state for item in plan.items] == ["done", "open", "open"]


@pytest.mark.parametrize(
    ("again", "count"),
    [
        ("## Wave 2\n### Task 1: Docs\nFiles: `b.md`", 2),
        ("## Wave 2\n### Task 1: Code docs\nFiles: `b.md`", 2),
        ("## Wave 2\n### Task 1 - Docs\nFiles: `b.md`", 2),
        ("## Wave 2\n### Task 1 checklist\nFiles: `b.md`", 1),
        ("## Wave 2\n### Task 1: Code, continued\nFiles: `b.md`", 1),
        ("### Task 1 - Notes\nFiles: `b.md`", 1),
        ("## Wave 2\n### Task 1: Code (continued)\nFiles: `b.md`", 1),
        ("## Wave 1 results\n### Task 1: What changed\nFiles: `b.md`", 1),
        ("## Wave 2\n### Task 1: Risks\nNone so far.", 1),
        ("## Log\n### Task 1: What changed\nFiles: `a.py`", 1),
    ],
)
def test_other_work_under_the_same_id_is_a_second_item(document, again, count):
    assert ids(document("## Wave 1", "### Task 1: Code", "Depends on: Task 9", again)) == ["Task 1"] * count


@pytest.mark.parametrize(
    ("first", "again", "count"),
    [
        ("Tests (backend)", "Tests (frontend)", 2),
        ("Tests (2 days)", "Tests (cont.)", 1),
        ("Tests (2 days)", "Tests (part 2)", 1),
        ("Tests (backend)", "Tests", 1),
        ("Tests", "Tests (docs)", 1),
        ("Authentication", "Auth (continued)", 1),
        ("Login form (part 1)", "Validation (part 2)", 1),
        ("Add the login form", "Add the billing page (part 2)", 2),
        ("Login form", "Billing (part 1)", 2),
        ("Login form", "Billing, continued", 2),
        ("Login form", "Part 1 of the billing", 2),
        ("Login form", "Log (part 2)", 2),
        ("Login form", "Login form docs (part 1)", 2),
        ("Login form", "Login for discontinued plans", 2),
        ("Login form", "Login - Part 2", 1),
        ("Login form", "Continued", 1),
        ("Login form", "Finish the login form (part 2)", 1),
        ("Login form", "Continued: validation", 1),
        ("Login form", "Login, part 2: validation", 1),
        ("Login form", "Login cont'd", 1),
        ("Login form", "Forms, part 2", 1),
        ("Login form", "Validation (continued from wave 1)", 1),
    ],
)
def test_the_titles_show_whether_a_later_wave_has_the_same_work(document, first, again, count):
    waves = ("## Wave 1", f"### Task 1: {first}", "Depends on: none", "## Wave 2", f"### Task 1: {again}")
    assert ids(document(*waves, "Files: `b.py`")) == ["Task 1"] * count


@pytest.mark.parametrize(("label", "count"), [("", 1), ("Depends on: 1", 2)])
def test_two_entries_of_a_log_for_one_day_are_no_repeated_id(document, label, count):
    log = "## 2031-01-31: Review", label, "## 2031-01-31: Progress", label
    assert ids(document("## 1. Code", "Depends on: none", *log)) == ["1", *["2031-01-31"] * count]


def test_a_file_name_is_no_range(document):
    plan = document("# Fix 60: Review", "Depends on: [002-fix-60-plan.md](./002-fix-60-plan.md)")
    assert ("Fix 60", "Fix 60") not in links(plan) and len(links(plan)) == 1
