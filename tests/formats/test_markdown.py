import pytest

from plangraph import PlangraphError
from tests.examples import EXAMPLES
from tests.formats.reading import links, read


@pytest.fixture
def document(write):
    return lambda *lines: read(write("plan.md", "\n".join(lines) + "\n"))


def ids(plan):
    return [item.id for item in plan.items]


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


@pytest.mark.parametrize("value", ["`cron` crate", "2 new packages", "Phase 1", "FR-1", "P1"])
def test_words_that_name_no_item_are_reported(document, value):
    plan = document("## P1-01 One", "## P2 Two", "## P3 Three", f"Dependencies: {value}")
    assert not plan.links and [(unread.kind, unread.line) for unread in plan.unread] == [("dependency", 4)]


@pytest.mark.parametrize("value", ["2 e-mail templates", "T2 model weights", "t2.medium"])
def test_words_that_only_start_like_a_task_are_reported(document, value):
    plan = document("## Task 1", f"Dependencies: {value}", "## Task 2")
    assert not plan.links and [unread.kind for unread in plan.unread] == ["dependency"]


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


def test_rows_are_the_items_where_no_heading_names_another(document):
    plan = document(
        "## 1. Overview", "Dependencies: Redis", "", "| ID | Depends on |", "|-|-|", "| W1 | |", "| W2 | W1 |"
    )
    assert links(plan) == [("W2", "W1")]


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


def test_a_part_is_named_with_the_word_of_its_whole(document):
    plan = document("## Phase 1", "Depends on: none", "### 1A: Read", "### 1B: Write", "Depends on: Phase 1A")
    assert links(plan, "DEPENDS_ON") == [("1B", "1A")]


def test_a_status_that_is_only_a_tick_is_done(document):
    rows = ("| 1 | - | ✅ |", "| 2 | 1 | ✔️ (May) |", "| 3 | 1 | ✅ Approved |", "| 4 | 1 | 完成 30% |")
    plan = document("| ID | Depends on | Status |", "|-|-|-|", *rows)
    assert [item.state for item in plan.items] == ["done", "done", "open", "open"]


def test_ids_that_exist_outside_the_items(document):
    plan = document(
        *("| ID | Test |", "|-|-|", "| B-1 | Write it |", ""), *("| ID | Blocked by |", "|-|-|", "| B-2 | B-1, B-9 |")
    )
    assert {ref.id: missing.reason for ref, missing in plan.missing.items()} == {"B-1": "external"}
    assert [ref.id for ref in document("# Phase 4: Roof", "Depends on: Phase 3").missing] == ["Phase 3"]
    assert not document("# Plan", "## Phase 4: Roof", "Depends on: Phase 3").missing


@pytest.mark.parametrize("header", ["Wave | Task", "Area | ID", "Phase | Task"])
def test_a_first_column_that_groups_the_rows_is_not_the_id(document, header):
    plan = document(f"| {header} | Depends on |", "|-|-|-|", "| 1 | T1 | |", "| 1 | T2 | |", "| 2 | T3 | T2 |")
    assert ids(plan) == ["T1", "T2", "T3"] and links(plan) == [("T3", "T2")]


def test_a_table(document):
    plan = document(
        *("## Wave 1", "| Stage | Days | What | Depends on | Blocks | Files touched | Status |", "|-|-|-|-|-|-|-|"),
        *("| **Base** |", "| 1 | 2 | Store | — | 9 | a.py, b.py | ✅ Done |", "| 2 | 1 | Page | Stage 1<br>#3 |"),
        *("| - | 1 | Stray |", "| | 1 | Stray |", "| **Total** | 4 |"),
    )
    assert [(item.id, item.title, item.state, item.wave.number) for item in plan.items] == [
        ("1", "Store", "done", 1),
        ("2", "Page", "open", 1),
    ]
    assert links(plan) == [("1", "a.py"), ("1", "b.py"), ("2", "1"), ("2", "3")]
    assert [(unread.kind, unread.line) for unread in plan.unread] == [("line", 7), ("line", 5)]


