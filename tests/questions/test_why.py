"""`why` names the root cause of each kind of fault, in each format that can have it."""

import json

import pytest

from tests.conftest import REPOSITORY


def own(*nodes, **rest):
    return "plan.json", {"nodes": list(nodes), **rest}


def node(id, *depends_on, **fields):
    return {"id": id, "depends_on": list(depends_on), **fields}


def tasks(*tasks):
    return "tasks.json", {"master": {"tasks": [{"status": "pending", "title": "Work", **task} for task in tasks]}}


def beads(*issues):
    return "issues.jsonl", "".join(json.dumps({"title": "Work", "status": "open", **i}) + "\n" for i in issues)


def issue(id, *links, **fields):
    dependencies = [{"issue_id": id, "depends_on_id": other, "type": type} for type, other in links]
    return {"id": id, "dependencies": dependencies, **fields}


def asked(status):
    return own(
        node("intent", type="Intent", contains=["change"]),
        node("change", "api", type="ChangeSpec"),
        node("api", type="API"),
        node("question", type="OpenQuestion", status=status, blocks=["api"]),
        edges=[{"from": "intent", "to": "change", "type": "contains"}],
        format="recursive",
    )


# The plan, the item, the cause, and the ids of the chain.
CASES = {
    "nothing": (own(node("a", "b"), node("b", status="done")), "a", "ready", ""),
    "finished": (own(node("a", "gone", status="done")), "a", "done", ""),
    "the longest chain": (own(node("a", "b", "c"), node("b"), node("c", "d"), node("d")), "a", "open-work", "c d"),
    "a parent's wait": (own(node("a", parent="p"), node("p", "b"), node("b")), "a", "open-work", "p b"),
    "a child": (own(node("a", "p"), node("p"), node("c", parent="p")), "a", "open-work", "p c"),
    "a fault before work": (own(node("a", "b", "c"), node("b"), node("c", "gone")), "a", "missing", "c gone"),
    "itself": (own(node("a", "a")), "a", "dependency-cycle", "a"),
    "its own cycle first": (own(node("a", "gone", "b"), node("b", "a")), "a", "dependency-cycle", "b a"),
    "parents in a ring": (own(node("a", parent="b"), node("b", parent="a")), "a", "hierarchy-cycle", "b a"),
    "behind a cycle": (
        tasks({"id": 1, "dependencies": [2]}, {"id": 2, "dependencies": [1]}, {"id": 3, "dependencies": [2]}),
        *("3", "dependency-cycle", "2 1 2"),
    ),
    "a cancelled task": (
        tasks({"id": 1, "status": "cancelled"}, {"id": 2, "dependencies": [1], "subtasks": [{"id": 1}]}),
        *("2.1", "cancelled", "2 1"),
    ),
    "an epic that waits for its child": (
        beads(issue("x-e", ("blocks", "x-c")), issue("x-c", ("parent-child", "x-e"))),
        *("x-e", "deadlock", "x-c x-e"),
    ),
    "a tombstone": (beads(issue("x-a", ("blocks", "x-b")), issue("x-b", status="tombstone")), "x-a", "deleted", "x-b"),
    "another project": (beads(issue("x-a", ("blocks", "external:mail:send"))), "x-a", "external", "external:mail:send"),
    "an open question": (asked("Open"), "intent", "open-question", "change api question"),
    "an answered question": (asked("Resolved"), "intent", "not-work", "change api"),
}


@pytest.mark.parametrize(("plan", "item", "cause", "chain"), CASES.values(), ids=CASES)
def test_the_root_cause(plan, item, cause, chain, run, write, name):
    answer = run("why", write(*plan), item, "--name", name, "--output", "json").json
    assert (answer["cause"], [step["id"] for step in answer["chain"]]) == (cause, chain.split())
    text = run("why", name, item)
    assert text.status == 0 and ("Root cause:" in text.out) == bool(chain)


def test_the_text_goes_through_the_hierarchy_to_the_place_to_mend(run, name, monkeypatch):
    monkeypatch.chdir(REPOSITORY / "examples" / "launch")
    assert run("why", "live", "--name", name).out.splitlines() == [
        "live  Go live",
        "  waits for  aftercare  Aftercare",
        "  contains   ledger     Ledger",
        "  waits for  invoices   Invoices",
        "  waits for  refunds    Refunds",
        "  waits for  ledger     Ledger",
        "live also waits for checkout, catalogue.",
        "",
        "Root cause: a dependency cycle of 3 items, ledger → invoices → refunds → ledger  plan.yaml:17",
        "  → Remove one dependency of the loop.",
    ]


def test_a_long_chain_is_folded_in_text_and_whole_in_json(run, write, name):
    path = write(*own(*(node(f"n{number}", f"n{number + 1}") for number in range(100)), node("n100")))
    assert len(run("why", path, "n0", "--name", name, "--output", "json").json["chain"]) == 100
    assert "… 76 more steps" in run("why", name, "n0").out


def test_a_misspelt_id_gets_a_suggestion(run, write, name):
    path = write(*own(node("checkout", "paymnet"), node("payment"), node("001-shop/T005")))
    assert "Did you mean payment?" in run("why", path, "checkout", "--name", name).out
    outcome = run("why", name, "chekout")
    assert outcome.status == 2 and "did you mean 'checkout'?" in outcome.err
    assert "did you mean '001-shop/T005'?" in run("why", name, "T005").err


def test_the_other_prerequisites_are_in_the_order_of_their_ids(run, write, name):
    nodes = [{"id": id} for id in ("a", "dd", "c", "e", "b")]
    path = write("plan.json", {"nodes": [*nodes, {"id": "x", "depends_on": ["a", "c", "dd", "b", "e"]}]})
    assert "x also waits for b, c, e, dd." in run("why", path, "x", "--name", name).out
