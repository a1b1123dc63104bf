"""What a command prints, and how it exits, when it cannot do its work."""

import json
import os
import resource
import subprocess
import sys

import pytest
import typer

from plangraph import cli

CUT_OFF = '{"nodes":\n ['


def commands_with_json(group=None, words=()):
    for name, command in (group or typer.main.get_command(cli._application(""))).commands.items():
        if hasattr(command, "commands"):
            yield from commands_with_json(command, (*words, name))
        elif any("--output" in option.opts for option in command.params):
            yield (*words, name)


@pytest.mark.parametrize("command", list(commands_with_json()), ids=" ".join)
def test_a_usage_error_is_json(command, run):
    assert "--wrong" in run(*command, "--wrong", "--output", "json").error
    assert run(*command, "--wrong").out == ""


@pytest.mark.parametrize("command", ["check", "import", "findings", "ready", "export", "history", "proofs", "expand"])
def test_a_bad_file_is_json_with_its_place(command, run, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = run(command, write("plan.json", CUT_OFF), "--output=json")
    assert outcome.err == f"error: {outcome.error}\n"
    assert json.loads(outcome.out) == {
        "schema": 1,
        "error": "plan.json:2: the JSON is cut off",
        "cause": "the JSON is cut off",
        "file": "plan.json",
        "line": 2,
    }


def test_each_of_several_plans_gets_a_line(run, write):
    plans = write("bad.json", CUT_OFF), write("good.json", {"nodes": [{"id": "a", "depends_on": "a"}]})
    outcome = run("check", *plans, "--no-keep", "--output", "json")
    error, report = map(json.loads, outcome.out.splitlines())
    assert (outcome.status, error["line"], report["verdict"]) == (2, 2, "fail")


def test_only_the_output_that_counts_gives_json(run, write):
    plan = write("plan.json", CUT_OFF)
    assert run("check", plan, "--output", "json", "--output", "text").out == ""
    assert run("check", "--", "--output", "json").out == ""


@pytest.mark.parametrize(
    ("arguments", "closed"),
    [(["rules", "--output", "markdown"], "stdout"), (["--help"], "stdout"), (["rules", "no-such-rule"], "stderr")],
)
def test_a_closed_pipe_ends_quietly(arguments, closed):
    reading, writing = os.pipe()
    os.close(reading)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, closed: writing}
    done = subprocess.run([sys.executable, "-m", "plangraph", *arguments], **streams)
    os.close(writing)
    assert (done.returncode, done.stdout or done.stderr or b"") == (141, b"")


@pytest.mark.parametrize(("argument", "full"), [("--version", "stdout"), ("no-such-command", "stderr")])
def test_output_to_a_full_disk_is_exit_2(argument, full, tmp_path):
    with (tmp_path / "output").open("w") as file:
        done = subprocess.run(
            [sys.executable, "-B", "-m", "plangraph", argument],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, full: file},
            env=os.environ | {"PYTHONUNBUFFERED": ""},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        )
    assert done.returncode == 2
    assert full == "stderr" or done.stderr == b"error: the output could not be written: File too large\n"


@pytest.mark.parametrize("closed", [1, 2])
def test_a_stream_that_is_closed_from_the_start_leaves_the_verdict(database, write, closed):
    path = write("plan.json", {"nodes": [{"id": "a"}]})
    command = [sys.executable, "-m", "plangraph", "check", path, "--no-keep"]
    assert subprocess.run(command, capture_output=True, preexec_fn=lambda: os.close(closed)).returncode == 0


def test_ctrl_c_while_the_command_is_loaded_ends_quietly():
    script = "from plangraph import cli\ndef press(): raise KeyboardInterrupt\ncli._commands = press\ncli.main()"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert (done.returncode, done.stderr) == (130, b"")
