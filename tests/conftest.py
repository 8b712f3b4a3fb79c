"""Fixtures for the tests that use an installed Foothill as a user would."""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from wheels import Venv

REPOSITORY = Path(__file__).resolve().parent.parent


def environment_of(prefix):
    """The environment after `source PREFIX/set_env.sh`."""
    script = 'source "$0/set_env.sh" && env -0'
    listing = subprocess.check_output(["bash", "-c", script, prefix], text=True)
    return dict(entry.split("=", 1) for entry in listing.split("\0") if entry)


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY


@pytest.fixture(scope="session")
def prefix():
    """The install under test. CTest names it; by hand, build the target `prefix` first."""
    return Path(os.environ.get("FOOTHILL_TEST_PREFIX", REPOSITORY / "build/prefix")).resolve()


@pytest.fixture(scope="session")
def foothill(prefix):
    """The Python package of the install under test."""
    sys.path.insert(0, str(prefix / "python/site-packages"))
    return importlib.import_module("foothill")


@pytest.fixture(scope="session")
def wheel(prefix, tmp_path_factory):
    """The wheel, made from the build folder that holds the install under test."""
    folder, build = tmp_path_factory.mktemp("wheel"), prefix.parent
    script = REPOSITORY / "scripts/wheel.sh"
    subprocess.run(["flock", build / ".lock", "bash", script, build, folder], check=True)
    [path] = folder.glob("*.whl")
    return path


@pytest.fixture(scope="session")
def wheel_venv(wheel):
    """A `Venv` with the wheel and its dependencies."""
    # Not in pytest's folder, which only its owner may enter.
    with tempfile.TemporaryDirectory() as folder:
        venv = Venv(folder)
        venv.pip("install", wheel)
        yield venv


@pytest.fixture(scope="module")
def prefix_env(prefix):
    """For fixtures that build something once for several tests."""
    return environment_of(prefix)


@pytest.fixture
def env(prefix_env):
    """The environment that `run` uses. A test may change it."""
    return dict(prefix_env)


@pytest.fixture
def run(env, tmp_path):
    """Runs a command in `tmp_path`. The result's `stdout` holds stderr too, unless `stderr` is
    given. With `check`, the default, a non-zero status fails the test and shows the output."""

    def run_command(*command, check=True, **options):
        defaults = {"cwd": tmp_path, "env": env, "timeout": 300, "stderr": subprocess.STDOUT}
        defaults["errors"] = "replace"
        result = subprocess.run(
            [str(word) for word in command],
            stdout=subprocess.PIPE,
            check=False,
            **(defaults | options),
        )
        if check:
            assert result.returncode == 0, f"{command}:\n{result.stdout}{result.stderr or ''}"
        return result

    return run_command
