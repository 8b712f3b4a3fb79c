"""The wheel, in a fresh virtual environment, for a user with no root, LLVM, CMake or make."""

import csv
import os
import re
import shutil
import signal
import subprocess
import tempfile
import zipfile
from pathlib import Path

import manual
import pytest
from wheels import Venv

SOURCED = '"$BIN/foothill" --version && source "$TOOLKIT/set_env.sh" && '
PREFIX = """"$BIN/python3" -c 'from foothill.toolkit import prefix; print(prefix())'"""
TORCH_BACK_ENDS = "import importlib.metadata as m; print(m.entry_points(group='torch.backends'))"


@pytest.fixture
def unused(wheel):
    """The wheel without its dependencies, and before its first use."""
    with tempfile.TemporaryDirectory() as folder:
        venv = Venv(folder)
        venv.pip("install", "--no-deps", wheel)
        yield venv


def entries_of(folder):
    paths = (Path(at, name) for at, folders, files in os.walk(folder) for name in folders + files)
    return {
        str(path.relative_to(folder)): (path.is_symlink(), path.stat().st_mode & 0o100)
        for path in paths
        if "__pycache__" not in path.parts
    }


def test_the_wheel_is_small_and_holds_all_of_an_install(wheel, wheel_venv, prefix):
    version = wheel_venv.run('"$BIN/foothill" --version').stdout.split()[1]
    assert re.fullmatch(rf"foothill-{version}-py3-none-manylinux_2_\d+_\w+\.whl", wheel.name)
    assert wheel.stat().st_size < 60e6
    package = "python/site-packages/foothill"
    assert entries_of(prefix / package) == entries_of(wheel_venv.toolkit / package)
    rest = {name: kind for name, kind in entries_of(prefix).items() if not name.startswith(package)}
    assert rest.items() - entries_of(wheel_venv.toolkit).items() == set()
    notices = [name for name in zipfile.ZipFile(wheel).namelist() if "/licenses/" in name]
    for name in ("LICENSE", "llvm", "elfutils", "LGPL-3", "fmtlib", "highway", "xxhash"):
        assert any(f"/licenses/{name}" in notice for notice in notices), name


def test_its_binaries_take_only_the_compilers_libraries_from_the_machine(wheel_venv):
    listing = wheel_venv.run(
        'cd "$TOOLKIT" && find bin lib64 libexec -type f \\( -executable -o -name "*.so*" \\) '
        "-exec ldd {} + 2>/dev/null || true"
    ).stdout
    assert "foothill-rewrite:" in listing
    assert "libdw" in listing
    found = re.findall(r"(\S+)\.so\S* => (.*)", listing)
    outside = {name for name, path in found if not path.startswith(str(wheel_venv.toolkit))}
    assert outside == {"libc", "libm", "libgcc_s", "libstdc++"}


def test_the_main_job_leaves_the_environment_as_it_was(wheel_venv, repository):
    wheel_venv.run(PREFIX)
    before = entries_of(wheel_venv.site_packages)
    assert "test pass" in wheel_venv.run('"$BIN/foothill" sample -r cpu -v Ascend310B4').stdout
    assert entries_of(wheel_venv.site_packages) == before
    # The precompiled headers list the files that Clang read.
    headers = wheel_venv.run("cat .cache/foothill/headers/*/*.stamp").stdout
    assert f"{wheel_venv.toolkit}/libexec/foothill/clang/include/stddef.h" in headers
    assert "/llvm-" not in headers

    # A checkout, as far as run.sh can tell.
    checkout = wheel_venv.home / "checkout"
    wheel_venv.run('cp -r "$TOOLKIT/share/foothill" checkout')
    shutil.copy(repository / "build.sh", checkout)
    assert "test pass" in wheel_venv.run(SOURCED + "bash checkout/run.sh").stdout
    assert not (checkout / "build").exists()


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        (
            '"$BIN/foothill" new my_op && ! find my_op -name "*.pyc" | grep . && bash my_op/run.sh',
            "test pass",
        ),
        ('"$BIN/foothill" doctor', "Foothill is ready"),  # also builds and runs a single file
        ('"$BIN/foothill" explain pipe-hazard', "SetFlag"),
        (SOURCED + "npu-smi info", "910B1"),
        (f'"$BIN/foothill" env python3 -c "{TORCH_BACK_ENDS}"', "torch_npu:_autoload"),
        (SOURCED + "cmake --system-information | grep ^CMAKE_GENERATOR", '"Ninja"'),
    ],
    ids=["project", "doctor", "explain", "npu-smi", "torch_npu", "no-make"],
)
def test_the_tools_work(wheel_venv, script, expected):
    assert expected in wheel_venv.run(script).stdout


