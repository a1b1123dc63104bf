"""The rules of the family `recursive`. The complete example fires none of them."""

import pytest

import plangraph

API, DATA = "contract:api:renewals", "contract:data:loans"
GRANTED, HELD = "ix:renew:granted", "ix:renew:held"


@pytest.mark.slow
def test_a_missing_branch_is_one_finding_at_its_top(plan, judge):
    for node in plan.nodes.values():
        node["status"] = "Open" if node["type"] != "OpenQuestion" else node["status"]
    verdict = judge(plan.remove("scenario:sent-twice"))
    assert [finding.message for finding in verdict.report.findings] == ["cap:renewal has no Scenario:edge"]


@pytest.mark.slow
def test_a_branch_that_is_cut_off_is_one_orphan(plan, judge):
    plan.add("cap:fines", "Capability").add("scenario:pay", "Scenario").link("cap:fines", "scenario:pay")
    messages = [finding.message for finding in judge(plan).found("orphan")]
    assert messages == ["cap:fines is cut off from every Intent, with 1 node below it"]


@pytest.mark.slow
def test_a_plan_needs_an_intent(plan, judge):
    assert len(judge(plan.remove("intent:renew-loans")).found("missing-intent")) == 1


@pytest.mark.parametrize("status", ["Retired", "Deferred"])
def test_a_node_out_of_use_is_not_judged_and_satisfies_nothing(status, plan, judge):
    verdict = judge(plan.set("scenario:sent-twice", status=status).drop("scenario:sent-twice", "acceptance"))
    assert [finding.items for finding in verdict.found("missing-child")] == [("cap:renewal",)]


@pytest.mark.slow
def test_a_skeleton_is_one_finding_and_proves_nothing(plan, judge):
    verdict = judge(plan.set(GRANTED, skeleton=True))
    assert verdict.about("skeleton", GRANTED) == f"{GRANTED} is a skeleton"
    assert {"P2", "P4", "P5", "P6", "P8", "P9"} <= verdict.unproven.keys()


@pytest.mark.slow
def test_a_repeated_interaction(plan, judge):
    state = "request=first, Holds=none, borrower=self"
    verdict = judge(plan.copy(GRANTED, "ix:again", state=state, eff=["the loan lasts longer"]))
    assert [set(finding.items) for finding in verdict.found("duplicate-interaction")] == [{GRANTED, "ix:again"}]
    assert verdict.unproven["P2"] is False and "state-overlap" not in verdict.rules


@pytest.mark.slow
def test_clusters_that_overlap(plan, judge):
    verdict = judge(plan.drop(GRANTED, "state.holds"))
    assert verdict.about("state-overlap", HELD).endswith("when borrower=self, holds=waiting, request=first")
    assert verdict.unproven["P2"] is False


@pytest.mark.slow
def test_clusters_that_leave_a_gap(plan, judge):
    verdict = judge(plan.put("change:renewal-api", "state_factors.holds", ["none", "waiting", "recalled"]))
    [finding] = verdict.found("state-gap")
    assert "borrower=self, holds=recalled" in finding.message and verdict.unproven["P2"] is False


@pytest.mark.slow
def test_leaves_that_differ_only_in_names_and_numbers_are_clones(plan, judge):
    model = plan.nodes[GRANTED]
    verdict = judge(
        plan.set(HELD, pre=model["pre"], test=model["test"], eff=["due_on moves by 7 days", model["eff"][1]])
    )
    assert [set(finding.items) for finding in verdict.found("cloned-leaf")] == [{GRANTED, HELD}]
    assert {task.id for task in verdict.completion.task_order}.isdisjoint({GRANTED, HELD})


@pytest.mark.slow
def test_an_expected_interaction_that_nothing_specifies(plan, judge):
    plan.nodes["scenario:held"]["expected_interactions"].append({"interface": "HTTP", "operation": "GET /holds"})
    verdict = judge(plan)
    assert verdict.about("missing-interaction", "scenario:held").endswith("no InteractionSpec for HTTP GET /holds")
    assert verdict.completion.proofs["P2"].failing == ("scenario:held",)


@pytest.mark.parametrize("reason", [{"varies_by_state": True}, {"depends_on": ["change:reminders"]}])
@pytest.mark.slow
def test_a_change_that_is_not_simple_has_to_be_expanded(reason, plan, judge):
    verdict = judge(plan.set("change:connection-pool", **reason))
    assert verdict.about("unexpanded-change", "change:connection-pool").endswith("not expanded into InteractionSpecs")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"checklist": ["[ ] ask the desk", "a note"]}, 'has the open check "ask the desk"'),
        ({"checklist": [{"text": "ask the desk", "done": False}]}, 'has the open check "ask the desk"'),
        ({"confidence": "60%"}, "has a confidence of only 0.6"),
        ({"unaccounted": [{"missing": "fines", "blocker": True}]}, "has an unaccounted blocker"),
    ],
)
@pytest.mark.slow
def test_an_unearned_ready(fields, reason, plan, judge):
    [finding] = judge(plan.set("req:extend", **fields)).found("unearned-ready")
    assert finding.message == f"req:extend is Ready, but {reason}"


