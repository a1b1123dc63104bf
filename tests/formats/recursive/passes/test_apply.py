import json
import shutil

import pytest

from tests.files.killing import on_disk
from tests.formats.recursive.passes.plans import add, link, ndjson, node, patch


@pytest.fixture
def plan(plan):
    nodes = [
        node("intent", "Intent"),
        *(node(id, "ChangeSpec") for id in "abc"),
        node("screen", "Screen", route="/loans/:id", user_facing=True),
        node("screen:stats", "Screen", stmt="Metrics of the queue."),
    ]
    return plan.write(nodes, [("a", "b", "depends_on")])


@pytest.fixture
def revision(cypher):
    return lambda: cypher("MATCH (plan:Plangraph:Plan {plan: $plan}) RETURN plan.revision AS number")[0]["number"]


def test_a_pass_is_one_revision_with_the_next_version(plan, revision, cypher):
    before, deltas = on_disk(plan.path), [add("cap", "Capability"), link("cap", "intent"), patch("c", owner="QA")]
    outcome = plan.apply(deltas)
    assert [*outcome.json][:7] == [
        "plan_version",
        "deltas",
        "task_order",
        "top_gaps",
        "changed_nodes",
        "manifest",
        "proofs",
    ]
    assert (outcome.json["plan_version"], outcome.json["deltas"]) == ("v2", deltas)
    assert outcome.json["changed_nodes"] == plan.manifest["hotset"]["changed"] == ["c", "cap", "intent"]
    assert outcome.json["manifest"]["stats"] == plan.manifest["stats"] and plan.manifest["stats"]["nodes"] == 7
    assert revision() == 2 and cypher("MATCH (n:Item {plan: $plan, id: 'c'}) RETURN n.owner AS o") == [{"o": "QA"}]
    changed = {file for file, content in on_disk(plan.path).items() if before.get(file) != content}
    assert changed == {"manifest.json", "edges.ndjson", "nodes/Capability/cap.json", "nodes/ChangeSpec/003.json"}
    assert "- error missing-child: intent has no Capability" in outcome.err
    assert "+ error missing-child: cap has no Scenario:happy" in outcome.err
    stored = cypher("MATCH (f:Finding {plan: $plan, status: 'open'}) RETURN f.id AS id ORDER BY id")
    assert [row["id"] for row in stored] == sorted(finding["id"] for finding in plan.check().findings())
    assert revision() == 2 and plan.check().findings("manifest-count") == []


@pytest.mark.slow
def test_a_pass_applied_twice_changes_nothing(plan, revision):
    deltas = [{"prior_plan_version": "v1"}, add("x", "Risk"), patch("x", owner="QA"), {"op": "delete_node", "id": "c"}]
    output = plan.apply(deltas).out
    after = on_disk(plan.path)
    for again in deltas, output:
        outcome = plan.apply(again)
        assert "applied already" in outcome.err and (outcome.json["plan_version"], outcome.json["deltas"]) == ("v2", [])
    assert on_disk(plan.path) == after and revision() == 2


@pytest.mark.slow
def test_the_same_pass_counts_again_once_the_plan_has_changed(plan):
    plan.apply([patch("c", owner="QA")])
    (plan.path / "nodes/ChangeSpec/003.json").write_text(json.dumps(node("c", "ChangeSpec")))
    assert plan.apply([patch("c", owner="QA")]).json["plan_version"] == "v3"


@pytest.mark.parametrize(
    ("deltas", "arguments", "cause"),
    [
        ([add("x", "Risk"), patch("nothing", a=1)], [], "standard input:2: there is no node nothing"),
        ([{"prior_plan_version": "v0", "deltas": [add("x", "Risk")]}], [], "it follows v0, and the plan is at v1"),
        ([add("x", "Risk")], ["--prior-plan-version", "v7", "--force"], "the pass is stale"),
        (
            [{"knobs": {"budgets": {"pass_kb": "big"}}, "deltas": []}],
            [],
            "'knobs.budgets.pass_kb' must be a number",
        ),
    ],
)
def test_a_bad_pass_changes_nothing(plan, deltas, arguments, cause):
    before = on_disk(plan.path)
    outcome = plan.try_to_apply(deltas, *arguments)
    assert (outcome.status, outcome.out, on_disk(plan.path)) == (2, "", before) and cause in outcome.err


@pytest.mark.parametrize(
    ("deltas", "cause"),
    [
        ([link("b", "a", "depends_on")], "dependency-cycle"),
        ([link("a", "c", "blocks"), link("c", "a", "blocks")], "blocking-cycle"),
        ([link("a", "c", "contains"), link("c", "a", "contains")], "hierarchy-cycle"),
        ([add("a", "Risk")], "duplicate-id"),
        ([add("twin", "Screen", route="/loans/{loan}")], "duplicate-route"),
        ([patch("c", depends_on=["nothing"])], "unresolved-dependency"),
        ([link("c", "nothing")], "dangling-link"),
        ([{"op": "promote_status", "id": "intent", "to": "Ready"}], "unearned-ready"),
        ([{"op": "delete_node", "id": "screen:stats"}], "screen:stats is deleted, and could be salvaged"),
    ],
)
@pytest.mark.slow
def test_harm_needs_force(plan, revision, deltas, cause):
    before = on_disk(plan.path)
    refused = plan.try_to_apply(deltas)
    assert (refused.status, refused.out, on_disk(plan.path), revision()) == (1, "", before, 1)
    assert f"refused: {cause}" in refused.err
    assert f"forced: {cause}" in plan.apply(deltas, "--force").err and revision() == 2


