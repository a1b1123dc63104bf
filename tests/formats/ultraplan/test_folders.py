"""Which draft and which intake are read."""

import json
import random

import pytest

from tests.formats.reading import read
from tests.formats.ultraplan.drafts import DRAFT, INTAKE, draft, flat_intake, intake, rides, scenario


def scenarios_in(path):
    return [item.id for item in read(path).items if item.type == "scenario"]


def test_a_folder_means_the_approved_plan_else_the_highest_draft(write, tmp_path):
    for number in (2, 10):
        write(f"plan/authoring/drafts/iteration-{number}/authored.json", rides(scenario(f"draft-{number}")))
    write("plan/authoring/drafts/iteration-11/findings.json", {})
    manifest = write("plan/manifest.json", {"sessionId": "bikes", "stacks": []})
    assert scenarios_in(tmp_path / "plan") == scenarios_in(manifest) == ["draft-10"]
    write("plan/authored.json", rides(scenario("approved")))
    assert scenarios_in(tmp_path / "plan") == ["approved"]


@pytest.mark.parametrize("place", [DRAFT, "plan/authored.json"])
def test_one_file_finds_its_intake(place, write, check):
    write(INTAKE, intake(frontend="applicable"))
    assert check(write(place, rides(scenario("fare")))).items("stack-coverage") == [["frontend"]]


def test_a_given_intake_wins_and_has_to_exist(write, check, tmp_path, monkeypatch):
    path = write(DRAFT, rides(scenario("fare")))
    write(INTAKE, intake(frontend="applicable"))
    write("other.json", flat_intake(infrastructure="applicable"))
    monkeypatch.chdir(tmp_path)
    assert check(path, "--intake", "other.json").items("stack-coverage") == [["infrastructure"]]
    outcome = check(path, "--intake", "typo.json")
    assert outcome.status == 2 and "typo.json: there is no such intake file" in outcome.err


def test_the_report_says_when_there_is_no_intake(write, run, name):
    path = write(DRAFT, rides(scenario("fare")))
    assert "No intake was found" in run("check", path, "--name", name).out
    write(INTAKE, intake(backend="applicable"))
    assert "intake" not in run("check", path, "--name", name).out


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"candidateStacks": [', "the JSON is cut off"),
        ({"goal": "Bikes"}, "the intake has neither"),
        (flat_intake(frontend="yes"), 'the intake calls the stack frontend "yes"'),
    ],
)
def test_a_damaged_intake_is_no_pass(content, cause, write, check, tmp_path):
    write(DRAFT, rides(scenario("fare")))
    write(INTAKE, content)
    [finding] = check(tmp_path / "plan").findings()
    assert (finding["rule"], finding["file"]) == ("unreadable-record", "authoring/intake.json")
    assert finding["message"].startswith(cause)


def test_a_draft_with_no_stacks_fails_by_its_intake_or_is_refused(write, check):
    path = write(DRAFT, draft())
    assert "the plan is empty" in check(path).err
    write(INTAKE, intake(backend="applicable"))
    assert check(path).items("stack-coverage") == [["backend"]]


def places_in(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


@pytest.mark.parametrize("seed", range(12))
def test_any_field_may_hold_anything(seed, write, run, name):
    chance = random.Random(seed)
    plan = json.loads(json.dumps(rides(scenario("a"), scenario("b", "a"), e2e=[scenario("c", "b", "gone")])))
    for owner, key in chance.sample(list(places_in(plan["stacks"])), 6):
        owner[key] = chance.choice([None, True, 1.5, "", "x", [], [[]], [None, 2], {}, {"id": []}])
    outcome = run("check", write(DRAFT, plan), "--name", name, "--output", "ultraplan")
    findings = outcome.json["findings"]
    assert outcome.status == 1 and any(finding["severity"] == "BLOCKER" for finding in findings)
    assert all(part is None or (type(part) is str and part) for f in findings for part in f["target"].values())


@pytest.mark.parametrize(
    ("file", "is_named"),
    [
        ("authoring/drafts/iteration_3/authored.json", True),
        ("authoring/drafts/authored.json", True),
        ("authoring/authored.json", True),
        ("drafts/iteration-2/authored.json", True),
        ("authoring/drafts/iteration-1/authored.json", False),
        ("authoring/drafts/iteration-2/authored.md", False),
        ("authoring/drafts/iteration-3/findings.json", False),
    ],
)
def test_a_draft_that_may_be_newer_is_named(file, is_named, write, tmp_path):
    path = write("plan/authoring/drafts/iteration-2/authored.json", rides(scenario("fare")))
    write(f"plan/{file}", rides(scenario("other")))
    assert [unread.file for unread in read(tmp_path / "plan").unread] == [file] * is_named
    assert read(path).unread == []
    write("plan/authored.json", rides(scenario("approved")))
    assert read(tmp_path / "plan").unread == []
