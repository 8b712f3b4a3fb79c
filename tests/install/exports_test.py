"""The library exports what its headers declare, and nothing of its own or of others besides."""

import re
import shutil
import subprocess

import pytest

CLANG = shutil.which("clang++-19") or shutil.which("clang++-14") or "clang++"
INTERNAL = re.compile(
    r"foothill::(base|catalog|device|library|analysis|checker|timeline|runtime|launcher|operators)::"
    r"|^(\w+ )*(std|fmt|nlohmann|boost|hwy)::|_fcontext$|^(printf|puts|putchar|__printf_chk)$"
)


def symbols_of(library, *options):
    """Each name that the library defines for others, with its letter in nm's listing."""
    listing = subprocess.check_output(["nm", "-D", "--defined-only", *options, library], text=True)
    return {name: kind for _, kind, name in (line.split(" ", 2) for line in listing.splitlines())}


@pytest.fixture(scope="module")
def declared(prefix):
    """The symbol of everything that an installed header declares."""
    folder = prefix / "include"
    # Two chips' parts of the C API cannot share a file, and all their functions are inline.
    parts = set(folder.glob("foothill/ascendc/c_api/*.h"))
    headers = ["kernel_operator.h", *sorted(set(folder.rglob("*.h")) - parts)]
    command = [CLANG, "-std=c++17", "-fsyntax-only", "-Xclang", "-ast-dump=json", f"-I{folder}"]
    command += [word for header in headers for word in ("-include", header)]
    script = 'set -o pipefail; "$@" -x c++ /dev/null | grep -F mangledName'
    names = subprocess.check_output(["bash", "-c", script, "-", *command], text=True)
    return set(re.findall(r'"mangledName": "(\w+)"', names))


def test_what_the_headers_declare_is_exported(prefix, declared):
    everything = symbols_of(prefix.parent / "libfoothill.so")
    # An inline function or a template is compiled into its caller.
    needed = {name for name in declared if everything.get(name) in ("T", "D", "B", "R")}
    assert len(needed) > 500
    missing = needed - set(symbols_of(prefix / "lib64/libfoothill.so"))
    assert not missing, "add these to cmake/build/exports.map"


def test_internals_and_the_c_library_are_left_out(prefix):
    exported = symbols_of(prefix / "lib64/libfoothill.so", "--demangle")
    assert "aclInit" in exported
    assert [name for name in exported if INTERNAL.search(name.partition("(")[0])] == []


@pytest.mark.parametrize("name", ["lib64/libopapi.so", "libexec/foothill/foothill-operators"])
def test_our_own_binaries_need_nothing_hidden(run, prefix, name):
    output = run("ldd", "-r", prefix / name).stdout
    assert f"{prefix}/lib64/libfoothill.so" in output
    assert "undefined symbol" not in output
