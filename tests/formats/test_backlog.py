import pytest

from tests.examples import EXAMPLES
from tests.formats.reading import links, read


@pytest.fixture
def task(write):
    def task(id, *fields, folder="tasks"):
        write(f"backlog/{folder}/{id} - A-task.md", "\n".join(["---", f"id: {id}", *fields, "---", "See task-1.\n"]))

    return task


def test_ids_in_any_spelling(task, write, tmp_path):
    write("backlog/config.yml", "project_name: a: b\ntask_prefix: seed\n")
    task("seed-001", "title: Fix: the list", "assignee: @nobody", "references: [seed-2.10]")
    task("Seed-2.10", "parent_task_id: 1", "dependencies: seed-01")
    task("seed-3", "dependencies:", "  - 2.10", "  - SEED-1")
    plan = read(tmp_path)
    assert {item.id: item.title for item in plan.items} == {"SEED-1": "Fix: the list", "SEED-2.10": "", "SEED-3": ""}
    assert links(plan, "DEPENDS_ON") == [("SEED-2.10", "SEED-1"), ("SEED-3", "SEED-1"), ("SEED-3", "SEED-2.10")]
    assert links(plan, "CONTAINS") == [("SEED-1", "SEED-2.10")] and not plan.unread


@pytest.mark.parametrize(("last", "state"), [("Shipped", "done"), ("Wontfix", "dropped")])
def test_states(task, write, tmp_path, last, state):
    write("backlog/config.yml", f"statuses: [To Do, Done, {last}]\n")
    for number, status in enumerate(["To Do", "Done", last]):
        task(f"task-{number}", f"status: {status}")
    task("task-4", "status: To Do", folder="completed")
    assert [item.state for item in read(tmp_path).items] == ["open", "done", state, "done"]


def test_ids_that_are_no_tasks(task, tmp_path):
    task("task-1", "dependencies: [task-2, task-3, draft-1, old-2]")
    task("task-2")
    task("task-2", folder="archive/tasks")
    task("task-3", folder="archive/tasks")
    task("draft-1", folder="drafts")
    task("doc-1", folder="completed")
    plan = read(tmp_path)
    assert [item.id for item in plan.items] == ["TASK-1", "TASK-2"]
    assert {ref.id: (missing.reason, missing.near_id) for ref, missing in plan.missing.items()} == {
        "TASK-3": ("deleted", None),
        "DRAFT-1": ("external", None),
        "OLD-2": ("unknown", "TASK-2"),
    }


def test_what_is_not_read_is_reported(task, write, tmp_path):
    task("task-1", "dependencies: [task-2")
    task("task-2", "depends_on: [task-1]", "dependencies: [the new server]")
    task("task-3", folder="tasks/epic")
    task("task-4", folder="tasks/epic/more")
    write("backlog/tasks/task-5 - Bare.md", "# Bare\n")
    write("backlog/tasks/ideas.md", "# Ideas\n")
    plan = read(tmp_path)
    assert [(fault.line, fault.cause) for fault in plan.unreadable] == [
        (3, "'dependencies' of TASK-1 is not a list of ids"),
        (1, "the task has no front matter"),
    ]
    assert sorted(unread.name for unread in plan.unread) == ["depends_on", "epic", "ideas.md", "the new server"]


def test_the_example(check):
    findings = check(EXAMPLES / "backlog").findings()
    assert [(finding["rule"], finding["items"]) for finding in findings] == [("dead-blocker", ["TASK-2.2", "TASK-3"])]


def test_a_repeated_key_that_loses_a_dependency_is_unreadable(task, tmp_path):
    task("task-1", "dependencies: [task-2]", "dependencies: []", "dependencies: []")
    assert [(problem.line, problem.text) for problem in read(tmp_path).unreadable] == [(5, '["task-2"]')]


@pytest.mark.parametrize(
    "slip",
    [
        "  dependencies: [task-2]",
        "\tdependencies: task-2 # the API",
        "dependencies:[task-2]",
        "  dependencies:['2']",
        "dependencies\n  - task-2",
        "dependencies task-2",
        "dependencies = [task-2]",
        "- dependencies: [task-2 task-3]",
        "labels:\n  - x\n  dependencies:\n  - task-2",
        "dependencies: []\ntitle: >-\n  Long\n  dependencies: [task-2]",
        "parent_task_id:task-2",
    ],
)
def test_a_link_that_slipped_into_another_field_is_unreadable(slip, task, tmp_path):
    task("task-1", "status: To Do", slip)
    [fault] = read(tmp_path).unreadable
    assert "is not read" in fault.cause and fault.line == 4 + slip.count("\n", 0, slip.rfind("dependencies") + 1)


