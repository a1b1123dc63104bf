"""Each rule, and odd input, as validation.json tells them."""

import json

import pytest

import plangraph
from tests.formats.reading import read
from tests.formats.work_packages.runs import (
    ABSENT,
    FOUR,
    INDEX,
    LIFECYCLE,
    MANIFEST,
    NINE,
    ONE,
    THREE,
    TWO,
    assignment,
    file_of,
    manifest,
    package,
    phase,
)

SIX = list("abcdef")
BUMP = (
    f"{TWO}: contains manual version-bump steps; CI handles version bumps automatically on merge — remove these steps."
)
MALFORMED = "WP {} has malformed id (expected PX-AY-WPZ)".format

# For each rule: what fires it, its message, and a like run that is sound.
RULES = {
    "phase-completeness": (
        phase("P2"),
        "Phase P2 has no assignments",
        phase("P2") | {LIFECYCLE: {"voided_phases": ["P2"]}},
    ),
    "assignment-completeness": (
        assignment("P1-A2", {"id_suffix": "WP1"}, {"id_suffix": "WP2"}) | {LIFECYCLE: {"absorbed": {"P1-A2-WP1": ONE}}},
        "Assignment P1-A2 has no work packages",
        assignment("P1-A2", {"id_suffix": "WP1"}) | {LIFECYCLE: {"absorbed": {"P1-A2-WP1": ONE}}},
    ),
    "malformed-id": (package(TWO, id="it's"), MALFORMED('"it\'s"'), package(TWO, id=f"{TWO}b")),
    "malformed-assignment-id": (
        assignment("P1-A1", id="P1-B1"),
        "Assignment 'P1-B1' has malformed id (expected PX-AY)",
        assignment("P1-A1", id="P01-A01"),
    ),
    "unresolved-dependency": (
        package(TWO, NINE),
        f"WP {TWO} depends on unknown WP {NINE}",
        package(TWO, NINE) | {LIFECYCLE: {"voided_wps": {NINE: {"merged_into": ONE}}}},
    ),
    "dependency-cycle": (
        package(TWO, ONE) | package(THREE, TWO) | {"dep_graph.json": {"added_backward_deps": {ONE: [TWO]}}},
        f"Cycle detected among WPs: {ONE}, {TWO}",
        package(TWO, ONE) | {"dep_graph.json": {"reverse_deps": {ONE: [TWO]}, "forward_deps": {ONE: [NINE]}}},
    ),
    "sizing-bounds": (
        package(TWO, deliverables=SIX),
        f"WP {TWO} has 6 deliverables (must be 1\u20135)",
        package(TWO, deliverables=[*SIX[:5], "./a"]),
    ),
    "duplicate-deliverable": (
        package(TWO, deliverables=["src/a.py"]) | package(THREE, deliverables=[".\\src\\a.py"]),
        f"Deliverable 'src/a.py' claimed by multiple WPs: {TWO}, {THREE}",
        package(TWO, deliverables=["a.py", "a.py"]) | package(THREE, files_touched=["a.py"]),
    ),
    "shared-file": (
        package(TWO, files_touched=["a.py"]) | package(THREE, TWO, files_touched="a.py"),
        f"File 'a.py' touched by multiple WPs: {TWO}, {THREE}",
        package(TWO, files_touched=["a.py", "./a.py"]),
    ),
    "version-bump-step": (
        package(TWO, summary="Version bump", technical_steps=["Edit pyproject.toml"]),
        BUMP,
        package(TWO, technical_steps=["Do not edit pyproject.toml", "Read the version from pyproject.toml"]),
    ),
    "failed-work-package": (manifest(failed=[ONE]), f"WP {ONE} has status 'failed'", manifest(ONE)),
    "missing-parent": (
        package("P1-A7-WP1"),
        "WP P1-A7-WP1 belongs to assignment P1-A7, which is not in the plan",
        package("P01-A01-WP02"),
    ),
    "missing-result": (
        manifest(NINE),
        f"WP {NINE} is in the manifest but has no result file",
        manifest(NINE) | {"work_packages/absorption_registry.json": {"absorbed": {NINE: {"merged_into": ONE}}}},
    ),
    "odd-file-name": (
        package("copy", id=TWO),
        "Result file 'copy_result.json' is oddly named (expected PX-AY-WPZ_result.json)",
        package("combined_all") | package("P1") | package("wp_sentinels/P1") | {"assignments/P1_result.json": {}},
    ),
    "duplicate-id": (package(TWO, id=ONE), f"{ONE} is the id of 2 records", package(TWO, id=NINE)),
    "unreadable-record": ({file_of(TWO): '{"id": "P1-'}, "the JSON is cut off", {INDEX: "not JSON"}),
}

