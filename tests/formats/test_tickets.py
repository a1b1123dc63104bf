import pytest

import plangraph
from tests.examples import EXAMPLES
from tests.formats.reading import links, read

TITLES = {"01": "Doors", "02": "Codes, keys and cards", "03": "Keep for 7, 14 or 28 days", "03a": "Spare", "12": "Maps"}


@pytest.fixture
def with_ticket(write, tmp_path):
    def with_ticket(text):
        for number, title in TITLES.items():
            write(f".scratch/shed/issues/{number}-slug.md", f"# {number} — {title}\n")
        write(".scratch/yard/issues/0004-gate.md", "# Gate\n")
        write(".scratch/shed/issues/20-last.md", f"# Last\n\n{text}\n")
        return read(tmp_path)

    return with_ticket


def blockers(plan):
    return " ".join(target.removeprefix("shed/") for _, target in links(plan))


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("1, #02 and `03-other-slug.md`", "01 02 03"),
        ("Tickets 01\N{EN DASH}03", "01 02 03"),
        ("03a & 9", "03a 09"),
        ("[02, 09]", "02 09"),
        ("[01], [12]", "01 12"),
        ("01 [2]", "01"),
        ("01-slug.md [2]", "01"),
        ("01-slug [2]", "01"),
        ("01 (doors) [2]", "01"),
        ("01, [#02] and **[12]**", "01 02 12"),
        ("[01-slug], [[12-slug.md]]", "01 12"),
        ("Tickets [01, 02]", "01 02"),
        ("[the doors](./01-slug.md), [02](02-2nd-try.md)", "01 02"),
        (".scratch/yard/issues/4-gate.md, ../../yard/issues/7-wall.md", "yard/0004 yard/0007"),
        ("Codes, keys and cards", "02"),
        ("Doors; Maps.", "01 12"),
        ("03 — Keep for 7, 14 or 28 days; 02 — Codes", "02 03"),
        ("03 · Keep and 01 · Doors", "01 03"),
        ("01 — Doors; 14 days later is fine", "01"),
        ("01 (and\nnot 12), 02 — Codes;\n03", "01 02 03"),
        ("\n- 01\n- 12 must land first", "01 12"),
        ("01 · 02 · 12.", "01 02 12"),
        ("01 · 99", "01 99"),
        ("01 · 02 · Codes", "01 02"),
        ("01 · 14 days, 24/7", "01"),
        ("01 · 09:30 job", "01"),
        ("01 · 30 60 90 day plan", "01"),
        ("#21 01 Doors", "01"),
        ("#21 01 — Doors, #32 12 — Maps", "01 12"),
        ("#12 · #19", "12 19"),
        ("#1 #2", "01 02"),
        ("01 — Doors & #19 — Sheds", "01 19"),
        ("01 — 12 month view", "01"),
        ("01: 12 minute timeout", "01"),
        ("01 — can run in parallel with 02 and 03", "01"),
        ("#21 01 — Doors; #345 02 — Codes", "01 02"),
        ("01 / 02 / 12 (all built)", "01 02 12"),
        ("01 12 03", "01 03 12"),
        ("01 12 03 must land", "01 03 12"),
        ("1 · 2 · 3", "01 02 03"),
        ("#01 #02 #345", "01 02"),
        ("01 — Ratios 4:3 & 16:9, phase 1 + 2: plan", "01"),
        ("01 — Errores 404 y 500: páginas", "01"),
        ("01 — Handle 401, 403 / redirect", "01"),
        ("01 — Cron + 02:00 run", "01"),
        ("01 / Doors; 19 / Sheds", "01 19"),
        ("12 000 users", "12"),
        ("01 e 02.", "01 02"),
        ("01 和 12", "01 12"),
        ("01 a 03 y 12", "01 02 03 12"),
        ("01 / Doors; 12 / Maps", "01 12"),
        ("02 — Codes + 01 — Doors", "01 02"),
        ("01 — Doors; ../../yard/issues/0004-gate.md", "01 yard/0004"),
        ("01 — Doors, for ADR 0007 and 12 rooms", "01"),
        ("01 must land, in parallel with 02", "01"),
        ("None. 01 has the figures.", ""),
        ("无 — 可立即开始", ""),
    ],
)
def test_references(with_ticket, value, named):
    plan = with_ticket(f"**Blocked by:** {value}")
    assert blockers(plan) == named and not plan.unread


