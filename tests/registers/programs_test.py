"""Vector functions as the compiler sees them."""

import re

import pytest

HEAD = '#include "kernel_operator.h"\nusing namespace AscendC;\n'
# Each line that must draw a warning ends with a part of it.
RULES = """
__aicore__ int outer() { return GetBlockIdx(); }
__simd_callee__ int inner() { return 1; }
__callee__ int either() { return 2; }
__aicore__ void older(MicroAPI::RegTensor<float>& r) { MicroAPI::Duplicate(r, 1.0f); }
__aicore__ void stray() { Reg::CreateMask<float>(); } // must be inside a vector function
__simd_vf__ int gives() { return inner() + either(); } // cannot return a value
__simd_vf__ void takes(int&) {} // cannot take a reference
__simd_vf__ void loops(int n) { while (n) --n; } // cannot use 'while'
__simd_vf__ void leaves() { outer(); } // cannot call 'outer'
__simd_vf__ void mixes(LocalTensor<float> t) { Abs(t, t, 8); } // cannot call 'Abs'
__simd_vf__ void right(LocalTensor<float> t) { t.GetPhyAddr(); Reg::CreateMask<half>(); }
struct S { __simd_vf__ void member() {} }; // a member that is not static
struct T { __simd_vf__ static void member() {} };
__global__ __vector__ void k() {
  __VEC_SCOPE__ { Reg::RegTensor<float> r; older(r); }
  right({});
  stray();
}
"""
DIRECT_CALL = """
template <class T>
__simd_vf__ inline void twice(__local_mem__ T* x) {
  Reg::RegTensor<T> first, second;
  Reg::MaskReg all = Reg::CreateMask<T>();
  Reg::Duplicate(first, 2);
  Reg::StoreAlign(x, first, all);
  Reg::LoadAlign(second, x);
  Reg::StoreAlign(x + 64, second, all);
  asc_dump_reg<T>(second, 7, 2);
}
__global__ __vector__ void k() {
  __ubuf__ float x[128];
  twice(x);
}
int main() { aclrtSetDevice(0); k<<<1>>>(); return aclrtSynchronizeDevice(); }
"""


def test_each_limit_of_a_vector_function_is_a_language_rule(run, tmp_path):
    (tmp_path / "k.asc").write_text(HEAD + RULES)
    output = run("bisheng", "-fsyntax-only", "--npu-arch=dav-3510", "k.asc").stdout
    found = dict(re.findall(r"k\.asc:(\d+):\d+: warning: (.*) \[device-language\]", output))
    lines = enumerate((HEAD + RULES).splitlines(), 1)
    wanted = {str(number): text.split("// ")[1] for number, text in lines if "// " in text}
    assert found.keys() == wanted.keys(), output
    assert all(wanted[line] in found[line] for line in wanted), output


@pytest.mark.parametrize("flags", [["-O2", "--run-mode=sim"], ["--foothill-cxx=g++"]])
def test_a_function_that_is_called_directly_is_checked_as_one(run, tmp_path, flags):
    (tmp_path / "k.asc").write_text('#include "acl/acl.h"\n' + HEAD + DIRECT_CALL)
    run("bisheng", "--npu-arch=dav-3510", *flags, "k.asc", "-o", "k")
    result = run("./k", check=False)
    assert result.returncode != 0
    hazard = r"k\.asc:11:\d+: error: .*\[pipe-hazard\].*k\.asc:10:\d+: note"
    assert re.search(hazard, result.stdout, re.S)
    assert "[2.000000, 2.000000]" in result.stdout


def test_kernels_for_older_chips_keep_the_newer_names_for_themselves(run, tmp_path):
    own = "struct Reg {}; struct Complex {}; using complex64 = long; using hifloat8_t = char;\n"
    (tmp_path / "k.asc").write_text(HEAD + own + "Reg a; Complex b; int VECTOR_REG_WIDTH = 1;")
    assert run("bisheng", "-fsyntax-only", "--npu-arch=dav-2201", "k.asc").stdout == ""
