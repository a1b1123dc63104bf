"""Timing whole commands."""

import json
import os
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

PLANGRAPH = str(Path(sys.executable).with_name("plangraph"))
SECONDS_ALLOWED = 180


class Run(NamedTuple):
    seconds: float
    """Infinite for a command that had to be killed."""
    megabytes: float
    output: str
    waited: float
    """The seconds in which it used no processor itself. For plangraph, that is time in Neo4j."""


def timed(command: Sequence[str | Path], folder: Path | None = None, text: str = "", /, **variables: str) -> Run:
    """`text` is its standard input."""
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as given:
        given.write(text)
        given.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=os.environ | variables,
            stdin=given,
            stdout=output,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        deadline = threading.Timer(SECONDS_ALLOWED, os.killpg, (process.pid, signal.SIGKILL))
        deadline.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        deadline.cancel()
        process.returncode = status
        output.seek(0)
        kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
        waited = max(seconds - usage.ru_utime - usage.ru_stime, 0)
        return Run(float("inf") if os.WIFSIGNALED(status) else seconds, kilobytes / 1024, output.read(), waited)


def check(path: Path, name: str) -> Run:
    """`plangraph check` with every rule. A run that gave no report would be no measurement."""
    run = timed([PLANGRAPH, "check", path, "--name", name, "--output", "json"])
    if run.seconds < float("inf") and not (run.output and json.loads(run.output)["summary"]["items"]):
        raise SystemExit(f"plangraph could not check {path}")
    return run


def answered(command: Sequence[str | Path], folder: Path | None = None, **variables: str) -> Run:
    """A command that has to print JSON, and no error in it."""
    run = timed(command, folder, **variables)
    if not run.output or ("cause" in (answer := json.loads(run.output)) and "error" in answer):
        raise SystemExit(f"{command} gave no answer: {run.output}")
    return run


def plangraph(*arguments: str) -> None:
    subprocess.run([PLANGRAPH, *arguments], check=True, capture_output=True)


def forget_readings(home: str | Path) -> None:
    """A first check has no earlier reading of its files to compare them with."""
    shutil.rmtree(Path(home, "readings"), ignore_errors=True)


def task_master(program: str, folder: Path) -> Run:
    """Task Master's own check, with its telemetry and self-update off. It may rewrite the folder's files."""
    (folder / ".taskmaster/config.json").write_text('{"global": {"anonymousTelemetry": false}}')
    run = timed([program, "validate-dependencies"], folder, TASKMASTER_SKIP_AUTO_UPDATE="1", HOME=str(folder))
    if run.seconds < float("inf") and "dependenc" not in run.output.lower():
        raise SystemExit(f"Task Master could not check {folder}")
    return run


def median(runs: Iterable[Run]) -> float:
    return statistics.median(run.seconds for run in runs)


def in_seconds(seconds: float) -> str:
    return f"over {SECONDS_ALLOWED} s" if seconds == float("inf") else f"{seconds:.{2 if seconds < 10 else 1}f} s"
