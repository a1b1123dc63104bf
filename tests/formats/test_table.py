import csv
import io

import pytest

from plangraph import PlangraphError
from tests.examples import EXAMPLES
from tests.formats.reading import links, read


@pytest.fixture
def table(write):
    return lambda *lines: read(write("plan.csv", "\n".join(lines) + "\n"))


@pytest.mark.parametrize("separator", ",;\t|")
def test_as_a_spreadsheet_saves_it(write, separator):
    header = ["#", " TASK ID", "Name", "Task name", "dependsOn", "STATUS", ""]
    rows = [["Plan, version 2"], [], header, [1, "a", "IT", "Two\nlines", "", "Finished"], ["", ""], header]
    rows += [[2, "b", "IT", "B", "a"], [3, "c", "IT", "C", "A; b,\nd"], ["", "", "3 tasks"]]
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    plan = read(write("plan.tsv", text.getvalue().encode("utf-16")))
    assert [(item.id, item.title, item.state, item.line) for item in plan.items] == [
        ("a", "Two\nlines", "done", 4),
        ("b", "B", "open", 8),
        ("c", "C", "open", 9),
    ]
    assert links(plan) == [("b", "a"), ("c", "a"), ("c", "b"), ("c", "d")] and not plan.unread and not plan.unreadable


@pytest.mark.parametrize(
    ("cell", "named", "unread"),
    [
        ("1 2", "1 2", []),
        ("1-3", "1 2 3", []),
        ("['1', '2']", "1 2", []),
        ("1.0", "1", []),
        ("1FS+2 days, 2SS", "1", []),
        ("One, 2 (late, maybe)", "1 2", []),
        ("7, T9", "7 T9", []),
        ("n/a", "", []),
        ("0", "", []),
        ("null", "", []),
        ("Everything, the permit, 3", "3", ["Everything", "the permit"]),
    ],
)
def test_a_cell_of_predecessors(table, cell, named, unread):
    plan = table("Tid,Name,Predecessor task IDs", "1,One", "2,Two", "3,Three", f'4,Four,"{cell}"')
    assert [target for _, target in links(plan, "DEPENDS_ON")] == named.split()
    assert [words.name for words in plan.unread] == unread


def test_pasted_from_a_chat_with_decimals_for_ids(table):
    plan = table("```csv", "id,name,needs", "1.0,Buy\xa0paint", '2.0,Paint,"1, Buy paint"', "```")
    assert len(plan.items) == 2 and links(plan) == [("2.0", "1.0")] * 2


def test_the_own_formats_words(table):
    plan = table("id,type,parent,blocks,wave,files", "e,Epic", "a,,e,b,1,x.py; y.py", "b,,e,,Wave 2")
    assert links(plan, "CONTAINS") == [("e", "a"), ("e", "b")] and links(plan, "DEPENDS_ON") == [("b", "a")]
    assert links(plan, "WRITES") == [("a", "x.py"), ("a", "y.py")]
    assert [(item.type, item.wave and item.wave.number) for item in plan.items] == [
        ("Epic", None),
        ("Task", 1),
        ("Task", 2),
    ]


def test_names_stand_in_for_ids(table):
    plan = table(
        "Name,Dependencies", "Sign the lease,", "Paint,Sign the lease (done)", 'Move,"Sign the leese, A dry week"'
    )
    assert links(plan) == [("Move", "Sign the leese"), ("Paint", "Sign the lease")]
    assert [missing.near_id for missing in plan.missing.values()] == ["Sign the lease"]
    assert [words.name for words in plan.unread] == ["A dry week"]


def test_codes_in_place_of_names_are_ids(table):
    plan = table("Activity,Days,Pred", "A,1,-", "B,2,A", "C,1,A B;Q")
    assert links(plan) == [("B", "A"), ("C", "A"), ("C", "B"), ("C", "Q")]


def test_an_export_from_jira(table):
    header = "Summary,Issue key,Issue id,Parent,Inward issue link (Blocks),Outward issue link (Blocks)"
    plan = table(header, "Shed,OPS-1,700", "Walls,OPS-2,701,700,,OPS-3", "Roof,OPS-3,702,700,OPS-2")
    assert links(plan, "CONTAINS") == [("OPS-1", "OPS-2"), ("OPS-1", "OPS-3")]
    assert set(links(plan, "DEPENDS_ON")) == {("OPS-3", "OPS-2")} and not plan.unread


def test_a_row_whose_cells_are_shifted_gives_no_link(table):
    plan = table("id,title,priority,depends on", "T1,Sand, then paint,P1,T2", "T2,Buy,P1,")
    assert not plan.links and [fault.line for fault in plan.unreadable] == [2]


