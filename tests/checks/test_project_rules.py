import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

import plangraph
from plangraph.store.queries import CYPHER
from tests.checks.plans import SOUND, WITH_BOTH, plan, rule, rules_found

ITEMS = "MATCH (n:Plangraph:Item {plan: $plan})\n"
EACH = "RETURN n.key AS key, n AS about, n.id AS message"


@pytest.fixture
def own(write, settings):
    """Write the project's rule `ours`. Its query starts on line 4."""

    def own(query, header="// Severity: error\n", more_settings=""):
        settings(f'rule_paths = "rules"\n{more_settings}')
        return write("rules/ours.cypher", rule(query, header))

    return own


def test_a_projects_rule_runs_like_a_built_in_one(own, check, run, cypher, name):
    header = "// Severity: warning\n// Recommendation: Split it.\n"
    path = own(ITEMS + f"WHERE n.est_h > $most\n{EACH};", header, "parameters.most = 8")
    big = plan({"id": "big", "est_h": 9, "depends_on": "first"}, {"id": "small", "est_h": 8, "depends_on": "first"})
    [finding] = check(big).findings()
    expected = {"rule": "ours", "severity": "warning", "items": ["big"], "recommendation": "Split it."}
    assert finding == finding | expected | {"file": "plan.json", "line": 12}
    assert cypher("MATCH (:Finding {plan: $plan})-[:ABOUT]->(n) RETURN n.id AS id") == [{"id": "big"}]
    assert check(big, "--no-keep").findings() == check(big, "--select", "project").findings() == [finding]
    assert "A rule of the project." in run("rules", "ours").out
    assert check(big, "--ignore", "ours").findings() == []
    path.unlink()
    check(big)
    assert [finding.status for finding in plangraph.findings(name, status="all")] == ["resolved"]


def test_the_optional_columns(own, check):
    own(
        "RETURN [1, $plan] AS key, [] AS about, 'm' AS message, ['x', 2] AS items, 'notes.md' AS file, 7 AS line,"
        " 'info' AS severity, 'r' AS recommendation"
    )
    [finding] = check(SOUND).findings()
    expected = {"items": ["x", "2"], "file": "notes.md", "line": 7, "severity": "info", "recommendation": "r"}
    assert finding == finding | expected
    assert check(SOUND, "--no-keep").findings() == [finding]


def test_a_copy_of_a_built_in_rule_finds_the_same(write, settings, check):
    settings('rule_paths = ["copy.cypher"]')
    write("copy.cypher", (CYPHER / "common/rules/dependencies/dependency-cycle.cypher").read_text(encoding="utf-8"))
    copy, original = (check(WITH_BOTH).findings(rule)[0] for rule in ("copy", "dependency-cycle"))
    # The cut comes from `details`, which is read from built-in rules only.
    assert copy | {key: original[key] for key in ("id", "rule", "cut")} == original


@pytest.mark.parametrize(
    ("header", "runs"),
    [("// Formats: beads, plangraph\n", True), ("// Formats: beads\n", False), ("// When: missing\n", False)],
)
def test_a_header_limits_where_a_rule_runs(own, check, header, runs):
    own(ITEMS + EACH, "// Severity: error\n" + header)
    assert rules_found(check(SOUND)) == (["ours"] * 2 if runs else [])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rule_as_windows_saves_it(own, check, encoding):
    path = own(ITEMS + EACH, "// Severity: Info\n// Recommendation: Look.\n// When: items\n")
    path.write_bytes(("\n" + path.read_text()).replace("\n", "\r\n").encode(encoding))
    assert {(f["severity"], f["recommendation"]) for f in check(SOUND).findings()} == {("info", "Look.")}


