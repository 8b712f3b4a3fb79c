"""gdb and clangd on scale.asc, whose line numbers the tests look up."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).with_name("scale.asc")
MULS = next(n for n, text in enumerate(SOURCE.read_text().splitlines(), 1) if "Muls(" in text)


@pytest.fixture(scope="module")
def program(prefix_env, tmp_path_factory):
    path = tmp_path_factory.mktemp("gdb") / "scale"
    subprocess.run(["bisheng", "-g", SOURCE, "-o", path], env=prefix_env, check=True)
    return path


@pytest.fixture
def debug(run, program):
    def session(commands, *arguments, gdb=("foothill", "gdb")):
        script = [word for command in commands for word in ("-ex", command)]
        # gdb now and then fails when a program with several threads exits.
        command = [*gdb, "-nx", "-batch", *script, "--args", program, *arguments]
        output = run(*command, check=False).stdout
        assert "Python Exception" not in output
        return output

    return session


def printed(output):
    return re.findall(r"^\$\d+ = (.*)$", output, re.M)


def test_stop_in_one_block_and_print_values(debug):
    commands = [f"break scale.asc:{MULS} if $block() == 2", "run", "set print elements 3"]
    values = ["factor", "wide", "$vector_core()", "tile", "all", "$data(tile)[14]@2"]
    output = debug([*commands, *(f"print {value}" for value in values), "step", "print tile"])
    factor, wide, core, tile, whole, tail, tripled = printed(output)
    assert (factor, wide, core, tail) == ("3", "-1.5", "0", "{5.5, 5.75}")
    assert tile == "LocalTensor<half> of 16 at VECIN+0x40 = {2, 2.25, 2.5...}"
    assert re.fullmatch(r"GlobalTensor<half> of 16 at 0x\w+ = \{2, 2.25, 2.5...\}", whole)
    assert re.search(r"scale \(data=0x\w+, forgets=false\)", output)
    assert f"\n{MULS + 1}\t  PipeBarrier" in output
    assert tripled.endswith("{6, 6.75, 7.5...}")


def test_narrow_numbers_are_shown_by_their_values(run, tmp_path):
    source = "fp8_e4m3fn_t a = -448; hifloat8_t b = 0.75; complex32 c(1, 2); int main() {}"
    (tmp_path / "n.asc").write_text(source)
    run("bisheng", "-g", "--npu-arch=dav-3510", "n.asc", "-o", "n")
    commands = [word for name in "abc" for word in ("-ex", f"print {name}")]
    output = run("foothill", "gdb", "-nx", "-batch", *commands, "n").stdout
    assert printed(output) == ["-448", "0.75", "{real = 1, imag = 2}"]


def test_get_value_serves_in_prints_and_conditions(debug):
    commands = [f"break scale.asc:{MULS} if tile.GetValue(1) > 3", "run", "print $block()"]
    assert printed(debug([*commands, "print all.GetValue(14)"])) == ["3", "6.5"]


@pytest.mark.parametrize("command", ["step", "next"])
def test_stepping_visits_each_line_and_nothing_else(debug, command):
    output = debug([f"tbreak scale.asc:{MULS - 4}", "run", *[command] * 6])
    lines = [int(number) for number in re.findall(r"^(\d+)\t", output, re.M)]
    assert lines == list(range(MULS - 4, MULS + 3))


def test_a_finding_stops_once_at_its_call(debug):
    output = debug(["run", "print factor", "print $block()", "continue"], "forget")
    assert re.search(rf"\[pipe-hazard\].*\n{MULS}\t  Muls\(", output, re.S)
    assert printed(output) == ["3", "0"]
    assert output.count("SIGTRAP") == 1
    assert "1 error and 0 warnings" in output


@pytest.mark.parametrize("command", ["step", "next"])
def test_a_step_from_a_finding_reaches_the_next_line(debug, command):
    output = debug(["run", command, "frame", "print $data(tile)[4]"], "forget")
    assert re.search(rf"^#0 .*scale.asc:{MULS + 1}$", output, re.M)
    assert printed(output) == ["3"]


@pytest.mark.parametrize("setting", ["FOOTHILL_BREAK=leak", "FOOTHILL_SUPPRESS=pipe-hazard"])
def test_other_findings_do_not_stop(debug, setting):
    output = debug([f"set environment {setting}", "run"], "forget")
    assert "SIGTRAP" not in output
    assert "ran on" in output


def test_the_setting_is_harmless_with_no_debugger(run, env, program):
    env["FOOTHILL_BREAK"] = "all"
    result = run(program, "forget", check=False)
    assert result.returncode == 1
    assert result.stdout.count("[pipe-hazard]") == 1


def test_plain_gdb_needs_only_the_safe_path(debug, prefix):
    gdb = ("gdb", "-iex", f"add-auto-load-safe-path {prefix}")
    commands = [f"break scale.asc:{MULS} if $block() == 3", "run", "print $data(tile)[1]"]
    assert printed(debug(commands, gdb=gdb)) == ["3.25"]


def clangd_errors(run, path):
    output = run("clangd", f"--check={path}", "--check-lines=1", check=False).stdout
    assert "All checks completed" in output
    return re.findall(r"^E\[[\d:.]+\] (\[.*)", output, re.M)


def test_clangd_parses_a_single_file_and_still_sees_mistakes(run, tmp_path):
    run("foothill", "clangd")
    source = Path(shutil.copy(SOURCE, tmp_path))
    source.write_text(source.read_text().replace("Muls(", "Mulz("))
    (error,) = clangd_errors(run, source)
    assert f"Line {MULS}: use of undeclared identifier 'Mulz'" in error


def test_clangd_gets_the_definitions_of_a_kernel_library(run, prefix, tmp_path):
    project = tmp_path / "it's here/op"
    run("foothill", "new", project)
    with (project / "CMakeLists.txt").open("a") as lists:
        lists.write("ascendc_compile_definitions(ascendc_kernels_cpu PRIVATE -DTILE=7)\n")
    with (project / "op_custom.cpp").open("a") as kernel:
        kernel.write("static_assert(TILE == 7 && __NPU_ARCH__ == 3002);\n")
    run("cmake", "-S", project, "-B", project / "build", f"-DASCEND_CANN_PACKAGE_PATH={prefix}")
    assert clangd_errors(run, project / "op_custom.cpp") == []


def test_clangd_settings_of_the_user_are_kept(run, tmp_path):
    (tmp_path / ".clangd").write_text("precious")
    assert "settings of your own" in run("foothill", "clangd", check=False).stdout
    assert (tmp_path / ".clangd").read_text() == "precious"


def test_a_breakpoint_in_a_class_template_lands_on_its_line(run, tmp_path):
    (tmp_path / "k.asc").write_text("""#include "acl/acl.h"
        #include "kernel_operator.h"
        using namespace AscendC;
        template <class T>
        struct Kernel {
            __aicore__ inline void Process() {
                pipe.InitBuffer(queue, 1, 32);
                const int64_t block = GetBlockIdx();
                LocalTensor<T> tile = queue.template AllocTensor<T>();
                Duplicate(tile, T(block), 8);
                queue.FreeTensor(tile);
            }
            TPipe pipe;
            TQue<TPosition::VECIN, 1> queue;
        };
        __global__ __vector__ void kernel() { Kernel<float>().Process(); }
        int main() {
            aclrtSetDevice(0);
            kernel<<<1, nullptr, nullptr>>>();
            aclrtSynchronizeDevice();
        }""")
    run("bisheng", "-g", "k.asc")
    lines = list(range(7, 12))
    commands = [*(f"break k.asc:{line}" for line in lines), "run", *["continue"] * 4]
    script = [word for command in commands for word in ("-ex", command)]
    output = run("foothill", "gdb", "-nx", "-batch", *script, "./a.out", check=False).stdout
    assert [int(number) for number in re.findall(r"^(\d+)\t", output, re.M)] == lines
