"""The list of missing names is true, and a program that uses one is told so."""

import fnmatch
import re
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def listed(repository):
    page = (repository / "docs/missing.md").read_text()
    tables = re.findall(r"^\| Names \|.*?\n\n", page + "\n", re.M | re.S)
    cells = re.findall(r"^\|(.*?)\|", "".join(tables), re.M)
    return re.findall(r"`(.*?)`", "".join(cells))


@pytest.fixture(scope="module")
def refused(prefix):
    """The functions that acl.h declares only to refuse them."""
    text = (prefix / "include/acl/acl_missing.h").read_text()
    return re.findall(r"\bFOOTHILL_MISSING\((acl\w+)\)", text)


@pytest.fixture(scope="module")
def present(prefix):
    """Each identifier and macro of the installed headers."""
    folder = prefix / "include"
    command = ["c++", "-std=c++17", "-E", "-dD", f"-I{folder}", "-xc++", "/dev/null"]
    for header in ["kernel_operator.h", *sorted(folder.rglob("*.h"))]:
        command += ["-include", header]
    text = subprocess.check_output(command, text=True)
    names = set()
    for file, code in re.findall(r'^# \d+ "(.*?)".*?$(.*?)(?=^# \d|\Z)', text, re.M | re.S):
        if file.startswith(str(folder)) and not file.endswith("acl_missing.h"):
            # Some calls of l0op have the names of the 950's calls in kernels.
            code = re.sub(r'".*?"|const aclTensor\* \w+\(', "", code)
            names.update(re.findall(r"\w+", code))
    return names


def test_no_listed_name_is_there(run, prefix, listed, present):
    assert len(listed) > 100
    assert "aclrtMalloc" in present
    # `foothill api` finds these first, so a pattern may cover them.
    found_first = set(re.findall(r"`(\w+)`", run("foothill", "api").stdout))
    there = [name for name in listed if name in present or (prefix / "include" / name).exists()]
    there += [name for each in listed for name in fnmatch.filter(present - found_first, each)]
    assert not there, " ".join(there)


def test_each_refused_function_is_listed_and_absent(listed, refused, present):
    assert len(refused) > 100
    assert present.isdisjoint(refused)
    explained = {name for pattern in listed for name in fnmatch.filter(refused, pattern)}
    assert explained == set(refused)


@pytest.mark.parametrize(
    ("file", "text", "name", "reason"),
    [
        ("k.asc", '#include "aicpu_api.h"', "aicpu_api.h", "AI CPU"),
        (
            "k.asc",
            "__aicore__ void f() { AscendC::SetAippFunctions(); }",
            "SetAippFunctions",
            "AIPP",
        ),
        (
            "k.asc",
            "__global__ __vector__ void k() { asc_get_status(); }",
            "asc_get_status",
            "C API",
        ),
        ("k.asc", "ConvApi::ConvType<1> x;", "ConvApi", "onvolution"),
        ("host.cpp", '#include "hccl/hccl_comm.h"', "hccl/hccl_comm.h", "between devices"),
        ("host.cpp", "int f() { return aclprofStart(0); }", "aclprofStart", "msprof"),
    ],
)
def test_the_compiler_says_that_a_name_is_missing(run, tmp_path, file, text, name, reason):
    head = '#include "kernel_operator.h"' if file.endswith(".asc") else ""
    (tmp_path / file).write_text(f"{head}\n{text}\n")
    result = run("bisheng", "-c", file, check=False)
    assert result.returncode != 0
    assert f"{file}:2:" in result.stdout
    [note] = re.findall(r"note: '(.*)' is missing from Foothill\. (.*)", result.stdout)
    assert note[0] == name
    assert reason in note[1]


def test_a_mistake_of_the_users_gets_no_such_note(run, tmp_path):
    (tmp_path / "k.asc").write_text("void Gemm(int);\nvoid f() { Gemm(); Ad(); }\n")
    result = run("bisheng", "-c", "k.asc", check=False)
    assert "'Gemm'" in result.stdout
    assert "missing from" not in result.stdout


def test_the_host_compiler_says_so_too_unless_the_program_has_its_own(run, prefix, tmp_path):
    command = [
        "c++",
        "-std=c++11",
        "-Wall",
        "-Werror",
        "-fsyntax-only",
        f"-I{prefix}/include",
        "m.cpp",
    ]
    use = 'int main() { return aclmdlLoadFromFile("m.om", nullptr) + aclmdlInitDump(); }'
    (tmp_path / "m.cpp").write_text(f'#include "acl/acl.h"\n{use}')
    output = run(*command, check=False).stdout
    assert "`foothill api aclmdlLoadFromFile` says why" in output
    own = 'extern "C" int aclmdlLoadFromFile(const char*, uint32_t*); int aclmdlInitDump();'
    (tmp_path / "m.cpp").write_text(f'#include "acl/acl.h"\n{own}\n{use}')
    run(*command)


def test_api_knows_intrinsics_acl_and_what_is_missing(run):
    assert run("foothill", "api", "vadd").stdout == "Intrinsics: `vadd`.\n"
    assert (
        "| `aclrtValueWait` | no | no | no | yes | yes |" in run("foothill", "api", "valuew").stdout
    )
    assert (
        "| `aclrtFree` | yes | yes | yes | yes | yes |"
        in run("foothill", "api", "aclrtFree").stdout
    )
    assert "| `asc_fma` | no | no | no | yes | no |" in run("foothill", "api", "asc_fma").stdout
    for name, is_missing in [("HcclAllReduce", True), ("aclnnop/aclnn_add.h", False)]:
        result = run("foothill", "api", name, check=False)
        assert result.returncode == 1
        assert ("is missing from Foothill" in result.stdout) == is_missing


def test_the_lists_that_come_from_the_headers_are_current(run, repository):
    run(sys.executable, repository / "scripts/list_api.py", "--check")
