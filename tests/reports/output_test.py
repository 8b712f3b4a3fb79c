"""What a user sees of findings: the text, the settings, SARIF and the exit status."""

import json
import os
import pty
import subprocess

import pytest

SOURCE = """#include "tikicpulib.h"
using namespace AscendC;
void kernel(GM_ADDR out, int count, int offset) {
  GlobalTensor<float> y;
  y.SetGlobalBuffer((float*)out + 16 * GetBlockIdx());
  LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
	/* 填充 */ Duplicate(tile[offset], 1.0f, 32);
  PipeBarrier<PIPE_ALL>();
  DataCopy(y, tile, count);
}
int main(int, char** argv) {
  auto* out = (uint8_t*)GmAlloc(96);
  SetKernelMode(KernelMode::AIV_MODE);
  for (int i = 0; i < 3; ++i) ICPU_RUN_KF(kernel, 2, out, atoi(argv[1]), atoi(argv[2]));
}
"""
CLEAN, ERROR, WARNING, FAULT = (8, 0), (13, 0), (16, 0), (8, 1)


@pytest.fixture(scope="module")
def program(prefix, prefix_env, tmp_path_factory):
    folder = tmp_path_factory.mktemp("output") / "my ops"
    folder.mkdir()
    (folder / "k.cpp").write_text(SOURCE)
    build = ["c++", "-std=c++17", folder / "k.cpp", f"-I{prefix}/include", f"-L{prefix}/lib64"]
    subprocess.run([*build, "-lfoothill", "-o", folder / "k"], env=prefix_env, check=True)
    return folder / "k"


def test_a_report_points_at_the_call_and_repeats_fold(run, program):
    result = run(program, *ERROR, check=False)
    lines = result.stdout.splitlines()
    assert lines[0].startswith(f"{program}.cpp:9:3: error: 'DataCopy' is asked for 13 elements")
    assert lines[1:3] == ["    9 |   DataCopy(y, tile, count);", "      |   ^~~~~~~~"]
    assert "block 0 (first of 2 times)" in result.stdout
    assert result.stdout.count("[truncated-copy]") == 1
    assert "1 error and 0 warnings, with 4 repeats not shown" in lines[-1]
    assert "\033" not in result.stdout
    assert result.returncode == 1


def test_the_caret_allows_for_tabs_and_wide_characters(run, program):
    lines = run(program, *FAULT, check=False).stdout.splitlines()
    assert lines[2] == "      | \t" + " " * len("/* 1234 */ ") + "^~~~~~~~~"


def test_a_terminal_gets_colour(run, env, program):
    env["TERM"] = "xterm"
    env.pop("NO_COLOR", None)
    screen, terminal = pty.openpty()
    run(program, *WARNING, stderr=terminal)
    assert b"\033[1;35mwarning" in os.read(screen, 4096)


@pytest.mark.parametrize(
    ("setting", "case", "status", "shown"),
    [
        ("FOOTHILL_SUPPRESS=leak, truncated-copy", ERROR, 0, ""),
        ("FOOTHILL_SUPPRESS=all:my ops/*.cpp", ERROR, 0, ""),
        ("FOOTHILL_SUPPRESS=truncated-copy:other.cpp", ERROR, 1, "[truncated-copy]"),
        ("FOOTHILL_SUPPRESS=truncated-copy:k.cpp:9", ERROR, 0, ""),
        ("FOOTHILL_SUPPRESS=truncated-copy:k.cpp:7", ERROR, 1, "[truncated-copy]"),
        ("FOOTHILL_SUPPRESS=truncated-copy:k.cpp:0", CLEAN, 2, "'0' is no line number"),
        ("FOOTHILL_STRICT=on", WARNING, 0, "[gm-padding-access]"),
        ("FOOTHILL_SUPPRESS=all", FAULT, 1, "[misaligned]"),
        ("FOOTHILL_WERROR=leak", WARNING, 0, "warning: 'DataCopy'"),
        ("FOOTHILL_WERROR=all", WARNING, 1, "error: 'DataCopy'"),
        ("FOOTHILL_WERROR=leaks", CLEAN, 2, "'leaks' is no kind of finding"),
        ("FOOTHILL_REPORT=missing/out.sarif", CLEAN, 2, "FOOTHILL_REPORT: cannot write"),
        ("FOOTHILL_THREADS=many", CLEAN, 2, "'many' is not a whole number"),
        ("FOOTHILL_SOC=Ascend1", CLEAN, 2, "Ascend910B1"),
    ],
)
def test_settings(run, program, setting, case, status, shown):
    result = run("env", setting, program, *case, check=False)
    assert result.returncode == status
    assert shown in result.stdout if shown else result.stdout == ""


def test_sarif_holds_each_finding_and_a_clean_run_empties_it(run, env, program, tmp_path):
    report = tmp_path / "findings.sarif"
    env["FOOTHILL_REPORT"] = str(report)
    run(program, *ERROR, check=False, cwd=program.parent.parent)
    log = json.loads(report.read_text())
    (result,) = log["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert log["version"] == "2.1.0"
    assert (result["ruleId"], result["level"]) == ("truncated-copy", "error")
    assert result["occurrenceCount"] == 6
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == ("my%20ops/k.cpp", 9)

    run(program, *CLEAN)
    assert json.loads(report.read_text())["runs"][0]["results"] == []
