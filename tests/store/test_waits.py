"""Waiting for a lock or for a query: a line says so, a limit ends it, and so does Ctrl-C."""

import signal
import socketserver
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

import pytest

import plangraph
from plangraph.files import transaction
from plangraph.files.writing import write_files
from plangraph.store import connection, queries
from plangraph.store.schema import open_store
from plangraph.store.transaction import Transaction
from plangraph.terminal import waiting
from tests.waiting import eventually, hurry, lasting

PLAN = {"nodes": [{"id": "a"}]}
ENDLESS = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b WITH a WHERE a + b = 0 RETURN count(*) AS `{}`"


@pytest.fixture(autouse=True)
def quick_notices(database, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_BEFORE_NOTICE", 0.5)


def statuses(cypher, text):
    """Of the transactions that are running a query with this text, or this value for $plan."""
    rows = cypher(
        """SHOW TRANSACTIONS YIELD currentQuery, parameters, status
           WHERE NOT currentQuery STARTS WITH 'SHOW' AND (currentQuery CONTAINS $wanted OR parameters.plan = $wanted)
           RETURN status""",
        wanted=text,
    )
    return [row["status"] for row in rows]


@pytest.mark.slow
def test_a_wait_for_a_lock_is_named_and_ended(check, cypher, name, monkeypatch):
    with open_store(prepare=True) as store, store.locked(name), monkeypatch.context() as patch:
        patch.setenv("PLANGRAPH_TIMEOUT", "200")
        hurry(patch, "the lock on")
        outcome = check(PLAN)
        eventually(lambda: statuses(cypher, name) == [])
    assert outcome.status == 2
    assert f"Waiting for the lock on '{name}', which another command holds.\n" in outcome.err
    assert "gave up waiting for" in outcome.err and "after 200 s. PLANGRAPH_TIMEOUT" in outcome.err
    assert cypher("MATCH (n:Plangraph {plan: $plan}) RETURN n") == []


def test_a_command_goes_on_when_the_lock_is_free(check, cypher, name):
    with ThreadPoolExecutor() as pool:
        with open_store(prepare=True) as store, store.locked(name):
            checking = pool.submit(check, PLAN)
            eventually(lambda: any(status.startswith("Blocked") for status in statuses(cypher, name)))
        assert checking.result().status == 0


@pytest.mark.slow
def test_a_query_is_ended_by_its_own_limit(run, cypher, name, monkeypatch):
    with monkeypatch.context() as patch:
        hurry(patch, "the query to end")
        outcome = run("query", ENDLESS.format(name), "--timeout", "2.5")
    assert outcome.status == 2
    assert "Waiting for the query to end" in outcome.err and "more than 2.5 s (--timeout)" in outcome.err
    eventually(lambda: statuses(cypher, name) == [])


@pytest.mark.slow
def test_the_limit_does_not_end_an_import_while_neo4j_works_on_it(check, cypher, monkeypatch):
    check({"nodes": [{"id": "old"}]})
    cypher(lasting(3))  # so that the question of what a transaction is doing has been compiled
    send, seconds = Transaction.result, []

    def send_slowly(transaction, cypher, parameters):
        if cypher == queries.load("store/create_nodes").text:
            start = monotonic()
            transaction.run_text(lasting(20), {})
            seconds.append(monotonic() - start)
        return send(transaction, cypher, parameters)

    monkeypatch.setattr(Transaction, "result", send_slowly)
    monkeypatch.setenv("PLANGRAPH_TIMEOUT", "15")
    assert check(PLAN).json["revision"] == 2
    assert max(seconds) > 15


def test_a_slow_server_is_mentioned_once(check, monkeypatch):
    monkeypatch.setattr(waiting, "SECONDS_BEFORE_NOTICE", 0)
    monkeypatch.setattr(waiting, "SECONDS_BETWEEN_LOOKS", 0.001)
    assert check(PLAN).err.count("Waiting for an answer from Neo4j") == 1


def test_tries_that_are_slow_to_fail_count_in_full_towards_the_limit(run, monkeypatch):
    tries = []
    monkeypatch.setattr(waiting, "monotonic", lambda: 10 * len(tries))
    monkeypatch.setattr(connection, "sleep", lambda _: None)
    monkeypatch.setenv("PLANGRAPH_TIMEOUT", "30")
    with socketserver.TCPServer(("127.0.0.1", 0), lambda *request: tries.append(request)) as hanging_up:
        threading.Thread(target=hanging_up.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("PLANGRAPH_URI", f"bolt://127.0.0.1:{hanging_up.server_address[1]}")
        outcome = run("plans")
        hanging_up.shutdown()
    assert outcome.status == 2 and "gave up waiting for Neo4j to recover" in outcome.err
    assert len(tries) == 4


@pytest.mark.parametrize("seconds", ["soon", "-1", "nan"])
def test_a_timeout_is_a_number_of_seconds(seconds, run, monkeypatch):
    assert run("query", "RETURN 1", "--timeout", seconds).status == 2
    monkeypatch.setenv("PLANGRAPH_TIMEOUT", seconds)
    outcome = run("plans")
    assert outcome.status == 2 and "PLANGRAPH_TIMEOUT must be a number of seconds" in outcome.err


@pytest.mark.slow
@pytest.mark.parametrize("awaited", ["query", "lock"])
def test_one_ctrl_c_ends_the_command_and_its_transaction(awaited, cypher, write, name):
    arguments = (
        ["query", ENDLESS.format(name)] if awaited == "query" else ["check", write("p.json", PLAN), "--name", name]
    )
    with open_store(prepare=True) as store, store.locked(name):
        command = subprocess.Popen(
            [sys.executable, "-m", "plangraph", *arguments],
            stderr=subprocess.PIPE,
            text=True,
            # A test run in the background has inherited that Ctrl-C is ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        try:
            assert any(line.startswith(f"Waiting for the {awaited}") for line in command.stderr)
            eventually(lambda: statuses(cypher, name))
            command.send_signal(signal.SIGINT)
            assert "Traceback" not in command.communicate(timeout=60)[1]
        finally:
            command.kill()
        assert command.returncode == 130
        eventually(lambda: statuses(cypher, name) == [])


def test_a_wait_for_another_edit_is_ended(tmp_path, monkeypatch):
    monkeypatch.setenv("PLANGRAPH_TIMEOUT", "0.2")
    with transaction.locked(tmp_path), pytest.raises(waiting.GaveUp, match="another command to finish its edit"):
        write_files(tmp_path, {tmp_path / "plan.json": b"{}"})
    assert list(tmp_path.iterdir()) == []


def test_a_call_leaves_no_thread_behind(write, name):
    before = set(threading.enumerate())
    plangraph.check(write("plan.json", PLAN), name=name)
    with pytest.raises(plangraph.PlangraphError):
        plangraph.query("RETURN 1 / 0")
    eventually(lambda: set(threading.enumerate()) <= before)


@pytest.mark.slow
def test_a_query_that_is_given_up_while_it_is_sent_does_not_run_on(proxy, monkeypatch):
    stalled, before = threading.Event(), set(threading.enumerate())
    proxy.on(b"stalled", lambda connection: (connection.stall(), stalled.set()))
    hurry(monkeypatch, "an answer from Neo4j", when=stalled.is_set)
    query = ENDLESS.format("stalled") + ", size($text) AS size"
    with open_store() as store, pytest.raises(waiting.GaveUp):
        # More than the sockets can buffer, so the driver is still sending when it is closed.
        store.reading(lambda transaction: transaction.run_text(query, {"text": "x" * 20_000_000}))
    assert stalled.is_set()
    for relay in proxy.connections:
        relay.resume()
    eventually(lambda: all(thread in before for thread in threading.enumerate() if thread.name == "plangraph"))
