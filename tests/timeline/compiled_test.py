"""What the device compiler tells the timeline."""

import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent / "scalar.asc"


@pytest.fixture(scope="module")
def programs(prefix, prefix_env, tmp_path_factory):
    """By the level at which they were optimised."""
    folder = tmp_path_factory.mktemp("scalar")
    paths = {level: folder / f"program{level}" for level in ["-O0", "-O2"]}
    for level, path in paths.items():
        command = [prefix / "bin/bisheng", SOURCE, "--npu-arch=dav-2201", level, "-o", path]
        subprocess.run(command, env=prefix_env, check=True, timeout=300)
    return paths


@pytest.fixture
def summaries(run, programs):
    outputs = {level: run("msprof", "op", path).stdout for level, path in programs.items()}
    return {level: re.sub(r"  report: .*", "", text) for level, text in outputs.items()}


def test_arithmetic_takes_time(summaries):
    short, long, _ = map(float, re.findall(r"estimated ([\d.]+) us", summaries["-O0"]))
    cycles_per_round = (long - short) * 1850 / 10000
    # A round has about ten operations, of which a core issues a few at once.
    assert 1 < cycles_per_round < 20
    assert summaries["-O0"].count("limited by pipe S") == 2


def test_the_estimate_does_not_depend_on_optimisation(summaries):
    assert summaries["-O0"] == summaries["-O2"]


def test_a_wait_in_a_helper_goes_to_its_caller(summaries):
    lines = SOURCE.read_text().splitlines()
    marked = {str(number) for number, line in enumerate(lines, 1) if line.endswith("// waits")}
    assert set(re.findall(r"scalar\.asc:(\d+)  wait on", summaries["-O0"])) == marked


def test_counting_does_not_hide_an_endless_loop(run, env, programs):
    env.update(FOOTHILL_WATCHDOG="1", FOOTHILL_TIMEOUT="100")
    assert "[deadlock]" in run(programs["-O0"], "still", check=False).stdout


def test_threads_are_no_scalar_work_and_their_scattered_line_is_named(run):
    source = SOURCE.with_name("threads.asc")
    run("bisheng", source, "--npu-arch=dav-3510", "--enable-simt", "-o", "program")
    summary = run("msprof", "op", "./program").stdout
    text = source.read_text()
    line = text[: text.index("// scattered")].count("\n") + 1
    assert f"threads.asc:{line}: advice: this SIMT store to GM touches 32 times" in summary
    assert "scalar code" not in summary
    assert re.search(r"^  S +\.+ +0%$", summary, re.MULTILINE)
