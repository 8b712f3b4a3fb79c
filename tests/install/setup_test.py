"""The installation of missing system packages, against stand-ins for the system's tools."""

import shutil

import pytest


@pytest.fixture
def set_up(run, env, repository, tmp_path):
    """Runs the set-up where only libhwy-dev is missing. Also returns the calls of apt-get."""

    def install_packages(user_id, sudo):
        tools = {
            "dpkg-query": 'printf "installed %s\\n" "$@" | grep -v libhwy-dev',
            "apt-get": 'echo "$*" >>apt-calls',
            "id": f"echo {user_id}",
            "sudo": sudo,
        }
        for name, body in tools.items():
            (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
            (tmp_path / name).chmod(0o755)
        (tmp_path / "apt-calls").touch()
        env["PATH"] = f"{tmp_path}:{env['PATH']}"
        script = 'source "$0/scripts/common.sh" && install_packages run build'
        result = run("bash", "-euc", script, repository, check=False)
        return result, (tmp_path / "apt-calls").read_text()

    return install_packages


@pytest.mark.parametrize(("user_id", "sudo"), [(0, "exit 1"), (1000, 'exec "$@"')])
def test_only_what_is_missing_is_announced_and_installed(set_up, user_id, sudo):
    result, apt_calls = set_up(user_id, sudo)
    assert result.returncode == 0
    assert result.stdout == "==> Installing the missing packages: libhwy-dev\n"
    assert apt_calls == "update\ninstall -y --no-install-recommends libhwy-dev\n"


def test_without_root_or_sudo_the_command_is_printed(set_up):
    result, apt_calls = set_up(1000, "exit 1")
    assert result.returncode == 1
    assert "apt-get install -y --no-install-recommends libhwy-dev" in result.stdout
    assert not apt_calls


def test_a_build_folder_that_cannot_be_written_is_named(run, repository, tmp_path):
    (tmp_path / "scripts").mkdir()
    for name in ("build.sh", "scripts/common.sh"):
        shutil.copy(repository / name, tmp_path / name)
    (tmp_path / "build").touch()  # stops root too
    result = run("bash", "build.sh", check=False)
    assert result.returncode == 1
    assert f"cannot write in {tmp_path}/build" in result.stdout
