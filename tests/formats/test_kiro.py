import pytest

from plangraph.model.errors import PlangraphError
from tests.examples import EXAMPLES
from tests.formats.reading import links, read

CRITERIA = "### Requirement 1\n\n1. One\n2. Two\n3. Three\n\n### Requirement 2\n\n1. One\n2. Two\n"


@pytest.fixture
def spec(write, tmp_path):
    def spec(tasks, requirements=CRITERIA, feature="f", file="requirements.md"):
        write(f".kiro/specs/{feature}/tasks.md", tasks)
        write(f".kiro/specs/{feature}/{file}", requirements)
        return tmp_path

    return spec


def waves(text):
    return f'\n```json\n{{"waves": {text}}}\n```\n'


@pytest.mark.parametrize(
    "inside", ["", ".kiro", ".kiro/specs", ".kiro/specs/reminders", ".kiro/specs/reminders/tasks.md"]
)
def test_it_is_found_from_any_path_on_the_way(inside):
    plan = read(EXAMPLES / "kiro" / inside)
    assert (plan.format, plan.items[1].id, plan.items[1].line) == ("kiro", "reminders/1.1", 4)


@pytest.mark.parametrize("older", ["taskmaster", "beads", "architecture", "work-packages", "satelle", "ultraplan"])
def test_an_older_format_in_the_same_folder_still_wins(older, spec, write):
    for path in (EXAMPLES / older).rglob("*"):
        if path.is_file():
            write(path.relative_to(EXAMPLES / older), path.read_bytes())
    assert read(spec("- [ ] 1. Task")).format == older


def test_tasks(spec):
    plan = read(
        spec("- [x] 1. A\n- [-] 1.1 B\n  - [ ] a step\n- [ ]\\* 1.2 C\n- [ ] 1.3* D\n- [~] 1.V E\n- [ ] **2a.1 F**")
    )
    assert [(item.id, item.title, item.state, "optional" in item.record) for item in plan.items] == [
        ("f/1", "A", "done", False),
        ("f/1.1", "B", "open", False),
        ("f/1.2", "C", "open", True),
        ("f/1.3", "D", "open", True),
        ("f/1.V", "E", "open", False),
        ("f/2a.1", "F", "open", False),
    ]
    assert links(plan) == [("f/1", f"f/1.{child}") for child in "123V"]
    assert plan.unread == []


def test_only_numbers_are_dependencies(spec):
    plan = read(
        spec("- [ ] 1.\n  - Depends: none\n- [ ] 2.\n  - Dependencies: a logo\n- [ ] 3.\n  - **Depends on:** Tasks 1-2")
    )
    assert links(plan) == [("f/3", "f/1"), ("f/3", "f/2")]
    assert [(unread.kind, unread.name, unread.line) for unread in plan.unread] == [("dependency", "a logo", 4)]


