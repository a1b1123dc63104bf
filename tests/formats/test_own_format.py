import re
from pathlib import Path

import pytest

import plangraph
from plangraph.formats.plangraph.reader import STATUSES
from plangraph.model.link_words import LOOSE_WORDS, WORDS
from tests.formats.reading import links, read


def test_yaml_ids_stay_as_written(write):
    ids = ["no", "on", "1.10", "1.1", "007", "7", "1e3", "0x1F", "2026-01-05", "1_000", "12:30", "true"]
    text = "nodes:\n" + "".join(f"  - id: {id}\n" for id in ids)
    assert [item.id for item in read(write("plan.yaml", text)).items] == ids


def test_lines_of_nodes_and_links(write):
    text = "nodes:\n  - id: a\n  - id: b\n    parent: a\n    depends_on:\n      - a\n      - c\n"
    plan = read(write("plan.yaml", text + "edges:\n  - {from: a, to: b}"))
    assert [item.line for item in plan.items] == [2, 3]
    assert [link.line for link in plan.links] == [4, 6, 7, 9]


def test_anchors_and_merge_keys(write):
    text = "base: &base {status: done, depends_on: &first [a]}\nnodes:\n- {id: a}\n- {<<: *base, id: b, status: open}\n"
    plan = read(write("plan.yaml", text + "- {id: c, depends_on: *first}"))
    assert [item.state for item in plan.items] == ["open"] * 3
    assert links(plan) == [("b", "a"), ("c", "a")] and not plan.unreadable


def test_an_explicit_state_wins_over_the_status(write):
    nodes = [{"id": "a", "status": "shipped", "state": "done"}, {"id": "b", "status": "Closed", "state": "Texas"}]
    assert [item.state for item in read(write("plan.json", {"nodes": nodes})).items] == ["done", "done"]


def test_both_unicode_forms_are_one_id(write, check):
    plan = {"nodes": [{"id": "caf\u00e9"}, {"id": "b", "depends_on": " cafe\u0301 "}]}
    assert check(plan).findings() == []


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("plan.yaml", "nodes:\n- id: a\n  depends_on: [b]\n  depends_on: []"),
        ("plan.json", '{"nodes": [\n{"id": "a",\n"depends_on": ["b"],\n"depends_on": []}]}'),
    ],
)
def test_a_repeated_key_is_reported(file, text, write, check):
    [finding] = check(write(file, text)).findings()
    assert finding["rule"] == "unreadable-record" and "'depends_on' is repeated" in finding["message"]
    assert finding["line"] in (3, 4)


def test_the_docs_list_the_words_that_are_read():
    page = (Path(__file__).parents[2] / "docs/formats/plangraph.md").read_text(encoding="utf-8")
    cells = re.findall(r"(?m)^\| (`.*?) \|", page.partition("## Other words")[2].partition("## Export")[0])
    assert [tuple(re.findall(r"`(\w+)`", cell)) for cell in cells] == [w for m, w in WORDS.items() if m != "edges"]
    assert set(re.findall(r"`(\w+)`†", page)) == set(LOOSE_WORDS)
    [statuses] = re.findall(r"(?m)^\| `status` \|(.*)", page)
    assert re.findall(r"`(\w+)`", statuses) == [*STATUSES["done"], *STATUSES["dropped"]]


@pytest.mark.parametrize(
    ("meaning", "kind", "ends"),
    [
        ("depends_on", "DEPENDS_ON", ("a", "b")),
        ("blocks", "DEPENDS_ON", ("b", "a")),
        ("children", "CONTAINS", ("a", "b")),
        ("parent", "CONTAINS", ("b", "a")),
    ],
)
def test_each_word_is_read_as_a_field_and_as_an_edge(meaning, kind, ends, write):
    for word in WORDS[meaning]:
        for spelling in word, word.title().replace("_", ""), word.upper().replace("_", "-"), f"{word}_ids":
            edges = [{"from": "a", "to": "b", "type": spelling}]
            plan = read(write("plan.json", {"nodes": [{"id": "a", spelling: ["b"]}, {"id": "b"}], "edges": edges}))
            assert (links(plan, kind), plan.unread) == ([ends, ends], []), spelling


NESTED = """Steps:
  - id: epic
    children:
      - id: a
        status: Finished
        tasks: [{id: deep, needs: "b, c"}]
      - b
  - {id: b, after: "x, y"}
  - {id: c, subTasks: [{title: No id}]}
  - {id: "x, y"}
"""


def test_nested_items_and_lists_in_text(write):
    plan = read(write("steps.yaml", NESTED))
    assert [item.id for item in plan.items if item.state == "done"] == ["a"]
    assert links(plan, "CONTAINS") == [("a", "deep"), ("epic", "a"), ("epic", "b")]
    assert links(plan, "DEPENDS_ON") == [("b", "x, y"), ("deep", "b"), ("deep", "c")]
    assert [(part.line, part.cause) for part in plan.unreadable] == [(9, "a node under c has no 'id'")]


