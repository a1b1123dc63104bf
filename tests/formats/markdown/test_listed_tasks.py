"""Tasks in a document's front matter."""

import pytest

import plangraph
from plangraph.model.errors import PlangraphError
from tests.formats.markdown.documents import ids
from tests.formats.reading import links

TODOS = ("todos:", "  - id: schema", "    content: Add the table", "    status: completed", "  - id: api")
HEADINGS = ("## Task 1: Schema", "Depends on: none", "## Task 2: API", "Depends on: Task 1")


def front(*lines):
    # With no text below it, the file would be YAML.
    return "---", *lines, "---", "Some words.\n"


def problems(plan):
    return [(problem.line, problem.cause) for problem in plan.unreadable]


def test_listed_tasks_are_the_plan(document):
    plan = document(*front("name: Shop", *TODOS, "    dependencies:", "      - schema"))
    assert [(item.id, item.title, item.state, item.line) for item in plan.items] == [
        ("schema", "Add the table", "done", 4),
        ("api", "", "open", 7),
    ]
    assert [(link.source.id, link.target.id, link.line) for link in plan.links] == [("api", "schema", 9)]
    assert not plan.unread and not plan.unreadable


@pytest.mark.parametrize("key", ["tasks", "steps", "Todos"])
@pytest.mark.parametrize("link", ["after: [1]", "depends: 1", "dependsOn: ['1']"])
def test_the_words_of_the_own_format_are_read(document, key, link):
    assert links(document(*front(f"{key}:", "- id: 1", "- id: 2", f"  {link}"))) == [("2", "1")]


def test_a_list_needs_no_dependency(document):
    assert ids(document(*front(*TODOS))) == ["schema", "api"]


@pytest.mark.parametrize("lines", [("todos: []",), ("steps: [mix, bake]", "id: 3"), ("authors:", "  - id: 7")])
def test_other_front_matter_is_no_plan(document, lines):
    with pytest.raises(PlangraphError, match="not a plan in a known format"):
        document(*front(*lines), "# Notes")


def test_a_heading_about_architecture_does_not_hide_the_list(document):
    assert document(*front(*TODOS), "## Architecture", "Two services.").format == "markdown"


def test_a_review_with_a_list_stays_a_review(document):
    plan = document(*front(*TODOS), "## Architecture", "| Policy | Status |", "|-|-|", "| GEN-1 | satisfied |")
    assert plan.format == "architecture"


def test_groups_are_searched_and_one_with_an_id_is_a_parent(document):
    groups = ("- name: First", "  todos: [{id: a}]", "- id: second", "  after: [a]", "  todos: [{id: b}]")
    plan = document(*front("todos: []", "phases:", *groups))
    assert ids(plan) == ["a", "second", "b"]
    assert (links(plan, "DEPENDS_ON"), links(plan, "CONTAINS")) == ([("second", "a")], [("second", "b")])
    assert not plan.unread


def test_a_task_in_the_list_and_the_text_is_one_item_with_the_links_of_both(document):
    listed = front("tasks:", "- {id: TASK-1, status: done, dependencies: [TASK-2]}", "- {id: TASK-2}", "- {id: TASK-3}")
    plan = document(*listed, *HEADINGS, "Depends on: Task 3")
    assert [(item.id, item.title, item.state) for item in plan.items] == [
        ("TASK-3", "", "open"),
        ("Task 1", "Schema", "done"),
        ("Task 2", "API", "open"),
    ]
    assert links(plan) == [("Task 1", "Task 2"), ("Task 2", "TASK-3"), ("Task 2", "Task 1")]


def test_an_id_that_is_listed_twice_stays_repeated(document):
    assert ids(document(*front("tasks: [{id: Task 1}, {id: Task 1}]"), *HEADINGS)) == ["Task 1", "Task 1", "Task 2"]


def test_the_text_can_wait_for_a_task_that_is_only_listed(document):
    plan = document(*front(*TODOS), "## Task 1", "Depends on: Task 2, `api`", "## Task 2", "Depends on: a review")
    assert links(plan) == [("Task 1", "Task 2"), ("Task 1", "api")]
    assert [unread.name for unread in plan.unread] == ["a review"]


