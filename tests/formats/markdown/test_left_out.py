"""What gives no link, and is reported."""

import pytest

from tests.formats.reading import links


@pytest.mark.parametrize("value", ["`cron` crate", "2 new packages", "Phase 1", "FR-1", "P1"])
def test_words_that_name_no_item_are_reported(document, value):
    plan = document("## P1-01 One", "## P2 Two", "## P3 Three", f"Dependencies: {value}")
    assert not plan.links and [(unread.kind, unread.line) for unread in plan.unread] == [("dependency", 4)]


@pytest.mark.parametrize("value", ["2 e-mail templates", "T2 model weights", "t2.medium"])
def test_words_that_only_start_like_a_task_are_reported(document, value):
    plan = document("## Task 1", f"Dependencies: {value}", "## Task 2")
    assert not plan.links and [unread.kind for unread in plan.unread] == ["dependency"]


@pytest.mark.parametrize(
    "text",
    [
        "\n**Size:** S | **Depends on:** 1",
        "### Dependencies\n- Task 1",
        "\nPrerequisites: 1",
        "\n**Depends on** Task 1.",
        "\n| Depends on | 1 |\n|-|-|",
        "\n### Extras (depends on 1)",
    ],
)
def test_a_label_in_another_place_is_reported(document, text):
    plan = document("Dependencies: Python", "## 1 A", "Depends on: none", "## 2 B", text)
    assert not plan.links and [(unread.kind, unread.line) for unread in plan.unread] == [("line", 6)]


def test_ids_after_prose_or_in_a_summary_are_reported_unless_they_are_linked(document):
    plan = document(
        *(
            "## U1 A",
            "## U2 B",
            "Depends on: U1",
            "Requires: U1, docs/3-notes.md",
            "## U3 C",
            "Depends on: U1 is merged, U2 is tested",
        ),
        *("", "| Unit | Depends on |", "|-|-|", "| U2 | U1 |", "| U1 | U3 |"),
    )
    assert links(plan) == [("U2", "U1"), ("U3", "U1")]
    assert [(unread.line, unread.facts["count"]) for unread in plan.unread] == [(6, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Depends on: Task 1 merged, Task 9 done",
        "Depends on: Task 1 and the API of Task 2",
        "Depends on: Task 1. Also Task 2.",
        "Depends on: Task 1, T2 merged",
        "Depends on: Task 1 with no errors, Task 2 merged",
        "Depends on: Task 1 for schema: users, Task 2",
        "Effort: 2h | Depends on: Task 9",
        "**Estimación:** 2h | **Dependencias:** Task 2",
        "**Bloqueada por**: Tarea 2",
        "依赖关系: Task 2 依赖本任务",
    ],
)
def test_any_id_that_gave_no_link_is_reported(document, text):
    plan = document("## Task 1", "Depends on: none", "## Task 2", "## Task 3", text)
    assert [(unread.kind, unread.line) for unread in plan.unread] == [("line", 5)]


def test_rows_with_dependencies_are_reported_where_headings_are_the_items(document):
    table = ("", "| ID | Depends on |", "|-|-|", "| W1 | W2 |", "| W2 | W1 |", "| W3 | - |")
    plan = document("## Phase 1", "Depends on: Phase 2", *table, "## Phase 2")
    assert [(unread.line, unread.facts["count"]) for unread in plan.unread] == [(6, 2)]


@pytest.mark.parametrize(
    "items",
    [("## Part 1", "Depends on: none", "", ""), ("| ID | Depends on |", "|-|-|", "| W1 | W2 |", "| W2 | |")],
)
def test_a_dependency_between_headings_that_are_no_items_is_reported(document, items):
    plan = document(*items, "", "## Job 1", "Parallel: no (depends on Job 2)", "## Job 2")
    assert [(unread.name, unread.line) for unread in plan.unread] == [("a dependency on a heading that is no item", 7)]


def test_each_entry_of_a_section_of_dependencies_is_looked_at(document):
    section = ("### Dependencies", "- A logo", "- Story 2", "- Blocks:", "  - Story 3")
    plan = document("## Story 1", "Depends on: none", *section, "## Story 2", "## Story 3", "Depends on: Story 1")
    assert [(unread.line, unread.facts["count"]) for unread in plan.unread] == [(5, 1)]


