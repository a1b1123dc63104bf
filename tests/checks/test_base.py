"""`check --base` and `diff --base`."""

import json
import shutil
from pathlib import Path

import pytest

import plangraph
from tests.checks.git import branch_off, commit, git
from tests.checks.plans import SOUND, WITH_BOTH, WITH_ORPHAN, loop, plan, rules_found
from tests.examples import EXAMPLES, PLANS


@pytest.fixture
def since_main(check):
    return lambda document, *arguments: check(document, "--base", "main", *arguments)


def kinds(outcome):
    return [notice["kind"] for notice in outcome.json["notices"]]


def counts(outcome):
    return [outcome.json["summary"][key] for key in ("error", "warning", "existing", "fixed")]


def every_file(folder):
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()}


def test_only_what_is_new_counts_and_nothing_is_changed(run, write, check, since_main, name, tmp_path):
    check(WITH_BOTH)
    base = branch_off()
    path = write("plan.json", plan(*loop("a", "b"), *loop("c", "d")))
    before = every_file(tmp_path), plangraph.history(name), plangraph.findings(name)
    outcome = since_main(path)
    assert (outcome.status, outcome.items(None), counts(outcome)) == (1, [["c", "d"]], [1, 0, 1, 1])
    assert [(f["items"], f["status"]) for f in outcome.json["suppressed"]] == [(["a", "b"], "existing")]
    assert (outcome.json["base"], kinds(outcome)) == ({"ref": "main", "commit": base}, [])
    assert (every_file(tmp_path), plangraph.history(name), plangraph.findings(name)) == before


def test_old_faults_pass_and_the_last_line_says_so(run, write):
    path = write("plan.json", WITH_BOTH)
    base = branch_off()
    write("plan.json", plan(*loop("a", "b")))
    outcome = run("check", path, "--base", "main")
    assert outcome.status == 0
    assert outcome.out.endswith(f"Passed: nothing new since main ({base[:7]}), 1 fixed, 1 existing.\n")


def test_a_fault_that_has_grown_is_new_and_is_not_fixed(write, since_main):
    write("plan.json", plan(*loop("a", "b"), *[{"id": "first"}]))
    branch_off()
    outcome = since_main(plan(*loop("a", "b", "c"), *[{"id": "first"}] * 2))
    assert (rules_found(outcome), counts(outcome)) == (["dependency-cycle", "duplicate-id"], [2, 0, 0, 0])
    assert kinds(outcome) == ["worse-than-base"]


@pytest.mark.slow
def test_a_loop_that_has_shrunk_is_not_new(write, since_main):
    write("plan.json", plan(*loop("a", "b", "c")))
    branch_off()
    outcome = since_main(plan(*loop("a", "b")))
    assert (outcome.status, counts(outcome)) == (0, [0, 0, 1, 0])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("at_base", "cause"), [(None, "did not exist at the base"), ('{"nodes": [\n}', "at the base (plan.json:2: ")]
)
def test_without_a_plan_at_the_base_everything_is_new(run, write, since_main, at_base, cause):
    if at_base:
        write("plan.json", at_base)
    branch_off()
    outcome = since_main(WITH_BOTH)
    assert (outcome.status, counts(outcome), kinds(outcome)) == (1, [1, 1, 0, 0], ["no-plan-at-base"])
    assert cause in outcome.json["notices"][0]["message"]
    difference = run("diff", "plan.json", "--base", "main", "--output", "json").json
    assert [[entry["change"] for entry in difference[part]] for part in ("items", "findings")] == [
        ["added"] * 5,
        ["added"] * 2,
    ]
    assert cause in difference["notices"][0]["message"]


@pytest.mark.slow
def test_a_plan_that_was_moved_keeps_its_past(write, since_main):
    write("plan.json", WITH_BOTH)
    branch_off()
    Path("docs").mkdir()
    git("mv", "plan.json", "docs/work.json")
    assert counts(since_main(Path("docs/work.json"))) == [0, 0, 2, 0]


@pytest.mark.slow
def test_a_plan_that_left_more_files_behind_than_it_has_keeps_its_past(write, since_main):
    write("manifest.json", {"plan_version": "v1"}), write("nodes/Risk/late.json", {"id": "risk:late"})
    for name in "abc":
        write(f"lib/{name}.py", name)
    branch_off()
    Path("app").mkdir()
    git("mv", "manifest.json", "nodes", "app")
    outcome = since_main(Path("app"))
    assert (outcome.status, kinds(outcome)) == (0, []) and outcome.json["summary"]["existing"]


@pytest.mark.slow
def test_a_link_to_todays_file_does_not_pass_for_the_base(write, since_main, tmp_path):
    Path("link.json").symlink_to(write("plan.json", SOUND))
    branch_off()
    write("plan.json", WITH_BOTH)
    outcome = since_main(Path("link.json"))
    assert (outcome.status, kinds(outcome)) == (1, ["no-plan-at-base"])


