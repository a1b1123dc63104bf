import pytest

from plangraph.files.markdown.frontmatter import Field, read_frontmatter
from plangraph.files.markdown.labels import label_of, state_of
from plangraph.files.markdown.lines import Box, Fence, Line, Row, box_of, parse_page, plain, sections
from plangraph.files.markdown.references import ids_in_range, names_nothing, references

PAGE = """\
---
id: 7
---
# Loans
<!-- - [ ] 9. Hidden

still hidden -->
- [x]* 1. Lend <!-- a remark -->
  a book
      - Depends on: `<!--` 2

3. Return

```json
- [ ] 8. Code
```
<details>
## Later
</details>

| Id | Needs |
|---|---|
| a | b \\| c |
"""


def test_a_page_has_what_a_person_sees_with_its_lines():
    page = parse_page(PAGE)
    assert [line for line in page.lines if "details" not in line.text] == [
        Line(4, "Loans", heading=1),
        Line(8, "[x]* 1. Lend", marker="-", depth=1),
        Line(9, "a book", depth=1, continues=True),
        Line(10, "Depends on: `<!--` 2", marker="-", depth=2),
        Line(12, "Return", marker="3", depth=1),
        Line(18, "Later", heading=2),
    ]
    assert box_of(page.lines[1]) == Box(is_ticked=True, is_starred=True, text="1. Lend")
    assert page.fences == [Fence(15, "json", "- [ ] 8. Code\n")]
    assert page.tables == [[Row(21, ["Id", "Needs"]), Row(23, ["a", "b | c"])]]


def test_a_section_ends_at_a_heading_as_high_as_its_own():
    found = {top.text: [line.text for line in lines] for top, lines in sections(parse_page("# a\n## b\nc\n# d").lines)}
    assert found == {"a": ["b", "c"], "b": ["c"], "d": []}


def test_plain_text():
    assert plain("**Add** `a_b` to [the list](x.md) in <main>") == "Add a_b to the list in <main>"


@pytest.mark.parametrize(
    "text", ["Depends on: 1", "**Depends On**: 1", "**depends on:** 1", "_Depends on: 1_", "**Depends on\uff1a1**"]
)
def test_a_label_in_any_emphasis(text):
    assert label_of(text) == ("depends_on", "1")


def test_states():
    statuses = ["Done (merged)", "closed-superseded", "implemented-needs-review", "not done", "", "✅ **complete**"]
    assert list(map(state_of, statuses)) == ["done", "dropped", "open", "open", "open", "done"]


@pytest.mark.parametrize(
    ("value", "found"),
    [
        ("01, 02, and 04", ["01", "02", "04"]),
        ("Tasks 1.1 (the form); `#3` + Task 4", ["1.1", "3", "4"]),
        ("3\u20136 and 9 through 11", ["3..6", "9..11"]),
        ("2 because 5 is late", ["2"]),
        ("2, then 5", ["2"]),
        ("all of 5", []),
        ("2fa", []),
        ("Task 2 does NOT need to be done first", []),
        ("Tasks 2 and 3 aren't required", []),
        ("1, 2 is not a prerequisite", ["1"]),
        ("1; does not block 3", ["1"]),
        ("1, not required for the first version", ["1"]),
        ("3, 1; 4 and 5 are not needed", ["3", "1"]),
        ("2 is not done yet", ["2"]),
    ],
)
def test_references_end_at_the_first_prose(value, found):
    assert ["..".join(dict.fromkeys(ends)) for ends in references(value, r"\d+(?:\.\d+)*", "tasks?")] == found


def test_what_names_nothing():
    assert all(map(names_nothing, ["", "\u2014", "(none)", "None, so start here", "`N/A`"]))
    assert not any(map(names_nothing, ["- 3", "nonessential work"]))


def test_a_range_has_its_ends_and_the_ids_of_their_depth():
    assert ids_in_range("8", "12", ["7", "10", "9", "9.1", "13"]) == ["8", "9", "10", "12"]


def test_frontmatter_survives_a_key_that_is_not_yaml():
    assert read_frontmatter("---\ntitle: Fix: it [now\nneeds:\n- 01\n- a\n---\n") == {
        "title": Field("Fix: it [now", 2, is_valid=False),
        "needs": Field(["01", "a"], 3),
    }


def test_a_quote_that_is_left_open_swallows_no_key():
    fields = read_frontmatter('---\ntitle: "Fix it\nneeds: [a]\nsize: 5"\n---\n')
    assert fields["needs"] == Field(["a"], 3)


def test_a_line_separator_in_a_value_moves_no_key():
    assert read_frontmatter('---\ntitle: "Fix\u2028it"\nsize: 5\n---\n')["size"] == Field(5, 3)
