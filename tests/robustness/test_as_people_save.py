"""Each example, saved or typed in other ways, gives the result of the clean files."""

import json
import re
import shutil
import unicodedata
from itertools import cycle

import pytest
import yaml

import plangraph
from plangraph.files.source import Source
from plangraph.registry import all_formats
from plangraph.registry.detection import read_plan
from plangraph.settings import Settings
from plangraph.store.building import build_graph
from tests.examples import FORMAT_OF, PLANS, files_of

TEXT_SUFFIXES = (".json", ".jsonl", ".ndjson", ".yaml", ".md")
LISTS = ("dependencies", "depends_on", "deliverables", "files_touched", "blocks", "assignedSlots")
# satelle's own tool rejects such files, so there they are findings.
EXAMPLES = [id for id, path in PLANS.items() if FORMAT_OF[path] != "satelle"]

ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}
RETYPINGS = {
    "case and spaces": lambda key, value: (
        f" {value.upper()} " if key in ("status", "type", "issue_type") and isinstance(value, str) else value
    ),
    "one for a list": lambda key, value: (
        value[0] if key in LISTS and isinstance(value, list) and len(value) == 1 else value
    ),
    "text for numbers": lambda key, value: str(value) if key == "id" else value,
}
# The examples that hold something for each retyping to change.
RETYPED = {
    "case and spaces": ("beads", "launch", "recursive-complete", "taskmaster", "work-packages"),
    "one for a list": ("beads", "launch", "recursive-complete", "taskmaster", "ultraplan", "work-packages"),
    "text for numbers": ("taskmaster",),
}
# A word that stands in an id, and again where that id is referred to.
WORDS_IN_IDS = {
    "architecture": "shelf",
    "beads": "app",
    "launch": "checkout",
    "recursive-complete": "renew",
    "work-packages": "readings",
}


def texts_of(example):
    paths = (path for path in files_of(PLANS[example]) if path.suffix in TEXT_SUFFIXES)
    return {path: path.read_text(encoding="utf-8") for path in paths}


def encoded(texts, encode=str.encode):
    return {path: encode(text) for path, text in texts.items()}


def retyped(texts, *retypings):
    def retype(value, key=None):
        if isinstance(value, dict):
            value = {name: retype(inner, name) for name, inner in value.items()}
        elif isinstance(value, list):
            value = [retype(inner) for inner in value]
        for retyping in retypings:
            value = retyping(key, value)
        return value

    def rewrite(suffix, text):
        if suffix == ".yaml":
            return yaml.safe_dump(retype(yaml.safe_load(text)), sort_keys=False)
        documents = [text] if suffix == ".json" else text.splitlines()
        return "\n".join(json.dumps(retype(json.loads(document))) for document in documents)

    return {path: text if path.suffix == ".md" else rewrite(path.suffix, text) for path, text in texts.items()}


def accented(texts, word, forms):
    """With an accent on the word's first vowel, in each of these Unicode forms in turn."""
    with_accent, forms = re.sub("[aeiou]", "\\g<0>\N{COMBINING ACUTE ACCENT}", word, count=1), cycle(forms)
    return {
        path: re.sub(word, lambda _: unicodedata.normalize(next(forms), with_accent), text)
        for path, text in texts.items()
    }


def graph_of(example, contents):
    """The nodes with their labels and states, and the links, when the example's files have these contents."""
    plan = read_plan(Source(PLANS[example], contents), None, Settings().of)
    format = all_formats()[plan.format]
    graph = build_graph(plan, "example", format.labels, format.link_kinds)
    nodes = {key: (node.labels, node.ours.get("state")) for key, node in graph.nodes.items()}
    return nodes, {(link.source, link.kind, link.target) for link in graph.links}


@pytest.mark.parametrize("way", ENCODINGS)
@pytest.mark.parametrize("example", EXAMPLES)
@pytest.mark.slow
def test_an_encoding(example, way):
    assert graph_of(example, encoded(texts_of(example), ENCODINGS[way])) == graph_of(example, {})


@pytest.mark.parametrize(("example", "way"), [(example, way) for way in RETYPED for example in RETYPED[way]])
def test_a_retyping(example, way):
    texts = retyped(texts_of(example), RETYPINGS[way])
    assert texts != retyped(texts_of(example)), "the example holds nothing to retype"
    assert graph_of(example, encoded(texts)) == graph_of(example, {})


@pytest.mark.parametrize(("example", "word"), WORDS_IN_IDS.items())
def test_an_accent_may_be_composed_in_one_place_and_decomposed_in_another(example, word):
    texts = texts_of(example)
    composed = graph_of(example, encoded(accented(texts, word, ["NFC"])))
    assert not all(target.isascii() for _, _, target in composed[1]), "no link leads to an id with the word"
    assert graph_of(example, encoded(accented(texts, word, ["NFC", "NFD"]))) == composed


@pytest.mark.parametrize("example", EXAMPLES)
def test_all_of_them_at_once_leave_the_findings_as_they_were(example, database, tmp_path, name):
    def result_of(plan):
        report = plangraph.check(plan, name=name)
        return report.summary, sorted((finding.rule, finding.items) for finding in report.findings)

    plan, copy = PLANS[example], tmp_path / PLANS[example].name
    shutil.copytree(plan, copy) if plan.is_dir() else shutil.copy(plan, copy)
    clean = result_of(copy)
    for path, text in retyped(texts_of(example), *RETYPINGS.values()).items():
        (tmp_path / path.relative_to(plan.parent)).write_text(f"\n\n{text}\n\n", encoding="utf-16", newline="\r\n")
    assert result_of(copy) == clean
