#include "data_utils.h"
#include "shape.h"

void row_sum_do(void* stream, uint8_t* x, uint8_t* sums);

int main() {
  constexpr size_t kSumBytes = sizeof(float) * kBlocks * kRowsPerBlock;

  const Device device;
  const DeviceBuffer x("input/input_x.bin", kSumBytes * kColumns);
  const DeviceBuffer sums(kSumBytes);

  row_sum_do(device.Stream(), x.Data(), sums.Data());
  device.Synchronize();
  sums.Save("output/output_sums.bin");
}
