"""`When:` only saves time: without it, every built-in rule finds the same."""

import pytest

import plangraph
from plangraph.store import queries
from plangraph.store.queries import Query
from plangraph.store.schema import open_store
from tests.examples import PLANS
from tests.formats.architecture.projects import PRD, adr, block, project, risk, table
from tests.formats.satelle.documents import half


def architecture_with_every_fault(write):
    """But a precondition fails, so none of them is reported."""
    layers = ["{id: a, paths: [a.py], may_import: []}", "{id: b, paths: [b.py], may_import: []}"]
    text = block(components=["{id: web, calls: [typo]}", "{kind: client}"], layers=layers)
    text += table("UP-003 | violates | No way back.", "UP-099 | satisfies | Yes.")
    text += "\n\nLater:\n\n| UP-004 | satisfies | Yes. |\n"
    adrs = [adr(1, body=risk("UP-002")), adr(2, status="Odd", supersedes="ADR-0003"), adr(3)]
    write("imports.json", {"edges": [{"from": "a.py", "to": "b.py"}, {"from": "b.py", "to": "a.py"}]})
    write("plangraph.toml", '[architecture]\nimport_graph = "imports.json"')
    folder = project(write, text, without=["UP-001", "UP-002"], adrs=adrs)
    write(PRD, "Testability Score: 10")
    return folder


def recursive_without_ui(write):
    write("plangraph.toml", "[recursive.ui_expansion]\nenabled = false")
    screen = {"type": "Screen", "stmt": "Run the nightly job.", "route": "/loans", "layout": "form"}
    return write("plan.json", {"nodes": [{"id": f"screen:{number}"} | screen for number in range(5)]})


def satelle(**halves):
    def plan(write):
        files = [write(f".satelle/workflows/{name}.toml", half(name, *tables)) for name, tables in halves.items()]
        return files[0].parents[2]

    return plan


CATEGORY = '["*"]\nobligations = ["coded"]\nrecover = { step = "coding", from = ["done"] }'
GATE = '[[gate]]\nskill = "satelle-step-summary"\non = ["parked"]'
# Each has something that a skipped rule could mistake for a fault.
SKIPPING = {
    "failed precondition": ("architecture", architecture_with_every_fault),
    "bare description": ("architecture", project),
    "one intent": ("recursive", lambda write: write("plan.json", {"nodes": [{"id": "intent:lend", "type": "Intent"}]})),
    "no UI": ("recursive", recursive_without_ui),
    "only done.toml": ("satelle", satelle(done=[CATEGORY])),
    "only step.toml": ("satelle", satelle(step=[GATE])),
    "no category": ("satelle", satelle(done=[], step=[GATE])),
}


@pytest.fixture
def compare(database, name, monkeypatch):
    def compare(path, format=None):
        usual = plangraph.check(path, name=name, format=format)
        with monkeypatch.context() as patch:
            patch.setattr(Query, "when", [])
            thorough = plangraph.check(name)
        assert (thorough.findings, thorough.summary) == (usual.findings, usual.summary)

    return compare


@pytest.mark.parametrize("example", PLANS)
@pytest.mark.slow
def test_on_the_examples(example, compare):
    compare(PLANS[example])


@pytest.mark.parametrize(("format", "plan"), SKIPPING.values(), ids=SKIPPING)
@pytest.mark.slow
def test_where_rules_are_skipped(format, plan, write, compare):
    compare(plan(write), format)


def test_a_failed_precondition_hides_every_other_rule(write, check, compare):
    folder = architecture_with_every_fault(write)
    assert [finding["rule"] for finding in check(folder).findings()] == ["failed-precondition"]
    write(PRD, "Testability Score: 60")
    compare(folder)
    own = {rule.id for rule in plangraph.rules(format="architecture") if rule.family == "architecture"}
    others = own - {"failed-precondition"}
    assert {finding["rule"] for finding in check(folder).findings()} == others


@pytest.mark.slow
def test_a_steps_columns_are_those_that_neo4j_names(database):
    steps = list(map(queries.load, queries.steps().values()))
    with open_store() as store:
        named = store.writing(lambda tx: [tx.result(f"EXPLAIN {step.statements[-1]}", {}).keys() for step in steps])
    assert [step.columns for step in steps] == list(map(list, named))
