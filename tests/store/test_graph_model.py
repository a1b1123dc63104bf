"""The graph model is a promise to whoever queries it."""

import json

import pytest

import plangraph
from plangraph.model import limits

SHOP = {
    "nodes": [
        {"id": "checkout", "type": "Epic", "title": "Checkout"},
        {"id": "pay", "parent": "checkout", "depends_on": ["cart", "gone"], "status": "doing"},
        {"id": "cart", "parent": "checkout", "status": "done"},
    ],
    "edges": [{"from": "pay", "to": "cart", "type": "mentions"}],
}


def item(cypher, id):
    return cypher("MATCH (n:Plangraph:Item {plan: $plan, id: $id}) RETURN n", id=id)[0]["n"]


def test_nodes_have_the_label_the_plan_and_a_key(check, cypher):
    check(SHOP)
    rows = cypher("MATCH (n {plan: $plan}) RETURN n.key AS key, labels(n) AS labels")
    assert {
        row["key"].partition(":")[0] if "Finding" in row["labels"] else row["key"]: set(row["labels"]) for row in rows
    } == {
        "plan": {"Plangraph", "Plan"},
        "revision:1": {"Plangraph", "Revision"},
        "changes:1": {"Plangraph", "ChangeSet"},
        "item:/checkout#1": {"Plangraph", "Item", "Epic"},
        "item:/pay#1": {"Plangraph", "Item"},
        "item:/cart#1": {"Plangraph", "Item"},
        "missing:/gone": {"Plangraph", "Missing"},
        "finding": {"Plangraph", "Finding", "Error"},
    }


def test_relationships(check, cypher):
    check(SHOP)
    rows = cypher(
        """MATCH (a:Plangraph {plan: $plan})-[link]->(b)
           RETURN coalesce(a.rule, a.id, a.key) + ' ' + type(link) + ' ' + coalesce(b.id, b.key) AS link
           ORDER BY link"""
    )
    assert [row["link"] for row in rows] == [
        "checkout CONTAINS cart",
        "checkout CONTAINS pay",
        "pay DEPENDS_ON cart",
        "pay DEPENDS_ON gone",
        "pay RELATES_TO cart",
        "plan HAS_REVISION revision:1",
        "revision:1 HAS_CHANGES changes:1",
        "unresolved-dependency ABOUT gone",
        "unresolved-dependency ABOUT pay",
    ]


def test_fields_are_properties_and_the_record_is_whole(check, cypher):
    record = {
        "id": 7,
        "est_h": 6,
        "res": {"timeout": 2.5},
        "file": "mine.py",
        "_own": True,
        "state": "Texas",
        "mixed": [1, "a", None, {"b": 2}],
        "numbers": [1, 2.5],
        "huge": 2**64,
        "odd\0name": 1,
        "half": "\ud83d",
        "nothing": None,
    }
    check({"nodes": [record]})
    properties = item(cypher, "7")["properties"]
    assert json.loads(properties.pop("record")) == record
    assert {key: value for key, value in properties.items() if key[0] != "_" and key not in ("plan", "key")} == {
        **{"id": "7", "type": "", "title": "", "status": "", "state": "open", "file": "plan.json", "line": 3},
        **{"est_h": 6, "res_timeout": 2.5, "field_file": "mine.py", "field__own": True, "field_state": "Texas"},
        **{"mixed": ["1", "a", "null", '{"b":2}'], "numbers": [1.0, 2.5], "huge": str(2**64), "half": "\\ud83d"},
    }


def test_a_decimal_keeps_its_spelling_in_the_record(check, write, cypher):
    check(write("plan.yaml", "nodes: [{id: 1.10, est_h: 2.50}]"))
    properties = item(cypher, "1.10")["properties"]
    assert (properties["record"], properties["est_h"]) == ('{"id":1.10,"est_h":2.50}', 2.5)


@pytest.mark.parametrize("type", ["Plan", "Finding", "x`) DETACH DELETE (n"])
def test_a_type_that_is_not_listed_is_no_label(type, check, cypher):
    check({"nodes": [{"id": "a", "type": type}]})
    assert (item(cypher, "a")["labels"], item(cypher, "a")["properties"]["type"]) == (["Item", "Plangraph"], type)


def test_links_belong_to_the_first_copy_of_an_id(check, cypher):
    check({"nodes": [{"id": "a"}, {"id": "a", "depends_on": "b"}, {"id": "b"}, {"id": "c", "depends_on": "a"}]})
    rows = cypher("MATCH (n:Item {plan: $plan, id: 'a'}) RETURN COUNT { (n)-[:DEPENDS_ON]-() } AS links ORDER BY n.key")
    assert rows == [{"links": 2}, {"links": 0}]


def test_the_longest_ids_fit_the_index(check):
    first, second = "\U0001f9f6" * 999 + "a", "\U0001f9f6" * 999 + "b"
    outcome = check({"nodes": [{"id": first, "depends_on": second}, {"id": second, "depends_on": first}]})
    assert [sorted(items) for items in outcome.items("dependency-cycle")] == [[first, second]]


def test_other_peoples_data_is_neither_judged_nor_changed(check, run, cypher, name):
    check(SHOP)
    cypher(
        """MATCH (ours:Plangraph {plan: $plan, id: 'cart'})
           CREATE (ours)-[:DEPENDS_ON]->(theirs:Item {plan: $plan, id: 'cart', state: 'open'})-[:DEPENDS_ON]->(ours),
             (ours)-[:CONTAINS]->(theirs)-[:CONTAINS]->(ours)""",
        write=True,
    )
    assert [finding["rule"] for finding in check(SHOP).findings()] == ["unresolved-dependency"]
    run("remove", name, "--yes")
    left = cypher("MATCH (n:Item {plan: $plan}) WITH n, properties(n) AS kept DELETE n RETURN kept", write=True)
    assert left == [{"kept": {"plan": name, "id": "cart", "state": "open"}}]


def test_a_field_gets_its_name_once_one_is_free(write, cypher, name, monkeypatch):
    monkeypatch.setattr(limits, "FIELD_NAMES", 3)

    def size_of_b(**fields_of_a):
        plangraph.import_(
            write("plan.json", {"nodes": [{"id": "a", **fields_of_a}, {"id": "b", "size": 3}]}), name=name
        )
        return cypher("MATCH (n:Item {plan: $plan, id: 'b'}) RETURN n.size AS size")[0]["size"]

    assert [size_of_b(team="web", room=4), size_of_b(team="web"), size_of_b(team="web", room=4)] == [None, 3, None]
