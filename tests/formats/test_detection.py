import shutil

import pytest

from plangraph import PlangraphError
from plangraph.default_plan import default_folder
from plangraph.files.source import Source
from plangraph.project_plans import project_plans
from plangraph.registry.detection import find_plan
from tests.examples import EXAMPLES
from tests.formats.reading import read

TASKS = {"tasks": [{"id": 1}]}
ISSUE = '{"id": "p-a", "issue_type": "task"}\n'


@pytest.mark.parametrize(
    ("place", "content", "format"),
    [
        (".taskmaster/tasks/tasks.json", {"master": TASKS}, "taskmaster"),
        ("tasks/tasks.json", TASKS, "taskmaster"),
        (".beads/issues.jsonl", ISSUE, "beads"),
        (".beads/beads.jsonl", ISSUE, "beads"),
        ("plan.yaml", "nodes: [{id: a}]", "plangraph"),
        ("plan.yaml", "tasks: [{id: a}]", "plangraph"),
        ("tasks.json", {"tasks": [{"id": "a"}]}, "plangraph"),
    ],
)
def test_a_plan_is_found_in_a_project_folder(place, content, format, write, tmp_path):
    path = write(place, content)
    from_folder, from_file = read(tmp_path), read(path)
    assert from_folder.format == from_file.format == format
    assert (from_folder.items[0].file, from_file.items[0].file) == (place, path.name)


@pytest.mark.parametrize(
    ("file", "content", "format"),
    [
        ("anything.json", TASKS, "taskmaster"),
        ("tasks.json", {"nodes": [{"id": "a"}]}, "plangraph"),
        ("plan.yaml", "tasks: [{id: 1, dependencies: [2]}]", "plangraph"),
        ("plan.json", {"tasks": [{"id": 1, "needs": [2]}]}, "plangraph"),
        ("tasks.json", {"tasks": [{"id": "a", "dependencies": ["b"]}]}, "plangraph"),
        ("work.json", {"items": [{"id": "a"}]}, "plangraph"),
        ("tasks.json", {"tasks": [{"id": 1, "dependsOn": [2]}]}, "taskmaster"),
        ("old.json", {"tasks": [{"id": 1, "dependencies": [], "dependsOn": [2]}]}, "taskmaster"),
        ("old.json", {"tasks": [{"id": "a", "testStrategy": ""}]}, "taskmaster"),
        ("tasks/tasks.json", {"tasks": [{"id": "a"}]}, "taskmaster"),
        ("backup.txt", ISSUE * 2, "beads"),
        ("issues.json", ISSUE * 2, "beads"),
        ("PLAN", "nodes: [{id: a}]", "plangraph"),
    ],
)
def test_the_shape_decides(file, content, format, write):
    assert read(write(file, content)).format == format


@pytest.mark.parametrize("line", ['{"op": "retire_node", "id": "a"}', '{"from": "a", "to": "b", "id": "e"}'])
def test_other_lines_of_json_are_no_plan(line, write):
    with pytest.raises(PlangraphError, match="not a plan in a known format"):
        read(write("lines.ndjson", line))


PAGE = "# Architecture\n\nA shop with a database.\n"
KIRO = "- [ ] 1. Dig\n- [ ] 2. Plant\n"


@pytest.mark.parametrize("example", ["kiro", "speckit", "gsd", "backlog", "tickets"])
def test_a_bare_architecture_page_gives_way_to_a_markdown_plan(example, write, tmp_path):
    shutil.copytree(EXAMPLES / example, tmp_path, dirs_exist_ok=True)
    write("docs/architecture.md", PAGE)
    plan = read(tmp_path)
    assert plan.format == example and "docs/architecture.md" not in [unread.file for unread in plan.unread]
    assert [plan.format for plan in project_plans(tmp_path, listed_only=False)] == [example]


@pytest.mark.parametrize(
    ("files", "options"),
    [
        ({"docs/architecture.md": f"{PAGE}\n| Status | Policy ID |\n|---|---|\n"}, []),
        ({"docs/architecture.md": f"{PAGE}\n```yaml plangraph\ncomponents: []\n```\n"}, []),
        ({"vibeflow.config.json": "{}"}, []),
        ({"plangraph.toml": '[architecture]\ndomain = "general"'}, []),
        ({}, ["domain"]),
    ],
)
def test_an_architecture_review_that_is_set_up_does_not(files, options, write, tmp_path):
    for file, content in {".kiro/specs/beds/tasks.md": KIRO, "docs/architecture.md": PAGE, **files}.items():
        write(file, content)
    assert find_plan(Source(tmp_path), None, options)[0].name == "architecture"
    assert {plan.format for plan in project_plans(tmp_path, listed_only=False, options=options)} == {
        "architecture",
        "kiro",
    }


def test_a_page_in_the_working_folder_comes_before_a_plan_above(write, tmp_path, monkeypatch):
    write(".git", "")
    write(".kiro/specs/beds/tasks.md", KIRO)
    monkeypatch.chdir(write("shop/ARCHITECTURE.md", PAGE).parent)
    assert default_folder() == default_folder("architecture") == tmp_path / "shop"


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("## Task 1: Sketch the architecture\nDepends on: Task 2\n## Task 2: Build\n", "markdown"),
        ("# Architecture\n| Step | Depends on |\n|---|---|\n| 1 | |\n| 2 | 1 |\n", "markdown"),
        ("# Architecture\n## 1. The shop\nDependencies: Postgres\n", "architecture"),
        ("# Architecture\nDependencies: Postgres\n", "architecture"),
        ("## Task 1: Sketch the architecture\nDepends on: Task 9\n", "markdown"),
        ("# Architecture\n| Component | Depends on |\n|---|---|\n| web | db |\n| db | |\n", "architecture"),
    ],
)
def test_a_page_that_speaks_of_architecture_is_a_plan_if_its_tasks_are_linked(text, format, write):
    assert read(write("design.md", text)).format == format
    assert read(write("ARCHITECTURE.md", text)).format == "architecture"


def test_a_page_that_is_not_set_up_for_a_review_says_how_to_check_it_as_a_plan(write, run):
    hint, page = "--format markdown", write("design.md", PAGE)
    assert hint in run("check", page).out
    assert hint not in run("check", page, "--domain", "general").out
    assert hint not in run("check", write("architecture.md", PAGE)).out


def test_two_plans_in_one_folder_need_a_choice(write, tmp_path):
    write("tasks/tasks.json", TASKS)
    write(".beads/issues.jsonl", ISSUE)
    with pytest.raises(PlangraphError, match="several plans were found"):
        read(tmp_path)
    assert read(tmp_path, "beads").format == "beads"


def test_a_folder_with_no_plan_names_a_file_that_may_be_one(write, tmp_path):
    write("docs/plan.md", "# Ideas\nDependencies: Python")
    with pytest.raises(PlangraphError, match=r"name its file$"):
        read(tmp_path)
    write("docs/shop/tasks.yaml", "tasks: [{id: a}]")
    with pytest.raises(PlangraphError, match=r"name its file, such as \S*docs/shop/tasks.yaml$"):
        read(tmp_path)
    write("docs/architecture.md", PAGE)
    assert [unread.file for unread in read(tmp_path).unread] == ["docs/shop/tasks.yaml"]