def test_what_is_not_read_is_reported(table):
    plan = table("id,title,status,depnds on,wartet auf", "a,A", "b,B,,a", "c,C,,,b", ",D", "e,E,,,,a")
    assert [(unread.name, unread.line) for unread in plan.unread] == [("depnds_on", 3), ("wartet_auf", 4)]
    assert [(fault.line, fault.cause[:24]) for fault in plan.unreadable] == [
        (5, "the row has nothing unde"),
        (6, "the row has more cells t"),
    ]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("ID,Task ID,Status\n1,a", 1, "'ID' (column 1) and 'Task ID' (column 2) could each be the id"),
        ("Name,Predecessors\nPaint,\nMove,1", 3, "'1' could be a row's number or an id"),
        ('id,title,after\na,"Paint\nb,Move,a', 2, "check its quotes"),
        ("id,name,price\n1,Desk,80", None, "no plan was found in this table"),
    ],
)
def test_an_error_names_its_cause(table, text, line, cause):
    with pytest.raises(PlangraphError) as raised:
        table(text)
    assert cause in raised.value.cause and raised.value.line == line


def test_the_example(check):
    findings = check(EXAMPLES / "office-move.csv").findings()
    assert [(finding["rule"], sorted(finding["items"])) for finding in findings] == [
        ("dependency-cycle", ["3", "4", "5"])
    ]


@pytest.mark.parametrize(
    ("cell", "named"), [("1 9", "1 9"), ("1/2", "1 2"), ("1 3d", "1"), ("2 0", "2"), ("1 2025-01-15", "1")]
)
def test_a_missing_id_after_a_space_is_not_lost(cell, named, write):
    plan = read(write("plan.csv", f"ID,Preceding tasks\n1,\n2,\n3,{cell}\n"))
    assert [target for _, target in links(plan)] == named.split()


def test_numbers_under_dep_are_reported(write):
    plan = read(write("plan.csv", "ID,Status,Dep\n1,,2\n2,,1\n"))
    assert [unread.name for unread in plan.unread] == ["dep"]


@pytest.mark.parametrize(("id", "absent"), [("P1-T1", "P1-T9"), ("01-01", "01-09"), ("0.1", "0.9"), ("0", "9")])
@pytest.mark.parametrize("gap", [" ", "/"])
def test_ids_of_any_form_can_be_listed_without_commas(id, absent, gap, write):
    plan = read(write("plan.csv", f"ID,Depends on\n{id},\n{id}2,{id}{gap}{absent}\n"))
    assert [target for _, target in links(plan)] == [id, absent]


@pytest.mark.parametrize(("id", "cell", "absent"), [("T1", "T1 T9.", "T9"), ("1", "1. 9.", "9")])
def test_a_full_stop_loses_no_id(id, cell, absent, write):
    plan = read(write("plan.csv", f"ID,Depends on\n{id},\n{id}2,{cell}\n"))
    assert [target for _, target in links(plan)] == [id, absent]


def test_a_date_with_spaces_is_no_list(write):
    assert not {"10", "2027"} & {id for _, id in links(read(write("plan.csv", "ID,Depends on\n1,\n2,1. 10. 2027\n")))}


@pytest.mark.parametrize(
    ("row", "named"),
    [
        ("P2-T1,P2,P1", "P1-T1 P1-T4 X2"),
        ('P2-T1,P2,"P0, P1"', "P0 P1-T1 P1-T4 X2"),
        ("P1-T3,P1,P1", "P1"),
        ("P1,P0,P1", "P1"),
    ],
)
def test_a_dependency_on_another_phase_is_one_on_all_its_rows(table, row, named):
    plan = table("id,phase,depends on", "P1-T1,P1", "X2,P1", "P1-T4,", "P10-T1,P10", row)
    assert [target for _, target in links(plan)] == named.split()


@pytest.mark.parametrize(("id", "phase"), [("3.1", "3"), ("T1", "T3")])
def test_a_phase_that_could_be_a_missing_row_does_not_stand_in_for_it(table, id, phase):
    assert links(table("id,phase,depends on", f"{id},{phase}", f"4,,{phase}")) == [("4", phase)]


def test_a_comment_is_no_row(table):
    plan = table("id,title,depends on", "# Phase 1,,", "#1,", "# 2,", "# 2. Walls", "#3,Roof,#1")
    assert [item.id for item in plan.items] == ["#1", "# 2", "#3"] and not plan.unreadable
    assert [item.id for item in table("title,status", "# of users,").items] == ["# of users"]


@pytest.mark.parametrize("header", ["task,depends on", "name,id,depends on"])
def test_a_comment_on_its_own_is_no_row_whatever_the_first_column_holds(table, header):
    plan = table(header, "# Phase 1", "T1,T1")
    assert [item.id for item in plan.items] == ["T1"] and not plan.unreadable


@pytest.mark.parametrize("row", ["# A,Walls,B,todo", "# A,Walls,B", "# A,Walls,B,todo,"])
def test_a_line_with_text_in_a_second_cell_is_no_comment(table, row):
    assert [item.title for item in table("id,title,depends on,status", row).items] == ["Walls"]


@pytest.mark.parametrize(
    ("parent", "unread"),
    [("Parent", ["inward_issue_link_(gantt)"]), ("Team", ["parent_key", "inward_issue_link_(gantt)"])],
)
def test_jiras_columns_that_order_nothing_are_not_reported(table, parent, unread):
    others = "Parent key,Outward issue link (Relates),Inward issue link (Cloners),Inward issue link (Gantt)"
    plan = table(f"Issue key,Issue id,Status,{parent},{others}", "OPS-1,700", "OPS-2,701,,700" + ",OPS-1" * 4)
    assert [field.name for field in plan.unread] == unread
