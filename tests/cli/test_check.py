import socket

import pytest

from tests.conftest import REPOSITORY

SOUND, BROKEN = REPOSITORY / "examples/sound.yaml", REPOSITORY / "examples/broken.yaml"
WARNING = {"nodes": [{"id": "a"}, {"id": "b"}]}
ERROR = {"nodes": [{"id": "a", "depends_on": "a"}]}


def test_the_json_is_the_documented_one(check, name):
    report = check(BROKEN).json
    assert list(report) == ["schema", "plan", "format", "revision", "root", "verdict", "summary", "findings"]
    assert [*report.values()][:6] == [1, name, "plangraph", 1, str(BROKEN.parent), "fail"]
    assert report["summary"] == {"items": 10, "links": 17, "error": 3, "warning": 1, "info": 0, "waiting_on_loops": 2}
    keys = ["id", "rule", "severity", "items", "message", "recommendation", "file", "line"]
    assert [list(finding) for finding in report["findings"]] == [[*keys, "cut"], [*keys, "cut"], keys, keys]


def test_the_text_report(run, name, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    outcome = run("check", "examples/broken.yaml", "--name", name)
    expected = (REPOSITORY / "tests/cli/broken.txt").read_text(encoding="utf-8")
    assert (outcome.status, outcome.out.replace(name, "broken-shop"), outcome.err) == (1, expected, "")


def test_the_work_behind_a_loop_is_counted_without_pointing_at_a_finding(run, name):
    report = run("check", BROKEN, "--name", name, "--select", "orphan").out
    assert "\nHeld up behind a loop: 2 open items.\n" in report


def test_colour_is_for_terminals(run, name, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert "\x1b[1;32mPassed" in run("check", SOUND, "--name", name).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("check", SOUND, "--name", name).out


def test_a_long_list_is_folded_and_findings_shows_all(run, write, name):
    path = write("plan.json", {"nodes": [{"id": f"item{number}"} for number in range(40)]})
    report = run("check", path, "--name", name).out
    assert report.count("is not linked") == 10
    assert f"… and 30 more: plangraph findings {name} --select orphan" in report
    assert run("findings", name, "--select", "orphan").out.count("is not linked") == 40


@pytest.mark.parametrize(
    ("plan", "arguments", "status", "verdict"),
    [
        (WARNING, [], 0, "pass"),
        (WARNING, ["--fail-on", "warning"], 1, "fail"),
        (ERROR, [], 1, "fail"),
        (ERROR, ["--fail-on", "never"], 0, "fail"),
        (ERROR, ["--ignore", "dependency-cycle"], 0, "pass"),
        (ERROR, ["--select", "orphan,structure"], 0, "pass"),
        (ERROR, ["--select", "*-cycle"], 1, "fail"),
    ],
)
def test_exit_status_and_verdict(plan, arguments, status, verdict, check):
    outcome = check(plan, *arguments)
    assert (outcome.status, outcome.json["verdict"]) == (status, verdict)


def test_a_misspelt_rule_is_no_pass(check):
    outcome = check(ERROR, "--select", "dependency-cylce")
    assert outcome.status == 2 and "did you mean 'dependency-cycle'" in outcome.err


def test_of_several_plans_the_highest_status_counts(run, write, name):
    good, bad = write("good.json", {"name": name, **WARNING}), write("bad.json", {"name": f"{name}-bad", **ERROR})
    assert run("check", good, bad).status == 1
    outcome = run("check", write("empty.json", ""), good, bad, "--output", "json")
    assert (outcome.status, len(outcome.out.splitlines())) == (2, 3)


def test_with_no_argument_it_checks_this_folder(run, write, tmp_path, monkeypatch):
    write("plan.json", ERROR)
    monkeypatch.chdir(tmp_path)
    assert "plan.json:5  a waits for itself" in run("check").out


@pytest.mark.parametrize(
    ("file", "content", "cause"),
    [
        ("plan.json", " \n", "plan.json: the file is empty"),
        ("plan.json", {"nodes": []}, "plan.json: the plan is empty"),
        ("plan.json", {"version": 3}, "plan.json: this is not a plan in a known format"),
        ("list.json", [{"id": "a", "needs": []}], "put the items in a list under a top-level 'nodes'"),
        ("plan.json", '{"nodes": [\n{"id": "a"},\n]}', "JSON allows no comma before a closing bracket"),
        ("plan.json", '{"nodes": [\n{"id": "a"', "plan.json:2: the JSON is cut off"),
        ("plan.json", b'{"\xc3\xa9": [\n{"id": "caf\x81"}]}', "plan.json:2: this line is not valid UTF-8"),
        ("plan.yaml", "nodes:\n- id: a\n\t- id: b", "plan.yaml:3: this is not valid YAML"),
        ("plan.yaml", "nodes:\n<<<<<<< HEAD\n- id: a\n=======", "plan.yaml:2: a merge conflict marker"),
        ("plan.yaml", "nodes:\n- id: \x1a\n", "plan.yaml:2: this is not valid YAML: "),
        ("issues.jsonl", "one\ntwo", "issues.jsonl:1: no item could be read"),
        ("picture.png", b"\x89PNG\r\n\x1a\n\0\0", "picture.png: this is not a plan"),
    ],
)
def test_a_file_that_is_no_plan_leaves_the_stored_one(file, content, cause, check, write, run, name):
    before = check(ERROR).json
    outcome = check(write(file, content))
    assert cause in outcome.error and cause in outcome.err
    assert run("check", name, "--output", "json").json.items() >= before.items()


def test_an_unknown_name_suggests_a_stored_one(check, run, name):
    check(ERROR)
    outcome = run("check", f"{name}x")
    assert outcome.status == 2 and f"did you mean '{name}'" in outcome.err


def test_a_server_that_cannot_be_reached(check, monkeypatch):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        monkeypatch.setenv("PLANGRAPH_URI", f"bolt://127.0.0.1:{unanswered.getsockname()[1]}")
        outcome = check(ERROR)
    assert outcome.status == 2 and "cannot be reached: Connection refused" in outcome.err


@pytest.mark.parametrize(
    ("variable", "value"), [("PASSWORD", "s3cret-word"), ("URI", "bolt://me:s3cret-word@127.0.0.1")]
)
def test_a_refused_password_is_not_printed(variable, value, check, monkeypatch):
    monkeypatch.setenv(f"PLANGRAPH_{variable}", value)
    outcome = check(ERROR)
    assert outcome.status == 2 and "PLANGRAPH_PASSWORD" in outcome.err and "s3cret" not in outcome.err