@pytest.mark.parametrize(
    "value",
    ["2 reviewers have to agree", "2026-03-02", "[#12](https://example.com/pull/12)", "2 e-mails", "3 / 5 approvals"],
)
def test_prose_is_reported_and_gives_no_link(with_ticket, value):
    plan = with_ticket(f"Blocked by: {value}")
    assert not plan.links and [(unread.name, unread.line) for unread in plan.unread] == [(value, 3)]


def test_a_section_and_front_matter_give_links_and_comments_do_not(with_ticket, write, tmp_path):
    text = "Blocked by 12, in a sentence.\n## Blocked by\n- [ ] 01\n\n02\nStatus: done\n## Comments\nBlocked by: 03"
    plan = with_ticket(text)
    assert [(link.target.id, link.line) for link in plan.links] == [("shed/01", 5), ("shed/02", 7)]
    assert plan.items[-2].state == "done" and not plan.unread
    write(".scratch/shed/issues/20-last.md", "---\nstatus: wontfix\nblocked_by: [01, 12]\n---\n# Last\n")
    assert blockers(plan := read(tmp_path)) == "01 12" and plan.items[-2].state == "dropped"


@pytest.mark.parametrize("label", ["2", "5", "02", "s", "^1"])
@pytest.mark.parametrize(
    "text", ["See RFC 9110", "design.pdf", "https://example.com (RFC)", "<https://example.com>", "./03-slug.md", "#03"]
)
def test_a_footnote_is_reported_and_gives_no_link(label, text, with_ticket):
    plan = with_ticket(f"## Blocked by\n\n- 01 [{label}]\n\n[{label}]: {text}")
    assert blockers(plan) == "01" and 7 in [unread.line for unread in plan.unread]


@pytest.mark.parametrize(
    "value",
    [
        *("[#09], [#10]", "[#09]-[#11]", "[01], [#19]", "[01] Doors. [02] Codes", "[01]. Also [02].", "[01], [Maps]"),
        *("[2] - see the design", "[5]. RFC", "[5] (RFC 9110)", "[5]", "[1] 02-slug.md"),
    ],
)
def test_a_bracketed_number_that_may_be_no_ticket_is_reported(value, with_ticket):
    plan = with_ticket(f"Blocked by: {value}")
    assert not plan.links and [unread.line for unread in plan.unread] == [3]


def test_a_link_to_a_numbered_issue_is_no_blocker(with_ticket):
    assert blockers(with_ticket("## Blocked by\n\n- 01, [#123]\n\n[#123]: https://example.com/issues/123")) == "01"


def test_a_title_may_open_with_a_tag(with_ticket, write):
    write(".scratch/shed/issues/04-slug.md", "# [P1] Locks\n")
    assert blockers(with_ticket("Blocked by: [P1] Locks, Doors")) == "01 04"


def test_a_ticket_in_brackets_under_other_words_is_reported(with_ticket):
    assert [unread.line for unread in with_ticket("**Waits for:** [01]").unread] == [3]


def test_a_list_of_other_tickets_in_the_section_gives_no_link(with_ticket):
    plan = with_ticket(
        "## Blocked by\n- 01\n\nBetter after, but not blocked by:\n- 02\n\n**Blocks:**\n- 03\n\nAlso:\n- 12"
    )
    assert blockers(plan) == "01 12"


def test_a_code_that_opens_a_title_names_the_ticket(with_ticket, write):
    write(".scratch/shed/issues/05-roof.md", "# SH-S1 — Roof\n")
    write(".scratch/shed/issues/06-paint.md", "# SH-S2: Paint\n")
    assert blockers(with_ticket("Blocked by: SH-S1 and SH-S2 (dry), SH-S9")) == "05 06 SH-S9"


