"""bisheng and ccec, used as any compiler is."""

import os
import shutil
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
KERNEL = """
    #include "value.h"
    __global__ __aicore__ void store(int* out) { *out = VALUE + 10 * foothill::isa::g_coreType; }
    void store_do(void* stream, int* out) { store<<<1, nullptr, stream>>>(out); }
"""
MAIN = """
    #include "check.h"
    #include "foothill/isa/run_mode.h"
    void store_do(void* stream, int* out);
    int main() {
        Device device;
        store_do(device.stream, device.out);
        store_do(device.stream, device.out);
        std::printf("value %d mode %d\\n", device.take(), int(foothill::isa::runMode()));
    }
"""


@pytest.fixture(autouse=True)
def _sources(tmp_path):
    (tmp_path / "value.h").write_text("#define VALUE 3\n")
    (tmp_path / "kernel.asc").write_text(KERNEL)
    (tmp_path / "kernel.cpp").write_text(KERNEL)
    (tmp_path / "main.cpp").write_text(MAIN)


def test_objects_and_libraries(run):
    run("bisheng", "-c", "kernel.asc", "main.cpp", f"-I{CASES}")
    run("bisheng", "-lib", "kernel.o", "-o", "libstatic.a")
    run("bisheng", "-shared", "kernel.o", "-o", "libshared.so")
    for kernels in [["kernel.o"], ["-L.", "-lstatic"], ["./libshared.so"]]:
        run("bisheng", "main.o", *kernels, "-o", "program")
        output = run("./program").stdout
        assert "value 23 mode 1" in output
        assert output.count("no NPU hardware is used") == 1

    run("bisheng", "main.o", "kernel.o", "-lruntime_camodel", "-o", "program")
    output = run("./program").stdout
    assert "mode 2" in output
    assert "hardware" not in output


def test_vendor_flags_and_a_language_that_changes(run, tmp_path):
    (tmp_path / "flags").write_text("-mllvm -cce-aicore-addr-transform '--cce-mask-opt' -std=c++11")
    run(
        *["ccec", "--cce-aicore-arch=dav-c220-cube", "-Xaicore-start", "-O2", "-Xaicore-end"],
        *["@flags", "-x", "cce", "kernel.cpp", "-x", "c++", "main.cpp", "-I", CASES, "-lascendcl"],
    )
    assert "value 13" in run("./a.out").stdout


@pytest.mark.parametrize("compiler", ["g++", "clang++-19"])
def test_what_projects_for_torch_bring(run, tmp_path, compiler):
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is missing")
    text = f'namespace detail {{}}\n#include "kernel_operator.h"\n{KERNEL}'
    (tmp_path / "kernel.asc").write_text(text)
    flags = [f"--foothill-host-cxx={compiler}", "--gcc-toolchain=/usr"]
    assert run("bisheng", *flags, "-shared", "kernel.asc", "-o", "kernel.so").stdout == ""


def test_a_dependency_file_that_is_a_pipe_stays_one(run, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        run("bisheng", "-fsyntax-only", "kernel.asc", "-MMD", "-MF", pipe)
        assert reader.read().startswith("kernel.o: kernel.asc")
    assert pipe.is_fifo()


def test_dependencies_and_debug_information_name_the_users_files(run, tmp_path):
    (tmp_path / "forced one.h").write_text("__global__ __aicore__ void forced() {}\n")
    run("bisheng", "-g", "-c", "kernel.asc", "-include", "forced one.h", "-MMD", "-MP")
    rule = (tmp_path / "kernel.d").read_text().replace("\\\n", "").replace("./", "")
    expected = r"kernel.o: kernel.asc forced\ one.h value.h forced\ one.h: value.h:"
    assert " ".join(rule.split()) == expected
    lines = run("readelf", "--debug-dump=decodedline,info", "kernel.o").stdout
    assert "kernel.asc" in lines
    assert "forced one.h" in lines
    assert "bisheng-" not in lines


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], '2201 "Ascend910B1" 1 ASCENDC_CPU_DEBUG'),
        (["--npu-soc=ascend910b3", "--npu-arch=dav-2201"], '2201 "Ascend910B3"'),
        (["--npu-soc=Ascend910B3", "--npu-arch=dav-3002"], '3002 "Ascend310B1"'),
        (["--cce-aicore-arch=dav-m200", "--cce-auto-sync=off"], '2002 "Ascend310P1" 0'),
        (["--cce-auto-sync=false"], '"Ascend910B1" 0'),
        (["--cce-auto-sync=OFF", "--cce-auto-sync-log=x"], '"Ascend910B1" 0'),
        (["--cce-auto-sync=0", "--cce-auto-sync=True"], '"Ascend910B1" 1'),
        (["--run-mode=cpu"], '2201 "Ascend910B1" 1 1'),
    ],
)
def test_target_macros(run, tmp_path, flags, expected):
    macros = "__NPU_ARCH__ FOOTHILL_BUILD_SOC FOOTHILL_AUTO_SYNC ASCENDC_CPU_DEBUG"
    (tmp_path / "macros.asc").write_text(macros)
    assert expected in run("bisheng", "-E", "-P", "macros.asc", *flags).stdout.splitlines()[-1]