@pytest.mark.slow
def test_notes_and_ticked_entries_leave_a_node_ready(plan, judge):
    verdict = judge(plan.set("req:extend", checklist=["a note", "[x] ask", {"text": "tell", "done": True}]))
    assert (verdict.rules, verdict.unproven) == (set(), {})


@pytest.mark.slow
def test_ready_above_a_child_that_is_not(plan, judge):
    [finding] = judge(plan.set("scenario:held", status="Open")).found("unearned-ready")
    assert finding.message == "cap:renewal is Ready, but needs scenario:held, which is not Ready"


@pytest.mark.slow
def test_an_open_question_holds_its_branch(plan, judge):
    verdict = judge(plan.set("question:fines", status="Open", blocks=["req:remind"]).drop("question:fines", "answer"))
    assert verdict.about("unearned-ready", "req:remind").endswith("is blocked by question:fines")
    assert verdict.completion.proofs["P8"].failing == ("ix:remind:sent", "ix:remind:skipped")


@pytest.mark.slow
def test_low_confidence_needs_a_question(plan, judge):
    plan.set("req:remind", confidence=0.5)
    assert "INSUFFICIENT" in judge(plan).about("low-confidence", "req:remind")
    plan.add("question:when", "OpenQuestion", status="Open", owner="desk", due="2027-02-01", blocks=["req:remind"])
    assert "low-confidence" not in judge(plan).rules


@pytest.mark.slow
def test_an_unaccounted_entry_needs_a_reason_an_owner_and_a_date(plan, judge):
    whole = {"missing": "fees", "reason": "no figures yet", "owner": "desk", "due": "2027-02-01"}
    verdict = judge(plan.set("req:extend", unaccounted=[whole, {"missing": "fines", "owner": "desk"}]))
    assert verdict.about("incomplete-unaccounted", "req:extend").endswith('"fines" has no reason, date')


@pytest.mark.slow
def test_the_size_budget_is_a_setting(plan, judge):
    plan.set("req:extend", notes="word " * 700)
    assert "budget is 3 kB" in judge(plan).about("oversized-node", "req:extend")
    assert judge(plan, "[recursive.budgets]\nnode_kb = 4").rules == set()


@pytest.mark.slow
def test_a_breaking_change_needs_a_migration(plan, judge):
    verdict = judge(plan.set(API, breaking=True))
    assert verdict.about("breaking-change", API) == f"{API} is a breaking change with no migration"
    assert verdict.completion.proofs["P7"].failing == (API,)


@pytest.mark.slow
def test_a_migration_in_words_will_do_where_the_settings_say_so(plan, judge):
    plan.set(API, breaking=True, migration="serve /v1 beside /v2 for a year")
    assert judge(plan).about("breaking-change", API).endswith("with no MigrationSpec")
    assert judge(plan, "[recursive.semver]\nbreaking_requires = 'migration'").rules == set()


@pytest.mark.slow
def test_too_few_risks(plan, judge):
    [finding] = judge(plan.remove("risk:spam")).report.findings
    assert (finding.rule, finding.message) == ("too-few-risks", "the plan names 2 risks, and needs 3")


@pytest.mark.slow
def test_a_design_choice_needs_two_options_and_a_rationale(plan, judge):
    verdict = judge(plan.set("req:extend", evidence={"options": ["21 days"]}))
    assert verdict.about("unweighed-choice", "req:extend").endswith("has 1 of 2 options and no rationale")


@pytest.mark.slow
def test_refactor_candidates_are_information_up_to_the_cap(plan, judge):
    plan.set("op:remind", stmt="Polls for loans that fall due.")
    for id in plan.of_type("InteractionSpec"):
        plan.put(id, "res.retry", "three times, with backoff")
    for number in range(11):
        plan.add(f"user:{number}", "Service", depends_on=["component:loans"])
    settings = "[recursive.refactor_caps]\npolicy_gap = 1\nmax_refactors_per_pass = {}"
    plan.unlink(API, "policy:own-loans")
    found = judge(plan, settings.format(9)).found("refactor-candidate")
    assert {finding.severity for finding in found} == {"info"}
    assert sorted(finding.message for finding in found) == [
        f"1 operations use {API} under no Policy",
        '4 operations spell out the retry policy "three times, with backoff"',
        "component:loans is the hub of 11 dependencies",
        "op:remind polls",
    ]
    assert len(judge(plan, settings.format(2)).found("refactor-candidate")) == 2


