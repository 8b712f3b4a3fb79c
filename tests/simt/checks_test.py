"""Faults of SIMT threads draw their findings, and the repaired twins draw none."""

import re
import subprocess
from pathlib import Path

import pytest
from manual import blocks
from marked_findings import MarkedCases

SOURCE = Path(__file__).parent / "checks.asc"
REPOSITORY = Path(__file__).parents[2]
BARRIER = "asc_syncthreads();"
CASES = MarkedCases(SOURCE)


@pytest.fixture(scope="module", params=["-O0", "-O2"])
def program(request, tmp_path_factory, prefix_env):
    path = tmp_path_factory.mktemp("checks") / "program"
    command = ["bisheng", "--npu-arch=dav-3510", request.param, SOURCE, "-o", path]
    subprocess.run(command, env=prefix_env, check=True)
    return path


@pytest.mark.parametrize("case", CASES.marks)
def test_findings_are_those_that_are_marked(run, env, program, case):
    for threads in ("1", "2"):
        env["FOOTHILL_THREADS"] = threads
        CASES.check(run, program, case)


def test_a_race_names_both_lines_both_threads_and_the_cure(run, program):
    output = run(program, "MissingBarrier", check=False).stdout
    [reader] = re.findall(r"error: thread (\d+) reads .* 256-byte __ubuf__ variable", output)
    assert f"note: thread {63 - int(reader)} writes the same bytes" in output
    assert "tile[t] = t;" in output
    assert "put asc_syncthreads between the two" in output


@pytest.mark.parametrize(
    ("case", "phrase"),
    [
        ("PastSharedArray", "thread 64 writes bytes [256, 260) of the 256-byte __ubuf__ variable"),
        ("NoDynamicMemory", "the launch's 0 bytes of dynamic UB"),
        ("PastAllocation", "note: in thread 24"),
    ],
)
def test_an_overrun_names_its_thread_or_its_size(run, program, case, phrase):
    assert phrase in run(program, case, check=False).stdout


def test_the_first_kernel_of_the_manual(run, tmp_path):
    [source] = blocks("simt.md", "A first kernel", "cpp")
    [report] = blocks("simt.md", "A first kernel", "text")
    for text, expected in ((source, "63\n"), (source.replace(BARRIER, ""), report)):
        (tmp_path / "reverse.asc").write_text(text)
        run("bisheng", "--enable-simt", "--npu-arch=dav-3510", "reverse.asc", "-o", "reverse")
        output = run("./reverse", check=text == source).stdout
        assert set(expected.splitlines()) <= set(output.splitlines())


def test_endless_waits_are_reported_with_their_cause(run, env):
    run(
        "bisheng",
        "--enable-simt",
        "--npu-arch=dav-3510",
        SOURCE.with_name("hangs.asc"),
        "-o",
        "hangs",
    )
    env.update(FOOTHILL_WATCHDOG="1", FOOTHILL_THREADS="1")
    for case, kind, phrase in (
        ("lanes", "deadlock", "so it must not wait for them"),
        ("grid", "deadlock", "72 blocks at once"),
        ("cached", "stale-cache", "waits in a loop for another core"),
    ):
        output = run("./hangs", case, check=False).stdout
        assert f"[{kind}]" in output
        assert phrase in output


@pytest.mark.parametrize("case", ["LockInEachLane", "ScalarCodeAnswers", "VolatileSumWithinAWarp"])
def test_waiting_needs_no_checker(run, env, program, case):
    env["FOOTHILL_CHECK"] = "off"
    output = run(program, case).stdout
    assert f"ran {case}" in output
    assert not CASES.finding.search(output)


@pytest.mark.parametrize(
    "kernel",
    [file for file in sorted(REPOSITORY.glob("samples/*/*.cpp")) if BARRIER in file.read_text()],
    ids=lambda file: file.stem,
)
def test_every_barrier_of_a_sample_is_missed(run, env, tmp_path, kernel):
    # One build serves all, since the barrier to leave out is chosen at run time.
    text = kernel.read_text().replace(BARRIER, f"if (__LINE__ != removedLine) {BARRIER}")
    declaration = '#include <cstdlib>\nint removedLine = atoi(getenv("REMOVED_LINE"));\n#line 1\n'
    (tmp_path / "kernel.asc").write_text(declaration + text)
    sources = ["kernel.asc", kernel.with_name("main.cpp"), f"-I{REPOSITORY}/samples/common"]
    run("bisheng", "--enable-simt", "--npu-arch=dav-3510", *sources, "-o", "sample")
    for folder in ("input", "output"):
        (tmp_path / folder).mkdir()
    run("python3", kernel.parent / "scripts/gen_data.py")

    lines = [number for number, line in enumerate(text.splitlines(), 1) if BARRIER in line]
    for line in (0, *lines):
        env["REMOVED_LINE"] = str(line)
        assert ("[thread-race]" in run("./sample", check=line == 0).stdout) == (line != 0), line
