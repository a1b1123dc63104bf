import pytest

from plangraph import server
from tests.proxy import Proxy


@pytest.fixture
def proxy(own_server, monkeypatch):
    """Commands go through it to the test's own server."""
    with Proxy(server.start()) as proxy:
        for variable, value in proxy.variables.items():
            monkeypatch.setenv(variable, value)
        yield proxy
