"""Table rows as items."""

import pytest

from plangraph.model.errors import PlangraphError
from tests.formats.markdown.documents import ids
from tests.formats.reading import links


def test_rows_are_the_items_where_no_heading_names_another(document):
    plan = document(
        "## 1. Overview", "Dependencies: Redis", "", "| ID | Depends on |", "|-|-|", "| W1 | |", "| W2 | W1 |"
    )
    assert links(plan) == [("W2", "W1")]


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


@pytest.mark.parametrize(("title", "lines"), [("use a|b", [5]), ("use a\\|b", [])])
def test_a_row_with_too_many_cells_is_reported(document, title, lines):
    plan = document(*TABLE, f"| T3 | {title} | T9 | <!-- new -->")
    assert [unread.line for unread in plan.unread if unread.kind == "line"] == lines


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


def test_a_table_that_numbers_its_own_rows_is_judged_alone(document):
    header = "| # | Step | Requires |\n|-|-|-|"
    plan = document(header, "| 1 | A | - |", "| 2 | B | 1 |", "## Checks", header, "| 1 | Log in | A test account |")
    assert ids(plan) == ["1", "2"]


@pytest.mark.parametrize(
    ("tables", "expected"),
    [
        ([["1 | -", "2 | 1", "3 | 2"], ["1 | 3", "2 | 9"]], "12312"),
        ([["1 | -", "2 | 1"], ["1 | none", "2 | 9"]], "1212"),
        ([["1 | Admin rights"], ["1 | -", "2 | 1, 3"], ["3 | 1"]], "123"),
        ([["1 | -", "2 | 1"], ["1 | A test account", "2 | Step 1"]], "12"),
        ([["1 | -", "2 | 1"], ["1 | Task 2", "2 | Task 1"]], "1212"),
        ([["1 | -", "2 | 1"], ["1 | A vault", "2 | 9"]], "1212"),
        ([["1 | An account", "2 | A vault"], ["3 | 2"], ["1 | -"]], "1231"),
        ([["1 | A laptop"], ["1 | An account", "2 | A vault"], ["3 | 2"]], "123"),
        ([["1 | A laptop"], ["0 | -", "1 | 0"]], "01"),
        ([["1 | -", "2 | 1"], ["1 | Admin rights", "2 | A vault"], ["3 | 2"]], "123"),
        ([["1 | -", "2 | 1"], ["1 | Admin rights"], ["4 | 2"]], "124"),
        ([["1 | Admin rights"], ["2 | 1"]], "12"),
        ([["1 | Admin rights"], ["1 | -"], ["2 | 1"]], "12"),
        ([["1 | -", "2 | 1"], ["1 | A test account"], ["3 | 2"]], "123"),
    ],
)
def test_a_table_that_starts_at_one_again_is_left_out_only_for_its_prose(document, tables, expected):
    lines = [line for rows in tables for line in ("## Phase", "| # | Requires |", "|-|-|", *map("| {} |".format, rows))]
    assert ids(document(*lines)) == list(expected)


def table(header, *rows):
    return "\n".join(f"| {row} |" for row in (header, "|".join("-" * len(header.split("|"))), *rows)) + "\n"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (["T1 | -", "T2 | T1"], ["T3 | T2", "T4 | T9"], [("T2", "T1"), ("T3", "T2"), ("T4", "T9")]),
        (["1 | -", "2 | 1"], ["3 | Stage 4", "4 | 3 & 9"], [("2", "1"), ("3", "4"), ("4", "3"), ("4", "9")]),
        (["T1 | -", "T2 | T1"], ["T3 | T9"], [("T2", "T1"), ("T3", "T9")]),
        (["T1 | -", "T2 | T1"], ["T3 | T1 and T2 (on staging)"], [("T2", "T1"), ("T3", "T1"), ("T3", "T2")]),
        (["1 | -", "2 | 1"], ["3 | 2 done"], [("2", "1"), ("3", "2")]),
    ],
)
def test_a_table_with_another_header_counts_if_its_ids_are_like_the_plans(document, first, second, expected):
    assert links(document(table("Stage | Requires", *first), table("Stage | Prerequisites", *second))) == expected


