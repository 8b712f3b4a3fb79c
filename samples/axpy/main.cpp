#include <algorithm>

#include "aclrtlaunch_axpy_custom.h"
#include "data_utils.h"
#include "tiling/tiling_api.h"

constexpr uint32_t kBlockDim = 8;
constexpr uint32_t kCountPerBlock = 2000;  // their product is LENGTH in scripts/gen_data.py
constexpr size_t kBytes = sizeof(aclFloat16) * kBlockDim * kCountPerBlock;
constexpr uint32_t kScratchBudget = 4096;

int main() {
  // Any size in this range gives the same result; a larger one takes fewer instructions.
  uint32_t most = 0;
  uint32_t least = 0;
  AscendC::GetAxpyMaxMinTmpSize(ge::Shape({kCountPerBlock}), sizeof(aclFloat16), false, most,
                                least);
  const uint32_t scratchBytes = std::clamp(kScratchBudget, least, most);

  const Device device;
  const DeviceBuffer x("input/input_x.bin", kBytes), y("input/input_y.bin", kBytes);
  CHECK_ACL(ACLRT_LAUNCH_KERNEL(axpy_custom)(kBlockDim, device.Stream(), x.Data(), y.Data(), 1.5F,
                                             kCountPerBlock, scratchBytes));
  device.Synchronize();
  y.Save("output/output_y.bin");
}
