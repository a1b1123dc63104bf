"""Seeded plans of several shapes. A shape gives the prerequisites of each task from 1 to `size`."""

import json
import random
from collections.abc import Callable
from pathlib import Path

Shape = Callable[[int, int, random.Random], list[int]]

SHAPES: dict[str, Shape] = {
    "random": lambda task, size, chance: sorted(chance.sample(range(1, task), min(task - 1, chance.randint(0, 3)))),
    "two each": lambda task, size, chance: sorted(chance.sample(range(1, task), min(task - 1, 2))),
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


def write_issues(folder: Path, tasks: list[dict]) -> Path:
    """The same tasks as Beads would export them: an epic for every twenty, and the first fifth closed."""
    lines, times = [], {"created_at": "2026-01-05T09:00:00Z", "updated_at": "2026-01-06T09:00:00Z"}
    for task in tasks:
        number = task["id"]
        links = [(other, "blocks") for other in task["dependencies"] if other % 20 != 1]
        is_epic = number % 20 == 1
        links = [] if is_epic else [*links, (number - (number - 1) % 20, "parent-child")]
        issue = {
            "id": f"bd-{number}",
            "title": task["title"],
            "description": task["description"],
            "status": "closed" if number <= len(tasks) // 5 else "open",
            "priority": number % 4,
            "issue_type": "epic" if is_epic else "task",
            **times,
            "dependencies": [
                {"issue_id": f"bd-{number}", "depends_on_id": f"bd-{other}", "type": type, "created_by": "agent"}
                for other, type in links
            ],
        }
        lines.append(json.dumps(issue, separators=(",", ":")) + "\n")
    path = folder / ".beads/issues.jsonl"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines))
    return path
