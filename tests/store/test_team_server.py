"""What a team's server does and a local one does not: broken connections, limits on memory, and fewer rights."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event, Timer

import pytest
from neo4j.exceptions import Neo4jError

import plangraph
from plangraph import server
from plangraph.edit import Edit
from plangraph.server import config
from plangraph.store import bulk
from plangraph.store.errors import in_plain_words
from plangraph.store.schema import open_store
from plangraph.terminal import timings, waiting
from tests.formats.work_packages.runs import ONE, TWO, manifest, package

slow = pytest.mark.slow

OLD = {"nodes": [{"id": "a"}, {"id": "b", "depends_on": ["a", "gone"]}]}
NEW = {"nodes": [{"id": "c"}, {"id": "d", "depends_on": ["c"]}]}
CREATING_LINKS = b"CREATE (source)-[link:"
COMMIT = b"\x00\x02\xb0\x12\x00\x00"
SECONDS_OF_AN_ELECTION = 25


@pytest.fixture
def proxy(proxy, check):
    """Its server holds the old plan."""
    check(OLD)
    return proxy


@pytest.fixture
def restart_with(own_server, monkeypatch):
    """Start the test's own server again, with more settings."""

    def restart_with(settings):
        server.stop()
        usual = config.shared_settings
        monkeypatch.setattr(config, "shared_settings", lambda port: usual(port) | settings)
        server.start()

    yield restart_with
    server.stop()


def ids(cypher):
    return [row["id"] for row in cypher("MATCH (n:Plangraph:Item {plan: $plan}) RETURN n.id AS id ORDER BY id")]


def chain(length, **fields):
    return {"nodes": [{"id": f"n{n}", "depends_on": [f"n{n - 1}"][:n], **fields} for n in range(length)]}


@slow
def test_a_command_that_lost_its_lock_writes_nothing(proxy, check, cypher, name):
    proxy.on(CREATING_LINKS, lambda _: proxy.cut_lock())
    outcome = check(NEW)
    assert outcome.status == 2 and f"the lock on '{name}' is lost" in outcome.err
    assert ids(cypher) == ["a", "b"]


@slow
def test_an_edit_that_lost_its_lock_writes_no_file(proxy, write, tmp_path, name, monkeypatch):
    files = package(ONE) | package(TWO, deliverables=[f"{ONE}.txt"]) | manifest(ONE, TWO)
    before = {path: path.read_bytes() for path in (write(f"run/{file}", content) for file, content in files.items())}
    commit = Edit.commit
    monkeypatch.setattr(Edit, "commit", lambda *arguments: proxy.cut_lock() or commit(*arguments))
    with pytest.raises(plangraph.PlangraphError, match=r"^the lock on .* is lost"):
        plangraph.refine(tmp_path / "run", name=name)
    assert {path: path.read_bytes() for path in before} == before


@slow
def test_the_next_holder_waits_for_a_commit_that_is_on_its_way(proxy, cypher, write, name):
    held_up = Event()

    def lose_lock_and_hold_up(connection):
        connection.stall()
        proxy.cut_lock()
        held_up.set()

    proxy.on(CREATING_LINKS, lambda _: proxy.on(COMMIT, lose_lock_and_hold_up))
    with ThreadPoolExecutor() as pool:
        pool.submit(plangraph.check, write("new.json", NEW), name=name)
        assert held_up.wait(300)
        following = pool.submit(plangraph.export, name)
        wait([following], timeout=2)
        for connection in proxy.connections:
            connection.resume()
        assert [node["id"] for node in following.result()["nodes"]] == ["c", "d"]


@slow
def test_a_cut_transaction_is_tried_again(proxy, check, cypher):
    cuts = []
    proxy.on(CREATING_LINKS, lambda connection: cuts.append(connection.cut()))
    assert check(NEW).json["revision"] == 2
    assert cuts and ids(cypher) == ["c", "d"]