def test_words_as_ids_and_titles_in_the_first_cell(document):
    plan = document(
        "| Task | Predecessors |",
        "|-|-|",
        "| API-login | |",
        "| UI-form | API-login, API-logout, React |",
        "| UI-menu | UI-form |",
    )
    assert links(plan) == [("UI-form", "API-login"), ("UI-form", "API-logout"), ("UI-menu", "UI-form")]
    plan = document("| Story | Depends on |", "|-|-|", "| US1 (P1) | - |", "| US2 — Invite | US1 |")
    assert links(plan) == [("US2", "US1")] and plan.items[1].title == "Invite"


def test_a_table_with_other_columns_says_more_of_the_same_items(document):
    plan = document(
        *("| ID | Task | Depends on |", "|-|-|-|", "| A1 | One | - |", "| A2 | Two | - |", "| A2 | Copy | - |", ""),
        *("| ID | Risk | Prerequisites |", "|-|-|-|", "| A1 | Low | |", "| A2 | High | A1 |"),
    )
    assert ids(plan) == ["A1", "A2", "A2"] and links(plan) == [("A2", "A1")]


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
    ("word", "dependency", "status"),
    [
        ("任务", "**依赖**: 任务1、任务2", "**状态**: ✅ 已完成"),
        ("Task ", "- 依赖\uff1a任务 1和任务 2", "- 状态\uff1a完成"),
        ("タスク", "依存関係: タスク1\uff5e2", "ステータス: 完了"),
        ("Tarea ", "**Depende de:** Tareas 1 y 2", "**Estado:** Completada"),
        ("T", "Depende\u0302ncias: 1 e 2", "Status: concluída"),
        ("Aufgabe ", "Abhängigkeiten: Aufgaben 1 bis 2", "Status: erledigt"),
        ("Задача ", "Зависит от: 1 и 2", "Статус: готово"),
    ],
)
def test_a_plan_in_another_language(word, dependency, status, document):
    plan = document(f"## {word}1: A", status, f"## {word}2: B", f"## {word}3: C", dependency)
    assert links(plan) == [(f"{word}3", f"{word}1"), (f"{word}3", f"{word}2")]
    assert [item.state for item in plan.items] == ["done", "open", "open"]
    assert not plan.unread


def test_a_table_in_another_language(document):
    plan = document(
        "| 编号 | 任务 | 依赖 | 状态 |", "|-|-|-|-|", "| M0 | 基线 | 无 | 已完成 |", "| M1 | 边界 | M0 | 进行中 |"
    )
    assert links(plan) == [("M1", "M0")]
    assert [(item.title, item.state) for item in plan.items] == [("基线", "done"), ("边界", "open")]


def test_an_english_status_goes_before_a_translated_one(document):
    plan = document("| ID | Estado | Status | Depends on |", "|-|-|-|-|", "| 1 | SP | done | |", "| 2 | RJ | | 1 |")
    assert [item.state for item in plan.items] == ["done", "open"]


def test_a_count_in_another_language_is_no_reference(document):
    plan = document("## 任务1", "依赖: 2个接口", "## 任务2", "依赖: 任务1")
    assert links(plan) == [("任务2", "任务1")]
    assert [(unread.kind, unread.line) for unread in plan.unread] == [("dependency", 2)]


def test_an_unsure_label_in_another_language_is_reported(document):
    plan = document("### 1. A", "**Voraussetzung:** 2", "### 2. B", "Depends on: 1")
    assert [(unread.kind, unread.line) for unread in plan.unread] == [("line", 2)]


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


TABLE = ("| ID | Task | Depends on |", "|---|---|---|", "| T1 | A | - |", "| T2 | B | T1 |")


@pytest.mark.parametrize(
    "gap", ["", "<!-- added later -->", f"\n{TABLE[0]}", "\n| **Later** | | |", "| **Later** | | |\n"]
)
def test_a_gap_does_not_end_a_table(document, gap):
    plan = document(*TABLE, gap, "| T3 | C | T4 |", "| T4 | D | T3 |", "", "Legend:", "", "| T5 | no | row |")
    assert links(plan) == [("T2", "T1"), ("T3", "T4"), ("T4", "T3")] and ids(plan) == ["T1", "T2", "T3", "T4"]


