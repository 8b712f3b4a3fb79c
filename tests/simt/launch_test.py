"""From SIMT source to the start of a block's threads: both kinds of launch, and the language."""

import itertools
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

HERE = Path(__file__).parent
BISHENG = ("bisheng", "--npu-arch=dav-3510", "-Wall", "-Wextra")


def build(env, folder, *words):
    """The compiler must have nothing to say."""
    result = subprocess.run(
        [*BISHENG, *words], cwd=folder, env=env, capture_output=True, text=True, check=False
    )
    assert (result.returncode, result.stdout + result.stderr) == (0, "")


@pytest.fixture(scope="module")
def pure(prefix_env, tmp_path_factory):
    """Most of its kernels are in a shared library."""
    folder = tmp_path_factory.mktemp("pure")
    library = folder / "libkernels.so"
    flags = ("--enable-simt", "-g")
    build(prefix_env, folder, *flags, "-shared", HERE / "launch_kernels.asc", "-o", library)
    build(prefix_env, folder, *flags, HERE / "launch_pure.asc", library, "-o", "pure")
    return folder / "pure"


@pytest.fixture(scope="module")
def hybrid(prefix_env, tmp_path_factory):
    folder = tmp_path_factory.mktemp("hybrid")
    build(prefix_env, folder, HERE / "launch_hybrid.asc", "-o", "hybrid")
    return folder / "hybrid"


def results_in(output):
    lines = re.findall(r"^(\w+):((?: -?\d+)+)$", output, re.MULTILINE)
    return {label: [int(word) for word in numbers.split()] for label, numbers in lines}


def line_of(file, text):
    lines = (HERE / file).read_text().splitlines()
    return f"{file}:{next(n for n, line in enumerate(lines, 1) if text in line)}"


def test_each_thread_of_a_kernel_knows_its_place(run, pure):
    output = run(pure, "good").stdout
    # From the slowest index to the fastest, each is one decimal digit.
    places = itertools.product(*map(range, (2, 3, 2, 4, 2, 3)))
    assert results_in(output) == {
        "places": [int("".join(map(str, place))) for place in places],
        "shadows": [4, 5, 6, 32],
        "shared": [31, 31],
        "nested": [5, 5, 8, 0],
        "clock": [1, 1],
        "packed": [2048],
        "array": [1500],
    }
    assert "\nthread 0 of 2 has 4.5\nthread 1 of 2 has 4.5\n" in output
    assert "warning" not in output


def test_a_bad_launch_is_refused(run, pure):
    result = run(pure, "refused", check=False)
    for launch, reason in [
        ("<<<1, 1025", "a block has 1025 threads, which is outside 1 to 1024"),
        ("dim3(4, 0)", "a block has 4 x 0 x 1 threads"),
        ("dim3(256, 256)", "the grid has 256 x 256 x 1 blocks, which is outside 1 to 65535"),
        ("1U << 31", "the grid has 2147483648 x 2147483648 x 4 blocks"),
        ("<<<1, 513", "outside 1 to 512"),
        ("<<<1, 3,", "outside 1 to 2;"),
    ]:
        line = line_of("launch_pure.asc", launch)
        assert re.search(f"{line}: error: .* was not launched: .*{reason}", result.stdout)
    assert "'narrow' was called as a plain function" in result.stdout
    assert "a SIMT kernel needs the size of its blocks" in result.stdout
    assert (result.returncode, results_in(result.stdout)) == (1, {"written": [0]})


@pytest.mark.parametrize(("job", "text"), [("assert", "assert(stop"), ("trap", "__trap")])
def test_a_thread_can_stop_its_kernel(run, pure, job, text):
    result = run(pure, job, check=False)
    assert re.search(rf"{line_of('launch_pure.asc', text)}: \w+: .* \[{job}", result.stdout)
    assert result.returncode == 1
    assert ("void talk(int *, int): Assertion `stop != 1' failed." in result.stdout) == (
        job == "assert"
    )


@pytest.mark.skipif(not shutil.which("gdb"), reason="needs gdb")
@pytest.mark.parametrize("condition", ["threadIdx.x == 5", "$thread() == 5"])
def test_gdb_stops_in_one_thread(run, pure, condition):
    commands = [
        f"break {line_of('launch_pure.asc', 'gdb stops here')} if {condition} && $block() == 2",
        "run",
        "print threadIdx",
        "print $thread()",
        "continue",
    ]
    options = itertools.chain.from_iterable(("-ex", command) for command in commands)
    output = run("foothill", "gdb", "-batch", *options, "--args", pure, "debugged").stdout
    assert "$1 = {x = 5, y = 0, z = 0}\n$2 = 5\n" in output
    assert "exited normally" in output


def test_python_launches_a_kernel(foothill, tmp_path):
    source = tmp_path / "k.asc"
    source.write_text(
        "__global__ void k(int* p) { p[blockIdx.y * 3 + threadIdx.x] = blockIdx.y + threadIdx.x; }"
    )
    kernel = foothill.load_kernels(source, soc="Ascend950", flags=["--enable-simt"]).k
    out = np.zeros((2, 3), np.int32)
    kernel(out, blocks=(1, 2), threads=3)
    assert out.tolist() == [[0, 1, 2], [1, 2, 3]]
    with pytest.raises(TypeError, match="needs the number of threads"):
        kernel(out, blocks=1)


