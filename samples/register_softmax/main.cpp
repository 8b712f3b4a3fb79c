#include "data_utils.h"

void register_softmax_do(uint32_t blockDim, void* stream, uint8_t* x, uint8_t* y, uint32_t rows,
                         uint32_t columns);

constexpr uint32_t kBlockDim = 8;
constexpr uint32_t kRows = 100;  // ROWS and COLUMNS in scripts/gen_data.py
constexpr uint32_t kColumns = 600;
constexpr size_t kBytes = sizeof(float) * kRows * kColumns;

int main() {
  const Device device;
  const DeviceBuffer x("input/input_x.bin", kBytes), y(kBytes);
  register_softmax_do(kBlockDim, device.Stream(), x.Data(), y.Data(), kRows, kColumns);
  device.Synchronize();
  y.Save("output/output_y.bin");
}
