"""A seeded work-package plan of any size, with the files of a real run."""

import json
import random
from collections import defaultdict
from pathlib import Path

from benchmarks.shapes import tasks


def write_work_packages(folder: Path, packages: int, *, faults: int = 0, seed: int = 1) -> Path:
    """Ten packages to an assignment and ten assignments to a phase, with the dependencies of a random plan.

    `faults` of the packages get something for `refine` to do.
    """

    def write(file: str, value: object) -> None:
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(json.dumps(value, indent=2) + "\n")

    records = [_package(task["id"], task["dependencies"]) for task in tasks("random", packages, seed=seed)]
    _spoil(records, faults, random.Random(seed))
    proposed, waiters = defaultdict(list), defaultdict(list)
    for record in records:
        write(f"work_packages/{record['id']}_result.json", record)
        assignment, _, suffix = record["id"].rpartition("-")
        proposal = {"id_suffix": suffix, "name": record["name"], "estimated_files": record["files_touched"]}
        proposed[assignment].append(proposal)
        for prerequisite in record["depends_on"]:
            waiters[prerequisite].append(record["id"])
    for id, proposals in proposed.items():
        write(f"assignments/{id}_result.json", {"id": id, "name": f"Area {id}", "proposed_work_packages": proposals})
    for id in {assignment.partition("-")[0] for assignment in proposed}:
        write(f"phases/{id}_result.json", {"id": id, "name": f"Phase {id}", "ordering": int(id[1:])})
    index = [{key: record[key] for key in ("id", "name", "summary")} for record in records]
    write("work_packages/wp_index.json", index)
    write("work_packages/wp_manifest.json", {"items": [{"id": entry["id"], "status": "done"} for entry in index]})
    prerequisites = {record["id"]: record["depends_on"] for record in records if record["depends_on"]}
    write("dep_graph.json", {"forward_deps": waiters, "reverse_deps": prerequisites, "added_backward_deps": {}})
    return folder


def _id(number: int) -> str:
    return f"P{(number - 1) // 100 + 1}-A{(number - 1) // 10 % 10 + 1}-WP{(number - 1) % 10 + 1}"


def _package(number: int, prerequisites: list[int]) -> dict:
    return {
        "id": _id(number),
        "name": f"Part {number}",
        "summary": f"Build part {number} of the product.",
        "technical_steps": [f"Test part {number}", f"Write part {number}"],
        "files_touched": [f"src/part_{number}.py"],
        "depends_on": list(map(_id, prerequisites)),
        "deliverables": [f"src/part_{number}.py"],
        "acceptance_criteria": [f"Part {number} passes its test"],
    }


def _spoil(records: list[dict], faults: int, chance: random.Random) -> None:
    """In turn: an unknown dependency, a misspelt one, a second claim to a file, and a claim that leads to a merge."""
    for turn, record in enumerate(chance.sample(records, faults)):
        other = chance.choice(records)
        if turn % 4 < 2:
            record["depends_on"].append(other["id"].lower() if turn % 4 else f"{other['id']}00")
        else:
            record["deliverables"] = record["deliverables"][: 3 - turn % 4] + other["files_touched"]