@pytest.mark.slow
def test_a_new_warning_fails_only_where_the_settings_say_so(write, settings, since_main):
    settings("max_warnings = 1")
    write("plan.json", plan({"id": "x"}, {"id": "y"}))
    branch_off()
    swapped = plan({"id": "x"}, {"id": "z"})
    assert (since_main(swapped).status, since_main(swapped, "--fail-on", "warning").status) == (0, 1)
    outcome = since_main(plan({"id": "x"}, {"id": "y"}, {"id": "z"}))
    assert (outcome.status, kinds(outcome)) == (1, ["too-many-warnings"])


def test_a_branch_that_hides_its_fault_is_told_so(run, write, settings):
    write("plan.json", SOUND)
    branch_off()
    settings('\nignore = ["dependency-cycle"]')
    outcome = run("check", write("plan.json", plan(*loop("a", "b"))), "--base", "main")
    assert "notice plangraph.toml:2: this branch turns off dependency-cycle\n" in outcome.out
    assert outcome.out.endswith("; the settings may be weaker than at the base.\n")


def test_diff_shows_the_branchs_change(run, write, name):
    write("plan.json", WITH_ORPHAN)
    base = branch_off()
    write("plan.json", plan({"id": "alone", "depends_on": ["later"]}, {"id": "later", "depends_on": ["alone"]}))
    assert run("diff", "--base", "main", "--name", name).out.splitlines() == [
        f"{name}  main ({base[:7]}) → the working files",
        "",
        "Items  1 added, 1 changed",
        "  + later",
        "  ~ alone",
        '      depends_on: (none) → ["later"]',
        "",
        "Links  2 added",
        "  + alone waits for later",
        "  + later waits for alone",
        "",
        "Findings  1 added, 1 removed",
        "  + error dependency-cycle  2 items wait for each other: alone → later → alone",
        "  - warning orphan  alone is not linked to anything",
    ]
    assert "neither a path nor a stored plan" in run("history", name).err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("check", "-"), "cannot go with standard input"),
        (("check", "a-stored-plan"), "--base takes a plan's path"),
        (("check", "--write-findings"), "cannot go with --base"),
        (("diff", "--from", "1"), "either --base or revisions"),
    ],
)
def test_what_has_no_base_is_refused(run, arguments, message):
    outcome = run(*arguments, "--base", "main")
    assert (outcome.status, message in outcome.err) == (2, True)


@pytest.mark.slow
@pytest.mark.parametrize("example", PLANS)
def test_every_example_is_the_same_as_its_base_and_new_without_one(example, database):
    git("init", "--initial-branch", "main")
    empty = commit()
    shutil.copytree(EXAMPLES, "examples")
    commit()
    path = Path("examples", example)
    whole = plangraph.check(path, keep=False)
    same, new = (plangraph.check(path, base=ref) for ref in ("main", empty))
    assert (same.verdict, same.findings, same.summary["fixed"], same.notices) == ("pass", (), 0, ())
    assert (new.verdict, new.findings) == (whole.verdict, whole.findings)
    unchanged, added = (plangraph.diff(path, base=ref) for ref in ("main", empty))
    assert (unchanged.items, unchanged.links, unchanged.findings) == ((), (), ())
    assert [change.change for change in added.items] == ["added"] * whole.summary["items"]


@pytest.mark.slow
def test_each_of_several_plans_is_compared(run, write):
    shutil.copytree(EXAMPLES / "speckit/specs", "specs")
    write("plan.json", WITH_BOTH)
    branch_off()
    write("plan.json", plan(*loop("a", "b"), *loop("c", "d")))
    outcome = run("check", "--all", "--base", "main", "--output", "json")
    summaries = {report["format"]: report["summary"] for report in map(json.loads, outcome.out.splitlines())}
    assert {format: (s["error"], s["fixed"]) for format, s in summaries.items()} == {
        "plangraph": (1, 1),
        "speckit": (0, 0),
    }


@pytest.mark.slow
def test_a_formats_own_verdict_fails_only_the_branch_that_adds_to_it(write, settings, since_main):
    shutil.copytree(EXAMPLES / "architecture", ".", dirs_exist_ok=True)
    settings('ignore = ["import-cycle"]\n[architecture]\npackage = "tool"')
    for file, text in {
        "__init__": "",
        "a": "import tool.b",
        "b": "import tool.a",
        "c": "import tool.d",
        "d": "",
    }.items():
        write(f"tool/{file}.py", text)
    branch_off()
    outcome = since_main(Path())
    assert (outcome.status, outcome.json["summary"]["architecture_verdict"]) == (0, "BLOCKED")
    write("tool/d.py", "import tool.c")
    outcome = since_main(Path())
    assert (outcome.status, outcome.findings(), kinds(outcome)) == (1, [], ["format-verdict"])
