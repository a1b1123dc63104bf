import json
from unittest.mock import patch

import pytest

import plangraph
from plangraph.store import bulk, loading
from tests.random_plans import random_plan

LOOP = {"nodes": [{"id": "a", "depends_on": ["b"]}, {"id": "b", "depends_on": ["a"]}]}
MENDED = {"nodes": [{"id": "a", "depends_on": ["b"]}, {"id": "b"}]}


def stored_findings(cypher):
    return cypher(
        """MATCH (f:Finding {plan: $plan})
           RETURN f.rule AS rule, f.status AS status, f.revisions AS revisions ORDER BY rule"""
    )


def graph(name):
    nodes = plangraph.query(
        """MATCH (n:Plangraph {plan: $plan}) WHERE n:Item OR n:Missing
           RETURN n {.*, plan: null} AS n, COLLECT { UNWIND labels(n) AS label RETURN label ORDER BY label } AS labels,
             COLLECT {
               MATCH (n)-[link]->(m) RETURN [type(link), m.key, properties(link)] ORDER BY type(link), m.key
             } AS links
           ORDER BY n.key""",
        {"plan": name},
    )
    assert nodes
    return nodes


def test_only_a_change_of_content_makes_a_revision(check, write):
    first = check(LOOP)
    moved = check(write("plan.json", "\n\n" + json.dumps(LOOP, indent=2)))
    assert (first.json["revision"], moved.json["revision"], check(MENDED).json["revision"]) == (1, 1, 2)
    assert moved.findings()[0]["id"] == first.findings()[0]["id"]
    assert moved.findings()[0]["line"] == first.findings()[0]["line"] + 2


def test_a_finding_is_resolved_and_can_come_back(check, cypher):
    check(LOOP)
    check(MENDED)
    assert stored_findings(cypher) == [{"rule": "dependency-cycle", "status": "resolved", "revisions": [1]}]
    check(LOOP)
    assert stored_findings(cypher) == [{"rule": "dependency-cycle", "status": "open", "revisions": [1, 3]}]


def test_a_run_of_some_rules_leaves_the_others_findings(check, cypher):
    check(LOOP)
    check(MENDED, "--select", "orphan")
    assert [finding["status"] for finding in stored_findings(cypher)] == ["open"]


def test_a_revision_keeps_the_old_values(check, cypher):
    check({"nodes": [{"id": "a", "title": "Old", "depends_on": "b"}, {"id": "b", "title": "Going"}]})
    check({"nodes": [{"id": "a", "title": "New"}, {"id": "c", "parent": "a"}]})
    [row] = cypher("MATCH (:Revision {plan: $plan, number: 2})-[:HAS_CHANGES]->(changes) RETURN changes.json AS json")
    changes = json.loads(row["json"])
    assert [change["after"]["id"] for change in changes["added"]] == ["c"]
    assert [(change["before"]["title"], change["after"]["title"]) for change in changes["changed"]] == [("Old", "New")]
    assert [json.loads(change["before"]["record"]) for change in changes["removed"]] == [{"id": "b", "title": "Going"}]
    assert changes["links_added"] == [["a", "CONTAINS", "c", "contains"]]
    assert changes["links_removed"] == [["a", "DEPENDS_ON", "b", "depends_on"]]


def test_a_name_judges_the_graph_and_a_path_restores_it(check, run, cypher, name):
    check(MENDED)
    before = graph(name)
    cypher(
        """MATCH (a:Item {plan: $plan, id: 'a'}), (b:Item {plan: $plan, id: 'b'})
           CREATE (b)-[:DEPENDS_ON]->(a) SET a.title = 'By hand', a.extra = 1, b:Epic""",
        write=True,
    )
    assert run("check", name, "--output", "json").items("dependency-cycle") == [["a", "b"]]
    restored = check(MENDED)
    assert (restored.findings(), restored.json["revision"], graph(name)) == ([], 1, before)


def test_what_a_user_attached_stays(check, cypher):
    check(LOOP)
    cypher("MATCH (n:Item {plan: $plan}) CREATE (:Note {of: $plan, on: n.id})-[:ON]->(n) SET n:Mine", write=True)
    check({"nodes": [{"id": "a", "title": "Changed"}]})
    notes = cypher(
        """MATCH (note:Note {of: $plan}) WITH note, note.on AS on, [(note)-[:ON]->(n:Mine) | n.title] AS titles
           DETACH DELETE note RETURN on, titles ORDER BY on""",
        write=True,
    )
    assert notes == [{"on": "a", "titles": ["Changed"]}, {"on": "b", "titles": []}]


@pytest.mark.parametrize("unstaged_nodes", [bulk.NODES_PER_TRANSACTION, 0], ids=["at once", "staged"])
@pytest.mark.slow
def test_any_series_of_imports_ends_as_a_first_import(unstaged_nodes, write, database, name):
    for seed in range(8):
        path = write("plan.json", random_plan(seed))
        with patch.object(bulk, "NODES_PER_TRANSACTION", unstaged_nodes):
            again = plangraph.check(path, name=name)
        fresh = plangraph.check(path, name=f"{name}-{seed}")
        assert graph(name) == graph(f"{name}-{seed}")
        assert (again.findings, again.summary) == (fresh.findings, fresh.summary)


def test_finding_ids_do_not_depend_on_how_the_plan_was_given(check, write, tmp_path):
    path = write(".beads/issues.jsonl", '{"id": "p-a"}\n=======\n')
    assert [f["id"] for f in check(path).findings()] == [f["id"] for f in check(tmp_path).findings()]


def test_a_large_change_set_is_stored_whole(write, database, name, monkeypatch):
    monkeypatch.setattr(loading, "_CHARACTERS_PER_WRITE", 40)
    for title in "Cart", "Basket":
        plangraph.import_(write("plan.json", {"nodes": [{"id": "a", "title": title}]}), name=name)
    assert [change.fields for change in plangraph.diff(name).items] == [{"title": ("Cart", "Basket")}]
