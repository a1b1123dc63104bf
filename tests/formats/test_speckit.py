import pytest

from plangraph.formats.speckit.paths import written_files
from plangraph.model.errors import PlangraphError
from tests.examples import EXAMPLES
from tests.formats.reading import links, read


@pytest.fixture
def plan_of(write, tmp_path):
    def plan_of(*lines):
        write("specs/f/tasks.md", "\n".join(lines))
        return read(tmp_path)

    return plan_of


def test_tasks(plan_of):
    plan = plan_of(
        "## Setup", "- [X] **T001 [REQ-1]** A", "- [ ] **T002a** [US2] [P] B", "  wrapped", "- [ ] T002-1: C"
    )
    assert [(item.id, item.title, item.state, item.line) for item in plan.items] == [
        ("f/T001", "A", "done", 2),
        ("f/T002a", "B wrapped", "open", 3),
        ("f/T002-1", "C", "open", 5),
    ]
    assert plan.items[1].record == {"phase": "Setup", "parallel": True, "story": "US2"}


@pytest.mark.parametrize(
    ("text", "prerequisites"),
    [
        ("(depends on T001-T003)", "T001 T002 T003"),
        ("(depends on [T001, T003])", "T001 T003"),
        ("(depends on [T001 and T003])", "T001 T003"),
        ("(depends on T001[US1])", "T001"),
        ("(depends on [`T001`]), after [[T003]]", "T001 T003"),
        ("[after T001] and T003 uses it", "T001"),
        ("Requires T1 and T003 to pass", "T001 T003"),
        ("(after T001), blocked by T040", "T001 T040"),
        ("\uff08依赖 T001\u3001T002\uff09", "T001 T002"),
        ("(after T003-T005)", "T003 T005"),
        ("like T001, from T002 (it depends on db)", ""),
        ("(not blocked by T001)", ""),
        ("(depende de T001, T002)", "T001 T002"),
        ("\uff08依存: T002\uff09, dépend de T003", "T002 T003"),
        ("(зависит от T040)", "T040"),
        ("(depende de T001 a T003 y T040)", "T001 T002 T003 T040"),
        ("依赖T001和T003", "T001 T003"),
        ("(depends on T001/T003)", "T001 T003"),
        ("(hängt von T001 und T002 ab)", "T001 T002"),
        ("(hängt nicht von T001 ab)", ""),
        ("asks yes or no after T001", "T001"),
        ("(no depende de T001), не зависит от T002, 被依赖 T003", ""),
    ],
)
def test_dependencies(text, prerequisites, plan_of):
    plan = plan_of(
        "- [ ] T001 A", "- [ ] T002 B", "- [ ] T003 C", f"- [ ] T004 D {text}", "## End", "- T002 after T003"
    )
    assert links(plan) == [("f/T004", f"f/{id}") for id in prerequisites.split()]


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("Edit `a.py`, src/b.py, and `Makefile`. Mention c.py.", "a.py src/b.py Makefile"),
        ("Add app/(shop)/[id]/page.tsx (see a.md)", "app/(shop)/[id]/page.tsx"),
        ("Test GET /api/v1.2/list.json (tests/a.py)", "tests/a.py"),
        ("Set `Settings.level` and `res.json()` for Node.js, e.g. in .env.example", ".env.example"),
        ("Per a.md and b.md, follow [the plan](plan.md) and research.md in src/c.go", "src/c.go"),
        ("Write tests for `src/a.ts` in test/a.test.ts", "test/a.test.ts"),
        ("Query data/app.duckdb for the totals", ""),
        ("Link to https://example.com/a.html", ""),
        ("在src/a.ts中实现", "src/a.ts"),
    ],
)
def test_written_files(text, files):
    assert written_files(text) == files.split()


def test_a_heading_or_a_plain_task_ends_a_run(plan_of):
    plan = plan_of("- [ ] T1 [P] A", "- [ ] T2 [P] B", "### More", "- [ ] T3 [P] C", "- [ ] T4 D", "- [ ] T5 [P] E")
    assert [item.wave and item.wave.number for item in plan.items] == [1, 1, 4, None, 6]
    assert [[ref.id for ref in earlier] for _, earlier in plan.implied_order] == [["f/T1", "f/T2"], ["f/T3"], ["f/T4"]]


def test_what_is_left_out_is_reported(plan_of):
    plan = plan_of(
        "- [ ] T001 A",
        "  - **Dependencies**: T002",
        "- [ ] D001 B",
        "### T003: C",
        "## Notes",
        "- [P] marks parallel tasks",
        "```\n- [ ] T001 A\n- [ ] T004 D",
    )
    assert [(unread.line, unread.facts["count"]) for unread in plan.unread] == [(3, 3), (2, 1)]


@pytest.mark.parametrize(
    "text", ["needs T001", "(T001に依存)", "(prerequisite: T001)", "T001 完成后", "waits for `T001`"]
)
def test_a_dependency_in_other_words_is_reported(text, plan_of):
    plan = plan_of("- [ ] T001 A", f"- [ ] T002 B {text}", "- [ ] T003 C, like T001 (not dependent on T002)")
    assert not plan.links and [(unread.line, unread.facts["count"]) for unread in plan.unread] == [(2, 1)]


@pytest.mark.parametrize(
    "text",
    ["depende de la tarea T001", "dépend de la tâche T001", "Abhängigkeit: T001", "после T001", "después de T001"],
)
def test_so_is_one_in_another_language(text, plan_of):
    plan = plan_of("- [ ] T001 A", f"- [ ] T002 B ({text})")
    assert not plan.links and [unread.line for unread in plan.unread] == [2]


