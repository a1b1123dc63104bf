"""Each example, saved in other ways, gives the result of the clean files."""

import json
import shutil
import unicodedata

import pytest

import plangraph
from tests.examples import FORMAT_OF, PLANS, files_of

TEXT_SUFFIXES = (".json", ".jsonl", ".ndjson", ".yaml", ".md")
ENCODINGS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text).encode(),
}
LISTS = ("dependencies", "depends_on", "deliverables", "files_touched", "blocks", "assignedSlots")
RETYPINGS = {
    "case and spaces": lambda key, value: (
        f" {value.upper()} " if key in ("status", "type", "issue_type") and isinstance(value, str) else value
    ),
    "one for a list": lambda key, value: (
        value[0] if key in LISTS and isinstance(value, list) and len(value) == 1 else value
    ),
    "text for numbers": lambda key, value: str(value) if key == "id" else value,
}
# satelle's own tool rejects such files, so there they are findings.
each_example = pytest.mark.parametrize("example", [id for id, path in PLANS.items() if FORMAT_OF[path] != "satelle"])


@pytest.fixture
def result_after(database, tmp_path, name):
    def result_after(example, rewrite):
        plan, copy = PLANS[example], tmp_path / PLANS[example].name
        shutil.copytree(plan, copy, dirs_exist_ok=True) if plan.is_dir() else shutil.copy(plan, copy)
        for path in files_of(copy):
            if path.suffix in TEXT_SUFFIXES:
                path.write_bytes(rewrite(path, path.read_text(encoding="utf-8")))
        report = plangraph.check(copy, name=name)
        return report.summary, sorted((finding.rule, finding.items) for finding in report.findings)

    return result_after


def unchanged(path, text):
    return text.encode()


@each_example
def test_encodings(example, result_after):
    clean = result_after(example, unchanged)
    for way, save in ENCODINGS.items():
        assert result_after(example, lambda _, text, save=save: save(text)) == clean, way


@each_example
def test_values(example, result_after):
    clean = result_after(example, unchanged)
    for way, retype in RETYPINGS.items():

        def rewrite(path, text, retype=retype):
            if "json" not in path.suffix:
                return text.encode()
            documents = [text] if path.suffix == ".json" else text.splitlines()
            values = (
                json.loads(one, object_hook=lambda o: {k: retype(k, v) for k, v in o.items()}) for one in documents
            )
            return "\n".join(map(json.dumps, values)).encode()

        assert result_after(example, rewrite) == clean, way
