"""Builds program/, and runs its cases."""

import subprocess
from pathlib import Path

import pytest

SOURCES = Path(__file__).parent / "program"


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Builds with `bisheng` or with `cmake`. Each way is built once."""
    built = {}

    def build_program(env, route="bisheng", compiler="c++", flags="-g"):
        if (route, compiler, flags) in built:
            return built[route, compiler, flags]
        folder = tmp_path_factory.mktemp(route)
        files = [SOURCES / "kernels.asc", SOURCES / "main.cpp"]
        settings = ["-DRUN_MODE=cpu", "-DSOC_VERSION=Ascend910B1"]
        commands = {
            "bisheng": [["bisheng", "--run-mode=cpu", *flags.split(), *files, "-o", "program"]],
            "cmake": [["cmake", SOURCES, *settings], ["cmake", "--build", "."]],
        }
        for command in commands[route]:
            variables = env | {"CXX": compiler, "CXXFLAGS": flags}
            subprocess.run(command, cwd=folder, env=variables, check=True)
        return built.setdefault((route, compiler, flags), folder / "program")

    return build_program


@pytest.fixture
def program(build, prefix_env):
    return build(prefix_env)


@pytest.fixture
def env(env):
    # The C library then spoils freed memory.
    return env | {"FOOTHILL_THREADS": "2", "MALLOC_PERTURB_": "165"}


@pytest.fixture(scope="session")
def line_of():
    """The start of a report about the line of kernels.asc that ends with this comment."""
    lines = (SOURCES / "kernels.asc").read_text().splitlines()

    def find(comment):
        [number] = [at for at, line in enumerate(lines, 1) if line.endswith(f"// {comment}")]
        return f"kernels.asc:{number}:"

    return find
