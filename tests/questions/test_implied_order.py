"""The order that a format implies, given here directly, as a reader would."""

import random
from itertools import pairwise
from pathlib import Path

import networkx as nx
import pytest

import plangraph
from plangraph.model.plan import CONTAINS, DEPENDS_ON, Item, Link, Plan, Readiness, Ref
from plangraph.store.building import build_graph
from plangraph.store.implied_order import Barrier, implied_links
from plangraph.store.loading import load
from plangraph.store.memo import Memo
from plangraph.store.schema import open_store


def plan_of(stages, *, done="", optional="", depends_on=(), contains=(), others=""):
    """In `"a bc d"`, b and c follow a, and d follows both."""
    groups = stages.split() if isinstance(stages, str) else stages
    plan = Plan("plangraph", Path("<stdin>"), Path.cwd())
    for line, id in enumerate([*(id for group in groups for id in group), *others], 1):
        state = "done" if id in done else "open"
        plan.add(Item(id, "Task", "plan.md", line, state=state, readiness=Readiness(is_optional=id in optional)))
    for earlier, later in pairwise(groups):
        plan.follows([*map(Ref, later)], [*map(Ref, earlier)])
    for kind, pairs in (DEPENDS_ON, depends_on), (CONTAINS, contains):
        for source, target in pairs:
            plan.link(Link(Ref(source), kind, Ref(target), kind.lower(), "plan.md", 1))
    return plan


@pytest.fixture
def store(database, name):
    def store(stages, **rest):
        with open_store(prepare=True) as opened, opened.locked(name):
            return load(opened, name, build_graph(plan_of(stages, **rest), name, (), ()), Memo())[0]

    return store


@pytest.mark.parametrize(
    ("stages", "rest", "waves"),
    [
        ("ab cd e", {}, "ab cd e"),
        ("ab cd e f", {"done": "cde"}, "ab f"),
        ("a b c d e", {"depends_on": ["bd"]}, "a d b c e"),
        ("a b c", {"optional": "b"}, "a bc"),
        ("p z", {"others": "xy", "contains": ["px", "py"], "optional": "y", "done": "x"}, "py z"),
        ("p z", {"others": "xy", "contains": ["px", "py"], "optional": "y", "depends_on": ["yz"]}, "x z y"),
        ("a b a c", {}, "a b c"),
    ],
)
def test_the_waves(stages, rest, waves, store, name):
    store(stages, **rest)
    order = plangraph.order(name)
    assert " ".join("".join(work.id for work in wave) for wave in order.waves) == waves
    assert (len(order.critical_path), order.unordered) == (len(order.waves), ())
    assert "".join(work.id for work in plangraph.ready(name)) == waves.split()[0]


def test_why_tells_a_place_from_a_dependency(store, name, run):
    store("ab cd e f", depends_on=["fe"])
    why = plangraph.why(name, "f")
    assert [(step.link, step.id) for step in why.chain] == [("waits_for", "e"), ("follows", "c"), ("follows", "a")]
    assert why.cause == "open-work" and "by its place in the plan" in run("why", name, "f").out


def test_it_is_no_part_of_a_cycle_nor_of_a_revision(store, name):
    assert store("a b c d", depends_on=["ac", "ca"]).links == 2
    assert plangraph.why(name, "d").loop in (("a", "c"), ("c", "a"))
    assert [finding.items for finding in plangraph.check(name, select=["dep*", "deadlock"]).findings] == [("a", "c")]
    assert store("ac bd", depends_on=["ac", "ca"]).revision == store("d b ac", depends_on=["ac", "ca"]).revision == 1
    assert [work.id for work in plangraph.ready(name)] == ["d"]


def test_large_waves_need_few_links():
    waves = [[f"{wave}.{task}" for task in range(1000)] for wave in range(3)]
    assert len(list(implied_links(plan_of(waves, done=(), optional=())))) == 4000


@pytest.mark.parametrize("seed", range(3))
def test_no_dependency_can_make_it_stall(seed):
    chance = random.Random(seed)
    for _ in range(100):
        ids = chance.sample("abcdefghijkl", 12)
        cuts = sorted(chance.sample(range(1, 12), chance.randint(1, 11)))
        stages = [ids[start:end] for start, end in pairwise([0, *cuts, 12])]
        depends_on = [sorted(chance.sample(ids, 2)) for _ in range(chance.randint(0, 8))]
        done = chance.sample(ids, 3)
        links = implied_links(plan_of(stages, done=done, optional=chance.sample(ids, 2), depends_on=depends_on))
        graph = nx.DiGraph([tuple(end if isinstance(end, Barrier) else ids[end] for end in link) for link in links])
        graph.add_edges_from(pair for pair in depends_on if not set(pair) & set(done))
        assert nx.is_directed_acyclic_graph(graph)
