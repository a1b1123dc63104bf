"""Quotes, Cypher, terminal escapes, markup and formulas in ids, types and titles stay text in every output."""

import csv
import io
import json
import re

import pytest

import plangraph
from plangraph.reports.outputs import output_names

TEXTS = [
    "=cmd|' /C calc'!A0",
    "a'\"`}) DETACH DELETE n //",
    "\x1b[2J\x1b]0;title\x07\x9b31m",
    "[bold red]x[/] <script>alert(1)</script> [y](http://z)",
    "one\n::error::two\r%0A\u202e",
    'q"] --> n9["$plan {0} \\',
]
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")
ITEMS = "MATCH (n:Plangraph:Item {plan: $plan}) RETURN n.id AS id, n.type AS type, n.title AS title, n ORDER BY n.line"


@pytest.fixture
def plan(database, write, name):
    """A cycle through all the texts. Each also waits for a missing one, and a second revision changes the titles."""
    for titles in TEXTS[::-1], TEXTS:
        nodes = [
            {"id": text, "type": text, "title": title, text: text, "depends_on": [TEXTS[number - 1], f"{text}?"]}
            for number, (text, title) in enumerate(zip(TEXTS, titles, strict=True))
        ]
        free = [{"id": f"{text}!", "title": text, "status": text} for text in TEXTS]
        plangraph.check(write("plan.json", {"nodes": nodes + free}), name=name)
    return name


@pytest.mark.parametrize(
    "command",
    [
        *(("check", "--output", output) for output in output_names() if output not in ("ultraplan", "validation")),
        *(
            (command, *arguments, "--output", output)
            for command, *arguments in [
                ["findings"],
                ["ready"],
                ["order"],
                ["diff"],
                ["why", TEXTS[2]],
                ["impact", TEXTS[3]],
            ]
            for output in ("text", "json")
        ),
        *(("graph", "--output", output) for output in ("mermaid", "dot")),
        *(("export", "--output", output) for output in ("json", "yaml")),
    ],
    ids=lambda command: f"{command[0]} {command[-1]}",
)
def test_no_control_character_or_command_gets_out(command, plan, run):
    outcome = run(command[0], plan, *command[1:])
    assert outcome.status in (0, 1), outcome.err
    assert "calc" in outcome.out
    assert not CONTROL.search(outcome.out + outcome.err)
    assert not re.search(r"^\s*::error::", outcome.out + outcome.err, re.MULTILINE)


def test_the_graph_has_them_as_they_were_written(plan, cypher):
    rows = cypher(ITEMS)[: len(TEXTS)]
    assert [(row["id"], row["type"], row["title"]) for row in rows] == [(text, text, text) for text in TEXTS]
    labels = cypher("MATCH (n:Plangraph:Item {plan: $plan}) UNWIND labels(n) AS label RETURN DISTINCT label")
    assert {row["label"] for row in labels} == {"Plangraph", "Item"}


def test_query_outputs(plan, run):
    printed = {
        output: run("query", ITEMS, "--plan", plan, "--output", output).out for output in ("table", "json", "csv")
    }
    assert not CONTROL.search(printed["table"] + printed["json"]) and "\x1b" not in printed["csv"]
    assert [row["id"] for row in json.loads(printed["json"])][: len(TEXTS)] == TEXTS
    cells = [cell for row in csv.reader(io.StringIO(printed["csv"])) for cell in row]
    assert f"'{TEXTS[0]}" in cells and not any(cell.startswith("=") for cell in cells)


def test_markup_stays_inside_a_drawings_labels(plan, run):
    mermaid = run("graph", plan).out
    assert "<script>" not in mermaid
    assert all(line.count('"') in (0, 2) for line in mermaid.splitlines())
