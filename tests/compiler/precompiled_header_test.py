"""The cached header changes how long a build takes, and nothing else."""

import pytest

INCLUDE = '#include "kernel_operator.h"\n'


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def check(run, env, tmp_path, cache):
    """Compiles the text, and returns the messages."""
    env["FOOTHILL_CACHE"] = str(cache)

    def compile_text(text, *flags):
        (tmp_path / "k.asc").write_text(text + "\n__global__ __aicore__ void k() {}\n")
        return run("bisheng", "-c", "k.asc", *flags, check=False).stdout

    return compile_text


def stamps_in(cache):
    return {path: path.stat().st_mtime_ns for path in cache.glob("headers/*/header")}


def test_builds_that_differ_in_their_own_macros_and_folders_share_it(check, cache):
    assert check(INCLUDE) == ""
    before = stamps_in(cache)
    text = INCLUDE + "static_assert(TILE_BYTES == 3);"
    assert check(text, "-DTILE_BYTES=3", "-I.", "-Wall", "-g") == ""
    assert stamps_in(cache) == before != {}


@pytest.mark.parametrize(
    ("ahead", "flags"), [("#define ASCENDC_DUMP 0\n", []), ("", ["-D", "ASCENDC_DUMP=0"])]
)
def test_a_macro_that_the_header_tests_takes_effect(check, ahead, flags):
    assert check(INCLUDE + "static_assert(FOOTHILL_DUMPS);") == ""
    assert check(ahead + INCLUDE + "static_assert(!FOOTHILL_DUMPS);", *flags) == ""


def test_an_include_folder_may_configure_the_library(check, tmp_path):
    (tmp_path / "own/bits").mkdir(parents=True)
    text = "#pragma GCC system_header\n#define OWN 1\n#include_next <bits/c++config.h>\n"
    (tmp_path / "own/bits/c++config.h").write_text(text)
    assert check(INCLUDE + "static_assert(OWN);", "-I", "own") == ""


def test_nothing_is_declared_ahead_of_its_include(check):
    assert "undeclared identifier 'AscendC'" in check("int n = AscendC::AIV;\n" + INCLUDE)
    assert check("int block_idx;") == ""
    assert check("#ifdef ASSERT\n#error\n#endif\n" + INCLUDE) == ""


def test_the_dependencies_name_what_it_holds(check, tmp_path):
    assert check(INCLUDE, "-MD") == ""
    assert "foothill/ascendc/basic/tensor.h" in (tmp_path / "k.d").read_text()


@pytest.mark.parametrize("product", ["header", "identifiers"])
def test_a_damaged_one_is_made_again(check, cache, product):
    text = "#define ASCENDC_DUMP 0\n" + INCLUDE + "static_assert(!FOOTHILL_DUMPS);"
    assert check(INCLUDE) == ""
    for path in cache.glob(f"headers/*/{product}"):
        path.write_bytes(path.read_bytes()[:100])
    assert check(INCLUDE) == check(text) == ""


def test_a_build_needs_no_cache(check, env):
    env |= dict.fromkeys(["FOOTHILL_CACHE", "HOME", "XDG_CACHE_HOME"], "/dev/null")
    assert check(INCLUDE + "AscendC::TPipe* pipe;") == ""
