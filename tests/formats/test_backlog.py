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
