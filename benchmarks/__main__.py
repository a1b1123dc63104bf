"""Time whole plangraph commands on a local server of their own, and print the tables of docs/speed.md.

uv run python -m benchmarks [--task-master PROGRAM] [--release PROGRAM] [--bv PROGRAM] [--largest ITEMS] [PART...]
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path

from benchmarks.documents import WRITERS
from benchmarks.measure import (
    PLANGRAPH,
    Run,
    answered,
    check,
    forget_readings,
    in_seconds,
    median,
    plangraph,
    task_master,
    timed,
)
from benchmarks.recursive_plan import write_recursive_plan
from benchmarks.release import beside_release, hook_beside_python
from benchmarks.shapes import SHAPES, tasks, write_tasks
from benchmarks.work_packages import write_work_packages

Table = Iterator[list[str]]


class Benchmark:
    def __init__(self, folder: Path, options: argparse.Namespace) -> None:
        self.folder = folder
        self.task_master, self.earlier, self.bv = options.task_master, options.release, options.bv
        self.sizes = [size for size in (100, 1_000, 10_000, 100_000) if size <= options.largest]
        self.numbers = count(1)

    def plan(self, shape: str, size: int, *, shuffled: bool = False, seed: int = 1) -> Path:
        folder = self.folder / f"plan-{next(self.numbers)}"
        write_tasks(folder, tasks(shape, size, shuffled=shuffled, seed=seed))
        return folder

    def first_checks(self, path: Path, times: int) -> list[Run]:
        """Checks of a plan that the store has not seen."""
        runs = []
        for _ in range(times):
            runs.append(check(path, "measured"))
            plangraph("remove", "measured", "--yes")
            forget_readings(os.environ["PLANGRAPH_HOME"])
        return runs

    def warm_up(self) -> None:
        for shape in ("random", "small cycles", "ring"):
            self.first_checks(self.plan(shape, min(10_000, self.sizes[-1])), 2)

    def release(self) -> Table:
        """Beside an earlier release, on a Beads plan and a recursive plan"""
        if self.earlier:
            yield from beside_release(self.folder / "release", self.earlier, self.sizes[:3][-1], self.bv)

    def hook(self) -> Table:
        """The hook after an edit that touches no plan"""
        return hook_beside_python(self.folder / "hook")

    def others(self) -> Table:
        """Beside Task Master and beside `json` with networkx"""
        yield ["plan", "plangraph", "Task Master", "times as fast", "json and networkx"]
        for shape, size in *(("random", size) for size in self.sizes[:3]), ("two each", self.sizes[:3][-1]):
            plan = self.plan(shape, size)
            ours = median(self.first_checks(plan, 5))
            floor = [sys.executable, Path(__file__).with_name("floor.py"), plan / ".taskmaster/tasks/tasks.json"]
            least = median(timed(floor) for _ in range(5))
            theirs = self.beside_task_master(ours, size, shape)
            yield [f"{shape}, {size:,} items", in_seconds(ours), *theirs, in_seconds(least)]

    def beside_task_master(self, ours: float, size: int, shape: str = "random") -> list[str]:
        if not self.task_master:
            return ["not run", ""]
        theirs = median(task_master(self.task_master, self.plan(shape, size)) for _ in range(3))
        return [in_seconds(theirs), f"{theirs / ours:.1f}" if theirs < float("inf") else ""]

    def shapes(self) -> Table:
        """Each shape, with its ids in order / shuffled"""
        yield ["shape", *(f"{size:,} items" for size in self.sizes), "client's memory"]
        for shape in SHAPES:
            cells, megabytes = [], 0.0
            for size in self.sizes:
                plans = [self.plan(shape, size, shuffled=shuffled) for shuffled in (False, True)]
                both = [self.first_checks(plan, 1 if size > 10_000 else 3) for plan in plans]
                cells.append(" / ".join(in_seconds(median(runs)) for runs in both))
                megabytes = max(run.megabytes for runs in both for run in runs)
            yield [shape, *cells, f"{megabytes:.0f} MB"]

    def formats(self) -> Table:
        """Plans of many files"""
        yield ["plan", "first check", "check again"]
        write_recursive_plan(recursive := self.folder / "recursive")
        plans = {"recursive, 11,000 nodes": recursive}
        for size in self.sizes[:3]:
            plans[f"{size:,} work packages"] = write_work_packages(self.folder / f"packages-{size}", size)
        for title, plan in plans.items():
            first = median(self.first_checks(plan, 4)[1:])
            again = median([check(plan, "measured") for _ in range(4)][1:])
            plangraph("remove", "measured", "--yes")
            yield [title, in_seconds(first), in_seconds(again)]

    def documents(self) -> Table:
        """200 tasks in each Markdown format and as a table, beside the same tasks in a Task Master file"""
        yield ["format", "first check", "Task Master file", "ratio"]
        reference = self.plan("random", 200)
        for format, write in WRITERS.items():
            plan = write(self.folder / format, tasks("random", 200))
            # In turns, so that a drift in the machine's speed meets both. The first two rounds compile the queries.
            rounds = [[self.first_checks(path, 1)[0] for path in (plan, reference)] for _ in range(22)][2:]
            ours, theirs = map(median, zip(*rounds, strict=True))
            yield [format, in_seconds(ours), in_seconds(theirs), f"{ours / theirs:.2f}"]

    def edits(self) -> Table:
        """A check after one task was put in at the top of the file, which moves every line"""
        import plangraph as library

        yield ["items", "first check", "after an edit", "with 100 revisions and 50 other plans"]
        rows = []
        for size in self.sizes[1:3]:
            plan, all_tasks = self.plan("random", size), tasks("random", size)

            def edited(plan: Path = plan, all_tasks: list[dict] = all_tasks) -> Path:
                all_tasks.insert(0, {"id": len(all_tasks) + 1, "title": "New", "dependencies": [1]})
                return write_tasks(plan, all_tasks).parents[2]

            first = median(self.first_checks(plan, 3))
            check(plan, f"edited-{size}")
            rows.append((size, edited, first, median(check(edited(), f"edited-{size}") for _ in range(3))))
        for number in range(50):
            library.check(self.plan("random", 1_000, seed=number), name=f"other-{number}")
        for size, edited, first, after in rows:
            while library.check(edited(), name=f"edited-{size}").revision < 100:
                pass
            crowded = median(check(edited(), f"edited-{size}") for _ in range(3))
            yield [f"{size:,}", *map(in_seconds, (first, after, crowded))]
        plangraph("remove", "--yes", *(plan.name for plan in library.plans()))

    def cold(self) -> Table:
        """From a stopped server to the verdict on 100 items, with Neo4j already fetched"""
        yield ["store", "plangraph", "Task Master", "times as fast", "`query 'RETURN 1'`"]
        plangraph("db", "stop", "--prepare")
        usual_home = os.environ["PLANGRAPH_HOME"]

        def from_stopped(store: str, run: Callable[[], Run]) -> Run:
            os.environ["PLANGRAPH_HOME"] = usual_home if store == "kept" else f"{usual_home}-{next(self.numbers)}"
            try:
                return run()
            finally:
                plangraph("db", "stop")

        runs = (
            lambda: self.first_checks(self.plan("random", 100), 1)[0],
            lambda: answered([PLANGRAPH, "query", "RETURN 1", "--output", "json"]),
        )
        for store in ("kept", "new, as in CI"):
            ours, least = (median(from_stopped(store, run) for _ in range(3)) for run in runs)
            yield [store, in_seconds(ours), *self.beside_task_master(ours, 100), in_seconds(least)]
        os.environ["PLANGRAPH_HOME"] = usual_home


PARTS: dict[str, Callable[[Benchmark], Table]] = {
    part.__name__: part
    for part in (
        Benchmark.release,
        Benchmark.hook,
        Benchmark.others,
        Benchmark.shapes,
        Benchmark.formats,
        Benchmark.documents,
        Benchmark.edits,
        Benchmark.cold,
    )
}


def program(name: str) -> str:
    if path := shutil.which(name):
        return str(Path(path).absolute())
    raise argparse.ArgumentTypeError(f"there is no program {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--task-master", type=program, help="the program of task-master-ai 0.43.1")
    parser.add_argument("--release", type=program, help="the program of an earlier plangraph")
    parser.add_argument("--bv", type=program, help="the program of Beads Viewer")
    parser.add_argument("--largest", type=int, default=100_000, help="the most items in a plan")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()}")
    with tempfile.TemporaryDirectory(prefix="plangraph-benchmark-") as folder:
        # As for an installed program, whatever the shell says: compiled modules are kept.
        for variable in ("PLANGRAPH_URI", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(variable, None)
        os.environ["PLANGRAPH_HOME"] = f"{folder}/home"
        benchmark = Benchmark(Path(folder), options)
        try:
            benchmark.first_checks(benchmark.plan("random", 100), 1)
            plangraph("db", "stop", "--prepare")
            benchmark.warm_up()
            for name in options.parts or PARTS:
                print(f"\n## {PARTS[name].__doc__}\n")
                for number, row in enumerate(PARTS[name](benchmark)):
                    print(
                        "| " + " | ".join(row) + " |" + ("" if number else "\n" + "|---" * len(row) + "|"), flush=True
                    )
        finally:
            plangraph("db", "stop")


main()
