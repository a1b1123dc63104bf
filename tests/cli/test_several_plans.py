"""A project with several plans: `check --all`, and `plans` in the settings."""

import json
import shutil

import pytest

import plangraph
from tests.examples import EXAMPLES


@pytest.fixture
def project(write, tmp_path, monkeypatch, database):
    write(".beads/issues.jsonl", '{"id": "p-a", "issue_type": "task"}\n')
    write("tasks/tasks.json", {"tasks": [{"id": 1, "dependencies": [1]}]})
    write("backend.yaml", "nodes: [{id: api}]")
    write("docs/later.yaml", "nodes: [{id: someday}]")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def lines_of(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


@pytest.mark.slow
def test_all_checks_each_plan_once_and_calls_none_unchecked(project, run):
    outcome = run("check", "--all", "--output", "json")
    reports = lines_of(outcome)
    assert [report["format"] for report in reports] == ["beads", "taskmaster", "plangraph"]
    assert outcome.status == 1 and len({report["plan"] for report in reports}) == 3
    assert "unread-file" not in outcome.out and "--all" in run("check").err
    assert f"1 of 3 plans failed: {reports[1]['plan']}." in run("check", "--all").err


def test_a_plan_that_cannot_be_read_does_not_stop_the_others(project, write, run):
    write("tasks/tasks.json", '{"tasks": [')
    outcome = run("check", "--all", "--output", "json")
    assert (outcome.status, [line.get("format") for line in lines_of(outcome)].count(None)) == (2, 1)
    assert len(lines_of(outcome)) == 3
    with pytest.raises(plangraph.PlangraphError, match=r"tasks\.json"):
        plangraph.check_all(project)


@pytest.mark.slow
def test_the_settings_list_what_a_bare_command_takes(project, write, run, monkeypatch):
    write("plangraph.toml", 'plans = ["docs/later.yaml", ".beads"]')
    assert [report.format for report in plangraph.check_all()] == ["plangraph", "beads", "taskmaster", "plangraph"]
    monkeypatch.chdir(project / "docs")
    for command in "check", "import":
        assert [line["format"] for line in lines_of(run(command, "--output", "json"))] == ["plangraph", "beads"]
    with pytest.raises(plangraph.PlangraphError, match="check_all"):
        plangraph.check()
    write("plangraph.toml", 'plans = "docs/later.yaml"')
    assert [work.id for work in plangraph.ready()] == ["someday"]


@pytest.mark.parametrize(
    ("settings", "arguments", "cause"),
    [
        ('plans = [".beads",\n"gone.md"]', [], "plangraph.toml:2: 'plans' lists gone.md"),
        ('plans = [".beads", "backend.yaml"]', ["--name", "x"], "--name is for one"),
        ("", ["--all", "--format", "beads"], "--format is for one"),
        ("", ["--all", "backend.yaml"], "not a folder"),
        ("", ["--all", "docs/empty"], "no plan was found"),
    ],
)
def test_what_is_refused(settings, arguments, cause, project, write, run):
    write("plangraph.toml", settings)
    write("docs/empty/notes.md", "## Step 1\n\nDepends on: Step 1")
    outcome = run("check", *arguments)
    assert outcome.status == 2 and cause in outcome.err


@pytest.mark.parametrize(
    ("file", "content", "format"),
    [(".beads/issues.jsonl", '{"id": "p-a"}\n', "beads"), ("tasks.yaml", "tasks: [{id: a}]", "plangraph")],
)
def test_a_markdown_plan_gives_way_and_is_named(file, content, format, write, tmp_path, check, monkeypatch):
    write(file, content)
    write("plangraph.toml", "")
    tasks = write("specs/001-shop/tasks.md", "- [ ] T001 Open the shop\n")
    write("plan.md", "## Step 1\n\n## Step 2\n\nDepends on: Step 1\n")
    outcome = check(tmp_path)
    [finding] = outcome.findings("unread-file")
    assert (outcome.json["format"], finding["severity"]) == (format, "info") and "specs (speckit)" in finding["message"]
    monkeypatch.chdir(tasks.parent)
    assert sorted(report.format for report in plangraph.check_all(keep=False)) == [format, "speckit"]


def test_two_formats_of_one_folder_keep_their_own_names(tmp_path, database):
    for example in "work-packages", "recursive-early":
        shutil.copytree(EXAMPLES / example, tmp_path, dirs_exist_ok=True)
    first, again = (plangraph.check_all(tmp_path, select=["reading"]) for _ in range(2))
    assert [report.source for report in first] == [tmp_path] * 2 and first[0].plan != first[1].plan
    assert [(report.plan, 1) for report in first] == [(report.plan, report.revision) for report in again]


@pytest.mark.parametrize(
    ("listed", "other"),
    [
        *(("plan.yaml", other) for other in ("plan.json", "tasks.yaml", "tasks.json", "tasks/tasks.json")),
        *((".taskmaster/tasks/tasks.json", other) for other in ("tasks.json", "tasks/tasks.json")),
    ],
)
def test_all_checks_a_plan_beside_the_file_that_is_listed(listed, other, write, run, tmp_path):
    write(listed, '{"nodes": [{"id": "a"}]}' if listed == "plan.yaml" else '{"master": {"tasks": [{"id": 1}]}}')
    write(other, '{"tasks": [{"id": 1, "dependencies": [2]}, {"id": 2, "dependencies": [1]}]}')
    write("plangraph.toml", f'plans = ["{listed}"]')
    outcome = run("check", "--all", "--no-keep", tmp_path)
    assert outcome.status == 1 and "dependency-cycle" in outcome.out


def test_all_checks_a_plan_of_our_own_in_task_masters_old_place(write, run, tmp_path):
    write(".taskmaster/tasks/tasks.json", {"master": {"tasks": [{"id": 1}]}})
    write("tasks/tasks.json", {"nodes": [{"id": "a", "depends_on": ["b"]}, {"id": "b", "depends_on": ["a"]}]})
    outcome = run("check", "--all", "--no-keep", tmp_path)
    assert outcome.status == 1 and "dependency-cycle" in outcome.out
