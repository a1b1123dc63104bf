import json

import pytest

from plangraph.checks.weakened_settings import weakened_settings
from plangraph.files.git import Checkout
from plangraph.registry import format_named
from plangraph.settings import load_settings
from tests.checks.git import branch_off, git
from tests.checks.plans import SOUND, WITH_ORPHAN, rule

WAIVER = '[[waivers]]\nrule = "orphan"\nreason = "Agreed."\n'
RULE = rule("MATCH (n:Plangraph {plan: $plan}) WHERE n.est_h > 8 RETURN n.key AS key")


@pytest.fixture
def told(write, tmp_path):
    """What is said of a change from the settings `old` to `new`."""

    def told(old, new):
        write("base/plangraph.toml", old)
        folder = write("work/plangraph.toml", new).parent
        checkout = Checkout("main", "0" * 40, folder, tmp_path / "base")
        source = folder / "plan.json"
        notices = weakened_settings(load_settings(folder, {}), format_named("plangraph"), folder, source, checkout)
        return [notice.message.removeprefix("this branch ") for notice in notices]

    return told


@pytest.mark.parametrize(
    ("strict", "weak", "message"),
    [
        ("", 'ignore = ["orphan"]', "turns off orphan"),
        ('select = ["orphan", "deadlock"]', 'select = ["orphan"]', "turns off deadlock"),
        ("", 'severity = {deadlock = "info"}', "lowers deadlock from error to info"),
        ('severity = {"orph*" = "error"}', "", "lowers orphan from error to "),
        ("", 'fail_on = "never"', "changes fail_on from error to never"),
        ("max_warnings = 0", "max_warnings = 5", "raises max_warnings from 0 to 5"),
        ("max_warnings = 0", "", "removes max_warnings, which was 0"),
        ("", WAIVER, "adds the waiver of orphan"),
        (WAIVER + 'items = ["a"]', WAIVER + 'items = ["a", "b"]', "widens the waiver of orphan for a, b"),
        (WAIVER + "expires = 2031-01-31", WAIVER, "widens the waiver of orphan"),
        ("", 'ignore_fields = ["needs_first"]', "adds needs_first to ignore_fields"),
        ('plans = ["a.json", "b.json"]', 'plans = ["./a.json"]', "takes b.json out of plans"),
    ],
)
def test_weakening_is_told_and_tightening_is_not(told, strict, weak, message):
    assert [said[: len(message)] for said in told(strict, weak)] == [message]
    assert told(weak, strict) == told(weak, weak) == []


def test_a_change_to_a_projects_rule_or_its_values_is_told(told, write):
    write("base/rules/big.cypher", RULE)
    write("base/rules/gone.cypher", RULE)
    write("work/rules/big.cypher", RULE.replace("8", "80"))
    assert told('rule_paths = "rules"\nparameters = {most = 8}', 'rule_paths = "rules"\nparameters = {most = 9}') == [
        "turns off gone",
        "changes the rule big, which may weaken it",
        "changes parameters.most, which may weaken the rules",
    ]


def test_a_baseline_that_grows_is_told(told, write):
    for side, ids in ("base", "ab"), ("work", "bc"):
        entries = [{"rule": "orphan", "items": [id], "severity": "warning", "id": id} for id in ids]
        write(f"{side}/known.json", json.dumps({"schema": 1, "baseline": {"work/plan.json": entries}}))
    assert told(*['baseline = "known.json"'] * 2) == ["adds to the baseline: orphan c"]


def test_settings_that_were_broken_cannot_be_compared(told):
    [message] = told("ignore = [", "")
    assert message.startswith("may weaken the settings: those at the base cannot be read")


@pytest.mark.parametrize(("listed", "count"), [("moved", 0), ("other", 1)])
def test_a_listed_plan_that_was_moved_is_not_taken_out(listed, count, run, write):
    write("old/plan.json", SOUND), write("other/plan.json", WITH_ORPHAN)
    write("plangraph.toml", 'plans = ["old"]')
    branch_off()
    git("mv", "old", "moved")
    write("plangraph.toml", f'plans = ["{listed}"]')
    assert run("check", listed, "--base", "main").out.count("takes old out of plans") == count


@pytest.mark.parametrize(
    ("moved", "removed", "count"), [("notes.txt", [], 1), ("notes.txt", ["old"], 1), ("plan.json", [], 0)]
)
def test_a_plan_has_moved_only_if_its_own_file_has(moved, removed, count, run, write):
    write("old/plan.json", SOUND), write("old/notes.txt", "Agreed on Monday.")
    write("plangraph.toml", 'plans = ["old"]')
    branch_off()
    write("other/plan.json", {"nodes": [{"id": "alone"}]})
    git("mv", "--force", f"old/{moved}", f"other/{moved}")
    for folder in removed:
        git("rm", "-r", folder)
    write("plangraph.toml", 'plans = ["other"]')
    assert run("check", "other", "--base", "main").out.count("takes old out of plans") == count


@pytest.mark.parametrize(("moved", "count"), [(".scratch/shed/spec.md", 1), (".scratch", 0)])
def test_a_folder_has_moved_only_if_most_of_its_files_have(moved, count, run, write, tmp_path):
    write("old/.scratch/shed/spec.md", "# A shed"), write("old/.scratch/shed/issues/01-doors.md", "# Doors")
    write("plangraph.toml", 'plans = ["old"]')
    branch_off()
    (tmp_path / "new" / moved).parent.mkdir(parents=True)
    git("mv", f"old/{moved}", f"new/{moved}")
    git("rm", "-r", "--ignore-unmatch", "old")
    write("new/.scratch/shed/issues/02-roof.md", "# Roof\n\nOf slate."), write("plangraph.toml", 'plans = ["new"]')
    assert run("check", "new", "--base", "main").out.count("takes old out of plans") == count