def test_an_ordinary_kernel_starts_threads(run, hybrid):
    assert results_in(run(hybrid, "good").stdout) == {
        "numbers": [100 * block + 30 + thread for block in range(3) for thread in range(8)],
        "older": [32 * 63 + 2] * 2,
    }


@pytest.mark.parametrize(
    ("job", "function", "message"),
    [
        ("bounded", "void number(", "9 threads, but allows at most 8"),
        ("unbounded", "void unbounded(", "1025 threads, but allows at most 1024"),
    ],
)
def test_a_simt_function_has_a_bound(run, hybrid, job, function, message):
    result = run(hybrid, job, check=False)
    assert re.search(f"{line_of('launch_hybrid.asc', function)}: error: .*{message}", result.stdout)
    assert result.returncode == 1


# Each line of a file, and what the compiler says of it.
HYBRID_RULES = [
    ('#include "kernel_operator.h"', None),
    ("__aicore__ void scalar() {}", None),
    ("__callee__ inline bfloat16_t common(bfloat16_t b) { return b * b; }", None),
    ("__simt_callee__ int down(int n) { return n ? down(n - 1) : warpSize; }", None),
    ("__simt_vf__ void good(__gm__ bfloat16_t* p) { *p = common(threadIdx.x + down(1)); }", None),
    ("__simt_vf__ int result() { return 0; }", "cannot return a value"),
    ("__simt_vf__ void plain(int*) {}", "cannot take a pointer with no address space"),
    ("__simt_vf__ void reference(int&) {}", "cannot take a reference"),
    ("__simt_vf__ void calls() { scalar(); }", "a SIMT function cannot call 'scalar'"),
    ("template <class T> __simt_vf__ void wide(__gm__ T* p) { *p *= 0.1; }", "in 'double'"),
    ("__aicore__ void a(__gm__ float* p) { asc_vf_call<wide<float>>(dim3(1), p); }", None),
    ("__aicore__ void b() { good(nullptr); }", "cannot be called directly"),
    ("__aicore__ void c() { down(1); }", "only SIMT threads can call"),
    ("__aicore__ int d() { return threadIdx.x; }", "only SIMT threads have 'threadIdx'"),
    ("__aicore__ dim3 e() { return gridDim; }", "only SIMT threads have 'gridDim'"),
    ("__aicore__ void f() { asc_vf_call<scalar>(dim3(1)); }", "threads cannot start in"),
    ("__aicore__ void g() { bfloat16_t x[2]; asc_vf_call<good>({1, 2}, x); }", "local variable"),
    ("__simt_vf__ __launch_bounds__(4096) void many() {}", "takes 1 to 2048, not 4096"),
]
PURE_RULES = [
    ("__global__ inline void good(float* p, unsigned n) { *p = n; }", None),
    ("__global__ __launch_bounds__(64) __maxnreg__(32) void both() {}", "cannot have both"),
    ("__global__ __maxnreg__(129) void registers() {}", "takes 1 to 128, not 129"),
    ("__aicore__ __launch_bounds__(64) void helper() {}", "only a kernel can have"),
    ("__global__ void again() { both(); }", "cannot call the kernel 'both'"),
]


@pytest.mark.parametrize(("rules", "flags"), [(HYBRID_RULES, []), (PURE_RULES, ["--enable-simt"])])
def test_the_rules_of_the_language(run, tmp_path, rules, flags):
    (tmp_path / "k.asc").write_text("".join(f"{line}\n" for line, _ in rules))
    output = run("bisheng", "--npu-arch=dav-3510", *flags, "-fsyntax-only", "k.asc").stdout
    said = dict(re.findall(r"^k\.asc:(\d+):\d+: warning: (.*) \[device-language\]$", output, re.M))
    for number, (line, message) in enumerate(rules, 1):
        assert message in said.get(str(number), "") if message else str(number) not in said, line


def test_a_struct_has_a_constructor_for_each_memory(run, tmp_path):
    (tmp_path / "k.asc").write_text("""struct S {
          int from;
          __callee__ S(const __gm__ S&) : from(1) {}
          __callee__ S(const __ubuf__ S&) : from(2) {}
          S(const S&) : from(0) {}
        };
        __simt_vf__ void f(__gm__ S* g, __ubuf__ S* u) { g->from = S(*g).from + S(*u).from; }""")
    assert run(*BISHENG, "-c", "k.asc").stdout == ""


@pytest.mark.parametrize(
    ("flags", "text", "message"),
    [
        (["--enable-simt"], "", "has no SIMT threads"),
        (
            [],
            "__global__ void k() {} void f() { k<<<1, 32, 0, nullptr>>>(); }",
            "needs --enable-simt",
        ),
        (["--npu-arch=dav-3510"], "__simt_vf__ void f() { __ubuf__ int n = 0; }", "initialiser"),
    ],
)
def test_a_mistake_is_an_error(run, tmp_path, flags, text, message):
    (tmp_path / "k.asc").write_text(text)
    result = run("bisheng", *flags, "-c", "k.asc", check=False)
    assert (result.returncode, message in result.stdout) == (1, True), result.stdout
