"""No query walks every path, or reads a whole plan again for each row. Neo4j's own plan for it is the evidence."""

import os
import re
from contextlib import nullcontext
from unittest.mock import patch

import pytest

import plangraph
from plangraph.registry import all_formats
from plangraph.settings import Settings
from plangraph.store import queries
from plangraph.store.schema import open_store
from tests.database import local_server
from tests.examples import PLANS

pytestmark = pytest.mark.slow

UNBOUNDED = re.compile(r"\*\d*(\.\.)?\]|\)[+*]\(|\]->[+*]|\]-[+*]|\{\d*,\}")
# A total for the whole plan, or LIMIT 1.
ONE_ROW = r"EagerAggregation ([^,]*\bplan\b[^,]*, )*(count|collect|sum|min|max)\(|Top .* LIMIT 1$|Limit 1$"
STATEMENTS = {
    f"{path.relative_to(queries.CYPHER).as_posix()}:{number}": re.sub(r"(?m)^\s*//.*", "", statement)
    for path in sorted(queries.CYPHER.rglob("*.cypher"))
    for number, statement in enumerate(queries.parse(path, path.read_text(encoding="utf-8")).statements, 1)
    if not re.search("CREATE (INDEX|CONSTRAINT)", statement)
}
SETTINGS = {key: value for format in all_formats().values() for key, value in Settings().of(format).items()}


@pytest.fixture(scope="module", params=["sampled", "new"])
def explain(request, database_variables):
    """Neo4j's plan for a query, with the misleading statistics of a first import.

    The sampled ones say that plans are tiny. A new store's, which last ten seconds, say that the indexes are.
    """
    prefix, is_new = f"explained-{os.getpid()}-", request.param == "new"  # two runs can share a server
    new_server = local_server({"db.index_sampling.background_enabled": "false"})
    with new_server if is_new else nullcontext(database_variables) as variables, patch.dict(os.environ, variables):
        for number, path in enumerate(PLANS.values()):
            plangraph.check(path, name=f"{prefix}{number}")
        pad = f"UNWIND range(1, 20000) AS n CREATE (:Plangraph {{plan: '{prefix}as-' + n, key: 'plan'}})"
        for cypher in (pad, "CALL db.clearQueryCaches()" if is_new else "CALL db.prepareForReplanning()"):
            plangraph.query(cypher, write=True)
        with open_store() as store:
            parameters = SETTINGS | {"plan": "", "inherits": True}
            yield lambda cypher: store.writing(lambda tx: tx.result(f"EXPLAIN {cypher}", parameters).consume().plan)
        plangraph.query(f"MATCH (n:Plangraph) WHERE n.plan STARTS WITH '{prefix}' DETACH DELETE n", write=True)


def operator(step):
    return step["operatorType"].partition("@")[0]


def steps(step):
    yield step
    for child in step.get("children", ()):
        yield from steps(child)


def searches(plan):
    return {operator(step) for step in steps(plan) if re.match("VarLength|Repeat|.*Shortest", operator(step))}


def is_linear(search):
    """A search for a shortest path is linear only between two given nodes."""
    return "Pruning,BFS" in search or ("Shortest" in search and "(All" not in search)


def reads_many_nodes(step):
    return bool(re.search("Scan|IndexSeek", operator(step))) and " key = " not in step["args"].get("Details", "")


def has_many_rows(step):
    """Whether the number of rows can grow with the plan. A list of settings does not."""
    details = step["args"].get("Details", "")
    if re.match(ONE_ROW, f"{operator(step)} {details}"):
        return False
    if reads_many_nodes(step) or (operator(step) == "Unwind" and not re.match(r"(keys\()?\$(?!rows)|\[", details)):
        return True
    children = step.get("children", [])
    return any(map(has_many_rows, children[:1] if re.search("Semi|RollUp|Foreach", operator(step)) else children))


def repeated_reads(plan):
    """The reads of many nodes that stand in the inner half of a loop over many rows."""
    return [
        f"{operator(inner)} {inner['args'].get('Details')}"
        for step in steps(plan)
        if re.search("Apply|CartesianProduct|Foreach|Repeat", operator(step)) and len(step.get("children", ())) == 2
        if has_many_rows(step["children"][0])
        for inner in steps(step["children"][1])
        if reads_many_nodes(inner)
    ]


@pytest.mark.parametrize("name", STATEMENTS)
def test_the_work_is_linear(name, explain):
    plan = explain(STATEMENTS[name])
    assert repeated_reads(plan) == []
    if UNBOUNDED.search(STATEMENTS[name]):
        assert searches(plan) and all(map(is_linear, searches(plan))), searches(plan)


def test_a_walk_of_all_paths_would_be_seen(explain):
    walk = "MATCH path = (n:Plangraph {plan: $plan})-[:DEPENDS_ON*]->(n) RETURN path"
    assert UNBOUNDED.search(walk) and not all(map(is_linear, searches(explain(walk))))


def test_a_comparison_of_every_pair_would_be_seen(explain):
    pairs = "MATCH (n:Plangraph {plan: $plan}) RETURN COUNT { (m:Plangraph {plan: $plan}) WHERE m.line < n.line }"
    assert repeated_reads(explain(pairs))
