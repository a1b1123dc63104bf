import pytest

from tests.examples import EXAMPLES
from tests.formats.reading import links, read


@pytest.fixture
def plan_of(write, tmp_path):
    def plan_of(roadmap="", plans=()):
        write(".planning/ROADMAP.md", roadmap)
        for name, front in dict(plans).items():
            write(f".planning/phases/{name.partition('-')[0]}-slug/{name}.md", f"---\n{front}\n---\n")
        return read(tmp_path)

    return plan_of


def test_the_example(check):
    plan = read(EXAMPLES / "gsd" / ".planning" / "ROADMAP.md")
    assert [(item.id, item.title, item.state) for item in plan.items[1:3]] == [
        ("phase-2", "Alerts", "open"),
        ("01-01", "Import the tide tables", "done"),
    ]
    assert [(finding["rule"], finding["items"]) for finding in check(EXAMPLES / "gsd").findings()] == [
        ("file-collision", ["02-01", "02-02"])
    ]


def test_when_a_phase_is_done(plan_of):
    headings = "".join(f"### Phase {number}: Title\n" for number in ("1", "02.1", "3", "4", "5"))
    table = "\n| Phase | Status |\n|---|---|\n| 3. Title | Complete |\n| 5. Title | Planned |\n"
    roadmap = f"- [x] **Phase 1: Title**\n- [x] Talk about Phase 5\n- [ ] Phase 6: Later\n{headings}{table}"
    plan = plan_of(roadmap, {"02.1-01-slug-PLAN": "wave: 1", "02.1-01-SUMMARY": "", "04-01-PLAN": "wave: 1"})
    assert [item.id for item in plan.items if item.state == "done"] == ["phase-1", "phase-2.1", "phase-3", "02.1-01"]
    assert len(plan.items) == 7


def test_other_ways_to_write_a_phase(plan_of):
    plan = plan_of("## Phase 2 - Risks\n## Phase 1 - A\n## Phase 2: B\n**Depends on**:\n- Phase 1")
    assert [item.title for item in plan.items] == ["A", "B"]
    assert links(plan) == [("phase-2", "phase-1")]


def test_a_shipped_phase_is_not_missing(plan_of):
    roadmap = "- ✅ v1 - Phases 1-2\n- [x] Phase 3: Old\n### Phase 5: New\n**Depends on**: Phases 2, 3 and 4 (soon)\n"
    plan = plan_of(roadmap, {"05-01-PLAN": "depends_on: [03-02, 04-01]"})
    assert links(plan, "DEPENDS_ON") == [("05-01", "04-01"), ("phase-5", "phase-4")]


def test_a_finished_plan_whose_file_is_gone_is_not_missing(plan_of):
    plans = {"01-01-SUMMARY": "", "01-04-PLAN": "depends_on: [01-01, 01-02, 01-03]"}
    plan = plan_of("- [x] 01-02-PLAN.md\n- [ ] 01-03-PLAN.md", plans)
    assert links(plan, "DEPENDS_ON") == [("01-04", "01-03")]


def test_other_names_of_folders_and_summaries(plan_of, write):
    write(".planning/phases/TIDE-02-alerts/02-01-PLAN.md", "")
    write(".planning/phases/TIDE-02-alerts/02-alerts-01-SUMMARY.md", "")
    assert [(item.id, item.state) for item in plan_of().items] == [("phase-2", "done"), ("02-01", "done")]


@pytest.mark.parametrize(
    "value", ["[03-01]", '["3-1"]', "[01]", "1", "[03-01-slug]", "\n  - 03-01-PLAN.md", '["03-01"']
)
def test_ways_to_name_a_plan(value, plan_of):
    plan = plan_of(plans={"03-01-PLAN": "wave: 1", "03-02-PLAN": f"goal: a: b\ndepends_on: {value}"})
    assert links(plan, "DEPENDS_ON") == [("03-02", "03-01")]


def test_files_in_front_matter_that_is_not_yaml(plan_of):
    plan = plan_of(plans={"01-01-PLAN": "files_modified: [app/[id]/page.tsx, ./b.py (new), docs/]"})
    assert links(plan, "WRITES") == [("01-01", "app/[id]/page.tsx"), ("01-01", "b.py")]


