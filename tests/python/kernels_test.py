"""Calling a file's kernels on arrays."""

import ctypes
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import ml_dtypes
import numpy as np
import pytest


def floats(count=128):
    return np.arange(count, dtype=np.float32)


def read_only(array):
    array.flags.writeable = False
    return array


class Foreign:
    """An array of another library."""

    def __init__(self, array):
        self.__dlpack__ = array.__dlpack__


class Pair(ctypes.Structure):
    _fields_ = (("first", ctypes.c_int32), ("second", ctypes.c_int16))


@pytest.fixture(autouse=True)
def _launches_again_afterwards(kernels):
    yield
    y = np.zeros(128, np.float32)
    assert not kernels.copy(read_only(floats()), y, blocks=2).findings
    assert np.array_equal(y, floats())


def test_arrays_are_changed_where_the_kernel_writes(kernels):
    y = np.full(128, -1, np.float32)
    report = kernels.copy(Foreign(floats()), Foreign(y), blocks=1)
    assert y.tolist() == [*range(64), *[-1] * 64]
    assert [(each.kernel, each.chip, each.blocks) for each in report.launches] == [
        ("copy", "Ascend910B1", 1)
    ]
    assert not kernels.copy(y, y, blocks=2).findings


def test_an_output_is_unwritten_each_time(foothill, kernels):
    y = floats()
    for blocks, kinds in ((2, []), (1, ["uninitialized-read"])) * 2:
        report = kernels.copy(floats(), foothill.out(y), blocks=blocks)
        assert [each.kind for each in report.warnings] == kinds
    assert not y[64:].any()
    with foothill.settings(strict=True), pytest.raises(foothill.FindingError, match="unwritten"):
        kernels.copy(floats(), foothill.out(y), blocks=1)


def test_templates_and_namespaces_are_reached_by_an_index(foothill, kernels):
    x = floats().astype(ml_dtypes.bfloat16)
    y = np.zeros_like(x)
    kernels["typed<bfloat16_t>"](x, y, blocks=2)
    foothill.assert_close(y, floats())
    with pytest.raises(TypeError, match="'x' of typed<bfloat16_t> has the dtype float16"):
        kernels["typed<bfloat16_t>"](x.astype(np.float16), y, blocks=2)
    with pytest.raises(AttributeError, match="is a template"):
        kernels.typed  # noqa: B018
    word = np.zeros(1, np.int32)
    kernels["inner::hidden"](word, blocks=1)
    assert word == 5


@pytest.mark.parametrize(
    "pair", [Pair(30, 4), bytes(Pair(30, 4)), np.array([(30, 4)], np.dtype(Pair))[0]], ids=type
)
def test_values_arrive_in_the_parameters_types(kernels, pair):
    seen = np.zeros(8, np.int64)
    for table, second in ((None, -1), (pair, 4)):
        kernels.values(seen, -3, 1.25, 7 << 40, True, pair, np.int8(9), table, blocks=1)
        assert seen.tolist() == [-3, 5, 7, 1, 34, 9, second, 2201]


def test_dynamic_memory(foothill, kernels):
    y = np.zeros(1, np.int32)
    kernels.dynamic(y, blocks=1, dynamic_ub=4096)
    assert y == 7
    with pytest.raises(foothill.FindingError, match="out-of-bounds"):
        kernels.dynamic(y, blocks=1, dynamic_ub=64)


