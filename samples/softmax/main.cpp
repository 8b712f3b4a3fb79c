#include "data_utils.h"
#include "softmax_plan.h"
#include "tiling/tiling_api.h"

void softmax_custom_do(uint32_t blockDim, void* stream, uint8_t* x, uint8_t* y,
                       const SoftmaxPlan& plan);

constexpr uint32_t kBlockDim = 8;
constexpr uint32_t kRows = 250;  // ROWS and COLUMNS in scripts/gen_data.py
constexpr uint32_t kColumns = 1000;
constexpr uint32_t kTileRows = 8;
constexpr size_t kBytes = sizeof(float) * kRows * kColumns;

int main() {
  const ge::Shape tile({kTileRows, kColumns});
  SoftmaxPlan plan{
      kRows, kColumns, kTileRows, AscendC::GetSoftMaxMinTmpSize(tile, sizeof(float), false), {}};
  AscendC::SoftMaxTilingFunc(tile, sizeof(float), plan.scratchBytes, plan.tiling);

  const Device device;
  const DeviceBuffer x("input/input_x.bin", kBytes), y(kBytes);
  softmax_custom_do(kBlockDim, device.Stream(), x.Data(), y.Data(), plan);
  device.Synchronize();
  y.Save("output/output_y.bin");
}