@pytest.mark.slow
def test_fields_and_edges_that_disagree(plan, judge):
    verdict = judge(plan.set("req:remind", contracts=[DATA]))
    assert verdict.about("link-disagreement", "req:remind") == (
        f"in req:remind, `contracts` names {DATA}, which no edge links; "
        "`contracts` leaves out contract:event:loan-due, which an edge links"
    )


@pytest.mark.slow
def test_a_manifest_whose_counts_are_wrong(plan, judge):
    plan.manifest = {"stats": {"nodes": len(plan.nodes) + 1, "edges": len(plan.edges)}}
    [finding] = judge(plan).report.findings
    assert finding.message == f"the manifest says nodes: {len(plan.nodes) + 1}, and the plan has {len(plan.nodes)}"


@pytest.mark.slow
def test_a_project_changes_the_expansion_table(plan, judge):
    table = """[recursive.expansion]
               Risk = {fields = ["mitigation", "likelihood"]}
               Alert = {children = ["Runbook", "Test"]}"""
    verdict = judge(plan.drop("risk:spam", "owner"), table)
    assert verdict.about("missing-field", "risk:spam") == "risk:spam does not state likelihood"
    assert verdict.about("missing-child", "alert:renewals-failing").endswith("has no Test")


@pytest.mark.slow
def test_a_whole_plan_that_is_cut_off_is_searched_once(plan, judge):
    verdict = judge(plan.unlink("intent:renew-loans", "cap:renewal"))
    assert [finding.items for finding in verdict.found("orphan")] == [("cap:renewal",)]


# A rule states its own condition. Proofs and passes read these facts instead, so the two must not drift apart.
SHARED_FACTS = {
    "missing-child": "n._missing_children IS NOT NULL",
    "missing-field": "n._missing_fields IS NOT NULL",
    "missing-link": "n._missing_links IS NOT NULL",
    "missing-interaction": "n._is_ui IS NULL AND (n._specified <> n._expected OR n._unmet_states IS NOT NULL)",
    "uncovered-ui-state": "n._is_ui AND n._unmet_states IS NOT NULL",
    "duplicate-interaction": "n._twin_of IS NOT NULL",
    "cloned-leaf": "n._clone_of IS NOT NULL",
    "state-overlap": "n._overlap IS NOT NULL",
    "state-gap": "n._uncovered IS NOT NULL",
    "unexpanded-change": "n._unexpanded",
    "breaking-change": "n._migration = 'missing'",
    "unearned-ready": "n._says_ready AND n._kind <> 'OpenQuestion' AND n._earned IS NULL",
    "incomplete-questionnaire": "n._unanswered IS NOT NULL",
    "misfiled-screen": "n._misfiled",
}


def test_rules_agree_with_the_facts_that_proofs_read(plan, write, cypher, name):
    plan.copy(HELD, "ix:twin").copy(HELD, "ix:clone", state={"holds": "waiting"}).drop(GRANTED, "owner")
    plan.put("change:renewal-api", "state_factors.holds", ["none", "waiting", "recalled"])
    plan.set("change:connection-pool", varies_by_state=True).set(API, breaking=True).set(DATA, breaking=True)
    plan.set("req:extend", confidence=0.5).set("req:quick", unaccounted=[{"missing": "fines", "blocker": True}])
    plan.set("question:fines", status="Open", blocks=["req:remind"]).drop("question:fines", "answer")
    plan.set("scenario:sent-twice", status="Open").remove("styleguide:app").drop("scenario:held", "evidence")
    plan.set("op:remind", state_clusters=[{"post": "closed"}], expected_interactions=[{"operation": "GET /holds"}])
    plan.put("screen:loans", "state_clusters.theme", ["dark"])
    plan.add("screen:jobs", "Screen", lane="Worker", route="/jobs").add("screen:lost", "Screen")
    findings = plangraph.check(write("plan.json", plan.document), name=name).findings
    for rule, fact in SHARED_FACTS.items():
        rows = cypher(f"MATCH (n:Plangraph:Item {{plan: $name}}) WHERE {fact} RETURN n.id AS id", name=name)
        reported = {id for finding in findings if finding.rule == rule for id in finding.items}
        assert reported and reported == {row["id"] for row in rows}, rule


