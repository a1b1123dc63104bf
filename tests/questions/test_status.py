"""`status`: where a plan stands, on one screen."""

from collections import Counter

import plangraph


def test_progress_blockers_and_findings(run, write, name, cypher):
    nodes = [
        {"id": "epic", "title": "An epic"},
        {"id": "done", "parent": "epic", "status": "done"},
        {"id": "busy", "parent": "epic", "status": "doing", "est_h": 2},
        {"id": "next", "parent": "epic", "depends_on": ["busy"], "est_h": 3},
        {"id": "free"},
        {"id": "later", "status": "deferred"},
        {"id": "held", "depends_on": ["later"]},
        {"id": "gone", "status": "cancelled"},
        {"id": "a", "depends_on": ["b", "absent"]},
        {"id": "b", "depends_on": ["a"]},
        *({"id": id, "depends_on": ["b"]} for id in "cd"),
    ]
    answer = run("status", write("plan.json", {"nodes": nodes}), "--name", name, "--output", "json").json
    assert answer["work"] == {"stuck": 5} | dict.fromkeys(
        ["done", "ready", "in_progress", "waiting", "parked", "dropped"], 1
    )
    [epic] = (top for top in answer["progress"] if top["is_parent"])
    assert +Counter(epic["work"]) == {"done": 1, "in_progress": 1, "waiting": 1}
    assert [(blocker["id"], blocker["cause"], blocker["unblocks"]) for blocker in answer["blockers"]] == [
        ("absent", "missing", 4),
        ("a", "dependency-cycle", 3),
        ("busy", "open-work", 2),
    ]
    assert ([work["id"] for work in answer["critical_path"]], answer["hours"]) == (["busy", "next"], 5)
    assert (answer["verdict"], answer["findings"]["error"]) == ("fail", 2)

    outcome = run("status", name)
    assert outcome.status == 0 and "1 of 10 items done, not counting 1 dropped" in outcome.out
    assert "Critical path  2 items, 5 h: busy → next\nCheck  failed: 2 errors" in outcome.out
    links = cypher("MATCH (:Plangraph:Item {plan: $plan})-[link]->() RETURN DISTINCT type(link) AS type ORDER BY type")
    assert [link["type"] for link in links] == ["CONTAINS", "DEPENDS_ON"]


def test_many_parents_fit_on_one_screen(run, write, name):
    nodes = [{"id": f"epic{n}", "title": "Long\x1b[2J " * 20} for n in range(40)]
    nodes += [
        {
            "id": f"task{n}",
            "parent": f"epic{n}",
            "depends_on": [f"task{n - 1}"][:n],
            "status": "open" if n > 9 else "done",
        }
        for n in range(40)
    ]
    for epic in nodes[:10]:
        epic["status"] = "done"
    text = run("status", write("plan.json", {"nodes": nodes}), "--name", name).out
    assert len(text.splitlines()) <= 24 and "\x1b" not in text
    assert "(24 more open parents)" in text and "(10 finished parents)" in text and "task12 → … → task37" in text
    assert len(plangraph.status(name).progress) == 40


def test_a_blocker_that_ready_leaves_out_is_not_said_to_start(run, write, name):
    tasks = [{"id": 1, "status": "todo", "dependencies": []}, {"id": 2, "status": "pending", "dependencies": [1]}]
    text = run("status", write(".taskmaster/tasks/tasks.json", {"master": {"tasks": tasks}}), "--name", name).out
    assert "not offered in its status" in text and "can start now" not in text
