#include "data_utils.h"
#include "matmul_leaky_relu.h"
#include "tiling/tiling_api.h"

using namespace matmul_tiling;
using platform_ascendc::PlatformAscendC;
using platform_ascendc::PlatformAscendCManager;

// The kernel copies whole blocks of 32 bytes, so kN must be a multiple of 8.
constexpr size_t kM = 1000;
constexpr size_t kN = 640;
constexpr size_t kK = 250;

static TCubeTiling MakeTiling(const PlatformAscendC& platform) {
  MultiCoreMatmulTiling tiler(platform);
  tiler.SetDim(static_cast<int32_t>(platform.GetCoreNumAiv()));
  tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16);
  tiler.SetCType(TPosition::VECIN, CubeFormat::ND, DataType::DT_FLOAT);
  tiler.SetBiasType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  tiler.EnableBias(true);
  tiler.SetOrgShape(kM, kN, kK);
  tiler.SetShape(kM, kN, kK);
  tiler.SetFixSplit(64, 128);
  tiler.SetTraverse(MatrixTraverse::FIRSTM);

  TCubeTiling tiling;
  if (tiler.GetTiling(tiling) == -1) Fail("there is no tiling for this product");
  // The kernel counts on the plain order of blocks, so L1 must not hold them in groups.
  tiling.stepM = tiling.stepN = 1;
  return tiling;
}

int main() {
  const PlatformAscendC& platform = *PlatformAscendCManager::GetInstance(SOC_VERSION);
  const TCubeTiling tiling = MakeTiling(platform);

  const Device device;
  const DeviceBuffer a("input/input_a.bin", sizeof(aclFloat16) * kM * kK);
  const DeviceBuffer b("input/input_b.bin", sizeof(aclFloat16) * kK * kN);
  const DeviceBuffer bias("input/input_bias.bin", sizeof(float) * kN);
  const DeviceBuffer c(sizeof(float) * kM * kN);
  const DeviceBuffer workspace(platform.GetLibApiWorkSpaceSize());

  matmul_leaky_relu_do(device.Stream(), a.Data(), b.Data(), bias.Data(), c.Data(), workspace.Data(),
                       tiling);
  device.Synchronize();
  c.Save("output/output_c.bin");
}
