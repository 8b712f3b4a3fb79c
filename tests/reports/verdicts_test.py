"""What each sort of finding does to the kernel, to the synchronise call and to the exit status."""

import re
import subprocess

import pytest

SOURCE = """#include "acl/acl.h"
#include "kernel_operator.h"
using namespace AscendC;
__global__ __vector__ void kernel(GM_ADDR out, int mistake) {
  GlobalTensor<float> y;
  y.SetGlobalBuffer((__gm__ float*)out);
  LocalTensor<float> tile(TPosition::VECCALC, 0, 64);
  if (mistake != 2) Duplicate(tile, 1.0f, 64);
  if (mistake != 3) PipeBarrier<PIPE_ALL>();
  DataCopy(y[mistake == 4 ? 1000 : 0], tile, mistake == 1 ? 24 : 16);
  PipeBarrier<PIPE_ALL>();
  printf("went on\\n");
}
int main(int, char** argv) {
  uint8_t* out;
  aclrtSetDevice(0);
  aclrtMalloc((void**)&out, 64, ACL_MEM_MALLOC_HUGE_FIRST);
  kernel<<<1, nullptr, nullptr>>>(out, atoi(argv[1]));
  printf("synchronise %s\\n", aclrtSynchronizeStream(nullptr) == 0 ? "passed" : "failed");
  aclrtFree(out);
}
"""
REMARK, UNWRITTEN, HAZARD, FAULT = 1, 2, 3, 4


@pytest.fixture(scope="module")
def programs(prefix_env, tmp_path_factory):
    folder = tmp_path_factory.mktemp("verdicts")
    (folder / "k.asc").write_text(SOURCE)
    for mode in ("npu", "cpu"):
        build = ["bisheng", "k.asc", "--npu-arch=dav-2201", f"--run-mode={mode}", "-o", mode]
        subprocess.run(build, cwd=folder, env=prefix_env, check=True)
    return folder


@pytest.mark.parametrize(
    ("mistake", "strict", "severity", "synchronise"),
    [
        (REMARK, "on", "warning", "passed"),
        (UNWRITTEN, "off", "warning", "passed"),
        (UNWRITTEN, "on", "error", "failed"),
        (HAZARD, "off", "error", "passed"),
        (HAZARD, "on", "error", "failed"),
        (FAULT, "off", "error", "failed"),
    ],
)
def test_the_table_of_verdicts(run, programs, mistake, strict, severity, synchronise):
    result = run("env", f"FOOTHILL_STRICT={strict}", programs / "npu", mistake, check=False)
    assert re.findall(r": (error|warning): ", result.stdout) == [severity]
    assert f"synchronise {synchronise}" in result.stdout
    assert ("went on" in result.stdout) == (mistake != FAULT)
    assert result.returncode == (1 if severity == "error" else 0)


def test_a_hazard_in_a_cpu_build_says_that_the_device_build_may_differ(run, programs):
    assert "ASCENDC_CPU_DEBUG" in run(programs / "cpu", HAZARD, check=False).stdout
    assert "ASCENDC_CPU_DEBUG" not in run(programs / "npu", HAZARD, check=False).stdout
