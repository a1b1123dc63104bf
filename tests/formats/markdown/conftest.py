import pytest

from tests.formats.reading import read


@pytest.fixture
def document(write):
    return lambda *lines: read(write("plan.md", "\n".join(lines) + "\n"))
