"""Work is skipped only where it would give the same answer."""

import json
import os
import random
import re
import shutil
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import pytest

import plangraph
from plangraph import server
from plangraph.checks import waivers
from plangraph.files.disk import Disk
from plangraph.files.source import Source
from plangraph.registry import all_formats
from plangraph.registry.detection import read_plan
from plangraph.settings import load_settings
from plangraph.terminal import timings
from tests.conftest import REPOSITORY
from tests.examples import PLANS, files_of

IDS = [f"bd-{number}" for number in range(1, 10)]
QUESTIONS = ["check"], ["ready"], ["order"], ["status"], ["why", "bd-1"], ["impact", "bd-1"]
REVISION_NUMBER = re.compile(r'(?<="revision": )\d+|(?<=, revision )\d+')
RULE = "// Too urgent.\n// Severity: warning\nMATCH (n:Item {{plan: $plan}}) WHERE n.priority = $urgent + {}\n"
RULE += "RETURN n.key AS key, [n] AS about, n.id + ' is urgent' AS message\n"
WAIVER = '[[waivers]]\nrule = "dependency-cycle"\nreason = "For now."\nexpires = 2030-01-01\n'
BY_HAND = (
    "MATCH (n:Item {plan: $plan}) SET n.state = 'done'",
    "MATCH (:Item {plan: $plan})-[link:DEPENDS_ON]->() DELETE link",
    "MATCH (n:Item {plan: $plan}) REMOVE n._level, n._wave, n._loop, n._open",
    "MATCH (n:Item {plan: $plan, id: 'bd-1'}) CREATE (n)-[:DEPENDS_ON]->(n)",
    "MATCH (n:Item {plan: $plan, id: 'bd-2'}) DETACH DELETE n",
    "MATCH (n:Finding {plan: $plan}) DETACH DELETE n",
)
# `_ui` and `_ui_present` are sets, in no order.
GRAPH = """MATCH (n:Plangraph {plan: $name}) WHERE n._digest IS NOT NULL
    RETURN n {.*, plan: null, _ui: size(n._ui), _ui_present: size(n._ui_present)} AS node,
    COLLECT { UNWIND labels(n) AS label RETURN label ORDER BY label } AS labels, COLLECT {
      MATCH (n)-[link]->(m) RETURN [type(link), m.key, properties(link)] ORDER BY type(link), m.key, link.type
    } AS links ORDER BY n.key"""


