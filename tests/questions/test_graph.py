"""`graph`, and through it each view."""

from typing import get_args

import pytest

from plangraph.cli import _asking
from plangraph.views import views
from tests.examples import EXAMPLES
from tests.views.plans import LAUNCH, chain, dense, large_plan


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ("--item pay --depth 1", "pay cart checkout provider refunds"),
        ("--item provider", "provider pay cart checkout refunds"),
        ("--finding dead-blocker", "campaign coupons"),
        ("--view findings", "refunds ledger invoices receipts mailer campaign coupons"),
        ("--view cycle", "refunds ledger invoices"),
        ("--view critical-path", "import catalogue checkout cart pay"),
        ("--view frontier --limit 3", "import photos provider"),
        ("--view frontier", "import photos provider catalogue checkout cart search"),
    ],
)
def test_what_each_view_draws(options, ids, run, name):
    drawing = run("graph", LAUNCH, "--name", name, "--output", "json", *options.split()).json
    assert {node["id"] for node in drawing["nodes"]} == set(ids.split())


def test_the_option_offers_every_view():
    assert set(get_args(get_args(get_args(_asking.View)[0])[0])) == set(views())


def test_one_finding_as_mermaid_and_dot(check, run, name):
    nodes = [{"id": "a", "title": "First", "depends_on": ["b"]}, {"id": "b", "depends_on": ["a"]}, {"id": "c"}]
    [cycle] = check({"nodes": nodes}).findings("dependency-cycle")
    assert run("graph", name, "--finding", cycle["id"][:6]).out.splitlines() == [
        "flowchart RL",
        '  n0["a<br>First"]:::error',
        '  n1["b"]:::error',
        "  n0 --> n1",
        "  n1 --> n0",
        "  linkStyle 0,1 stroke:#d1242f,stroke-width:3px",
        "  classDef error fill:#ffebe9,stroke:#d1242f,color:#1f2328",
    ]
    dot = run("graph", name, "--finding", cycle["id"], "--output", "dot").out
    assert 'n0 [label="a\\nFirst", ' in dot and 'n1 -> n0 [color="#d1242f"' in dot


def test_a_plans_words_stay_words(run, write, name):
    path = write("plan.json", {"nodes": [{"id": "end", "title": '"] <b>`x`</b>\n%%{init} &lt; \\'}]})
    mermaid = run("graph", path, "--name", name).out.splitlines()[1]
    assert mermaid.startswith(
        '  n0["end (ready)<br>#34;#93; #60;b#62;#96;x#96;#60;/b#62; #37;#37;#123;init#125; #38;lt#59; #92;"]'
    )
    assert 'label="end (ready)\\n\\"] <b>`x`</b> %%{init} &amp;lt; \\\\",' in run("graph", name, "--output", "dot").out


def test_a_large_plan_is_cut_and_keeps_its_faults(run, write, name):
    nodes = dense(60)["nodes"]
    nodes.append({"id": "last", "depends_on": ["last"]})
    outcome = run("graph", write("plan.json", {"nodes": nodes}), "--name", name)
    assert "cut to 40 nodes and 400 links" in outcome.err and 'n0["last"]:::error' in outcome.out
    assert "21 more nodes not drawn<br>342 more links not drawn" in outcome.out


def test_the_overview_of_a_large_plan_says_where_it_stands(run, write, name):
    mermaid = run("graph", write("plan.json", large_plan()), "--name", name, "--limit", 18).out
    for text in [
        '["201 of 275 done<br>47 ready, 1 in progress, 25 waiting, 1 stuck, 25 dropped<br>'
        '1 error<br>295 more nodes not drawn"]',
        '["e8<br>Move region 8<br>1/25 done"]:::waiting',
        '["e10 (stuck)<br>Move region 10<br>0/25 done"]:::stuck',
        '["e8.1 (in progress)<br>Copy a table"]:::in_progress',
        '["firewall (missing)"]',
        'subgraph all_done ["done"]',
    ]:
        assert text in mermaid
    dot = run("graph", name, "--limit", 18, "--output", "dot").out
    assert 'summary [label="201 of 275 done' in dot and "subgraph cluster_done" in dot


def test_a_cut_overview_is_not_filled_with_finished_work(run, write, name):
    nodes = [{"id": f"n{n}", "status": "done"} for n in range(50)] + [{"id": "last"}]
    drawing = run("graph", write("plan.json", {"nodes": nodes}), "--name", name, "--output", "json").json
    assert [node["state"] for node in drawing["nodes"]] == ["open"] + ["done"] * 4
    assert drawing["left_out"]["nodes"] == 46
    assert run("graph", name, "--limit", 51, "--output", "json").json["whole"]