@pytest.mark.parametrize(
    ("header", "rows", "reported"),
    [
        ("Risk | Requires", ["R1 | 2 reviewers", "R2 | Python 3"], []),
        ("Tool | Requires", ["redis | docker compose", "docker | T4 GPU"], []),
        ("Wave | Tasks | Prerequisites", ["1 | T1 | -", "2 | T2 | T1"], []),
        ("Wave | Tasks | Prerequisites", ["1 | T1 | T2", "2 | T2 | -"], [8]),
        ("Owner | Needs", ["Backend | -", "Backend | T2 deployed"], [9]),
        ("Step | Requires", ["1 | After step 2", "2 | -"], [8]),
        ("ID | Requires", ["T1 | T2 merged", "T2 | T1 merged"], [8]),
    ],
)
def test_a_side_table_is_left_out_and_reported_if_it_states_another_order(document, header, rows, reported):
    plan = document(table("ID | Depends on", "T1 | -", "T2 | Task 1"), table(header, *rows))
    assert links(plan) == [("T2", "T1")] and ids(plan) == ["T1", "T2"]
    assert [unread.line for unread in plan.unread] == reported


@pytest.mark.parametrize(
    "side", [("Week | Needs", "3 | Task 2"), ("# | Needs", "3 | Sign-off"), ("# | Needs", "3 | 2 approvals")]
)
def test_a_side_table_does_not_stand_in_for_a_missing_row(document, side):
    assert ids(document(table("# | Depends on", "1 | -", "2 | 3"), table(*side))) == ["1", "2"]


def test_a_checklist_that_names_a_row_is_reported_although_the_plan_has_such_a_link(document):
    plan = document(table("# | Requires", "1 | -", "2 | 1"), table("# | Requires", "1 | A vault", "2 | Task 1 merged"))
    assert ids(plan) == ["1", "2"] and [unread.line for unread in plan.unread] == [9]


def test_a_side_table_does_not_take_the_place_of_headings_without_links(document):
    plan = document("## Task 1", "Depends on: none", "", table("Wave | Prerequisites", "1 | -", "2 | Wave 1"))
    assert ids(plan) == ["Task 1"] and [unread.line for unread in plan.unread] == [7]


@pytest.mark.parametrize(("id", "lines"), [("Task 1", []), ("Task 7", [1])])
def test_a_heading_with_files_is_reported_if_it_is_none_of_the_rows(document, id, lines):
    plan = document(f"## {id}: Store", "Depends on: none", "Files: `a.py`", "", *TABLE)
    assert ids(plan) == ["T1", "T2"] and [unread.line for unread in plan.unread] == lines


def test_an_empty_table_does_not_take_in_another(document):
    assert ids(document(*TABLE[:2], "", "| Risk | Impact | Owner |", "", "## Plan", *TABLE)) == ["T1", "T2"]


def test_prose_under_requires_beside_the_dependencies_is_reported_if_it_names_another_item(document):
    rows = "1 | A | - | 2 reviewers", "2 | B | 1 | Task 1", "3 | C | - | Task 2"
    plan = document(table("# | Task | Depends on | Requires", *rows))
    assert links(plan) == [("2", "1")] and [unread.line for unread in plan.unread] == [5]


def test_a_header_that_comes_again_at_once_goes_on_with_its_table(document):
    header = "Wave | Task | Depends on"
    plan = document(table(header, "1 | Schema | -", "2 | API | Schema"), f"| {header} |", "| 2 | UI | API |")
    assert ids(plan) == ["Schema", "API", "UI"]


@pytest.mark.parametrize(("one", "other"), [("T3", "T4"), ("api", "db")])
def test_a_header_that_comes_again_starts_a_table_without_a_delimiter_row(document, one, other):
    plan = document(*TABLE, "", "## Wave 2", "", TABLE[0], f"| {one} | C | {other} |", f"| {other} | D | {one} |")
    assert links(plan) == [("T2", "T1"), (one, other), (other, one)] and plan.items[-1].wave.number == 2


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("ID | After", ["T3 | T4", "T4 | T3"], [("T3", "T4"), ("T4", "T3")]),
        ("ID | After", ["T3 | T9 merged"], [("T3", "T9")]),
        ("ID | Current state | After", ["T3 | stub | T2"], [("T3", "T2")]),
    ],
)
def test_a_table_with_a_column_after_goes_on_with_the_plan(document, header, rows, expected):
    assert links(document(*TABLE, "", table(header, *rows))) == [("T2", "T1"), *expected]


