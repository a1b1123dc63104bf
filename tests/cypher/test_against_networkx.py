"""The Cypher for levels, cycles and deadlocks gives what networkx gives."""

from itertools import pairwise

import networkx as nx
import pytest

import plangraph
from tests.campaigns import sampled
from tests.random_plans import graph_of, levels_of, loops_of, random_plan, schedule_of

SEEDS = range(60)
SAMPLE = SEEDS[:8]


def members(report, rule):
    return sorted(sorted(finding.items) for finding in report.findings if finding.rule == rule)


def deadlocks_of(plan):
    return [{id for id, _ in events} for events in loops_of(schedule_of(plan))]


@pytest.mark.parametrize("seed", sampled(SEEDS, SAMPLE))
@pytest.mark.slow
def test_random_plan(seed, write, cypher, name):
    # Another plan goes first, so that what it left in the graph would show.
    plangraph.import_(write("plan.json", random_plan(seed + 1000)), name=name)
    plan = random_plan(seed)
    report = plangraph.check(write("plan.json", plan), name=name)

    dependencies = graph_of(plan, "depends_on")
    assert members(report, "dependency-cycle") == sorted(map(sorted, loops_of(dependencies)))
    assert members(report, "hierarchy-cycle") == sorted(map(sorted, loops_of(graph_of(plan, "parent"))))
    assert members(report, "deadlock") == sorted(map(sorted, deadlocks_of(plan)))
    rows = cypher("MATCH (n:Plangraph:Item {plan: $plan}) RETURN n.id AS id, n._level AS level")
    assert {row["id"]: row["level"] for row in rows} == levels_of(dependencies)

    for finding in report.findings:
        if finding.rule == "dependency-cycle":
            assert all(dependencies.has_edge(a["id"], b["id"]) for a, b in pairwise(finding.details["loop"]))
            assert finding.details["steps"] == min(map(len, nx.simple_cycles(dependencies.subgraph(finding.items))))


def test_the_seeds_hold_every_kind_of_loop():
    plans = [random_plan(seed) for seed in SEEDS]
    assert sum(bool(loops_of(graph_of(plan, "depends_on"))) for plan in plans) >= 10
    assert sum(bool(loops_of(graph_of(plan, "parent"))) for plan in plans) >= 5
    assert sum(bool(deadlocks_of(plan)) for plan in plans) >= 10
