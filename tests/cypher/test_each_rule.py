"""For each common rule, a plan that fires it and a like one that does not."""

import json
from typing import NamedTuple

import pytest

import plangraph


def own(*nodes, **rest):
    return "plan.json", {"nodes": list(nodes), **rest}


def node(id, *depends_on, **fields):
    return {"id": id, "depends_on": list(depends_on), **fields}


def tasks(*tasks):
    return "tasks.json", {"tasks": list(tasks)}


def beads(*issues):
    return "issues.jsonl", "\n".join(map(json.dumps, issues))


def needing(other):
    return {"id": "pot-b", "dependencies": [{"depends_on_id": other}]}


class Case(NamedTuple):
    fires: tuple
    quiet: tuple
    severity: str
    items: list
    message: str


CASES = {
    "dependency-cycle": Case(
        own(node("a", "b"), node("b", "a"), node("c", "a")),
        own(node("a", "b", "c"), node("b", "c"), node("c")),
        "error",
        ["a", "b"],
        "2 items wait for each other: a → b → a",
    ),
    "unresolved-dependency": Case(
        own(node("cart"), node("pay", "crat", "crat")),
        own(node("cart"), node("pay", "cart")),
        "error",
        ["pay", "crat"],
        "pay waits for crat, which is not in the plan; did you mean cart?",
    ),
    "done-too-early": Case(
        own(node("a"), node("b", "a", status="done")),
        own(node("a", status="done"), node("b", "a", status="done")),
        "info",
        ["b", "a"],
        "b is done, but it waits for a, which is still open",
    ),
    "unfinished-child": Case(
        own(node("a", status="done"), node("b", parent="a"), node("c", parent="a")),
        own(node("a", status="done"), node("b", parent="a", status="cancelled")),
        "info",
        ["a", "b", "c"],
        "a is done, but 2 of its children are still open: b, c",
    ),
    "duplicate-id": Case(
        beads({"id": "pot-a", "status": "open"}, {"id": "pot-b"}, {"id": "pot-a", "status": "closed"}),
        ("tasks.json", {"master": {"tasks": [{"id": 1}]}, "fair": {"tasks": [{"id": 1}]}}),
        "error",
        ["pot-a"],
        "pot-a is the id of 2 records (line 1, line 3), which differ in status",
    ),
    "orphan": Case(
        own(node("a"), node("b", "a"), node("c", title="Alone")),
        own(node("a"), node("b", parent="a"), node("c"), edges=[{"from": "c", "to": "a", "type": "mentions"}]),
        "warning",
        ["c"],
        "c (Alone) is not linked to anything",
    ),
    "deadlock": Case(
        own(node("epic", "part"), node("part", parent="epic")),
        own(node("epic", "part"), node("part", parent="epic", status="done")),
        "error",
        ["epic", "part"],
        "2 items block each other through the hierarchy: epic waits for part, epic contains part",
    ),
    "hierarchy-cycle": Case(
        own(node("a", parent="b"), node("b", parent="a"), node("c", parent="a")),
        own(node("a"), node("b", parent="a"), node("c", parent=["a", "b"])),
        "error",
        ["a", "b"],
        "2 items contain each other: a contains b, b contains a",
    ),
    "dead-blocker": Case(
        own(node("a", status="Cancelled"), node("b", "a")),
        own(node("a", status="cancelled"), node("b", "a", status="done")),
        "warning",
        ["b", "a"],
        "b waits for a, which was cancelled",
    ),
    "dangling-link": Case(
        own(node("a", parent="nothing")),
        own(node("a", "nothing")),
        "error",
        ["a", "nothing"],
        "a has the parent nothing, which is not in the plan",
    ),
    "ambiguous-reference": Case(
        tasks({"id": 1, "subtasks": [{"id": 1, "dependencies": [2]}]}, {"id": 2}),
        tasks({"id": 1, "subtasks": [{"id": 1, "dependencies": [2]}, {"id": 2}]}, {"id": 2}),
        "warning",
        ["1.1", "2"],
        "1.1 waits for 2, which should mean its sibling 1.2; there is none, so the task 2 was taken",
    ),
    "external-reference": Case(
        beads(needing("ship-7")),
        beads(needing("pot-7")),
        "info",
        ["pot-b", "ship-7"],
        "pot-b waits for ship-7, which is outside this plan",
    ),
    "unreadable-record": Case(
        own(node("a"), {"title": "Nameless"}), own(node("a"), {"id": 0}), "error", [], "a node has no 'id'"
    ),
    "colliding-ids": Case(
        tasks({"id": 6, "subtasks": [{"id": "6-1"}, {"id": "6-2"}]}),
        tasks({"id": 6, "subtasks": [{"id": "1"}, {"id": "2"}]}),
        "warning",
        ["6.6-1", "6.6-2"],
        "Task Master would read 6.6-1, 6.6-2 as the one id 6.6",
    ),
    "file-collision": Case(
        own(node("a", wave=1, files=["x.py", "y.py"]), node("b", wave="1", files="./y.py, x.py")),
        own(
            node("a", wave=1, files=["x.py", "src/"]), node("b", wave=1, files="src/"), node("c", wave=2, files="x.py")
        ),
        "warning",
        ["a", "b"],
        "a and b both write x.py, y.py, and run together in wave 1",
    ),
    "wave-order": Case(
        own(node("a", "b", wave=1), node("b", wave=2)),
        own(node("a", wave=1), node("b", "a", "c", "d", wave=2), node("c", wave=3, status="done"), node("d")),
        "warning",
        ["a", "b"],
        "a is in wave 1, but waits for b, which is in wave 2",
    ),
    "near-miss": Case(
        own(node("a"), {"id": "b", "dependsOm": ["a"]}),
        own(node("a"), node("b", "a", department="sales", patent="none")),
        "error",
        ["b"],
        "b has the field 'dependsOm', which plangraph spells 'depends_on'",
    ),
    "unread-reference": Case(
        own(node("a"), node("b", wartet_auf=["a"]), node("c", wartet_auf="b")),
        own(node("a"), node("b", wartet_auf=["rain"], note="as in a")),
        "warning",
        ["b"],
        "'wartet_auf' is not read, but in b it names a (2 records use it so)",
    ),
}


