"""The pages on questions and on Cypher tell the truth: their outputs are real, and each recipe gives the right rows."""

import re
import shlex
import shutil

import pytest

from tests.conftest import REPOSITORY

PAGE = "".join((REPOSITORY / "docs" / page).read_text(encoding="utf-8") for page in ("questions.md", "cypher.md"))
RECIPES = re.findall(r"```cypher\n(.*?)```", PAGE, re.DOTALL)
WRITERS, UNCITED = (next(recipe for recipe in RECIPES if kind in recipe) for kind in (":WRITES", ":CITES"))
SHOWN = re.findall(r"```sh\nplangraph (.*)\n```\n\n```(?:text|mermaid)\n((?s:.*?))```", PAGE)
# For each recipe in turn, its first rows on examples/launch.
FIRST_ROWS = [
    ["aftercare 0 4", "catalogue 1 4", "checkout 0 2"],
    ["nobody 7", "payments 4", "web 2"],
    ["marketing campaign web search", "payments pay web cart", "web search data import"],
    ["cart 4", "import 4", "provider 4"],
    [
        "(:Item:Story invoices: Invoices)-[:DEPENDS_ON]->(:Item:Story refunds: Refunds)-[:DEPENDS_ON]->"
        "(:Item:Story pay: Take payment)-[:DEPENDS_ON]->(:Item:Task provider: Choose a provider)"
    ],
    ["campaign Launch campaign", "live Go live"],
    ["marketing dead-blocker 1", "payments dependency-cycle 1"],
    ["1 10.5", "2 24.0", "3 12.0"],
]


@pytest.fixture
def launch(run, name, tmp_path, monkeypatch):
    shutil.copytree(REPOSITORY / "examples" / "launch", tmp_path / "examples" / "launch")
    monkeypatch.chdir(tmp_path)
    run("import", "examples/launch", "--name", name)
    return name


def test_each_recipe(run, launch):
    recipes = [recipe for recipe in RECIPES if recipe not in (WRITERS, UNCITED)]
    for recipe, rows in zip(recipes, FIRST_ROWS, strict=True):
        lines = run("query", "--plan", launch, stdin=recipe).out.splitlines()
        assert [" ".join(line.split()) for line in lines[1:4]] == rows, recipe


def test_the_writers_of_a_file(check, cypher):
    check({"nodes": [{"id": "a", "files": ["./src/cart.py"]}, {"id": "b", "files": ["src/pay.py"]}]})
    assert cypher(WRITERS) == [{"task": "a", "state": "open"}]


def test_the_requirements_with_no_task(write, tmp_path, check, cypher):
    write(".kiro/specs/shop/requirements.md", "### Requirement 1\n\n1. It adds up.\n2. It rounds.\n")
    write(".kiro/specs/shop/tasks.md", "- [ ] 1. Add up\n  - _Requirements: 1.1_\n")
    check(tmp_path)
    assert cypher(UNCITED) == [{"criterion": "shop/R1.2"}]


@pytest.mark.slow
def test_each_output_that_is_shown(run, launch):
    assert len(SHOWN) >= 5
    for command, output in SHOWN:
        shown, cut, _ = output.partition("…\n")
        printed = run(*shlex.split(command), "--name", launch).out.replace(launch, "launch")
        assert printed[: len(shown) if cut else None] == shown