def test_what_is_left_out_is_reported(plan_of, write):
    write(".planning/phases/02-slug/02-02-PLAN.md", "---\nwave: 1\n")
    write(".planning/phases/02-slug/old/02-03-PLAN.md", "---\nwave: 1\n---\n")
    plans = {"02-01-PLAN": "wave: last\ndepends_on: [01, 01-setup]", "02-GAP-PLAN": "wave: 1"}
    plan = plan_of("## Phase 2: B\n**Depends on**: All earlier phases", plans)
    assert sorted((unread.kind, unread.name) for unread in plan.unread) == [
        ("dependency", "01"),
        ("dependency", "01-setup"),
        ("dependency", "All earlier phases"),
        ("file", "02-03-PLAN.md"),
        ("file", "02-GAP-PLAN.md"),
        ("line", "a `wave` that is not a number"),
    ]
    assert [record.file[-13:] for record in plan.unreadable] == ["02-02-PLAN.md"]


def test_implied_order(plan_of):
    plans = {"01-01-PLAN": "wave: 1", "01-02-PLAN": "wave: 0", "01-03-PLAN": "wave: 1\ngap_closure: true"}
    plan = plan_of("## Phase 2: B\n## Phase 10: C\nDepends on: nothing", plans)
    pairs = [(later.id, earlier.id) for (later,), (earlier,) in plan.implied_order]
    assert pairs == [("01-01", "01-02"), ("01-03", "01-01"), ("phase-2", "phase-1")]
    assert plan.items[-1].wave.group != plan.items[-3].wave.group


@pytest.mark.parametrize(
    ("value", "lines"),
    [
        ("Phase 1 complete, Phase 3 complete", [3]),
        ("Phase 1 complete, Phase 9 complete", [3]),
        ("Phase 1\n**依赖**: Phase 3", [4]),
        ("Phase 1, and parallel to Phase 3", []),
        ("Phase 1 and its 3 tables", []),
    ],
)
def test_a_phase_after_other_words_is_reported(value, lines, plan_of):
    plan = plan_of(f"## Phase 1: A\n## Phase 2: B\n**Depends on**: {value}\n## Phase 3: C\n")
    assert links(plan) == [("phase-2", "phase-1")] and [unread.line for unread in plan.unread] == lines


@pytest.mark.parametrize("key", ["dependencies", "depends-on", "dependsOn", "requires", "blocked_by"])
def test_another_key_for_dependencies_is_a_near_miss(key, plan_of, check, tmp_path):
    front = {"01-01-PLAN": "requires: [react]", "01-02-PLAN": f'wave: 2\n{key}: ["01-01"]'}
    plan_of(plans=front | {"01-03-PLAN": f'depends_on: ["01"]\n{key}: ["01-01"]'})
    found = [(finding["rule"], finding["items"], finding["line"]) for finding in check(tmp_path).findings()]
    assert found == [("near-miss", ["01-02"], 3)]


@pytest.mark.parametrize("label", ["Blocked by", "Requires", "Prerequisites"])
def test_a_phase_under_another_label_is_reported(label, plan_of):
    plan = plan_of(f"### Phase 1: A\n**Requirements**: 2\n### Phase 2: B\n**{label}**: Phase 1\n")
    assert [unread.line for unread in plan.unread] == [4]


def test_a_number_that_is_used_twice_is_kept_twice(plan_of):
    roadmap = "### Phase 1 - A\nDepends on: none\n### Phase 1 - Risks\n### Phase 1 - B\nDepends on: Phase 9\n"
    plan = plan_of(roadmap, {"01-03-PLAN": "wave: 1", "01-3-PLAN": "wave: 1"})
    assert [item.id for item in plan.items] == ["phase-1", "phase-1", "01-03", "01-03"]
    assert links(plan, "DEPENDS_ON") == [("phase-1", "phase-9")]


def test_of_an_overview_and_its_details_the_details_count(plan_of):
    plan = plan_of("## Overview\n### Phase 1 - A\n## Details\n### Phase 1 - A\nDepends on: Phase 9\n")
    assert [item.line for item in plan.items] == [4] and links(plan) == [("phase-1", "phase-9")]


def test_a_side_heading_does_not_replace_its_phase(plan_of):
    plan = plan_of("### Phase 1 - API\n### Phase 1 - Risks\nDepends on: a vendor's key\n")
    assert [item.title for item in plan.items] == ["API"]


@pytest.mark.parametrize(
    ("first", "lines"), [("### Phase 1 - UI\nDepends on: nothing", [1, 3]), ("### Phase 1 - Billing\n", [3])]
)
def test_a_phase_that_waits_for_prose_is_kept(first, lines, plan_of):
    plan = plan_of(f"{first}\n### Phase 1 - Billing\nDepends on: the API being live\n")
    assert [item.line for item in plan.items] == lines


