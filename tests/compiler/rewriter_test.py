"""What the rewriter makes of Ascend C, judged by compiling and running the result."""

import os
import re
import shutil
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"
CLANG = next(filter(shutil.which, (f"clang++-{n}" for n in range(19, 13, -1))), "clang++")
# Our own Clang, and then the two fallbacks.
BACK_ENDS = ["", *(f"--foothill-cxx={name}" for name in (os.environ.get("CXX", "g++"), CLANG))]
KERNEL = "__global__ __aicore__ void kernel(int) {}\n"


@pytest.mark.parametrize("back_end", BACK_ENDS)
@pytest.mark.parametrize("case", sorted(path.name for path in CASES.glob("*.asc")))
def test_case_runs(run, case, back_end):
    strict = ["-Wall", "-Wextra", "-Werror", "-Wno-literal-conversion"]
    run("bisheng", back_end, *strict, CASES / case, "-o", "case")
    assert "all checks held" in run("./case").stdout


def test_files_as_windows_saves_them(run, tmp_path):
    folder = tmp_path / "算子 (copy) #1"
    folder.mkdir()
    # The second byte of the last character is that of a backslash.
    header = "// 核函数 誠\n__global__ __aicore__ void line(int* out)\n{\n*out = __LINE__; }"
    (folder / "核 k.h").write_bytes(header.replace("\n", "\r\n").encode("gbk"))
    source = """#include "核 k.h"
        #include "check.h"
        #define LAUNCH(k) \\
            k<<<1, nullptr, device.stream>>>(device.out)
        int main() {
            Device device;
            LAUNCH(
                line);
            CHECK(device.take() == 4 && __LINE__ == 9);
        }"""
    (folder / "主 a.asc").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
    run("bisheng", folder / "主 a.asc", "-I", CASES, "-o", folder / "a b")
    assert "all checks held" in run(folder / "a b").stdout


def test_raw_string_in_a_launch_macro_moves_no_line(run, tmp_path):
    (tmp_path / "main.asc").write_text(r"""#include "check.h"
        __global__ __aicore__ void store(int* out, int value) { *out = value; }
        #define LAUNCH(value) store<<<1, nullptr, device.stream>>>(device.out, value)
        int main() {
            Device device;
            LAUNCH(__builtin_strcmp(R"x(a)"\\n
b)x", "a)\"\\\\n\nb") == 0 ? 7 : 8);
            CHECK(device.take() == 7 && __LINE__ == 8);
        }""")
    run("bisheng", "main.asc", "-I", CASES)
    assert "all checks held" in run("./a.out").stdout


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("void f() { kernel<<<1, 0, 0>>>(); }", "too few arguments"),
        ('void f() { kernel<<<1, 0, 0>>>("text"); }', "conversion"),
        ("void f() { kernel<<<1, 0, 0, 0, 0>>>(1); }", "no matching function"),
        ("void f() { kernel<<<1, 0, 0>>(1); }", "a launch has the form"),
        ("void f() { missing<<<1, 0, 0>>>(1); }", "undeclared identifier 'missing'"),
        ("void f() { kernel<<<blocks, 0, 0>>>(1); }", "undeclared identifier 'blocks'"),
        ("void f() { f<<<1, 0, 0>>>(); }", "'f' is launched, but is not a kernel"),
        ("__global__ void f() { kernel<<<1, 0, 0>>>(1); }", "from host code"),
        ("__global__ void f() { KERNEL_TASK_TYPE_DEFAULT(FAST); }", "not a kernel type"),
        ("__global__ void f() { undeclared(); }", "undeclared"),
        ("enum E; __global__ void f(E) {}", "without previous declaration"),
        ("__global__ int f() { return 0; }", "returns void"),
        ("__global__ void f() { __ubuf__ int a[8] = {}; }", "initialiser"),
        ("namespace n { __ubuf__ int a[8]; }", "inside a function"),
    ],
)
def test_mistake_is_an_error_at_its_line(run, tmp_path, line, message):
    (tmp_path / "wrong.h").write_text(f"{KERNEL}\n{line}\n")
    (tmp_path / "main.asc").write_text('#include "wrong.h"\n')
    result = run("bisheng", "--foothill-cxx=g++", "-c", "main.asc", check=False)
    assert result.returncode == 1
    assert re.search(rf"wrong\.h:3:\d+: error: .*{re.escape(message)}", result.stdout)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["main.asc", "wrong.h"]


def test_a_message_shows_a_rewritten_line_as_it_was_written(run, tmp_path):
    line = "__global__ void f(int count) { count += undeclared; }"
    (tmp_path / "main.asc").write_text(line)
    column = line.index("undeclared")
    assert run("bisheng", "-c", "main.asc", check=False).stdout == (
        f"main.asc:1:{column + 1}: error: use of undeclared identifier 'undeclared'\n"
        f"    1 | {line}\n      | {' ' * column}^\n"
    )


def test_a_message_follows_line_directives(run, tmp_path):
    (tmp_path / "main.asc").write_text(
        '\n#line 40 "origin.h"\n\n__global__ int f() { return 0; }\n'
    )
    assert run("bisheng", "-c", "main.asc", check=False).stdout.startswith("origin.h:41:")


def test_ub_arrays_and_buffers_cannot_overlap(run, tmp_path):
    (tmp_path / "main.asc").write_text("""#include "kernel_operator.h"
        #include "check.h"
        __aicore__ void array() { __ubuf__ char top[100 << 10]; }
        __global__ __vector__ void both(bool arrayFirst, int kib) {
            AscendC::TPipe pipe;
            AscendC::TBuf<> buffer;
            if (arrayFirst) array();
            pipe.InitBuffer(buffer, kib << 10);
            array();
        }
        int main(int, char** argv) {
            Device device;
            both<<<1, nullptr, device.stream>>>(atoi(argv[1]), atoi(argv[2]));
        }""")
    run("bisheng", "main.asc", "-I", CASES)
    for array_first, line in ((0, 3), (1, 8)):
        run("./a.out", array_first, 92)
        report = run("./a.out", array_first, 93, check=False).stdout
        assert re.search(rf"main\.asc:{line}:.* error: .*\[buffer-overflow\]", report)


def test_launch_that_cannot_happen_is_reported(run, tmp_path):
    (tmp_path / "plain.cpp").write_text("void elsewhere() {}\n")
    (tmp_path / "main.asc").write_text(f"""{KERNEL}#include "check.h"
        __global__ __aicore__ void elsewhere();
        __global__ __aicore__ void greedy() {{ __ubuf__ char all[200 << 10]; }}
        int main() {{
            Device device;
            kernel<<<0, nullptr, device.stream>>>(1);
            elsewhere<<<1, nullptr, device.stream>>>();
            greedy<<<1, nullptr, device.stream>>>();
        }}""")
    run("bisheng", "main.asc", "plain.cpp", "-I", CASES)
    result = run("./a.out", check=False)
    assert result.returncode != 0
    assert re.search(r"main\.asc:7: error: .*blockDim is 0", result.stdout)
    assert re.search(r"main\.asc:8: error: .*not a kernel", result.stdout)
    assert re.search(r"main\.asc:4: error: .*\[buffer-overflow\]", result.stdout)
