"""Builds the listings of docs/checks.md into one program, and runs each wrong and right form."""

import re
import subprocess
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).parents[2]
PAGE = (REPOSITORY / "docs/checks.md").read_text()
FRAME = next(code for code in re.findall(r"```cpp\n(.*?)```", PAGE, re.S) if "the listing" in code)
SECTIONS = {
    kind: (severity, listing)
    for kind, severity, listing in re.findall(
        r"### (\S+)\n\n(\w+)\..*?```diff\n(.*?)```", PAGE, re.S
    )
}
FINDING = re.compile(r"(error|warning): .*\[([a-z-]+)\]$", re.M)

INCLUDES = """
#include "acl/acl.h"
#include "kernel_operator.h"
"""
FILL = """
__global__ __vector__ void fill(GM_ADDR output) {
  AscendC::GlobalTensor<float> y;
  y.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(output));
  for (int i = 0; i < 64; ++i) y.SetValue(i, 1.0f);
}
"""
MAIN = """
int main(int, char** argv) {
  aclrtStream stream;
  uint8_t *input, *output;
  aclrtSetDevice(0);
  aclrtCreateStream(&stream);
  aclrtMalloc((void**)&input, 4096, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMalloc((void**)&output, 4096, ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(input, 4096, 0, 4096);
  aclrtMemset(output, 4096, 0, 4096);
  %s
  aclrtSynchronizeStream(stream);
  aclrtFree(input);
  aclrtFree(output);
}
"""


def name_of(kind, form):
    return f"{kind.replace('-', '_')}_{form}"


def source_of(kind, form):
    dropped = "+" if form == "wrong" else "-"
    lines = SECTIONS[kind][1].splitlines(keepends=True)
    listing = "".join(line[1:] for line in lines if line[0] != dropped)
    kernel, host = "", listing
    if threads := re.search(r"// in each of (\d+) SIMT threads", listing):
        kernel = f"__global__ void kernel(float* output) {{\n{listing}}}"
        host = f"kernel<<<1, {threads[1]}, 0, stream>>>((float*)output);"
    elif "// host code" not in listing:
        blocks = re.search(r"// on (\d+) blocks", listing)
        kernel = FRAME.replace("// the listing", listing)
        host = f"kernel<<<{blocks[1] if blocks else 1}, nullptr, stream>>>(input, output);"
    run = f"void run(aclrtStream stream, uint8_t* input, uint8_t* output) {{\n{host}\n}}"
    return f"namespace {name_of(kind, form)} {{\n{kernel}\n{run}\n}}\n"


def settings_of(kind):
    return re.findall(r"// with (\w+)=(\w+)", SECTIONS[kind][1])


@pytest.fixture
def env(env):
    return env | {"FOOTHILL_TIMEOUT": "1"}


def build(folder, env, kinds, head, *flags):
    cases = [(kind, form) for kind in kinds for form in ("wrong", "right")]
    choices = "".join(
        f'if (std::string(argv[1]) == "{name}") {name}::run(stream, input, output);\n'
        for name in (name_of(*case) for case in cases)
    )
    sources = "".join(source_of(*case) for case in cases)
    (folder / "examples.asc").write_text(head + sources + MAIN % choices)
    command = ["bisheng", "examples.asc", *flags, "--run-mode=cpu", "-o", "examples"]
    subprocess.run(command, cwd=folder, env=env, check=True)
    return dict.fromkeys(kinds, folder / "examples")


@pytest.fixture(scope="module")
def programs(prefix_env, tmp_path_factory):
    """By kind, since those of threads need a build of their own."""
    simt = [kind for kind, (_, listing) in SECTIONS.items() if "SIMT threads" in listing]
    others = [kind for kind in SECTIONS if kind not in simt]
    folders = [tmp_path_factory.mktemp("examples") for _ in range(2)]
    return build(folders[0], prefix_env, others, INCLUDES + FILL, "--npu-arch=dav-2201") | build(
        folders[1], prefix_env, simt, INCLUDES, "--npu-arch=dav-3510", "--enable-simt"
    )


@pytest.fixture
def program(programs, kind):
    return programs[kind]


def test_the_page_covers_every_kind():
    table = (REPOSITORY / "device/include/foothill/device/finding_kinds.def").read_text()
    assert sorted(SECTIONS) == sorted(re.findall(r'"([a-z-]+)"', table))


@pytest.mark.parametrize("kind", SECTIONS)
def test_the_wrong_form_is_reported_and_the_right_form_is_silent(run, env, program, kind):
    env.update(settings_of(kind))
    severity = "warning" if SECTIONS[kind][0] == "Warning" else "error"
    wrong = run(program, name_of(kind, "wrong"), check=False)
    assert set(FINDING.findall(wrong.stdout)) == {(severity, kind)}, wrong.stdout
    assert wrong.returncode == (1 if severity == "error" else 0)
    assert run(program, name_of(kind, "right")).stdout == ""


@pytest.mark.parametrize("kind", SECTIONS)
def test_only_faults_are_reported_with_the_checker_off(run, env, program, kind):
    env.update(settings_of(kind), FOOTHILL_CHECK="off")
    found = FINDING.findall(run(program, name_of(kind, "wrong"), check=False).stdout)
    stops_the_kernel = SECTIONS[kind][0] == "Fault" or kind == "trap"
    assert [each for _, each in found] == ([kind] if stops_the_kernel else [])


def test_explain_prints_one_section(run):
    text = run("foothill", "explain", "[truncated-copy]").stdout
    assert "-DataCopy(y, tile, 13);" in text
    assert "operand-overlap" not in text


def test_explain_lists_the_kinds_after_an_unknown_one(run):
    result = run("foothill", "explain", "race", check=False)
    assert result.returncode == 1
    assert "'race' is no kind" in result.stdout
    assert "core-race" in result.stdout