def test_a_task_whose_id_is_a_range_stands_for_each_id_in_it(plan_of):
    plan = plan_of("- [x] T001-T003 A (after T002)", "- [ ] T004 B (after T002)", "- [ ] T005 C (after T003-T006)")
    assert links(plan) == [("f/T004", "f/T001-T003"), *(("f/T005", f"f/T00{id}") for id in ("1-T003", "4", "6"))]


def test_a_feature_further_down_is_named_and_can_be_given(plan_of, write):
    nested = write("specs/later/g/tasks.md", "- [ ] T001 A")
    assert [unread.file for unread in plan_of("- [ ] T001 A").unread] == ["specs/later/g/tasks.md"]
    assert [(plan.format, plan.items[0].id) for plan in map(read, (nested, nested.parent))] == [
        ("speckit", "g/T001")
    ] * 2


def test_a_list_with_no_ids_is_no_plan(plan_of):
    with pytest.raises(PlangraphError, match="no plan was found"):
        plan_of("- [ ] Buy seeds")


def test_the_example(check):
    assert [(finding["rule"], finding["items"]) for finding in check(EXAMPLES / "speckit").findings()] == [
        ("file-collision", ["001-seed-swap/T002", "001-seed-swap/T003"])
    ]


@pytest.mark.parametrize("text", ["_Depends on: T001_", "__After__ T001", "(depends_on: T001)", "(blocked-by: T001)"])
def test_emphasis_and_joined_words_hide_no_dependency(text, plan_of):
    plan = plan_of("- [ ] T001 A", f"- [ ] T002 B {text}", "- [ ] T003 C: add the field retry_after T001")
    assert links(plan) == [("f/T002", "f/T001")] and not plan.unread


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("(depends on T001 for the types, T002 for the API)", [3]),
        ("(after T001 is merged, and T009)", [3]),
        ("(depends on Phase 1, T002)", [3]),
        ("Depends on completion of T002.", [3]),
        ("\n  - **Requires**: T001 and T002 completed", [4]),
        ("(depends on T001 for the types) and mirror T002", []),
        ("(depends on T001; closes T002)", []),
        ("(depends on T001, makes T002 pass, tested by T009)", []),
        ("Depends on T001. Mirrors T002", []),
        ("(depends on T001, in parallel with T002)", []),
        ("(does not depend on the form of T002)", []),
        ("(depends on T001, which needs T001's table)", []),
    ],
)
def test_a_task_after_other_words_is_reported(text, lines, plan_of):
    plan = plan_of("- [ ] T001 A", "- [ ] T002 B", f"- [ ] T003 C {text}")
    assert [unread.line for unread in plan.unread] == lines


@pytest.mark.parametrize("struck", ["~~T001~~", "**~~T001~~**", "~~**T001**~~", "_~~T001 Old~~_"])
@pytest.mark.parametrize("named", ["T001", "T1", "t01"])
def test_a_task_that_is_struck_out_is_deleted(struck, named, plan_of):
    plan = plan_of(f"- [x] {struck} Obsolete", f"- [ ] T002 A (depends on {named}, T009)")
    assert {ref.id: (missing.reason, missing.line) for ref, missing in plan.missing.items()} == {
        "f/T001": ("deleted", 1)
    }


def test_other_task_lists_of_a_feature_are_named(plan_of, write):
    names = ["f/tasks-phase-2.md", "f/tasks.deps.yml", "g/task.md", "h/TASKS.md"]
    for name in (*names, "f/task-3-summary.md", "f/tasks.md.bak"):
        write(f"specs/{name}", "- [ ] T001 A")
    assert [unread.file for unread in plan_of("- [ ] T001 A").unread] == [f"specs/{name}" for name in names]


def test_a_library_does_not_take_the_place_of_the_file():
    assert written_files("Set up Auth.js and Decimal.js in src/auth.ts") == ["src/auth.ts"]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("- T001 depends on T002", [5]),
        ("**T001** (models) depends on `T009`", [5]),
        ("- **Setup**: T002 depends on T001. T001, T002 depend on T009", [5]),
        ("- T001 依赖 T002", [5]),
        ("T002 depends on T001\nT001 depends on T002", [6]),
        ("T002 depends on T001,\nT009", [5]),
        *((text, [5]) for text in ("T009, T002 depend on T001", "T002 depends on T001-T009")),
        *((text, [5]) for text in ("**T001**: depends on T002", "T001 also depends on T002")),
        *((f"T001 {verb} T002", [5]) for verb in ("requires", "is blocked by")),
        ("T002 depends on T001; T001 depends on T002", [5]),
        ("T002 depends on T009, which depends on T001", [5]),
        ("- T002 depends on T001", []),
        ("- T002 depends on T001; T003 is independent", []),
        ("- First T009, T002 depends on T001", []),
        ("- T001 does not depend on T002", []),
        ("- Phase 2 depends on Phase 1, and T001 can run beside T002", []),
    ],
)
def test_a_dependency_in_a_closing_section_is_reported_unless_its_task_has_it(text, lines, plan_of):
    plan = plan_of("- [ ] T001 A", "- [ ] T002 B (depends on T001)", "", "## Dependencies", text)
    assert links(plan) == [("f/T002", "f/T001")] and [unread.line for unread in plan.unread] == lines


@pytest.mark.parametrize("joiner", ["; ", ", ", " and ", ", and "])
@pytest.mark.parametrize(("stated", "lines"), [("T002", []), ("T009", [6])])
def test_the_subject_of_the_next_clause_is_no_prerequisite(joiner, stated, lines, plan_of):
    tasks = "- [ ] T001 A", "- [ ] T002 B (depends on T001)", "- [ ] T003 C (depends on T002)"
    plan = plan_of(*tasks, "", "## Dependencies", f"T002 depends on T001{joiner}T003 depends on {stated}")
    assert [unread.line for unread in plan.unread] == lines