ODD = {
    "an id of two parts": (package(TWO, id="P1-A1"), [MALFORMED("'P1-A1'")]),
    "an id with other letters": (package(ONE, id="X1-Y1-ZZ1"), [MALFORMED("'X1-Y1-ZZ1'")]),
    "a number as an id": (package(TWO, id=2), [MALFORMED("'2'"), "'id' is a number, where text belongs"]),
    "an empty id": (package(TWO, id=""), ["the package has empty text as its 'id'"]),
    "a letter in a file's name": (package(f"{TWO}a", NINE), [f"WP {TWO}a depends on unknown", "is oddly named"]),
    "dependencies that are nearly ids": (
        package(TWO, "P1-A1-WP01", f"{ONE} ", "P1-A1", ONE, ONE),
        ["unknown WP P1-A1-WP01", f"unknown WP {ONE} ", "unknown WP P1-A1"],
    ),
    "text for a list": (package(TWO, depends_on=ONE, deliverables="a-long-name.py"), []),
    "null for a list": (
        package(TWO, depends_on=None) | package(THREE, NINE, deliverables=None),
        [f"unknown WP {NINE}", "'depends_on' is null, where a list belongs", "'deliverables' is null"],
    ),
    "objects in lists": (
        package(TWO, deliverables=[{"path": "a"}]) | package(THREE, technical_steps=[{}]),
        ["an entry in 'deliverables' is an object", "an entry in 'technical_steps' is an object"],
    ),
    "no deliverables field": (package(TWO, deliverables=ABSENT), ["the field 'deliverables' is missing"]),
    "lists for files": ({file_of(TWO): [], MANIFEST: []}, ["the file is a list, where an object belongs"] * 2),
    "a byte-order mark": ({file_of(ONE): json.dumps(package(ONE, NINE)[file_of(ONE)]).encode("utf-16")}, [NINE]),
    "ordering names the phase": (phase("P1", ordering=7), ["Phase P7 has no assignments"]),
    "phase_number comes first": (phase("P1", ordering=7, phase_number="1"), []),
    "two phases of one number": (phase("P2", ordering="1"), ["P1 is the id of 2 records"]),
    "a phase with no number": (phase("P1", ordering=ABSENT), ["the field 'ordering' is missing"]),
    "a wordy ordering": (phase("P1", ordering="first"), ["'ordering' is text, where a whole number belongs"]),
    "an assignment with no phase": (assignment("P9-A1", phase_id="P1") | package("P9-A1-WP1"), []),
    "failed entries with no file or id": (
        {"wp_manifest.json": {"items": [{"id": NINE, "status": " Elaboration_Failed"}, {"status": "failed"}]}},
        [f"WP {NINE} has status 'failed'", "WP <unknown> has status 'failed'"],
    ),
    "a stub that is marked done": (
        package(TWO, deliverables=[], elaboration_failed=True) | manifest(TWO),
        ["has 0 deliverables", "has status 'failed'"],
    ),
    "added dependencies of unknown ids": (
        {"dep_graph.json": {"added_backward_deps": {ONE: [NINE, NINE], FOUR: [ONE]}}},
        [f"WP {ONE} depends on unknown WP {NINE}"],
    ),
    "null for a table": ({"dep_graph.json": {"added_backward_deps": None}}, ["'added_backward_deps' is null"]),
    "files in the order of their names": (
        package(ONE, NINE) | package(TWO, NINE) | package(f"{ONE}0", NINE),
        [f"WP {ONE}0 depends", f"WP {ONE} depends", f"WP {TWO} depends"],
    ),
    "two cycles": (
        package(TWO, TWO) | package(THREE, FOUR, TWO) | package(FOUR, THREE),
        [f"WPs: {TWO}", f"WPs: {THREE}, {FOUR}"],
    ),
}


@pytest.fixture
def validation(run, write_run, name):
    return lambda *parts: run("check", write_run(*parts), "--name", name, "--output", "validation")


def entries(outcome):
    return outcome.json["findings"] + outcome.json["warnings"]


def test_every_rule_has_a_case():
    assert {rule.id for rule in plangraph.rules(format="work-packages")} == {
        *RULES,
        "near-miss",
        "unread-reference",
        "unread-file",
        "unread-line",
        "unread-dependency",
    }


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.every_case
def test_it_fires(rule, validation, name):
    fires, message, _ = RULES[rule]
    [entry] = entries(validation(fires))
    [finding] = plangraph.findings(name)
    assert message in entry["message"]
    assert (finding.rule, finding.severity) == (rule, entry["severity"])
    assert finding.recommendation and finding.file and finding.line


@pytest.mark.parametrize("rule", RULES)
def test_it_stays_quiet(rule, validation):
    outcome = validation(RULES[rule][2])
    assert (outcome.status, entries(outcome)) == (0, [])


@pytest.mark.parametrize("case", ODD)
def test_odd_input(case, validation):
    parts, expected = ODD[case]
    messages = [entry["message"] for entry in entries(validation(parts))]
    assert len(messages) == len(expected), messages
    assert all(part in message for part, message in zip(expected, messages, strict=True)), messages


