#include "aclrtlaunch_new_kernel.h"
#include "data_utils.h"

constexpr uint32_t kBlockDim = 8;
constexpr uint32_t kLength = 20000;  // LENGTH in scripts/gen_data.py
constexpr size_t kBytes = kLength * sizeof(aclFloat16);

int main() {
  const Device device;
  const DeviceBuffer x("input/input_x.bin", kBytes), y("input/input_y.bin", kBytes), z(kBytes);
  const auto launch = ACLRT_LAUNCH_KERNEL(new_kernel);
  CHECK_ACL(launch(kBlockDim, device.Stream(), x.Data(), y.Data(), z.Data(), kLength));
  device.Synchronize();
  z.Save("output/output_z.bin");
}
