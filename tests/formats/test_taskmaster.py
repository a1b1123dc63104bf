import re

import pytest

from plangraph import PlangraphError
from tests.formats.reading import links, read

TASKS = """{
  "master": {
    "tasks": [
      {
        "id": 5,
        "details": "Braces } and \\"dependencies\\": [9] in text",
        "subtasks": [
          {"id": 1, "dependencies": []},
          {"id": 5.10, "status": " Done ", "dependencies": [1]}
        ],
        "dependencies": [
          "6",
          7
        ]
      },
      {"id": "6", "status": "cancelled", "dependencies": 5.10}
    ],
    "metadata": {"description": "Main line"}
  },
  "fair": {"tasks": [{"id": 5, "dependencies": [6]}]}
}"""


def test_items_have_ids_states_and_lines(write):
    plan = read(write("tasks.json", TASKS))
    assert [(item.id, item.type, item.state, item.line) for item in plan.items] == [
        ("5", "task", "open", 4),
        ("5.1", "subtask", "open", 8),
        ("5.10", "subtask", "done", 9),
        ("6", "task", "dropped", 16),
        ("fair:5", "task", "open", 20),
    ]
    assert plan.record == {"master": {"metadata": {"description": "Main line"}}, "fair": {}}


def test_each_dependency_has_its_own_line(write):
    plan = read(write("tasks.json", TASKS))
    assert [(link.source.id, link.target.id, link.line) for link in plan.links if link.kind == "DEPENDS_ON"] == [
        ("5", "6", 12),
        ("5", "7", 13),
        ("5.10", "5.1", 9),
        ("6", "5.10", 16),
        ("fair:5", "fair:6", 20),
    ]


@pytest.mark.parametrize(("written", "id"), [(2, "5.2"), ("5.2", "5.2"), ("15.2", "5.15.2"), ("5-2", "5.5-2")])
def test_only_the_parents_id_and_a_dot_is_stripped(written, id, write):
    assert read(write("tasks.json", {"tasks": [{"id": 5, "subtasks": [{"id": written}]}]})).items[1].id == id


def test_a_bare_reference_to_nothing_means_the_sibling(write):
    plan = read(write("tasks.json", {"tasks": [{"id": 5, "subtasks": [{"id": 1, "dependencies": [9]}]}]}))
    assert links(plan, "DEPENDS_ON") == [("5.1", "5.9")]


def test_damaged_records_leave_the_rest(write):
    tasks = [7, {"title": "No id"}, {"id": 1, "dependencies": [None, 2], "subtasks": "later"}, {"id": 2}]
    plan = read(write("tasks.json", {"master": {"tasks": tasks}, "old": {"tasks": None}}))
    assert links(plan) == [("1", "2")]
    assert sorted(problem.cause for problem in plan.unreadable) == [
        "'tasks' of the tag old is not a list",
        "a task has no 'id'",
        "an entry in 'dependencies' of 1 is null, where an id belongs",
        "an entry in 'subtasks' is text, where an object belongs",
        "an entry in 'tasks' is a number, where an object belongs",
    ]


def test_a_subtask_without_a_status_has_its_tasks(write):
    plan = read(write("tasks.json", {"tasks": [{"id": 1, "status": "done", "subtasks": [{"id": 1}]}]}))
    assert [(item.status, item.state) for item in plan.items] == [("done", "done")] * 2


def test_ids_collide_within_a_tag(write, check):
    tags = {"master": {"tasks": [{"id": "16-1"}]}, "fair": {"tasks": [{"id": 16}, {"id": "16-2"}]}}
    assert check(write("tasks.json", tags)).items("colliding-ids") == [["fair:16", "fair:16-2"]]


@pytest.mark.parametrize(
    ("ids", "collisions"),
    [
        (["5.1", "5.2"], {"5.5": ["5.1", "5.2"]}),
        (["5.1", 5], {"5.5": ["5.1", "5.5"]}),
        ([9, "38.9"], {"5.9": ["5.9", "5.38.9"]}),
        (["5.9", "38.9"], {"5.9": ["5.9", "5.38.9"]}),
        (["a", "b"], {"5.null": ["5.a", "5.b"]}),
        (["5.1.1", "5.2.1"], {"5.1": ["5.1.1", "5.2.1"], "5.5": ["5.1.1", "5.2.1"]}),
        (["5.1", 2], {}),
        (["1", "2", "a"], {}),
    ],
)
def test_subtasks_collide_in_either_way_that_task_master_saves_them(ids, collisions, write, check):
    tasks = [{"id": 5, "subtasks": [{"id": id} for id in ids]}]
    findings = check(write("tasks.json", {"tasks": tasks})).findings("colliding-ids")
    assert {finding["message"].split()[-1]: finding["items"] for finding in findings} == collisions


def test_a_file_left_in_the_old_place_is_not_taken_for_another_format(write, run, tmp_path):
    write(".taskmaster/tasks/tasks.json", {"master": {"tasks": [{"id": 1}]}})
    write("tasks/tasks.json", {"tasks": [{"id": 1, "subtasks": [{"id": 1}]}]})
    outcome = run("check", "--all", "--no-keep", tmp_path)
    assert outcome.status == 0 and "a second plan is in tasks/tasks.json, and was not checked" in outcome.out


@pytest.mark.parametrize("tasks", [[], [{"id": 1, "dependencies": [1]}]])
def test_a_file_left_in_the_old_place_is_checked_only_if_it_is_listed(tasks, write, run, tmp_path):
    write(".taskmaster/tasks/tasks.json", {"master": {"tasks": [{"id": 1}]}})
    write("tasks/tasks.json", {"tasks": tasks})
    assert run("check", "--all", "--no-keep", tmp_path).status == 0
    write("plangraph.toml", 'plans = ["tasks/tasks.json"]')
    outcome = run("check", "--all", "--no-keep", tmp_path)
    assert outcome.status != 0 and "a second plan is in tasks/tasks.json\n" in outcome.out
    assert "Remove it: the tracker reads only .taskmaster/tasks/tasks.json." in outcome.out


@pytest.mark.parametrize("text", ['{"master": [{"id": 1}]}', '[{"id": 1}]'])
def test_the_refusal_of_a_bare_list_shows_the_right_shape(text, write, tmp_path):
    write(".taskmaster/tasks/tasks.json", text)
    with pytest.raises(PlangraphError, match=re.escape('{"master": {"tasks": [')):
        read(tmp_path)


@pytest.mark.parametrize(
    ("id", "key", "format"),
    [("a", "depends_on", "plangraph"), ("a", "dependencies", "taskmaster"), ("1", "depends_on", "taskmaster")],
)
def test_the_old_place_can_hold_a_plan_written_by_hand(id, key, format, write, tmp_path):
    path = write("tasks/tasks.json", f'{{"tasks": [{{"id": "{id}", "{key}": []}}]}}')
    assert read(tmp_path).format == read(path).format == format


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [("tasks.yml", "- name: Install", "plangraph"), ("tasks.json", '{"tasks": [{"id": 1}]}', "taskmaster")],
)
def test_a_plan_by_hand_in_the_old_place_beside_another_file(name, text, found, write, tmp_path):
    write("tasks/tasks.json", '{"tasks": [{"id": "a", "depends_on": []}]}')
    write(name, text)
    plan = read(tmp_path)
    assert plan.format == found
    assert [unread.file for unread in plan.unread] == ["tasks/tasks.json"] * (found == "taskmaster")
