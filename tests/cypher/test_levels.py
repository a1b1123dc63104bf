"""Levels that an edit leaves right are kept, and all others are worked out again."""

import random

import pytest

import plangraph
from plangraph.open_plan import open_plan
from plangraph.terminal import timings
from tests.campaigns import sampled
from tests.random_plans import graph_of, levels_of, random_plan

LEVELS = "MATCH (n:Plangraph:Item {plan: $plan}) RETURN n.id AS id, n._level AS level"


@pytest.mark.parametrize("seed", sampled(range(12), [1]))
@pytest.mark.slow
def test_after_one_link_at_a_time(seed, write, cypher, name):
    plan, chance = random_plan(seed, acyclic=True), random.Random(seed)
    for _ in range(15):
        plangraph.import_(write("plan.json", plan), name=name)
        assert {row["id"]: row["level"] for row in cypher(LEVELS)} == levels_of(graph_of(plan, "depends_on"))
        waiter, other = chance.choices(plan["nodes"], k=2)
        if chance.random() < 0.6:
            waiter["depends_on"] = waiter["depends_on"][1:]
        else:
            waiter["depends_on"] = sorted({*waiter["depends_on"], other["id"]})


def test_a_large_plan_that_is_mostly_in_order(write, cypher, name):
    chance = random.Random(1)
    nodes = [{"id": f"t{n}", "depends_on": [f"t{m}" for m in chance.sample(range(n), min(n, 2))]} for n in range(2100)]
    nodes[2000]["depends_on"].append("t2000")
    nodes[1900]["depends_on"].append("t1950")
    nodes[1950]["depends_on"].append("t1900")
    nodes.append(nodes.pop(500))
    with timings.recorded() as steps:
        plangraph.import_(write("plan.json", plan := {"nodes": nodes}), name=name)
    assert "common/steps/levels_in_order" in steps
    assert {row["id"]: row["level"] for row in cypher(LEVELS)} == levels_of(graph_of(plan, "depends_on"))


def test_a_large_plan_in_order_is_sorted_only_to_clear_a_cycle(write, cypher, name):
    def steps_of_import(*first_needs):
        nodes = [{"id": f"t{n}", "depends_on": [f"t{n - 1}"] if n else first_needs} for n in range(2100)]
        with timings.recorded() as steps:
            plangraph.import_(write("plan.json", {"nodes": nodes}), name=name)
        return steps

    marked = "MATCH (n:Item {plan: $plan}) RETURN count(n._loop) AS in_cycle, max(n._level) AS top"
    assert "common/steps/levels" not in steps_of_import()
    assert cypher(marked) == [{"in_cycle": 0, "top": 2099}]
    steps_of_import("t1")
    assert cypher(marked) == [{"in_cycle": 2, "top": None}]
    steps_of_import()
    assert cypher(marked) == [{"in_cycle": 0, "top": 2099}]


@pytest.mark.parametrize("level", ["0", "7", "-1", "1.0", "1.0 / 0", "'high'", "[1]", "9223372036854775807"])
def test_a_level_set_by_hand_hides_no_cycle(level, write, cypher, name):
    nodes = [{"id": "a"}, {"id": "b", "depends_on": ["a"]}, {"id": "c", "depends_on": ["b", "d"]}]
    plangraph.import_(write("plan.json", {"nodes": [*nodes, {"id": "d", "depends_on": ["c"]}]}), name=name)
    cypher(f"MATCH (n:Item {{plan: $plan}}) SET n._level = {level}", write=True)
    assert [finding.rule for finding in plangraph.check(name).findings] == ["dependency-cycle"]
    assert {row["id"]: repr(row["level"]) for row in cypher(LEVELS)} == {"a": "0", "b": "1", "c": "None", "d": "None"}


class TestOnAServerThatNobodyElseWritesTo:
    """Only there does an import know which items it has changed."""

    pytestmark = pytest.mark.slow

    @pytest.fixture
    def check(self, own_server, write, name):
        def check(command=plangraph.check, name=name, **items):
            """Each item is given as its fields, or as the ids that it waits for."""
            fields = {id: item if isinstance(item, dict) else {"depends_on": list(item)} for id, item in items.items()}
            path = write("plan.json", {"nodes": [{"id": id, **item} for id, item in fields.items()]})
            with timings.recorded() as steps:
                command(path, name=name)
            return steps

        # A property name that is new to the database looks like a write by hand.
        check(name=f"{name}-warm", a="b", b="a", c={"parent": "d"}, d={"parent": "c"}, e="f", f={"parent": "e"})
        check(name=f"{name}-warm", a="", b="a", c={"parent": "a", "depends_on": ["a"], "title": "C"})
        return check

    @pytest.fixture
    def values(self, name):
        def values(property):
            cypher = f"MATCH (n:Item {{plan: $name}}) RETURN n.{property} AS value ORDER BY n.id"
            return [row["value"] for row in plangraph.query(cypher, {"name": name})]

        return values

    def test_items_are_sorted_only_after_an_edit_that_moves_one(self, check, values):
        check(a="", b="a", c="b", d="c")
        assert "common/steps/levels" not in check(a="", b="a", c="ab", d="c")
        assert "common/steps/levels" in check(a="", b="a", c="a", d="c")
        assert values("_level") == [0, 1, 1, 2]

    @pytest.mark.parametrize(
        ("mark", "others"),
        [
            ("_hierarchy_loop", {"a": {"parent": "b"}, "b": {"parent": "c"}}),
            ("_deadlocks", {"a": "", "b": "a", "d": {"parent": "c", "depends_on": ["b"]}}),
        ],
    )
    def test_a_loop_leaves_no_mark_although_no_level_has_changed(self, check, values, mark, others):
        check(**others, c={"parent": "a"})
        assert any(values(mark))
        check(**others, c={})
        assert not any(values(mark))

    def test_an_edit_counts_although_no_step_ran_before_the_next(self, check, values):
        def store_only(path, name):
            with open_plan(path, name=name):
                pass

        check(a="", b="a", c="")
        check(store_only, a="", b="", c="")
        check(a="", b="", c={"title": "C"})
        assert values("_level") == [0, 0, 0]

    def test_a_link_made_by_hand_leaves_no_level_behind(self, check, values, name):
        check(a="", b="")
        link = "MATCH (a:Item {plan: $name, id: 'a'}), (b:Item {plan: $name, id: 'b'}) CREATE (b)-[:DEPENDS_ON]->(a)"
        plangraph.query(link, {"name": name}, write=True)
        plangraph.check(name)
        assert values("_level") == [0, 1]
        check(a="", b="")
        assert values("_level") == [0, 0]


def test_work_is_simulated_only_where_a_parent_has_a_dependency(write, database, name):
    def is_simulated(*needs):
        nodes = [{"id": "epic"}, {"id": "a", "parent": "epic"}, {"id": "b", "parent": "epic", "depends_on": needs}]
        with timings.recorded() as steps:
            plangraph.check(write("plan.json", {"nodes": nodes}), name=name)
        return "common/steps/schedule" in steps

    assert (is_simulated("a"), is_simulated("epic")) == (False, True)