def test_empty_word_is_a_value_or_else_nothing(run, tmp_path):
    (tmp_path / "empty").write_text("''")
    run("bisheng", "-c", "", "@empty", "-I", "", "kernel.asc", "-o", "first.o")
    assert (tmp_path / "first.o").exists()
    run("bisheng", "-c", "-o", "", "kernel.cpp", "kernel.asc", check=False)
    assert (tmp_path / "kernel.cpp").read_text() == KERNEL


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "no input files"),
        (["absent.asc"], "no such file: 'absent.asc'"),
        (["kernel.asc", "--npu-arch=dav-1"], "dav-2201"),
        (["kernel.asc", "--npu-soc=Ascend1"], "Ascend310B4"),
        (["kernel.asc", "--run-mode=gpu"], "cpu sim npu"),
        (["kernel.asc", "--foothill-cxx=no-such-compiler"], "no-such-compiler"),
        (["kernel.asc", "--cce-auto-sync=of"], "unknown value 'of' of --cce-auto-sync"),
        (["kernel.asc", "--cce-auto-sync="], "the valid ones are on off"),
        (["kernel.asc", "--cce-autosync=off"], "did you mean '--cce-auto-sync'?"),
        (["kernel.asc", "--cce-auto-snyc=off"], "did you mean '--cce-auto-sync'?"),
        (["kernel.asc", "--cce-aicore-arc=dav-m200"], "did you mean '--cce-aicore-arch'?"),
        (["kernel.asc", "-o"], "'-o' needs a value"),
        (["-c", "kernel.asc", "main.cpp", "-o", "both.o"], "several source files"),
    ],
)
def test_bad_command_line(run, arguments, message):
    result = run("bisheng", *arguments, check=False)
    assert result.returncode == 1
    assert result.stdout.startswith("bisheng: error: ")
    assert message in result.stdout


def test_an_extension_may_be_in_capitals(run, env, tmp_path):
    env["FOOTHILL_CACHE"] = str(tmp_path / "cache")
    (tmp_path / "kernel.asc").rename(tmp_path / "KERNEL.ASC")
    run("bisheng", "KERNEL.ASC", "main.cpp", f"-I{CASES}")
    assert "value 23" in run("./a.out").stdout
    assert "value 23" in run("foothill", "run", "KERNEL.ASC", "main.cpp", f"-I{CASES}").stdout
    run("foothill", "new", "scale.ASC")
    assert (tmp_path / "scale.ASC").is_file()

    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.16)
        find_package(ASC REQUIRED)
        project(capitals LANGUAGES ASC CXX)
        include_directories("{CASES}" $ENV{{ASCEND_HOME_PATH}}/include)
        add_executable(program KERNEL.ASC main.cpp)""")
    run("cmake", "-B", "build")
    run("cmake", "--build", "build")
    assert "value 23" in run("build/program").stdout


def test_driver_as_cxx_does_not_call_itself(run, env):
    env["CXX"] = "bisheng"
    run("bisheng", "-c", "kernel.asc")
