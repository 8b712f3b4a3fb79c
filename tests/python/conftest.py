"""The kernels that these tests share."""

import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def source():
    return Path(__file__).with_name("kernels.asc")


@pytest.fixture(scope="session")
def kernels(foothill, source):
    return foothill.load_kernels(source)


@pytest.fixture
def python(run):
    """Runs this Python under `foothill env`."""
    return lambda *words, **options: run("foothill", "env", sys.executable, *words, **options)