@slow
def test_taking_the_lock_outlasts_an_election(proxy, check, cypher, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_BEFORE_NOTICE", 2)

    def start_election(connection):
        end = time.monotonic() + SECONDS_OF_AN_ELECTION
        proxy.before_sending = lambda connection, _: time.monotonic() < end and connection.cut()
        proxy.cut()

    proxy.on(b"MERGE (lock", start_election)
    outcome = check(NEW)
    assert outcome.status == 0 and "Waiting for Neo4j to recover" in outcome.err
    assert ids(cypher) == ["c", "d"]


@slow
def test_a_stalled_connection_is_waited_for_up_to_the_limit(proxy, check, cypher, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_BEFORE_NOTICE", 0.5)
    proxy.on(CREATING_LINKS, lambda connection: connection.stall())
    with monkeypatch.context() as patch:
        patch.setenv("PLANGRAPH_TIMEOUT", "10")
        outcome = check(NEW)
    assert outcome.status == 2 and "gave up waiting for an answer from Neo4j" in outcome.err
    proxy.cut()
    assert ids(cypher) == ["a", "b"]

    proxy.on(CREATING_LINKS, lambda connection: (connection.stall(), Timer(4, connection.resume).start()))
    outcome = check(NEW)
    assert outcome.status == 0 and "Waiting for an answer from Neo4j" in outcome.err


@slow
def test_a_frozen_server_is_given_up_on(own_server, check, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_BEFORE_NOTICE", 2)
    monkeypatch.setenv("PLANGRAPH_TIMEOUT", "3")
    pid = server.status().pid
    os.kill(pid, signal.SIGSTOP)
    try:
        outcome = check(OLD)
    finally:
        os.kill(pid, signal.SIGCONT)
    assert outcome.status == 2
    assert "Waiting for an answer from Neo4j" in outcome.err and "after 3 s. PLANGRAPH_TIMEOUT" in outcome.err


@slow
def test_a_reading_query_cannot_end_a_transaction(own_server, run, cypher, write, check, name):
    write("plangraph.toml", 'rule_paths = ["rules"]')
    with open_store(prepare=True) as store, store.locked(f"{name}-held"):
        [held] = cypher(
            "SHOW TRANSACTIONS YIELD transactionId, connectionId, metaData WHERE metaData = $metadata",
            metadata=store._locks[f"{name}-held"].watch.metadata,
        )
        for query in (
            "TERMINATE TRANSACTIONS $id",
            "profile \\u0054ERMINATE TRANSACTION $id",
            "/* */ PROFILE TERMINATE TRANSACTION $id",
            "SHOW TRANSACTIONS YIELD transactionId AS t WHERE t = $id TERMINATE TRANSACTION t YIELD message RETURN *",
            "CALL dbms.killConnection($connection)",
        ):
            values = "--text", f"id={held['transactionId']}", "--text", f"connection={held['connectionId']}"
            assert run("query", query, *values).status == 2, query
        rule = (
            f"TERMINATE TRANSACTIONS '{held['transactionId']}' YIELD message RETURN $plan AS key, [] AS about, message"
        )
        write("rules/ending.cypher", f"// Ends a transaction.\n// Severity: error\n{rule}")
        assert "the rule manages the server" in check(OLD).err
        store.confirm_locks()
    assert cypher("PROFILE RETURN 'TERMINATE TRANSACTIONS' AS text") == [{"text": "TERMINATE TRANSACTIONS"}]


@slow
def test_a_batch_that_passes_the_memory_limit_is_split(restart_with, write, run, cypher, name):
    restart_with({"db.memory.transaction.max": "10m"})
    items = 1500
    assert items < bulk.ROWS_PER_STATEMENT
    plan = chain(items, **{f"field{n}": "text " * 20 for n in range(15)})
    for node in plan["nodes"]:
        node["depends_on"].append(f"gone-{node['id']}")
    with timings.recorded() as steps:
        report = plangraph.check(write("plan.json", plan), name=name)
    assert len(report.findings) == items == len(plangraph.findings(name))
    assert {"store/stage_nodes", "store/open_check"} <= steps.keys()
    assert (report.summary["items"], report.summary["links"]) == (items, 2 * items - 1)
    assert run("remove", name, "--yes").status == 0
    assert cypher("MATCH (n {plan: $plan}) RETURN n") == []


@slow
def test_a_read_only_database_answers_or_names_what_is_missing(restart_with, check, run, name, tmp_path):
    [found] = check(OLD).findings()
    restart_with({"server.databases.default_to_read_only": "true"})
    assert [finding["id"] for finding in run("findings", name, "--output", "json").json] == [found["id"]]
    counting = "MATCH (n:Item {plan: $plan}) RETURN count(n) AS items"
    assert run("query", counting, "--plan", name, "--output", "json").json == [{"items": 2}]
    assert (run("export", name).status, run("history", name).status, run("plans").status) == (0, 0, 0)
    for command in (["ready", name], ["why", name, "b"], ["check", tmp_path / "plan.json"], ["remove", name, "--yes"]):
        outcome = run(*command)
        assert outcome.status == 2 and "needs WRITE access" in outcome.err, command


@pytest.mark.parametrize(
    ("refused", "right"),
    [
        ("Create node with labels 'Plangraph'", "WRITE"),
        ("Set property for property '_wave'", "WRITE"),
        ("Creating new property name", "NAME MANAGEMENT"),
        ("Schema operation 'create_constraint'", "CONSTRAINT MANAGEMENT"),
        ("Schema operation 'create_index'", "INDEX MANAGEMENT"),
    ],
)
def test_a_refusal_names_the_right(refused, right):
    """Community has no roles, so no server here sends these. They are worded as in Neo4j's source."""
    message = f"{refused} on database 'neo4j' is not allowed for user 'guest' with roles [PUBLIC, reader]."
    error = Neo4jError._hydrate_neo4j(code="Neo.ClientError.Security.Forbidden", message=message)
    plain = in_plain_words(error, server.Address("neo4j://graph.example.com", "guest", ""))
    assert f"needs the right {right}, which the user 'guest' lacks" in str(plain)