def test_every_rule_has_a_case():
    rules = {rule.id for format in ("plangraph", "taskmaster", "beads") for rule in plangraph.rules(format=format)}
    # These need a folder or a document, so the tests of the formats have them.
    assert rules == {*CASES, "unread-file", "unread-dependency", "unread-line", "stale-export"}


@pytest.mark.parametrize("rule", CASES)
@pytest.mark.every_case
def test_it_fires(rule, write, check):
    case = CASES[rule]
    [finding] = check(write(*case.fires)).findings(rule)
    assert (finding["severity"], finding["items"], finding["message"]) == (case.severity, case.items, case.message)
    assert finding["recommendation"] and finding["file"] == case.fires[0] and finding["line"] >= 1


@pytest.mark.parametrize("rule", CASES)
def test_it_stays_quiet(rule, write, check):
    assert check(write(*CASES[rule].quiet)).findings(rule) == []


def test_a_finished_waiter_makes_a_missing_dependency_a_warning(check):
    outcome = check(own(node("a", "gone", status="done"))[1])
    assert (outcome.status, outcome.findings("unresolved-dependency")[0]["severity"]) == (0, "warning")


@pytest.mark.parametrize(("written", "near"), [("Cart", "cart"), ("007", "7"), ("8", None), ("step-3", None)])
def test_which_ids_are_suggested(written, near, check):
    [finding] = check(own(node("x", written), node("cart"), node("7"), node("step-2"))[1]).findings(
        "unresolved-dependency"
    )
    assert finding["message"].partition("did you mean ")[2] == (f"{near}?" if near else "")


def test_work_behind_a_loop_is_counted_once_and_never_named(check):
    outcome = check(own(node("a", "a"), node("b", "b"), node("c", "a", "b"), node("d", "c"))[1])
    assert outcome.items("dependency-cycle") == [["a"], ["b"]]
    assert outcome.json["summary"]["waiting_on_loops"] == 2


def test_a_long_loop_names_every_member_and_folds_its_message(check):
    [finding] = check(own(*(node(f"n{n}", f"n{(n + 1) % 500}") for n in range(500)))[1]).findings()
    assert len(finding["items"]) == 500
    assert finding["message"].startswith("500 items wait for each other: n0 → n1 → ")
    assert finding["message"].endswith("n12 → … → n0")


@pytest.mark.parametrize("field", ["depend_on", "dependecies"])
def test_near_misses(field, check):
    assert check(own({"id": "a", field: None})[1]).items("near-miss") == [["a"]]


def test_near_misses_outside_nodes(check):
    plan = own(node("a"), node("b"), links=[], edges=[{"from": "a", "to": "b", "type": "depends_no"}])[1]
    assert check(plan).items("near-miss") == [[], ["a", "b"]]


def test_a_dependency_of_a_missing_item_is_a_dangling_link(check):
    edges = [{"from": "ghost", "to": "a"}, {"from": "x", "to": "y", "type": "mentions"}]
    assert check(own(node("a"), edges=edges)[1]).items("dangling-link") == [["a", "ghost"], ["x", "y"]]


def test_no_item_is_advised_to_link_to_itself(write, run):
    path = write(*own(node("cart", "carts"), node("till", parent="tills")))
    said = run("check", path).out + run("why", path, "cart").out
    assert said.count("is not in the plan") == 3 and "you mean" not in said
