"""set_env.sh, the layout of the prefix, and msprof."""

import os
import re

import pytest


def test_set_env_can_be_sourced_twice_in_a_strict_shell(run, prefix):
    script = 'source "$0/set_env.sh"; source "$0/bin/setenv.bash"; env'
    before = {"PATH": "/usr/bin:/bin", "CMAKE_PREFIX_PATH": "/conda"}
    listing = run("bash", "-euc", script, prefix, env=before).stdout
    after = dict(line.split("=", 1) for line in listing.splitlines())
    assert after["PATH"] == f"{prefix}/bin:/usr/bin:/bin"
    assert after["LD_LIBRARY_PATH"] == f"{prefix}/lib64"
    assert after["CMAKE_PREFIX_PATH"] == f"{prefix}/lib64/cmake:/conda"
    assert after["ASCEND_HOME_PATH"] == after["ASCEND_HOME_DIR"] == str(prefix)
    assert not [name for name in after if name.startswith("PYTHON")]


def test_every_link_is_relative_and_leads_somewhere_in_the_prefix(prefix):
    entries = (
        prefix / folder / name
        for folder, folders, files in os.walk(prefix)
        for name in folders + files
    )
    links = [entry for entry in entries if entry.is_symlink()]
    assert prefix / "bin/ccec" in links
    for link in links:
        assert not link.readlink().is_absolute()
        assert link.resolve(strict=True).is_relative_to(prefix)


def test_every_forwarding_header_leads_to_a_header(prefix):
    texts = (path.read_text() for path in (prefix / "include").rglob("*.h"))
    targets = {text[10:-2] for text in texts if re.fullmatch(r"#include <\S+>\n", text)}
    assert "util/fp16.h" in targets
    assert [name for name in targets if not (prefix / "include" / name).is_file()] == []


def test_no_internal_header_is_installed(prefix):
    assert (prefix / "include/foothill/isa/target.h").exists()
    assert not (prefix / "include/foothill/device").exists()


def test_the_library_has_few_enough_thread_local_bytes_for_dlopen(run, prefix):
    """Some of them are initial-exec, so all must fit in the C library's small static reserve."""
    segments = run("readelf", "--segments", "--wide", prefix / "lib64/libfoothill.so").stdout
    [segment] = [line.split() for line in segments.splitlines() if line.startswith("  TLS")]
    assert int(segment[5], 16) <= 512


def test_the_headers_draw_no_warning_as_plain_includes(run, prefix):
    headers = ["kernel_api.h", "tiling/tiling_api.h", "acl/acl.h"]
    includes = [f"-include{header}" for header in headers]
    strict = ["-Wall", "-Wextra", "-Wshadow", "-Wpedantic", "-Werror", "-fsyntax-only"]
    run("g++", "-std=c++17", *strict, f"-I{prefix}/include", *includes, "-xc++", os.devnull)


@pytest.mark.parametrize(
    "arguments",
    [
        ["./program", "7"],
        ["op", "--application=./program 7"],
        ["--output", "./prof", "--application", "./program 7"],
        ["op", "simulator", "--launch-count=2", "--output=./prof", "program", "7"],
    ],
)
def test_msprof_returns_the_status_of_the_program(run, tmp_path, arguments):
    (tmp_path / "program").write_text('#!/bin/sh\nexit "$1"\n')
    (tmp_path / "program").chmod(0o755)
    assert run("msprof", *arguments, check=False).returncode == 7


def test_mssanitizer_returns_the_status_of_the_program(run):
    arguments = ["--tool=racecheck", "--", "sh", "-c", "exit 7"]
    assert run("mssanitizer", *arguments, check=False).returncode == 7


def test_msprof_needs_a_program(run):
    result = run("msprof", "op", check=False)
    assert result.returncode == 2
    assert "no program" in result.stdout
