"""An unchanged plan is not stored again, so a fact that a step overwrites would stay wrong."""

import re

import pytest

from plangraph.files.source import Source
from plangraph.open_plan.plan import graph_of
from plangraph.registry.detection import read_plan
from plangraph.settings import load_settings
from plangraph.store import queries
from tests.examples import PLANS

CLAUSE = re.compile(r"\b(?:SET|REMOVE)\b(.*?)(?=\b(?:WITH|RETURN|MATCH|CALL|UNWIND|FOREACH)\b|;|$)", re.DOTALL)
TARGET = re.compile(r"(?:^|,|\bSET|\bREMOVE)\s*(?!plan\.)\w+\.(\w+)\s*(?==[^~]|,|$|\)|\}|SET|REMOVE)")


def written_by(text):
    clauses = (re.sub(r"\[[^][]*\]|\([^()]*\)", "", clause) for clause in CLAUSE.findall(re.sub("//.*", "", text)))
    return {name for clause in clauses for name in TARGET.findall(clause.strip())}


@pytest.mark.parametrize("example", PLANS)
def test_no_step_writes_what_a_reader_has_set(example):
    assert written_by("MATCH (n) SET n._a = n._b, n._c = 1 REMOVE n._d, n._e RETURN n._f") == {"_a", "_c", "_d", "_e"}
    source = Source(PLANS[example])
    plan = read_plan(source, None, load_settings(source.root, {}).of)
    graph = graph_of(plan, "any")
    facts = {name for node in graph.nodes.values() for name in graph.properties(node)}
    steps = (step for folder in ("common", plan.format) for step in queries.in_folder(f"{folder}/steps"))
    assert {step.name: both for step in steps if (both := written_by(step.text) & facts)} == {}