@pytest.mark.parametrize(
    ("x", "y", "kind", "text"),
    [
        (np.zeros(128), floats(), TypeError, "'x' of copy has the dtype float64, .* for float32"),
        (floats(), floats().astype("f2"), TypeError, "'y' of copy has the dtype float16"),
        (floats().astype("i4"), floats(), TypeError, "has the dtype int32"),
        (floats().astype(">f4"), floats(), TypeError, "which a device does not have"),
        (np.array(["a"]), floats(), TypeError, "which a device does not have"),
        ([1.0], floats(), TypeError, "must be an array, not list"),
        (floats(256)[::2], floats(), ValueError, "'x' of copy is strided"),
        (Foreign(floats(256).reshape(2, -1).T), floats(), ValueError, "is strided"),
        (floats(), read_only(-floats()), ValueError, "written to argument 'y' .* read-only"),
        (*np.lib.stride_tricks.sliding_window_view(floats(129), 128), ValueError, "overlaps"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_arrays(kernels, x, y, kind, text):
    with pytest.raises(kind, match=text):
        kernels.copy(x, y, blocks=2)


@pytest.mark.parametrize(
    ("place", "value", "kind", "text"),
    [
        (1, 128, ValueError, "'small' of values is 128, which does not fit int8"),
        (1, 1.0, TypeError, "must be an integer, not float"),
        (2, "1", TypeError, "must be a number, not str"),
        (3, -1, ValueError, "does not fit uint64"),
        (5, b"123", ValueError, "has 8 bytes, not 3"),
        (5, 3, TypeError, "is a struct"),
    ],
)
def test_bad_values(kernels, place, value, kind, text):
    arguments = [np.zeros(8, np.int64), 0, 0, 0, False, Pair(), 0, None]
    arguments[place] = value
    with pytest.raises(kind, match=text):
        kernels.values(*arguments, blocks=1)


def test_bad_calls(foothill, kernels, source):
    with pytest.raises(TypeError, match="takes 2 arguments, not 1"):
        kernels.copy(floats(), blocks=1)
    with pytest.raises(foothill.AclError, match="blockDim is 0"):
        kernels.copy(floats(), floats(), blocks=0)
    with pytest.raises(AttributeError, match=r"no 'cpy' among .* copy, race"):
        kernels.cpy  # noqa: B018
    with pytest.raises(ValueError, match="unknown chip 'Ascend1'"):
        foothill.load_kernels(source, soc="Ascend1")
    with pytest.raises(ValueError, match="FOOTHILL_TIMOUT"), foothill.settings(timout=1):
        pass
    with pytest.raises(FileNotFoundError):
        foothill.load_kernels(source.with_name("none.asc"))


def test_an_error_is_an_exception_with_its_report(foothill, kernels, source, capfd):
    with pytest.raises(foothill.FindingError) as caught:
        kernels.race(floats(), floats(), blocks=2)
    error = pickle.loads(pickle.dumps(caught.value))
    [finding] = error.report.errors
    assert (finding.kind, finding.headline.file) == ("pipe-hazard", str(source))
    assert source.read_text().splitlines()[finding.headline.number - 1].endswith("// the store")
    assert "DataCopy(y, tile, kTile);" in str(error)
    assert "pipe-hazard" not in capfd.readouterr().err


def test_a_crash_and_a_hang_are_exceptions(foothill, kernels):
    with pytest.raises(foothill.FindingError, match=r"\[crash\]") as caught:
        kernels.crash(0, np.zeros(1, np.int32), blocks=1)
    assert caught.value.report.launches[0].stopped
    with foothill.settings(timeout=1), pytest.raises(foothill.FindingError, match=r"\[runaway\]"):
        kernels.endless(blocks=1)


def test_one_ctrl_c_stops_a_kernel(source, prefix_env):
    script = f"""
import foothill, numpy
kernels = foothill.load_kernels({str(source)!r})
try:
    with foothill.settings(watchdog=1):
        kernels.endless(blocks=2)
except KeyboardInterrupt:
    print(kernels.copy(*numpy.ones((2, 64), "f4"), blocks=1).summary())
"""
    command = ["foothill", "env", sys.executable, "-c", script]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A test that runs in the background inherits an ignored SIGINT.
    with subprocess.Popen(
        ["env", "--default-signal=INT", *command], env=prefix_env, **pipes
    ) as child:
        assert any("FOOTHILL_WATCHDOG" in line for line in child.stderr)
        child.send_signal(signal.SIGINT)
        output, errors = child.communicate(timeout=60)
    assert (output, child.returncode) == ("no findings\n", 0)
    assert "is stopped by Ctrl-C" in errors


def test_the_chip_follows_the_settings_unless_it_is_named(foothill, kernels, source):
    def chip_of(file):
        seen = np.zeros(8, np.int64)
        report = file.values(seen, 0, 0, 0, False, Pair(), 0, None, blocks=1)
        assert not report.findings
        return report.launches[0].chip, seen[7]

    named = foothill.load_kernels(source, soc="ascend310b4")
    assert [chip_of(named), chip_of(kernels)] == [("Ascend310B4", 3002), ("Ascend910B1", 2201)]
    with foothill.settings(soc="Ascend310P3", strict=True):
        assert chip_of(kernels) == ("Ascend310P3", 2002)
        with foothill.settings(soc="ascend310p3"):
            assert chip_of(kernels) == ("Ascend310P3", 2002)


def test_threads_keep_their_own_findings(foothill, kernels):
    def kinds(index):
        try:
            report = kernels["race" if index % 2 else "copy"](floats(), floats(), blocks=2)
        except foothill.FindingError as error:
            report = error.report
        return [each.kind for each in report.findings]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(kinds, range(40))) == [[], ["pipe-hazard"]] * 20


def test_estimates_are_made_on_request(foothill, kernels):
    with pytest.raises(ValueError, match="estimate=True"):
        kernels.copy(floats(), floats(), blocks=2).estimate  # noqa: B018
    with foothill.record(estimate=True) as recording:
        estimate = kernels.copy(floats(), floats(), blocks=2, estimate=True).estimate
        kernels.copy(floats(), floats(), blocks=1)
    assert (estimate.bytes_read, estimate.bytes_written) == (512, 512)
    assert estimate.microseconds > estimate.launch_microseconds > 0
    assert 0 < estimate.pipes["MTE2"] < 1
    assert [each.estimate.bytes_read for each in recording.report.launches] == [512, 256]
    assert recording.report._repr_html_().count("<th>MTE2</th>") == 2


def test_an_edit_is_seen_and_its_text_stays_text(foothill, tmp_path):
    path = tmp_path / "a <b>$x.cpp"
    text = '#include "kernel_operator.h"\n__global__ __aicore__ void k(__gm__ int* y) {{ {} }}\n'
    y = np.zeros(1, np.int32)
    for value in (1, 2):
        path.write_text(text.format(f"*y = {value} * FACTOR;"))
        foothill.load_kernels(path, flags="-DFACTOR=3").k(y, blocks=1)
        assert y == 3 * value

    path.write_text(text.format("y[3] = 1; /* <script> */"))
    page = foothill.load_kernels(path).k(y, blocks=1)._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<b>$x" not in page

    path.write_text(text.format("*y = missing;"))
    with pytest.raises(foothill.CompileError, match=r"\$x.cpp:2:\d+: error: .*'missing'"):
        foothill.load_kernels(path)


def test_strict_tests_build_strictly(foothill, tmp_path, capfd):
    path = tmp_path / "k.asc"
    path.write_text("__global__ __aicore__ void k(__gm__ float* y) { double d = *y; *y = d * d; }")
    file = foothill.load_kernels(path)
    assert "[device-language]" in capfd.readouterr().err
    with foothill.settings(strict=True), pytest.raises(foothill.CompileError, match="device-lang"):
        file.k(floats(), blocks=1)


def test_a_library_s_kernel_gets_the_users_workspace(foothill, tmp_path):
    path = tmp_path / "k.cpp"
    path.write_text(
        '#include "kernel_operator.h"\n'
        "__global__ __aicore__ void k(__gm__ int64_t* y, GM_ADDR space) {\n"
        "  *y = space - AscendC::GetSysWorkSpacePtr();\n}\n"
        "void k_do(int64_t* y, uint8_t* space) { k<<<1, nullptr, nullptr>>>(y, space); }\n"
    )
    y = np.zeros(1, np.int64)
    foothill.load_kernels(path, flags="-DHAVE_WORKSPACE").k(y, bytes(32), blocks=1)
    assert y == 16 << 20


def test_a_forked_worker_s_exception_is_all_that_happens(python, source):
    script = f"""
import foothill, multiprocessing, numpy
kernels = foothill.load_kernels({str(source)!r})
def judge(name):
    try:
        return kernels[name](*numpy.ones((2, 64), "f4"), blocks=1).summary()
    except foothill.FindingError as error:
        return error.report.summary()
judge("copy")
print(multiprocessing.get_context("fork").Pool(2).map(judge, ["race", "copy"]))
"""
    assert "['1 error and 0 warnings', 'no findings']" in python("-c", script).stdout


def test_an_error_that_nobody_raised_fails_the_process(python, source, run):
    run("bisheng", "-shared", "-DWHOLE", source, "-o", "k.so")
    script = (
        "import ctypes, foothill\nwith foothill.record(): pass\nctypes.CDLL('./k.so').launch(1, 1)"
    )
    result = python("-c", script, check=False)
    assert result.returncode == 1
    assert "[pipe-hazard]" in result.stdout
