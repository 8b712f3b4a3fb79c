#include "data_utils.h"

void add_custom_do(uint32_t blockDim, void* stream, uint8_t* x, uint8_t* y, uint8_t* z);

int main() {
  constexpr uint32_t kBlockDim = 8;
  constexpr size_t kBytes = sizeof(aclFloat16) * kBlockDim * 2048;

  const Device device;
  const DeviceBuffer x("input/input_x.bin", kBytes);
  const DeviceBuffer y("input/input_y.bin", kBytes);
  const DeviceBuffer z(kBytes);

  add_custom_do(kBlockDim, device.Stream(), x.Data(), y.Data(), z.Data());
  device.Synchronize();
  z.Save("output/output_z.bin");
}
