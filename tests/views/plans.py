"""Plans for the tests of views."""

from tests.examples import EXAMPLES

LAUNCH = EXAMPLES / "launch"


def large_plan():
    """Twelve epics of 25 tasks. Eight are done, e8 is under way, e9 waits for it, e10 is stuck and e11 is dropped."""
    nodes = []
    for epic in range(12):
        status = "done" if epic < 8 else "cancelled" if epic == 11 else "open"
        nodes.append({"id": f"e{epic}", "title": f"Move region {epic}", "status": status})
        for task in range(25):
            nodes.append({"id": f"e{epic}.{task}", "title": "Copy a table", "status": status, "parent": f"e{epic}"})
    by_id = {node["id"]: node for node in nodes}
    by_id["e8.0"]["status"], by_id["e8.1"]["status"] = "done", "in_progress"
    by_id["e9"]["depends_on"] = ["e7", "e8"]
    by_id["e10.0"]["depends_on"] = ["firewall"]
    return {"nodes": nodes}


def dense(count):
    """Each item waits for all that come before it."""
    return {"nodes": [{"id": f"n{n}", "depends_on": [f"n{m}" for m in range(n)]} for n in range(count)]}


def chain(*, is_mended):
    """a, b and c in a row. Until it is mended, a also waits for c; afterwards it is done."""
    first = {"status": "done"} if is_mended else {"depends_on": ["c"]}
    return {"nodes": [{"id": "a", **first}, {"id": "b", "depends_on": ["a"]}, {"id": "c", "depends_on": ["b"]}]}
