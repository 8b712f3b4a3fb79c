// Runs `square` on 0, 1, 2, ... and prints the results.
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <iterator>
#include <numeric>

constexpr uint32_t kBlocks = 3;
static float values[kBlocks * 64];

#ifdef USE_CHEVRONS
#include "acl/acl.h"

void launchSquare(uint32_t blocks, uint8_t* data);

static bool squareValues() {
  void* data = nullptr;
  if (aclInit(nullptr) || aclrtSetDevice(0) ||
      aclrtMalloc(&data, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST) ||
      aclrtMemcpy(data, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE)) {
    return false;
  }
  launchSquare(kBlocks, static_cast<uint8_t*>(data));
  return !aclrtSynchronizeStream(nullptr) &&
         !aclrtMemcpy(values, sizeof values, data, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
}
#else
#include "tikicpulib.h"

static_assert(ASCENDC_CPU_DEBUG && __CCE_KT_TEST__ && __NPU_ARCH__ == EXPECTED_ARCH);

extern "C" __global__ __aicore__ void square(GM_ADDR data);

static bool squareValues() {
  auto* data = static_cast<uint8_t*>(AscendC::GmAlloc(sizeof values));
  std::memcpy(data, values, sizeof values);
  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(square, kBlocks, data);
  std::memcpy(values, data, sizeof values);
  AscendC::GmFree(data);
  return true;
}
#endif

int main() {
  std::iota(std::begin(values), std::end(values), 0.0F);
  if (!squareValues()) return 1;
  for (const float value : values) std::printf("%g\n", value);
}