@pytest.mark.parametrize(
    ("query", "error"),
    [
        (ITEMS + "RETRUN n", "5: the rule is broken. Neo4j says: Invalid input 'RETRUN'"),
        (ITEMS + "WITH m\n" + EACH, "5: the rule is broken. Neo4j says: Variable `m` not defined"),
        (ITEMS + "WHERE 1 / n._level > 0\n" + EACH, "4: the rule failed. Neo4j says: / by zero"),
        (ITEMS + "WHERE n.est_h > $most\n" + EACH, "5: the settings give no 'most' under [parameters]"),
        (ITEMS + "RETURN n.key AS key, n AS about", "5: the rule returns no column 'message'"),
        (ITEMS + "RETURN n.nothing AS key, n AS about, 'm' AS message", "5: the rule returned a row with no 'key'"),
        (ITEMS + "RETURN n AS key, n AS about, 'm' AS message", "5: the rule's 'key' holds a node"),
        (ITEMS + "RETURN 1 AS key, n.id AS about, 'm' AS message", "5: the rule's 'about' must be a node"),
        (ITEMS + EACH + ", 'fatal' AS severity", "5: the rule returned the severity 'fatal'"),
        ("MATCH (n:Item)\n" + EACH, "4: the rule does not use $plan"),
        ("MATCH (n:Plangraph:Store) WHERE n.plan <> $plan\n" + EACH, "5: the rule's 'about' holds a node from outside"),
        ("EXPLAIN " + ITEMS + EACH, "4: the rule starts with EXPLAIN"),
        (ITEMS + "CALL dbms.components() YIELD name\n" + EACH, "5: the rule manages the server"),
    ],
)
def test_a_broken_rule_is_named_with_its_line(own, check, query, error):
    own(query)
    outcome = check(SOUND)
    assert outcome.error
    assert outcome.err.startswith(f"error: rules/ours.cypher:{error}")


@pytest.mark.parametrize(
    ("header", "error"),
    [
        ("", "1: a rule's opening comment needs the line"),
        ("// Severity: error\n// Needs: level\n", "4: there is no step 'level'"),
        ("// Severity: error\n// When: misssing\n", "4: no step that the rule needs returns 'misssing'"),
        ("// Severity: error\n// Needs: estimates\n// When: hours\n", "5: no step that the rule needs returns 'hours'"),
        ("// Severity: error\n// When: link\n", "4: no step that the rule needs returns 'link'"),
        ("// Severity: error\n// When: _with_level\n", "4: no step that the rule needs returns '_with_level'"),
        ("// Severity: error\n// Formats: bead\n", "4: there is no format 'bead'"),
    ],
)
def test_a_broken_header_is_named_with_its_line(own, check, header, error):
    own(ITEMS + EACH, header)
    assert check(SOUND).err.startswith(f"error: rules/ours.cypher:{error}")


@pytest.mark.parametrize(
    ("file", "error"),
    [("orphan", "id of a built-in rule"), ("more/ours", "is also that of"), ("my rule", "may hold only letters")],
)
def test_a_rules_id_is_its_own(own, write, check, file, error):
    write(f"rules/{file}.cypher", own(ITEMS + EACH).read_text())
    outcome = check(SOUND)
    assert (outcome.status, error in outcome.err) == (2, True)


@pytest.mark.parametrize("clause", ["SET n.title = 'x'", "CALL (n) { DETACH DELETE n }", "CREATE (n)-[:SELF]->(n)"])
def test_a_rule_cannot_write(own, check, cypher, clause):
    def graph():
        return cypher("MATCH (n:Plangraph:Item {plan: $plan}) RETURN n, COUNT { (n)--() } ORDER BY n.key")

    check(SOUND)
    before = graph()
    own(f"{ITEMS}{clause}\n{EACH}")
    assert check(SOUND).err.startswith("error: rules/ours.cypher:5: the rule writes")
    assert graph() == before != []


def test_a_rule_reads_neither_a_file_nor_an_address(own, check, write):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            for url in write("private.csv", "secret").as_uri(), f"http://127.0.0.1:{server.server_port}/":
                load = "CALL () { LOAD CSV FROM $url AS row RETURN row }\n"
                query = ITEMS + load + "RETURN 1 AS key, n AS about, row[0] AS message"
                own(query, more_settings=f"parameters.url = {json.dumps(url)}")
                outcome = check(SOUND)
                assert outcome.error
                assert outcome.err.startswith("error: rules/ours.cypher:5: the rule reads a file or an address")
        finally:
            server.shutdown()
    assert requests == []


@pytest.mark.slow
def test_a_slow_rule_is_stopped_and_frees_the_plan(own, check):
    endless = "UNWIND range(1, 100000) AS i UNWIND range(1, 10000) AS j\n" + ITEMS + "WHERE n._level = -i * j\n"
    own(endless + EACH, more_settings="rule_timeout = 0.5")
    assert check(SOUND).err.startswith("error: rules/ours.cypher:4: the rule ran for more than its 0.5 s")
    assert check(SOUND, "--ignore", "ours").status == 0
