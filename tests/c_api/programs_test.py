"""The parts of the C API that need the compiler."""

from pathlib import Path

CASES = Path(__file__).parent.parent / "compiler/cases"


def test_an_address_register_follows_the_loops_around_it(run, tmp_path):
    (tmp_path / "main.asc").write_text("""#include "c_api/asc_simd.h"
        #include "check.h"
        __simd_vf__ inline void number(__ubuf__ int32_t* out) {
            vector_int32_t value;
            for (uint16_t earlier = 0; earlier < 2; ++earlier) asc_duplicate_scalar(value, 0);
            asc_storealign(out, value, asc_create_mask_b32(PAT_ALL));
            asc_mem_bar(VST_VST);
            for (uint16_t row = 0; row < 2; ++row)
                for (uint16_t column = 0; column < 3; ++column) {
                    asc_duplicate_scalar(value, 10 * row + column + 1);
                    addr_reg both = asc_update_addr_reg_b32(16, 2);
                    asc_storealign_1st(out, value, both);
                    asc_storealign_1st(out + 32 + 16 * row, value, asc_update_addr_reg_b8(4));
                }
        }
        __global__ __vector__ void kernel(__gm__ int32_t* out) {
            __ubuf__ int32_t tile[64];
            asc_vf_call<number>(tile);
            asc_sync();
            asc_copy_ub2gm(out, tile, sizeof(tile));
        }
        int main() {
            Device device;
            kernel<<<1, nullptr, device.stream>>>(device.out);
            for (int row = 0; row < 2; ++row) {
                for (int column = 0; column < 3; ++column) {
                    CHECK(device.take(16 * row + 2 * column) == 10 * row + column + 1);
                    CHECK(device.take(32 + 16 * row + column) == 10 * row + column + 1);
                }
            }
        }""")
    run("bisheng", "--npu-arch=dav-3510", "-Wall", "-Werror", "main.asc", "-I", CASES)
    assert "all checks held" in run("./a.out").stdout


def test_a_family_declares_only_its_own_functions(run, tmp_path):
    (tmp_path / "k.asc").write_text("""#include "c_api/asc_simd.h"
        __aicore__ void f(__ubuf__ float* x) { asc_add(x, x, x, 8); }
        __aicore__ void g() { asc_lock(PIPE_V, 0); }""")
    for arch, absent, present in (("dav-2201", 3, 2), ("dav-3510", 2, 3)):
        output = run("bisheng", f"--npu-arch={arch}", "-c", "k.asc", check=False).stdout
        assert f"k.asc:{absent}:" in output
        assert f"k.asc:{present}:" not in output


def test_a_loop_with_no_counter_is_refused(run, tmp_path):
    (tmp_path / "k.asc").write_text("""#include "c_api/asc_simd.h"
        __simd_vf__ void f(uint16_t left) {
            for (; left > 0; --left) asc_update_addr_reg_b16(128);
        }""")
    output = run("bisheng", "--npu-arch=dav-3510", "-c", "k.asc", check=False).stdout
    assert "k.asc:3:13: error: a loop that an addr_reg follows" in output