def test_ids_that_exist_outside_the_items(document):
    plan = document(
        *("| ID | Test |", "|-|-|", "| B-1 | Write it |", ""), *("| ID | Blocked by |", "|-|-|", "| B-2 | B-1, B-9 |")
    )
    assert {ref.id: missing.reason for ref, missing in plan.missing.items()} == {"B-1": "external"}
    assert [ref.id for ref in document("# Phase 4: Roof", "Depends on: Phase 3").missing] == ["Phase 3"]
    assert not document("# Plan", "## Phase 4: Roof", "Depends on: Phase 3").missing


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("**Prerequisites:**\n- Node 20\n- Task 2", [4]),
        ("**Dependencies**\n\n- Task 2", [4]),
        ("**Dependencies:**\n\nTask 2", [4]),
        ("**Size:** S | **Deps:** Task 2", [2]),
        ("This task depends on Task 2.", [2]),
        ("## Order\n- Task 1 depends on Task 2\n- Task 2 depends on Task 1", [3]),
        ("- Prerequisites:\n- Task 2 comes next", []),
        ("**Requires:**\n\n1. Node 20\n2. 2 cores", []),
    ],
)
def test_a_dependency_below_its_label_or_in_a_sentence_is_reported(document, text, lines):
    plan = document("## Task 1: A", text, "## Task 2: B", "Depends on: Task 1")
    assert [unread.line for unread in plan.unread] == lines


@pytest.mark.parametrize("words", ["same as Task 2", "which makes Task 2 easier"])
def test_a_comparison_is_no_prerequisite(document, words):
    assert not document("## Task 1: A", "## Task 2: B", "## Task 3: C", f"Depends on: Task 1, {words}").unread


@pytest.mark.parametrize("words", ["for the same schema and", "makes the schema and"])
def test_a_later_prerequisite_is_reported_after_common_words(document, words):
    plan = document("## Task 1: A", "## Task 2: B", "## Task 3: C", f"Depends on: Task 1 {words} Task 2")
    assert [unread.line for unread in plan.unread] == [4]


@pytest.mark.parametrize(("value", "count"), [("T2", 0), ("none", 0), ("the launch", 0), ("T1", 1), ("T2, T9", 1)])
def test_blocks_is_reported_unless_it_repeats_a_link(document, value, count):
    headings = document("## T1: A", f"**Blocks:** {value}", "## T2: B", "Depends on: T1")
    rows = document("| ID | Depends on | Blocks |", "|---|---|---|", f"| T1 | - | {value} |", "| T2 | T1 | |")
    assert len(headings.unread) == len(rows.unread) == count


@pytest.mark.parametrize(
    "lines",
    [
        ("| ID | Depends on | Blocks |", "|-|-|-|", "| T1 | - | T2<br>T3 |", "| T2 | T1 | |", "| T3 | - | |"),
        ("## T1: A", "## T2: B", "**Depends on:** T1 \N{MIDDLE DOT} **Blocks:** T1"),
        ("## T1: A", "## T2: B", "Depends on: T1", "### Blocks", "- T1"),
    ],
)
def test_blocks_is_reported_in_any_place(document, lines):
    assert [unread.name for unread in document(*lines).unread] == ["a link that stands only under 'Blocks'"]


@pytest.mark.parametrize(
    ("again", "lines"),
    [
        ("### Task 1 - Billing page", [4]),
        ("## Wave 2\n### Task 1: Billing page", [5]),
        ("### Task 1 - Code", []),
        ("### Task 1 checklist", []),
        ("## Wave 2\n### Task 1: Code, continued", []),
        ("## Log\n### Task 1: What changed", []),
    ],
)
def test_a_heading_that_may_be_other_work_under_the_same_id_is_reported(document, again, lines):
    plan = document("## Wave 1", "### Task 1: Code", "Depends on: none", again)
    assert len(plan.items) == 1 and [unread.line for unread in plan.unread] == lines


@pytest.mark.parametrize(
    ("again", "path", "lines"),
    [
        ("## Wave 2\n### Task 1: Code, continued", "b.py", [7]),
        ("## Wave 2\n### Task 1: Part 2: Billing", "b.py", [7]),
        ("### Task 1 - Code", "b.py", [6]),
        ("## Wave 2\n### Task 1 (continued)", "b.py", [7]),
        ("## Wave 2\n### Task 1: Code, continued", "a.py", [7]),
        ("## Log\n### Task 1: Code", "b.py", []),
    ],
)
def test_the_files_of_a_heading_that_continues_an_item_are_reported(document, again, path, lines):
    plan = document("## Wave 1", "### Task 1: Code", "Depends on: none", "Files: `a.py`", again, f"Files: `{path}`")
    assert len(plan.items) == 1 and [unread.line for unread in plan.unread] == lines
