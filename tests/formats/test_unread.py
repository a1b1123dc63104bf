"""What a reader leaves out is reported, and harmless data is not."""

import json
import shutil

import pytest

from tests.examples import EXAMPLES
from tests.formats.reading import read

RULES = ("near-miss", "unread-reference", "unread-file")


def reported(outcome):
    """Each item with the rule that names it."""
    return {(f["items"] or [None])[0]: f["rule"] for f in outcome.findings() if f["rule"] in RULES}


OWN_SLIPS = {
    "depnds_on: [a]": "near-miss",
    "neeeds: a": "near-miss",
    "blokcs: [a]": "near-miss",
    "depends_on:a": "near-miss",
    "depends_on_tasks: [a]": "near-miss",
    "needs: a b": "near-miss",
    "meta: {depends_on: [ghost]}": "near-miss",
    "meta: {links: [{requires: a}]}": "near-miss",
    "title: {depends_on: [a]}": "near-miss",
    "edges: [{from: a, to: b}]": "near-miss",
    "chilren: [{id: new}]": "near-miss",
    'about: "Two lines.\\ndepends_on: [a]"': "near-miss",
    'story: "Two lines.\\nneeds:\\n- a"': "near-miss",
    "badges: ['blocked-by:a']": "near-miss",
    "needs: a and b": "near-miss",
    "after: Task 2": "near-miss",
    "requires: [a (the schema)]": "near-miss",
    "hängt_ab_von: 2": "unread-reference",
    "follows: '#9'": "unread-reference",
    "blocker: A": "unread-reference",
    "plan: {after: 2}": "unread-reference",
    "ties: [{rel: needs, target: 2}]": "unread-reference",
    "zuerst: 4711": "unread-reference",
    "inputs: [T-1, spec.md, logo.png, data.csv]": "unread-reference",
    "earlier: [a, none, n/a, '-']": "unread-reference",
    "items: [{name: Build, needs: [ghost]}]": "unread-reference",
    "wartet_auf: a": "unread-reference",
    "upstream: 'a, ghost'": "unread-reference",
    "chain: a -> b": "unread-reference",
    "gates: [[a], [b]]": "unread-reference",
    "how: {a: hard}": "unread-reference",
    "relations: [{to: a, why: It comes first}]": "unread-reference",
    "depends_on: a, b": "unread-reference",
    "later: [{id: new, title: New}]": "unread-reference",
    "numbers: [2]": "unread-reference",
    "note: Talk to a about b": None,
    "points: 2": None,
    "sprints: [2, 3]": None,
    "blockers: 2": None,
    "dependency_count: 2": None,
    "retry: {after: 30}": None,
    "after: 2031-01-31": None,
    "blocked_by: none": None,
    "size: '2'": None,
    "tags: [a]": None,
    "tools: [brush, kiln, wheel, a]": None,
    "blocking: true": None,
    "requires: a signed contract": None,
    "before: 2031-01-31": None,
    "subtasks: [Write it, Ship]": None,
    "steps: [{run: make}]": None,
    "criteria: [{id: c1, text: It works}]": None,
    "stats: {children: 2}": None,
    "blocked_by_team: legal": None,
}


def test_slips_in_the_own_format(write, check):
    nodes = "".join(f"- {{id: n{number}, {text}}}\n" for number, text in enumerate(OWN_SLIPS))
    outcome = check(write("plan.yaml", "nodes:\n- {id: a}\n- {id: b}\n- {id: 2}\n- {id: 4711}\n- {id: T-1}\n" + nodes))
    found = reported(outcome)
    assert {text: found.get(f"n{number}") for number, text in enumerate(OWN_SLIPS)} == OWN_SLIPS
    assert {finding["rule"] for finding in outcome.findings()} <= {*RULES, "orphan"}


