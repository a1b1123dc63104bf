"""This checkout beside an earlier release. Each has a server of its own, and they take turns."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from benchmarks.measure import PLANGRAPH, Run, answered, forget_readings, in_seconds, median, timed
from benchmarks.recursive_plan import write_recursive_plan
from benchmarks.shapes import tasks, write_issues, write_tasks

_ROUNDS = 9
# Python's start with three libraries and, given a folder, the quickest reading of the JSON in it.
_LEAST_PYTHON = """
import gc, os, sys
gc.disable()
import neo4j, orjson, typer
for folder, _, names in os.walk(sys.argv[1]) if sys.argv[1:] else ():
    for name in names:
        with open(f"{folder}/{name}", "rb", 0) as file:
            values = list(map(orjson.loads, [file.read()] if name.endswith(".json") else file.read().splitlines()))
os._exit(0)
"""
_PASS = {"op": "add_node", "node": {"id": "risk:late", "type": "Risk", "stmt": "The supplier delivers late"}}


class Program(NamedTuple):
    path: str
    home: Path

    def run(self, *arguments: str | Path) -> Run:
        return answered([self.path, *arguments, "--output", "json"], PLANGRAPH_HOME=str(self.home))

    def call(self, *arguments: str) -> None:
        variables = os.environ | {"PLANGRAPH_HOME": str(self.home)}
        subprocess.run([self.path, *arguments], check=True, capture_output=True, env=variables)


def beside_release(folder: Path, release: str, size: int, bv: str | None) -> Iterator[list[str]]:
    ours, theirs = Program(PLANGRAPH, folder / "ours"), Program(release, folder / "theirs")

    def row(
        title: str, run: Callable[[Program], Run], rounds: int = _ROUNDS, unmeasured: int = 1, reads: Path | None = None
    ) -> list[str]:
        least = [sys.executable, "-c", _LEAST_PYTHON, *filter(None, [reads])]
        turns = [(run(ours), run(theirs), timed(least)) for _ in range(unmeasured + rounds)][unmeasured:]
        now, then, start = map(median, zip(*turns, strict=True))
        floor = start + statistics.median(turn[0].waited for turn in turns)
        return [title, in_seconds(now), in_seconds(then), f"{then / now:.1f}", in_seconds(floor), f"{then / floor:.1f}"]

    def first_check(program: Program, path: Path) -> Run:
        run = program.run("check", path, "--name", "first")
        program.call("remove", "first", "--yes")
        forget_readings(program.home)
        return run

    def after_an_edit(program: Program) -> Run:
        if program is ours:
            issues[size // 2 + next(edits) * 20 + 5]["dependencies"].append(2)
            write_issues(beads, issues)
        return program.run("check", beads)

    def dry_run(program: Program) -> Run:
        # The release's `apply` has no --output.
        run = timed([program.path, "apply", recursive, one_node, "--dry-run"], PLANGRAPH_HOME=str(program.home))
        if run.seconds < float("inf") and not run.output:
            raise SystemExit(f"{program.path} could not try the pass")
        return run

    def from_stopped(program: Program) -> Run:
        fresh = program._replace(home=folder / f"home-{next(edits)}")
        try:
            return fresh.run("check", small)
        finally:
            fresh.call("db", "stop")

    issues, edits = tasks("random", size), count()
    write_issues(beads := folder / "beads", issues)
    write_tasks(small := folder / "small", tasks("random", 100))
    recursive = write_recursive_plan(folder / "recursive", size * 11 // 10)
    (one_node := folder / "pass.ndjson").write_text(json.dumps(_PASS))
    yield ["command", "now", "the release", "times as fast", "floor", "times as fast at the floor"]
    try:
        title = f"a first `check` of {size:,} items"
        yield row(title, lambda program: first_check(program, beads), unmeasured=3, reads=beads)
        yield row("`check` after one edit", after_an_edit, 19, unmeasured=2)
        for command, *rest in ["check"], ["ready"], ["why", f"bd-{size}"], ["status"]:
            names = {ours: command, theirs: command.replace("status", "ready")}
            yield row(f"`{command}`, unchanged", lambda one, names=names, rest=rest: one.run(names[one], beads, *rest))
        title = f"`check` of a recursive plan of {size * 11 // 10:,} nodes"
        yield row(f"a first {title}", lambda program: first_check(program, recursive), 5, reads=recursive)
        yield row("the same again, unchanged", lambda program: program.run("check", recursive), 5)
        yield row("`apply --dry-run` of one node on it", dry_run, 5)
    finally:
        for program in ours, theirs:
            program.call("db", "stop", "--prepare")
    yield row("100 items, from a stopped server and a new store", from_stopped, 5, unmeasured=0)
    if bv:
        seconds = median(answered([bv, "--robot-plan"], beads) for _ in range(3))
        yield [f"`bv --robot-plan` on the {size:,} items", in_seconds(seconds), *[""] * 4]


def hook_beside_python(folder: Path) -> Iterator[list[str]]:
    """The hook after an edit that touches no plan."""
    write_tasks(folder, tasks("random", 100))
    (edited := folder / "main.py").write_text("")
    event = {"session_id": "benchmark", "cwd": str(folder), "hook_event_name": "PostToolUse", "tool_name": "Edit"}
    text = json.dumps(event | {"tool_input": {"file_path": str(edited)}})
    turns = [(timed([PLANGRAPH, "hook"], folder, text), timed([sys.executable, "-c", ""])) for _ in range(25)][5:]
    hook, bare = map(median, zip(*turns, strict=True))
    yield ["`plangraph hook`", "a bare Python", "ratio"]
    yield [f"{hook * 1000:.0f} ms", f"{bare * 1000:.0f} ms", f"{hook / bare:.1f}"]
