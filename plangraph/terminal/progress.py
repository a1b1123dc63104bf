"""The spinner that a terminal shows during long work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from fnmatch import fnmatchcase
from threading import Timer
from time import monotonic

from plangraph.terminal import printable, timings

_SECONDS_BEFORE_SPINNER = 1.0
# Steps as `--timings` names them. The first match counts.
_STAGES = {
    "looking for changes": ("compare the files",),
    "reading the files": ("read the files",),
    "copying the base revision": ("copy the base",),
    "opening the store": ("find the server", "store/create_constraint", "store/create_index"),
    "building the graph": ("build the graph",),
    "reading the stored plan": ("store/checksums", "store/nodes*", "*/export_*"),
    "storing the plan": ("store/*_nodes", "store/*_links"),
    "storing the findings": ("store/save_findings", "store/*_check"),
    "analysing the graph": ("*/steps/*",),
    "running the rules": ("rules/*",),
    "running the proofs": ("*/proofs/*",),
    "waiting for the answer": ("run the query", "*/questions/*"),
}
Activity = str | Callable[[], str]
"""A function gives words that change, such as a count."""
_activities: list[Activity] = []
"""Work can be nested, as when a check starts the server. The one spinner shows the innermost."""


def stage_of(step: str) -> str | None:
    """In a user's words. None for a step such as a commit, which only ends the stage before it."""
    return next((stage for stage, names in _STAGES.items() if any(fnmatchcase(step, name) for name in names)), None)


@contextmanager
def working(activity: Activity) -> Iterator[None]:
    """On a terminal, show the current stage and the elapsed time once the work has taken a second."""
    is_shown = sys.stderr.isatty() and not _activities
    _activities.append(activity)
    try:
        with _spinner() if is_shown else nullcontext():
            yield
    finally:
        _activities.pop()


@contextmanager
def _spinner() -> Iterator[None]:
    start = monotonic()

    def spin() -> None:
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        dots, stage = Spinner("dots"), ""

        def line() -> Spinner:
            nonlocal stage
            stage = stage_of(timings.latest_step) or stage
            progress = f"  {stage} {monotonic() - start:.0f} s"
            words = activity() if callable(activity := _activities[-1]) else activity
            dots.update(text=Text.assemble(printable(words), (progress, "dim")))
            return dots

        spinner.enter_context(Live(console=Console(stderr=True), get_renderable=line, transient=True))

    with ExitStack() as spinner:
        timer = Timer(_SECONDS_BEFORE_SPINNER, spin)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
