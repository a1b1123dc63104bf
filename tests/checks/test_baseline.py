import json
import shutil
from pathlib import Path

import pytest

import plangraph
from tests.checks.plans import HOSTILE, SOUND, WITH_BOTH, WITH_ORPHAN, loop, notices, plan, rule, rules_found

FILE = Path("plangraph-baseline.json")


@pytest.fixture
def record(run, write, name):
    """Run `baseline` on a document, and give the rules and items that the file then holds for it."""

    def record(document, *arguments):
        outcome = run("baseline", write("plan.json", document), "--name", name, *arguments)
        assert outcome.status == 0, outcome.err
        return [(entry["rule"], entry["items"]) for entry in json.loads(FILE.read_bytes())["baseline"]["plan.json"]]

    return record


def test_only_new_findings_fail(record, check, name):
    assert record(WITH_BOTH) == [("dependency-cycle", ["a", "b"]), ("orphan", ["alone"])]
    written = FILE.read_bytes()
    known = check(WITH_BOTH, "--baseline", FILE)
    assert (known.status, known.findings(), known.json["summary"]["baselined"]) == (0, [], 2)
    assert len(plangraph.findings(name, status="baselined")) == 2
    worse = check(plan(*loop("x", "y"), *loop("b", "a"), {"id": "alone", "title": "Moved"}), "--baseline", FILE)
    assert (worse.status, [finding["items"] for finding in worse.findings()]) == (1, [["x", "y"]])
    assert FILE.read_bytes() == written


def test_a_finding_that_has_grown_or_become_more_severe_is_new(record, check, settings):
    record(WITH_BOTH)
    assert rules_found(check(plan({"id": "alone"}, *loop("a", "b", "c")), "--baseline", FILE)) == ["dependency-cycle"]
    settings('severity.orphan = "error"')
    assert rules_found(check(WITH_BOTH, "--baseline", FILE)) == ["orphan"]


def copies(number):
    return plan(*[{"id": "twin", "depends_on": "first"}] * number)


def test_one_more_copy_is_new_and_one_fewer_is_not(record, check):
    record(copies(3))
    assert notices(check(copies(3), "--baseline", FILE)) == []
    grown = check(copies(4), "--baseline", FILE)
    assert (grown.status, rules_found(grown), notices(grown)) == (1, ["duplicate-id"], [("outgrown-baseline", None)])
    record(copies(4), "--prune")
    assert check(copies(4), "--baseline", FILE).status == 1
    shrunk = check(copies(2), "--baseline", FILE)
    assert (shrunk.status, notices(shrunk)) == (0, [("stale-baseline", None)])
    record(copies(2), "--prune")
    assert check(copies(3), "--baseline", FILE).status == 1


def test_an_entry_with_no_extent_allows_any_until_it_is_pruned(record, check):
    record(copies(3))
    FILE.write_text(FILE.read_text().replace(', "extent": 3', ""))
    assert check(copies(4), "--baseline", FILE).status == 0
    record(copies(3), "--prune")
    assert check(copies(4), "--baseline", FILE).status == 1


def nested(*ids):
    return [{"id": id, "parent": ids[position - 1]} for position, id in enumerate(ids)]


@pytest.mark.slow
def test_loops_that_shrink_or_split_are_known(record, check):
    def deadlock(*children):
        return [{"id": "epic", "depends_on": list(children)}, *({"id": id, "parent": "epic"} for id in "uv")]

    record(plan(*loop(*"abc"), *loop(*"klmn"), *nested(*"xyz"), *deadlock("u", "v")))
    mended = plan(*loop(*"ab"), *loop(*"kl"), *loop(*"mn"), *nested(*"xy"), *deadlock("u"))
    known = check(mended, "--baseline", FILE)
    assert (known.status, known.findings(), known.json["summary"]["baselined"]) == (0, [], 5)
    assert check(plan(*loop(*"ak"), *loop(*"bd"), *loop(*"xy")), "--baseline", FILE).items("dependency-cycle") == [
        ["a", "k"],
        ["b", "d"],
        ["x", "y"],
    ]
    assert ["".join(items) for _, items in record(mended, "--prune")] == ["uepic", "ab", "kl", "mn", "xy"]
    assert rules_found(check(plan(*loop(*"abc")), "--baseline", FILE)) == ["dependency-cycle"]


def test_a_loop_that_remains_covers_no_other(record, check):
    record(plan(*loop("a", "b")))
    elsewhere = [node | {"id_scope": "other"} for node in loop("a", "b")]
    assert rules_found(check(plan(*loop("a", "b"), *elsewhere), "--baseline", FILE)) == ["dependency-cycle"]


@pytest.mark.parametrize("extent", ["", ", [n IN late | n.id] AS extent"])
def test_a_finding_that_keeps_its_id_may_lose_items_but_gain_none(record, check, settings, write, extent):
    late = "MATCH (n:Plangraph:Item {plan: $plan, status: 'late'}) WITH collect(n) AS late "
    write("rules/late.cypher", rule(f"{late} RETURN 1 AS key, late AS about, 'late' AS message{extent}"))
    settings('rule_paths = "rules"\nselect = "late"')

    def with_late(ids):
        return plan(*({"id": id, "status": "late"} for id in ids))

    record(with_late("abc"))
    statuses = {ids: check(with_late(ids), "--baseline", FILE).status for ids in ("abc", "ab", "abcd", "abd")}
    assert statuses == {"abc": 0, "ab": 0, "abcd": 1, "abd": 1}


