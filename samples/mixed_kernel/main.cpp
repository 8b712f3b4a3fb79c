#include "data_utils.h"

void mixed_kernel_do(void* stream, uint8_t* x, uint8_t* w, uint8_t* y, uint32_t rows);

int main() {
  constexpr size_t kRows = 256;
  constexpr size_t kInputs = 128;
  constexpr size_t kOutputs = 64;

  const Device device;
  const DeviceBuffer x("input/input_x.bin", sizeof(aclFloat16) * kRows * kInputs);
  const DeviceBuffer w("input/input_w.bin", sizeof(aclFloat16) * kOutputs * kInputs);
  const DeviceBuffer y(sizeof(float) * kRows * kOutputs);

  mixed_kernel_do(device.Stream(), x.Data(), w.Data(), y.Data(), kRows);
  device.Synchronize();
  y.Save("output/output_y.bin");
}