def test_the_other_words_survive_an_export(database, write, name):
    original = write("steps.yaml", NESTED + "edges: [{from: c, to: b, type: blocks}]")
    document = plangraph.export(original, name=name)
    before, after = read(original), read(write("exported.json", document))
    assert [links(after, kind) for kind in ("CONTAINS", "DEPENDS_ON")] == [
        links(before, kind) for kind in ("CONTAINS", "DEPENDS_ON")
    ]
    assert list(document) == ["name", "nodes", "edges"] and not after.unread and len(after.items) == len(before.items)


def test_in_an_export_the_other_words_stay_data(write):
    nodes = [
        {"id": "a", "status": "complete", "state": "open", "needs": ["c"], "subtasks": [{"id": "x", "title": "X"}]},
        {"id": "b", "state": "open", "phase_id": "a", "field_dependencies": ["c"]},
        {"id": "c", "state": "open"},
    ]
    edges = [{"from": "a", "to": "b", "type": "contains"}, {"from": "c", "to": "b", "type": "blocks"}]
    plan = read(write("plan.json", {"name": "old", "nodes": nodes, "edges": edges}))
    assert ([item.state for item in plan.items], links(plan, "DEPENDS_ON")) == (["open"] * 3, [])
    assert {unread.name: "spelling" in unread.facts for unread in plan.unread} == dict.fromkeys(
        ["needs", "subtasks", "blocks"], False
    )


def test_a_state_has_the_words_of_a_status(write):
    text = "nodes: [{id: a, state: Cancelled}, {id: b, state: closed}, {id: c, state: closed, status: blocked}]"
    assert [item.state for item in read(write("plan.yaml", text)).items] == ["dropped", "done", "open"]


@pytest.mark.parametrize(
    ("field", "linked", "unread"),
    [
        ("needs: [acounts, a signed contract]", True, []),
        ("needs: acounts, a signed contract", True, []),
        ("children: [acounts, the rest of it]", True, []),
        ("depends_on: None (but needs accounts)", True, []),
        ("depends_on: None (can run in parallel with accounts)", False, []),
        ("depends_on: None (after accounts, in parallel with billing)", True, []),
        ("depends_on: None (in parallel with billing, after accounts)", True, []),
        ("depends_on: None (except accounts, which is not done yet)", True, []),
        ("depends_on: None (no need to wait for accounts)", False, []),
        ("depends_on: None (but independent of billing and accounts)", False, []),
        ("depends_on: None (independent of billing, accounts must be merged first)", True, []),
        ("depends_on: None (cannot run in parallel with accounts)", True, []),
        ("depends_on: None (not independent of accounts)", True, []),
        ("depends_on: None (not blocked by accounts)", False, []),
        ("depends_on: None (first task; does not depend on the accounts)", False, []),
        ("needs: T1, legal sign-off", True, []),
        ("depends_on: None (only needs the task accounts)", True, []),
        ("depends_on: None (does not depend on accounts)", False, []),
        ("requires: Python 3.12, accountsDB", False, ["accountsDB"]),
        ("needs: [accounts, a signed contract]", True, []),
        ("depends_on: None (except accounts)", True, []),
        ("requires: [docker, a signed contract]", False, ["docker"]),
        ("requires: time, money and luck", False, []),
        ("waiting_on: [accountant, the bank]", False, []),
        ("dependencies: None (first task, so far)", False, []),
    ],
)
def test_a_word_beside_prose(field, linked, unread, write):
    plan = read(write("plan.yaml", f"nodes:\n- id: accounts\n- id: T01\n- id: mail\n  {field}\n"))
    assert (bool(plan.links), [entry.name for entry in plan.unread]) == (linked, unread)


def test_a_mistyped_id_beside_prose_is_the_only_error(check):
    outcome = check({"nodes": [{"id": "accounts"}, {"id": "mail", "needs": "acounts, a contract"}]})
    [error] = [found for found in outcome.findings() if found["severity"] == "error"]
    assert error["message"] == "mail waits for acounts, which is not in the plan; did you mean accounts?"


def test_none_with_a_remark_is_an_empty_list(write, check):
    assert check({"nodes": [{"id": "a", "dependencies": "None (first task)"}]}).findings("near-miss") == []


@pytest.mark.parametrize(
    ("top", "is_reported"),
    [
        ({"links": ["https://example.com/spec?page=2"], "dependencies": ["react", "@types/node"]}, False),
        ({"links": ["https://example.com/spec", "a->b"]}, True),
        ({"dependencies": ["b after a"]}, True),
        ({"dependencies": ["a", "b"]}, True),
        ({"links": [["a", "b"]]}, True),
        ({"links": ["a-b"]}, True),
        ({"links": ["a-to-b"]}, True),
        ({"dependencies": ["react", "a-js", "b.core"]}, False),
    ],
)
def test_addresses_and_libraries_at_the_top_are_no_edges(top, is_reported, check):
    assert bool(check({"nodes": [{"id": "a"}, {"id": "b"}]} | top).findings("near-miss")) == is_reported
