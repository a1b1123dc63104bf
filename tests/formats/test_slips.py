"""A file that was pasted or typed wrongly is refused with the cause."""

import pytest

from plangraph import PlangraphError
from tests.formats.reading import read


@pytest.mark.parametrize(
    ("file", "text", "line", "cause"),
    [
        ("plan.json", '```json\n{"nodes": [{"id": "a"}]}\n```', 1, "a Markdown code fence"),
        ("plan.yaml", "\n```yaml\nnodes: [{id: a}]\n```", 2, "a Markdown code fence"),
        ("plan.yaml", "name:\N{NO-BREAK SPACE}shop\nnodes: [{id: a}]", 1, "a no-break space"),
        ("plan.json", '{"nodes": [\n{"id": "a"},\n]}', 3, "no comma before a closing bracket"),
        ("plan.json", '// ours\n{"nodes": [{"id": "a"}]}', 1, "no comments"),
        ("issues.jsonl", '[\n{"id": "p-a"},\n{"id": "p-b"}\n]', 1, "the file is one JSON list"),
    ],
)
def test_the_cause_is_named(file, text, line, cause, write):
    with pytest.raises(PlangraphError, match=cause) as refusal:
        read(write(file, text))
    assert refusal.value.line == line


def test_full_width_letters_in_a_type_or_a_status(write):
    def wide(text):
        return "".join(chr(ord(letter) + 0xFEE0) for letter in text)

    nodes = [{"id": "a", "type": wide("Intent"), "status": wide("Retired")}]
    [item] = read(write("plan.json", {"nodes": nodes})).items
    assert (item.facts["kind"], item.state) == ("Intent", "dropped")
