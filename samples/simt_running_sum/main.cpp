#include "data_utils.h"

void running_sum_do(void* stream, uint8_t* x, uint8_t* y, uint32_t rows, uint32_t columns);

constexpr uint32_t kRows = 24;  // ROWS and COLUMNS in scripts/gen_data.py
constexpr uint32_t kColumns = 1000;
constexpr size_t kBytes = sizeof(int32_t) * kRows * kColumns;

int main() {
  const Device device;
  const DeviceBuffer x("input/input_x.bin", kBytes), y(kBytes);
  running_sum_do(device.Stream(), x.Data(), y.Data(), kRows, kColumns);
  device.Synchronize();
  y.Save("output/output_y.bin");
}
