#include "data_utils.h"

constexpr uint32_t kBlocks = 8;
constexpr size_t kBytes = sizeof(uint16_t) * 2048 * kBlocks;
constexpr const char* kXFile = "input/input_x.bin";
constexpr const char* kYFile = "input/input_y.bin";
constexpr const char* kZFile = "output/output_z.bin";

#ifdef __CCE_KT_TEST__

#include "tikicpulib.h"

extern "C" __global__ __aicore__ void add_custom(GM_ADDR x, GM_ADDR y, GM_ADDR z);

int main() {
  auto* x = static_cast<uint8_t*>(AscendC::GmAlloc(kBytes));
  auto* y = static_cast<uint8_t*>(AscendC::GmAlloc(kBytes));
  auto* z = static_cast<uint8_t*>(AscendC::GmAlloc(kBytes));
  ReadFile(kXFile, x, kBytes);
  ReadFile(kYFile, y, kBytes);

  AscendC::SetKernelMode(KernelMode::AIV_MODE);
  ICPU_RUN_KF(add_custom, kBlocks, x, y, z);

  WriteFile(kZFile, z, kBytes);
  for (uint8_t* memory : {x, y, z}) AscendC::GmFree(memory);
}

#else

void add_custom_do(uint32_t blockDim, void* l2ctrl, void* stream, uint8_t* x, uint8_t* y,
                   uint8_t* z);

int main() {
  const Device device;
  const DeviceBuffer x(kXFile, kBytes), y(kYFile, kBytes), z(kBytes);
  add_custom_do(kBlocks, nullptr, device.Stream(), x.Data(), y.Data(), z.Data());
  device.Synchronize();
  z.Save(kZFile);
}

#endif
