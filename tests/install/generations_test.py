"""One kernel, built as each generation of project builds it, against an install that was moved."""

import shutil
import subprocess
from pathlib import Path

import pytest

PROJECTS = Path(__file__).parent / "projects"
SQUARES = [str(n * n) for n in range(3 * 64)]


@pytest.fixture(scope="module")
def prefix(prefix, tmp_path_factory):
    moved = tmp_path_factory.mktemp("moved") / "昇腾 toolkit"
    return shutil.copytree(prefix, moved, symlinks=True)


@pytest.fixture
def build_and_run(run, env, prefix, tmp_path):
    def squares_from(project, generator, *definitions):
        options = [f"-D{definition}" for definition in (f"TOOLKIT={prefix}", *definitions)]
        run("cmake", PROJECTS / project, "-G", generator, *options)
        run("cmake", "--build", ".")
        env["LD_LIBRARY_PATH"] = f"{tmp_path}/lib:{prefix}/lib64"
        return run("./demo", stderr=subprocess.PIPE).stdout.split()

    return squares_from


@pytest.mark.parametrize(
    "recipe",
    [
        ("cpu_library", "Unix Makefiles", "CHIP=ascend910B1", "ARCH=2201"),
        ("ccec_command", "Unix Makefiles"),
        ("cce_language", "Unix Makefiles"),
        ("neo", "Unix Makefiles", "RUN_MODE=npu", "SOC_VERSION=Ascend310P3"),
        ("asc", "Ninja", "CMAKE_ASC_RUN_MODE=sim"),
    ],
    ids=lambda recipe: recipe[0],
)
def test_each_generation(build_and_run, recipe):
    assert build_and_run(*recipe) == SQUARES


def test_cpu_mode_needs_no_environment(build_and_run, env):
    for name in ("CMAKE_PREFIX_PATH", "ASCEND_HOME_PATH", "LD_LIBRARY_PATH"):
        del env[name]
    assert build_and_run("cpu_library", "Ninja", "CHIP=ascend310p", "ARCH=2002") == SQUARES


def test_the_install_does_not_name_the_checkout(run, prefix, repository):
    found = run(
        "grep", "--recursive", "--files-with-matches", "-F", f"{repository}/", prefix, check=False
    )
    assert found.stdout == ""
