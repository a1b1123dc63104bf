"""The real Neo4j that the tests run on."""

import os
import secrets
import tempfile
from contextlib import closing, contextmanager
from unittest.mock import patch

from plangraph import server
from plangraph.server import config, java
from plangraph.server.config import shared_settings
from plangraph.server.jars import NEO4J_VERSION

IMAGE = f"neo4j:{NEO4J_VERSION}-community"

# Compiling queries is most of a run. Neo4j would compile each again every ten minutes, as the store grows.
# The spare server in conftest.py has the usual settings.
COMPILE_ONCE = {"dbms.cypher.min_replan_interval": "1d"}
# On small plans, Java's optimising compiler costs more than it saves. Turning it off shrinks the code cache.
QUICK_JAVA = ("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m")


@contextmanager
def provide_database():
    """Yield the PLANGRAPH_* variables that select a test database.

    It is the server in PLANGRAPH_TEST_URI, else a container if a Docker engine answers, else a local server of its
    own. All four variables are always given, so that none of the developer's own leaks through.
    """
    if os.environ.get("PLANGRAPH_TEST_URI"):
        names = ("URI", "USER", "PASSWORD", "DATABASE")
        yield _variables(*(os.environ.get(f"PLANGRAPH_TEST_{name}") for name in names))
    else:
        with _container() if docker_answers() else local_server() as variables:
            yield variables


def docker_answers():
    """Whether there is an engine that can run Neo4j's image, which is for Linux."""
    import docker

    try:
        with closing(docker.from_env(timeout=5)) as client:
            return client.info()["OSType"] == "linux"
    except (docker.errors.DockerException, OSError):
        return False


def image_variable(setting):
    """The environment variable from which Neo4j's image takes a setting."""
    return "NEO4J_" + setting.replace("_", "__").replace(".", "_")


def _settings(bolt_port):
    return shared_settings(bolt_port) | COMPILE_ONCE


@contextmanager
def quick_settings(extra=None):
    """A local server that is started inside gets the settings that suit many small plans."""
    with (
        patch.object(config, "shared_settings", lambda port: _settings(port) | (extra or {})),
        patch.object(java, "MEMORY_OPTIONS", (*java.MEMORY_OPTIONS, *QUICK_JAVA)),
    ):
        yield


@contextmanager
def _container():
    from testcontainers.community.neo4j import Neo4jContainer

    password = secrets.token_hex(16)
    container = Neo4jContainer(IMAGE, username="neo4j", password=password)
    for setting, value in _settings(container.port).items():
        container.with_env(image_variable(setting), value)
    container.with_env(image_variable("server.memory.heap.max_size"), "2g")
    with container:
        yield _variables(container.get_connection_url(), "neo4j", password, "neo4j")


@contextmanager
def local_server(extra_settings=None):
    with tempfile.TemporaryDirectory(prefix="plangraph-", ignore_cleanup_errors=True) as home:
        settings = {"PLANGRAPH_HOME": home, "PLANGRAPH_IDLE_MINUTES": "60"}
        try:
            with patch.dict(os.environ, settings), quick_settings(extra_settings):
                address = server.start()
            yield _variables(address.uri, address.user, address.password, address.database)
        finally:
            with patch.dict(os.environ, settings):
                server.stop()


def _variables(uri, user, password, database):
    return {
        "PLANGRAPH_URI": uri,
        "PLANGRAPH_USER": user or "neo4j",
        "PLANGRAPH_PASSWORD": password or "",
        "PLANGRAPH_DATABASE": database or "",
    }