@pytest.mark.parametrize("label", ["_依存: 1_", "**Depende de:** Tarea 1", "Abhängigkeiten: 1", "依赖: 任务1"])
def test_a_dependency_in_another_language(label, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 2. B\n  - {label}"))
    assert links(plan) == [("f/2", "f/1")] and not plan.unread


@pytest.mark.parametrize("between", [" / ", " \uff0f ", ", ", " "])
@pytest.mark.parametrize("step", [1, -1])
def test_two_labels_on_one_line(between, step, spec):
    detail = between.join(["_Depends: 1_", "**Requirements: 1.2**"][::step])
    assert links(read(spec(f"- [ ] 1. A\n- [ ] 2. B\n  - {detail}"))) == [("f/2", "f/1"), ("f/2", "f/R1.2")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("(depends on task 1 of this list)", [3]),
        ("\n  - Blocked by: 1.1", [4]),
        ("\n  - _Requirements: 2.1; Depends: 1_", [4]),
        ("\n  - 前提: 1.1", [4]),
        ("needs 1 reviewer, and 1.1 GB\n  - Does not depend on 1.1\n  - Needs 7", []),
        ("(depends on 1.1)\n  - Depends: 1.1", []),
    ],
)
def test_a_dependency_in_other_words_is_reported(text, lines, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 1.1 B\n- [ ] 2. C {text}"))
    assert [unread.line for unread in plan.unread] == lines


def test_a_feature_further_down_is_named_and_can_be_given(spec):
    spec("- [ ] T001 A\n- [ ] 1. A", feature="done/g")
    folder = spec("- [ ] 1. A")
    assert [unread.file for unread in read(folder).unread] == [".kiro/specs/done/g/tasks.md"]
    assert read(folder / ".kiro/specs/done/g").format == "kiro"


def test_dependencies_in_a_list_below_their_label(spec):
    plan = read(spec("- [ ] 1. A\n- [ ] 2. B\n  - Depends on:\n    - Task 1\n  - 3 more steps"))
    assert links(plan) == [("f/2", "f/1")]


@pytest.mark.parametrize(
    ("detail", "cited"),
    [
        ("_Requirements: 1.1, 2.2 (1.3 later); Design: 2.1_", "1.1 2.2"),
        ("**Validates: Requirements 1.2-2.1**", "1.2 1.3 2.1"),
        ("_Requirements: 1.1-3_", "1.1 1.2 1.3"),
        ("_Requirements: R2_", "2 2.1 2.2"),
        ("_Requirements: 1.1,\n    1.2_", "1.1 1.2"),
        ("_Requirements: 1.1.4_", "1.1"),
        ("_Requisitos: 1.1_", "1.1"),
        ("**验证需求\uff1a1.1\u30011.2**", "1.1 1.2"),
        ("_Covers: Requirement 1.3_", "1.3"),
        ("**Note:** Requirement 1.3 can wait", ""),
        ("System requirements: 8 GB", ""),
        ("_Requirements: All requirements_", ""),
    ],
)
def test_citations(detail, cited, spec):
    assert links(read(spec(f"- [ ] 1. A\n  - {detail}\n"))) == [("f/1", f"f/R{number}") for number in cited.split()]


@pytest.mark.parametrize(
    ("requirements", "numbers"),
    [
        ("### Anforderung 4: Titel\n\n1. A\n2. B\n\n### Notes\n\n3. C", "4.1 4.2"),
        ("### Requirement 1\n\n1. A\n\nFor boats: 2. B 3. C", "1.1 1.2 1.3"),
        ("### Requirement 1\n\n1. A\n2. B\n2. C\n3. D", "1.1 1.2 1.3 1.4"),
        ("### Requirement 1\n\n1. A\n   1. a\n   2. b\n   3. c\n2. B", "1.1 1.2"),
        ("### Requirement 1\n\n1. A, within\n   2.5 seconds\n\n## Phase 3\n\n1. Launch", "1.1"),
        ("2.1 A\n2.2 B\n\n- **3.1** C", "2.1 2.2 3.1"),
    ],
)
def test_criteria(requirements, numbers, spec):
    assert [ref.id for ref in read(spec("- [ ] 1. A", requirements)).resources] == [f"f/R{n}" for n in numbers.split()]


def test_what_is_left_out_is_reported(spec):
    spec("Nothing yet.", feature="g")
    plan = read(spec("- [ ] 1. A\n- [ ] Tidy up\n- [?] 2. B\n" + waves("[oops]") + "```\n- [ ] 3. In an open fence"))
    assert [(unread.file[-10:], unread.line, unread.facts["count"]) for unread in plan.unread] == [
        ("f/tasks.md", 2, 3),
        ("g/tasks.md", 1, 1),
    ]
    assert [record.line for record in plan.unreadable] == [6]


def test_a_merge_conflict_is_unreadable(spec):
    plan = read(spec("- [ ] 1. A\n<<<<<<< HEAD\n- [ ] 2. B\n=======\n- [ ] 3. C\n>>>>>>> other\n"))
    assert [record.line for record in plan.unreadable] == [2]


def test_a_list_with_no_task_is_refused(spec):
    with pytest.raises(PlangraphError, match="no items"):
        read(spec("# To be written"))


def test_rules(spec, check):
    spec("- [ ] 1. A\n  - _Requirements: 7.7_\n- [ ] Tidy up", "No numbers here.", "unnumbered")
    spec("- [ ] 1. A\n  - _Requirements: 2.1_", "1.1 It fails\n\n2.1 It works\n\n3.1 As before", "bug", "bugfix.md")
    tasks = "- [ ] 1. A\n  - _Requirements: R1, 2.1, 2.3, R5_\n- [ ] 2. B\n  - Depends: 1\n" + waves("[[1, 2], [9]]")
    outcome = check(spec(tasks))
    assert sorted((finding["rule"], *sorted(finding["items"])) for finding in outcome.findings()) == [
        ("dangling-link", "f/9"),
        ("uncited-criterion", "bug/R3.1"),
        ("uncited-criterion", "f/R2.2"),
        ("unknown-requirement", "f/1", "f/R2.3"),
        ("unknown-requirement", "f/1", "f/R5"),
        ("unread-line",),
        ("unread-line",),
        ("wave-order", "f/1", "f/2"),
    ]
    assert outcome.status == 1


def test_a_parent_may_finish_without_its_optional_children(spec, check):
    outcome = check(spec("- [x] 1. A\n- [ ]* 1.1 B\n- [x] 2. C\n- [ ] 2.1 D\n- [ ]* 2.2 E"))
    assert outcome.items("unfinished-child") == [["f/2", "f/2.1"]]


def test_implied_order(spec, run, name):
    spec("- [ ] 1. A\n- [x] 1.1 B\n- [ ]* 1.2 C\n- [ ] 1.3 D\n- [ ] 2. E", feature="plain")
    tasks = "- [ ] 1. A\n- [ ] 1.1 B\n- [ ] 1.2 C\n- [ ] 2. D\n- [ ] 2.1 E\n- [ ] 3. Checkpoint\n"
    project = spec(tasks + waves('[{"id": "a", "tasks": ["1.1", "2.1"]}, {"wave": 0, "tasks": ["1.2"]}]'))
    ready = run("ready", project, "--name", name, "--output", "json").json
    assert [item["id"] for item in ready["ready"]] == ["f/1.1", "f/2.1", "plain/1.2", "plain/1.3"]


@pytest.mark.parametrize(
    "value",
    [
        *(f"1 merged, {number}" for number in ("2.1", "9.1 tested", "9 tested")),
        *(
            "1 Setup, 9 Store",
            "1 Setup and 9 Store",
            "Task 1 Setup, 9 Store",
            "1 and then 9",
            "1 plus 9",
            "1 as well as 9",
        ),
    ],
)
def test_a_task_after_other_words_is_reported(value, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 2.1 B\n- [ ] 3. C\n  - Depends on: {value}"))
    assert links(plan) == [("f/3", "f/1")] and [unread.line for unread in plan.unread] == [4]


@pytest.mark.parametrize(
    "value", ["1 is merged, 2 reviewers agree", "1 Setup, 2 API keys", "1 merged, 2 Redis nodes", "1 plus 2 keys"]
)
def test_a_count_after_other_words_is_no_task(value, spec):
    assert not read(spec(f"- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C\n  - Depends on: {value}")).unread


@pytest.mark.parametrize("number", ["1", "9"])
@pytest.mark.parametrize(
    "detail",
    ["_Blocked by: {}_", "_Prerequisites: Task {}_", "_Requires: {}_", "Requires task {}", "Depends on Task {}"],
)
def test_another_label_is_reported_whether_or_not_its_task_exists(detail, number, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 2. B\n  - {detail.format(number)}"))
    assert not links(plan) and [unread.line for unread in plan.unread] == [3]


@pytest.mark.parametrize(
    "detail",
    [
        "Retry after 1.1 seconds",
        "Requires 1.1 GB",
        "Waits for 9.5 s",
        "Needs: 9 hands",
        "Retry-After: 60",
        "Requires: 3.11+",
        "Requires: 4.5:1",
        "Requires: 9.5 GB",
    ],
)
def test_an_amount_is_no_task(detail, spec):
    assert not read(spec(f"- [ ] 1.1 A\n- [ ] 2. B\n  - {detail}")).unread


@pytest.mark.parametrize(
    "written",
    [
        *("[1.1, 1.2]", "[1.1], [1.2]", "[1.1](#a) and [1.2](#b)", "[1.1-1.2]", "[ 1.1; 1.2 ]", "[#1.1 and #1.2]"),
        *('["1.1", "1.2"]', "[1.1 (schema), `1.2`]", "[[1.1]], [[1.2]]", "1.1, 1.2[3]", "1.1, 1.2 [3]"),
        *("[1.1]和[1.2]", "[1.1, 1.2,]", "1.1, 1.2 (api) [3]"),
    ],
)
def test_numbers_in_square_brackets(written, spec):
    plan = read(
        spec(f"- [ ] 1.1 A\n- [ ] 1.2 B\n- [ ] 2. C\n  - _Dependencies: {written}_\n  - _Requirements: {written}_")
    )
    assert links(plan, "DEPENDS_ON") == [("f/2", "f/1.1"), ("f/2", "f/1.2")]
    assert links(plan, "CITES") == [("f/2", "f/R1.1"), ("f/2", "f/R1.2")] and not plan.unread


@pytest.mark.parametrize(
    ("written", "linked"),
    [
        *((written, ["f/1"]) for written in ("[1] [3]", "[1] or [3]")),
        *((written, []) for written in ("[1] -> [3]", "[1](#a), [3. C](#c)")),
        *((written, []) for written in ("[1. A](#a), [3. C](#c)", "[1][a], [3][c]", "[3 keys]", "[3](../adr/3.md)")),
    ],
)
def test_other_text_in_square_brackets_is_reported(written, linked, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 2. B\n  - Depends on: {written}\n- [ ] 3. C"))
    assert [target for _, target in links(plan, "DEPENDS_ON")] == linked and plan.unread


@pytest.mark.parametrize("page", ["requirements.md", "./requirements.md#req-9-9"])
def test_a_citation_may_link_to_the_features_requirements(page, spec, check):
    outcome = check(spec(f"- [ ] 1. A\n  - _Requirements: [1.1]({page}), [9.9]({page})_"))
    assert ["9.9" in finding["message"] for finding in outcome.findings("unknown-requirement")] == [True]


@pytest.mark.parametrize(
    ("written", "lines"),
    [
        *((written, [2]) for written in ("[1.1, 9.9, All]", "1.1a, 9.9", "[9.9](../other/requirements.md)")),
        *((written, []) for written in ("All", "1.1 (as in 9.9)", "1.1; Design: 9.8, 9.9", "1.1, WCAG 2.1 AA")),
        *((written, []) for written in ("1.1 - OAuth 2.0 login", "N/A - supports task 2.1")),
        ("AC1.1", [2]),
    ],
)
def test_a_criterion_after_other_words_is_reported(written, lines, spec):
    assert [unread.line for unread in read(spec(f"- [ ] 1. A\n  - _Requirements: {written}_")).unread] == lines


def test_an_id_in_brackets_may_end_like_a_duration(spec):
    plan = read(spec("- [ ] 1a. A\n- [ ] 1d. B\n- [ ] 2. C\n  - Depends on: [1a, 1d]"))
    assert links(plan, "DEPENDS_ON") == [("f/2", "f/1a"), ("f/2", "f/1d")]


@pytest.mark.parametrize("old", ["~~1. Old~~", "**~~1. Old~~**"])
def test_a_task_that_is_struck_out_is_deleted(old, spec, check):
    struck = f"- [x] {old} withdrawn\n- [ ] ~~2. First try~~\n- [x] 2. Second try\n- [ ] ~~5. Unused~~\n"
    outcome = check(spec(f"{struck}- [x] 3. A\n  - Depends: 1, 2\n- [ ] 4. B\n  - Depends: 1, 2", ""))
    assert [(f["rule"], f["items"]) for f in outcome.findings() if f["severity"] != "info"] == [
        ("dead-blocker", ["f/4", "f/1"])
    ]


def test_copies_that_differ_only_in_their_box_are_not_identical(spec, check):
    [finding] = check(spec("- [x] 1. A\n- [ ] 1. A")).findings("duplicate-id")
    assert finding["message"].endswith("differ in state")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        *((text, [6]) for text in ("Task 1 depends on Task 2", "Tasks 1 and 2 depend on 9", "Task 1 requires task 2")),
        *((text, []) for text in ("Task 2 depends on task 1", "React 1 requires 2", "Task 1 requires 2 reviewers")),
        *((f"Task 1 requires {amount}", []) for amount in ("80% coverage", "2-3 days", "1.5 GB", "10,000 rows")),
        *((f"Task 2 depends on {text}", []) for text in ("80% coverage", "99.9 % uptime", "task 1 and 80% coverage")),
    ],
)
def test_a_dependency_in_the_notes_is_reported_unless_its_task_has_it(text, lines, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 2. B\n  - Depends on: 1\n\n## Notes\n- {text}"))
    assert links(plan, "DEPENDS_ON") == [("f/2", "f/1")] and [unread.line for unread in plan.unread] == lines


@pytest.mark.parametrize("value", ["[1] setup, [2] models", "[1] A and [2] B", "1 done, 100% of 2", "[2025] budget"])
def test_a_list_that_is_not_read_whole_is_reported(value, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C\n  - Depends on: {value}"))
    assert {target for _, target in links(plan)} <= {"f/1"} and [unread.line for unread in plan.unread] == [4]


@pytest.mark.parametrize(
    ("value", "awaited"),
    [
        *((value, []) for value in ("80% coverage", "99.9 % uptime", "80-90% coverage")),
        *((value, ["f/1"]) for value in ("1, 80% coverage", "1 - 100% done", "1 100% done", "1 %% a comment %%")),
    ],
)
def test_a_percentage_is_no_task(value, awaited, spec):
    plan = read(spec(f"- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C\n  - Depends on: {value}"))
    assert [target for _, target in links(plan, "DEPENDS_ON")] == awaited


@pytest.mark.parametrize(
    "words", ["both", "either", "all of", "the completion of", "completion of both", "the output of"]
)
def test_a_sentence_may_have_words_before_what_is_awaited(words, spec):
    tasks = "- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C\n  - Depends on: 1, 2\n\n## Notes\n"
    plan = read(spec(f"{tasks}- Task 3 depends on {words} tasks 1 and 2\n- Task 1 depends on {words} tasks 2 and 3"))
    assert [(unread.line, unread.facts["count"]) for unread in plan.unread] == [(8, 1)]