def test_a_table_of_libraries_beside_the_list_gives_no_items(document):
    plan = document(*front(*TODOS), "| Module | Dependencies |", "|-|-|", "| web | Flask |")
    assert ids(plan) == ["schema", "api"] and not plan.unread


def test_a_dependency_that_only_the_text_states_is_reported(document):
    plan = document(*front(*TODOS), "schema depends on api")
    assert not plan.links and [(unread.kind, unread.line) for unread in plan.unread] == [("line", 10)]


def test_invalid_yaml_beside_the_list_does_no_harm(document):
    others = "overview: Returns: {id: 3}", 'name: "open', "status: draft", "status: final"
    plan = document(*front(*others, *TODOS, "    dependencies: [schema]"))
    assert links(plan) == [("api", "schema")] and plan.links[0].line == 11 and not plan.unreadable


@pytest.mark.parametrize(
    ("lines", "line", "cause"),
    [
        (("    content: Phase 2: the API",), 7, "not valid YAML"),
        (("dependencies: [schema]", "  - id: web"), 8, "not valid YAML"),
        (("status: open", "    dependencies: [schema]"), 8, "not valid YAML"),
        (("---", "  - id: web  # new"), 8, "outside the front matter"),
        (("---", "  - content: Pages", "    id: web"), 9, "outside the front matter"),
        (("phases:", "  - {name: Two, after: [One], tasks: [{id: web}]}"), 8, "has no 'id'"),
        (("    after: [schema]", "    after: []"), 8, "'after' is repeated"),
        (("todos:", "  - id: web"), 7, "'todos' is repeated"),
        (("  - content: No id",), 7, "has no 'id'"),
    ],
)
def test_a_damaged_list_is_a_fault_even_beside_sound_headings(document, lines, line, cause):
    ((at, found),) = problems(document(*front(*TODOS, *lines), *HEADINGS))
    assert at == line and cause in found


def test_damaged_front_matter_without_tasks_is_no_fault(document):
    plan = document(*front("status: a", "status: b", "depends_on: [1, 2]", "authors:", "  - id: a: b"), *HEADINGS)
    assert not plan.unreadable and not plan.unread


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ((*TODOS, "    dependancies: [schema]"), "dependancies"),
        ((*TODOS, "    content: |", "      Serve it", "      dependencies: [schema]"), "content.depends_on"),
        ((*TODOS, "dependencies:", "      - gone"), "a dependency outside any task"),
        ((*TODOS, "    blocks: the whole release"), "an entry of 'blocks' in api"),
        ((*TODOS, "order: [api, schema]"), "order"),
        (("stories:", "  - {id: a, depends_on: [b]}"), "stories"),
    ],
)
def test_a_field_that_may_hold_links_or_tasks_is_reported(document, lines, name):
    assert document(*front(*lines), *HEADINGS).unread[-1].name == name


@pytest.mark.parametrize(
    ("value", "targets"),
    [
        ("[TASK-1 complete]", ["TASK-1"]),
        ("[Task 1]", ["TASK-1"]),
        ("TASK-1 and schema", ["TASK-1", "schema"]),
        ("['schema (the table, at least)']", ["schema"]),
        ("\n      - schema\n        - gone", ["gone", "schema"]),
        ("[schema TASK-1]", ["TASK-1", "schema"]),
        ("schema and gone", ["gone", "schema"]),
        ("schema merged", ["schema"]),
        ("None", []),
    ],
)
def test_a_link_can_be_written_as_in_the_text(document, value, targets):
    plan = document(*front(*TODOS, f"    dependencies: {value}", "  - id: TASK-1"))
    assert links(plan) == [("api", target) for target in targets] and not plan.unread


@pytest.mark.parametrize("value", ["a review by legal, finance", "2031-01-31", "schema keys from ops"])
def test_words_that_are_not_read_are_reported(document, value):
    plan = document(*front(*TODOS, f"    after: {value}", "  - id: TASK-1"))
    assert [unread.name for unread in plan.unread] == [value] and not plan.links


@pytest.mark.parametrize(("listed", "written"), [("done", "open"), ("open", "done")])
def test_work_is_open_if_the_list_or_the_text_says_so(document, listed, written):
    plan = document(*front(f"tasks: [{{id: Task 2, status: {listed}}}]"), *HEADINGS, f"Status: {written}")
    assert plan.items[1].state == "open"


