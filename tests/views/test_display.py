"""What `browse` adds to the graph, and what its favourites then return."""

import pytest

import plangraph
from plangraph.open_plan import open_plan
from plangraph.reports.browser.favourites import favourite
from plangraph.views import views
from plangraph.views.captions import caption, short_id
from plangraph.views.display import update_display
from tests.examples import EXAMPLES
from tests.views.plans import chain, dense, large_plan

ADDED = """MATCH (n:Plangraph {plan: $plan})
    WHERE n._label IS NOT NULL OR n._tree_depth IS NOT NULL OR any(label IN labels(n) WHERE label STARTS WITH '_')
    RETURN n.key"""


@pytest.fixture
def shown(database, name):
    """The labels for each caption in a view of the test's plan. The query may only read."""

    def shown(view, format=None, **parameters):
        rows = plangraph.query(favourite(views(format)[view], {"plan": name, **parameters}))
        nodes = [row["node"] for row in rows if "Barrier" not in row["node"]["labels"]]
        return {" ".join(node["properties"]["_label"].split()): set(node["labels"]) for node in nodes}

    return shown


def prepare(name):
    with open_plan(name) as plan:
        update_display(plan)
        return plan.format


def test_a_check_adds_nothing_to_a_plan_that_was_never_browsed(check, cypher):
    check(chain(is_mended=False))
    assert not list(cypher(ADDED))


@pytest.mark.slow
def test_a_check_refreshes_a_browsed_plan(check, run, write, shown, name):
    check(chain(is_mended=False))
    prepare(name)
    before = shown("overview")
    assert "_Stuck" in before["b (stuck)"] and "error: dependency cycle" in before

    run("import", write("plan.json", chain(is_mended=True)), "--name", name)
    assert set(shown("overview")) == {"Out of date: run plangraph check"}

    check(chain(is_mended=True))
    after = shown("overview")
    assert {id: sorted(label for label in after[id] if label[0] == "_") for id in "abc"} == {
        "a": ["_Done"],
        "b": ["_Critical", "_Ready"],
        "c": ["_Critical", "_Waiting"],
    }
    assert len(after) == 4 and any(text.endswith("1 of 3 done") for text in after)


@pytest.mark.slow
def test_a_check_of_some_rules_leaves_the_picture_out_of_date(check, shown, name):
    check(chain(is_mended=True))
    prepare(name)
    check(chain(is_mended=False), "--select", "orphan")
    assert set(shown("cycle")) == {"Out of date: run plangraph check"}


@pytest.mark.slow
def test_a_mended_finding_does_not_speak_for_the_others(check, shown, name):
    loop = {"id": "z", "depends_on": ["z"]}
    [cycle] = check(chain(is_mended=False)).findings("dependency-cycle")
    prepare(name)
    check({"nodes": [*chain(is_mended=True)["nodes"], loop]})
    assert set(shown("findings", finding=cycle["id"])) == {"No open finding matches"}


@pytest.mark.slow
def test_a_cut_view_says_how_much_it_leaves_out(check, shown, name):
    check(large_plan())
    prepare(name)
    # 312 items, the missing id and its finding, of which 13 are drawn.
    assert "301 more not shown" in shown("overview")
    assert "10+ more not shown" in shown("surroundings", item="e3", depth=1)
    assert "30+ more not shown" in shown("surroundings", item="e8", depth=2)
    assert set(shown("surroundings", item="e99")) == {"No such item"}


@pytest.mark.slow
def test_the_totals_name_the_parents_that_have_their_colour(check, shown, name):
    check(large_plan())
    prepare(name)
    overview = shown("overview")
    assert {"201 done + 8 parents", "47 ready", "1 stuck + 1 parent", "25 waiting + 2 parents"} <= set(overview)
    assert any(text.endswith("201 of 275 done not counting parents") for text in overview)


@pytest.mark.slow
def test_a_view_with_many_links_is_cut_sooner(check, shown, name):
    check(dense(12))
    prepare(name)
    assert "6 more not shown" in shown("critical-path")