def test_the_document_byte_for_byte(validation):
    outcome = validation(
        phase("P2"),
        assignment("P1-A2"),
        package(ONE, ONE, NINE, deliverables=["é"], files_touched=["x"]),
        package(TWO, deliverables=[*SIX, "é"], files_touched=["x"], technical_steps=["Run sync-versions"]),
        package(THREE, id="three"),
        manifest(failed=[TWO]),
    )
    errors = [
        ("Phase P2 has no assignments", "phase_completeness"),
        (MALFORMED("'three'"), "assignment_completeness"),
        ("Assignment P1-A2 has no work packages", "assignment_completeness"),
        (f"WP {ONE} depends on unknown WP {NINE}", "dep_references"),
        (f"Cycle detected among WPs: {ONE}", "dag_acyclic"),
        (f"WP {TWO} has 7 deliverables (must be 1\\u20135)", "sizing_bounds"),
        (f"Deliverable '\\u00e9' claimed by multiple WPs: {ONE}, {TWO}", "duplicate_deliverables"),
        (f"WP {TWO} has status 'failed'", "failed_wps"),
    ]
    warnings = [
        (f"File 'x' touched by multiple WPs: {ONE}, {TWO}", "duplicate_files_touched"),
        (BUMP.replace("—", "\\u2014"), "version_bump_step"),
    ]

    def listed(severity, rows):
        entry = '    {\n      "message": "%s",\n      "severity": "%s",\n      "check": "%s"\n    }'
        return "[\n" + ",\n".join(entry % (message, severity, check) for message, check in rows) + "\n  ]"

    body = f'"findings": {listed("error", errors)},\n  "warnings": {listed("warning", warnings)}'
    assert (outcome.status, outcome.out) == (1, f'{{\n  "verdict": "fail",\n  {body},\n  "schema_version": 2\n}}\n')


def test_the_bounds_and_the_severity_of_too_many_are_settings(validation):
    settings = "[work-packages]\nmin_deliverables = 2\nmax_deliverables = 3\noversize_severity = 'warning'\n"
    document = validation(package(TWO, deliverables=SIX[:4]), {"plangraph.toml": settings}).json
    assert [entry["message"] for entry in document["findings"]] == [f"WP {ONE} has 1 deliverables (must be 2\u20133)"]
    assert [entry["message"] for entry in document["warnings"]] == [f"WP {TWO} has 4 deliverables (must be 2\u20133)"]


def test_an_empty_folder_is_no_plan(run, folder):
    (folder / "work_packages").mkdir(parents=True)
    outcome = run("check", folder, "--output", "validation")
    assert (outcome.status, outcome.out) == (2, "")
    assert "no plan was found" in outcome.err


def test_ownership_can_be_queried(validation, cypher):
    validation(package(TWO, deliverables=["./a.py"]), package(THREE, files_touched=["a.py"]))
    rows = cypher("MATCH (p)-[l]->(:File {plan: $plan, id: 'a.py'}) RETURN p.id AS id, type(l) AS link ORDER BY id")
    assert rows == [{"id": TWO, "link": "DELIVERS"}, {"id": THREE, "link": "TOUCHES"}]


@pytest.mark.parametrize(("waits_for", "voided", "count"), [([ONE], {}, 1), ([], {}, 0), ([ONE], {NINE: {}}, 0)])
def test_added_dependencies_of_no_package_are_reported(waits_for, voided, count, write_run):
    graph = {"dep_graph.json": {"added_backward_deps": {NINE: waits_for}}}
    assert len(read(write_run(graph, {LIFECYCLE: {"voided_wps": voided}})).unread) == count


@pytest.mark.parametrize(
    ("file", "is_named"),
    [
        (f"{TWO}_result.json", True),
        ("P2_result.json", True),
        (f"work-packages/{TWO}_result.json", True),
        ("wp_manifest.json", True),
        ("combined_result.json", False),
        ("review_result.json", False),
        (f"wp_sentinels/{TWO}_result.json", False),
        (f".trash/{TWO}_result.json", False),
    ],
)
def test_a_file_outside_its_folder_is_named(file, is_named, write_run):
    plan = read(write_run(manifest(ONE), {file: {"id": TWO}}))
    assert [unread.file for unread in plan.unread if unread.facts.get("has_records")] == [file] * is_named


@pytest.mark.parametrize(
    ("content", "count"),
    [
        ({"work_packages": [{"id": ONE, "status": "failed"}]}, 1),
        ({"items": [], "Items": [{"id": ONE, "status": "failed"}]}, 1),
        ({ONE: "failed"}, 1),
        ({"items": [{"id": ONE}], "order": [ONE]}, 0),
        ({"pass_name": "work_packages", "metadata": {"cost": 1}}, 0),
    ],
)
def test_a_manifest_has_its_packages_under_items(content, count, write_run):
    plan = read(write_run({"wp_manifest.json": content}))
    assert (len(plan.unreadable), plan.unread) == (count, [])
