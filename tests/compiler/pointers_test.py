"""Accesses through raw pointers get the findings that the tensors' accessors get."""

import subprocess
from pathlib import Path

import pytest
from marked_findings import MarkedCases

SOURCE = Path(__file__).parent / "pointers.asc"
CASES = MarkedCases(SOURCE)


@pytest.fixture(scope="module", params=["-O0", "-O2"])
def program(request, tmp_path_factory, prefix_env):
    path = tmp_path_factory.mktemp("pointers") / "program"
    subprocess.run(["bisheng", request.param, SOURCE, "-o", path], env=prefix_env, check=True)
    return path


@pytest.mark.parametrize("case", CASES.marks)
def test_findings_are_those_that_are_marked(run, env, program, case):
    for fast_paths in ("on", "off"):
        env["FOOTHILL_FAST_PATHS"] = fast_paths
        CASES.check(run, program, case)


def test_the_cure_says_that_automatic_synchronisation_does_not_help(run, program):
    output = run(program, "ReadBeforeCopy", check=False).stdout
    assert "SetFlag<HardEvent::MTE2_S>" in output
    assert "automatic synchronisation does not cover raw pointers" in output


def test_the_timeline_counts_them(run, env, program, tmp_path):
    env["FOOTHILL_PROFILE"] = str(tmp_path / "profile")
    run(program, "Ordered")
    assert any("raw access" in path.read_text() for path in (tmp_path / "profile").rglob("*.json"))