@pytest.mark.slow
def test_a_cut_leaves_no_finding_without_its_items_and_lets_each_rule_be_seen(check, shown, name):
    nodes = [{"id": f"n{n}", "depends_on": [f"gone{n}"]} for n in range(12)]
    loops = [{"id": f"x{n}", "depends_on": [f"y{n}"]} for n in range(9)]
    check({"nodes": nodes + loops + [{"id": f"y{n}", "depends_on": [f"x{n}"]} for n in range(9)]})
    prepare(name)
    # Each finding is about two nodes, so the sixteenth place would go to a finding alone.
    assert {"error: dependency cycle", "error: unresolved dependency", "48 more not shown"} <= set(shown("findings"))


@pytest.mark.slow
def test_items_that_are_stuck_for_one_reason_share_its_remark(check, shown, cypher, name):
    waiters = [{"id": id, "depends_on": ["later"]} for id in "ab"]
    check({"nodes": [*waiters, {"id": "later", "status": "deferred", "description": "No title"}]})
    prepare(name)
    assert {"a (stuck)", "Stuck: waits for work that is parked", "later (parked) No title"} <= set(shown("overview"))
    assert len(list(cypher("MATCH (n:_Remark {plan: $plan}) WHERE n._1_message STARTS WITH 'Stuck' RETURN n.key"))) == 1


@pytest.mark.slow
def test_a_plan_with_a_huge_parent_fits_the_servers_memory(check, shown, name):
    check({"nodes": [{"id": "top"}, *({"id": f"n{n}", "parent": "top"} for n in range(10_000))]})
    prepare(name)
    assert "9,985 more not shown" in shown("surroundings")


@pytest.mark.slow
def test_many_findings_leave_room_for_an_items_neighbours(check, shown, name):
    check({"nodes": [{"id": "b"}, {"id": "a", "depends_on": ["b", *(f"gone{n}" for n in range(20))]}]})
    prepare(name)
    assert "gone0 (missing)" in shown("surroundings", item="a")


@pytest.mark.slow
def test_linked_discs_come_one_after_the_other(check, shown, name):
    check({"nodes": [{"id": "a"}, {"id": "b"}, {"id": "c", "depends_on": ["a"]}, {"id": "d", "depends_on": ["b"]}]})
    prepare(name)
    assert list(shown("frontier")) == ["a", "c", "b", "d"]


@pytest.mark.slow
def test_requirements_and_shared_files_come_with_their_tasks(check, shown, name):
    check(EXAMPLES / "kiro")
    prepare(name)
    cited = shown("requirements")
    faulty = [text for text, labels in cited.items() if "_Faulty" in labels]
    assert len(faulty) == 2 and "R2.2 (no task)" in str(faulty) and "R2.3 (missing)" in str(faulty)
    assert any("Write the" in text for text in cited) and not any("Checkpoint" in text for text in cited)
    assert set(shown("files")) == {"No two items name the same file"}


@pytest.mark.slow
@pytest.mark.parametrize("example", ["beads", "kiro", "recursive-early", "architecture"])
def test_browsing_changes_no_finding_and_no_export(example, check, run, shown, name):
    before = check(EXAMPLES / example).findings(), run("export", name).out
    format = prepare(name)
    assert (check(EXAMPLES / example).findings(), run("export", name).out) == before
    assert any("_Summary" in labels for labels in shown("overview", format).values())


@pytest.mark.parametrize(
    ("paragraphs", "lines"),
    [
        (("schema", "Product schema"), ["schema", "Product", "schema"]),
        ((short_id("security-audit/12"), None, " "), ["security…/12"]),
        ((short_id("change:connection-pool"), "EnhancedToolGrid"), ["…pool", "Enhanced", "ToolGrid"]),
        (("a", "src/server/routes.py\nis new"), ["a", "src/server/", "routes.py is", "new"]),
        (("a", "字" * 40), ["a", "字" * 6, "字" * 6, "字" * 4 + "…"]),
    ],
)
def test_a_caption_is_one_word_for_each_line(paragraphs, lines):
    assert [" ".join(word.split()) for word in caption(*paragraphs).split(" ")] == lines


@pytest.mark.slow
def test_work_that_waits_for_nothing_says_why_it_is_not_ready(check, write, shown, name):
    check(
        write("tasks.json", {"master": {"tasks": [{"id": 1, "title": "Ship", "status": "todo", "dependencies": []}]}})
    )
    prepare(name)
    assert set(shown("frontier")) == {"1 (not offered) Ship"}