@pytest.mark.parametrize(
    "field",
    [
        "title: Fix: dependencies: task-2",
        "title: Fix: update the\n  dependencies\nstatus: To Do",
        "title: >-\n  Update the\n  dependencies 2 times a year",
        "description: |\n  dependencies: 2 new packages\n  dependencies: python3, node\n  Dependencies: task-2",
        "labels:\n  - dependencies\n  - v-2",
        "# dependencies: [task-2]",
        "tech:\n  dependencies: [react-18, node-20]",
        "status: To Do\n  dependencies: []",
        "dependencies: [task-2]\nnotes: |\n  dependencies: TASK-2",
    ],
)
def test_other_text_about_dependencies_is_quiet(field, task, tmp_path):
    task("task-1", field)
    assert not read(tmp_path).unreadable


@pytest.mark.parametrize(
    ("entry", "linked", "faults", "in_words"),
    [
        ("task-2 task-3", 2, 0, 0),
        ("2 and TASK-03", 2, 0, 0),
        ("task-2 once it is merged", 0, 1, 0),
        ("task-2, the new server", 0, 1, 0),
        ("2 servers, racks", 0, 0, 1),
        ("support for utf-8", 0, 0, 1),
    ],
)
def test_an_entry_with_spaces(entry, linked, faults, in_words, task, tmp_path):
    task("task-1", f"dependencies: ['{entry}']")
    plan = read(tmp_path)
    assert links(plan) == [("TASK-1", "TASK-2"), ("TASK-1", "TASK-3")][:linked]
    assert (len(plan.unreadable), len(plan.unread)) == (faults, in_words)


def test_tasks_in_other_places_are_named(task, write, tmp_path):
    for folder in "tasks", ".", "done/old", "drafts", "archive", "docs", "decisions", "milestones", "assets", ".trash":
        task("task-1", folder=folder)
    for file in "sprint-1.md", "notes/week-2.md", "images/task-1.png":
        write(f"backlog/{file}", "id: 1\n")
    write(".backlog/tasks/old-3 - A-task.md", "---\nid: old-3\n---\n")
    assert {unread.file: unread.facts["has_records"] for unread in read(tmp_path).unread} == dict.fromkeys(
        ["backlog/task-1 - A-task.md", "backlog/done", ".backlog/tasks"], True
    )
    assert len(read(tmp_path / "backlog").unread) == 2


def test_a_symbolic_link_to_the_tasks_is_no_other_place(task, tmp_path):
    task("task-1")
    (tmp_path / ".backlog").symlink_to("backlog")
    (tmp_path / "backlog/current").symlink_to("tasks")
    assert not read(tmp_path).unread


@pytest.mark.parametrize("given", [".", "docs/board"])
@pytest.mark.parametrize("setting", ['backlog_directory: "docs/board"', "backlogDirectory: ./docs/board/"])
def test_the_folder_that_the_settings_name(setting, given, write, task, tmp_path):
    write("backlog.config.yml", f"project_name: Seeds\r\ntask_prefix: seed\r\n{setting}\r\n")
    write("docs/board/tasks/seed-2 - New.md", "---\nid: 2\n---\n")
    task("seed-1")
    plan = read(tmp_path / given)
    assert [item.id for item in plan.items] == ["SEED-2"]
    assert [unread.file for unread in plan.unread] == ["backlog/tasks"] * (given == ".")


@pytest.mark.parametrize("folder", ["../outside", "/outside", ".", "empty", "a\0b"])
def test_a_folder_in_the_settings_that_is_no_board(folder, write, tmp_path):
    write("project/backlog.config.yml", f"project_name: Seeds\nbacklog_directory: {folder}\n")
    for id, place in enumerate(["project/backlog", "outside", "project"]):
        write(f"{place}/tasks/task-{id} - A.md", f"---\nid: task-{id}\n---\n")
    assert [item.id for item in read(tmp_path / "project").items] == ["TASK-0"]


def test_no_other_number_is_suggested_for_a_missing_subtask(task, check, tmp_path):
    task("task-77", "dependencies: [task-7.7]")
    [finding] = check(tmp_path).findings("unresolved-dependency")
    assert "did you mean" not in finding["message"]
