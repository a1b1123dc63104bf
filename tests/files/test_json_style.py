import json
from types import MappingProxyType

import pytest

from plangraph.files.json_style import json_like
from plangraph.files.json_text import parse_json
from plangraph.files.values import to_json

OLD = {"id": "é", "needs": ["a"], "more": {"on": True}}
NEW = {"id": "é", "needs": ["a", "ü"], "more": {"on": 1, "list": [{"x": []}]}}


@pytest.mark.parametrize("style", [{"indent": 2}, {"indent": 4}, {"indent": "\t"}, {}, {"separators": (",", ":")}])
@pytest.mark.parametrize("escapes", [True, False])
@pytest.mark.parametrize(("line_end", "last"), [("\n", ""), ("\n", "\n"), ("\r\n", "\n")])
@pytest.mark.parametrize(("mark", "encoding"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be")])
def test_keeps_the_style(style, escapes, line_end, last, mark, encoding):
    def saved(value):
        return (mark + json.dumps(value, ensure_ascii=escapes, **style) + last).replace("\n", line_end).encode(encoding)

    assert json_like(saved(OLD), NEW) == saved(NEW)


def test_only_the_edit_shows():
    text = '{\n  "n": [1.50, 1e3,-0],\n  "all": [\n    { "id": 1, "needs": [2] },\n    {"id": 2, "s": "\\/"}\n  ]\n}\n'
    value = parse_json(text, "plan.json").value
    value["all"][0]["needs"].append(value["n"][0])
    assert json_like(text.encode(), value).decode() == text.replace("[2]", "[2, 1.50]")


def test_a_new_file():
    assert json_like(None, NEW) == (json.dumps(NEW, indent=2, ensure_ascii=False) + "\n").encode()


@pytest.mark.parametrize("odd", ["1.50", '"\\ud800"', "123456789012345678901234567890"])
def test_indented_json_keeps_each_value_as_it_was_written(odd):
    text = json.dumps({"a": [{"b": "ODD", "c": {}}, []], "d": "ö"}, indent=2, ensure_ascii=False).replace('"ODD"', odd)
    assert to_json(MappingProxyType(parse_json(text, "").value), indented=True) == text
