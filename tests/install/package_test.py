"""The .deb and the .tar.gz run the main job outside the checkout."""

import os
import subprocess

import pytest


@pytest.fixture
def env():
    return dict(os.environ)


@pytest.fixture(scope="module")
def packages(prefix, tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages")
    subprocess.run(
        ["cpack", "--config", prefix.parent / "CPackConfig.cmake", "-B", folder], check=True
    )
    return folder


def test_the_archive_is_small_and_brings_its_libraries(run, packages, tmp_path):
    [archive] = packages.glob("*.tar.gz")
    run("tar", "--extract", "--strip-components=1", "--file", archive)
    assert int(run("du", "--summarize", "--block-size=1M").stdout.split()[0]) < 50
    needed = run("ldd", "lib64/libfoothill.so", "bin/foothill").stdout.splitlines()
    bundled = [line for line in needed if "libfmt" in line or "libhwy" in line]
    assert bundled
    assert all(str(tmp_path) in line for line in bundled)
    assert "test pass" in run("bash", "run.sh", "-r", "cpu", "-v", "Ascend310B4").stdout


def test_the_deb_fills_opt_and_names_its_needs(run, packages):
    [deb] = packages.glob("*.deb")
    needs = run("dpkg-deb", "--field", deb, "Depends").stdout
    assert "cmake" in needs
    assert "libclang-cpp" in needs
    run("dpkg-deb", "--extract", deb, "root")
    assert "test pass" in run("bash", "root/opt/foothill/run.sh").stdout
