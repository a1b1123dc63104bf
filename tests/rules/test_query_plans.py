"""No query walks every path. Neo4j's own plan for it is the evidence."""

import re

import pytest

from plangraph import queries
from plangraph.formats import all_formats
from plangraph.store.schema import open_store

UNBOUNDED = re.compile(r"\*\d*(\.\.)?\]|\)[+*]\(|\]->[+*]|\]-[+*]|\{\d*,\}")
SEARCHES = {
    f"{path.relative_to(queries.CYPHER).as_posix()}:{number}": statement
    for path in sorted(queries.CYPHER.rglob("*.cypher"))
    for number, statement in enumerate(queries.parse(path, path.read_text(encoding="utf-8")).statements, 1)
    if UNBOUNDED.search(re.sub(r"//.*", "", statement))
}


def operators(step):
    yield step["operatorType"].partition("@")[0]
    for child in step.get("children", ()):
        yield from operators(child)


def searches_in(cypher):
    settings = {key: value for format in all_formats().values() for key, value in format.settings.items()}
    with open_store(prepare=True) as store:
        plan = store.writing(lambda tx: tx.result(f"EXPLAIN {cypher}", settings | {"plan": ""}).consume().plan)
    return {operator for operator in operators(plan) if re.match("VarLength|Repeat|.*Shortest", operator)}


def is_linear(operator):
    return "Pruning,BFS" in operator or "Shortest" in operator


@pytest.mark.parametrize("name", SEARCHES)
def test_each_search_is_breadth_first(name, database):
    found = searches_in(SEARCHES[name])
    assert found and all(map(is_linear, found)), found


def test_a_walk_of_all_paths_would_be_seen(database):
    walk = "MATCH path = (n:Plangraph {plan: $plan})-[:DEPENDS_ON*]->(n) RETURN path"
    assert UNBOUNDED.search(walk) and not all(map(is_linear, searches_in(walk)))
