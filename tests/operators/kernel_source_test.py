"""How an operator's kernel is found in its files."""

import re

import pytest
from editing import edit

HEAD = 'extern "C" __global__ __aicore__ void axpb_custom('


@pytest.fixture
def kernel(axpb):
    return axpb / "op_kernel/axpb_custom.cpp"


def test_text_that_only_looks_like_code_misleads_nothing(run, axpb, kernel):
    decoys = """
        const char* kPattern = "dump/*.bin";
        const char* kText = R"(template <int n> __global__ void axpb_custom(); //)";
        void renamed_do(void* stream) { cos<<<1, nullptr, stream>>>(stream, stream); }
        #define KERNEL(name) extern "C" __global__ __aicore__ void name
        KERNEL(axpb_custom)("""
    edit(kernel, HEAD, decoys)
    assert "test pass" in run("foothill", "op", "run", axpb).stdout


def test_a_template_is_found_behind_a_string_and_a_macro(run, repository, tmp_path):
    run("cp", "-r", repository / "tests/operators/features", "features")
    kernel = tmp_path / "features/op_kernel/pick.cpp"
    edit(kernel, "#ifdef __CCE_KT_TEST__", 'const char* k = "dump/*.bin";\n#ifdef __CCE_KT_TEST__')
    edit(kernel, "template <typename T,", "#define TYPE typename\ntemplate <TYPE T,")
    run("foothill", "op", "build", "features")


@pytest.mark.parametrize(
    ("qualifier", "statement", "vector_cores"),
    [
        ("__mix__(1, 2)", "", 2),
        ("__mix__(1, 1)", "KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);", 1),
        ("__vector__", "KERNEL_TASK_TYPE(0, KERNEL_TYPE_MIX_AIC_1_2);", 2),
    ],
)
def test_a_qualifier_gives_the_type_unless_the_key_has_its_own(
    run, axpb, kernel, qualifier, statement, vector_cores
):
    edit(kernel, "__aicore__", qualifier)
    report = 'if (GetBlockIdx() == 0) printf(ASCEND_IS_AIC ? "cube\\n" : "vectors %d\\n", N);'
    body = f"{statement} const int N = GetSubBlockNum(); {report} return; TPipe pipe;"
    edit(kernel, "TPipe pipe;", body)
    output = run("foothill", "op", "run", axpb, check=False).stdout
    assert sorted(re.findall(r"\] (cube|vectors \d)$", output, re.MULTILINE)) == [
        "cube",
        f"vectors {vector_cores}",
    ]


@pytest.mark.parametrize(
    ("old", "new", "place", "message"),
    [
        ("TPipe pipe;", "TPipe pipe; __ubuf__ int a[8] = {};", "{kernel}:{line}:", "initialiser"),
        ("void axpb_custom(", "void another(", "", "axpb_custom"),
    ],
)
def test_a_mistake_is_explained(run, axpb, kernel, old, new, place, message):
    line = edit(kernel, old, new)
    result = run("foothill", "op", "build", axpb, check=False)
    assert result.returncode == 1
    start = re.escape(place.format(kernel=kernel, line=line))
    assert re.search(rf"^{start}.* error: .*{message}", result.stdout, re.MULTILINE)


def test_a_broken_rule_is_shown_and_fails_a_strict_build(run, env, axpb, kernel):
    line = edit(kernel, "TPipe pipe;", "TPipe pipe; volatile float f = uint32_t(GetBlockNum());")
    finding = rf"^{re.escape(str(kernel))}:{line}:\d+: %s: .*\[device-language\]$"
    assert re.search(finding % "warning", run("foothill", "op", "run", axpb).stdout, re.MULTILINE)
    env["FOOTHILL_STRICT"] = "on"
    for command in ("build", "run"):
        result = run("foothill", "op", command, axpb, check=False)
        assert result.returncode == 1
        assert re.search(finding % "error", result.stdout, re.MULTILINE)


def test_what_only_a_permissive_gcc_takes_still_runs_with_a_warning(run, axpb, kernel):
    edit(kernel, "TPipe pipe;", "TPipe pipe; int* loose = (const int*)nullptr; (void)loose;")
    output = run("foothill", "op", "run", axpb).stdout
    assert "[device-language]" in output
    assert "test pass" in output


def test_a_strict_build_checks_each_key_that_the_kernel_tests(run, env, axpb, kernel):
    hidden = "if (TILING_KEY_IS(7)) {}\n#if TILING_KEY_VAR == 7\n#error\n#endif\n"
    edit(kernel, "TPipe pipe;", f"if (TILING_KEY_IS(3)) {{}} {hidden} TPipe pipe;")
    run("foothill", "op", "build", axpb)
    env["FOOTHILL_STRICT"] = "on"
    assert "and tiling key 7" in run("foothill", "op", "build", axpb, check=False).stdout


@pytest.mark.parametrize("fast_paths", ["on", "off"])
def test_keys_that_are_checked_at_once_hide_no_mistake(run, env, axpb, kernel, fast_paths):
    env["FOOTHILL_FAST_PATHS"] = fast_paths
    branches = "if (TILING_KEY_IS(3)) {} else if (TILING_KEY_IS(7)) { new int; }"
    edit(kernel, "TPipe pipe;", f"{branches} TPipe pipe;")
    assert "no heap" in run("foothill", "op", "build", axpb, "--check", "all").stdout


def test_a_full_check_takes_each_instance_of_a_template(run, repository, tmp_path):
    run("cp", "-r", repository / "tests/operators/features", "features")
    kernel = tmp_path / "features/op_kernel/pick.cpp"
    edit(kernel, "  GET_TILING_DATA(", "  if constexpr (mode == 30) new int;\n  GET_TILING_DATA(")
    assert "no heap" not in run("foothill", "op", "build", "features").stdout
    assert "no heap" in run("foothill", "op", "build", "features", "--check", "all").stdout


def test_an_operator_may_be_named_as_a_function_of_libc(run, env, tmp_path):
    env["FOOTHILL_STRICT"] = "on"
    run("foothill", "new", "--operator", "div")
    for path in (tmp_path / "div").rglob("*.*"):
        text = path.read_text().replace("DivCustom", "Div").replace("div_custom", "div")
        path.unlink()
        path.with_name(path.name.replace("div_custom", "div")).write_text(text)
    assert "test pass" in run("foothill", "op", "run", "div").stdout