@pytest.mark.parametrize(("status", "reason"), [("deferred", "parked"), ("blocked", "marked blocked")])
def test_the_overview_says_why_an_item_is_stuck(status, reason, run, write, name):
    nodes = [{"id": "a", "depends_on": ["b"]}, {"id": "b", "status": status}]
    drawing = run("graph", write("plan.json", {"nodes": nodes}), "--name", name, "--output", "json").json
    assert [node["remark"] for node in drawing["nodes"]] == [f"Stuck: waits for work that is {reason}", None]


@pytest.mark.slow
def test_an_open_record_is_a_reason_to_be_stuck(run, name):
    drawing = run("graph", EXAMPLES / "recursive-early", "--name", name, "--output", "json").json
    assert drawing["nodes"][0]["remark"] == "Stuck: waits for a record that is still open"


def test_the_surroundings_mark_their_centre(run, name):
    drawing = run("graph", LAUNCH, "--name", name, "--item", "pay", "--output", "json").json
    assert {node["id"]: node["remark"] for node in drawing["nodes"] if node["remark"]} == {
        "pay": "the centre of this view"
    }


def test_with_no_item_the_surroundings_are_those_of_open_work(run, write, name):
    nodes = [{"id": "old", "status": "done"}, *({"id": id, "depends_on": ["old"]} for id in "ab")]
    path = write("plan.json", {"nodes": nodes})
    assert (
        run("graph", path, "--name", name, "--view", "surroundings", "--output", "json").json["nodes"][0]["id"] == "a"
    )


@pytest.mark.slow
def test_a_path_in_implied_order_needs_no_parents(run, name):
    drawing = run("graph", EXAMPLES / "kiro", "--name", name, "--view", "critical-path", "--output", "json").json
    assert len(drawing["nodes"]) > 1 and not any(node["work"] for node in drawing["nodes"])


def test_every_rule_runs_before_a_plan_is_drawn(check, run, name):
    check(chain(is_mended=False), "--select", "orphan")
    assert len(run("graph", name, "--view", "cycle", "--output", "json").json["nodes"]) == 3


def test_an_empty_drawing_says_why(check, run, name):
    check(chain(is_mended=True))
    assert 'summary["No cycles"]' in run("graph", name, "--view", "cycle").out


@pytest.mark.slow
def test_a_finding_about_the_whole_plan_is_named(run, name):
    outcome = run("graph", EXAMPLES / "recursive-early", "--name", name, "--finding", "design-system")
    assert 'summary["error#58; design-system"]' in outcome.out and not outcome.err


def test_files_that_tasks_share(run, name):
    drawing = run("graph", EXAMPLES / "speckit", "--name", name, "--view", "files", "--output", "json").json
    assert [node["id"].split("/")[-1] for node in drawing["nodes"]] == ["test_offers.py", "T002", "T003"]


@pytest.mark.slow
def test_a_recursive_plan_has_its_own_frontier_and_requirements(run, name):
    frontier = run("proofs", EXAMPLES / "recursive-early", "--name", name, "--output", "json").json["frontier"]
    drawing = run("graph", name, "--view", "frontier", "--output", "json").json
    remarks = {node["id"]: node["remark"] for node in drawing["nodes"]}
    assert set(remarks) == {node["id"] for node in frontier}
    assert remarks["cap:renewal"] == "lacks Scenario:permission"

    drawing = run("graph", name, "--view", "requirements", "--output", "json").json
    assert {node["id"].partition(":")[0] for node in drawing["nodes"]} == {"req", "change"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--finding nothing", "no open finding 'nothing'"),
        ("--item pai", "has no item 'pai'"),
        ("--view frontier --item pay", "the view 'frontier' takes no --item"),
    ],
)
def test_a_bad_choice_is_explained(options, cause, run, name):
    outcome = run("graph", LAUNCH, "--name", name, *options.split())
    assert outcome.status == 2 and cause in outcome.err


@pytest.mark.slow
def test_implied_order_is_drawn_around_an_item(write, run, name, tmp_path):
    boxes = ["T001 [P] Add a.py", "T002 [P] Add b.py", "T003 Join them", "T004 Test it", "T005 Ship it"]
    write("specs/shop/tasks.md", "".join(f"- [ ] {box}\n" for box in boxes))
    drawing = run("graph", tmp_path, "--name", name, "--item", "shop/T003", "--output", "json").json
    ids = [node["id"][-1] for node in drawing["nodes"]]
    arrows = {(ids[link["source"]], ids[link["target"]]) for link in drawing["links"] if link["type"] == "follows"}
    assert arrows == {("3", "1"), ("3", "2"), ("4", "3")}
