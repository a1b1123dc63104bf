"""Levels that an edit leaves right are kept, and all others are worked out again."""

import random

import pytest

import plangraph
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


@pytest.mark.parametrize("level", ["0", "7", "-1", "1.0", "1.0 / 0", "'high'", "[1]", "9223372036854775807"])
def test_a_level_set_by_hand_hides_no_cycle(level, write, cypher, name):
    nodes = [{"id": "a"}, {"id": "b", "depends_on": ["a"]}, {"id": "c", "depends_on": ["b", "d"]}]
    plangraph.import_(write("plan.json", {"nodes": [*nodes, {"id": "d", "depends_on": ["c"]}]}), name=name)
    cypher(f"MATCH (n:Item {{plan: $plan}}) SET n._level = {level}", write=True)
    assert [finding.rule for finding in plangraph.check(name).findings] == ["dependency-cycle"]
    assert {row["id"]: repr(row["level"]) for row in cypher(LEVELS)} == {"a": "0", "b": "1", "c": "None", "d": "None"}


def test_work_is_simulated_only_where_a_parent_has_a_dependency(write, database, name):
    def is_simulated(*needs):
        nodes = [{"id": "epic"}, {"id": "a", "parent": "epic"}, {"id": "b", "parent": "epic", "depends_on": needs}]
        with timings.recorded() as steps:
            plangraph.check(write("plan.json", {"nodes": nodes}), name=name)
        return "common/steps/schedule" in steps

    assert (is_simulated("a"), is_simulated("epic")) == (False, True)