def test_another_key_can_name_a_plan_by_its_number(plan_of):
    plan = plan_of(plans={"01-01-PLAN": "wave: 1", "01-02-PLAN": 'dependencies: ["01"]'})
    assert [unread.name for unread in plan.unread] == ["dependencies"]


@pytest.mark.parametrize(("first", "lines"), [('["01-02"]', [3]), ("none", []), ('["01-03"]', [])])
def test_a_repeated_key_that_loses_a_dependency_is_unreadable(first, lines, plan_of):
    plan = plan_of(plans={"01-01-PLAN": f'depends_on: {first}\ndepends_on: ["01-03"]\nwave: 1\nwave: 2'})
    assert [problem.line for problem in plan.unreadable] == lines


@pytest.mark.parametrize(
    ("front", "lines"),
    [
        ('wave: 2\n  depends_on: ["01-01"]', [3]),
        ("wave: 2\n  depends_on: [.planning/phases/01-base/01-01-PLAN.md]", [3]),
        ("depends_on:[01-01]\nwave: 2", [2]),
        ("must_haves:\n  truths: [It works]\n  depends_on:\n    - 01", [4]),
        ('depends_on: []\nmust_haves:\n  truths:\n  - "Saving" shows\n  links:\n  - depends_on: 0003_users.sql', []),
        ("depends_on: []\nnotes: |\n  depends_on: postgres-16", []),
        ("depends_on: []\ntasks:\n  - id: 2\n    depends_on: [1]", []),
        ('depends_on: [01-01]\ngraph:\n  why: a: b\n  depends_on: ["01-01"]', []),
    ],
)
def test_a_link_that_slipped_into_another_field_is_unreadable(front, lines, plan_of):
    assert [fault.line for fault in plan_of(plans={"01-02-PLAN": front}).unreadable] == lines


def test_a_line_that_slipped_into_the_dependencies_hides_none(plan_of):
    plan = plan_of(plans={"01-01-PLAN": "wave: 1", "01-02-PLAN": 'depends_on: ["01-01"]\n  wave: 2'})
    assert links(plan, "DEPENDS_ON") == [("01-02", "01-01")]


def test_a_plan_under_another_name_is_a_warning(plan_of, write, check, tmp_path):
    names = ["01-PLAN.md", "01-PLAN-02.md", "plans/PLAN-03-api.md"]
    for name in (*names, "01-PLAN-CHECK.md", "01-PLAN-02-SUMMARY.md", "01-01-PLAN-REVIEW.md"):
        write(f".planning/phases/01-slug/{name}", "---\nwave: 1\ndepends_on: []\n---\n")
    plan_of("## Phase 1: A")
    assert sorted((finding["file"], finding["severity"]) for finding in check(tmp_path).findings("unread-file")) == [
        (f".planning/phases/01-slug/{name}", "warning") for name in sorted(names)
    ]


def test_the_phases_numbered_999_are_parked(plan_of, run, tmp_path):
    plan_of("- [x] Phase 1: A\n## Phase 1: A\n## Phase 999.1: Idea\n## Phase 1000: B\n", {"999.2-01-PLAN": "wave: 1"})
    answer = run("ready", tmp_path, "--output", "json").json
    assert [item["id"] for item in answer["ready"]] == ["phase-1000"] and list(answer["left_out"]) == ["parked"]


def test_only_a_summary_in_its_own_folder_finishes_a_plan(plan_of, write):
    write(".planning/phases/01-old/01-02-SUMMARY.md", "")
    assert plan_of("", {"01-02-PLAN": "wave: 1"}).items[-1].state == "open"


def test_files_modified_with_a_hyphen(plan_of):
    assert links(plan_of("", {"01-01-PLAN": "files-modified: [a.py]"}), "WRITES") == [("01-01", "a.py")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        *((text, [5]) for text in ("Phase 1 depends on Phase 2", "Phase 1 depends\non Phase 2")),
        *((text, [5]) for text in ("Phase 1 requires `Phase 2`", "Phase 1\ndepends on\nPhase 2")),
        *((f"Phase 1 requires {amount}", []) for amount in ("2 servers", "100% coverage", "24/7 uptime")),
        ("Phase 2 depends on Phase 1", []),
        ("Goal: clean up after Phase 1\nDepends on: Phase 2", []),
    ],
)
def test_a_dependency_in_a_sentence_is_reported_unless_its_phase_has_it(text, lines, plan_of):
    plan = plan_of(f"## Phase 1: A\n## Phase 2: B\nDepends on: Phase 1\n## Order\n{text}")
    assert links(plan, "DEPENDS_ON") == [("phase-2", "phase-1")] and [unread.line for unread in plan.unread] == lines