TASK_SLIPS = [
    ({"dependsOn": [1]}, "near-miss"),
    ({"Dependencies": [99]}, "near-miss"),
    ({"dependancies": "1, 2"}, "near-miss"),
    ({"needs": [99]}, "near-miss"),
    ({"blocked_by": 1}, "near-miss"),
    ({"blocks": [1]}, "near-miss"),
    ({"details": {"dependencies": [1]}}, "near-miss"),
    ({"metadata": {"dependencies": [1]}}, "near-miss"),
    ({"sub_tasks": [{"title": "No id"}]}, "near-miss"),
    ({"children": [{"id": 1}]}, "near-miss"),
    ({"details": [{"dependsOn": [1]}]}, "near-miss"),
    ({"dependsOn": ["Task 1"]}, "near-miss"),
    ({"wartet_auf": [1]}, "unread-reference"),
    ({"follows": 1}, "unread-reference"),
    ({"requiredTasks": [99]}, "unread-reference"),
    ({"blocked": "no", "progress": {"blocked": 0}}, None),
    ({"dependsOn": []}, None),
    ({"dependsOn": "None"}, None),
    ({"dependsOn": [1], "dependencies": [1]}, None),
    ({"prerequisites": ["Node 18", "docker"]}, None),
    ({"metadata": {"dependencies": ["react"]}}, None),
    ({"complexity": 2, "parentTaskId": 1, "parentId": 2}, None),
]


@pytest.mark.parametrize(("tag", "prefix"), [("master", ""), ("fair", "fair:")])
def test_slips_in_task_master(tag, prefix, write, check):
    tasks = [{"id": 1}, {"id": 2}, *({"id": number} | fields for number, (fields, _) in enumerate(TASK_SLIPS, 3))]
    found = reported(check(write("tasks.json", {"master": {"tasks": tasks[:2]}, tag: {"tasks": tasks}})))
    assert [(fields, found.get(f"{prefix}{number}")) for number, (fields, _) in enumerate(TASK_SLIPS, 3)] == TASK_SLIPS


def test_a_near_miss_gives_the_right_spelling_and_the_line(write, check):
    text = '{"master": {"tasks": [{"id": 1},\n{"id": 2,\n"dependsOn": [1]}]},\n"fair": {"Tasks": [{"id": 1}]}}'
    findings = sorted(check(write("tasks.json", text)).findings("near-miss"), key=lambda finding: finding["line"])
    assert [(finding["line"], finding["recommendation"]) for finding in findings] == [
        (3, "Write it under 'dependencies'."),
        (4, "Write it under 'tasks'."),
    ]


def test_slips_in_edges(write, check):
    edges = [
        {"from": "a", "to": "b", "type": "blokcs"},
        {"from": "b", "to": "c", "kind": "blocks"},
        {"from": "c", "to": "a", "type": "mentions", "tasks": [{"id": "d"}]},
        {"from": "a", "to": "c", "type": "follows"},
    ]
    outcome = check({"nodes": [{"id": id} for id in "abc"], "edges": edges})
    assert outcome.items("near-miss") == [[], ["a", "b"], ["b", "c"]]
    assert [finding["message"] for finding in outcome.findings("unread-reference")] == [
        "'follows' is not read, but in an edge it names a, c"
    ]


def test_a_field_is_one_finding_until_the_settings_leave_it_alone(write, check):
    nodes = [{"id": "a"}, *({"id": f"n{number}", "see": ["a"], "meta": {"origin": "a"}} for number in range(50))]
    assert sorted(finding["message"] for finding in check({"nodes": nodes}).findings("unread-reference")) == [
        f"'{field}' is not read, but in n0 it names a (50 records use it so)" for field in ("meta.origin", "see")
    ]
    write("plangraph.toml", 'ignore_fields = ["see", "meta.origin"]')
    assert check({"nodes": nodes}).findings("unread-reference") == []


def test_a_mended_slip_is_gone_from_the_store(check, cypher):
    assert check({"nodes": [{"id": "a"}, {"id": "b", "neeeds": "a"}]}).status == 1
    assert check({"nodes": [{"id": "a"}, {"id": "b", "needs": "a"}]}).findings() == []
    assert cypher("MATCH (n:Plangraph:Unread {plan: $plan}) RETURN n") == []


