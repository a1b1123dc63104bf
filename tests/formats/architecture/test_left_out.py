"""Rows, graphs and ADRs that stand in an unusual place, and harmless things that look like them."""

import pytest

from tests.formats.architecture.projects import ADRS, PRD, adr, block, project, table, verdict
from tests.formats.reading import read

ROW = "| UP-002 | violates | Keys are in git. |"
VIOLATION = table(ROW.strip("| "))
GRAPH = block(components=["{id: web, kind: client, calls: [books]}", "{id: books, kind: datastore}"])


def under(header, row=ROW):
    return f"| {header} |\n{'|-' * len(header.split('|'))}|\n{row}\n"


def left_out(folder):
    """How many violations were read, how many parts are unreadable, and the kinds of what is only named."""
    plan = read(folder)
    violations = sum(resource.facts.get("says") == "violates" for resource in plan.resources.values())
    return violations, len(plan.unreadable), [unread.kind for unread in plan.unread]


@pytest.mark.parametrize(
    "text",
    [
        f"{table()}\n{ROW}",
        f"- A list\n{ROW}",
        "**UP-002** | Violated",
        f"{ROW}\n|-|-|-|",
        under("ID | Status | Notes"),
        under("No. | Rule | Result", "| 1 | UP-002 Secrets | violates |"),
        "| Secrets in a vault (UP-002) | violates |",
        "| Policy UP-002 | violates |",
        under("Policy ref | Due date | Status", "| UP-002 | 2027-03-01 | violates |"),
        under("Area | Policy ref | Status", "| Secrets | UP-002 | violates |"),
        "## Gaps and alternatives\n" + under("# | Policy ref | Status", "| 1 | UP-002 | violates |"),
        "## Deployment options\n" + under("Area | Policy ref | Status", "| Secrets | UP-002 | violates |"),
        "## Options\n### Chosen design\n" + under("Area | Policy ref | Status", "| Secrets | UP-002 | violates |"),
        "## Alternatives\n### Current design\n" + under("Area | Policy ref | Status", "| Keys | UP-002 | violates |"),
        "## Options pricing service\n" + under("Area | Policy ref | Status", "| Secrets | UP-002 | violates |"),
    ],
)
def test_a_violation_counts_outside_a_policy_table(text, write):
    assert left_out(project(write, text)) == (1, 0, [])


@pytest.mark.parametrize(
    "text",
    [
        "| UP-002 | satisfies | In the vault. |",
        under("ID | Status | Notes", "| UP-002 | satisfies | In the vault. |"),
        under("Policy | Option A | Option B", "| UP-002 | violates | satisfies |"),
        f"{table()}    {ROW}",
        under("Option | Policy | Verdict", "| Keys in git | UP-002 | violates |"),
        *(
            f"## {heading}\n" + under("Design | Policy ref | Result", "| Keys in git | UP-002 | violates |")
            for heading in (
                "Alternatives considered",
                "Considered options\n### Keys",
                "3. Options",
                "Options not chosen",
                "Alternatives to the current design",
                "Options for keys",
                "Appendix A: Design alternatives\n### Keys\n#### Compliance",
                "Pros and Cons of the Options",
                "Architecture options considered",
            )
        ),
        under("Option | Verdict", "| Keys in git (UP-002) | violates |"),
        under("Date | Control | Result", "| 2025-03 | UP-002 | Violated |"),
    ],
)
def test_any_other_answer_there_is_only_named(text, write):
    assert left_out(project(write, text)) == (0, 0, ["line"])


@pytest.mark.parametrize(
    "text",
    [
        GRAPH.replace(" plangraph", ""),
        GRAPH.replace("yaml plangraph", ""),
        GRAPH.replace("plangraph", "plan-graph"),
        GRAPH.replace("yaml plangraph", "plangrah yaml"),
        "```yaml plangrpah\ncomponents: [\n```",
        '```json\n{"layers": [{"id": "api", "may_import": []}]}\n```',
        "```yml\nflows:\n- {id: pay, path: [web, till]}\n```",
        "```yaml\ncomponents:\n- {id: charts, kind: datastore, data: [health]}\n```",
    ],
)
def test_a_graph_needs_its_fence(text, write):
    [problem] = read(project(write, text)).unreadable
    assert problem.line == 3 and "yaml plangraph" in problem.cause


def test_a_graph_in_another_language_is_unreadable(write):
    assert read(project(write, '```toml plangraph\n[[components]]\nid = "web"\n```')).unreadable