@pytest.mark.parametrize(
    ("setting", "arguments"),
    [
        ('baseline = "../outside/known.json"', []),
        ('baseline = "{outside}/known.json"', []),
        ('baseline = "linked/known.json"', []),
        ('baseline = "linked/../known.json"', []),
        ('baseline = "plangraph-baseline.json"', []),
        ('baseline = ".git/known.json"', []),
        ("", []),
        ("", ["--baseline", "linked/known.json"]),
    ],
)
def test_a_repository_cannot_have_it_written_elsewhere(run, write, name, tmp_path, monkeypatch, setting, arguments):
    (outside := tmp_path / "outside").mkdir()
    write("clone/.git/HEAD", "")
    write("clone/plangraph.toml", setting.format(outside=outside.as_posix()))
    monkeypatch.chdir(write("clone/plan.json", WITH_ORPHAN).parent)
    Path("linked").symlink_to(outside)
    FILE.symlink_to(outside / "known.json")
    outcome = run("baseline", "--name", name, *arguments)
    assert outcome.status == 2 and "nothing was written" in outcome.err
    assert list(tmp_path.rglob("known.json")) == []
    assert run("baseline", "--name", name, "--baseline", "../outside/known.json").status == 0


def test_stale_entries_are_reported_and_pruning_adds_nothing(record, check):
    record(WITH_BOTH)
    changed = plan({"id": "alone"}, {"id": "new"})
    assert notices(check(changed, "--baseline", FILE)) == [("stale-baseline", None)]
    assert notices(check(changed, "--baseline", FILE, "--select", "orphan")) == []
    assert record(changed, "--prune") == [("orphan", ["alone"])]
    assert notices(check(changed, "--baseline", FILE)) == []


def test_other_rules_and_plans_keep_their_entries(record, run, write):
    record(WITH_BOTH)
    other = write("other.json", WITH_BOTH)
    unknown = run("check", other, "--baseline", FILE, "--output", "json")
    assert (unknown.status, notices(unknown)) == (1, [("plan-not-in-baseline", None)])
    run("baseline", other)
    assert record(SOUND, "--select", "orphan") == [("dependency-cycle", ["a", "b"])]
    assert run("check", other, "--baseline", FILE).status == 0


def test_the_settings_name_the_baseline_and_it_holds_in_another_checkout(run, write, tmp_path):
    write("one/.git", "")
    write("one/plangraph.toml", 'baseline = "gate/known.json"')
    assert run("baseline", write("one/plans/plan.json", WITH_BOTH), "--no-keep").status == 0
    shutil.copytree(tmp_path / "one", tmp_path / "two")
    assert run("check", "two/plans/plan.json", "--no-keep").status == 0
    assert run("check", "two/plans/plan.json", "--no-keep", "--no-baseline").status == 1


def test_a_waived_finding_is_not_recorded(record, settings):
    settings('[[waivers]]\nrule = "dependency-cycle"\nreason = "Agreed."')
    assert record(WITH_BOTH) == [("orphan", ["alone"])]


def test_the_file_has_one_harmless_line_for_each_finding(record, check):
    assert record(plan({"id": HOSTILE})) == [("orphan", [HOSTILE])]
    lines = FILE.read_text(encoding="utf-8").split("\n")
    assert all(line.isprintable() for line in lines)
    assert sum("::error::" in line and '"orphan"' in line for line in lines) == 1
    FILE.write_bytes("\r\n".join(lines).encode("utf-16"))
    assert check(plan({"id": HOSTILE}), "--baseline", FILE).findings() == []


def test_the_file_keeps_its_encoding_and_line_ends(record, run, write, name):
    record(plan({"id": "é"}))
    FILE.write_bytes(FILE.read_text(encoding="utf-8").replace("\n", "\r\n").encode("cp1252"))
    assert run("baseline", write("plan.json", plan({"id": "é"}, {"id": "Ω"})), "--name", name).status == 0
    data = FILE.read_bytes()
    assert b'["\xe9"]' in data and b'["\\u03a9"]' in data and data.count(b"\n") == data.count(b"\r\n")


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('{"schema": 1,\n<<<<<<< HEAD', ":2: "),
        ('{"nodes": []}', ":1: this is not a plangraph baseline"),
        ('{"baseline": {},\n"schema": 2}', ":2: this baseline has the schema 2"),
        ('{"schema": 1, "baseline": {"a": [],\n"a": []}}', ":1: the key 'a' is repeated"),
        ('{"schema": 1, "baseline": {"a": [\n{"rule": "orphan"}]}}', ":2: an entry of a baseline has"),
    ],
)
@pytest.mark.parametrize("command", ["check", "baseline"])
def test_a_broken_baseline_is_neither_used_nor_overwritten(run, write, name, command, text, error):
    file = write("known.json", text)
    outcome = run(command, write("plan.json", WITH_ORPHAN), "--name", name, "--baseline", file)
    assert (outcome.status, file.read_text()) == (2, text)
    assert outcome.err.startswith(f"error: known.json{error}")


def test_a_missing_baseline_is_no_empty_one(check):
    outcome = check(SOUND, "--baseline", FILE)
    assert (outcome.status, FILE.exists()) == (2, False)
    assert "there is no such baseline" in outcome.err


@pytest.mark.parametrize("format", ["plangraph", "taskmaster"])
def test_one_more_link_under_a_mistyped_key_is_new(format, record, check):
    def hiding(*ids):
        return {"tasks": [{"id": 1}, {"id": 2, "dependancies": ids}, {"id": 3, "dependencies": [2]}]}

    record(hiding(1), "--format", format)
    statuses = [check(hiding(*ids), "--baseline", FILE, "--format", format).status for ids in ([1], [1, 3])]
    assert statuses == [0, 1]


def test_a_mistyped_key_that_was_empty_does_not_cover_its_first_link(record, check):
    record(plan({"id": "a", "dependancies": []}))
    assert check(plan({"id": "a", "dependancies": ["first"]}), "--baseline", FILE).items("near-miss") == [["a"]]