def test_python_calls_a_kernel_and_an_operator(wheel_venv):
    examples = [manual.blocks("python.md", "Kernels on arrays", each) for each in ("sh", "python")]
    (wheel_venv.home / "example.py").write_text("".join(examples[1]))
    wheel_venv.run(f"PATH=$PATH:$BIN\n{''.join(examples[0])}")
    assert "test pass" in wheel_venv.run('"$BIN/python3" example.py').stdout


def test_the_command_ends_as_the_program_does(wheel_venv):
    assert wheel_venv.run('"$BIN/foothill" --no-such-option', check=False).returncode == 2
    reader, writer = os.pipe()
    os.close(reader)
    status = subprocess.call([wheel_venv.bin / "foothill", "api"], stdout=writer)
    os.close(writer)
    assert status == -signal.SIGPIPE


def test_first_uses_may_race_and_pip_removes_what_they_made(unused, wheel):
    racing = f"for _ in 1 2 3 4 5 6; do {PREFIX} & done; wait"
    assert unused.run(racing).stdout == f"{unused.toolkit}\n" * 6
    [record] = unused.site_packages.glob("*/RECORD")
    names = [row[0] for row in csv.reader(record.read_text().splitlines())]
    assert len(names) == len(set(names))

    unused.run('mkdir -p "$TOOLKIT/opp/vendors/mine" && touch "$TOOLKIT/opp/vendors/mine/kept"')
    unused.pip("install", "--no-deps", "--force-reinstall", wheel)
    assert not (unused.toolkit / "bin/ccec").is_symlink()
    unused.run(SOURCED + "ccec --version")
    unused.run('rm "$TOOLKIT/opp/vendors/mine/kept"')
    unused.pip("uninstall", "--yes", "foothill")
    assert list(unused.site_packages.iterdir()) == []
    assert not (unused.bin / "foothill").exists()


def test_a_read_only_install_is_copied_to_the_cache(unused):
    unused.run("chmod -R a-w venv")
    refusal = unused.run('FOOTHILL_CACHE=venv "$BIN/foothill" socs', check=False)
    assert refusal.returncode == 1
    assert "set FOOTHILL_CACHE to a folder that you can write" in refusal.stdout

    unused.env["FOOTHILL_CACHE"] = str(unused.home / "cache")
    first, second = unused.run(f"{PREFIX} & {PREFIX}; wait").stdout.splitlines()
    assert first == second
    assert Path(first).is_relative_to(unused.home / "cache")
    assert (Path(first) / "opp/vendors").is_dir()
    assert "910B1" in unused.run(f'source "$({PREFIX})/set_env.sh" && npu-smi info').stdout
    assert f"{first}/docs" in unused.run('"$BIN/foothill" --help').stdout
    unused.run("chmod -R u+w venv")


def test_a_source_build_names_what_it_lacks(run, repository):
    options = ["-G", "Ninja", "-DFOOTHILL_LLVM_ROOT=/no/llvm"]
    result = run("cmake", repository / "cmake/wheel", *options, check=False)
    assert result.returncode != 0
    assert "A wheel needs Clang's" in result.stdout