@pytest.mark.parametrize(
    "value",
    [
        "01 is hung, 02 is tested",
        "01 is hung, 12 is drawn",
        "01 or 09",
        "01 - 12",
        "01 · Doors · 19 · Sheds",
        "1 — Doors & 2 — Codes",
        "01 is hung before we start and 02 is tested",
        "01 · 12. Then paint.",
        "01\N{EN DASH}03 all merged",
        "01 → 12",
        "01 — Doors, then 02",
        "01, yard/04",
        "01 is hung, and so is ../../yard/issues/0004-gate.md",
    ],
)
def test_a_blocker_after_other_words_is_reported(with_ticket, value):
    plan = with_ticket(f"Blocked by: {value}")
    assert blockers(plan) == "01" and [(unread.kind, unread.line) for unread in plan.unread] == [("line", 3)]


def test_a_code_after_other_words_is_reported(with_ticket, write):
    write(".scratch/shed/issues/30-walls.md", "# T1: Walls\n")
    assert [unread.line for unread in with_ticket("Blocked by: 01 or T1").unread] == [3]


def test_a_path_into_another_feature_is_not_taken_for_a_ticket_of_this_one(with_ticket, write):
    write(".scratch/roof/issues/02-tiles.md", "# Tiles\n")
    plan = with_ticket("Blocked by: 01, ../../roof/issues/02-tiles.md")
    assert blockers(plan) == "roof/02 01" and not plan.unread


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("07-tiles", "roof/07"),
        ("07-tiles.md", "roof/07"),
        ("07", "07"),
        ("07-eaves", "07"),
        ("[Tiles](./07-tiles.md)", "07"),
        ("08-tests", "08"),
    ],
)
def test_a_files_name_finds_a_ticket_of_a_feature_with_other_numbers(with_ticket, write, value, named):
    for feature, name in ("roof", "07-tiles"), ("pond", "01-hole"), ("pond", "08-tests"):
        write(f".scratch/{feature}/issues/{name}.md", "# Other\n")
    plan = with_ticket(f"Blocked by: {value}")
    assert blockers(plan) == named and not plan.unread


def test_ids_and_titles(with_ticket, write):
    write(".scratch/shed/issues/1-third.md", "# 3 ways in\n")
    items = [(item.id, item.title) for item in with_ticket("").items]
    assert items[:3] == [("shed/01", "Doors"), ("shed/01", "3 ways in"), ("shed/02", TITLES["02"])]


def test_what_is_not_read_is_reported(with_ticket, write):
    for name in "spec.md", "issues/README.md", "issues/later.md", "issues/2026-03-02-notes.md", "issues/old/05-x.md":
        write(f".scratch/shed/{name}", "# Other\n")
    plan = with_ticket("Depends on: 01")
    assert not plan.links and sorted((unread.kind, unread.file.rpartition("/")[2]) for unread in plan.unread) == [
        *(("file", name) for name in ("05-x.md", "2026-03-02-notes.md", "later.md")),
        ("line", "20-last.md"),
    ]


def test_a_label_in_mid_line_is_reported(with_ticket):
    plan = with_ticket("Type: task | Blocked by: 01")
    assert not plan.links and [(unread.kind, unread.line) for unread in plan.unread] == [("line", 3)]


@pytest.mark.parametrize(
    "text",
    [
        "## 阻塞于\n- **01 — Doors**",
        "## 前置依赖\n- [ ] issue 12",
        "## Wartet auf\n- [die Karten](12-slug.md)",
        "\nBloqueado por: 02",
        "## Wartet auf\n02 — Codes",
        "\n- **Bloqueado por:** 02",
        "\nWaits for: 20, 12",
        "**Attend :**\n- 12 — Maps",
    ],
)
def test_a_ticket_under_other_words_is_reported(with_ticket, text):
    plan = with_ticket(text)
    assert not plan.links and [(unread.kind, unread.line) for unread in plan.unread] == [("line", 4)]


@pytest.mark.parametrize(
    "text",
    [
        "## Parent\n- 01\n## Related\n- 02\n\nRefs: issue 03",
        "## Kriterien\n- 12 Türen schließen\n- 2, 3 oder 4 Schlüssel\n- 07 gibt es nicht\n- 2026-03-02 geprüft",
        "## 波\n- 1\N{EN DASH}3 波\n- 2-fach\n- 3: Türen",
        "Blocking: 03\nEnables: 03\nRequired by: 03\n## Dependents\n- 03\n## Notes\n- Ticket 03 will add it",
        "Phase: 01\nPR: #2\n## Criteria\n- [ ] 02:00 job runs\n## Related\n### Backend\n- 03",
        "Ticket: 20 — Last\nPoints: 3",
        "Blocked by: 01\n## 阻塞于\n- 01",
        "## Blocked by\n- None\n\n**Blocks:**\n- 03",
    ],
)
def test_other_numbers_and_tickets_are_not_reported(with_ticket, text):
    assert not with_ticket(text).unread


