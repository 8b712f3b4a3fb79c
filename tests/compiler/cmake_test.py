"""ascendc.cmake and find_package(ASC), and what they rebuild after a change."""

import re
import shutil
from pathlib import Path

import pytest
from editing import edit

HERE = Path(__file__).parent


def compiled(output):
    """The names of the sources that a build's output says it compiled."""
    return sorted(re.findall(r"Building (?:kernels of |\w+ object .*/)(\w+)\.", output))


@pytest.fixture
def project(tmp_path):
    folder = shutil.copytree(HERE / "library", tmp_path / "my 项目")
    shutil.copy(HERE / "cases/check.h", folder)
    return folder


@pytest.mark.parametrize(("generator", "mode"), [("Ninja", "cpu"), ("Unix Makefiles", "npu")])
def test_kernel_libraries(run, project, tmp_path, generator, mode):
    folder = tmp_path / "my build"
    settings = [f"-DRUN_MODE={mode}", "-DSOC_VERSION=ascend910b1", "-DCMAKE_INSTALL_PREFIX=out"]
    run("cmake", "-S", project, "-B", folder, "-G", generator, *settings, "-DOFFSET=100")

    def build(*target, **options):
        return run("cmake", "--build", folder, *target, **options).stdout

    build()
    run("cmake", "--install", folder)
    assert (tmp_path / "out/include/kernels/aclrtlaunch_area.h").exists()
    assert list(tmp_path.glob("out/lib*/libkernels.so"))
    run("bisheng", "--aicore-only", "-c", project / "binary.asc", "-o", "by_hand.o")
    output = run(folder / "program", "out/fatbin/binary/binary.o", "by_hand.o").stdout
    assert "offset 100" in output
    assert compiled(build()) == []

    edit(project / "kernels.asc", "+ OFFSET", "+ 2 * OFFSET")
    assert compiled(build()) == ["kernels"]
    assert "offset 200" in run(folder / "program").stdout

    edit(project / "other/tiling.h", "int32_t rows", "int64_t rows")
    assert compiled(build()) == ["kernels", "main"]
    run("cmake", folder, "-DOFFSET=7")
    build()
    assert "offset 14" in run(folder / "program").stdout

    edit(project / "workspace.asc", "GM_ADDR)", "GM_ADDR, int extra)")
    # In GCC's words, or Clang's.
    assert re.search(r"too few arguments|requires \d+ arguments", build(check=False))
    edit(project / "workspace.asc", "void reserved", "void renamed")
    build("--target", "with_workspace")
    assert not (folder / "include/with_workspace/aclrtlaunch_reserved.h").exists()


@pytest.mark.parametrize(
    ("setting", "message"),
    [("-DSOC_VERSION=", "SOC_VERSION is not set"), ("-DRUN_MODE=gpu", "unknown RUN_MODE 'gpu'")],
)
def test_bad_setting(run, project, setting, message):
    result = run("cmake", project, "-DSOC_VERSION=Ascend310B4", setting, check=False)
    assert result.returncode != 0
    assert message in result.stdout


@pytest.mark.parametrize(("generator", "kind"), [("Ninja", "STATIC"), ("Unix Makefiles", "SHARED")])
def test_asc_language(run, project, generator, kind):
    (project / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        set(CMAKE_ASC_ARCHITECTURES dav-2002)
        find_package(ASC REQUIRED)
        project(single LANGUAGES ASC CXX)
        ascendc_library(kernels {kind} store.cpp)
        ascendc_compile_options(kernels PRIVATE -DOPTION=1)
        add_executable(program host.cpp)
        target_link_libraries(program PRIVATE kernels tiling_api m)""")
    (project / "value.h").write_text("#define VALUE 10\n")
    (project / "store.cpp").write_text("""#include "value.h"
        __global__ __aicore__ void store(int* out) { *out = __NPU_ARCH__ + VALUE + OPTION; }
        void store_do(int* out) { store<<<1, 0>>>(out); }""")
    (project / "host.cpp").write_text("""#include "check.h"
        void store_do(int* out);
        int main() { Device d; store_do(d.out); std::printf("value %d\\n", d.take()); }""")
    run("cmake", "-S", project, "-B", "build", "-G", generator)
    run("cmake", "--build", "build")
    assert "value 2013" in run("build/program").stdout

    assert compiled(run("cmake", "--build", "build").stdout) == []
    edit(project / "value.h", "10", "20")
    assert compiled(run("cmake", "--build", "build").stdout) == ["store"]
    assert "value 2023" in run("build/program").stdout
