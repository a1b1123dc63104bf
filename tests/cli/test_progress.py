import sys
import time

import plangraph
from plangraph.terminal import progress, timings


def test_long_work_shows_its_stage_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_SPINNER", 0)
    monkeypatch.setenv("TERM", "xterm")
    shown, deadline = "", time.monotonic() + 60
    with progress.working("Checking [bold]"), timings.step("common/steps/levels"):
        while "analysing the graph" not in shown and time.monotonic() < deadline:
            time.sleep(0.05)
            shown += capsys.readouterr().err
    assert "Checking [bold]" in shown and "analysing the graph" in shown


def test_the_steps_of_a_first_check_make_these_stages(database, write, name):
    path = write("plan.json", {"nodes": [{"id": "a", "depends_on": ["a"]}]})
    with timings.recorded() as steps:
        plangraph.check(path, name=name)
    assert [*dict.fromkeys(filter(None, map(progress.stage_of, steps)))] == [
        "looking for changes",
        "reading the files",
        "building the graph",
        "storing the plan",
        "analysing the graph",
        "running the rules",
        "storing the findings",
    ]
