"""Whoever dies in the middle of `refine`, the plan is the old one or the new one, and the next run finishes it."""

import shutil
import signal
from itertools import count

import pytest

import plangraph
from plangraph.files.source import Source
from plangraph.formats.work_packages import layout
from plangraph.store import queries
from tests.files.killing import on_disk, was_killed
from tests.formats.work_packages.runs import INDEX, ONE, THREE, TWO, manifest, package
from tests.interrupting import run_interrupted

pytestmark = pytest.mark.slow

MERGE = (
    package(TWO, deliverables=[f"{ONE}.txt"])
    | package(THREE, TWO)
    | manifest(ONE, TWO, THREE)
    | {INDEX: [{"id": ONE}, {"id": TWO}], "dep_graph.json": {"reverse_deps": {THREE: [TWO]}}}
)


def as_read(folder):
    source = Source(folder)
    results = [path for name in layout.FOLDERS for path in layout.result_files(source, folder, name)]
    ledgers = [folder / place for place in (*layout.MANIFEST, *layout.INDEX, layout.DEP_GRAPH, *layout.REGISTRIES)]
    return {source.name_of(path): source.data(path) for path in (*results, *filter(source.is_file, ledgers))}


@pytest.fixture
def versions(database, write_run, folder, name):
    """The old files and the new. The folder is left with the old."""

    def versions():
        old = on_disk(write_run(MERGE))
        assert len(plangraph.refine(folder, name=name).files) == 6
        new = on_disk(folder)
        start_over()
        return old, new

    def start_over():
        shutil.rmtree(folder)
        write_run(MERGE)

    versions.start_over = start_over
    return versions


def assert_the_next_run_finishes(folder, name, new):
    assert plangraph.refine(folder, name=name).report.verdict == "pass"
    assert on_disk(folder) == new


def test_the_client_is_killed_at_each_step_of_writing(versions, folder, name):
    old, new = versions()
    outcomes = []
    for step in count(1):
        if not was_killed(step, folder, lambda: plangraph.refine(folder, name=name)):
            break
        outcomes.append([old, new].index(as_read(folder)))
        if step % 4 == 0:
            assert plangraph.check(folder, name=name).verdict == ["fail", "pass"][outcomes[-1]]
            assert_the_next_run_finishes(folder, name, new)
        versions.start_over()
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(0), outcomes.count(1)) > 5


def test_the_client_is_killed_among_its_queries(versions, folder, name, cypher):
    old, new = versions()
    outcomes = []
    for statement in count(4, 9):
        status = run_interrupted(["refine", folder, "--name", name], statement)
        if status != -signal.SIGKILL:
            break
        outcomes.append([old, new].index(on_disk(folder)))
        assert_the_next_run_finishes(folder, name, new)
        assert cypher("MATCH (n:Plan) WHERE n.name STARTS WITH $plan RETURN n.name AS name") == [{"name": name}]
        versions.start_over()
    assert (status, set(outcomes)) == (0, {0, 1})


@pytest.mark.parametrize("is_written", [False, True], ids=["in the preview", "after the writing"])
def test_the_server_is_killed(is_written, own_server, versions, folder, name, capfd):
    old, new = versions()
    plangraph.check(folder, name=name)
    # With the store up to date, the preview is the first to change nodes, and the last check to store findings.
    statement = queries.load("store/close_check" if is_written else "store/update_nodes").statements[0]
    assert run_interrupted(["refine", folder, "--name", name], statement, kill_server=True) == 2
    errors = capfd.readouterr().err
    assert ("cannot be reached" in errors, "the repairs are written" in errors) == (True, is_written)
    assert on_disk(folder) == (new if is_written else old)
    assert plangraph.check(folder, name=name).verdict == ("pass" if is_written else "fail")
    assert_the_next_run_finishes(folder, name, new)
