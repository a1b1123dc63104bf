import pytest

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
