import sys
import time

import pytest

import plangraph
from plangraph.terminal import progress, timings


@pytest.fixture
def shown_until(capsys, monkeypatch):
    """All that a terminal gets until this text appears."""

    def shown_until(text):
        shown, deadline = "", time.monotonic() + 60
        while text not in shown:
            assert time.monotonic() < deadline, shown
            time.sleep(0.05)
            shown += capsys.readouterr().err
        return shown

    monkeypatch.setattr(progress, "_SECONDS_BEFORE_SPINNER", 0)
    monkeypatch.setenv("TERM", "xterm")
    return shown_until


def test_long_work_shows_its_stage_on_a_terminal(shown_until, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.working("Checking [bold]"), timings.step("common/steps/levels"):
        assert "Checking [bold]" in shown_until("analysing the graph")


def test_nested_work_takes_over_the_line_and_gives_it_back(shown_until, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with progress.working("Checking"):
        with progress.working(lambda: "Starting"):
            shown_until("Starting")
            assert "Checking" not in "".join(shown_until("Starting") for _ in range(5))
        shown_until("Checking")


def test_a_query_is_a_stage_of_its_own(database):
    with timings.recorded() as steps:
        plangraph.query("RETURN 1")
    assert [*filter(None, map(progress.stage_of, steps))][-1] == "waiting for the answer"


def test_the_steps_of_a_first_check_make_these_stages(database, write, name):
    path = write("plan.json", {"nodes": [{"id": "a", "depends_on": ["a"]}]})
    with timings.recorded() as steps:
        plangraph.check(path, name=name)
    assert [*dict.fromkeys(filter(None, map(progress.stage_of, steps)))] == [
        "looking for changes",
        "reading the files",
        "opening the store",
        "building the graph",
        "storing the plan",
        "analysing the graph",
        "running the rules",
        "storing the findings",
    ]
