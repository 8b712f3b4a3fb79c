#include "data_utils.h"

void matrix_product_do(void* stream, uint8_t* a, uint8_t* b, uint8_t* c, uint16_t m, uint16_t n,
                       uint16_t k);

int main() {
  constexpr uint16_t kM = 256;
  constexpr uint16_t kN = 192;
  constexpr uint16_t kK = 512;

  const Device device;
  const DeviceBuffer a("input/input_a.bin", sizeof(aclFloat16) * kM * kK);
  const DeviceBuffer b("input/input_b.bin", sizeof(aclFloat16) * kK * kN);
  const DeviceBuffer c(sizeof(float) * kM * kN);

  matrix_product_do(device.Stream(), a.Data(), b.Data(), c.Data(), kM, kN, kK);
  device.Synchronize();
  c.Save("output/output_c.bin");
}
