"""What a build for the 950 does otherwise than one for an older chip."""

PROGRAM = """
#include "acl/acl.h"
#include "kernel_operator.h"
using namespace AscendC;

__global__ __aicore__ void last_block(__gm__ uint8_t* memory) {
  GlobalTensor<float> global;
  global.SetGlobalBuffer((__gm__ float*)memory);
  LocalTensor<float> last(TPosition::VECCALC, 256 * 1024 - 64, 16);
  DataCopyPad(last, global, DataCopyExtParams{2, 32, -32, 0, 0}, {});
  PipeBarrier<PIPE_ALL>();
  Muls(last, last, 2, 16);
  printf("UB has %d and %d bytes\\n", int(ASC_UB_SIZE), int(GetUBSizeInBytes()));
}

int main() {
  void* memory = nullptr;
  aclInit(nullptr);
  aclrtSetDevice(0);
  aclrtMalloc(&memory, 32, ACL_MEM_MALLOC_HUGE_FIRST);
  last_block<<<1, nullptr, nullptr>>>((uint8_t*)memory);
  return aclrtSynchronizeDevice();
}
"""


def test_two_options_enlarge_ub_and_a_kernel_needs_its_type(run, tmp_path):
    (tmp_path / "k.asc").write_text(PROGRAM)
    options = ["--cce-disable-vf-stack-reserved-ubuf", "--cce-disable-asc-reserved-ubuf"]
    assert run("bisheng", "--npu-arch=dav-3510", *options, "k.asc", "-o", "k").stdout == ""
    output = run("./k").stdout
    assert f"UB has {256 * 1024} and {248 * 1024} bytes" in output
    assert "k.asc:6: warning: the kernel declares no type" in output
    assert "declare it __vector__" in output


def test_a_kernel_for_an_older_chip_may_use_the_new_names(run, tmp_path):
    (tmp_path / "k.asc").write_text(
        '#include "kernel_operator.h"\nusing namespace AscendC;\n'
        "struct Mutex {};\nstruct Neg {};\nMutex mutex;\nNeg neg;\n"
    )
    assert run("bisheng", "--npu-arch=dav-2201", "-c", "k.asc").stdout == ""