@pytest.mark.parametrize(
    ("row", "link"), [("| QA | C | T9 |", ("QA", "T9")), ("| T3 | Strip `<!--` | T2 |", ("T3", "T2"))]
)
def test_any_row_can_follow_a_gap(document, row, link):
    assert link in links(document(*TABLE, "", row))


def test_words_go_on_with_a_table_of_words(document):
    assert ("api", "db") in links(document(*TABLE[:2], "| db | A | - |", "| s3 | B | db |", "", "| api | C | db |"))


def test_another_table_does_not_join_it_and_is_reported(document):
    plan = document(*TABLE, "", "| Risk | What | Owner |", "| R1 | Rain | T9 |")
    assert ids(plan) == ["T1", "T2"] and [unread.line for unread in plan.unread] == [6]


@pytest.mark.parametrize("words", ["same as Task 2", "which makes Task 2 easier"])
def test_a_comparison_is_no_prerequisite(document, words):
    assert not document("## Task 1: A", "## Task 2: B", "## Task 3: C", f"Depends on: Task 1, {words}").unread


@pytest.mark.parametrize("words", ["for the same schema and", "makes the schema and"])
def test_a_later_prerequisite_is_reported_after_common_words(document, words):
    plan = document("## Task 1: A", "## Task 2: B", "## Task 3: C", f"Depends on: Task 1 {words} Task 2")
    assert [unread.line for unread in plan.unread] == [4]


@pytest.mark.parametrize(("title", "lines"), [("use a|b", [5]), ("use a\\|b", [])])
def test_a_row_with_too_many_cells_is_reported(document, title, lines):
    plan = document(*TABLE, f"| T3 | {title} | T9 | <!-- new -->")
    assert [unread.line for unread in plan.unread if unread.kind == "line"] == lines


@pytest.mark.parametrize(("value", "count"), [("T2", 0), ("none", 0), ("the launch", 0), ("T1", 1), ("T2, T9", 1)])
def test_blocks_is_reported_unless_it_repeats_a_link(document, value, count):
    headings = document("## T1: A", f"**Blocks:** {value}", "## T2: B", "Depends on: T1")
    rows = document("| ID | Depends on | Blocks |", "|---|---|---|", f"| T1 | - | {value} |", "| T2 | T1 | |")
    assert len(headings.unread) == len(rows.unread) == count


@pytest.mark.parametrize(
    ("second", "third", "expected"),
    [
        ("T1", "T2", [("T2", "T1"), ("T3", "T2")]),
        ("T1", "T9", [("T2", "T1"), ("T3", "T9")]),
        ("T1", "-", [("T2", "T1")]),
        ("-", "T2", [("T3", "T2")]),
    ],
)
def test_tables_with_one_header_agree_on_whether_requires_holds_links(document, second, third, expected):
    header = "| ID | Task | Requires |\n|-|-|-|"
    plan = document(header, "| T1 | A | - |", f"| T2 | B | {second} |", "## Later", header, f"| T3 | C | {third} |")
    assert (ids(plan), links(plan)) == (["T1", "T2", "T3"], expected)


@pytest.mark.parametrize(
    ("first", "again", "count"),
    [
        (" (backend)", " (frontend)", 2),
        (" (2 days)", " (cont.)", 1),
        (" (2 days)", " (part 2)", 1),
        (" (backend)", "", 1),
        ("", " (docs)", 1),
    ],
)
def test_titles_that_differ_in_their_parentheses_are_other_work(document, first, again, count):
    waves = ("## Wave 1", f"### Task 1: Tests{first}", "Depends on: none", "## Wave 2", f"### Task 1: Tests{again}")
    assert ids(document(*waves, "Files: `b.py`")) == ["Task 1"] * count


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


def test_a_table_that_numbers_its_own_rows_is_judged_alone(document):
    header = "| # | Step | Requires |\n|-|-|-|"
    plan = document(header, "| 1 | A | - |", "| 2 | B | 1 |", "## Checks", header, "| 1 | Log in | A test account |")
    assert ids(plan) == ["1", "2"]
