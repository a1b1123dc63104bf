"""A stored plan, and its stored findings, after the settings have changed."""

import shutil

import pytest

from tests.examples import EXAMPLES

LOOP = {"nodes": [{"id": "a", "depends_on": ["a"]}, {"id": "b", "depends_on": ["a"]}]}
RULE = """// Every item.
//
// Severity: warning
// Recommendation: None.
MATCH (n:Plangraph:Item {{plan: $plan, id: '{}'}}) RETURN n.key AS key, [n] AS about, n.id AS message
"""


@pytest.fixture
def architecture(tmp_path, check):
    folder = shutil.copytree(EXAMPLES / "architecture", tmp_path / "design")
    assert check(folder).status == 0
    return folder


@pytest.mark.slow
def test_an_option_that_names_a_file_needs_the_path(architecture, run, name):
    outcome = run("check", name, "--import-graph", architecture / "import-graph.json")
    assert outcome.status == 2 and "--import-graph is read together with the plan's files" in outcome.err


@pytest.mark.slow
def test_a_stored_plan_says_that_it_was_read_with_other_settings(architecture, run, name):
    assert "notices" not in run("check", name, "--output", "json").json
    (architecture / "plangraph.toml").write_text('[architecture]\nimport_graph = "import-graph.json"')
    [notice] = run("check", name, "--output", "json").json["notices"]
    assert notice["kind"] == "other-settings" and "'import_graph'" in notice["message"]
    assert run("check", name, "--assume", "done:any").status == 2


def test_an_assumption_keeps_the_settings_of_a_linked_plan(check, run, write, name, tmp_path):
    settings = write("project/plangraph.toml", '[severity]\norphan = "error"')
    plan = write("elsewhere/plan.json", {"nodes": [{"id": "a"}, {"id": "b", "depends_on": ["a"]}, {"id": "c"}]})
    (link := settings.with_name("plan.json")).symlink_to(plan)
    assert check(link).status == 1
    assert run("check", name, "--assume", "done:a").status == 1


def test_findings_follow_the_settings_and_the_projects_rules(check, run, write, cypher, name, tmp_path):
    def found():
        return run("findings", tmp_path / "plan.json", "--name", name, "--output", "json").json

    write("rules/each.cypher", RULE.format("a"))
    write("plangraph.toml", 'rule_paths = ["rules"]\nselect = ["each"]')
    assert check(LOOP).status == 0
    write("plangraph.toml", 'rule_paths = ["rules"]')
    assert [finding["severity"] for finding in found()] == ["error", "warning"]
    write("rules/each.cypher", RULE.format("b"))
    assert found()[1]["message"] == "b"
    cypher("MATCH (f:Plangraph:Finding {plan: $plan}) DETACH DELETE f", write=True)
    assert len(found()) == 2


@pytest.mark.parametrize("rule", ["dependency-cycle", "no-such-rule"])
def test_findings_by_name_say_that_the_settings_have_changed(rule, check, run, write, cypher, name):
    check(write("plan.json", LOOP))
    assert "out of date" not in (same := run("findings", name)).out + same.err
    write("plangraph.toml", f'[severity]\n{rule} = "info"')
    assert "out of date" in (changed := run("findings", name)).out + changed.err
    cypher("MATCH (n:Plangraph:Item {plan: $plan}) SET n.note = 'by hand'", write=True)
    assert "out of date" in (changed := run("findings", name)).out + changed.err


def test_the_advice_for_a_file_that_became_a_link_keeps_the_name(check, run, write, name):
    check(path := write("plan.json", {"nodes": [{"id": "a"}]}))
    path.unlink()
    path.symlink_to(write("other.json", LOOP))
    [notice] = run("check", name, "--output", "json").json["notices"]
    assert f"plan.json with --name {name} to import it" in notice["message"]