def test_one_feature_leaves_the_others_outside(with_ticket, tmp_path):
    with_ticket("Blocked by: .scratch/yard/issues/0004-gate.md, 19")
    plan = read(tmp_path / ".scratch/shed")
    assert {item.scope for item in plan.items} == {"shed"} and len(plan.links) == 2
    assert [(ref.scope, missing.reason) for ref, missing in plan.missing.items()] == [("yard", "external")]


def test_the_example(check, name):
    outcome = check(EXAMPLES / "tickets")
    assert [(f["rule"], f["items"]) for f in outcome.findings()] == [
        ("unresolved-dependency", ["lockers/04", "lockers/07"])
    ]
    assert [item.id for item in plangraph.ready(EXAMPLES / "tickets", name=name)] == ["lockers/02"]


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("T1, T9", "30 T9"),
        ("T9 and T1", "T9 30"),
        ("T9 \N{EM DASH} Roof", "T9"),
        ("T9 bolts", ""),
        ("T7, X9", ""),
        ("T1a", ""),
        ("T1: Walls, T9: Roof", "30 T9"),
    ],
)
def test_a_code_that_no_title_has_is_missing(with_ticket, write, value, named):
    write(".scratch/shed/issues/30-walls.md", "# T1 \N{EM DASH} Walls\n")
    write(".scratch/yard/issues/0030-path.md", "# T7 \N{EM DASH} Path\n")
    assert sorted(blockers(with_ticket(f"Blocked by: {value}")).split()) == sorted(named.split())


@pytest.mark.parametrize(
    ("text", "lines"), [("## 阻塞于\n- 09 - 屋顶", [4]), ("Wartet auf: 09", [3]), ("时间: 09:30", [])]
)
def test_a_missing_ticket_under_other_words_is_reported(with_ticket, text, lines):
    assert [unread.line for unread in with_ticket(text).unread] == lines


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("02 is not needed", ""),
        ("01; 02 and 03 are not required", "01"),
        ("01; does not block 02", "01"),
        ("02 is not done yet", "02"),
        ("02. Does not block 03.", "02"),
        ("01, 02. Do not need the design first.", "01 02"),
    ],
)
def test_a_blocker_that_is_denied_gives_no_link(with_ticket, value, named):
    assert blockers(with_ticket(f"Blocked by: {value}")) == named


def test_a_repeated_key_that_loses_a_blocker_is_unreadable(write, tmp_path):
    write(".scratch/shed/issues/01-doors.md", "---\nblocked_by: ['02']\nblocked_by: []\n---\n# Doors\n")
    assert [problem.line for problem in read(tmp_path).unreadable] == [3]


@pytest.mark.parametrize(("first", "last"), [("03", "03, 04"), ("[3]", "[03]")])
def test_a_repeated_key_that_keeps_its_blockers_is_read(first, last, write, tmp_path):
    write(".scratch/shed/issues/01-doors.md", f"---\nblocked_by: {first}\nblocked_by: {last}\n---\n# Doors\n")
    assert not read(tmp_path).unreadable


@pytest.mark.parametrize(
    ("front", "lines"),
    [
        ("status: open\n  blocked_by: [01]", [3]),
        ("status: open\n  blocked_by: [.scratch/shed/issues/01-doors.md]", [3]),
        ("status: open\nBlocked by:01 — Doors", [3]),
        ("status: open\nblocked-by\n  - '#01'", [3]),
        ("Blocked by: 01", []),
        ("notes: >\n  It was once\n  blocked by 01, which is done", []),
    ],
)
def test_a_blocker_that_slipped_into_another_field_is_unreadable(front, lines, write, tmp_path):
    write(".scratch/shed/issues/02-keys.md", f"---\n{front}\n---\n# Keys\n")
    assert [fault.line for fault in read(tmp_path).unreadable] == lines
