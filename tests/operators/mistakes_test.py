"""Mistakes that take an operator's host code, its kernel and a caller to show."""

import re

import pytest
from editing import edit


@pytest.fixture
def host(axpb):
    return axpb / "op_host/axpb_custom.cpp"


@pytest.fixture
def kernel(axpb):
    return axpb / "op_kernel/axpb_custom.cpp"


@pytest.fixture
def outcome(run, axpb):
    return lambda: run("foothill", "op", "run", axpb, check=False)


def test_a_key_that_the_kernel_does_not_test_is_an_error(outcome, host, kernel):
    branches = "if (TILING_KEY_IS(TWO) || TILING_KEY_LIST(3UL, (0x10))) return;"
    no_test = "KERNEL_TASK_TYPE(0, KERNEL_TYPE_AIV_ONLY);"
    edit(kernel, "TPipe pipe;", f"{no_test} {branches} TPipe pipe;")
    edit(kernel, "using T =", "#define TWO 2\nusing T =")
    for _ in ("built", "cached"):
        result = outcome()
        assert result.returncode == 1
        assert re.search(
            rf"^{kernel}:\d+: error: .* key 0, but its kernel tests only 2, 3, 16 ",
            result.stdout,
            re.MULTILINE,
        )
        assert "error 561003" in result.stdout

    edit(kernel, "TPipe pipe;", "if (!TILING_KEY_IS(5)) return; TPipe pipe;")
    edit(host, "plan->tileLength = 4096;", "plan->tileLength = 4096; context->SetTilingKey(5);")
    assert outcome().returncode == 0


@pytest.mark.parametrize(
    "branches",
    [
        "constexpr int kKey = 0; if (TILING_KEY_IS(1) || !TILING_KEY_IS(kKey)) return;",
        "TILING_KEY_IS(1);\n#ifdef __DAV_CUBE__\nif (TILING_KEY_IS(0)) return;\n#endif\n",
    ],
)
def test_a_key_that_the_preprocessor_does_not_show_may_be_the_chosen_one(outcome, kernel, branches):
    edit(kernel, "TPipe pipe;", f"{branches} TPipe pipe;")
    assert outcome().returncode == 0


def test_a_crash_in_tiling_names_its_line(outcome, host):
    line = edit(host, "= 4096;", "= context->GetInputShape(7)->GetStorageShape().GetDim(0);")
    result = outcome()
    assert result.returncode == 1
    assert re.search(
        rf"^{host}:{line}: error: tiling of operator AxpbCustom .* null pointer \[crash\]",
        result.stdout,
        re.MULTILINE,
    )


def test_auto_contiguous_on_one_input_covers_those_that_do_not_opt_out(outcome, axpb, host):
    # Each element of y is its first, which is 0.
    [example] = axpb.glob("examples/*.cpp")
    edit(example, "values) {", "values, int64_t stride = 1) {")
    edit(example, "const int64_t stride = 1;", "")
    edit(example, "yDevice(y)", "yDevice(y, 0)")
    edit(example, "x[i] + y[i]", "x[i] + y[0]")
    assert "declare it AutoContiguous" in outcome().stdout

    edit(host, 'Input("x")', 'Input("x").AutoContiguous()')
    assert "test pass" in outcome().stdout

    # This kernel takes what it gets for contiguous.
    edit(host, 'Input("y")', 'Input("y").IgnoreContiguous()')
    edit(example, "x[i] + y[0]", "x[i] + y[i]")
    assert "test pass" in outcome().stdout