class Project:
    """A Beads project with settings and a rule of its own. Each method whose name starts with `edit` makes an edit."""

    def __init__(self, write, cypher, chance):
        self.write, self.cypher, self.chance = write, cypher, chance
        self.issues, self.today = [self.issue(id) for id in IDS], datetime(2029, 1, 1, tzinfo=UTC)
        self.file = self.save()
        self.folder = self.file.parent.parent
        self.edit_the_settings()
        self.edit_the_rule()

    def issue(self, id):
        types = ("blocks", "blocks", "parent-child")
        links = [{"depends_on_id": other, "type": self.chance.choice(types)} for other in self.chance.sample(IDS, 2)]
        status = self.chance.choice(("open", "open", "open", "closed", "deferred", "in_progress"))
        return {"id": id, "status": status, "priority": self.chance.randrange(3), "dependencies": links[::2]}

    def save(self):
        return self.write(".beads/issues.jsonl", "".join(json.dumps(issue) + "\n" for issue in self.issues))

    def edit_nothing(self):
        pass

    def edit_an_issue(self):
        place = self.chance.randrange(len(self.issues))
        self.issues[place] = self.issue(self.issues[place]["id"])
        self.save()

    def edit_by_adding_a_line_on_top(self):
        self.issues.insert(0, self.issue(self.chance.choice([*IDS, "bd-20", "bd-21"])))
        self.save()

    def edit_by_removing_an_issue(self):
        self.issues.remove(self.chance.choice([issue for issue in self.issues if issue["id"] != "bd-1"]))
        self.save()

    def edit_keeping_size_and_time(self):
        before = self.file.stat()
        for issue in self.chance.sample(self.issues, 3):
            issue["dependencies"][0]["depends_on_id"] = self.chance.choice(IDS)
        assert self.save().stat().st_size == before.st_size
        os.utime(self.file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def edit_by_a_file_beside_it(self):
        link = {"issue_id": "bd-1", "depends_on_id": self.chance.choice(IDS), "type": "blocks"}
        path = self.file.with_name("dependencies.jsonl")
        path.unlink() if path.exists() else path.write_text(json.dumps(link))

    def edit_the_settings(self):
        ignore = self.chance.choice(([], ["orphan"], ["done-too-early"]))
        parameters = f"[parameters]\nurgent = {self.chance.randrange(2)}\n"
        self.write("plangraph.toml", f'rule_paths = ["rules"]\nignore = {ignore}\n{parameters}{WAIVER}')

    def edit_the_rule(self):
        self.write("rules/urgent.cypher", RULE.format(self.chance.randrange(2)))

    def edit_the_date(self):
        self.today = self.today.replace(year=2060 - self.today.year)

    def edit_the_graph(self):
        self.cypher(self.chance.choice(BY_HAND), write=True)

    @contextmanager
    def on_its_date(self):
        with patch.object(waivers, "datetime") as clock:
            clock.now.return_value = self.today
            yield


@pytest.fixture(scope="module")
def fresh_store(tmp_path_factory):
    """`with fresh_store():` points commands at another server that holds no node, in a home that recalls no reading."""
    home = tmp_path_factory.mktemp("fresh-store")

    @contextmanager
    def emptied():
        with patch.dict(os.environ, PLANGRAPH_HOME=str(home)):
            plangraph.query("MATCH (n) DETACH DELETE n", write=True)
            shutil.rmtree(home / "readings", ignore_errors=True)
            yield

    yield emptied
    with patch.dict(os.environ, PLANGRAPH_HOME=str(home)):
        server.stop()


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_after_any_edit_the_answer_is_that_of_a_fresh_store(own_server, fresh_store, run, write, cypher, name, seed):
    chance = random.Random(seed)
    project = Project(write, cypher, chance)

    def answer(command, *arguments):
        with project.on_its_date():
            outcome = run(command, project.folder, *arguments, "--name", name)
        assert outcome.status < 2, outcome.err
        # The one difference: a fresh store has no earlier revisions to count.
        return outcome.status, REVISION_NUMBER.sub("", outcome.out), outcome.err

    for question in QUESTIONS:
        answer(*question)
    edits = [method for method in dir(project) if method.startswith("edit")] * 3
    for edit in chance.sample(edits, len(edits)):
        getattr(project, edit)()
        for question in chance.sample(QUESTIONS, 3):
            output = chance.choice(("--output=json", "--output=text"))
            kept = answer(*question, output)
            with fresh_store():
                assert kept == answer(*question, output), edit


@pytest.mark.slow
def test_an_unchanged_plan_is_not_read_stored_or_derived_again(own_server, write, cypher, name):
    path = write("plan.json", {"nodes": [{"id": "a", "depends_on": ["a"]}]})
    costly = {"read the files", "store/nodes", "common/steps/levels", "store/save_findings"}

    def done():
        with timings.recorded() as steps:
            assert plangraph.check(path, name=name).verdict == "fail"
        return costly & steps.keys()

    # Neo4j stores each new label and property name in a transaction of its own, which looks like a write by hand.
    plangraph.check(path, name=f"{name}-first")
    assert done() == costly - {"store/nodes"}
    plangraph.check(path, name=f"{name}-other")
    assert done() == set()
    cypher("MATCH (n:Finding {plan: $plan}) DETACH DELETE n", write=True)
    assert done() == costly
    assert len(plangraph.findings(name)) == 1


@pytest.mark.slow
def test_a_deferred_item_wakes_up_with_no_edit(own_server, write, name):
    def deferred_until(time):
        return write(".beads/issues.jsonl", json.dumps({"id": "bd-1", "defer_until": time.isoformat()}))

    plangraph.ready(deferred_until(datetime.now(UTC)), name=name)  # compiles the queries
    path = deferred_until(wakes := datetime.now(UTC) + timedelta(seconds=5))
    assert not plangraph.ready(path, name=name) or datetime.now(UTC) > wakes
    time.sleep(max((wakes - datetime.now(UTC)).total_seconds(), 0) + 0.1)
    assert [work.id for work in plangraph.ready(path, name=name)] == ["bd-1"]


@pytest.mark.parametrize(
    "example", sorted({path.name for path in (REPOSITORY / "examples").iterdir()} - {"architecture", "passes"})
)
def test_readers_reach_files_only_through_the_disks_record(example, tmp_path):
    """What a reader learns in another way, nobody asks again."""
    assert [name for name, format in all_formats().items() if format.reads_disk_itself] == ["architecture"]
    original = REPOSITORY / "examples" / example
    path = Path((shutil.copytree if original.is_dir() else shutil.copy)(original, tmp_path / example))
    settings, bypasses = load_settings(Source(path).root, {}), set()

    def watch(frame, event, function):
        if event == "c_call" and function.__name__ in ("open", "stat", "lstat", "scandir", "listdir", "readlink"):
            callers = []
            while frame:
                callers.append(frame.f_code)
                frame = frame.f_back
            is_known = any(code.co_qualname.startswith(f"{Disk.__name__}.") for code in callers)
            ours = next(
                code for code in callers if str(REPOSITORY) in code.co_filename and ".venv" not in code.co_filename
            )
            bypasses.update([] if is_known else [ours.co_qualname])

    read_plan(Source(path), None, settings.of)  # imports the reader
    sys.setprofile(watch)
    try:
        read_plan(Source(path), None, settings.of)
    finally:
        sys.setprofile(None)
    assert bypasses == set()


def test_a_reports_facts_do_not_depend_on_earlier_commands(write, database, name):
    path = write("plan.json", {"nodes": [{"id": "a"}]})
    first = plangraph.check(path, name=name).facts
    plangraph.ready(name)
    assert plangraph.check(name).facts == first


def test_a_path_undoes_a_deferral_by_hand(write, cypher, name):
    path = write(".beads/issues.jsonl", json.dumps({"id": "bd-1"}))
    plangraph.import_(path, name=name)
    cypher("MATCH (n:Item {plan: $plan}) SET n._not_before = 9e9", write=True)
    assert [work.id for work in plangraph.ready(path, name=name)] == ["bd-1"]


@pytest.mark.parametrize("example", PLANS)
@pytest.mark.slow
def test_after_edits_of_lines_the_graph_is_that_of_a_fresh_import(own_server, example, name, tmp_path):
    original, chance = PLANS[example], random.Random(example)
    path = Path((shutil.copytree if original.is_dir() else shutil.copy)(original, tmp_path / original.name))
    files = files_of(path)

    def imported(name):
        plangraph.import_(path, name=name)
        return plangraph.query(GRAPH, {"name": name})

    imported(name)
    compared = 0
    for number in range(8):
        file = chance.choice(files)
        lines = (before := file.read_text(encoding="utf-8")).splitlines(keepends=True)
        line = lines[place := chance.randrange(len(lines))]
        lines[place] = chance.choice(
            ["", "\n" + line, line + line, re.sub(r"\d", "2", line), line.replace("e", "a", 1)]
        )
        file.write_text("".join(lines), encoding="utf-8")
        try:
            edited = imported(name)
        except plangraph.PlangraphError:
            file.write_text(before, encoding="utf-8")
            continue
        assert list(edited) == list(imported(f"{name}-{number}")), (file.name, place)
        compared += 1
    assert compared


def test_a_node_that_is_no_item_any_more_blocks_nothing(database, write, name):
    path = write("plan.json", json.dumps({"nodes": [{"id": "a"}, {"id": "b", "depends_on": ["a"]}]}))
    assert [blocker.id for blocker in plangraph.status(path, name=name).blockers] == ["a"]
    plangraph.query("MATCH (n:Item {plan: $name, id: 'a'}) REMOVE n:Item", {"name": name}, write=True)
    assert "a" not in [blocker.id for blocker in plangraph.status(name).blockers]