@pytest.mark.parametrize(
    ("example", "files"),
    [
        (
            "recursive-complete",
            {
                "nodes/Test/login.yaml": "warning",
                "nodes/Test/old/login.json": "warning",
                "edges.jsonl": "warning",
                "nodes/Test/sketch.png": "info",
                "nodes/README.md": None,
                "nodes/Test/.login.json": None,
                "nodes/Test/login.json.bak": None,
                "edges.backup.ndjson": None,
            },
        ),
        (
            "work-packages",
            {
                "work_packages/P1-A1-WP9.json": "warning",
                "work_packages/more/P1-A1-WP8_result.json": "warning",
                "work_packages/wp_sentinels/P1_result.json": None,
                "work_packages/combined_wps.json": None,
            },
        ),
        (
            "satelle/.satelle",
            {"tasks/audit.md": "warning", "skills/deploy/SKILL.md": "warning", "tasks/README.md": None},
        ),
    ],
)
def test_skipped_files_are_named(example, files, write, tmp_path, check):
    plan = shutil.copytree(EXAMPLES / example, tmp_path / example)
    for file in files:
        write(f"{example}/{file}", b"\x89PNG\0" if file.endswith(".png") else '{"id": "x"}')
    found = {finding["file"]: finding["severity"] for finding in check(plan, "--select", "unread-file").findings()}
    assert found == {file: severity for file, severity in files.items() if severity}


def test_other_plans_in_the_folder_are_named(write, tmp_path, check):
    plan = write("plan.yaml", "nodes: [{id: a}]")
    write("plan.json", {"nodes": [{"id": "a", "depends_on": "a"}]})
    write("plan.yml", "nodes: [")
    write("backend.yaml", "tasks: [{id: b}]")
    write("manifest.json", {"id": "an-app"})
    found = {finding["file"]: finding["severity"] for finding in check(tmp_path).findings("unread-file")}
    assert found == {"plan.json": "error", "plan.yml": "error", "backend.yaml": "info"}
    by_name = check(plan)
    assert (by_name.findings("unread-file"), by_name.json["revision"]) == ([], 1)


def test_a_trackers_older_file_is_a_warning(write, tmp_path, check):
    write(".taskmaster/tasks/tasks.json", {"master": {"tasks": [{"id": 1}]}})
    write("tasks/tasks.json", {"tasks": [{"id": 1}]})
    [finding] = check(tmp_path).findings("unread-file")
    assert (finding["file"], finding["severity"]) == ("tasks/tasks.json", "warning")


def test_a_dependency_in_words_is_named(write, check):
    table = "id,title,depends on\nT1,Paint,The landlord has to agree\nT2,Move in,T1\n"
    [finding] = check(write("plan.csv", table)).findings("unread-dependency")
    assert (finding["items"], finding["line"]) == (["T1"], 2) and "The landlord" in finding["message"]


def test_slips_in_the_other_formats(write):
    def unread(path):
        return [(entry.name, entry.facts.get("spelling")) for entry in read(path).unread]

    edge = {"from": "intent:a", "to": "req:b", "type": "requires"}
    nodes = [{"id": "intent:a", "type": "Intent", "dependencies": ["Postgres"]}, {"id": "req:b", "needs": ["req:x"]}]
    recursive = write("plan.json", {"nodes": nodes, "edges": [edge]})
    assert unread(recursive) == [("requires", "depends_on"), ("needs", "depends_on")]
    stories = [{"id": "sty_1"}, {"id": "sty_2", "parentId": "sty_1"}]
    assert unread(write("stories.json", stories)) == [("parentId", "parent_id")]
    issues = [{"id": "p-a", "comments": [{"issue_id": "p-b"}], "parent": "p-b"}, {"id": "p-b", "blocked_by": ["p-x"]}]
    assert unread(write("issues.jsonl", "\n".join(map(json.dumps, issues)))) == [("blocked_by", "dependencies")]
    block = "```yaml plangraph\ncomponents: [{id: web, talks_to: [db]}, {id: db}]\n```\n"
    assert unread(write("docs/architecture.md", f"# Architecture\n\n{block}")) == [("talks_to", None)]


@pytest.mark.parametrize(("value", "fields"), [("form and db", ["needs"]), ("time and money", [])])
def test_ids_joined_by_and_are_reported_although_one_is_missing(value, fields, write):
    plan = read(write("plan.yaml", f"nodes:\n  - id: form\n  - id: api\n    needs: {value}\n"))
    assert [unread.name for unread in plan.unread] == fields