def test_the_row_of_a_listed_task_is_read_even_if_no_other_is(document):
    plan = document(*front(*TODOS), "| Task | Depends on |", "|-|-|", "| api | api |", "| web | Flask |")
    assert ids(plan) == ["schema", "api"] and links(plan) == [("api", "api")]


def test_a_title_that_waits_for_another_file_excuses_no_listed_task(document):
    plan = document(*front(*TODOS, "    dependencies: [gone]"), "# Phase 2", "Depends on: Phase 1")
    assert [ref.id for ref in plan.missing] == ["Phase 1"] and ("api", "gone") in links(plan)


@pytest.mark.parametrize("opening", [(), ("--",), ("<!-- saved -->", "---")])
def test_a_list_that_is_not_in_front_matter_is_a_fault(document, opening):
    ((line, cause),) = problems(document(*opening, *TODOS, "---", *HEADINGS))
    assert line == 2 + len(opening) and "outside the front matter" in cause


def test_a_bullet_with_the_documents_own_id_is_no_task(document):
    assert not document("- id: PLAN-7", "- status: draft", *HEADINGS).unreadable


def test_a_copy_of_the_list_below_it_is_no_fault(document):
    assert not document(*front(*TODOS), *front(*TODOS)).unreadable


def test_a_list_whose_key_lacks_its_colon_is_a_fault(document):
    assert "not valid YAML" in problems(document(*front("name: Shop", "todos", *TODOS[1:]), *HEADINGS))[0][1]


@pytest.mark.parametrize(("listed", "value"), [("1, 2", "2"), ("t1, t2", "T2"), ("t1-schema, t2-api", "T2")])
def test_the_text_names_its_own_items_first(document, listed, value):
    tasks = [f"- id: {id}" for id in listed.split(", ")]
    plan = document(*front("todos:", *tasks), "## Task 1", f"Depends on: {value}", "## Task 2")
    assert links(plan) == [("Task 1", "Task 2")]


def test_a_range_holds_items_that_are_listed_and_ones_that_are_not(document):
    headings = "## Task 1", "## Task 2", "## Task 3", "## Task 4", "Depends on: Tasks 1-3"
    plan = document(*front("tasks: [{id: task-1}, {id: task-3}]"), *headings)
    assert links(plan) == [("Task 4", f"Task {number}") for number in (1, 2, 3)]


@pytest.mark.parametrize("value", ["react-router", "tests passing on main"])
def test_words_in_the_text_that_only_resemble_a_listed_id_are_no_link(document, value):
    plan = document(*front("todos: [{id: react-setup}, {id: tests}]"), "## Task 1", f"Depends on: {value}")
    assert not plan.links and [unread.name for unread in plan.unread] == [value]


def test_a_group_gives_its_wave_to_its_tasks(document):
    plan = document(*front("waves:", "- {wave: 2, tasks: [{id: a}, {id: b, wave: 3}]}"))
    assert [item.wave.number for item in plan.items] == [2, 3]


@pytest.mark.parametrize(
    ("lines", "line"),
    [
        (("tasks:", "  a:", "    dependencies: [b]"), 4),
        (("todos:", "  - ID: a", "    dependencies:", "      - b"), 4),
        ((*TODOS, '    content: "open', "    needs: [gone]", '    note: shut"'), 8),
        ((*TODOS, "---", "# later", "  - id: web"), 9),
    ],
)
def test_a_dependency_or_task_that_yaml_hides_is_reported(document, lines, line):
    assert ("line", line) in [(unread.kind, unread.line) for unread in document(*front(*lines), *HEADINGS).unread]


def test_files_and_waves_are_read(document):
    plan = document(*front("tasks:", "- {id: a, wave: 2, files: [shop/api.py]}"))
    assert plan.items[0].wave.number == 2 and links(plan, "WRITES") == [("a", "shop/api.py")]


def test_a_cycle_in_the_list_fails_beside_sound_headings(write, database):
    listed = front("todos:", "- {id: a, dependencies: [b]}", "- {id: b, dependencies: [a, gone]}")
    report = plangraph.check(write("shop.plan.md", "\n".join((*listed, *HEADINGS))), keep=False)
    assert sorted(finding.rule for finding in report.findings) == ["dependency-cycle", "unresolved-dependency"]
