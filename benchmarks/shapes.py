"""Seeded plans of several shapes. A shape gives the prerequisites of each task from 1 to `size`."""

import json
import random
from collections.abc import Callable
from pathlib import Path

Shape = Callable[[int, int, random.Random], list[int]]

SHAPES: dict[str, Shape] = {
    "random": lambda task, size, chance: sorted(chance.sample(range(1, task), min(task - 1, chance.randint(0, 3)))),
    "chain": lambda task, size, chance: [task - 1][: task - 1],
    "ring": lambda task, size, chance: [task - 1 or size],
    "ladder": lambda task, size, chance: [task - 1, task - 2][: task - 1],
    "hub": lambda task, size, chance: [1][: task - 1],
    # Pairs that wait for each other, each pair also for the one before it.
    "small cycles": lambda task, size, chance: [task + 1, task - 1][:task] if task % 2 else [task - 1],
}


def tasks(shape: str, size: int, *, shuffled: bool = False, seed: int = 1) -> list[dict]:
    """With `shuffled`, neither the ids nor the file's order follow the dependencies."""
    chance = random.Random(seed)
    prerequisites = {task: SHAPES[shape](task, size, chance) for task in range(1, size + 1)}
    ids = [0, *(chance.sample(range(1, size + 1), size) if shuffled else range(1, size + 1))]
    return sorted(
        (
            {
                "id": ids[task],
                "title": f"Task {ids[task]}",
                "description": f"Build part {ids[task]} of the product.",
                "status": "pending",
                "priority": "medium",
                "dependencies": [ids[other] for other in others],
                "subtasks": [],
            }
            for task, others in prerequisites.items()
        ),
        key=lambda task: task["id"],
    )


def write_tasks(folder: Path, tasks: list[dict]) -> Path:
    path = folder / ".taskmaster/tasks/tasks.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"master": {"tasks": tasks, "metadata": {}}}, indent=2))
    return path


def write_work_packages(folder: Path, size: int, seed: int = 1) -> Path:
    """Ten packages to an assignment and ten assignments to a phase, with the dependencies of a random plan."""

    def write(kind: str, record: dict) -> None:
        (folder / kind).mkdir(parents=True, exist_ok=True)
        (folder / kind / f"{record['id']}_result.json").write_text(json.dumps(record, indent=2))

    def id_of(task: int) -> str:
        return f"P{(task - 1) // 100 + 1}-A{(task - 1) // 10 % 10 + 1}-WP{(task - 1) % 10 + 1}"

    for task in tasks("random", size, seed=seed):
        id, file = id_of(task["id"]), f"src/part_{task['id']}.py"
        phase, assignment = id.partition("-")[0], id.rpartition("-")[0]
        if id.endswith("-A1-WP1"):
            write("phases", {"id": phase, "name": f"Phase {phase}", "ordering": int(phase[1:])})
        if id.endswith("-WP1"):
            write("assignments", {"id": assignment, "name": f"Assignment {assignment}", "proposed_work_packages": []})
        package = {"id": id, "name": task["title"], "deliverables": [file], "files_touched": [file]}
        write("work_packages", package | {"depends_on": [id_of(other) for other in task["dependencies"]]})
    return folder
