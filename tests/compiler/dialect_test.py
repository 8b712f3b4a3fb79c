"""What the device's compiler accepts beyond GCC's C++, judged by running it."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("case", sorted(path.name for path in (HERE / "dialect").glob("*.asc")))
def test_case_runs(run, env, case, level):
    env["FOOTHILL_STRICT"] = "on"
    built = run("bisheng", level, "-Wall", HERE / "dialect" / case, "-I", HERE / "cases")
    assert built.stdout == ""
    assert "all checks held" in run("./a.out").stdout


def test_a_template_on_the_core_kind_may_be_defined_for_one_kind(run, tmp_path):
    (tmp_path / "k.asc").write_text("""#include "kernel_operator.h"
        #include "check.h"
        template <int type = g_coreType> __aicore__ inline int seven();
        template <> __aicore__ inline int seven<AscendC::AIC>() { return 7; }
        __global__ __cube__ void cube(__gm__ int* out) { *out = seven(); }
        __global__ __vector__ void vector(__gm__ int* out) { *out = seven(); }
        int main() {
            Device device;
            cube<<<1, nullptr, device.stream>>>(device.out);
            fprintf(stderr, "cube gives %d\\n", device.take());
            vector<<<1, nullptr, device.stream>>>(device.out);
            device.take();
        }""")
    run("bisheng", "k.asc", "-I", HERE / "cases")
    result = run("./a.out", check=False)
    assert result.returncode != 0
    assert "cube gives 7" in result.stdout
    assert "'seven' is called on a kind of core for which it has no definition" in result.stdout


def test_a_kernel_of_a_library_may_be_named_as_in_libm(run, tmp_path):
    (tmp_path / "k.cpp").write_text("""#include "kernel_operator.h"
        extern "C" __global__ __aicore__ void sin(__gm__ int* out) { *out = 5; }""")
    (tmp_path / "main.cpp").write_text("""#include <cmath>
        #include "aclrtlaunch_sin.h"
        #include "check.h"
        int main(int count, char**) {
            Device device;
            aclrtlaunch_sin(1, device.stream, device.out);
            CHECK(device.take() == 5 && sin(count - 1.0) == 0);
        }""")
    (tmp_path / "CMakeLists.txt").write_text(f"""cmake_minimum_required(VERSION 3.20)
        project(p CXX)
        set(SOC_VERSION Ascend910B1)
        include($ENV{{ASCEND_HOME_PATH}}/tools/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
        ascendc_library(kernels SHARED k.cpp)
        add_executable(program main.cpp)
        target_include_directories(program PRIVATE "{HERE / "cases"}")
        target_link_libraries(program kernels)""")
    run("cmake", "-B", "build")
    assert "not checked" not in run("cmake", "--build", "build").stdout
    assert "all checks held" in run("build/program").stdout
