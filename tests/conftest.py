"""Fixtures that every test can use. Commands run in this process, against a real Neo4j."""

import io
import json
import os
import sys
import uuid
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from unittest.mock import patch

import pytest

import plangraph
from plangraph import cli, server
from tests.database import provide_database

REPOSITORY = Path(__file__).parent.parent
_PREFIX = f"test-{uuid.uuid4().hex[:8]}-"
_numbers = count(1)


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out)

    def findings(self, rule=None):
        """Of `check --output json`."""
        return [finding for finding in self.json["findings"] if rule in (None, finding["rule"])]

    def items(self, rule):
        return sorted(finding["items"] for finding in self.findings(rule))


@pytest.fixture(scope="session")
def database_variables(tmp_path_factory):
    with provide_database() as variables:
        yield variables
        # The server may be someone's own, so take away what the tests stored.
        with patch.dict(os.environ, variables):
            plangraph.query(
                """MATCH (plan:Plangraph:Plan) WHERE plan.name STARTS WITH $prefix OR plan.source STARTS WITH $folder
                   MATCH (n:Plangraph {plan: plan.name}) DETACH DELETE n""",
                {"prefix": _PREFIX, "folder": str(tmp_path_factory.getbasetemp().resolve()) + os.sep},
                write=True,
            )


@pytest.fixture
def database(database_variables, monkeypatch):
    """Points this process, and any that it starts, at the test database."""
    for variable, value in database_variables.items():
        monkeypatch.setenv(variable, value)
    monkeypatch.setenv("PLANGRAPH_DEBUG", "1")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


@pytest.fixture(scope="session")
def _spare_home(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("spare-server"))
    yield home
    with patch.dict(os.environ, PLANGRAPH_HOME=home):
        server.stop()


@pytest.fixture
def own_server(database, _spare_home, monkeypatch):
    """Points this process at a local server that the test may kill, in place of the test database."""
    for variable in ("PLANGRAPH_URI", "PLANGRAPH_USER", "PLANGRAPH_PASSWORD", "PLANGRAPH_DATABASE"):
        monkeypatch.delenv(variable)
    monkeypatch.setenv("PLANGRAPH_HOME", _spare_home)
    server.start()


@pytest.fixture
def name():
    """A plan name that no other test uses. Names that start with it are cleared away too."""
    return f"{_PREFIX}{next(_numbers)}"


@pytest.fixture
def run(database, capsys, monkeypatch):
    """Run a command: `run("check", path, "--name", name)`."""

    def run(*arguments, stdin=""):
        capsys.readouterr()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8"))
        status = cli.run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Write a file in the test's folder: text and bytes as they are, any other value as JSON."""

    def write(relative_path, content):
        path = tmp_path / relative_path
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=2)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture
def check(run, write, name):
    """Check a path, or a document that is first written to plan.json, under the test's plan name."""

    def check(plan, *arguments):
        path = plan if isinstance(plan, Path) else write("plan.json", plan)
        return run("check", path, "--name", name, "--output", "json", *arguments)

    return check


@pytest.fixture
def cypher(database, name):
    """Run Cypher with the test's plan as `$plan`."""

    def cypher(text, *, write=False, **parameters):
        return plangraph.query(text, {"plan": name, **parameters}, write=write)

    return cypher
