"""Every example, damaged at random: a report or a refusal, never a traceback or a hang.

PLANGRAPH_FUZZ=20 runs twenty times the rounds.
"""

import os
import random
import shutil
import signal
from contextlib import suppress

import pytest

from plangraph.files.source import Source
from plangraph.model.errors import PlangraphError
from plangraph.registry import all_formats
from plangraph.registry.detection import read_plan
from plangraph.reports.outputs import output_names
from plangraph.settings import Settings
from plangraph.store.building import build_graph
from tests.examples import EXAMPLES, FORMAT_OF, PLANS, files_of
from tests.robustness.damage import damaged

SCALE = int(os.environ.get("PLANGRAPH_FUZZ", "1"))
SECONDS_OF_A_HANG = 300

each_example = pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)


@pytest.fixture(autouse=True)
def _no_hang():
    previous = signal.signal(signal.SIGALRM, lambda *_: pytest.fail("this hangs"))
    signal.alarm(SECONDS_OF_A_HANG * SCALE)
    yield
    signal.alarm(0)
    signal.signal(signal.SIGALRM, previous)


def damage_to(plan, seed):
    chance, files = random.Random(seed), files_of(plan)
    chosen = chance.sample(files, chance.randint(1, max(1, len(files) // 4)))
    return {path: damaged(path, chance) for path in chosen}


def test_every_format_has_an_example():
    assert set(FORMAT_OF.values()) == set(all_formats())


@each_example
@pytest.mark.slow
def test_the_reader(plan):
    read = 0
    for seed in range(60 * SCALE):
        with suppress(PlangraphError):
            found = read_plan(Source(plan, damage_to(plan, seed)), None, Settings().of)
            format = all_formats()[found.format]
            read += bool(build_graph(found, "fuzz", format.labels, format.link_kinds).nodes)
    assert read > 10, "the damage is too heavy to reach the reader"


@pytest.mark.slow
def test_a_pass(run, name, tmp_path):
    plan, deltas = tmp_path / "plan", tmp_path / "deltas.ndjson"
    run("init", plan, "--feature", "feat:due-dates", "--intent", "Members see when their loans are due.")
    run("apply", plan, "-", "--name", name, stdin=run("expand", plan, "--name", name).out)
    statuses = set()
    for seed in range(72 * SCALE):
        deltas.write_bytes(damaged(EXAMPLES / "passes/1-scenarios.ndjson", random.Random(seed)) or b"")
        outcome = run("apply", plan, deltas, "--name", name, "--dry-run")
        assert "Neo4j" not in outcome.err, seed
        statuses.add(outcome.status)
    assert {0, 2} <= statuses


@each_example
@pytest.mark.slow
def test_the_rules_and_the_outputs(plan, run, name, tmp_path):
    copy, outputs = tmp_path / plan.name, output_names()
    for seed in range(len(outputs) * SCALE):
        shutil.copytree(plan, copy, dirs_exist_ok=True) if plan.is_dir() else shutil.copy(plan, copy)
        for path, content in damage_to(copy, -seed).items():
            path.unlink() if content is None else path.write_bytes(content)
        outcome = run("check", copy, "--name", name, "--output", outputs[seed % len(outputs)])
        assert outcome.status in (0, 1) or outcome.err.startswith("error: "), seed
        assert "Neo4j" not in outcome.err or ".cypher:" in outcome.err, seed  # a project's rule may be damaged too
        assert f"{os.sep}cypher{os.sep}" not in outcome.err, seed