def test_a_column_after_alone_makes_no_plan(document):
    with pytest.raises(PlangraphError, match="a table whose column 'Depends on' names its rows"):
        document(table("Rollout step | After:", "1 | -", "2 | 1"))


@pytest.mark.parametrize(
    "side",
    [
        ("# | Limit | Before | After", "1 | Retries | 5 | 2", "2 | Workers | 4 | 1"),
        ("# | Limit | Legacy | After", "1 | Retries | 5 | 2", "2 | Workers | 4 | up to 1"),
        ("Checkpoint | After", "1 | 2"),
        ("Checkpoint | After", "CP1 | Task 2"),
        ("Attempt | After (s)", "1 | 1", "2 | 2"),
        ("Task | After", "Task 2 | Task 1"),
    ],
)
def test_a_comparison_a_checkpoint_or_a_summary_is_passed_over(document, side):
    plan = document(table("# | Depends on", "1 | -", "2 | 1"), table(*side))
    assert ids(plan) == ["1", "2"] and links(plan) == [("2", "1")] and not plan.unread


@pytest.mark.parametrize("rows", [["T1 | T2"], ["F1 | F2", "F2 | -"]])
def test_other_order_under_after_is_reported_with_its_header(document, rows):
    (unread,) = document(table("ID | Depends on", "T1 | -", "T2 | T1"), table("ID | **After**", *rows)).unread
    assert (unread.name, unread.line) == ("a prerequisite in the column 'After'", 8)


@pytest.mark.parametrize("cell", ["24 hours", "16 GB RAM", "PR #87 merged", "#812 merged", "24h", "2031-01-31"])
def test_a_table_stays_out_if_another_number_would_be_read_as_a_row(document, cell):
    plan = document(table("# | Depends on", "1 | -", "2 | 1"), table("# | Requires", "3 | Task 2", f"4 | {cell}"))
    assert ids(plan) == ["1", "2"] and [unread.line for unread in plan.unread] == [8]


@pytest.mark.parametrize("cell", ["a key", "95%"])
def test_a_cell_that_names_no_row_keeps_no_table_out(document, cell):
    plan = document(table("# | Depends on", "1 | -", "2 | 1"), table("# | Requires", "3 | Task 2", f"4 | {cell}"))
    assert ids(plan) == ["1", "2", "3", "4"] and len(plan.links) == 2


@pytest.mark.parametrize(
    ("cell", "reported"),
    [("Verify done", [8]), ("a key, Verify is approved", [8]), ("Verify script", []), ("Build done", [])],
)
def test_a_side_table_with_words_as_ids_is_reported_if_a_row_waits_for_another(document, cell, reported):
    side = table("Stage | Requires", f"Build | {cell}", "Verify | -")
    plan = document(table("ID | Depends on", "T1 | -", "T2 | T1"), side)
    assert ids(plan) == ["T1", "T2"] and [unread.line for unread in plan.unread] == reported


def test_a_table_of_dropped_work_does_not_stand_in_for_a_missing_row(document):
    plan = document(table("ID | Depends on", "T1 | T2"), "## Non-goals", table("ID | Requires", "T2 | T1 merged"))
    assert ids(plan) == ["T1"] and links(plan) == [("T1", "T2")] and not plan.missing


@pytest.mark.parametrize(
    "sides",
    [
        [("ID | Requires", "T3 | T2 merged", "T4 | 7-day soak")],
        [("ID | Requires", "T3 | #812 merged")],
        [("ID | Before | After", "T3 | 17 | 18")],
        [("ID | Requires", "T0 | T0 incident channel")],
        [("ID | Requires", "T3 | None"), ("ID | Needs", "T4 | T2, T3")],
        [("ID | Requires", "T3 | T1"), ("ID | Requires", "T3 | T2")],
    ],
)
def test_a_table_stays_out_if_joining_could_give_a_false_error(document, sides):
    assert ids(document(*TABLE, "", *(table(*side) for side in sides))) == ["T1", "T2"]


def test_a_column_after_that_says_it_holds_ids_makes_a_plan(document):
    assert links(document(table("ID | After (prereqs)", "T1 | -", "T2 | T1"))) == [("T2", "T1")]