def test_old_harm_may_stay_or_shrink_but_not_grow(plan):
    loop = [link("b", "a", "depends_on"), link("b", "c", "depends_on"), link("c", "a", "depends_on")]
    plan.apply([*loop, add("c", "Risk")], "--force")
    plan.apply([{"op": "remove_edge", "from": "b", "to": "c"}])
    assert plan.check().items("dependency-cycle") == [["a", "b"]]
    assert plan.try_to_apply([link("b", "c", "depends_on")]).status == 1
    assert plan.try_to_apply([add("c", "Test")]).status == 1


def test_the_settings_cannot_switch_the_guard_off(plan):
    (plan.path / "plangraph.toml").write_text('ignore = ["dependency-cycle"]')
    assert "refused: dependency-cycle" in plan.try_to_apply([link("b", "a", "depends_on")]).err


@pytest.mark.slow
def test_a_dry_run_prints_the_pass_output_and_leaves_no_trace(plan, revision, cypher):
    before, deltas = on_disk(plan.path), [add("cap", "Capability"), link("cap", "intent")]
    dry = plan.apply(deltas, "--dry-run")
    assert "Would resolve" in dry.err and (on_disk(plan.path), revision()) == (before, 1)
    assert cypher("MATCH (n:Plangraph {id: 'cap'}) WHERE n.plan STARTS WITH $plan RETURN n") == []
    assert dry.json == plan.apply(deltas).json


def test_budgets_warn_and_the_checklist_is_computed(plan):
    knobs = {"budgets": {"pass_kb": 0.1, "node_kb": 0.1, "max_interactions_per_pass": 1}}
    knobs["ui_expansion"] = {"checkpoint_nodes": 1}
    deltas = [add(f"ix{n}", "InteractionSpec") for n in (1, 2)] + [
        add(f"ui{n}", "UXFlow", notes="x" * 99) for n in (1, 2)
    ]
    err = plan.apply([{"knobs": knobs, "deltas": deltas}]).err
    assert "its budget is 0.1 kB (pass_kb)" in err and "adds 2 InteractionSpecs" in err and "oversized-node" in err
    lines = [line.strip() for line in err.splitlines() if line.startswith("  [")]
    assert len(lines) == 16 and "[x] before: the effort is within 500 h" in lines
    assert "[ ] during: at most 1 new UI nodes await review: no (2 are new)" in lines
    assert "[ ] during: no route is repeated and no Screen is misfiled: no (screen:stats)" in lines
    assert "[ ] after:  a11y and i18n are stated or excluded: no (screen, screen:stats, ui1 and 1 more)" in lines
    assert lines[0].startswith("[ ] before: the design system is complete: no (there is no StyleGuide")


@pytest.mark.slow
def test_a_stored_name_stands_for_the_files(plan, run, write, name):
    plan.check()
    (plan.path / "nodes/ChangeSpec/003.json").write_text(json.dumps(node("by-hand", "ChangeSpec")))
    deltas = write("deltas.json", json.dumps([patch("by-hand", owner="QA")]).encode("utf-16"))
    assert run("apply", name, deltas).status == 0 and plan.nodes["by-hand"]["owner"] == "QA"
    shutil.rmtree(plan.path)
    assert "are no longer here" in run("apply", name, deltas).err


@pytest.mark.slow
def test_one_yaml_file_keeps_its_comments(run, write, name):
    text = "# Loans.\nformat: recursive\nplan_version: 9\nnodes:\n  - id: 007  # the top\n    type: Intent\n"
    path = write("plan.yaml", text)
    deltas = ndjson([patch("007", stmt="no"), add("cap", "Capability"), link("cap", "007")])
    assert run("apply", path, "-", "--name", name, stdin=deltas).json["plan_version"] == "10"
    written = path.read_text()
    assert written.startswith(text.replace("9", "10") + "    stmt: 'no'\n  - id: cap\n")
    assert (
        "applied already" in run("apply", path, "-", "--name", name, stdin=deltas).err and path.read_text() == written
    )


def test_another_format_is_refused(run, write):
    outcome = run("apply", write("plan.json", {"nodes": [{"id": "a"}]}), "-")
    assert outcome.status == 2 and "passes are for recursive plans" in outcome.err


def test_init_writes_a_plan_once(run, tmp_path, check):
    arguments = ("init", tmp_path / "new", "--feature", "feat:renew", "--intent", "Members renew a loan.")
    assert run(*arguments).status == 0
    before = on_disk(tmp_path / "new")
    assert sorted(before) == ["edges.ndjson", "manifest.json", "nodes/Intent/intent-renew.json"]
    assert {finding["rule"] for finding in check(tmp_path / "new").findings()} == {"missing-child", "too-few-risks"}
    again = run(*arguments)
    assert again.status == 2 and "already" in again.err and on_disk(tmp_path / "new") == before
    assert "--intent takes a sentence" in run(*arguments[:-1], "TBD").err