@pytest.mark.slow
@pytest.mark.parametrize("field", ["blocked_by", "depends_on"])
def test_nodes_that_block_each_other(field, plan, judge):
    plan.set(GRANTED, blocked_by=[HELD]).set(HELD, **{field: [*plan.nodes[HELD].get(field, ()), GRANTED]})
    verdict = judge(plan.set("ix:renew:repeated", blocked_by=[HELD]))
    assert [finding.items for finding in verdict.found("blocking-cycle")] == [(HELD, GRANTED)]
    assert verdict.about("blocking-cycle", HELD).startswith(f"2 nodes hold each other up: {HELD} blocks {GRANTED}, ")
    assert verdict.unproven["P8"] is False
    assert "blocking-cycle" not in judge(plan.set(HELD, status="Done")).rules


def test_a_node_that_blocks_itself(plan, judge):
    assert f"{HELD} blocks {HELD}" in judge(plan.set(HELD, blocks=[HELD])).about("blocking-cycle", HELD)


@pytest.mark.slow
def test_a_blocker_in_a_dependency_cycle_is_no_second_cycle(plan, judge):
    plan.link(GRANTED, HELD, "depends_on").link(HELD, GRANTED, "depends_on").set(HELD, blocks=["ix:renew:repeated"])
    assert {"blocking-cycle", "dependency-cycle"} & judge(plan).rules == {"dependency-cycle"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "blocks",
    [
        [("change:reminders", "ix:remind:sent")],
        [("ix:remind:sent", "change:reminders")],
        [("change:loans-page", "req:remind"), ("ix:remind:sent", "change:loans-page")],
        [("change:loans-page", "change:reminders"), ("ix:remind:sent", "ix:loans-page:online")],
        [("ix:loans-page:online", "change:reminders"), ("ix:remind:sent", "change:loans-page")],
    ],
)
def test_a_blocking_cycle_can_run_through_a_parent(blocks, plan, judge):
    for blocker, blocked in blocks:
        plan.link(blocker, blocked, "blocks")
    [finding] = (verdict := judge(plan)).found("blocking-cycle")
    assert all(f"{blocker} blocks {blocked}" in finding.message for blocker, blocked in blocks)
    assert verdict.unproven["P8"] is False


@pytest.mark.slow
@pytest.mark.parametrize(
    "links",
    [
        [("req:remind", "req:quick", "depends_on"), ("ix:remind:sent", "change:connection-pool", "blocks")],
        [("ix:loans-page:online", GRANTED, "blocks"), ("change:reminders", "ix:loans-page:offline", "traces_to")],
        [(GRANTED, "req:quick", "blocks"), ("change:connection-pool", "change:renewal-api", "blocks")],
    ],
    ids=["from a requirement", "beside a shared leaf", "past a shared component"],
)
def test_a_blocking_cycle_counts_what_a_leaf_inherits(links, plan, judge):
    for link in links:
        plan.link(*link)
    verdict = judge(plan)
    assert len(verdict.found("blocking-cycle")) == 1 and verdict.unproven["P8"] is False


@pytest.mark.slow
@pytest.mark.parametrize(
    "link",
    [
        ("change:reminders", "component:reminders", "blocks"),
        ("change:reminders", "op:remind", "blocks"),
        ("change:reminders", "req:remind", "blocks"),
        ("arch:data-flow", "change:reminders", "blocks"),
        ("req:remind", "ix:remind:sent", "depends_on"),
    ],
)
def test_a_node_may_wait_for_what_is_below_it(link, plan, judge, name):
    verdict = judge(plan.link(*link))
    assert "blocking-cycle" not in verdict.rules and "P8" not in verdict.unproven
    assert "deadlock" not in repr(plangraph.why(name, "ix:remind:sent"))


@pytest.mark.slow
def test_work_under_a_shared_component_is_not_below_a_requirement(plan, judge):
    plan.link("req:quick", GRANTED, "depends_on").link("change:renewal-api", "change:connection-pool", "depends_on")
    assert judge(plan).unproven["P8"] is False


@pytest.mark.slow
def test_waiting_for_a_component_is_not_waiting_for_its_leaves(plan, judge):
    plan.set("component:loans", status="Open").link(GRANTED, "component:loans", "depends_on")
    assert "blocking-cycle" not in judge(plan.link(GRANTED, "ix:renew:repeated", "blocks")).rules


@pytest.mark.slow
def test_a_blocker_comes_first_in_the_order_of_work(plan, judge):
    verdict = judge(plan.link("ix:loans-page:online", "change:connection-pool", "blocks"))
    waves = {task.id: task.wave for task in verdict.completion.task_order}
    assert waves["ix:loans-page:online"] < waves["change:connection-pool"]


@pytest.mark.slow
@pytest.mark.parametrize("status", ["Ready", "Answered"])
def test_an_answered_question_holds_nothing(status, plan, judge, name):
    plan.set("question:fines", status=status, blocks=["req:remind"], depends_on=["req:remind"])
    assert "blocking-cycle" not in judge(plan).rules
    assert "question:fines" not in repr(plangraph.why(name, "req:remind").chain)
