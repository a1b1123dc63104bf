"""In every format, a second prerequisite is read or reported, whatever stands before it."""

import pytest

from tests.formats.reading import links, read

PLANS = {
    "speckit": ("specs/001-shed/tasks.md", "- [ ] T001 A\n- [ ] T002 B\n- [ ] T003 C (depends on {})", "T00{}"),
    "kiro": (".kiro/specs/shed/tasks.md", "- [ ] 1. A\n- [ ] 2. B\n- [ ] 3. C\n  - Depends on: {}", "{}"),
    "gsd": (".planning/ROADMAP.md", "### Phase 1: A\n### Phase 2: B\n### Phase 3: C\n**Depends on**: {}", "Phase {}"),
    "headings": ("plan.md", "## Task 1\n## Task 2\n## Task 3\nDepends on: {}", "Task {}"),
    "rows": ("plan.md", "| ID | Depends on |\n|-|-|\n| T1 | |\n| T2 | |\n| T3 | {} |", "T{}"),
    "table": ("plan.csv", "ID,Depends on\nT1,\nT2,\nT3,{}", "T{}"),
}


@pytest.fixture(params=PLANS)
def waiting_for(request, write, tmp_path):
    file, text, id = PLANS[request.param]

    def waiting_for(value):
        path = write(file, text.format(value.format(id.format(1), id.format(2))) + "\n")
        return read(tmp_path if "/" in file else path)

    return waiting_for


@pytest.mark.parametrize("between", [" · ", " / ", " ", " → ", " or "])
def test_a_second_prerequisite_is_read_or_reported(waiting_for, between):
    plan = waiting_for(f"{{}}{between}{{}}")
    assert (len(links(plan, "DEPENDS_ON")), len(plan.unread)) in [(2, 0), (1, 1)]


@pytest.mark.parametrize(
    "value", ["{} · Review: {}", "{} · 2 days", "{} · 2h", "{} · 2-3 days", "{} in parallel with {}"]
)
def test_what_is_no_prerequisite_is_not_reported(waiting_for, value):
    plan = waiting_for(value)
    assert (len(links(plan, "DEPENDS_ON")), plan.unread) == (1, [])