@pytest.mark.parametrize(
    "text",
    [
        under("ID | Status | Notes", "| REQ-002 | violated | Too slow. |\n| SLA-1 | satisfied | See UP-002. |"),
        under("ID | Status | Notes", "| UP-002 | done | Reviewed in May. |"),
        "Keeping keys in git violates UP-002 | UP-003.",
        f"```text\n{VIOLATION}```",
        GRAPH.replace("yaml plangraph", "text"),
        "```yaml\nservices:\n  web: {image: nginx}\ncomponents:\n  - {id: web, kind: client}\n  - ../base\n```",
        "```yaml\ncomponents:\n  schemas: {Order: {type: object}}\nflows:\n  - {id: a, path: a.yml}\n```",
        '```json\n{"components": [{"id": "orders", "calls": 1520}]}\n```',
        '```toml title="plangraph.toml"\n[architecture]\n```',
        '```sh title="Run plangraph"\nplangraph check\n```',
        "```text plan graph\nhello\n```",
        "```plantuml\ncomponents: a\n```",
    ],
)
def test_harmless_text_stays_quiet(text, write):
    assert left_out(project(write, text)) == (0, 0, [])


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("ODH-ADR-0000-template.md", "# Title\n\nStatus: Draft\n", (0, 0, [])),
        ("keys.md", "# Keys\n\nStatus: Accepted\n", (0, 0, ["line"])),
        ("ADR-0002-keys.rst", "Keys\n====\n", (0, 0, ["line"])),
        ("ADR-0002-keys.md", adr(2, body=GRAPH), (0, 0, ["line"])),
        ("images/ADR-0001-flow.png", b"\x89PNG\xff", (0, 0, [])),
        ("images/credits.md", "# Credits", (0, 0, [])),
        ("security/README.md", adr(2), (0, 0, [])),
        ("templates/short.md", adr(0, body=VIOLATION), (0, 0, [])),
        ("decision-template.md", "# Title\n\nStatus: Proposed\n", (0, 0, [])),
    ],
)
def test_files_among_the_adrs(name, text, expected, write):
    assert left_out(project(write, adrs=[(name, text)])) == expected


@pytest.mark.parametrize(
    ("name", "text", "severity"),
    [
        ("security/ADR-0002-keys.md", adr(2, body=VIOLATION), "error"),
        ("keys.md", f"# Keys\n\nStatus: Accepted\n{VIOLATION}", "error"),
        ("ADR-0002-keys.markdown", adr(2, body=VIOLATION), "error"),
        ("old/ADR-0002-keys.md", adr(2, body=VIOLATION, superseded_by="none (ADR-0007 is proposed)"), "error"),
        ("old/ADR-0002-keys.md", adr(2, body=VIOLATION, superseded_by="ADR-0003"), "info"),
        ("old/ADR-0002-keys.md", adr(2, status="Rejected", body=VIOLATION), "info"),
    ],
)
def test_an_unread_adr_blocks_if_it_would_declare_a_violation(name, text, severity, write, check):
    outcome = check(project(write, adrs=[(name, text)]))
    assert [(found["rule"], found["severity"]) for found in outcome.findings()] == [("unread-line", severity)]
    assert verdict(outcome) == ("BLOCKED" if severity == "error" else "APPROVED")


def test_a_remark_after_none_supersedes_nothing(write):
    text = adr(1, supersedes="None (see ADR-0004)", superseded_by="n/a, ADR-0007 is only proposed")
    assert not [link for link in read(project(write, adrs=[text])).links if link.kind.startswith("SUPERSEDE")]


def test_the_description_is_no_adr(write, check):
    write("plangraph.toml", '[architecture]\nadr_folder = "docs"')
    assert check(project(write, "Status: Accepted")).findings() == []


@pytest.mark.parametrize(
    ("written", "word"),
    [
        *((name, "card") for name in ("credit_card", "creditCards", "Card numbers", "payment-card-data", "CVV")),
        *((name, "health") for name in ("medical_records", "patient data", "protected health information")),
        *((name, name) for name in ("gift_card", "card_token", "health_check", "patient_count")),
    ],
)
def test_names_for_card_and_health_data(written, word, write):
    assert read(project(write, block(components=[f"{{id: a, data: [{written}]}}"]))).items[1].facts["data"] == [word]


def test_the_check_names_them_unless_a_precondition_fails(write, check):
    folder = project(write, "| UP-002 | satisfies | In the vault. |", riskTolerance="low")
    write(f"{ADRS}/old/ADR-0002-keys.md", adr(2))
    outcome = check(folder)
    assert [found["rule"] for found in outcome.findings()] == ["unread-line"] * 2
    assert verdict(outcome) == "APPROVED"
    write(PRD, "- Testability Score: 10/100\n")
    assert [found["rule"] for found in check(folder).findings()] == ["failed-precondition"]
